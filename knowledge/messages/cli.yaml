too_much_input:
  en: Standard input is over {limit} MiB. Save it to a file and name that.
  zh: 标准输入超过 {limit} MiB。请先保存为文件，再指定该文件。
no_command_here:
  en: Only diagnose, reproduce and workflow take a command after --.
  zh: 只有 diagnose、reproduce 和 workflow 可以在 -- 之后接命令。
timed_out:
  en: Stopped after {seconds} s, as --timeout asked.
  zh: 已按 --timeout 在 {seconds} 秒后停止。
cleaned:
  en: Removed {count} {count|case|cases} ({megabytes} MB) from {home}; {kept} {kept|remains|remain}.
  zh: 已从 {home} 删除 {count} 个案例（{megabytes} MB），保留 {kept} 个。
would_clean:
  en: Would remove {count} {count|case|cases} ({megabytes} MB) from {home}; {kept} would remain.
  zh: 将从 {home} 删除 {count} 个案例（{megabytes} MB），保留 {kept} 个。
input_and_command:
  en: Give a recorded run or a command after --, not both. Options go before --, and all of the command after it.
  zh: 已有的运行记录和 -- 之后的命令只能二选一。ptodiag 的选项写在 -- 之前，完整的命令写在 -- 之后。
case_in_use:
  en: Case {case} has a run or a build in progress. Remove it once that has ended.
  zh: 案例 {case} 仍在运行或编译中，请等待其结束后再删除。
damaged_input:
  en: Standard input is compressed, and cannot be unpacked to its end. Save it, and name the file to have its start read.
  zh: 标准输入是压缩数据，且无法完整解压。请先保存为文件再指定该文件，即可读取其完好的部分。
