# What the computed fixes know of PyPTO's operations, from its API pages at commit 883e7dfb0.

# The casts that an Atlas A2 or A3 has, by source dtype.
casts:
  FP32: [FP16, BF16, INT16, INT32, INT64]
  FP16: [FP32, INT4, INT8, UINT8, INT16, INT32]
  BF16: [FP32, INT32]
  INT4: [FP16]
  INT8: [FP16]
  UINT8: [FP16]
  INT16: [FP32, FP16]
  INT32: [FP32, FP16, INT16, INT64]
  INT64: [FP32, INT32]

# The dtypes whose every value a dtype can hold.
holds:
  FP32: [FP16, BF16, INT4, INT8, UINT8, INT16, UINT16, BOOL]
  FP16: [INT4, INT8, UINT8, BOOL]
  BF16: [INT4, INT8, UINT8, BOOL]
  INT16: [INT4, INT8, UINT8, BOOL]
  INT32: [INT4, INT8, UINT8, INT16, UINT16, BOOL]
  INT64: [INT4, INT8, UINT8, INT16, UINT16, INT32, UINT32, BOOL]

# Which of FP32, FP16 and INT32 an op takes. Ops are named as in "not in supported types for op", in lower case.
accepted:
  - dtypes: [FP32, FP16, INT32]
    ops: [add, amax, amin, cat, ceil, clip, copysign, cumsum, div, exp2, expand, expm1, floor, floordiv, full, max,
          maximum, min, minimum, mul, neg, pad, pow, relu, rem, round, sign, sub, transpose, trunc]
  - dtypes: [FP32, FP16]
    ops: [abs, acos, acosh, argmax, argmin, asin, asinh, atan, atan2, atanh, compare, cos, cosh, cumprod, erf, erfc,
          exp, hypot, isnan, ln, log, log1p, lrelu, mod, prelu, reciprocal, rsqrt, sin, sinh, sort, sqrt, tanh, var]
  - dtypes: [FP32, INT32]
    ops: [prod, sum]
  - dtypes: [FP32]
    ops: [topk]
  - dtypes: [INT32]
    ops: [bitwiseand, bitwisenot, bitwiseor, bitwisexor, ceildiv, gcd, onehot]

# The dtype to try first in place of one that an op rejects. After it come FP32 and INT32.
substitutes: {INT64: INT32, UINT64: INT32, UINT32: INT32, INT16: INT32, UINT16: INT32, INT8: FP16, UINT8: FP16}

# The result has the operands' broadcast shape and their dtype.
elementwise: [abs, add, ceil, clip, clone, cos, div, exp, floor, fmod, log, maximum, minimum, mul, neg, pow,
              reciprocal, relu, remainder, round, rsqrt, sigmoid, sign, sin, softmax, sqrt, sub, tanh, trunc]
# Called as f(input, dim, keepdim).
reductions: [amax, amin, prod, sum]
# They give a BOOL mask.
comparisons: [eq, ge, greater, gt, le, lt, ne]
# They give whole numbers.
roundings: [ceil, floor, round, trunc]
# They move elements, and keep their values and dtype.
rearrangements: [concat, expand_clone, getitem, reshape, transpose, unsqueeze, view]
# They put their last tensor into their first.
updates: [index_add, index_add_, index_put_, scatter, scatter_, scatter_update]
# Their index has a fixed rank: the tensor's own, or two for scatter_update.
indexed_by_rank: [gather, scatter, scatter_, scatter_update]
# They convert their operands themselves.
mixed_dtypes: [rms_norm]
# Parameters whose tensor picks among values, and those that take only integers.
selectors: [condition, index]
counts: [args, dim, k, key, offsets, shape, shapes, size, valid_shape]
# Ops that work along one axis, and the position of that argument.
axis_positions: {amax: 1, amin: 1, argsort: 1, concat: 1, cumsum: 1, prod: 1, softmax: 1, sum: 1, topk: 2, var: 1}
# They take a tensor, and run on no core.
moves: [assemble, atomic_add, getitem, move, pass_verify_print, pass_verify_save, reshape, setitem, squeeze, tensor,
        unsqueeze, view]
# They run on a cube core.
products: [matmul, scaled_mm]
# Python's own functions, which set nothing in PyPTO.
builtins: [dict, enumerate, float, int, len, list, max, min, print, range, tuple, zip]

# For a script that is only read: the step that an operator stands for, and the names of a call's parameters, which
# are [input, other] unless they are listed.
operators: {+: add, "-": sub, "*": mul, /: truediv, "**": pow, "%": mod, "@": matmul}
parameters:
  amax: &reduction [input, dim, keepdim]
  amin: *reduction
  prod: *reduction
  sum: *reduction
  assemble: [args]
  atomic_add: [src, offsets, dst]
  cast: [input, dtype]
  concat: [tensors, dim]
  full: [size, fill_value, dtype]
  matmul: [input, mat2, out_dtype, a_trans, b_trans, extend_params]
  reshape: [input, shape]
  scaled_mm: [mat_a, mat_b, out_dtype, scale_a, scale_b, a_trans, b_trans, extend_params]
  set_cube_tile_shapes: [m, k, n, enable_split_k]
  set_vec_tile_shapes: [shapes]
  softmax: [input, dim]
  transpose: [input, dim0, dim1]
  unsqueeze: [input, dim]
  view: [input, shape, offsets]
# Parameters that take all the positional arguments, as one list.
variadic: [args, shapes]

# The steps that create an opcode, where that is not its name in lower case.
spellings:
  ADD: [+, +=, add, radd, iadd]
  SUB: ["-", -=, sub, rsub, isub]
  MUL: ["*", "*=", mul, rmul, imul]
  DIV: [/, /=, div, truediv, rtruediv, itruediv]
  A_MUL_B: &product [matmul, "@", scaled_mm]
  A_MULACC_B: *product
  VEC_DUP: [full, zeros, ones]
  ROWSUM_SINGLE: sum
  ROWMAX_SINGLE: amax
  ROWMIN_SINGLE: amin
  VIEW_TYPE: view
  ATOMIC_RMW: atomic_add
