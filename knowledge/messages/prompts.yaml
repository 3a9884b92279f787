about_input:
  en: The command that fails, the path of its logs, or pasted errors
  zh: 失败的命令、其日志的路径，或粘贴的报错文本
no_such_prompt:
  en: There is no prompt "{name}". The prompts are {known}.
  zh: 没有名为“{name}”的提示词。可用的有：{known}。
opening:
  en: "Use the ptodiag tools for this: {title}."
  zh: 请使用 ptodiag 的工具完成以下任务：{title}。
input:
  en: "What I have: {input}"
  zh: 我提供的信息：{input}
no_input:
  en: First ask me for the command that fails, the path of its logs, or its errors.
  zh: 请先向我询问失败的命令、日志路径或报错文本。
method:
  en: >-
    diagnose takes a path or pasted text through all the steps below that run no command, and reproduce with
    diagnose=true does so for a command. Start with one of these, then repeat single steps where the result
    lists something as missing. Pass its case to every later call.
  zh: >-
    diagnose 可对路径或粘贴的文本一次完成下列所有无需运行命令的步骤；对于命令，请调用 reproduce 并设置
    diagnose=true。请先调用其中之一，再针对结果中缺失的内容单独执行相应步骤。后续调用都要传入结果中的 case，并设置 lang=zh。
step:
  en: "- {id}: {title}, with {call}."
  zh: "- {id}：{title}，调用 {call}。"
optional:
  en: Go on if it fails.
  zh: 失败时可继续。
checkpoints:
  en: "Checkpoints: {list}."
  zh: 检查点：{list}。
gate:
  en: "{checkpoint} (else back to {step})"
  zh: "{checkpoint}（未通过则回退到 {step}）"
closing:
  en: >-
    A result's checks show each checkpoint; the limit on going back is {returns} for each. Finish with the cause,
    its place, the fix and the report's path. Say what evidence is still missing, and do not guess past it.
  zh: 结果中的 checks 给出各检查点的状态，每个检查点最多回退 {returns} 次。最后请给出原因、位置、修复建议和报告路径；仍缺少的证据请如实说明，不要猜测。
