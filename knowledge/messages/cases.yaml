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
last_is_elsewhere:
  en: "The project at {project} has no case yet, so \"last\" names none. The newest case, {id}, is another project's; give its id if you mean it."
  zh: 项目 {project} 还没有案例，因此“last”无所指。最新的案例 {id} 属于其他项目；如确实要用它，请给出其 id。
not_trusted:
  en: "{path} is ignored, as it can name commands to run and you have not trusted it. Read it and the files that it names, then run this yourself in a terminal: {command}"
  zh: "{path} 可以指定要执行的命令，而你尚未信任它，因此已被忽略。请先阅读该文件及其引用的文件，再亲自在终端运行：{command}"
changed_since_trusted:
  en: "{path} is ignored, as it or a file that it names has changed since you trusted it. Check the change, then run this yourself in a terminal: {command}"
  zh: "{path} 或其引用的文件在你信任之后有过改动，因此已被忽略。请先检查改动，再亲自在终端运行：{command}"
trusted:
  en: "Trusted {path}, until it or a file that it names changes.{allowed}"
  zh: 已信任 {path}，在它或其引用的文件改动之前一直有效。{allowed}
trust_revoked:
  en: "{path} is not trusted any more."
  zh: 已不再信任 {path}。
no_settings:
  en: There is no ptodiag.yaml in {path} or above it.
  zh: "{path} 及其上级目录中没有 ptodiag.yaml。"
trust_inside_run:
  en: A command that ptodiag runs cannot change what is trusted. The user must do that in a terminal.
  zh: 由 ptodiag 运行的命令不能更改信任设置，须由用户在终端中操作。
