busy:
  en: Another ptodiag call is changing {scope}. Try again when it has finished.
  zh: 另一个 ptodiag 调用正在修改 {scope}，请等它结束后再试。
unreadable:
  en: The journal in {path} is damaged or from a later release, so its edits were not undone. That folder holds the original files.
  zh: "{path} 中的修改记录已损坏或来自更新的发行版，其中的修改未能回退。原始文件保存在该目录下。"
abandoned:
  en: "An earlier call was killed while changing {scope}. Files now restored: {count}."
  zh: 之前的一次调用在修改 {scope} 时被终止。现已恢复 {count} 个文件。
conflict:
  en: "{path} has changed since ptodiag edited it, so it was left as it is and may still hold that edit. The version from before the edit is {copy}."
  zh: "{path} 在 ptodiag 修改之后又被改动过，因此保持原样，其中可能仍含有临时修改。修改前的版本保存在 {copy}。"
created_changed:
  en: "{path} has changed since ptodiag created it, so it was not removed."
  zh: "{path} 在 ptodiag 创建之后被改动过，因此未删除。"
not_restored:
  en: The originals are safe in {path}, and restoring will be tried again.
  zh: 原始文件仍保存在 {path}，之后会再次尝试恢复。
undone:
  en: "The setting was put back with: {command}"
  zh: 已通过以下命令恢复设置：{command}
undo_failed:
  en: "The setting was NOT put back ({reason}). Run this yourself: {command}"
  zh: 设置未能恢复（{reason}）。请手动执行：{command}
changed_between:
  en: "{path} was changed by someone else between two edits, and is back at that version, which may still hold the first edit. The version from before both is {copy}."
  zh: "{path} 在两次修改之间被他人改动过，现已恢复到那个版本，其中可能仍留有第一次修改。两次修改之前的版本在 {copy}。"
other_line:
  en: "{place} does not read as the edit expects. The file has changed, or that line is not UTF-8."
  zh: "{place} 的内容与该修改所预期的不同。文件已被改动，或该行不是 UTF-8 编码。"
