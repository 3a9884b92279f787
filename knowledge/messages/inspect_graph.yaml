no_dumps:
  en: "This run left no graph dumps. ptodiag diagnose -- COMMAND reruns it with them switched on."
  zh: "这次运行没有留下计算图 dump。可用 ptodiag diagnose -- COMMAND 开启 dump 后重新运行。"
bad_node:
  en: "This view needs node to be an op such as 10016 or a tensor such as %36, not “{node}”."
  zh: "此视图要求 node 为算子（如 10016）或张量（如 %36），而不是“{node}”。"
no_function:
  en: "No function {name} was dumped. There are: {choices}"
  zh: "没有函数 {name} 的 dump。现有函数：{choices}"
no_pass:
  en: "{function} has no dumps of a pass {name}. It went through: {choices}"
  zh: "{function} 没有 Pass {name} 的 dump。它经过的 Pass：{choices}"
no_graph:
  en: "That side of {pass} has no graph {name}. There are: {choices}"
  zh: "{pass} 的这一侧没有名为 {name} 的图。现有：{choices}"
no_node:
  en: "{node} is not in {file} or the dumps beside it. The history view shows which passes made and removed it."
  zh: "{file} 及同一时刻的其他 dump 中都没有 {node}。history 视图可显示它由哪个 Pass 创建或删除。"
no_history:
  en: "No pass changed {node}, or no dump has it."
  zh: "没有任何 Pass 修改过 {node}，或者所有 dump 中都没有它。"
needs_op:
  en: "Live buffers are listed at an op, not at a tensor."
  zh: "存活缓冲区只能针对算子列出，不能针对张量。"
several_graphs:
  en: "Several graphs have this number: {choices}. This is the first; choose another with graph."
  zh: "多张图中都有这个编号：{choices}。这里显示第一张，可用 graph 参数选择其他图。"
text_instead:
  en: "{path} or a dump beside it is damaged, so the .tifwkgr form was read, which has no memory ids or addresses."
  zh: "{path} 或同一时刻的其他 dump 已损坏，因此改读 .tifwkgr 格式，其中没有 mem_id 和地址。"
forms_differ:
  en: "A text dump cannot be compared with a JSON dump."
  zh: "文本 dump 无法与 JSON dump 比较。"
sound:
  en: "Every invariant that applies at this stage holds. Dependencies that are not dumped are not checked."
  zh: "此阶段适用的不变量全部成立。dump 中未记录的依赖不在检查范围内。"
unscheduled:
  en: "This graph is not scheduled yet: lifetimes follow the order of the dump, which OoOSchedule will change."
  zh: "此图尚未调度：生命周期按 dump 中的顺序计算，OoOSchedule 会改变这一顺序。"
