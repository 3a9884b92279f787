# What each code requires (`rule`) and what to do about it (`advice`). A code that has no advice takes that of its
# longest prefix here. A code without a rule says only which part failed.
F0: {advice: {en: "The call in the traceback is at fault: the message names the argument, and the API's page under docs/ its constraints.", zh: "问题出在 traceback 指向的调用：报错会指出是哪个参数，其约束见 docs/ 下该接口的文档。"}}
F00001: {rule: &type {en: "An argument must have a Python type and a data type that the call takes.", zh: "参数的 Python 类型和数据类型必须是该接口支持的。"}}
F00002: {rule: &value {en: "An argument or option must have a value in its range.", zh: "参数或选项的值必须在取值范围内。"}}
F00003: {advice: {en: "Python's wrapper puts this code on any other exception. Read the text after it, and the first ERROR in the log.", zh: "Python 包装层会给其他各类异常加上此错误码。请看其后的文字以及日志中的第一条 ERROR。"}}
F00004: {rule: {en: "A name must be defined before the kernel uses it.", zh: "kernel 中的名称必须先定义后使用。"}}
F00005: {rule: {en: "A kernel may use only the Python syntax and features that PyPTO implements.", zh: "kernel 只能使用 PyPTO 已实现的 Python 语法和功能。"}}
F00006: {rule: {en: "A key, such as an option's name, must exist.", zh: "所用的键（如选项名）必须存在。"}}
F00007: {rule: &operation {en: "A call must be allowed in the place, and with the combination of arguments, that it has.", zh: "该调用必须允许出现在当前位置，且参数组合合法。"}}
F00008: {rule: &range {en: "An index, axis or size must be within its bounds.", zh: "下标、轴或大小不得越界。"}}
F00009: {rule: &file {en: "A file that PyPTO needs must open.", zh: "PyPTO 所需的文件必须能够打开。"}, advice: &disk {en: "Check the path, its permissions and the free space.", zh: "检查路径、权限和剩余空间。"}}
F0000A:
  rule: &dynamic {en: "Ops compute on tensors of static shape only.", zh: "算子只能对静态形状的 tensor 做计算。"}
  advice: &view {en: "Loop over the dynamic axis, and take a pypto.view of fixed shape, with a valid_shape, in each iteration.", zh: "沿动态轴循环，每次迭代用 pypto.view 取固定形状的一块，并设置 valid_shape。"}
F0000B: {rule: {en: "A shape must have the rank, sizes and alignment that the op and its format need.", zh: "形状的维数、大小和对齐必须满足算子及其格式的要求。"}}
F0000C:
  rule: {en: "A tile must be set before the op, positive, and aligned. Earlier versions report a cube tile as FC4000 or FC4001.", zh: "tile 必须在算子之前设置、为正且对齐。早期版本对 Cube tile 报 FC4000 或 FC4001。"}
  advice: &cube_tile {en: "Call set_cube_tile_shapes([mL0, mL1], [kL0, kL1], [nL0, nL1]) before the matmul, with each L1 a multiple of its L0, and kL0 and nL0 multiples of 16. Zeros in the message mean that it was never set.", zh: "在 matmul 之前调用 set_cube_tile_shapes([mL0, mL1], [kL0, kL1], [nL0, nL1])，L1 须为对应 L0 的整数倍，kL0 和 nL0 须为 16 的倍数。报错中全为 0 表示从未设置。"}
F0000D: {rule: {en: "A tensor must be in a format, ND or NZ, that the op takes for its data type.", zh: "tensor 的格式（ND 或 NZ）必须是该算子对此数据类型支持的。"}}
F1: {advice: &first_error {en: "The code tells little. Read the message of the first ERROR in the log, or run ptodiag diagnose on the run.", zh: "该错误码信息量有限。请查看日志中第一条 ERROR 的内容，或对该次运行执行 ptodiag diagnose。"}}
F2: {advice: {en: "Start from the kernel line in the traceback: the graph was being built from it.", zh: "从 traceback 中的 kernel 代码行查起：出错时正在根据该行构图。"}}
F21001: {rule: *operation}
F21002: {rule: *type}
F21003: {rule: *value}
F21004: {rule: {en: "A tensor or function must exist before it is used.", zh: "tensor 或函数必须先存在后使用。"}}
F21005: {rule: *range}
F21006: {rule: {en: "A name or node may be defined only once.", zh: "名称或节点不得重复定义。"}}
F21007: {rule: {en: "An attribute, node or option that is looked up must exist.", zh: "被查找的属性、节点或选项必须存在。"}}
F21008: {rule: *dynamic, advice: *view}
F21009:
  rule: &acyclic {en: "Ops and subgraphs must not depend on their own results.", zh: "算子和子图不得依赖自身的结果。"}
  advice: {en: "Do not read from and assemble into the same tensor in one loop body; write to a second tensor.", zh: "不要在同一循环体内对同一 tensor 既读取又 assemble，请写入另一个 tensor。"}
F29001: {rule: *file, advice: *disk}
F29002: {rule: {en: "A file's content must be in the form that PyPTO expects.", zh: "文件内容必须符合 PyPTO 预期的格式。"}}
F2FFFF: {advice: *first_error}
F3: {advice: *first_error}
F4: {advice: {en: "An earlier pass has often done the damage. Run ptodiag diagnose -- COMMAND: it dumps the graph around each pass and finds the first that broke it.", zh: "问题常由更早的 Pass 造成。运行 ptodiag diagnose -- COMMAND，它会导出各 Pass 前后的计算图并找出最先破坏图的 Pass。"}}
F40000: {rule: {en: "A tensor's producers, consumers and storage must all exist.", zh: "tensor 的生产者、消费者和存储都必须存在。"}}
F40001: {rule: &memory {en: "A tensor must be in a known memory that the ops on it can reach.", zh: "tensor 必须位于已确定且相关算子可访问的内存中。"}}
F40002: {rule: &boundary {en: "A tensor that is used across subgraphs must be marked as a boundary.", zh: "跨子图使用的 tensor 必须标记为边界。"}}
F40003: {rule: &shapes {en: "The shapes of an op's inputs and outputs must agree as its opcode requires.", zh: "算子输入输出的形状必须满足其 opcode 要求的对应关系。"}}
F40004: {rule: &dtype {en: "An op's operands must have data types that the hardware has it for.", zh: "算子操作数的数据类型必须是硬件对该算子支持的。"}, advice: &cast {en: "Convert the operand with pypto.cast to a type that the op's page under docs/ lists.", zh: "用 pypto.cast 把操作数转换为 docs/ 中该算子文档列出的类型。"}}
F40005:
  rule: {en: "A tile, and all the operands of one op together, must fit in their on-chip memory (UB, L1, L0A, L0B or L0C).", zh: "单个 tile 以及同一算子的全部操作数之和，必须能放入所在的片上内存（UB、L1、L0A、L0B 或 L0C）。"}
  advice: {en: "Shrink the tile: set_vec_tile_shapes for UB, set_cube_tile_shapes for L1 and L0. Count BF16 vector ops at 4 bytes an element, as they compute in FP32.", zh: "减小 tile：UB 对应 set_vec_tile_shapes，L1 和 L0 对应 set_cube_tile_shapes。BF16 的 Vector 算子以 FP32 计算，应按每元素 4 字节估算。"}
F40006: {rule: {en: "Views, copies and their outputs must carry run-time offsets and valid shapes.", zh: "view、搬运算子及其输出必须带有运行时偏移和有效形状。"}}
F41000: {rule: &count {en: "An op must have the number of inputs and outputs that its opcode defines.", zh: "算子的输入输出个数必须符合其 opcode 的定义。"}}
F41001: {rule: {en: "An op, its attribute and each of its operands must exist.", zh: "算子本身、其属性及每个操作数都必须存在。"}}
F41002: {rule: {en: "An opcode may appear only in the stages that know it.", zh: "opcode 只能出现在支持它的编译阶段。"}}
F41003: {rule: {en: "Ops and tensors must list each other as producer and consumer, and none may dangle.", zh: "算子与 tensor 的生产、消费关系必须双向一致，且不得悬空。"}}
F41004: {rule: {en: "Some ops may be connected only to certain others, or write only to certain memories.", zh: "某些算子只能与特定算子相连，或只能写入特定内存。"}}
F41005: {rule: {en: "Views and assembles may be nested only so deep.", zh: "view 和 assemble 的嵌套深度不得超过上限。"}}
F41006: {rule: {en: "Ops must follow each other in an order that the back end can run.", zh: "算子的先后组合必须是后端能够执行的。"}}
F41007:
  rule: {en: "The ops of one sg_set_scope id must share their flags and, except on Ascend 950, be all cube or all vector.", zh: "同一 sg_set_scope id 的算子标志必须一致，且除 Ascend 950 外必须全为 Cube 或全为 Vector。"}
  advice: {en: "Give the ops different ids, or end the scope with sg_set_scope=-1.", zh: "为这些算子使用不同的 id，或用 sg_set_scope=-1 结束该 scope。"}
F42000: {rule: {en: "A function must have ops, and they must lead from its inputs to its outputs.", zh: "函数必须包含算子，且这些算子把输入连到输出。"}}
F42001: {rule: {en: "A function's inputs and outputs must be present and connected.", zh: "函数的输入输出必须齐全且已连接。"}, advice: {en: "Check that the kernel writes every output, with out[:] = ... or pypto.assemble.", zh: "确认 kernel 已通过 out[:] = ... 或 pypto.assemble 写入每个输出。"}}
F42002: {rule: &edges {en: "Each edge must be recorded at both its ends, between nodes that exist.", zh: "每条边必须在两端都有记录，且两端节点都存在。"}}
F42003: {rule: {en: "Expanding into tiles must finish, and leave each temporary tensor with a producer.", zh: "tile 展开必须完整结束，且每个临时 tensor 都有生产者。"}}
F42004: {rule: &path {en: "Data may move only between memories that the platform connects.", zh: "数据只能在平台提供通路的内存之间搬运。"}}
F42005: {rule: {en: "Within a function, each op and each tensor must have a magic number of its own.", zh: "同一函数内每个算子和 tensor 的 magic 必须唯一。"}}
F42006: {rule: {en: "A function must not contain a combination of ops or subgraphs that the pass rules out.", zh: "函数中不得出现该 Pass 禁止的算子或子图组合。"}}
F43000: {rule: *acyclic}
F43001: {rule: {en: "Subgraphs must be numbered so that each comes after those that it depends on.", zh: "子图编号必须保证每个子图排在其依赖之后。"}}
F43002: {rule: {en: "Every subgraph must hold an op.", zh: "每个子图至少要包含一个算子。"}}
F43003: {rule: {en: "Every op must have a subgraph id from 0 to the last subgraph.", zh: "每个算子的子图 ID 必须在 0 到最后一个子图之间。"}}
F43004: {rule: *edges}
F43005: {rule: {en: "The edges between subgraphs must mirror the edges between their ops.", zh: "子图之间的边必须与其算子之间的边一致。"}}
F43006: {rule: {en: "A subgraph's ready count must equal the number of its predecessors.", zh: "子图的就绪计数必须等于其前驱个数。"}}
F43007: {rule: {en: "A subgraph must not mix cube (AIC) and vector (AIV) ops or memories.", zh: "同一子图不得混用 Cube（AIC）与 Vector（AIV）的算子或内存。"}}
F44000: {rule: *path}
F44001: {rule: *boundary}
F44002: {rule: *memory}
F44003: {rule: {en: "A pass's configuration file must exist and parse.", zh: "Pass 的配置文件必须存在且能够解析。"}, advice: *disk}
F6: {advice: {en: "Find the op in the last \"Gen OP IS\" line before the error (log level INFO, parallel_compile 1), then follow its magic through the pass dumps. ptodiag diagnose -- COMMAND does both.", zh: "在报错之前最后一条“Gen OP IS”日志中找到算子（日志级别 INFO，parallel_compile 为 1），再按其 magic 在各 Pass 的计算图中追溯。ptodiag diagnose -- COMMAND 可自动完成。"}}
F60001: {rule: {en: "CodeGen must have a back end for the platform.", zh: "CodeGen 必须支持当前平台。"}, advice: {en: "Check soc_version, and that this PyPTO supports the device.", zh: "检查 soc_version，并确认当前 PyPTO 支持该设备。"}}
F60002: {rule: {en: "CodeGen must be given complete leaf functions.", zh: "传给 CodeGen 的必须是完整的 leaf 函数。"}}
F60003: {rule: {en: "Each of CodeGen's parallel tasks must succeed.", zh: "CodeGen 的每个并行任务都必须成功。"}, advice: *first_error}
F61001: {rule: {en: "An op must reach CodeGen with the attributes that its instruction needs.", zh: "算子进入 CodeGen 时必须带有其指令所需的属性。"}}
F61002: {rule: &rank {en: "A tensor's rank must be one that the instruction takes.", zh: "tensor 的维数必须是该指令支持的。"}}
F61003: {rule: {en: "An op may have no more operands than CodeGen has room for.", zh: "算子的操作数个数不得超过 CodeGen 的上限。"}}
F61004: {rule: *count}
F61005: {rule: &opcode {en: "Each opcode that reaches CodeGen must have an instruction.", zh: "进入 CodeGen 的每个 opcode 都必须有对应的指令。"}}
F61006: {rule: {en: "An operand must be in a memory that the instruction can address.", zh: "操作数必须位于该指令能够寻址的内存中。"}}
F62001: {rule: {en: "Each op must yield a line of kernel code.", zh: "每个算子都必须能生成对应的 kernel 代码。"}}
F62002: {rule: *opcode}
F62003: {rule: {en: "A generated statement must fit in CodeGen's text buffer.", zh: "生成的语句必须能放入 CodeGen 的文本缓冲区。"}}
F62004: {rule: {en: "An op must support the style of code in use; some exist only with codegen_support_tile_tensor.", zh: "算子必须支持当前的代码生成方式；部分算子仅在开启 codegen_support_tile_tensor 时可用。"}}
F62005: {rule: {en: "An instruction's operands must agree in data type.", zh: "指令各操作数的数据类型必须一致。"}, advice: *cast}
F62006: {rule: *dtype, advice: *cast}
F62007: {rule: {en: "A tensor's shape must be one that the instruction takes.", zh: "tensor 的形状必须是该指令支持的。"}}
F62008: {rule: *shapes}
F62009: {rule: *rank}
F6200A: {rule: {en: "An offset must have its tensor's rank and lie within it.", zh: "偏移的维数必须与 tensor 一致，且不得越界。"}}
F6200B: {rule: {en: "One tensor magic must stand for one tile variable.", zh: "一个 tensor magic 只能对应一个 tile 变量。"}}
F6200C: {rule: {en: "An operand index must be one that the op has.", zh: "操作数下标必须在该算子的范围之内。"}}
F6200D: {rule: {en: "Each operand must have been declared as a tile variable.", zh: "每个操作数都必须已声明为 tile 变量。"}}
F6200E:
  rule: {en: "A buffer must be declared before it is used, and CodeGen declares it at the output that has need_alloc. Without one, the log shows UNDEFINED_VAR.", zh: "缓冲区必须先声明后使用，CodeGen 在带有 need_alloc 的输出处声明它。缺少该属性时，日志中会出现 UNDEFINED_VAR。"}
F6200F: {rule: {en: "A synchronisation op must name a pipeline that exists.", zh: "同步算子指定的流水线必须存在。"}}
F62010: {rule: {en: "A generated name must be of a kind that CodeGen knows.", zh: "生成的符号必须属于 CodeGen 已知的类别。"}}
F63001:
  rule: {en: "bisheng must be able to compile each generated kernel.", zh: "每个生成的 kernel 都必须能被 bisheng 编译。"}
  advice: {en: "The cause is the compiler's own error, above this one or from the command after \"compile cmd is:\". \"stack frame size\": the kernel is too large. \"maybe need a type\": an unsupported data type. \"target feature\": cube and vector code are mixed. \"undeclared identifier\" sym_: a dynamic shape was not passed in.", zh: "真正的原因是编译器自身的报错，见其上方输出，或手动执行“compile cmd is:”之后的命令。“stack frame size”：kernel 过大；“maybe need a type”：数据类型不支持；“target feature”：Cube 与 Vector 代码混用；“undeclared identifier” sym_：动态形状未传入。"}
F63002: {rule: {en: "PyPTO's kernel headers must be in its install.", zh: "PyPTO 安装目录中必须有 kernel 头文件。"}, advice: {en: "Reinstall PyPTO.", zh: "重新安装 PyPTO。"}}
F63003: {rule: {en: "PTO-ISA's headers must be found.", zh: "必须能找到 PTO-ISA 头文件。"}, advice: {en: "Source CANN's set_env.sh, or set PTO_TILE_LIB_CODE_PATH to the folder that holds include/pto.", zh: "source CANN 的 set_env.sh，或将 PTO_TILE_LIB_CODE_PATH 设为包含 include/pto 的目录。"}}
F63004: {rule: {en: "The compile command must have no shell metacharacters or malformed options.", zh: "编译命令中不得含有 shell 特殊字符或格式错误的选项。"}, advice: {en: "Check vf_options, and use plain characters in the output and install paths.", zh: "检查 vf_options，并避免在输出路径和安装路径中使用特殊字符。"}}
F63005: {rule: {en: "CodeGen must be able to write its kernels and makefiles.", zh: "CodeGen 必须能写入 kernel 文件和 Makefile。"}, advice: *disk}
F6FFFF: {advice: *first_error}
F7: {advice: {en: "Read the first ERROR of the host log and of the device log (debug/device-N), and run ptodiag check-environment.", zh: "查看 host 日志和 device 日志（debug/device-N）中的第一条 ERROR，并运行 ptodiag check-environment。"}}
F70: {advice: {en: "The cause is the compiler's or linker's own error above this one. For an undefined symbol, set parallel_compile to 1 and delete old kernels.", zh: "原因是其上方编译器或链接器自己的报错。若是未定义符号，请把 parallel_compile 设为 1 并删除旧的 kernel。"}}
F71: {advice: {en: "Source CANN's set_env.sh, call torch.npu.set_device with a free card, and check versions with ptodiag check-environment.", zh: "请 source CANN 的 set_env.sh，用空闲卡号调用 torch.npu.set_device，并用 ptodiag check-environment 检查版本。"}}
F71008: {rule: {en: "Only one process at a time can map a device's registers.", zh: "同一时刻只能有一个进程映射设备的寄存器。"}, advice: {en: "Find who uses the card with npu-smi info, and end that process or choose another card.", zh: "用 npu-smi info 查看谁在使用该卡，结束该进程或换一张卡。"}}
F7100B: {rule: {en: "The stream must finish without a fault.", zh: "stream 上的任务必须正常结束。"}, advice: {en: "A task on the device failed first. Diagnose the device's log and CANN's plog.", zh: "是 device 上的任务先失败了，请诊断 device 日志和 CANN 的 plog。"}}
F72001: {rule: {en: "Every task must end within the scheduler's time limit.", zh: "每个任务都必须在调度器的时限内结束。"}, advice: {en: "Check each shmem_wait_until against its shmem_signal, and loop bounds or offsets that are read from tensors.", zh: "请核对每个 shmem_wait_until 与对应的 shmem_signal，以及从 Tensor 中读取的循环边界和偏移。"}}
F72002: {rule: {en: "Every AICore must answer the scheduler as it starts.", zh: "调度器启动时，每个 AICore 都必须完成握手。"}, advice: {en: "See with npu-smi info whether the card is healthy and free.", zh: "用 npu-smi info 确认设备正常且未被占用。"}}
F73: {advice: {en: "Read the AICPU's lines in the device's log. If a dependency between loops may be lost, set runtime_debug_mode to 3 in debug_options.", zh: "请查看 device 日志中 AICPU 的记录。若怀疑循环之间丢失依赖，可在 debug_options 中把 runtime_debug_mode 设为 3。"}}
F74: {advice: {en: "Make the workspace smaller: lower stitch_function_max_num or set max_workspace_kb in runtime_options, and shorten unroll_list. Write each local tensor before it is read.", zh: "请减小 workspace：在 runtime_options 中调低 stitch_function_max_num 或设置 max_workspace_kb，并缩短 unroll_list。局部 Tensor 须先写后读。"}}
F76: {advice: {en: "Make each loop's graph smaller with larger tiles and less unrolling, and merge loops that share an intermediate tensor. If that does not help, report it.", zh: "请增大 tile、减少展开以缩小每个循环的计算图，并合并共用中间 Tensor 的循环。若仍无效，请反馈。"}}
F7B: {advice: {en: "A call to CANN's runtime failed. Call torch.npu.set_device before the kernel, and look up the number in the message with ptodiag explain.", zh: "调用 CANN 运行时失败。请在调用 kernel 前执行 torch.npu.set_device，并用 ptodiag explain 查询报错中的返回码。"}}
F9: {advice: *first_error}
F16: {advice: {en: "The simulator failed, not the kernel's compilation. Check its configuration and the output folder; cannsim also needs CANN's set_env.sh.", zh: "失败的是仿真器，而不是 kernel 的编译。请检查其配置和输出目录；cannsim 还需要先 source CANN 的 set_env.sh。"}}
FA: {advice: {en: "Check that every rank passes the same group name, world size, shapes and dtypes, and diagnose the rank that failed first.", zh: "请确认各 rank 传入的通信域名称、world size、形状和数据类型一致，并先诊断最早失败的 rank。"}}
FA1: {advice: {en: "Give the vector tile the rank of the tensor that is sent, with a last axis that is a multiple of 32 bytes.", zh: "Vector tile 的维数须与所发送的 Tensor 相同，且尾轴为 32 字节的整数倍。"}}
FA2: {advice: {en: "Send less at a time, use larger tiles so that there are fewer, or raise HCCL_BUFFSIZE.", zh: "请减少单次发送的数据量、增大 tile 以减少其个数，或调大 HCCL_BUFFSIZE。"}}
FA3000: {rule: {en: "A shmem wait must get its signal in time.", zh: "shmem 等待必须在时限内收到信号。"}, advice: {en: "Check the address and value of each shmem_wait_until against its shmem_signal, and that no other rank has failed.", zh: "请核对每个 shmem_wait_until 与对应 shmem_signal 的地址和值，并确认其他 rank 没有失败。"}}
FB: {advice: {en: "The CPU verifier could not go on, which need not mean that the kernel is wrong. Run ptodiag check-values -- COMMAND, which tells the two apart.", zh: "CPU 校验器无法继续，这不一定说明 kernel 有错。请运行 ptodiag check-values -- 命令 加以区分。"}}
FB4001: {rule: {en: "After each pass, the graph must compute the same values as before.", zh: "每个 pass 之后，计算图的结果都必须与之前一致。"}, advice: {en: "If tensor_graph failed, the kernel and the golden data differ: run ptodiag check-values -- COMMAND. If only a later graph failed, diagnose the run with its dumps.", zh: "若 tensor_graph 失败，说明 kernel 与 golden 不一致，请运行 ptodiag check-values -- 命令；若只有之后的图失败，请连同 dump 一起诊断。"}}
FC6: {advice: {en: "Compare the shapes, strides, padding and set_conv_tile_shapes with the limits on conv's page under docs/. If they hold, report it.", zh: "请对照 docs/ 中 conv 的约束检查形状、步长、padding 和 set_conv_tile_shapes；若均满足，请反馈。"}}
FC6101: {rule: {en: "A convolution's smallest load must fit on the chip.", zh: "卷积的最小载入量必须能放入片上缓冲区。"}, advice: {en: "Reduce the values in set_conv_tile_shapes.", zh: "请减小 set_conv_tile_shapes 的取值。"}}
FC: {advice: {en: "Compare the call with the constraints on the op's page under docs/.", zh: "对照 docs/ 下该算子文档中的约束检查调用。"}}
FC0000: {rule: {en: "A vector op's arguments must have values, shapes and formats that it takes.", zh: "Vector 算子参数的取值、形状和格式必须是它支持的。"}}
FC0001: {rule: *dtype, advice: *cast}
FC0002: {rule: {en: "A vector op's operands must have a rank that it takes, and mostly the same one.", zh: "Vector 算子操作数的维数必须受支持，且通常需要彼此一致。"}, advice: {en: "Reshape or unsqueeze the operands to the same, supported rank.", zh: "用 reshape 或 unsqueeze 把操作数调整为相同且受支持的维数。"}}
FC0003: {rule: *count}
FC1000: {rule: {en: "The vector tile must be set, with a positive size for each axis, and meet the op's own limits.", zh: "必须设置 Vector tile，每个轴的大小为正，并满足算子自身的限制。"}, advice: {en: "Call set_vec_tile_shapes before the op, with one size for each axis.", zh: "在算子之前调用 set_vec_tile_shapes，为每个轴各给一个大小。"}}
FC1001: {rule: {en: "A vector tile's last axis must be a multiple of 32 bytes.", zh: "Vector tile 的尾轴必须是 32 字节的整数倍。"}, advice: {en: "Make the tile's last size a multiple of 8 for FP32, 16 for FP16 and BF16, or 32 for INT8.", zh: "把 tile 的尾轴设为 8（FP32）、16（FP16、BF16）或 32（INT8）的倍数。"}}
FC2000: {rule: &present {en: "Each operand must be a tensor that has storage.", zh: "每个操作数都必须是已分配存储的 tensor。"}, advice: &assigned {en: "Check that each operand was given a shape and a value before this call.", zh: "确认每个操作数在此调用之前已有形状并被赋值。"}}
FC2001: {rule: &logic {en: "The op's implementation must not reach a case that it does not handle.", zh: "算子实现不应进入未处理的分支。"}, advice: &report {en: "If the arguments meet the op's constraints, this is a bug in PyPTO: report it with the log.", zh: "若参数满足算子约束，则属于 PyPTO 缺陷，请附日志反馈。"}}
FC3000: {rule: {en: "A matmul's operands must have positive sizes, a supported rank and a valid format.", zh: "matmul 操作数的各维必须为正，维数受支持，格式合法。"}}
FC3001: {rule: {en: "A matmul's operands must agree: above all in K, after a_trans and b_trans are applied.", zh: "matmul 的操作数必须相互匹配，尤其是应用 a_trans、b_trans 之后的 K 轴。"}, advice: {en: "A is [M, K], or [K, M] with a_trans; B is [K, N], or [N, K] with b_trans. Check the flags, and the valid shapes of views.", zh: "A 为 [M, K]（a_trans 时为 [K, M]），B 为 [K, N]（b_trans 时为 [N, K]）。请检查转置标志以及 view 的有效形状。"}}
FC3002: {rule: {en: "A matmul's data types, formats and batch axes must be a combination that the platform has.", zh: "matmul 的数据类型、格式和 batch 轴组合必须受当前平台支持。"}}
FC4000: {rule: {en: "The cube tile must be set and positive, with each L1 size a multiple of its L0 size. Today's PyPTO mostly reports this as F0000C.", zh: "必须设置 Cube tile 且各值为正，L1 须为对应 L0 的整数倍。当前版本多报为 F0000C。"}, advice: *cube_tile}
FC4001: {rule: {en: "Cube tiles must be aligned: kL0 and nL0 to 16 elements. An NZ tensor's inner axis must be a multiple of 32 bytes, and its outer axis of 16 elements.", zh: "Cube tile 必须对齐：kL0 和 nL0 按 16 个元素。NZ 格式 tensor 的内轴须按 32 字节、外轴按 16 个元素对齐。"}, advice: {en: "Round the tile or the axis up. A transpose, view or reshape changes which axis is the inner one.", zh: "把 tile 或相应的轴向上取整。注意转置、view 和 reshape 会改变哪个轴是内轴。"}}
FC4002: {rule: {en: "A matmul's features, such as split K, bias and scaling, must be a combination that the platform has.", zh: "matmul 的切 K、bias、量化等特性组合必须受当前平台支持。"}}
FC5000: {rule: *present, advice: *assigned}
FC5001: {rule: {en: "A matmul's state must be set up before it is expanded into tiles.", zh: "matmul 在展开为 tile 之前必须完成状态初始化。"}, advice: *report}
FC5002: {rule: *logic, advice: *report}
