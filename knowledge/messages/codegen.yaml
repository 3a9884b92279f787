# From an error to its kernel and op.
op: {en: "The op is {op}.", zh: "对应算子为 {op}。"}
op_from: {en: "The op is {op}, from {line}.", zh: "对应算子为 {op}，来自 {line}。"}
op_inserted: {en: "The op is {op}, which a pass inserted for {line}.", zh: "对应算子为 {op}，是 Pass 为 {line} 插入的。"}
generating: {en: "CodeGen was at work on subprogram id {subgraph}.", zh: "CodeGen 正在生成 subprogram id {subgraph}。"}
in_kernel: {en: "The kernel is {kernel} (subprogram id {subgraph}).", zh: "出错的 kernel 是 {kernel}（subprogram id {subgraph}）。"}
line: {en: "Line {line} reads: {code}", zh: "第 {line} 行为：{code}"}
line_added: {en: "PyPTO did not generate that line.", zh: "该行不是 PyPTO 生成的。"}
error: {en: "The toolchain said: {message}", zh: "工具链报错：{message}"}
error_in_header: {en: "At {at}, on {code} the compiler said: {message}", zh: "编译器在 {at} 的 {code} 处报错：{message}"}
make_said: {en: 'make gave up with "{ending}".', zh: "make 以“{ending}”告终。"}
exited: {en: "ret = {ret} is a wait status, and means exit status {status}.", zh: "ret = {ret} 是 wait 状态，表示退出码为 {status}。"}
signalled: {en: "ret = {ret} is a wait status, and means signal {signal}.", zh: "ret = {ret} 是 wait 状态，表示被信号 {signal} 终止。"}
masked:
  en: That error, {code}, only follows from the failed build.
  zh: 该错误（{code}）只是编译失败的后果。

buffer_undeclared:
  en: Bytes {start} to {end} of {memory} were never declared.
  zh: "{memory} 的第 {start} 至 {end} 字节从未被声明。"
output_lacks_alloc: {en: "They belong to its output, tensor {tensor}, which lacks need_alloc.", zh: "它们属于该算子的输出 tensor {tensor}，而该 tensor 缺少 need_alloc。"}
input_lacks_alloc: {en: "They belong to its input, tensor {tensor}, which lacks need_alloc.", zh: "它们属于该算子的输入 tensor {tensor}，而该 tensor 缺少 need_alloc。"}

stack_frame:
  en: A kernel's stack frame takes {needed} bytes, and the scalar stack holds {limit}.
  zh: kernel 的栈帧需要 {needed} 字节，而标量栈只有 {limit} 字节。
size: {en: "It has {lines} lines.", zh: "该文件共 {lines} 行。"}
long: {en: "Beyond {lines} lines, a subgraph is worth splitting.", zh: "超过 {lines} 行的子图建议切分。"}

cube: {en: cube, zh: Cube}
vector: {en: vector, zh: Vector}
compiled_for: {en: "Subgraph {subgraph} is compiled for the {core} core.", zh: "子图 {subgraph} 按 {core} 核编译。"}
foreign_ops: {en: "By IS_CUBE, {count} of its ops {count|belongs|belong} on a {other} core.", zh: "按 IS_CUBE 判断，其中有 {count} 个 {other} 算子。"}
report_mixed:
  en: Report to the owners of the passes that {core} subgraph {subgraph} holds {other} ops. If sg_set_scope puts cube and vector ops in one scope, separate them.
  zh: 请向 Pass 负责人反馈：{core} 子图 {subgraph} 中含有 {other} 算子。若 sg_set_scope 把 Cube 与 Vector 算子划入了同一 scope，请将其分开。
report_symbol:
  en: Report to the owners of the passes that GetDynParamTable lacks {name} for subprogram id {subgraph} of {function}. InferParamIndex builds that table.
  zh: 请向 Pass 负责人反馈：{function} 的 subprogram id {subgraph} 的 GetDynParamTable 中缺少 {name}。该表由 InferParamIndex 生成。
defines_other: {en: "Its file defines {symbol} instead, so it is left from an earlier run.", zh: "其文件定义的却是 {symbol}，说明是之前运行遗留的。"}
delete_stale: {en: "Delete {path} and rerun, so that the kernels are generated anew.", zh: "删除 {path} 后重跑，以重新生成 kernel。"}
run_command:
  en: "Run the failed command in the folder where the script ran, to see the compiler's errors: {command}"
  zh: 在脚本的运行目录下执行失败的命令，查看编译器的完整报错：{command}

busiest_title: {en: Where the kernel's ops come from, zh: kernel 中算子的来源}
failed_title: {en: "The {count} kernels that were not built", zh: "未能编译的 {count} 个 kernel"}
column_line: {en: Line, zh: 代码行}
column_ops: {en: Ops, zh: 算子数}
column_kernel: {en: Kernel, zh: Kernel}

need_kernel: {en: The generated kernel and CodeGen's INFO log, zh: 生成的 kernel 文件与 CodeGen 的 INFO 日志}
need_ops: {en: "CodeGen's INFO log, which names the op", zh: CodeGen 的 INFO 日志（用于确定算子）}
kernel_changed: {en: "The kernel as it was compiled: the file has changed since", zh: 编译时的 kernel 文件（此后已被修改）}
get_rerun:
  en: ptodiag diagnose --profile {profile} -- COMMAND
  zh: ptodiag diagnose --profile {profile} -- 命令
need_diagnostics: {en: The compiler's own errors, zh: 编译器自身的报错}
get_diagnostics: ptodiag inspect-kernel compile --case {case}
