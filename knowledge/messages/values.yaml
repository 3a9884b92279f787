is_wrong:
  en: "{output} of kernel {kernel} has wrong values."
  zh: "kernel {kernel} 的 {output} 数值不正确。"
compiler_changes:
  en: "Compiling changes the values of kernel {kernel}."
  zh: "编译改变了 kernel {kernel} 的计算结果。"
verifier_gave_up:
  en: "PyPTO's verifier could not compute kernel {kernel}, which says nothing about the kernel: {reason}"
  zh: "PyPTO 的校验器无法计算 kernel {kernel}，这并不说明 kernel 有错：{reason}"
verifier_crashed:
  en: "PyPTO's verifier crashed, which says nothing about the kernel."
  zh: "PyPTO 的校验器崩溃了，这并不说明 kernel 有错。"
no_stand_in:
  en: "The program calls {call}, which needs a device and has no stand-in on the CPU."
  zh: "程序调用了 {call}，它需要真实设备，在 CPU 上没有替身。"
use_device:
  en: "Run it on a device. To check it here, replace that call or op with plain torch or simpler ops."
  zh: "请在设备上运行；若要在本机检查，请把该调用或算子换成普通的 torch 运算或更简单的算子。"
no_kernel:
  en: "The command passed, but no kernel was computed."
  zh: "命令执行通过，但没有任何 kernel 被计算。"
call_a_kernel:
  en: "Use a command that calls a @pypto.frontend.jit kernel, without python -I."
  zh: "请使用会调用 @pypto.frontend.jit kernel 的命令，且不要加 python -I。"
checks_pass:
  en: "The command passes on real values, computed on the CPU (kernel calls: {calls}, comparisons: {comparisons})."
  zh: "在 CPU 上计算出真实数值后，命令执行通过（kernel 调用 {calls} 次，比对 {comparisons} 次）。"
nothing_compared:
  en: "The command passes on values computed on the CPU (kernel calls: {calls}), which have no NaN, Inf or unwritten element. No comparison with a reference was seen, so nothing else was checked."
  zh: "在 CPU 上计算出数值后命令执行通过（kernel 调用 {calls} 次），结果中没有 NaN、Inf 或未写入的元素。未发现与参考值的比对，因此没有检查其他内容。"
passes_keep_them:
  en: "The compiler's passes keep these values. If the device gives others, the cause lies in the generated code, its scheduling or the device."
  zh: "编译器的各个 pass 保持了这些数值。如果设备上的结果不同，原因在生成的代码、调度或设备本身。"
passes_unverified:
  en: "The verifier could not compute the compiled graph, so the passes were not checked."
  zh: "校验器无法计算编译后的图，因此未检查各个 pass。"
need_values:
  en: "the values that the kernel computes"
  zh: "kernel 实际计算出的数值"
get_from_command:
  en: "ptodiag check-values -- COMMAND computes them on the CPU, with no NPU"
  zh: "ptodiag check-values -- 命令（在 CPU 上计算，无需 NPU）"
get_from_case:
  en: "ptodiag check-values {case} computes them on the CPU, with no NPU"
  zh: "ptodiag check-values {case}（在 CPU 上计算，无需 NPU）"
count:
  en: "{wrong} of the {all} elements of {output} {shape}, from kernel {kernel}, {wrong|is|are} wrong."
  zh: "kernel {kernel} 的输出 {output} {shape} 共 {all} 个元素，其中 {wrong} 个不正确。"
count_of_result:
  en: "{wrong} of the {all} elements that are compared after kernel {kernel} {wrong|is|are} wrong."
  zh: "kernel {kernel} 之后参与比对的 {all} 个元素中有 {wrong} 个不正确。"
only_along:
  en: "On axis {axis} they lie only at {indices}."
  zh: "在第 {axis} 轴上，它们只出现在 {indices}。"
only_tail:
  en: "On axis {axis} they lie only in the tail, at {indices}."
  zh: "在第 {axis} 轴上，它们只出现在尾部的 {indices}。"
only_iterations:
  en: "{count} of the loop's {all} turns {count|writes|write} them: {loops}."
  zh: "循环的 {all} 轮中有 {count} 轮写入了错误的值：{loops}。"
first_non_finite:
  en: "The first comes from {opcode} at {place}."
  zh: "第一个由 {place} 处的 {opcode} 产生。"
makes_non_finite:
  en: "makes the first NaN or Inf"
  zh: "最先产生 NaN 或 Inf"
mended_at:
  en: "One edit at {place} makes the checks pass."
  zh: "只需修改 {place} 一处，校验即可通过。"
is_mended_by_edit:
  en: "is wrong: with one edit here the checks pass"
  zh: "有错：修改此处后校验通过"
is_improved_by_edit:
  en: "may be wrong: an edit here removes {percent}% of the error"
  zh: "可能有错：修改此处可消除 {percent}% 的误差"
no_edit_found:
  en: "No small edit made the checks pass ({tried} of {listed} tried)."
  zh: "没有哪一处小改动能让校验通过（共 {listed} 种，已试 {tried} 种）。"
writes:
  en: "writes {output}"
  zh: "写入 {output}"
compares:
  en: "compares the result"
  zh: "比对结果"
compared_at:
  en: "The check at {place} compares the result with its reference."
  zh: "{place} 处的校验把结果与参考值做了比对。"
wrong_before_passes:
  en: "The values are wrong before any pass has run, so the kernel and its reference compute different things."
  zh: "任何 pass 执行之前数值就已不对，说明 kernel 与参考实现计算的不是同一件事。"
wrong_by_itself:
  en: "No comparison with a reference was seen, so only NaN, Inf and unwritten elements were looked for."
  zh: "未发现与参考值的比对，因此只检查了 NaN、Inf 和未写入的元素。"
look_at_ops:
  en: "List each op's values with ptodiag check-values last --ops, and test an idea on real values with ptodiag fix last --try 'FILE:LINE: NEW TEXT'."
  zh: "可用 ptodiag check-values last --ops 查看每个算子的数值，再用 ptodiag fix last --try '文件:行号: 新内容' 在真实数值上验证想法。"
unseen_check:
  en: "An assertion fails on the kernel's real values. It compares them in a way that ptodiag cannot follow, so the error's shape is not known."
  zh: "在 kernel 的真实数值上有断言未通过。ptodiag 无法识别它的比对方式，因此不知道误差的分布。"
use_known_check:
  en: "Compare with torch.testing.assert_close or numpy.testing.assert_allclose, and run ptodiag check-values again."
  zh: "请改用 torch.testing.assert_close 或 numpy.testing.assert_allclose 比对，再重新运行 ptodiag check-values。"
heat_title:
  en: "Where the wrong elements are"
  zh: "错误元素的分布"
heat_legend:
  en: "The last axis runs across, and the others down. The darker a cell, the more of its elements are wrong."
  zh: "横向是最后一个轴，纵向是其余各轴。颜色越深，该区域的错误元素越多。"
worst:
  en: "The worst is at {index}: {actual} where {expected} was expected."
  zh: "误差最大的位于 {index}：实际为 {actual}，期望为 {expected}。"
changed_by_pass:
  en: "The tensor graph of kernel {kernel} is right, but pass {pass} changes {changed} of {all} values, and they stay changed."
  zh: "kernel {kernel} 的 tensor graph 是正确的，但 {pass} pass 改变了 {all} 个数值中的 {changed} 个，且之后没有恢复。"
changed_by_then:
  en: "The tensor graph of kernel {kernel} is right, but by pass {pass}, {changed} of {all} values have changed."
  zh: "kernel {kernel} 的 tensor graph 是正确的，但到 {pass} pass 时，{all} 个数值中已有 {changed} 个被改变。"
report_pass:
  en: "Report this to PyPTO, with the script from ptodiag shrink last. Other tile shapes often avoid such a bug: test them with ptodiag fix last --try."
  zh: "请向 PyPTO 反馈，并附上 ptodiag shrink last 生成的脚本。换一种 tile 形状往往可以规避此类问题，可用 ptodiag fix last --try 验证。"
passes_title:
  en: "Values after each pass"
  zh: "各 pass 之后的数值"
compared:
  en: "Compared"
  zh: "比对的元素"
changed:
  en: "Changed"
  zh: "改变的元素"
write:
  en: "Write: {text}"
  zh: "改为：{text}"
change_as_shown:
  en: "The diff shows the change."
  zh: "具体改动见 diff。"
then_passes:
  en: "With this edit the checks pass, also on other random inputs."
  zh: "修改后校验通过，换用其他随机输入同样通过。"
then_closer:
  en: "This edit removes {percent}% of the error."
  zh: "这样可消除 {percent}% 的误差。"
slip_axis:
  en: "The axis was wrong."
  zh: "原来的轴不对。"
slip_block:
  en: "The statement stood in the wrong block."
  zh: "该语句原来位于错误的代码块中。"
slip_bound:
  en: "The bound was wrong."
  zh: "原来的边界不对。"
slip_comparison:
  en: "The comparison was wrong."
  zh: "原来的比较条件不对。"
slip_constant:
  en: "The number was wrong."
  zh: "原来的数值不对。"
slip_flag:
  en: "A flag was wrong."
  zh: "原来的开关参数不对。"
slip_layout:
  en: "The data was laid out the wrong way."
  zh: "原来的数据排布不对。"
slip_offset:
  en: "The index or offset was wrong."
  zh: "原来的下标或偏移不对。"
slip_operand:
  en: "It used the wrong variable."
  zh: "原来用错了变量。"
slip_operator:
  en: "It used the wrong op."
  zh: "原来用错了算子。"
slip_order:
  en: "Two things had changed places."
  zh: "原来有两处的位置颠倒了。"
slip_overflow:
  en: "exp overflows unless the maximum is subtracted first."
  zh: "不先减去最大值，exp 会溢出。"
slip_rounding:
  en: "It rounded in another way than the reference."
  zh: "原来的舍入方式与参考实现不同。"
slip_store:
  en: "The value was not carried on: only name[:] = value stores into a tensor, and it replaces what was there."
  zh: "该值没有被传递下去：只有 name[:] = value 才会写入 Tensor，且会覆盖原有内容。"
slip_term:
  en: "A term was missing, or one too many."
  zh: "原来少了或多了一项。"
building:
  en: "the build of the verifier's library (once for each install, about a minute)"
  zh: "校验器的计算库构建（每个安装只需一次，约一分钟）"
lacks:
  en: "Values cannot be computed without {what}."
  zh: "缺少 {what}，无法计算数值。"
lacks_sources:
  en: "a PyPTO that ships its verifier's sources, as 0.2.0 and later do"
  zh: "自带校验器源码的 PyPTO（0.2.0 及以后）"
lacks_headers:
  en: "torch and its C++ headers (include/torch/csrc)"
  zh: "torch 及其 C++ 头文件（include/torch/csrc）"
screening:
  en: "Trying up to {count} small edits"
  zh: "正在试验最多 {count} 种小改动"
verifying_passes:
  en: "A pass changes the values; verifying each one"
  zh: "有 pass 改变了数值，正在逐个校验"
no_ops:
  en: "Case {case} has no wrong output whose ops were recorded. Run ptodiag check-values {case} first."
  zh: "案例 {case} 没有记录了算子数值的错误输出。请先运行 ptodiag check-values {case}。"
hazard:
  en: "But a device may compute other values, since the scheduled code has a hazard: {damage} It is in {file}; report it to PyPTO."
  zh: "但设备上的结果可能不同，因为调度后的代码存在隐患：{damage}它位于 {file}，请向 PyPTO 反馈。"
no_hazard:
  en: "The scheduled code has no race between pipes, and no overwritten or unwritten buffer (leaves checked: {count})."
  zh: "调度后的代码中没有流水间竞争，也没有被覆盖或未写入的缓冲区（共检查 {count} 个 leaf）。"
part:
  en: "{shape} at {offset}"
  zh: "偏移 {offset} 处的 {shape}"
task_race:
  en: "But a device may compute other values: two tasks that can run at once write {one} and {other} of the same {tensor} tensor. Unless both add atomically, make the offsets of the loop's turns keep them apart, or put submit_before_loop=True between the loops."
  zh: "但设备上的结果可能不同：两个可以同时执行的任务分别写入同一个 {tensor} tensor 中{one} 和{other}。除非二者都是原子累加，否则请调整各轮循环的偏移使其互不重叠，或在两个循环之间使用 submit_before_loop=True。"
no_task_race:
  en: "No two tasks that can run at once write the same elements (writes checked: {count})."
  zh: "可以同时执行的任务之间没有重叠写入（共检查 {count} 次写入）。"
simulating_tasks:
  en: "Simulating the tasks"
  zh: "正在模拟任务调度"
no_task_records:
  en: "The tasks were not checked, because this PyPTO does not record what they write."
  zh: "当前 PyPTO 不会记录各任务写入的范围，因此没有检查任务之间的重叠。"
