# The limits that users most often run into, from PyPTO's API pages at commit 883e7dfb0.
topk: {en: "It works on the last axis only. k is at most that axis and at most the tile's last size, which must be under 22 KB of FP32. The 0.2.0 wheel takes FP32 only.", zh: "只支持尾轴。k 不得超过尾轴长度和 tile 的尾轴，tile 尾轴按 FP32 计须小于 22 KB。0.2.0 只支持 FP32。"}
argsort: {en: "It takes FP32 and FP16. The sorted axis must be whole in the view, and its tile size a multiple of 32.", zh: "支持 FP32 和 FP16。排序轴在 view 中不能切分，其 tile 大小须为 32 的倍数。"}
sum: &reduction {en: "It reduces one axis. The tile has the input's rank, at most 64 KB, and a last axis that is a multiple of 32 bytes.", zh: "一次只归约一个轴。tile 的维数与输入相同，不超过 64 KB，尾轴须为 32 字节的整数倍。"}
matmul: {en: "Both operands have one rank, from 2 to 4, and one dtype. Transpose with a_trans and b_trans. It needs set_cube_tile_shapes, with each L1 size a multiple of its L0 size, and kL0 and nL0 multiples of 16.", zh: "两个操作数的维数（2 到 4）和数据类型须相同。转置请用 a_trans 和 b_trans。须先调用 set_cube_tile_shapes，L1 为对应 L0 的整数倍，kL0 和 nL0 为 16 的倍数。"}
view: {en: "shape holds constants. offsets and valid_shape may hold symbols, and a block that may pass the end needs valid_shape.", zh: "shape 只能是常量；offsets 和 valid_shape 可以含符号，可能越过末尾的块必须设置 valid_shape。"}
assemble: {en: "The source and the target have one rank and one dtype. Do not assemble into a tensor that the same loop body has read.", zh: "源和目标的维数、数据类型须相同。不要写回同一循环体中已读取过的 Tensor。"}
reshape: {en: "A dynamic shape needs inplace=True, which is allowed neither for a view nor for the kernel's final output.", zh: "动态形状须使用 inplace=True；view 的结果和 kernel 的最终输出不能使用 inplace=True。"}
transpose: {en: "It swaps two axes. In 4 dimensions, axis 0 can be swapped only with axis 2; in 5, only the last two can be swapped.", zh: "一次交换两个轴。4 维时 0 轴只能与 2 轴交换；5 维时只能交换最后两个轴。"}
cast: {en: "Not every pair of dtypes has a cast: go through FP32 or FP16. A float is truncated to an integer unless mode says otherwise.", zh: "并非任意两种类型都能直接转换，可经 FP32 或 FP16 中转。未指定 mode 时，浮点转整数会截断。"}
where: {en: "The condition is BOOL; UINT8 is read as packed bits. All tensors have one rank. A Python float counts as FP32.", zh: "条件须为 BOOL，UINT8 会被当作位掩码。各 Tensor 的维数须相同；Python 浮点数按 FP32 处理。"}
concat: {en: "It joins 2 to 128 tensors of one dtype and rank, equal on every other axis. The joined axis must be whole in each view.", zh: "可拼接 2 到 128 个类型、维数相同且其余各轴相等的 Tensor。拼接轴在 view 中不能切分。"}
gather: {en: "index has the input's rank. The gathered axis of the input cannot be cut by a view or a tile, so it must fit in UB.", zh: "index 的维数与输入相同。输入的 dim 轴不能被 view 或 tile 切分，因此必须能放入 UB。"}
index_select: {en: "index is INT32 or INT64, and the selected axis must be whole in the view.", zh: "index 须为 INT32 或 INT64，所选的轴在 view 中不能切分。"}
scatter_update: {en: "The input has 2 or 4 dimensions, index has 2, and dim is -2. The last axis is not tiled, and nothing is broadcast.", zh: "输入为 2 维或 4 维，index 为 2 维，dim 为 -2。尾轴不能切分，不支持广播。"}
full: {en: "It has 1 to 4 axes, and needs a vector tile. A tail block needs valid_shape.", zh: "支持 1 到 4 维，须先设置 Vector tile。尾块须设置 valid_shape。"}
zeros: {en: "dtype must be passed by name. It needs a vector tile.", zh: "dtype 必须用关键字传入。须先设置 Vector tile。"}
div: {en: "The first operand is a tensor. Two tensors have one dtype, and an integer tensor takes no float scalar.", zh: "第一个操作数须为 Tensor。两个 Tensor 的类型须相同，整型 Tensor 不能搭配浮点标量。"}
softmax: {en: "It takes FP32.", zh: "只支持 FP32。"}
cumsum: {en: "The summed axis must be whole in the view.", zh: "累加的轴在 view 中不能切分。"}
expand_clone: {en: "Each axis that grows must be 1 long. A tail block needs valid_shape.", zh: "被扩展的轴长度须为 1。尾块须设置 valid_shape。"}
one_hot: {en: "It takes integers. The tile has the result's rank, and its last size is num_classes.", zh: "输入须为整型。tile 的维数与结果相同，尾轴须等于 num_classes。"}
max: {en: "It compares two scalars or symbols. For tensors there are amax, along an axis, and maximum, element by element.", zh: "只用于比较两个标量或符号。Tensor 请用 amax（沿某个轴）或 maximum（逐元素）。"}
min: {en: "It compares two scalars or symbols. For tensors there are amin, along an axis, and minimum, element by element.", zh: "只用于比较两个标量或符号。Tensor 请用 amin（沿某个轴）或 minimum（逐元素）。"}
loop: {en: "Its body is compiled once, so a Python variable does not count up in it; carry a tensor with t[:] = value. Only the innermost loop may have an unroll_list.", zh: "循环体只编译一次，其中的 Python 变量不会递增；跨迭代传递 Tensor 请写 t[:] = value。只有最内层循环可以设置 unroll_list。"}
set_vec_tile_shapes: {en: "It takes one positive constant for each axis, and the last is a multiple of 32 bytes. All the tiles of one op must fit in UB together.", zh: "每个轴对应一个正的常量，尾轴须为 32 字节的整数倍。同一个算子的所有 tile 须能同时放入 UB。"}
set_cube_tile_shapes: {en: "m, k and n are each [L0, L1], with L1 a multiple of L0, and kL0 and nL0 multiples of 16. mL0 x kL0 must fit in L0A, kL0 x nL0 in L0B, and mL0 x nL0, at 4 bytes each, in L0C.", zh: "m、k、n 均为 [L0, L1]，L1 须为 L0 的整数倍，kL0 和 nL0 须为 16 的倍数。mL0 x kL0 须能放入 L0A，kL0 x nL0 放入 L0B，mL0 x nL0（每个元素 4 字节）放入 L0C。"}
amax: *reduction
amin: *reduction
