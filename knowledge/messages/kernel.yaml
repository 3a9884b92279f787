no_symbolizer:
  en: llvm-symbolizer is not on PATH. Install it with apt install llvm or yum install llvm.
  zh: PATH 中没有 llvm-symbolizer。请用 apt install llvm 或 yum install llvm 安装。
symbolizer_failed:
  en: "llvm-symbolizer could not read {path} (exit status {status}). {reason}"
  zh: "llvm-symbolizer 无法读取 {path}（退出码 {status}）。{reason}"
not_a_kernel:
  en: '"{name}" is not the file or the symbol of a generated kernel. The action "list" shows the kernels.'
  zh: “{name}”不是生成的 kernel 的文件名或符号。可用 list 动作列出所有 kernel。
no_command:
  en: "{path} has no compile command at its foot."
  zh: "{path} 末尾没有编译命令。"
command_refused:
  en: The command at the foot of {path} was not run, because PyPTO's commands do not contain "{word}". If you trust it, run it yourself.
  zh: 未执行 {path} 末尾的命令：PyPTO 生成的命令中不应出现“{word}”。若确认可信，请自行执行。
no_debug_info:
  en: "{path} has no line for offset {offset}. It must be the binary of this very run, compiled with -g, and the offset must be fixedPCOffset."
  zh: "{path} 中没有偏移 {offset} 对应的行。它必须是本次运行、以 -g 编译的二进制，且偏移须取 fixedPCOffset。"
other_binary:
  en: In {path}, offset {offset} is not in {symbol}, so that binary is from another run. Rerun with a fresh ASCEND_WORK_PATH.
  zh: "{path} 中偏移 {offset} 不在 {symbol} 内，该二进制来自另一次运行。请换用新的 ASCEND_WORK_PATH 重跑。"

# inspect_kernel
none:
  en: This run left no generated kernel. PyPTO writes them to kernel_aicore only when ASCEND_HOME_PATH is set.
  zh: 本次运行没有留下生成的 kernel。仅当设置了 ASCEND_HOME_PATH 时，PyPTO 才会把它们写入 kernel_aicore。
which:
  en: "{count} kernels fit, from {first} to {last}. Name one with kernel."
  zh: 有 {count} 个 kernel 符合（{first} 至 {last}），请用 kernel 参数指定其一。
no_such_line: {en: "{path} has lines 1 to {count}.", zh: "{path} 的行号范围是 1 至 {count}。"}
listed: {en: "Kernels: {count}, longest first, in {path}.", zh: "共 {count} 个 kernel，按行数降序，位于 {path}。"}
trace_what: {en: "Give kernel and line, or code.", zh: "请给出 kernel 和 line，或给出 code。"}
traced: {en: "Matching lines: {count}.", zh: "共 {count} 行匹配。"}
untraced:
  en: No user line was found. Either no op generated the line, or the run lacks CodeGen's INFO log and the dumps, which reproduce's codegen profile brings.
  zh: 未找到对应的用户代码行：该行不由算子生成，或本次运行缺少 CodeGen 的 INFO 日志和计算图（可用 reproduce 的 codegen 配置获取）。
bad_address: {en: '"{text}" is not a hex offset such as 0xd8.', zh: "“{text}”不是十六进制偏移（如 0xd8）。"}
no_pc:
  en: The logs have no record of a faulting core. Give address, or include CANN's plog-*.log.
  zh: 日志中没有出错核的记录。请给出 address，或提供 CANN 的 plog-*.log。
no_binary:
  en: The run has no dumped binary for the failed task under extra-info/data-dump. Name one with object.
  zh: extra-info/data-dump 下没有失败任务对应的转储二进制，请用 object 参数指定。
faults: {en: "Distinct faults: {count}. Frames are innermost first.", zh: "共 {count} 种不同的故障，调用帧由内到外排列。"}
timed: {en: "Stages and top functions, slowest first.", zh: "各阶段与各 Top Function 的耗时，按降序排列。"}
untimed:
  en: This run has no times. They come from Compiler Monitor's output, from CodeGen's INFO log, or from the dates of the object files.
  zh: 本次运行没有耗时数据。耗时取自 Compiler Monitor 的输出、CodeGen 的 INFO 日志或目标文件的时间戳。
long_kernels:
  en: "Kernels over {lines} lines: {count}. Unroll less, or use larger tiles, to shorten them."
  zh: 有 {count} 个 kernel 超过 {lines} 行，可通过减少展开或增大 tile 来缩短。
nothing_failed:
  en: No kernel failed to compile in this run. Name one with kernel.
  zh: 本次运行没有编译失败的 kernel，请用 kernel 参数指定。
commands:
  en: Nothing was run. The action "compile" runs each kernel's bisheng command without a shell.
  zh: 尚未执行任何命令。compile 动作会不经 shell 执行各 kernel 的 bisheng 命令。
command_only:
  en: The failed kernels are not at hand. Run PyPTO's command yourself, in the folder where the script ran.
  zh: 找不到编译失败的 kernel 文件。请在脚本的运行目录下自行执行 PyPTO 给出的命令。
compile_failed: {en: This kernel did not compile., zh: 该 kernel 编译失败。}
compiled: {en: "Kernels compiled: {count}, slowest first.", zh: "{count} 个 kernel 编译通过，按耗时降序排列。"}
no_compiler:
  en: bisheng is not on PATH. Source CANN's set_env.sh first, or name it under setup in ptodiag.yaml.
  zh: PATH 中没有 bisheng。请先 source CANN 的 set_env.sh，或在 ptodiag.yaml 的 setup 中指定该脚本。
