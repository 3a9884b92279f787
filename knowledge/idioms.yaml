# How torch, NumPy and Python say what PyPTO says otherwise. Whether PyPTO has a name, and with which parameters, is
# asked of the installed package.

# Modules whose functions cannot take a kernel's tensors, as scripts name them.
modules: [torch, F, nn, functional, np, numpy, math, torch_npu]

# PyPTO's functions that a name may stand for. The first whose parameters the arguments suit is taken.
functions:
  max: [amax, maximum]
  min: [amin, minimum]
  amax: maximum
  amin: minimum
  maximum: amax
  minimum: amin
  reduce_max: amax
  reduce_min: amin
  reduce_sum: sum
  reduce_prod: prod
  cat: concat
  concatenate: concat
  clamp: clip
  absolute: abs
  fabs: abs
  negative: neg
  multiply: mul
  subtract: sub
  divide: div
  true_divide: div
  power: pow
  mod: remainder
  ln: log
  rint: round
  leaky_relu: lrelu
  greater_equal: ge
  less: lt
  less_equal: le
  not_equal: ne
  mm: matmul
  bmm: matmul
  dot: matmul
  to: cast
  astype: cast
  type: cast
  view: reshape
  expand: expand_clone
  broadcast_to: expand_clone
  expand_dims: unsqueeze
  swapaxes: transpose
  swapdims: transpose
  copy_: move
  cdiv: ceildiv
  ceil_div: ceildiv
  range: loop
  rmsnorm: rms_norm
  top_k: topk
  empty: tensor
  set_vector_tile_shapes: set_vec_tile_shapes

# Given an axis, torch's return the values and their indices.
pairs: [max, min]

# Operators that PyPTO's tensors lack: the function for masks, and that for integers.
operators:
  "~": [logical_not, bitwise_not]
  "&": [logical_and, bitwise_and]
  "|": [logical_or, bitwise_or]
  "^": [logical_xor, bitwise_xor]
  "<<": [bitwise_left_shift, bitwise_left_shift]
  ">>": [bitwise_right_shift, bitwise_right_shift]

# Names for one parameter.
keywords:
  - [dim, axis, axes, dims]
  - [keepdim, keepdims]
  - [epsilon, eps]
  - [gamma, weight, scale]
  - [dtype, out_dtype, output_dtype, result_dtype, to]
  - [a_trans, trans_a, transpose_a, a_transpose]
  - [b_trans, trans_b, transpose_b, b_transpose]
  - [shape, size, sizes, newshape]
  - [offsets, offset, start]
  - [fill_value, value]
  - [input, x, self, tensor, src]
  - [index, indices]
  - [src, source]
  - [mode, round_mode, rounding_mode, cast_mode]
  - [min, a_min, min_value, min_val]
  - [max, a_max, max_value, max_val]
  - [largest, descending]
  - [diagonal, k]
  - [dim0, axis0, axis1]
  - [dim1, axis1, axis2]
  - [k, top_k]
# They say nothing about the values.
idle_keywords: [device, requires_grad, non_blocking, sorted]

# What a parameter takes, by its name or by "function.name". Any other takes anything.
takes:
  tensor: [input, self, a, first, input1, mat2, condition, index, gamma, weight, mask, source]
  integer: [dim, dim0, dim1, k, chunks, diagonal]
  flag: [keepdim, largest, descending, a_trans, b_trans, inplace]
  list: [shape, size, offsets, valid_shape, tensors, dims]
  dtype: [dtype, out_dtype]
  scalar: [epsilon, eps, max.a, max.b, min.a, min.b, ceildiv.a, ceildiv.b, number]
  operand: [other, fill_value]

dtypes:
  FP32: [float32, float, f32, fp32]
  FP16: [float16, half, f16, fp16]
  BF16: [bfloat16, bf16]
  INT8: [int8, i8]
  UINT8: [uint8, u8]
  INT16: [int16, short, i16]
  INT32: [int32, int, i32]
  INT64: [int64, long, i64]
  BOOL: [bool]

# What PyPTO has no one function for, written so that it computes the same. A recipe counts only if the package has
# every name in it. {shape} is the first argument's shape. `dim: -1` asks for that value, and gives it no name.
# An attribute is a call with its object as the only argument.
recipes:
  mean(input, dim, keepdim=False): pypto.sum({input}, {dim}, keepdim={keepdim}) / {shape}[{dim}]
  std(input, dim, correction=1, keepdim=False): pypto.sqrt(pypto.var({input}, {dim}, correction={correction}, keepdim={keepdim}))
  "norm(input, p=2: 2, dim=-1, keepdim=False)": pypto.sqrt(pypto.sum({input} * {input}, {dim}, keepdim={keepdim}))
  square(input): "{input} * {input}"
  silu(input): "{input} * pypto.sigmoid({input})"
  swish(input): "{input} * pypto.sigmoid({input})"
  tanh(input): pypto.sigmoid({input} * 2.0) * 2.0 - 1.0
  'gelu(input, approximate: "tanh")': "{input} * pypto.sigmoid(({input} + {input} * {input} * {input} * 0.044715) * 1.5957691216057308)"
  relu6(input): pypto.clip({input}, 0.0, 6.0)
  softplus(input): pypto.relu({input}) + pypto.log1p(pypto.exp(-pypto.abs({input})))
  softmax(input, dim, dtype): pypto.softmax(pypto.cast({input}, {dtype}), {dim})
  sum(input, dim, keepdim=False, *, dtype): pypto.sum(pypto.cast({input}, {dtype}), {dim}, keepdim={keepdim})
  rms_norm(input, shape, weight, eps=1e-6): pypto.rms_norm({input}, {weight}, {eps})
  clamp(input, min): pypto.maximum({input}, {min})
  clamp(input, *, max): pypto.minimum({input}, {max})
  clamp_min(input, min): pypto.maximum({input}, {min})
  clamp_max(input, max): pypto.minimum({input}, {max})
  masked_fill(input, mask, value): pypto.where({mask}, {value}, {input})
  logical_or(input, other): pypto.logical_not(pypto.logical_and(pypto.logical_not({input}), pypto.logical_not({other})))
  add(number, input): "{number} + {input}"
  sub(number, input): "{number} - {input}"
  mul(number, input): "{number} * {input}"
  div(number, input): "{number} / {input}"
  float(input): pypto.cast({input}, pypto.DT_FP32)
  half(input): pypto.cast({input}, pypto.DT_FP16)
  bfloat16(input): pypto.cast({input}, pypto.DT_BF16)
  int(input): pypto.cast({input}, pypto.DT_INT32, pypto.CastMode.CAST_TRUNC)
  type_as(input, other): pypto.cast({input}, {other}.dtype)
  expand_as(input, other): pypto.expand_clone({input}, {other}.shape)
  view_as(input, other): pypto.reshape({input}, {other}.shape)
  reshape_as(input, other): pypto.reshape({input}, {other}.shape)
  zeros_like(input): pypto.full({shape}, 0, {input}.dtype)
  ones_like(input): pypto.full({shape}, 1, {input}.dtype)
  zeros_like(input, dtype): pypto.full({shape}, 0, {dtype})
  ones_like(input, dtype): pypto.full({shape}, 1, {dtype})
  full_like(input, fill_value): pypto.full({shape}, {fill_value}, {input}.dtype)
  contiguous(input): "{input}"
  detach(input): "{input}"
  size(input): "{shape}"
  size(input, dim): "{shape}[{dim}]"
  len(input): "{shape}[0]"
  ndim(input): "{input}.dim"
  values(tensors): "{tensors}[0]"
  indices(tensors): "{tensors}[1]"
  "squeeze(input, dim: -1)": pypto.reshape({input}, {shape}[:-1])
  "squeeze(input, dim: 0)": pypto.reshape({input}, {shape}[1:])
  squeeze(input, dim): pypto.reshape({input}, {shape}[:{dim}] + {shape}[{dim} + 1:])
  flatten(input): pypto.reshape({input}, [-1])
  flatten(input, start_dim): pypto.reshape({input}, {shape}[:{start_dim}] + [-1])
  "chunk(input, chunks: 2, dim: -1)": "({input}[..., :{shape}[-1] // 2], {input}[..., {shape}[-1] // 2:])"

# torch's name for a dtype, and the method that converts to it.
torch_dtypes:
  FP32: [float32, float]
  FP16: [float16, half]
  BF16: [bfloat16, bfloat16]
  INT8: [int8, char]
  UINT8: [uint8, byte]
  INT16: [int16, short]
  INT32: [int32, int]
  INT64: [int64, long]
  BOOL: [bool, bool]
