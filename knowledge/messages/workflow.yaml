not_an_earlier_step:
  en: back_to must name an earlier step, and "{step}" is none.
  zh: back_to 必须指向前面的步骤，“{step}”不是。
repeated_step:
  en: there is already a step "{step}".
  zh: 步骤“{step}”已存在。
bad_max_returns:
  en: max_returns must be a number from 0 to {most}.
  zh: max_returns 必须是 0 到 {most} 之间的整数。
no_steps:
  en: a workflow needs at least one step.
  zh: 工作流至少需要一个步骤。
unknown_checkpoint:
  en: "{place}: {tool} reports no checkpoint named \"{checkpoint}\"."
  zh: "{place}：{tool} 不提供名为“{checkpoint}”的检查点。"
unknown_step:
  en: Workflow {workflow} no longer has the step "{step}". Start it again with ptodiag workflow run.
  zh: 工作流 {workflow} 中已没有步骤“{step}”。请用 ptodiag workflow run 重新开始。
unknown_tool:
  en: "{place}: there is no tool \"{tool}\"."
  zh: "{place}：不存在工具“{tool}”。"
unknown_workflow:
  en: "There is no workflow \"{name}\". The workflows are: {known}."
  zh: 不存在工作流“{name}”。可用的工作流：{known}。
needs_name:
  en: Name a workflow, or a case that has begun one. ptodiag workflow list shows them.
  zh: 请指定工作流，或指定已开始工作流的案例。可用 ptodiag workflow list 查看。
input_not_read:
  en: The command made a new run, so the path, text or case given with it was not read.
  zh: 命令已产生新的运行记录，因此未读取同时给出的 path、text 或 case。
found_more:
  en: Ran {tool} again. It found more, so the steps after it were repeated.
  zh: 重新执行了 {tool}，得到新的信息，因此重做了后续步骤。
found_nothing:
  en: Ran {tool} again. It found nothing new, so the gap remains.
  zh: 重新执行了 {tool}，没有得到新的信息，缺口仍然存在。
step_done:
  en: "Step {step}: {title}"
  zh: 步骤 {step}：{title}
passed:
  en: "  ok      {name}"
  zh: "  通过    {name}"
not_passed:
  en: "  not met {name}: {missing}"
  zh: "  未通过  {name}：{missing}"
going_back:
  en: "  going back to step {step}"
  zh: "  回退到步骤 {step}"
goes_back_to:
  en: "{name} (else back to {step})"
  zh: "{name}（未通过则回退到 {step}）"
checkpoints:
  en: "     checkpoints: {list}"
  zh: "     检查点：{list}"
finished:
  en: Workflow {workflow} has finished for case {case}.
  zh: 案例 {case} 的工作流 {workflow} 已完成。
next:
  en: "Next: ptodiag workflow step --case {case}   ({title})"
  zh: 下一步：ptodiag workflow step --case {case}   （{title}）
needs_experiment:
  en: "To get that evidence: {how}"
  zh: "获取该证据的方法：{how}"
