bad_patience:
  en: PTODIAG_PATIENCE must be a whole number of seconds, at least 1, and not "{value}".
  zh: PTODIAG_PATIENCE 必须是不小于 1 的整数秒，而不是“{value}”。
stopping:
  en: The server is stopping. Call again when it has restarted.
  zh: 服务正在停止。请在其重启后再调用。
too_many_calls:
  en: The server is already working on {limit} calls. Call again in a moment.
  zh: 服务已在处理 {limit} 个调用。请稍后再试。
too_many_commands:
  en: The server is already running {limit} commands. Wait for one to end, or cancel one; status lists the long ones.
  zh: 服务已在运行 {limit} 个命令。请等待其中之一结束，或取消一个；可用 status 列出耗时较长的任务。
no_such_job:
  en: There is no job "{id}". Jobs are kept for a week; status with no arguments lists the running jobs and the cases.
  zh: 没有任务“{id}”。任务记录保留一周；不带参数调用 status 可列出运行中的任务和所有案例。
needs_job:
  en: Name the job to cancel. status with no arguments lists the running jobs.
  zh: 请指定要取消的任务。不带参数调用 status 可列出运行中的任务。
running:
  en: "{tool} is still running after {seconds} s, as {id}."
  zh: "{tool} 已运行 {seconds} 秒，仍在进行，任务号为 {id}。"
done:
  en: "{tool} ({id}) finished after {seconds} s."
  zh: "{tool}（{id}）已完成，用时 {seconds} 秒。"
failed:
  en: "{tool} ({id}) failed after {seconds} s: {reason}"
  zh: "{tool}（{id}）运行 {seconds} 秒后失败：{reason}"
cancelled:
  en: "{tool} ({id}) was cancelled after {seconds} s. Its case keeps what was captured."
  zh: "{tool}（{id}）运行 {seconds} 秒后被取消。已采集的内容保留在其案例中。"
interrupted:
  en: "{tool} ({id}) was interrupted after {seconds} s, because its server stopped. Its case keeps what was captured."
  zh: "{tool}（{id}）运行 {seconds} 秒后因服务停止而中断。已采集的内容保留在其案例中。"
no_cases:
  en: There are no cases yet. diagnose makes one from logs, and reproduce from a command.
  zh: 还没有案例。diagnose 可根据日志创建案例，reproduce 可根据命令创建案例。
cases:
  en: "Cases, newest first ({shown} of {total}):"
  zh: 案例（从新到旧，显示 {shown} 个，共 {total} 个）：
case_running:
  en: Run {number} ({purpose}) has been going since {started}.
  zh: 第 {number} 次运行（{purpose}）自 {started} 起仍在进行。
case_interrupted:
  en: Run {number} ({purpose}) was interrupted before it ended. What it captured can still be diagnosed.
  zh: 第 {number} 次运行（{purpose}）在结束前被中断。已采集的内容仍可用于诊断。
case_building:
  en: PyPTO is being built for it.
  zh: 正在为该案例编译 PyPTO。
abandoned:
  en: An earlier call of {tool} was cancelled.
  zh: 此前的一次 {tool} 调用已被取消。
