cancelled:
  en: The call was cancelled.
  zh: 调用已取消。
cannot_read:
  en: "Cannot read {cause}."
  zh: 无法读取 {cause}。
cannot_write:
  en: "Cannot write {cause}."
  zh: 无法写入 {cause}。
cannot_lock:
  en: "Cannot lock {cause}."
  zh: 无法锁定 {cause}。
not_a_file:
  en: "{path} is not a regular file."
  zh: "{path} 不是普通文件。"
not_utf8:
  en: "{path} is not UTF-8 text. Save it as UTF-8; for UTF-16, use iconv -f UTF-16 -t UTF-8."
  zh: "{path} 不是 UTF-8 文本。请将其另存为 UTF-8；若是 UTF-16，可用 iconv -f UTF-16 -t UTF-8 转换。"
yaml_not_utf8:
  en: this line is not UTF-8. Save the file as UTF-8; for GBK, use iconv -f GB18030 -t UTF-8.
  zh: 此行不是 UTF-8 编码。请将文件另存为 UTF-8；若是 GBK，可用 iconv -f GB18030 -t UTF-8 转换。
file_too_large:
  en: "{path} is larger than the limit of {limit} bytes."
  zh: "{path} 超过了 {limit} 字节的上限。"
bad_pattern:
  en: "Not a valid regular expression (RE2 syntax): {reason}"
  zh: 不是合法的正则表达式（RE2 语法）：{reason}
bad_json:
  en: "Not valid JSON: {reason}"
  zh: 不是合法的 JSON：{reason}
not_a_choice:
  en: "\"{value}\" is not one of: {choices}."
  zh: “{value}”不在可选值之内：{choices}。
yaml_expected_scalar:
  en: expected a single value here.
  zh: 此处应为单个值。
yaml_expected_list:
  en: expected a list here.
  zh: 此处应为列表。
yaml_expected_map:
  en: "expected \"key: value\" entries here."
  zh: "此处应为“键: 值”形式的条目。"
yaml_unknown_key:
  en: "unknown key \"{key}\". The keys are: {known}."
  zh: 未知的键“{key}”。可用的键：{known}。
yaml_repeated_key:
  en: the key "{key}" is given twice.
  zh: 键“{key}”重复出现。
yaml_missing_key:
  en: the key "{key}" is required.
  zh: 缺少必需的键“{key}”。
cannot_unpack:
  en: "Cannot unpack {cause}."
  zh: 无法解压 {cause}。
archive_too_large:
  en: "{path} unpacks to more than the limit (32 GiB and 500,000 files; 4 GiB for one compressed log). Unpack the part that matters yourself."
  zh: "{path} 解压后超过上限（32 GiB、50 万个文件；单个压缩日志 4 GiB）。请自行解压需要的部分。"
read_in_part:
  en: Only its first {bytes} bytes were read.
  zh: 只读取了前 {bytes} 字节。
yaml_second_document:
  en: what follows this "---" is not read.
  zh: 此“---”之后的内容不会被读取。
