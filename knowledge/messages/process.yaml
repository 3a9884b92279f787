no_command:
  en: There is no command to run.
  zh: 没有可执行的命令。
no_folder:
  en: The working folder {path} does not exist.
  zh: 工作目录 {path} 不存在。
not_executable:
  en: "{program} does not exist or is not executable."
  zh: "{program} 不存在或没有执行权限。"
not_on_path:
  en: "There is no program \"{program}\" on PATH ({path}). Give its full path, or a set-up script that adds its folder (the setup argument or, to keep it, setup in ptodiag.yaml)."
  zh: 在 PATH（{path}）中找不到程序“{program}”。请给出完整路径，或通过 setup 参数（长期使用可写在 ptodiag.yaml 的 setup 项中）指定会把其目录加入 PATH 的环境脚本。
cannot_start:
  en: "Cannot start {program}: {reason}."
  zh: 无法启动 {program}：{reason}。
no_setup:
  en: The set-up script {path} does not exist.
  zh: 环境脚本 {path} 不存在。
setup_failed:
  en: "Sourcing the set-up script {path} failed, or ended the shell. It printed: {output}"
  zh: 加载环境脚本 {path} 失败，或该脚本退出了 shell。其输出：{output}
running:
  en: "Running {label} ({seconds} s)"
  zh: 正在运行 {label}（{seconds} 秒）
memory_limit:
  en: "ptodiag stopped the run when it held {used} GB of memory, which is over its limit. It did not crash or hang. If it needs that much, set {variable} to a larger number."
  zh: 该运行占用了 {used} GB 内存，超出上限，已被 ptodiag 终止；它并未崩溃或卡死。若确实需要这么多内存，请把 {variable} 设为更大的数值。
disk_limit:
  en: "ptodiag stopped the run when it had written {used} GB, which is over its limit. It did not crash or hang. If it needs that much, set {variable} to a larger number."
  zh: 该运行已写入 {used} GB，超出上限，已被 ptodiag 终止；它并未崩溃或卡死。若确实需要这么多磁盘空间，请把 {variable} 设为更大的数值。
bad_limit:
  en: "{variable} is \"{value}\". Give a number of gigabytes above 0, such as 64 or 0.5."
  zh: "{variable} 的值是“{value}”。请给出大于 0 的 GB 数，例如 64 或 0.5。"
