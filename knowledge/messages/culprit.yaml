lost:
  en: "{node} loses {field}, which was {before}."
  zh: "{node} 丢失了 {field}（原为 {before}）。"
gained:
  en: "{node} gets {field} = {after}."
  zh: "{node} 多出了 {field} = {after}。"
changed:
  en: "{field} of {node} changes from {before} to {after}."
  zh: "{node} 的 {field} 由 {before} 变为 {after}。"
more:
  en: "The same is true of {count} more."
  zh: "另有 {count} 处同类问题。"
summary:
  en: "A bug in {pass} damages the graph: {damage}"
  zh: "{pass} 的缺陷破坏了计算图：{damage}"
noticed:
  en: "{reporter} only runs into it."
  zh: "{reporter} 只是遇到了这个问题。"
state:
  en: "The dump before {pass} is free of this, and the one after it is not: {damage}"
  zh: "{pass} 之前的 dump 没有此问题，之后的 dump 出现了：{damage}"
in_input:
  en: "The graph was already wrong before any pass ran: {damage}"
  zh: "在任何 Pass 运行之前，计算图就已有问题：{damage}"
before_dumps:
  en: "The dumps do not show which pass caused this: {damage}"
  zh: "现有 dump 无法表明是哪个 Pass 造成了此问题：{damage}"
undecided:
  en: "The evidence does not single out a pass. This first shows after {pass}: {damage}"
  zh: "现有证据无法确定是哪个 Pass。此问题最早出现在 {pass} 之后：{damage}"
change_rule:
  en: "{pass} is not known to make this change to {field}, and later stages rely on its value."
  zh: "{pass} 通常不会这样修改 {field}，而后续阶段依赖它的值。"
padding_rule:
  en: "{pass} may grow a buffer's {field} only up to the next aligned size."
  zh: "{pass} 最多只能把缓冲区的 {field} 补齐到下一个对齐尺寸。"
crashed_on_sound:
  en: "{pass} was given a graph of {function} that passes every check, and wrote no After dump."
  zh: "{pass} 收到的 {function} 计算图通过了全部检查，但它没有写出 After dump。"
own_crash:
  en: "The graph that {pass} was given passes every check."
  zh: "{pass} 收到的计算图通过了全部检查。"
failed_own_check:
  en: "What {pass} made fails its own post-check, and no earlier pass shows damage: the bug is in {pass} or in its checker."
  zh: "{pass} 的结果没有通过它自己的后置校验，而更早的 Pass 未见异常：缺陷在 {pass} 或其校验逻辑中。"
made_cycle:
  en: "{pass} rewires ops, and the graph that it was given has no cycle."
  zh: "{pass} 会改接算子，而它收到的计算图中没有环。"
made_op:
  en: "The op that the error names is not in the graph that {pass} was given, so {pass} made it."
  zh: "错误提到的算子不在 {pass} 收到的计算图中，是 {pass} 自己生成的。"
never_set:
  en: "{pass} should set {name}, but no op has it after that pass ran."
  zh: "{name} 应由 {pass} 设置，但该 Pass 运行之后没有任何算子带有它。"
no_dumped_cycle:
  en: "The last dump has no cycle. The failing pass may have made one, or it runs through dependencies that dumps do not hold, such as op groups, scopes and reused buffers."
  zh: "最后一份 dump 中没有环。环可能是报错的 Pass 自己造成的，也可能经过 dump 中没有记录的依赖，例如算子组、scope 或复用的缓冲区。"
names:
  en: "The error is about {node}."
  zh: "错误涉及 {node}。"
sound:
  en: "The last dumped graph of {function} passes every check."
  zh: "{function} 最后一份 dump 的计算图通过了全部检查。"
last_good:
  en: "Last good dump: {file}"
  zh: "最后一份正常的 dump：{file}"
first_bad:
  en: "First bad dump: {file}"
  zh: "第一份异常的 dump：{file}"
scene:
  en: "Where it failed: {file}"
  zh: "出错位置：{file}"
history:
  en: "What the passes did to {node} and its operands"
  zh: "各 Pass 对 {node} 及其操作数的修改"
history_change:
  en: "Change"
  zh: "修改"
need_dumps:
  en: "Graph dumps of the failing function"
  zh: "出错函数的计算图 dump"
need_all_dumps:
  en: "Graph dumps of every pass"
  zh: "所有 Pass 的计算图 dump"
get_dumps:
  en: "ptodiag diagnose -- COMMAND (reruns it with logs and dumps switched on)"
  zh: "ptodiag diagnose -- 命令（开启日志和 dump 后重新运行）"
get_access:
  en: diagnose it as a user who may read that folder
  zh: 以有权读取该目录的用户身份重新诊断
check_on_own_op:
  en: "{pass} was given a sound graph, and the check failed on an op that {pass} itself was making. The bug is in {pass}."
  zh: "{pass} 的输入图没有问题，校验失败的是 {pass} 自己正在创建的算子，因此缺陷在 {pass} 中。"
same_values:
  en: "A pass may change how an output is computed, but not which elements of the inputs it is computed from, nor by which arithmetic."
  zh: "pass 可以改变输出的计算方式，但不得改变它取自输入的哪些元素，也不得改变所做的运算。"
other_provenance:
  en: "element {index} of {output} is now computed from something else."
  zh: "{output} 的元素 {index} 的计算来源变了。"
no_longer_written:
  en: "element {index} of {output} is no longer written."
  zh: "{output} 的元素 {index} 不再被写入。"
newly_written:
  en: "element {index} of {output}, which the kernel leaves alone, is now written."
  zh: "kernel 本不写入的 {output} 的元素 {index} 现在被写入了。"
on_its_way:
  en: "The changes on its way: {changes}."
  zh: "其计算路径上的改动：{changes}。"
first_verdict_fails:
  en: "The verifier fails at {bad}, the first pass that it checks."
  zh: "校验器从它检查的第一个 pass（{bad}）起就失败。"
between_verdicts:
  en: "The verifier passes {good}, and fails at {bad}."
  zh: "校验器在 {good} 之后通过，在 {bad} 之后失败。"
narrow_filter:
  en: "To single out the pass, run again with verify_options={\"enable_pass_verify\": True, \"pass_verify_pass_filter\": [\"{passes}\"]}, or with ptodiag check-values -- COMMAND."
  zh: "要确定是哪一个 pass，请设置 verify_options={\"enable_pass_verify\": True, \"pass_verify_pass_filter\": [\"{passes}\"]} 重新运行，或使用 ptodiag check-values -- 命令。"
passing_alarm:
  en: "Later passes verify again, so this is most likely a false alarm of the verifier's."
  zh: "之后的 pass 又校验通过了，因此这很可能是校验器的误报。"
code_title:
  en: "Where to look in the pass"
  zh: "pass 中应查看的位置"
code_ranked:
  en: "These functions set the damaged field or make the damaged op. They are ranked by their text alone."
  zh: "以下函数会设置受损的字段或创建受损的算子，排序仅依据代码文本。"
code_function:
  en: "Function"
  zh: "函数"
code_statement:
  en: "Statement"
  zh: "语句"
code_commits:
  en: "Latest commits"
  zh: "最近的提交"
look_in:
  en: "Look first in {functions}. If you can rerun it, ptodiag probe last --means watch finds the very line."
  zh: "请先查看 {functions}。如果可以重跑，ptodiag probe last --means watch 能找到具体的代码行。"
warned:
  en: "Just before, PyPTO warned: {warning}"
  zh: "在此之前 PyPTO 给出了警告：{warning}"
baseline_rule:
  en: "Given the same graph, a pass makes the same graph in both runs."
  zh: "输入图相同时，pass 在两次运行中应得到相同的图。"
baseline_differs:
  en: "it was given the same graph as in the good run, and made another. {differences}"
  zh: "它的输入图与正常运行时相同，得到的图却不同。{differences}"
baseline_only:
  en: "Only in this run: {bad}. Only in the good run: {good}."
  zh: "仅本次运行有：{bad}。仅正常运行有：{good}。"
baseline_fields:
  en: "{node} has {field} {bad}, and in the good run {good}."
  zh: "{node} 的 {field} 是 {bad}，正常运行时是 {good}。"
baseline_stops:
  en: "{pass} was given the same graph as in the good run, and only here it fails."
  zh: "{pass} 的输入图与正常运行时相同，却只在本次运行中失败。"
baseline_other_kernel:
  en: "The baseline has no dumps of this kernel, so it says nothing about the failure."
  zh: "基线中没有这个 kernel 的 dump，因此无法用来判断此次失败。"
baseline_no_dumps:
  en: "This run has no dumps to compare with the baseline's."
  zh: "本次运行没有可与基线对比的 dump。"
baseline_from_start:
  en: "The two runs differ before the first pass, so the kernel, its shapes or the front end changed, and no pass can be blamed by them. {differences}"
  zh: "两次运行在第一个 pass 之前就已不同，说明 kernel、形状或前端有变化，无法据此归咎于任何 pass。{differences}"
baseline_same:
  en: "Every dump equals the good run's, so no pass's graph accounts for the failure."
  zh: "所有 dump 都与正常运行相同，此次失败无法用任何 pass 的图来解释。"
baseline_title:
  en: "Against the good run"
  zh: "与正常运行的对比"
hidden_later:
  en: "Later graphs verify again, so another pass hides the damage in this kernel."
  zh: "之后的图又通过了校验，说明在这个算子里，后续 pass 掩盖了这处破坏。"
