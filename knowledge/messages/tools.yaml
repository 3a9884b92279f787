arguments_not_object:
  en: The arguments must be an object of names and values.
  zh: 参数必须是由名称和取值组成的对象。
unknown_argument:
  en: "{tool} has no argument \"{name}\". It takes: {known}."
  zh: "{tool} 没有参数“{name}”。可用参数：{known}。"
missing_argument:
  en: "{tool} needs the argument {name}. {description}"
  zh: "{tool} 缺少参数 {name}。{description}"
must_be_string:
  en: "{name} must be a string, not {value}."
  zh: "{name} 必须是字符串，而不是 {value}。"
must_be_integer:
  en: "{name} must be a whole number from 0 up, not {value}."
  zh: "{name} 必须是不小于 0 的整数，而不是 {value}。"
must_be_boolean:
  en: "{name} must be true or false, not {value}."
  zh: "{name} 必须是 true 或 false，而不是 {value}。"
must_be_strings:
  en: "{name} must be a list of strings, not {value}."
  zh: "{name} 必须是字符串列表，而不是 {value}。"
must_be_choice:
  en: "{name} must be one of {choices}, not {value}."
  zh: "{name} 必须是 {choices} 之一，而不是 {value}。"
read_only:
  en: This call of {tool} would run a command or edit a file, and the server is read-only.
  zh: 本次 {tool} 调用会执行命令或修改文件，而服务器处于只读模式。
internal_error:
  en: "{tool} hit a bug in ptodiag: {reason}"
  zh: "{tool} 遇到了 ptodiag 自身的缺陷：{reason}"
no_input:
  en: "Name what to look at: a path (log, run folder or archive), pasted text, or a case (\"last\" is the newest). To run a command: ptodiag diagnose -- COMMAND"
  zh: 请指定要分析的对象：路径（日志、运行目录或压缩包）、粘贴的文本或案例（last 表示最新的案例）。如需运行命令：ptodiag diagnose -- COMMAND
several_inputs:
  en: Give only one of path, text and case.
  zh: path、text、case 只能指定其中一个。
no_run_yet:
  en: Case {case} has no finished run yet.
  zh: 案例 {case} 还没有已完成的运行。
file_gone:
  en: "{path} has been deleted since it was read."
  zh: "{path} 在读取之后已被删除。"
file_changed:
  en: "{path} has changed since it was read."
  zh: "{path} 在读取之后已被修改。"
report_remains:
  en: "This call needs it. The stored analysis remains: ptodiag report {case}"
  zh: 本次调用需要该文件。已保存的分析结果仍可查看：ptodiag report {case}
analyzing:
  en: Tracing the root cause
  zh: 正在分析根因
no_logs:
  en: There is no PyPTO log, only console output. ptodiag diagnose -- COMMAND records one.
  zh: 没有 PyPTO 日志，只有控制台输出。可用 ptodiag diagnose -- COMMAND 采集。
no_dumps:
  en: There are no graph dumps. A run that reaches the passes writes them under ptodiag diagnose -- COMMAND.
  zh: 没有计算图。通过 ptodiag diagnose -- COMMAND 运行且执行到 pass 阶段时会生成。
no_root:
  en: The run printed no error.
  zh: 运行没有输出任何报错。
no_cause:
  en: The evidence does not show whether the script or the compiler is at fault.
  zh: 现有证据无法判定问题出在脚本还是编译器。
check_failed:
  en: "Check {name} not met: {missing}"
  zh: 检查项 {name} 未通过：{missing}
next:
  en: "Next: {command}"
  zh: 下一步：{command}
report_at:
  en: "Report: {path}"
  zh: 报告：{path}
one_of_runs:
  en: Diagnosed one run ({run}) and passed over {count} more, such as {other}. The newest is taken unless you name another's file.
  zh: 已诊断其中一次运行（{run}），略过了其余 {count} 次，如 {other}。默认选择最新的一次；指定某次运行的文件即可诊断该次。
missing:
  en: "{what} -> {how}"
  zh: "{what} -> {how}"
label_error:
  en: "Error: "
  zh: 报错：
label_cause:
  en: "Because: "
  zh: 起因：
label_raised_at:
  en: "Raised at: "
  zh: 抛出位置：
label_culprit:
  en: "Culprit pass: "
  zh: 引入问题的 pass：
label_candidates:
  en: "Candidate passes: "
  zh: 可疑的 pass：
label_state:
  en: "Why: "
  zh: 原因：
label_fix:
  en: "Fix: "
  zh: 修复：
label_missing:
  en: "Missing: "
  zh: 缺少：
label_note:
  en: "Note: "
  zh: 提示：
label_confidence:
  en: "Confidence: "
  zh: 置信度：
needs_case:
  en: "{tool} needs a case: an id from an earlier result or from status, or last for the newest."
  zh: "{tool} 需要指定案例：可以是先前结果或 status 中的案例编号，也可以用 last 表示最新的案例。"
script_as_input:
  en: "{script} is a script, and not a run's output. To run and diagnose it: ptodiag diagnose -- python {script}"
  zh: "{script} 是脚本，而不是运行产生的日志。如需运行并诊断：ptodiag diagnose -- python {script}"
ran:
  en: "Command: {command} (in {folder})"
  zh: 命令：{command}（运行目录 {folder}）
setup_withheld:
  en: A read-only call runs neither the project's set-up script nor its Python, so these checks show the server's own environment.
  zh: 只读调用不会执行项目的环境设置脚本和项目指定的 Python，以下检查反映的是服务器自身的环境。
since_fixed:
  en: This is the failure as it was. The latest rerun succeeded.
  zh: 以上是修复之前的问题，最近一次重跑已经成功。
exit_code_known:
  en: ptodiag made the run of case {case} and saw it end with status {status}. Leave exit_code out.
  zh: 案例 {case} 由 ptodiag 运行，已记录其退出状态为 {status}。请去掉 exit_code。
label_tests:
  en: "Tests: "
  zh: "测试："
more_failures:
  en: "The report has {count} more."
  zh: "另有 {count} 个失败，见报告。"
