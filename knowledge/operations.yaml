# What the computed fixes know of PyPTO's operations, from its API pages at commit 883e7dfb0.

# Bytes on an Atlas A2 or A3. A size that the error message gives takes precedence.
memories: {UB: 196608, L1: 524288, L0A: 65536, L0B: 65536, L0C: 131072, BT: 1024}

# By input dtype, the first being the usual choice. Quantised results, which need a scale, are left out.
matmul:
  FP16: {result: [FP32, FP16], bias: [FP32, FP16]}
  BF16: {result: [FP32, BF16], bias: [FP32]}
  FP32: {result: [FP32], bias: [FP32]}
  INT8: {result: [INT32], bias: [INT32]}
  FP8E4M3: &eight_bits {result: [FP32, FP16, BF16], bias: [FP32, FP16, BF16]}
  FP8E5M2: *eight_bits
  HF8: *eight_bits
  FP4_E2M1: *eight_bits

# A widely supported dtype to use in place of one that an op rejects. For any other, FP32.
substitutes: {INT64: INT32, UINT64: INT32, UINT32: INT32, INT16: INT32, UINT16: INT32, INT8: FP16, UINT8: FP16}

# The result has the operands' broadcast shape and their dtype.
elementwise: [abs, add, ceil, clip, clone, cos, div, exp, floor, fmod, log, maximum, minimum, mul, neg, pow,
              reciprocal, relu, remainder, round, rsqrt, sigmoid, sign, sin, softmax, sqrt, sub, tanh, trunc]
# Called as f(input, dim, keepdim).
reductions: [amax, amin, prod, sum]
# They take a tensor, and run on no core.
moves: [assemble, atomic_add, move, pass_verify_print, pass_verify_save, squeeze, unsqueeze]

# How an opcode is written in a kernel, where that is not its name in lower case.
spellings:
  ADD: [+, +=, add]
  SUB: ["-", -=, sub]
  MUL: ["*", "*=", mul]
  DIV: [/, /=, div]
  A_MUL_B: [matmul, "@", scaled_mm]
  VEC_DUP: [full, zeros, ones]
  ROWSUM_SINGLE: sum
  ROWMAX_SINGLE: amax
  ROWMIN_SINGLE: amin
  VIEW_TYPE: view
  ATOMIC_RMW: atomic_add
