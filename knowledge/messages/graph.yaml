too_large:
  en: "{path} is larger than {limit} MiB, the limit for one dump."
  zh: "{path} 超过了单个 dump 文件 {limit} MiB 的上限。"
truncated:
  en: "{path} is truncated: it ends after {bytes} bytes, before its graph does."
  zh: "{path} 已被截断：文件在 {bytes} 字节处结束，计算图不完整。"
malformed:
  en: "{path} is not a graph dump: {reason}"
  zh: "{path} 不是计算图 dump：{reason}"
no_function:
  en: it has no Function block.
  zh: 其中没有 Function 块。
lacks_form:
  en: "{path} has no twin in the form that the other dumps are read in."
  zh: "{path} 缺少与其他 dump 相同格式的对应文件。"
not_dumped:
  en: "{function} has no dump {side} {pass}. A pass that fails or crashes leaves no After dump."
  zh: "{function} 没有 {pass} 的 {side} dump。Pass 失败或崩溃时不会留下 After dump。"
