unrelated:
  en: "The input does not look like the output of a PyPTO program: it has no PyPTO log line, error code or Python traceback."
  zh: 输入不像是 PyPTO 程序的输出：其中没有 PyPTO 日志、错误码或 Python 异常栈。
succeeded:
  en: The run exited with status 0.
  zh: 本次运行以状态 0 正常退出。
not_reproduced:
  en: "The failure did not reproduce: the command exited with status 0."
  zh: 问题未复现：命令以状态 0 正常退出。
no_failure_seen:
  en: The compiler ran to its end, and these files show no failure.
  zh: 编译流程完整结束，这些文件中没有失败的迹象。
tests_passed:
  en: The tests ran to their end, and none failed.
  zh: 测试已全部运行完毕，没有失败。
last_line:
  en: "Its last line was: {line}"
  zh: 最后一行输出为：{line}
harmless_errors:
  en: "Errors that did not stop it: {count}."
  zh: 另有 {count} 条未导致失败的报错。
inconclusive:
  en: These files show neither a failure nor the end of the run.
  zh: 这些文件中既没有失败信息，也看不到运行正常结束。
interrupted:
  en: The run was interrupted before it showed any failure.
  zh: 运行在出现任何失败之前被中断。
interrupted_in_pass:
  en: The run was interrupted during pass {pass}, before it showed any failure.
  zh: 运行在 {pass} pass 执行期间被中断，此前没有出现失败。
need_ending:
  en: how the run ended
  zh: 运行的结束方式
get_ending:
  en: pass --exit-code N, or run ptodiag diagnose -- COMMAND
  zh: 传入 --exit-code N，或运行 ptodiag diagnose -- COMMAND
get_hang:
  en: if it hangs, run ptodiag diagnose --timeout SECONDS -- COMMAND
  zh: 如果是卡住不退出，请运行 ptodiag diagnose --timeout SECONDS -- COMMAND
need_logs:
  en: PyPTO's own log
  zh: PyPTO 自身的日志
need_stack:
  en: the stack at the moment the run ended
  zh: 运行结束那一刻的调用栈
run_probe:
  en: run ptodiag probe {case}
  zh: 运行 ptodiag probe {case}
run_then_probe:
  en: run ptodiag diagnose -- COMMAND, then ptodiag probe last
  zh: 先运行 ptodiag diagnose -- COMMAND，再运行 ptodiag probe last
in_pass:
  en: in pass {pass}
  zh: "在 {pass} pass 中"
in_component:
  en: in PyPTO's {component} component
  zh: 在 PyPTO 的 {component} 组件中
outside_pypto:
  en: outside PyPTO
  zh: 在 PyPTO 之外
summary:
  en: "The run failed {stage}: {message}"
  zh: 运行{stage}失败：{message}
symptom_error:
  en: "The run stopped {stage} with: {message}"
  zh: 运行{stage}终止，报错：{message}
symptom_status:
  en: The run ended {stage} with status {status} and no error message.
  zh: 运行{stage}以状态 {status} 结束，没有任何报错。
symptom_silent:
  en: The run's files stop {stage}, with no error message.
  zh: 运行记录{stage}中断，没有任何报错。
trigger_site:
  en: It was raised at {site}.
  zh: 错误由 {site} 抛出。
trigger_frame:
  en: The innermost PyPTO frame is {function}.
  zh: 最内层的 PyPTO 栈帧是 {function}。
at_unknown_place:
  en: at a place that these files do not show
  zh: 在未知位置
one_process:
  en: It failed on {first}.
  zh: 失败发生在 {first}。
first_process:
  en: "{count} processes failed alike, {first} first."
  zh: 共 {count} 个进程出现相同失败，最先是 {first}。
need_rest:
  en: the lines after the error's first, which hold its message and backtrace
  zh: 报错首行之后的各行，其中有错误消息和调用栈
get_rest:
  en: give the whole log file, or add -A 100 to grep
  zh: 请提供完整的日志文件，或给 grep 加上 -A 100
from_project_rule:
  en: "The project's rule at {place} advises:"
  zh: "项目规则（{place}）建议："
by_project_rule:
  en: "(By the project's rule at {place}.)"
  zh: "（依据项目规则 {place}。）"
passes_in_single_commit:
  en: The command passes in single-commit mode. If it fails without that mode, a synchronisation between two pipes is missing.
  zh: 命令在 singlecommit 模式下可以通过。如果关闭该模式后会失败，说明两条流水之间缺少同步。
need_plain_run:
  en: a run without single-commit mode
  zh: 未开启 singlecommit 模式的运行结果
get_plain_run:
  en: ptodiag reproduce --case {case} --diagnose
  zh: ptodiag reproduce --case {case} --diagnose
missing_synchronisation:
  en: The failure goes away in single-commit mode, so a synchronisation between two pipes is missing.
  zh: 开启 singlecommit 模式后错误消失，说明两条流水之间缺少同步。
find_synchronisation:
  en: "PyPTO's InsertSync pass places the set_flag and wait_flag calls. Look for the missing pair in the faulting kernel with ptodiag inspect-kernel, and report it to PyPTO with this report. Another tile shape may avoid it meanwhile."
  zh: set_flag 与 wait_flag 由 PyPTO 的 InsertSync pass 插入。请用 ptodiag inspect-kernel 在出错的 kernel 中查找缺失的那一对，并附上本报告向 PyPTO 反馈；在此之前可尝试换一种 tile 形状来规避。
no_message:
  en: "{code}, with no message."
  zh: "{code}，没有附带错误信息。"
no_message_in:
  en: "{code} in {function}, with no message."
  zh: "{function} 中的 {code}，没有附带错误信息。"
