ok:
  en: "ok       {name}: {found}"
  zh: "正常  {name}：{found}"
missing:
  en: "missing  {name}"
  zh: "缺失  {name}"
warning:
  en: "warning  {name}: {found}"
  zh: "注意  {name}：{found}"
no_python:
  en: Recorded runs can still be diagnosed, but none can be rerun. Put python3 on PATH, or set python in ptodiag.yaml.
  zh: 仍可诊断已有的运行记录，但无法重新运行。请把 python3 加入 PATH，或在 ptodiag.yaml 中设置 python。
no_pypto:
  en: This Python cannot run a kernel. Activate the environment that has PyPTO, or set python in ptodiag.yaml.
  zh: 该 Python 无法运行 kernel。请激活装有 PyPTO 的环境，或在 ptodiag.yaml 中设置 python。
no_torch:
  en: Kernels take torch tensors. Install torch in this environment.
  zh: kernel 以 torch tensor 作为参数，请在该环境中安装 torch。
no_torch_npu:
  en: Kernels can only be simulated (RunMode.SIM). For a device, install the torch_npu that goes with torch and CANN.
  zh: kernel 只能仿真运行（RunMode.SIM）。如需上板，请安装与 torch、CANN 配套的 torch_npu。
no_checkout:
  en: Reports will not quote the raising code or the docs. Pass --source CHECKOUT, or set source in ptodiag.yaml.
  zh: 报告将无法引用报错处的源码和文档。请加上 --source 源码目录，或在 ptodiag.yaml 中设置 source。
other_version:
  en: "It is not the source of the installed PyPTO {install}. Python files that differ: {count}. Sites are then found by their messages, and some not at all. Check out the installed version, or rebuild."
  zh: 它不是已安装的 PyPTO {install} 的源码：有 {count} 个 Python 文件不同。此时只能按报错文字查找位置，部分位置会找不到。请切换到已安装的版本，或重新编译安装。
no_cann:
  en: ASCEND_HOME_PATH is unset, so only the passes and the simulator run. For a device, source CANN's set_env.sh, or set setup in ptodiag.yaml.
  zh: 未设置 ASCEND_HOME_PATH，只能运行 Pass 和仿真。如需上板，请 source CANN 的 set_env.sh，或在 ptodiag.yaml 中设置 setup。
cann_gone:
  en: ASCEND_HOME_PATH names no folder, which makes PyPTO fail even in simulation. Unset it, or source the set_env.sh of a CANN that exists.
  zh: ASCEND_HOME_PATH 指向的目录不存在，这会使 PyPTO 连仿真也失败。请取消该变量，或 source 现有 CANN 的 set_env.sh。
no_isa:
  en: "{path} does not exist, so kernels will not compile. Set PTO_TILE_LIB_CODE_PATH to a pto-isa checkout."
  zh: "{path} 不存在，kernel 将无法编译。请将 PTO_TILE_LIB_CODE_PATH 设为 pto-isa 源码目录。"
no_bisheng:
  en: Kernels cannot be compiled for a device. It comes with CANN; source its set_env.sh.
  zh: 无法为设备编译 kernel。它随 CANN 提供，请 source 其 set_env.sh。
no_make:
  en: PyPTO builds kernels with it. Install the system's make package.
  zh: PyPTO 用它来编译 kernel，请通过系统包管理器安装 make。
no_gdb:
  en: probe cannot get the stack of a crash or a hang. Install the system's gdb package.
  zh: probe 无法获取崩溃或卡死时的调用栈，请通过系统包管理器安装 gdb。
no_symbolizer:
  en: A device PC or a backtrace cannot be turned into a source line. Install the system's llvm package.
  zh: 无法把设备 PC 或调用栈解析为源码行，请通过系统包管理器安装 llvm。
log_level:
  en: Above 1, the log does not show which pass or op was running. Set it to 1, or run through ptodiag diagnose -- COMMAND.
  zh: 大于 1 时，日志不会记录正在运行的 Pass 或算子。请设为 1，或通过 ptodiag diagnose -- COMMAND 运行。
module_log_level:
  en: It overrides the global log level, and may hide the lines of PASS or CODEGEN. Unset it.
  zh: 它会覆盖全局日志级别，可能隐藏 PASS 或 CODEGEN 的日志，请取消该变量。
log_to_stdout:
  en: Logs go to the console and no file is written. Unset it, or keep the console's output.
  zh: 日志只输出到控制台而不落盘。请取消该变量，或保存控制台输出。
few_log_files:
  en: Older log files are deleted as the log grows, and the first error may go with them. Raise it to 100.
  zh: 日志增长时旧文件会被删除，第一条报错可能随之丢失，请调大到 100。
own_config:
  en: This file replaces PyPTO's own configuration, dump settings included. Unset it unless that is meant.
  zh: 该文件会取代 PyPTO 自带的配置（包括 dump 开关）。如非有意，请取消该变量。
