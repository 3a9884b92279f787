# The checklist.
checklist:
  en: Matmul checklist
  zh: Matmul 检查清单
rule:
  en: Rule
  zh: 规则
values:
  en: Values
  zh: 实际值
outcome:
  en: Result
  zh: 结果
holds:
  en: holds
  zh: 满足
broken:
  en: BROKEN
  zh: 不满足
unknown:
  en: not known
  zh: 无法判断
ranks:
  en: A and B have one rank, 2 to 4, no empty axis, and batch axes that are equal or 1
  zh: A 与 B 维数相同且为 2 到 4，没有空轴，batch 轴相等或为 1
k:
  en: A and B have the same K
  zh: A 与 B 的 K 轴长度相等
nd:
  en: "{matrix} (ND) has a last axis of at most 65535"
  zh: "{matrix}（ND）的内轴不超过 65535"
nz:
  en: "{matrix} (NZ) is not FP32 or FP8E5M2, and its last two axes are multiples of 16 elements and of 32 bytes"
  zh: "{matrix}（NZ）不是 FP32 或 FP8E5M2，外轴按 16 个元素对齐，内轴按 32 字节对齐"
inputs:
  en: A and B have one dtype that the cube unit supports
  zh: A 与 B 的数据类型相同且受 cube 单元支持
result:
  en: out_dtype suits the inputs ({allowed})
  zh: out_dtype 与输入匹配（{allowed}）
bias_dtype:
  en: the bias's dtype suits the inputs ({allowed})
  zh: bias 的数据类型与输入匹配（{allowed}）
bias_shape:
  en: the bias is [1, N]
  zh: bias 的形状为 [1, N]
split_k:
  en: split K has an FP32 or INT32 result, and no bias, scale or ReLU
  zh: 多核切 K 的结果为 FP32 或 INT32，且不带 bias、scale 和 ReLU
levels:
  en: "{axis}L1 is a multiple of {axis}L0, and both are positive"
  zh: "{axis}L1 是 {axis}L0 的整数倍，且均为正数"
aligned:
  en: "{axis}L0 is a multiple of {step}"
  zh: "{axis}L0 是 {step} 的整数倍"
fits:
  en: "{content} fits in {memory}"
  zh: "{content} 放得进 {memory}"

# What is wrong.
breaks:
  en: "The matmul fails the check \"{rule}\": {values}."
  zh: 该 matmul 未通过检查“{rule}”：{values}。
unset:
  en: Every size of the cube tile is 0, which means that it was never set.
  zh: cube tile 的各项均为 0，说明从未设置过。
crowded:
  en: The matmul on line {line} takes {bytes} of the {limit} bytes of {memory}, which leaves no room for a second tile.
  zh: 第 {line} 行的 matmul 占用了 {memory} 的 {bytes} 字节（共 {limit} 字节），已容纳不下第二个 tile。

# Why a line is quoted.
multiplies:
  en: creates the matmul
  zh: 创建该 matmul
sets_tile:
  en: sets the cube tile
  zh: 设置 cube tile
splits_k:
  en: switches split K on
  zh: 开启了多核切 K
gives_shape:
  en: gives {matrix} its shape
  zh: 决定 {matrix} 的形状
gives_dtype:
  en: defines {matrix}
  zh: 定义了 {matrix}
gives_format:
  en: declares the NZ tensor
  zh: 声明了该 NZ Tensor

# What to do.
insert_tile:
  en: add {call} before the matmul, then tune the sizes.
  zh: 在 matmul 之前加入 {call}，再按需调整大小。
write_tile:
  en: try {call}, the nearest tile that is aligned and fits.
  zh: 尝试 {call}，这是对齐且放得下的最接近的 tile。
change_tile:
  en: pass {changes} to set_cube_tile_shapes.
  zh: 给 set_cube_tile_shapes 传入 {changes}。
transpose:
  en: pass {keyword}={value}, which makes the two K agree.
  zh: 传入 {keyword}={value}，两侧的 K 即可一致。
same_k:
  en: K is {a} in A and {b} in B. Give both operands the same K, and check their order, a_trans and b_trans.
  zh: A 的 K 为 {a}，B 的 K 为 {b}。请使两者相等，并检查操作数顺序以及 a_trans、b_trans。
other_inputs:
  en: declare or cast both inputs as INT8 (for an INT32 result), FP16, BF16 or FP32.
  zh: 将两个输入声明或转换为 INT8（输出 INT32）、FP16、BF16 或 FP32。
set_result:
  en: pass {dtype} as out_dtype, and cast the result afterwards if you need another type.
  zh: 将 out_dtype 设为 {dtype}；如需其他类型，再对结果做 cast。
declare_bias:
  en: to save the cast, declare and pass the bias as {dtype} instead.
  zh: 也可以直接以 {dtype} 声明并传入 bias，省去这次 cast。
shape_bias:
  en: give the bias the shape [1, {n}].
  zh: 将 bias 的形状改为 [1, {n}]。
pad:
  en: pad the NZ tensor from {shape} to [{padded}], or keep it in ND.
  zh: 将该 NZ Tensor 从 {shape} 补齐到 [{padded}]，或改用 ND 格式。
no_split_k:
  en: pass enable_split_k=False, or apply the bias, scale, ReLU or cast after the matmul.
  zh: 传入 enable_split_k=False，或把 bias、scale、ReLU 和类型转换放到 matmul 之后。
exchange:
  en: write {call}, the only product of the two that has the declared shape {shape}.
  zh: 改写为 {call}，两者的乘积中只有它符合声明的形状 {shape}。
