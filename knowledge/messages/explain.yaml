named_code:
  en: The name says what failed; the message beside the code has the detail.
  zh: 枚举名表明了出错的环节，具体原因见错误码后的报错文字。
general_code:
  en: The code of every error in this part of PyPTO that has none of its own.
  zh: 该组件中没有专属错误码的错误都使用此错误码。
no_code:
  en: PyPTO 0.2.0 prints this for an error that has no code. Read the message, and the first ERROR in the log.
  zh: PyPTO 0.2.0 对没有错误码的错误打印此值。请查看报错文字以及日志中的第一条 ERROR。
unnamed_code:
  en: ptodiag has no entry for this code. With --source CHECKOUT it reads the name from there.
  zh: ptodiag 未收录该错误码。加上 --source 源码目录后可从源码中读取其名称。
undeclared_code:
  en: Neither ptodiag nor the checkout knows this code.
  zh: ptodiag 和所给源码中都没有该错误码。
new_pass:
  en: This pass is newer than ptodiag's notes; what follows is from the checkout.
  zh: 该 Pass 晚于 ptodiag 收录的版本，以下内容来自源码。
not_in_checkout:
  en: The checkout's version does not have it.
  zh: 所给源码的版本中没有它。
ambiguous:
  en: Several codes have this name.
  zh: 有多个错误码使用这个名称。
unknown:
  en: This is no error code, pass, option or function that ptodiag knows.
  zh: 这不是 ptodiag 已知的错误码、Pass 或选项。

# One for each key of a result's details.
enum_names: {en: "Name: {value}", zh: "枚举名：{value}"}
component: {en: "Component: {value}", zh: "所属组件：{value}"}
spellings: {en: "Also written: {value}", zh: "其他写法：{value}"}
advice: {en: "What to do: {value}", zh: "处理建议：{value}"}
near_matches: {en: "Did you mean: {value}", zh: "相近的条目：{value}"}
docs: {en: "Docs: {value}", zh: "文档：{value}"}
ensures: {en: "Ensures: {value}", zh: "完成后应满足：{value}"}
stage: {en: "Stage: {value}", zh: "阶段：{value}"}
position: {en: "Place in the pipeline: {value}", zh: "在流水线中的位置：{value}"}
previous_pass: {en: "Runs after: {value}", zh: "前一个 Pass：{value}"}
next_pass: {en: "Runs before: {value}", zh: "后一个 Pass：{value}"}
strategy: {en: "Strategy: {value}", zh: "所属策略：{value}"}
needs: {en: "Needs: {value}", zh: "依赖的 Pass：{value}"}
needed_by: {en: "Needed by: {value}", zh: "依赖它的 Pass：{value}"}
options: {en: "Options: {value}", zh: "相关选项：{value}"}
workaround: {en: "Workaround: {value}", zh: "规避方法：{value}"}
files: {en: "Files: {value}", zh: "源码文件：{value}"}
error_site_count: {en: "Error sites in all: {value}", zh: "报错点总数：{value}"}
error_sites: {en: "Error sites: {value}", zh: "报错点：{value}"}
group: {en: "Set in: {value}", zh: "所属选项组：{value}"}
valid_values: {en: "Valid values: {value}", zh: "取值范围：{value}"}
default: {en: "Default: {value}", zh: "默认值：{value}"}
passes: {en: "Read by: {value}", zh: "使用它的 Pass：{value}"}
long_topic:
  en: A topic is one code or name, of at most {limit} bytes. Give a log to diagnose instead.
  zh: 主题应是一个错误码或名称，最多 {limit} 字节。日志请交给 diagnose。
older_meaning:
  en: "In PyPTO 0.2.0 and 9.1.0 this number is: {value}"
  zh: "在 PyPTO 0.2.0 和 9.1.0 中，该编号表示：{value}"
no_function:
  en: "PyPTO has no {name}."
  zh: "PyPTO 没有 {name}。"
only_older:
  en: "0.2.0 has it, and master does not."
  zh: "0.2.0 有此接口，master 没有。"
only_newer:
  en: "master has it, and 0.2.0 does not."
  zh: "master 有此接口，0.2.0 没有。"
older_signature:
  en: "That is master's. In 0.2.0 it is {signature}."
  zh: "以上是 master 的签名，0.2.0 中为 {signature}。"
versions:
  en: "Versions: {value}"
  zh: "版本差异：{value}"
limits:
  en: "Limits: {value}"
  zh: "约束：{value}"
equivalents:
  en: "In place of torch's function of that name, write: {value}"
  zh: "torch 同名接口的对应写法：{value}"
