reading:
  en: Reading {file}
  zh: 正在读取 {file}
empty_file:
  en: "{path} is empty."
  zh: "{path} 是空文件。"
nothing_found:
  en: "{path} holds no PyPTO log (pypto-log-*.log), console output or graph dump. To record them, run: ptodiag diagnose -- python your_script.py"
  zh: "{path} 中没有 PyPTO 日志（pypto-log-*.log）、控制台输出或计算图。可用以下命令采集：ptodiag diagnose -- python your_script.py"
too_many_files:
  en: "{path} holds more than {limit} files. Name the folder of the run itself."
  zh: "{path} 下的文件超过 {limit} 个。请直接指定该次运行所在的目录。"
too_deep:
  en: "{path} is nested too deeply and was not searched."
  zh: "{path} 层级过深，未搜索。"
seen_twice:
  en: "{path} links to a folder that was already searched."
  zh: "{path} 链接到已搜索过的目录。"
try_archive:
  en: "An archive there was not read. Unpack it, or name it: {command}"
  zh: 其中有未读取的压缩包。请先解压，或直接指定它：{command}
taken_for_rank:
  en: "{early} ended well before {late}. They were taken for ranks of one job; if they are two runs, name one."
  zh: "{early} 的结束时间明显早于 {late}。已将二者视为同一作业的不同 rank；若是两次运行，请直接指定其中一个。"
unread_tests:
  en: "Later failed tests that were not read: {count}. Mend these first, or run the others alone."
  zh: 另有 {count} 个靠后的失败用例未读取。请先修复已列出的失败，或单独运行其余用例。
