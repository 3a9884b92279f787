# What the shape of an error says. For each symptom:
#   shows:   a sentence for the summary.
#   favours: the kinds of edit that are tried sooner. server/agent/ptodiag_agent/cpu/*_slips.py make them.
#   causes:  the advice when no edit is found.
symptoms:
  non-finite:
    shows: {en: "{non_finite} of them are NaN or Inf.", zh: "其中 {non_finite} 个是 NaN 或 Inf。"}
    favours: [overflow, term, constant]
    causes:
      en: Start at the op that made the first NaN or Inf. Subtract the maximum before exp, add an epsilon before a division or a root, and keep sums in FP32, since FP16 ends at 65504.
      zh: 从最先产生 NaN 或 Inf 的算子查起：exp 之前先减去最大值，除法和开方之前加上 epsilon，求和保持在 FP32（FP16 的上限是 65504）。
  unwritten:
    shows: {en: "They still hold what they held before the call, so nothing wrote them.", zh: "它们仍保持调用前的值，说明从未被写入。"}
    favours: [bound, block, store, comparison]
    causes:
      en: Check that the loop's bound rounds up, that the store runs on every path, and that it is out[:] = value and not out = value.
      zh: 请检查循环上界是否向上取整、写回语句是否在每条路径上都会执行，以及是否误把 out[:] = value 写成了 out = value。
  transposed:
    shows: {en: "The result is the reference transposed.", zh: "结果恰好是参考值的转置。"}
    favours: [layout, order, flag]
    causes:
      en: Check the order of a matmul's operands, its a_trans and b_trans, and each transpose. Square shapes hide these from PyPTO's own checks.
      zh: 请检查 matmul 操作数的顺序、a_trans 与 b_trans，以及每一处 transpose。方阵会让 PyPTO 自身的校验发现不了这类错误。
  factor:
    shows: {en: "Each is its reference times {factor}.", zh: "每个都等于参考值乘以 {factor}。"}
    favours: [constant, operand, term]
    causes:
      en: Look for a scale that is missing, doubled or inverted, and for a mean that divides by the wrong length.
      zh: 请查找缺失、重复或取反的缩放系数，以及求均值时是否除错了长度。
  offset:
    shows: {en: "Each is its reference plus {offset}.", zh: "每个都等于参考值加上 {offset}。"}
    favours: [constant, term, operator]
    causes:
      en: Look for a constant that is added wrongly, and for an accumulator that does not start at zero.
      zh: 请查找加错的常数，以及初值不为零的累加器。
  reordered:
    shows: {en: "The values are right, but in the wrong places.", zh: "数值本身正确，但位置不对。"}
    favours: [layout, order, offset, axis]
    causes:
      en: Check for a reshape where a transpose was meant, the order of a concat, and the offsets of views and assembles.
      zh: 请检查是否把 transpose 误写成了 reshape、concat 的顺序，以及 view 和 assemble 的偏移。
  off-by-one:
    shows: {en: "Each is off by exactly 1.", zh: "每个都恰好相差 1。"}
    favours: [rounding, comparison, constant]
    causes:
      en: Check the CastMode of each cast to an integer. torch.round and numpy.rint are CAST_RINT, and .to(torch.int32) is CAST_TRUNC.
      zh: 请检查每一处转为整数的 cast 所用的 CastMode：torch.round 和 numpy.rint 对应 CAST_RINT，.to(torch.int32) 对应 CAST_TRUNC。
  part:
    favours: [offset, bound, block, comparison]
    causes:
      en: Check the offsets that depend on the loop's index, and give the last block a valid_shape. A pypto.loop's body is traced once, so a Python variable does not change from turn to turn.
      zh: 请检查依赖循环变量的偏移，并为尾块设置 valid_shape。pypto.loop 的循环体只会被追踪一次，Python 变量不会逐轮变化。
  all:
    favours: [axis, store]
    causes:
      en: Compare the kernel's formula with the reference's, step by step. In a pypto.loop, an accumulator is carried only by acc[:] = value.
      zh: 请逐步对照 kernel 与参考实现的公式。在 pypto.loop 中，累加器只有写成 acc[:] = value 才会传到下一轮。
