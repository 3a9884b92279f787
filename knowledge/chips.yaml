# The NPUs that PyPTO compiles for, from its platform files and API pages at commit 883e7dfb0. The first whose `soc`
# is found in the run's SoC version or architecture is taken.
#   memories: bytes. A size that the error message or the live process gives takes precedence.
#   matmul:   by input dtype, the first being the usual choice. Quantised results, which need a scale, are left out.
Ascend 950:
  soc: '950|3510'
  memories: {UB: 253952, L1: 524288, L0A: 65536, L0B: 65536, L0C: 262144, BT: 4096}
  matmul:
    FP16: &half {result: [FP32, FP16], bias: [FP32, FP16]}
    BF16: {result: [FP32, BF16], bias: [FP32, BF16]}
    FP32: &single {result: [FP32], bias: [FP32]}
    INT8: &integer {result: [INT32], bias: [INT32]}
    FP8E4M3: &eight_bits {result: [FP32, FP16, BF16], bias: [FP32, FP16, BF16]}
    FP8E5M2: *eight_bits
    HF8: *eight_bits
    FP4_E2M1: *eight_bits
Kirin 9030:
  soc: '9030|3113'
  memories: {UB: 131072, L1: 524288, L0A: 32768, L0B: 32768, L0C: 65536, BT: 1024}
  matmul: &without_eight_bits
    FP16: *half
    BF16: {result: [FP32, BF16], bias: [FP32]}
    FP32: *single
    INT8: *integer
Kirin X90:
  soc: 'X90|3003'
  memories: {UB: 131072, L1: 1048576, L0A: 65536, L0B: 65536, L0C: 131072, BT: 1024}
  matmul: *without_eight_bits
Atlas A2 and A3:
  soc: ''
  memories: {UB: 196608, L1: 524288, L0A: 65536, L0B: 65536, L0C: 131072, BT: 1024}
  matmul: *without_eight_bits
