no_such_case:
  en: There is no case "{id}" under {home}. The status tool lists the cases.
  zh: "{home} 下没有案例“{id}”。可用 status 工具列出所有案例。"
damaged:
  en: "{path} is damaged: {reason}"
  zh: "{path} 已损坏：{reason}"
no_format:
  en: it has no format version.
  zh: 缺少格式版本号。
later_format:
  en: "{path} has format {format}, from a later release. Upgrade ptodiag to open it."
  zh: "{path} 的格式版本为 {format}，来自更新的发行版。请升级 ptodiag 后再打开。"
no_such_file:
  en: "{path} does not exist."
  zh: "{path} 不存在。"
unpacking:
  en: Unpacking {path}
  zh: 正在解压 {path}
left_out:
  en: "These were not unpacked, being links, devices, damaged, huge or too deeply nested archives, or badly named: {name}"
  zh: 以下条目是链接、设备、损坏、过大或嵌套过深的内层压缩包，或名称不可用，未解压：{name}
empty_text:
  en: The text is empty.
  zh: 文本为空。
use_stdin:
  en: To read a pipe, give - in place of the path.
  zh: 要读取管道，请用 - 代替路径。
