# What bisheng, make and the linker print. Among causes the earlier rule wins, so the specific ones come first.
# A failure whose rule is named build-* is traced to its kernel.
- id: build-toolchain-missing
  match: '\b(?P<program>bisheng|ccec|ld\.lld|make): (?:No such file or directory|(?:[Cc]ommand )?not found)'
  role: cause
  category: environment
  component: codegen
  fault: environment
  summary: {en: "The kernels cannot be built: {program} is not on PATH.", zh: "无法编译 kernel：PATH 中找不到 {program}。"}
  state: {en: "{program} could not be started.", zh: "{program} 无法启动。"}
  rule: &tools {en: "Building kernels takes make, and CANN's bisheng and ld.lld, on PATH.", zh: "编译 kernel 要求 PATH 中有 make 以及 CANN 的 bisheng、ld.lld。"}
  fixes: &load_cann
    - {en: "Source CANN's set_env.sh (usually /usr/local/Ascend/cann/set_env.sh) in the shell that runs the script; make comes from the system's packages.", zh: "在运行脚本的 shell 中 source CANN 的 set_env.sh（通常为 /usr/local/Ascend/cann/set_env.sh）；make 需通过系统包管理器安装。"}
  analyser: build
  examples: ["make: bisheng: No such file or directory", "sh: 1: make: not found"]
- id: build-toolchain-old
  match: '(?i)unknown (?:command line )?argument:? ''(?P<flag>--?(?:cce|enable-pto|tile-fusion)[^'']*)''|unsupported option ''--cce|language not recognized: ''cce'''
  role: cause
  category: environment
  component: codegen
  fault: environment
  summary: {en: "The bisheng on PATH does not know an option that this PyPTO passes.", zh: "PATH 中的 bisheng 不识别当前 PyPTO 传入的编译选项。"}
  rule: {en: "PyPTO needs CANN 8.5.0 and driver 25.2.0, or later; a newer PyPTO may need more.", zh: "PyPTO 要求 CANN 8.5.0、驱动 25.2.0 及以上；更新的 PyPTO 可能要求更高。"}
  fixes: [{en: "Install the CANN release that goes with this PyPTO, and source its set_env.sh.", zh: "安装与当前 PyPTO 配套的 CANN，并 source 其 set_env.sh。"}]
  analyser: build
  examples: ["bisheng: error: unknown argument: '--cce-long-scbz=true'"]
- id: build-pto-isa-missing
  match: '''pto/[^'']*'' file not found|Pto-isa path .*not found'
  role: cause
  category: environment
  component: codegen
  fault: environment
  summary: {en: "PTO-ISA's headers are missing, or too old to have a file that this PyPTO includes.", zh: "PTO-ISA 头文件缺失，或版本过旧而缺少当前 PyPTO 所需的文件。"}
  rule: &isa {en: "Kernels include PTO-ISA from PTO_TILE_LIB_CODE_PATH, else from ASCEND_HOME_PATH, and it must be as new as PyPTO.", zh: "kernel 从 PTO_TILE_LIB_CODE_PATH（其次 ASCEND_HOME_PATH）引用 PTO-ISA，其版本不得落后于 PyPTO。"}
  fixes: &get_isa [{en: "Set PTO_TILE_LIB_CODE_PATH to a current pto-isa checkout: the folder that holds include/pto.", zh: "将 PTO_TILE_LIB_CODE_PATH 设为最新的 pto-isa 源码目录（其下应有 include/pto）。"}]
  docs: [PTO_TILE_LIB_CODE_PATH]
  analyser: build
  examples: ["a.h:3:10: fatal error: 'pto/pto-inst.hpp' file not found", "Pto-isa path /opt/include/pto not found! please check."]
- id: build-print-ub-on-cube
  match: '\[AIC UB Print Error\]|aicore_print\.h:\d+:\d+: error: static.assert.*is_same_v'
  role: cause
  category: target-mismatch
  component: codegen
  fault: user
  summary: {en: "AiCorePrintUbTensor was added to a cube (AIC) kernel, which cannot read UB.", zh: "在 Cube（AIC）kernel 中调用了 AiCorePrintUbTensor，而该核无法读取 UB。"}
  rule: {en: "A cube core has no path to UB, neither by scalar load nor by DMA.", zh: "Cube 核没有访问 UB 的通路，标量读取和 DMA 均不可用。"}
  fixes: [{en: "Move the call to the vector (_aiv) kernel, or print the data's copy in GM with AiCorePrintGmTensor.", zh: "把该调用移到 Vector（_aiv）kernel，或用 AiCorePrintGmTensor 打印已搬到 GM 的数据。"}]
  analyser: build
  examples: ["error: static assertion failed: [AIC UB Print Error] AiCorePrintUbTensor is not supported on AIC (Cube) kernel."]
- id: build-print-undeclared
  match: 'undeclared identifier ''(?P<name>AiCore(?:Print\w+|LogF))'''
  role: cause
  category: undefined-symbol
  component: codegen
  fault: user
  summary: {en: "The kernel calls {name}, which is not declared there.", zh: "kernel 调用了此处未声明的 {name}。"}
  rule: {en: "Print calls come from tilefwk/aicore_print.h. Ascend 950 has no AiCorePrintL1Tensor (SUPPORT_L1_COPY is 0).", zh: "打印接口来自 tilefwk/aicore_print.h；Ascend 950 没有 AiCorePrintL1Tensor（SUPPORT_L1_COPY 为 0）。"}
  fixes: [{en: "Include tilefwk/aicore_print.h in the kernel. In place of L1 on Ascend 950, print the GM tensor that was loaded.", zh: "在 kernel 中包含 tilefwk/aicore_print.h；Ascend 950 上请改为打印被加载的 GM tensor，而非 L1。"}]
  analyser: build
  examples: ["k_aic.cpp:9:1: error: use of undeclared identifier 'AiCorePrintL1Tensor'"]
- id: build-fp8-on-other-platform
  match: '(?:unknown type name|undeclared identifier|IndexedTypeInfo<) ?''?(?P<type>float8_e\dm\d_t|hifloat8_t)'
  role: cause
  category: dtype-mismatch
  component: codegen
  fault: user
  summary: {en: "{type} is not available on this platform.", zh: "当前平台不支持 {type}。"}
  rule: {en: "Only Ascend 950 has FP8 and HiFloat8, and prints them (SUPPORT_FP8_HF8_PRINT).", zh: "仅 Ascend 950 支持 FP8/HiFloat8 及其打印（SUPPORT_FP8_HF8_PRINT）。"}
  fixes: [{en: "Use another type. To see the raw bytes, print them as uint8_t.", zh: "请改用其他类型；若要查看原始字节，可按 uint8_t 打印。"}]
  analyser: build
  examples: ["error: unknown type name 'float8_e4m3_t'"]
- id: build-stack-frame
  match: 'error: stack frame size (?:\((?P<needed>\d+)\) )?exceeds limit(?: \((?P<limit>\d+)\))?'
  role: cause
  category: stack-frame
  component: codegen
  fault: user
  summary: {en: "A kernel's stack frame is over the scalar unit's limit.", zh: "kernel 的栈帧超过了标量单元的上限。"}
  state: {en: "One subgraph keeps too many variables alive.", zh: "单个子图中同时存活的变量过多。"}
  rule: {en: "A core's scalar stack holds 32768 bytes, and a subgraph is one function.", zh: "核内标量栈为 32768 字节，而一个子图即一个函数。"}
  fixes:
    - {en: "Use larger tiles (set_vec_tile_shapes, set_cube_tile_shapes), so that the subgraph has fewer steps.", zh: "增大 tile（set_vec_tile_shapes、set_cube_tile_shapes），减少子图中的计算步数。"}
    - {en: "For a matmul, split K across cores (enable_split_k).", zh: "矩阵乘可对 K 轴做多核切分（enable_split_k）。"}
    - {en: "Make subgraphs smaller: unroll less, lower the nbuffer settings, or split them with sg_set_scope (pg_upper_bound in 0.2.0).", zh: "缩小子图：减少展开、调低 nbuffer 配置，或用 sg_set_scope 切分（0.2.0 中为 pg_upper_bound）。"}
  settings: [set_vec_tile_shapes, set_cube_tile_shapes, unroll_list]
  docs: [stack frame size]
  analyser: build
  check: size
  examples: ["error: stack frame size (40000) exceeds limit (32768) in function 'TENSOR_a_5_0_1'"]
- id: build-instruction-type
  match: 'the (?P<parameter>\w+) parameter maybe need a type(?: ''(?P<type>[^'']*)'')?'
  role: cause
  category: dtype-mismatch
  component: codegen
  fault: user
  summary: {en: "A PTO instruction rejects the data type of its {parameter} parameter.", zh: "PTO 指令不接受其 {parameter} 参数的数据类型。"}
  rule: &types {en: "Each instruction takes only the data types that the hardware implements.", zh: "每条指令只接受硬件支持的数据类型。"}
  fixes: &retype [{en: "Check the dtype and the order of the arguments in the op's call. If they are as meant, compute in a supported type and cast.", zh: "检查该算子调用的 dtype 与参数顺序；若无误，请改用受支持的类型计算后再 cast。"}]
  docs: [maybe need a type]
  analyser: build
  examples: ["TStore.hpp:2:4: error: the 2nd parameter maybe need a type '__cc__ float *'"]
- id: build-instruction-for-other-core
  match: '(?:''(?P<instruction>\w+)'' )?does not support the given target feature'
  role: cause
  category: target-mismatch
  component: codegen
  summary: {en: "A kernel uses an instruction that its core type does not have.", zh: "kernel 使用了所在核类型不具备的指令。"}
  rule: {en: "A subgraph is all cube or all vector, and Function::IsCube() picks the compiler's target.", zh: "子图必须是纯 Cube 或纯 Vector，编译目标由 Function::IsCube() 决定。"}
  fixes: [{en: "If the call was added by hand, move it to a kernel of the other core type. Otherwise a pass mixed cube and vector ops in the subgraph, or set its IsCube wrongly.", zh: "若该调用是手工添加的，请移到另一种核的 kernel；否则是 Pass 把 Cube 与 Vector 算子混入了同一子图，或 IsCube 设置有误。"}]
  docs: [given target feature]
  analyser: build
  examples: ["error: function type 'void ()' of 'copy_gm_to_cbuf' does not support the given target feature"]
- id: build-dynamic-symbol-undeclared
  match: 'undeclared identifier ''(?P<name>sym_\w+)'''
  role: cause
  category: undefined-symbol
  component: codegen
  fault: compiler
  summary: {en: "A kernel uses the dynamic shape variable {name} without declaring it.", zh: "kernel 使用了未声明的动态 shape 变量 {name}。"}
  state: {en: "{name} is missing from the subgraph's dynamic parameter table.", zh: "子图的动态参数表中缺少 {name}。"}
  rule: {en: "CodeGen declares just the sym_ variables of Function::GetDynParamTable, which the passes fill.", zh: "CodeGen 只声明 Function::GetDynParamTable 中的 sym_ 变量，该表由 Pass 填写。"}
  fixes: [{en: "Report {name} and the subprogram id to the owners of the passes; InferParamIndex builds the table.", zh: "请将 {name} 与 subprogram id 反馈给 Pass 负责人；该表由 InferParamIndex 生成。"}]
  docs: [GetDynParamTable]
  analyser: build
  check: dynamic-symbol
  examples: ["k_aiv.cpp:1:7: error: use of undeclared identifier 'sym_9_dim_0'; did you mean 'sym_6_dim_0'?"]
- id: build-pto-isa-old
  match: 'error: no (?:member|type|template) named ''\w+'' in (?:namespace )?''pto|/tileop/\S+ error: (?:use of undeclared identifier|no template named|unknown type name|no matching function for call to ''T[A-Z_]+'')'
  role: cause
  category: environment
  component: codegen
  fault: environment
  summary: {en: "PyPTO's headers use something that the installed PTO-ISA lacks: it is probably older than PyPTO.", zh: "PyPTO 头文件用到了当前 PTO-ISA 中没有的内容，PTO-ISA 很可能过旧。"}
  rule: *isa
  fixes: *get_isa
  docs: [PTO_TILE_LIB_CODE_PATH]
  analyser: build
  examples: ["k_aiv.cpp:4:11: error: no member named 'ExpAlgorithm' in namespace 'pto'", "/lib/include/tileop/vector/unary.h:4:5: error: use of undeclared identifier 'TLOG1P'"]
- id: build-instruction-type-assertion
  match: '(?is)/(?:pto|tileop)/\S+ error: static.assert.*(?:data ?type|dtype)'
  role: cause
  category: dtype-mismatch
  component: codegen
  fault: user
  summary: {en: "A PTO instruction does not support the data type that it was given.", zh: "PTO 指令不支持传入的数据类型。"}
  rule: *types
  fixes: *retype
  analyser: build
  examples: ["/include/pto/npu/TAdd.hpp:3:5: error: static assertion failed: TADD: Invalid data type."]
- id: build-tile-alignment
  match: '(?is)/(?:pto|tileop)/\S+ error: static.assert.*32 ?bytes? align'
  role: cause
  category: constraint
  component: codegen
  summary: {en: "An instruction was given a tile whose last axis is not a multiple of 32 bytes.", zh: "某条指令的 tile 尾轴不是 32 字节的整数倍。"}
  fixes:
    - {en: "Make the last value of set_vec_tile_shapes, and the tensor's last axis at that op, a multiple of 8 for FP32 or 16 for FP16. If that axis is 1, reshape so that a longer one comes last.", zh: "请让 set_vec_tile_shapes 的最后一个值以及该算子处 Tensor 的尾轴对齐：FP32 为 8 的倍数，FP16 为 16 的倍数。若尾轴为 1，请先 reshape，把较长的轴放到最后。"}
  settings: [set_vec_tile_shapes]
  analyser: build
  examples: ["/x/pto/T.hpp:3:5: error: static assertion failed: Cols must be 32 bytes align"]
- id: build-instruction-assertion
  match: '/(?:pto|tileop)/\S+ error: static.assert'
  role: cause
  category: constraint
  component: codegen
  summary: {en: "A tile breaks a compile-time rule of a PTO instruction.", zh: "tile 违反了 PTO 指令的编译期约束。"}
  fixes: [{en: "Change the op's tile shape or layout to meet the assertion.", zh: "按断言要求调整该算子的 tile 形状或排布。"}]
  settings: [set_vec_tile_shapes, set_cube_tile_shapes]
  analyser: build
  examples: ["/include/pto/common/pto_tile.hpp:3:5: error: static_assert failed \"Rows must be static\""]
- id: control-flow-argument
  match: 'error: (?:‘|\x27)ARG_(?:’|\x27) was not declared'
  role: cause
  category: undefined-symbol
  component: frontend
  fault: user
  summary: {en: "The control flow that PyPTO generated asks for the dynamic length of a tensor that is no argument of the kernel (ARG_ has no name).", zh: "PyPTO 生成的控制流要取某个 Tensor 的动态轴长度，但它不是 kernel 的入参（ARG_ 后没有名字）。"}
  rule: {en: "Ops compute on tensors of static shape only.", zh: "算子只能对静态形状的 Tensor 做计算。"}
  fixes:
    - {en: "A tensor with a pypto.DYNAMIC axis probably goes straight into an op. Cut blocks of fixed shape from it with pypto.view in a pypto.loop, or declare the axis with its real length.", zh: "很可能是带 pypto.DYNAMIC 轴的 Tensor 直接参与了计算。请在 pypto.loop 中用 pypto.view 切出固定形状的块，或把该轴声明为实际长度。"}
  examples: ["kernel_aicpu/control_flow_0.cpp:9:3: error: ‘ARG_’ was not declared in this scope"]
- id: control-flow-rejected
  match: 'kernel_aicpu/\S+:\d+:\d+: (?:fatal )?error: (?P<diagnostic>.*)'
  role: cause
  component: frontend
  summary: {en: "The host's C++ compiler rejected the control flow that PyPTO generated: {diagnostic}", zh: "主机的 C++ 编译器无法编译 PyPTO 生成的控制流：{diagnostic}"}
  fixes:
    - {en: "The names of loops, indices and tensors become C++ names there: keep them plain ASCII and distinct, and use a loop's index only inside that loop. If they are, run ptodiag shrink and report it to PyPTO's maintainers.", zh: "循环、循环变量和 Tensor 的名字在其中会成为 C++ 标识符：请只用 ASCII 字符且互不重复，循环变量只在本循环内使用。若已如此，请运行 ptodiag shrink 并反馈给 PyPTO 维护者。"}
  examples: ["kernel_aicpu/control_flow_0.cpp:9:3: error: redeclaration of ‘int i’"]
- id: pro-kernel-rejected
  match: '/(?:call_)?kernel\.cpp:\d+:\d+: (?:fatal )?error: (?P<diagnostic>.*)'
  role: cause
  component: codegen
  summary: {en: "bisheng rejected the kernel that pypto_pro generated: {diagnostic}", zh: "bisheng 无法编译 pypto_pro 生成的 kernel：{diagnostic}"}
  fixes:
    - {en: "Open kernel.cpp at the line in the error: each statement there is one pl call of your kernel. Check that call's tiles, dtypes and memory spaces, and that each tile is created on every path to it. Delete the build folder if the kernel has changed.", zh: "请打开报错所指的 kernel.cpp 行：其中每条语句对应 kernel 中的一次 pl 调用。检查该调用的 tile、数据类型和存储空间，并确认每个 tile 在所有路径上都已创建。kernel 改动后请删除 build 目录。"}
  examples: ["./build/add__a3/default/kernel.cpp:31:5: error: use of undeclared identifier 't'"]
- id: pro-build-failed
  match: 'Failed to compile kernel ''\w+''|bisheng compilation failed'
  role: cascade
  component: codegen
  summary: {en: "bisheng could not compile the kernel that pypto_pro generated.", zh: "bisheng 无法编译 pypto_pro 生成的 kernel。"}
  fixes:
    - {en: "Diagnose the whole output: the compiler's own error follows \"stderr:\" above the traceback.", zh: "请诊断完整的输出：编译器自己的报错位于异常栈上方的 \"stderr:\" 之后。"}
  examples: ["RuntimeError: Failed to compile kernel 'add'"]
- id: build-name-undeclared
  match: '_ai[cv]\w*\.cpp:\d+:\d+: error: (?:use of undeclared identifier|unknown type name) ''(?P<name>\w+)'''
  role: cause
  category: undefined-symbol
  component: codegen
  summary: {en: "A kernel uses {name} without declaring it.", zh: "kernel 使用了未声明的 {name}。"}
  fixes: &stale [{en: "If the kernel was edited or kept from an earlier run, delete kernel_aicore and rerun. Otherwise report it with the kernel file.", zh: "若 kernel 被修改过或沿用自上次运行，请删除 kernel_aicore 后重跑；否则请附上该 kernel 文件反馈。"}]
  analyser: build
  examples: ["k_0_aiv.cpp:9:1: error: use of undeclared identifier 'ubTensor_9'"]
- id: build-link-undefined
  match: 'ld\.lld: error: undefined (?:hidden )?symbol:? *(?P<name>.*)'
  role: cause
  category: link
  component: machine
  summary: {en: "The kernels did not link: a symbol is undefined.", zh: "kernel 链接失败：存在未定义符号。"}
  rule: {en: "Every subgraph function that the dispatcher calls must be in a linked object. Parallel compilation can break this.", zh: "调度代码调用的每个子图函数都必须在参与链接的目标文件中；并行编译可能破坏这一点。"}
  fixes:
    - {en: "Set parallel_compile to 1 (a thread count, not a switch) in tile_fwk_config.json. ptodiag reproduce does so without a reinstall.", zh: "将 tile_fwk_config.json 中的 parallel_compile 设为 1（线程数，而非开关）；ptodiag reproduce 无需重装即可做到。"}
    - {en: "If kernels are kept between runs, delete kernel_aicore: a stale file defines an older name.", zh: "若多次运行间保留了 kernel，请删除 kernel_aicore：旧文件定义的是旧符号名。"}
  docs: [undefined symbol]
  analyser: build
  check: stale-kernel
  examples: ["ld.lld: error: undefined symbol: TENSOR_s_10_3_1"]
- id: build-link
  match: 'ld\.lld: error: '
  role: cause
  category: link
  component: machine
  summary: {en: "The kernels did not link.", zh: "kernel 链接失败。"}
  fixes: *stale
  analyser: build
  examples: ["ld.lld: error: duplicate symbol: TENSOR_s_10_3_1"]
- id: build-error
  match: '(?:_ai[cv]\w*\.cpp|/(?:pto|tileop|tilefwk)/\S+):\d+:\d+: (?:fatal )?error: (?P<diagnostic>.*)|bisheng: error: (?P<driver>.*)|error in backend: '
  role: cause
  component: codegen
  summary: {en: "bisheng rejected a generated kernel.", zh: "bisheng 编译生成的 kernel 时报错。"}
  fixes: *stale
  analyser: build
  examples: ["k_0_aiv.cpp:9:1: error: expected ';' after expression"]
- id: build-terminated
  match: 'make: \*\*\* \[.*_ai[cv]\w*\.o\] (?:Terminated|Alarm clock|CPU time limit)|kernel compilation failed, ret = (?:15|36608)\b'
  role: cause
  category: timeout
  component: codegen
  summary: {en: "Kernel compilation was terminated (SIGTERM), as by a time limit, while bisheng was still at work.", zh: "bisheng 尚在编译 kernel 时被 SIGTERM 终止，通常是超时所致。"}
  rule: {en: "Compile time grows steeply with a kernel's length, which unrolling and small tiles multiply.", zh: "编译耗时随 kernel 长度急剧增长，而循环展开和过小的 tile 会成倍增加长度。"}
  fixes: [{en: "Shorten the kernel: drop or lower unroll_list, or use larger tiles. Or allow more time.", zh: "缩短 kernel：去掉或调低 unroll_list，或增大 tile；也可放宽时限。"}]
  settings: [unroll_list, set_vec_tile_shapes]
  analyser: build
  check: size
  examples: ["make: *** [M.compile:8: k_1_aiv.o] Terminated", "kernel compilation failed, ret = 15"]
- id: build-killed
  match: 'make: \*\*\* \[.*_ai[cv]\w*\.o\] (?:Killed|Error 137)|kernel compilation failed, ret = (?:9|35072)\b'
  role: cause
  category: other
  component: codegen
  summary: {en: "Kernel compilation was killed (SIGKILL), most often for lack of memory.", zh: "kernel 编译被 SIGKILL 终止，多为内存不足。"}
  fixes: [{en: "Look in dmesg for the OOM killer, and lower parallel_compile.", zh: "请在 dmesg 中确认是否触发 OOM，并调低 parallel_compile。"}]
  analyser: build
  check: size
  examples: ["make: *** [M.compile:8: k_1_aiv.o] Killed"]
- id: build-toolchain-not-started
  match: 'make: \*\*\* \[.*_ai[cv]\w*\.o\] Error 12[67]|kernel compilation failed, ret = 32512'
  role: cause
  category: environment
  component: codegen
  fault: environment
  summary: {en: "The kernel compiler could not be started.", zh: "无法启动 kernel 编译器。"}
  rule: *tools
  fixes: *load_cann
  analyser: build
  examples: ["make: *** [M.compile:5: k_0_aic.o] Error 127"]
- id: build-make-gave-up
  match: '^make(?:\[\d+\])?: \*\*\* (?:\[.*_ai[cv]\w*\.o\]|Waiting for unfinished)|Parallel compilation failed with return code'
  role: cascade
  component: codegen
  summary: &failed {en: "A generated kernel did not compile.", zh: "生成的 kernel 编译失败。"}
  analyser: build
  examples: ["make: *** [M.compile:5: k_0_aic.o] Error 1"]
- id: build-failed
  match: 'kernel compilation failed, ret = |(?:CompileCCE|DoCompileCmd) failed\. errCode'
  component: codegen
  summary: *failed
  rule: {en: "Every subgraph's kernel must compile with bisheng.", zh: "每个子图的 kernel 都必须能被 bisheng 编译通过。"}
  analyser: build
  examples: ["kernel compilation failed, ret = 512", "CompileCCE failed. errCode = 256"]
- id: build-link-failed
  match: 'Link kernel failed|LinkObject failed'
  category: link
  component: machine
  summary: {en: "The kernels did not link.", zh: "kernel 链接失败。"}
  fixes: *stale
  analyser: build
  examples: ["Link kernel failed."]
- id: codegen-buffer-undeclared
  match: '(?:failed to query by identifier|UNDEFINED_VAR)(?:.*buf_type=(?P<memory>\w+), range_start=(?P<start>\d+), range_end=(?P<end>\d+))?'
  category: undefined-symbol
  component: codegen
  fault: compiler
  summary: {en: "UNDEFINED_VAR: an op uses a buffer for which no tensor has need_alloc.", zh: "UNDEFINED_VAR：算子所用缓冲区上没有任何 tensor 带 need_alloc。"}
  rule: {en: "CodeGen declares a buffer when it meets a tensor with need_alloc, which CodegenPreproc sets on each buffer's first output.", zh: "CodeGen 遇到带 need_alloc 的 tensor 时才声明缓冲区；该属性由 CodegenPreproc 设在每个缓冲区的首个输出上。"}
  fixes: [{en: "Report the op and the buffer to the owners of the passes: the fault is upstream of CodeGen.", zh: "请将该算子与缓冲区反馈给 Pass 负责人：问题出在 CodeGen 的上游。"}]
  docs: [need_alloc]
  examples: ["failed to query by identifier: alloc identifier <buf_type=UB, range_start=0, range_end=32>"]
- id: codegen-attribute-missing
  match: 'GetLastUse error|cannot get (?P<attribute>\w+)(?: mode)? attr\b'
  category: missing-attribute
  component: codegen
  fault: compiler
  summary: {en: "An op reached CodeGen without an attribute that its instruction needs.", zh: "算子进入 CodeGen 时缺少生成指令所需的属性。"}
  rule: {en: "CodeGen reads attributes that the frontend and the passes must have set in full.", zh: "CodeGen 读取的属性必须由前端和 Pass 完整设置。"}
  examples: ["GetLastUse error!!!", "cannot get axis attr"]
