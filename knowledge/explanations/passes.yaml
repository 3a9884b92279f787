# For each pass of ../passes.yaml: what it does, what holds of the graph when it has worked, and any setting that
# keeps a kernel away from its work without disabling it. `avoided_by` is that setting as a call, for `fix` to try.
InferTensorFormat:
  does: {en: "Works out each tensor's layout, such as ND or NZ, and inserts a conversion where an op needs another.", zh: "推导每个 tensor 的排布格式（如 ND、NZ），并在算子需要其他格式时插入转换。"}
  ensures: {en: "Every op gets its inputs in a layout that it takes.", zh: "每个算子的输入都是它支持的排布格式。"}
RemoveRedundantReshape:
  does: {en: "Drops reshapes that change nothing, and shortens chains of them.", zh: "删除不改变形状的 reshape，并合并连续的 reshape。"}
  ensures: {en: "Every remaining reshape changes the shape and has a consumer.", zh: "保留的 reshape 都确实改变形状且有消费者。"}
AutoCast:
  does: {en: "Wraps ops that cannot compute in BF16 or FP16 in casts to and from FP32, which doubles their tiles' size.", zh: "为不支持 BF16 或 FP16 计算的算子前后插入 FP32 的 cast，其 tile 占用因此翻倍。"}
  ensures: {en: "Every op computes in a type that the hardware has for it.", zh: "每个算子都使用硬件支持的数据类型计算。"}
  workaround: {en: "Cast the operands to FP32 yourself with pypto.cast, so that it has nothing to insert.", zh: "自行用 pypto.cast 把操作数转为 FP32，使该 Pass 无需插入转换。"}
InferMemoryConflict:
  does: {en: "Inserts a copy where views, reshapes and assembles would make two distinct tensors share memory.", zh: "当 view、reshape、assemble 会使两个不同的 tensor 共用内存时插入拷贝。"}
  ensures: {en: "No input or output is aliased by accident, and each copy and view has a tile and a valid shape.", zh: "输入输出之间不存在意外的内存别名，且每个拷贝和 view 都有 tile 和有效形状。"}
RemoveUndrivenView:
  does: {en: "Removes the views of unwritten tensors that in-place assembles start from.", zh: "删除原地 assemble 起始处那些读取未写入 tensor 的 view。"}
  ensures: {en: "No such view reads a tensor that has no producer.", zh: "此类 view 不再读取没有生产者的 tensor。"}
ExpandFunction:
  does: {en: "Cuts each tensor op into one op for each tile, turning the tensor graph into the tile graph.", zh: "按 tile 把每个 tensor 级算子展开为多个算子，将 Tensor Graph 转为 Tile Graph。"}
  ensures: {en: "Each op had a tile of its output's rank, and its tiles cover that output exactly.", zh: "每个算子都有与输出维数一致的 tile，且各 tile 恰好覆盖整个输出。"}
MergeViewAssemble:
  does: {en: "Folds a chain of views, or of assembles, into one by adding their offsets.", zh: "累加偏移，把连续的 view 或连续的 assemble 合并为一个。"}
  ensures: {en: "The merged op addresses the same elements as the chain did.", zh: "合并后的算子与原链访问相同的元素。"}
SplitReshape:
  does: {en: "Replaces a reshape of a whole tensor by reshapes of its tiles where they line up.", zh: "在 tile 能够对齐时，把整个 tensor 的 reshape 拆成逐 tile 的 reshape。"}
  ensures: {en: "The split reshapes cover the same elements in the same order.", zh: "拆分后的 reshape 覆盖的元素及顺序不变。"}
SplitRawTensor:
  does: {en: "Gives each intermediate tile storage of its own size, in place of a part of the whole tensor.", zh: "为每个中间 tile 分配与其大小一致的独立存储，不再占用整个 tensor 的一部分。"}
  ensures: {en: "Each tile's offset and shape lie within its raw tensor.", zh: "每个 tile 的偏移和形状都在其 raw tensor 之内。"}
SplitLargeFanoutTensor:
  does: {en: "Splits a tensor that many tiles write and many read, so that a reader waits only for the writers that it needs.", zh: "拆分被大量 tile 写入和读取的 tensor，使读取方只依赖真正需要的写入方。"}
  ensures: {en: "Each reader is still fed by all the tiles that it overlaps.", zh: "每个读取方仍连接到与其重叠的全部 tile。"}
DuplicateOp:
  does: {en: "Gives each consumer its own copy of a shared view or L1 gather.", zh: "为共用 view 或 L1 gather 的每个消费者各复制一份该算子。"}
  ensures: {en: "Each such op has one consumer, which keeps all its operands.", zh: "此类算子各只有一个消费者，且消费者的操作数保持完整。"}
AssignMemoryType:
  does: {en: "Places each tensor in global memory, UB, L1 or L0, and inserts conversions where neighbours disagree.", zh: "为每个 tensor 指定内存（全局内存、UB、L1 或 L0），并在前后要求不一致时插入转换。"}
  ensures: {en: "Every tensor has a memory, and every move uses a path that the hardware has.", zh: "每个 tensor 都有内存类型，每次搬运都走硬件支持的通路。"}
InferDiscontinuousInput:
  does: {en: "Inserts copies where tiles that are assembled together do not lie next to each other.", zh: "当被 assemble 到一起的 tile 在内存中不连续时插入拷贝。"}
  ensures: {en: "The inputs of an in-place assemble are contiguous.", zh: "原地 assemble 的输入在内存中连续。"}
RemoveRedundantOp:
  does: {en: "Removes views, assembles and copies that change nothing.", zh: "删除不产生任何变化的 view、assemble 和拷贝。"}
  ensures: {en: "The consumers of a removed op read its input instead, and no cycle appears.", zh: "被删算子的消费者改为读取其输入，且不产生环。"}
InsertOpForViewAssemble:
  does: {en: "Inserts a copy between a view and an assemble that cannot share memory.", zh: "在无法共用内存的 view 与 assemble 之间插入拷贝。"}
  ensures: {en: "Each view and assemble keeps its offset attribute.", zh: "每个 view 和 assemble 都保留其偏移属性。"}
ProcessAtomic:
  does: {en: "Turns split-K reductions and atomic updates into atomic writes to global memory.", zh: "把切 K 归约和原子更新转换为对全局内存的原子写。"}
  ensures: {en: "No REDUCE_ACC or atomic update op remains; each wrote directly to a target in global memory that is large enough.", zh: "图中不再有 REDUCE_ACC 或原子更新算子；它们都直接写入全局内存中足够大的目标。"}
  workaround: &no_split_k {en: "If the kernel uses enable_split_k, try it without.", zh: "若 kernel 使用了 enable_split_k，可尝试关闭。"}
GraphPartition:
  does: {en: "Groups the tile ops into subgraphs, each of which becomes one task for a core.", zh: "把 tile 算子划分为子图，每个子图成为一个核上的任务。"}
  ensures: {en: "Every op has a subgraph, and the subgraphs form no cycle.", zh: "每个算子都属于某个子图，且子图之间无环。"}
  workaround: {en: "Remove any sg_set_scope, or use it to mark the subgraphs yourself.", zh: "去掉 sg_set_scope，或用它手动划分子图。"}
NBufferMerge:
  does: {en: "Merges vector subgraphs of the same structure, so that one's copies overlap another's computing.", zh: "合并结构相同的 Vector 子图，使搬运与计算相互掩盖。"}
  ensures: {en: "Only vector subgraphs are merged, and merging makes no cycle.", zh: "只合并 Vector 子图，且合并不产生环。"}
  workaround: {en: "Set vec_nbuffer_setting to {-1: 1} in pass_options, which merges nothing and may cost speed.", zh: "在 pass_options 中把 vec_nbuffer_setting 设为 {-1: 1}，即不合并，性能可能下降。"}
  avoided_by: "set_pass_options(vec_nbuffer_setting={-1: 1})"
L1CopyInReuseMerge:
  does: {en: "Merges cube subgraphs that load the same data into L1, then those of the same structure.", zh: "先合并向 L1 搬入相同数据的 Cube 子图，再合并结构相同的 Cube 子图。"}
  ensures: {en: "Merge counts are at least 1, every op has a subgraph, and merging makes no cycle.", zh: "合并数量不小于 1，每个算子都属于某个子图，且合并不产生环。"}
  workaround: {en: "Set cube_l1_reuse_setting and cube_nbuffer_setting to {-1: 1} in pass_options, which merges nothing and may cost speed.", zh: "在 pass_options 中把 cube_l1_reuse_setting 和 cube_nbuffer_setting 设为 {-1: 1}，即不合并，性能可能下降。"}
  avoided_by: "set_pass_options(cube_l1_reuse_setting={-1: 1}, cube_nbuffer_setting={-1: 1})"
ReduceCopyMerge:
  does: {en: "On Ascend 950, joins neighbouring cube and vector subgraphs to save copies through global memory.", zh: "在 Ascend 950 上合并相邻的 Cube 与 Vector 子图，减少经全局内存的搬运。"}
  ensures: {en: "The joined subgraphs form no cycle.", zh: "合并后的子图之间无环。"}
  workaround: {en: "Set auto_mix_partition to 0 in pass_options.", zh: "在 pass_options 中把 auto_mix_partition 设为 0。"}
  avoided_by: "set_pass_options(auto_mix_partition=0)"
IntraSubgraphAdapter:
  does: {en: "Routes each tensor that crosses from one subgraph to another through global memory.", zh: "让跨子图的 tensor 都经由全局内存传递。"}
  ensures: {en: "No on-chip tensor is shared between subgraphs.", zh: "子图之间不共用片上 tensor。"}
GenerateMoveOp:
  does: {en: "Turns views, assembles and conversions between memories into copy ops such as COPY_IN and L1_TO_L0A.", zh: "把跨内存的 view、assemble 和转换变为 COPY_IN、L1_TO_L0A 等搬运算子。"}
  ensures: {en: "Each change of memory is a copy op with its offsets, and keeps the data type.", zh: "每次内存类型变化都对应一个带偏移的搬运算子，且数据类型不变。"}
CommonOperationEliminate:
  does: {en: "Keeps one of several ops in a subgraph that compute the same value.", zh: "子图中多个算子计算相同的值时只保留一个。"}
  ensures: {en: "The consumers of a removed op read the result of the one that is kept.", zh: "被删算子的消费者改为读取保留算子的结果。"}
AxisCombine:
  does: {en: "Prepares broadcasts along a last axis of size 1, inserting BRCB or EXPAND, so that the last two axes can be treated as one.", zh: "为尾轴为 1 的广播插入 BRCB 或 EXPAND，使最后两个轴可以合并处理。"}
  ensures: {en: "Each inserted op is in its consumer's subgraph and reads the original operand.", zh: "插入的算子与其消费者位于同一子图，并读取原来的操作数。"}
  workaround: {en: "Turn it off for this kernel with pypto.experimental.set_operation_options(combine_axis=False).", zh: "用 pypto.experimental.set_operation_options(combine_axis=False) 为该 kernel 关闭合轴。"}
  avoided_by: "experimental.set_operation_options(combine_axis=False)"
PadLocalBuffer:
  does: {en: "Rounds on-chip buffers up to the hardware's alignment: 32 bytes on a vector tile's last axis, whole blocks for cube tiles.", zh: "把片上缓冲区补齐到硬件对齐要求：Vector tile 的尾轴按 32 字节，Cube tile 按整块。"}
  ensures: {en: "Each on-chip buffer is aligned, and no larger than that takes.", zh: "每个片上缓冲区都已对齐，且只补齐到对齐所需的大小。"}
RemoveUnalignedReshape:
  does: {en: "Sends a reshape through global memory where padding makes it impossible on chip.", zh: "当补齐使 reshape 无法在片上完成时，改为经全局内存完成。"}
  ensures: {en: "No on-chip reshape moves padding among the data.", zh: "片上 reshape 不会把补齐部分混入数据。"}
ReplaceTensor:
  does: {en: "Makes the input and output of views, assembles, reshapes and in-place ops share storage, copying where they cannot.", zh: "让 view、assemble、reshape 和原地算子的输入输出共用存储，无法共用时插入拷贝。"}
  ensures: {en: "Tensors that share storage agree in size and do not overwrite each other.", zh: "共用存储的 tensor 大小一致，且不会相互覆盖。"}
PreGraphProcess:
  does: {en: "Orders the subgraphs, marks their boundary tensors, and completes the attributes of copies and matmuls.", zh: "为子图排序、标记边界 tensor，并补全搬运和 matmul 算子的属性。"}
  ensures: {en: "Boundaries are marked, and each matmul has its layout attributes and a pair of input types that the cube takes.", zh: "边界已标记，每个 matmul 都有排布属性，且输入类型组合受 Cube 支持。"}
InferDynShape:
  does: {en: "Derives each tensor's valid shape, the part that holds data at run time.", zh: "推导每个 tensor 的有效形状，即运行时实际有数据的部分。"}
  ensures: {en: "Every output and every copy has a valid shape that lies within its shape.", zh: "每个输出和搬运算子都有有效形状，且不超出其形状。"}
SubgraphToFunction:
  does: {en: "Makes a leaf function of each distinct subgraph, and a root function that calls them.", zh: "把每种不同的子图变为一个 leaf 函数，并生成调用它们的 root 函数。"}
  ensures: {en: "Each op is in one leaf, and the calls keep the subgraphs' dependencies.", zh: "每个算子恰好位于一个 leaf 中，调用关系保持子图原有的依赖。"}
InferParamIndex:
  does: {en: "Names the run-time shapes of a leaf (sym_N_dim_M) and records the call argument that each comes from.", zh: "为 leaf 的运行时形状命名（sym_N_dim_M），并记录各自来自哪个调用参数。"}
  ensures: {en: "Every symbol that a leaf uses is in its table of dynamic parameters.", zh: "leaf 用到的每个符号都在其动态参数表中。"}
SrcDstBufferMerge:
  does: {en: "Lets an op write its result over an input that nothing reads afterwards.", zh: "当某个输入之后不再被读取时，让算子的输出复用其缓冲区。"}
  ensures: {en: "A reused buffer is large enough and has no later reader.", zh: "被复用的缓冲区足够大，且之后没有其他读取方。"}
AddAlloc:
  does: {en: "Adds an ALLOC op for each on-chip buffer, for the scheduler to place.", zh: "为每个片上缓冲区添加 ALLOC 算子，供调度器安排。"}
  ensures: {en: "Every on-chip buffer has one ALLOC.", zh: "每个片上缓冲区都有一个 ALLOC。"}
OoOSchedule:
  does: {en: "Orders each leaf's ops across the core's pipelines and gives buffers their addresses, spilling to global memory when one is full.", zh: "在核内各流水线上为 leaf 的算子排序并分配缓冲区地址，空间不足时溢出到全局内存。"}
  ensures: {en: "All the operands of one op fit in their memories at once, and live buffers do not overlap.", zh: "单个算子的全部操作数能同时放入各自的内存，且存活的缓冲区互不重叠。"}
  workaround: {en: "Smaller tiles give the scheduler room, and keep it from spilling.", zh: "减小 tile 可给调度器留出空间，避免溢出搬运。"}
TuneTileOpSeqForVF:
  does: {en: "On Ascend 950, moves vector ops next to each other so that they can be fused.", zh: "在 Ascend 950 上把 Vector 算子调整到相邻位置以便融合。"}
  ensures: {en: "No op moves past one that it depends on.", zh: "算子不会被移到其依赖之前。"}
  workaround: &no_tuning {en: "Set sg_set_tunevf_mode to 1 in set_pass_options, which keeps the scheduler's order.", zh: "在 set_pass_options 中把 sg_set_tunevf_mode 设为 1，保持调度器排好的顺序。"}
  avoided_by: "set_pass_options(sg_set_tunevf_mode=1)"
RemoveAlloc:
  does: {en: "Removes the ALLOC ops once addresses are fixed.", zh: "地址确定后删除 ALLOC 算子。"}
  ensures: {en: "No ALLOC remains, and every buffer keeps its address range.", zh: "图中不再有 ALLOC，每个缓冲区保留其地址范围。"}
CopyOutResolve:
  does: {en: "Marks where a leaf has finished writing each output, so that dependent tasks can start early.", zh: "标记 leaf 写完各输出的位置，使后继任务可以提前启动。"}
  ensures: {en: "An output is announced only after its last copy.", zh: "输出只在最后一次搬出之后才被通知就绪。"}
  workaround: {en: "Leave copyout_resolve_coalescing at 0.", zh: "保持 copyout_resolve_coalescing 为 0。"}
  avoided_by: "set_pass_options(copyout_resolve_coalescing=0)"
InsertSync:
  does: {en: "Inserts set and wait flags, and barriers, between the pipelines of a core.", zh: "在核内各流水线之间插入 set/wait 同步和屏障。"}
  ensures: {en: "Each dependency between pipelines has a matching set and wait, within the event ids that exist.", zh: "流水线之间的每个依赖都有成对的 set 和 wait，且不超出可用的事件 ID。"}
TuneSyncForVF:
  does: {en: "On Ascend 950, moves synchronisation out from between vector ops that could be fused.", zh: "在 Ascend 950 上把同步指令从可融合的 Vector 算子之间移开。"}
  ensures: {en: "Each set and wait still guards its dependency.", zh: "每对 set 和 wait 仍然保护原有的依赖。"}
  workaround: *no_tuning
  avoided_by: "set_pass_options(sg_set_tunevf_mode=1)"
MixSubgraphSplit:
  does: {en: "On Ascend 950, splits a mixed leaf into cube and vector leaves that run together.", zh: "在 Ascend 950 上把混合 leaf 拆分为协同运行的 Cube leaf 和 Vector leaf。"}
  ensures: {en: "Each leaf is for one kind of core.", zh: "每个 leaf 只面向一类核。"}
  workaround: {en: "Set auto_mix_partition to 0, and keep cube and vector ops in different scopes.", zh: "把 auto_mix_partition 设为 0，并让 Cube 与 Vector 算子处于不同的 scope。"}
  avoided_by: "set_pass_options(auto_mix_partition=0)"
LastUseMark:
  does: {en: "Marks the operands that an op is the last to read.", zh: "标记由当前算子最后一次读取的操作数。"}
  ensures: {en: "A last_use attribute has one entry for each operand.", zh: "last_use 属性为每个操作数各保留一项。"}
GlobalMemoryReuse:
  does: {en: "Lays out the workspace, sharing it among tensors whose lives do not overlap.", zh: "规划 workspace，让生命周期不重叠的 tensor 共用空间。"}
  ensures: {en: "No two live tensors share workspace.", zh: "同时存活的 tensor 不共用 workspace。"}
CodegenPreproc:
  does: {en: "Readies the leaves for CodeGen: numbers their global parameters, marks where each buffer is declared, and checks address ranges.", zh: "为 CodeGen 做准备：给全局参数编号、标记各缓冲区的声明位置，并检查地址范围。"}
  ensures: {en: "The first output to use each buffer has need_alloc, and every tile lies within its raw tensor.", zh: "首次使用某缓冲区的输出都带有 need_alloc，且每个 tile 都在其 raw tensor 之内。"}
LoopUnroll:
  does: {en: "Expands dynamic loops with known bounds into one static function.", zh: "把边界已知的动态循环展开为一个静态函数。"}
  ensures: {en: "The static function computes what the loops did.", zh: "静态函数与原循环的计算结果一致。"}
DynAttrToStatic:
  does: {en: "Replaces a leaf's run-time arguments by constants where all its calls agree.", zh: "当某 leaf 的所有调用取值相同时，把其运行时参数替换为常量。"}
  ensures: {en: "Only values that are the same in every call become constants.", zh: "只有在所有调用中都相同的值才会变为常量。"}
LoopaxesProc:
  does: {en: "On Ascend 950, groups neighbouring vector ops that can share their outer loops.", zh: "在 Ascend 950 上把可共用外层循环的相邻 Vector 算子分为一组。"}
  ensures: {en: "The ops of a group have the same outer axes and no conflicting addresses.", zh: "同组算子的外层轴相同，且地址不冲突。"}
SplitK:
  does: {en: "Turned split-K reductions into atomic writes. ProcessAtomic replaced it.", zh: "把切 K 归约转换为原子写，现已由 ProcessAtomic 取代。"}
  ensures: {en: "No REDUCE_ACC remains.", zh: "图中不再有 REDUCE_ACC。"}
  workaround: *no_split_k
InplaceProcess:
  does: {en: "Made in-place ops share storage with their inputs. The pipeline uses ReplaceTensor for that.", zh: "让原地算子与其输入共用存储，流水线中现由 ReplaceTensor 完成。"}
  ensures: {en: "Tensors that share storage agree in size.", zh: "共用存储的 tensor 大小一致。"}
PriorScheduling:
  does: {en: "Orders subgraphs by priority. It is in no default strategy.", zh: "按优先级为子图排序，不在任何默认策略中。"}
  ensures: {en: "The order respects the subgraphs' dependencies.", zh: "排序不违反子图间的依赖。"}
SetHeuristicTileShapes:
  does: {en: "Chooses tiles automatically. It is in no default strategy.", zh: "自动选择 tile，不在任何默认策略中。"}
  ensures: {en: "Every op has a tile that fits on chip.", zh: "每个算子都有能放入片上内存的 tile。"}
