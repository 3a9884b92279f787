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
  en: "There are {count} more like it."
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
