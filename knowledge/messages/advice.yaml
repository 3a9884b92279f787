# The next step for a failure of each component, when no rule, code or analysis has a better one.
environment:
  en: "Start from the last line of the error and the place that raised it. ptodiag check-environment shows whether Python, PyPTO and CANN are as they should be."
  zh: "请从报错的最后一行及其抛出位置查起。ptodiag check-environment 可检查 Python、PyPTO 和 CANN 是否正常。"
frontend:
  en: "Compare the call at the failing line with its limits, which ptodiag explain pypto.NAME shows. Where you can rerun, ptodiag fix -- COMMAND tries edits for you."
  zh: "请对照约束检查出错行的调用，可用 ptodiag explain pypto.接口名 查看。若可以重跑，ptodiag fix -- 命令 会替你尝试修改。"
vector:
  en: "Compare the op and its tile at the failing line with its limits, which ptodiag explain pypto.NAME shows. Where you can rerun, ptodiag fix -- COMMAND tries edits for you."
  zh: "请对照约束检查出错行的算子及其 tile，可用 ptodiag explain pypto.接口名 查看。若可以重跑，ptodiag fix -- 命令 会替你尝试修改。"
matmul:
  en: "Compare the matmul and its tile at the failing line with its limits, which ptodiag explain pypto.NAME shows. Where you can rerun, ptodiag fix -- COMMAND tries edits for you."
  zh: "请对照约束检查出错行的matmul 及其 tile，可用 ptodiag explain pypto.接口名 查看。若可以重跑，ptodiag fix -- 命令 会替你尝试修改。"
conv:
  en: "Compare the convolution and its tile at the failing line with its limits, which ptodiag explain pypto.NAME shows. Where you can rerun, ptodiag fix -- COMMAND tries edits for you."
  zh: "请对照约束检查出错行的卷积及其 tile，可用 ptodiag explain pypto.接口名 查看。若可以重跑，ptodiag fix -- 命令 会替你尝试修改。"
pass:
  en: "Run ptodiag diagnose -- COMMAND, whose dumps tell a mistake in the kernel from a pass that damaged the graph. Another tile shape often avoids a pass's bug, and ptodiag shrink makes a script to send to PyPTO's maintainers."
  zh: "请运行 ptodiag diagnose -- 命令，它的 dump 可以区分是 kernel 写错还是某个 pass 破坏了计算图。换一种 tile 往往能规避 pass 的缺陷；ptodiag shrink 可生成发给 PyPTO 维护者的脚本。"
codegen:
  en: "Run ptodiag diagnose --profile codegen -- COMMAND, which finds the op that was being generated and the line of your kernel."
  zh: "请运行 ptodiag diagnose --profile codegen -- 命令，它会找出正在生成的算子及其对应的 kernel 代码行。"
machine:
  en: "Check the card with npu-smi info and the versions with ptodiag check-environment. Then run ptodiag diagnose --profile aicore -- COMMAND, which collects the device's logs."
  zh: "请用 npu-smi info 检查设备，用 ptodiag check-environment 检查版本，再运行 ptodiag diagnose --profile aicore -- 命令 收集 device 日志。"
aicore:
  en: "Run ptodiag diagnose --profile aicore -- COMMAND, which finds the instruction and the op at which the core stopped."
  zh: "请运行 ptodiag diagnose --profile aicore -- 命令，它会找出核停止处的指令和算子。"
simulation:
  en: "The kernel had compiled, and the simulator failed on it. To test its values with no NPU, run ptodiag check-values -- COMMAND, which does without the simulator."
  zh: "kernel 已编译完成，失败的是仿真器。若要在没有 NPU 时检验数值，请运行 ptodiag check-values -- 命令，它不依赖仿真器。"
distributed:
  en: "Diagnose the rank that failed first, and check that every rank passes the same group, shapes and dtypes."
  zh: "请先诊断最早失败的 rank，并确认各 rank 传入的通信域、形状和数据类型一致。"
verify:
  en: "Run ptodiag check-values -- COMMAND, which tells a wrong kernel from a pass's bug and from a false alarm of the verifier."
  zh: "请运行 ptodiag check-values -- 命令，它能区分 kernel 写错、pass 的缺陷和校验器的误报。"
