no_such_host:
  en: There is no set-up for "{name}". Choose from {hosts}.
  zh: 不支持“{name}”。可选的有：{hosts}。
no_home:
  en: HOME is not set, so the user's settings cannot be found. Set it, or install with --project.
  zh: 未设置 HOME，无法找到用户配置。请设置该变量，或使用 --project 安装。
by_hand:
  en: "The server is not registered yet. {path} was left as it is, because it has comments, a mistake or a form that an edit could damage. Merge this into it:\n{entry}"
  zh: "服务器尚未注册。{path} 含有注释、错误或自动修改可能破坏的写法，因此未作改动。请将以下内容合并进去：\n{entry}"
created:
  en: Created {path}
  zh: 已创建 {path}
updated:
  en: Updated {path}
  zh: 已更新 {path}
would_create:
  en: Would create {path}
  zh: 将创建 {path}
would_update:
  en: Would update {path}
  zh: 将更新 {path}
dry_run:
  en: "This was a dry run, and nothing was written. A new entry reads:\n{entry}"
  zh: "以上仅为预演，未写入任何文件。新增的配置项如下：\n{entry}"
restart:
  en: Restart {host} to load ptodiag. Assistants start it without your shell's variables, so for reruns name your set-up script (such as CANN's set_env.sh) as "setup" in the project's ptodiag.yaml.
  zh: 请重启 {host} 以加载 ptodiag。助手启动它时不会带上 shell 中的环境变量，如需复现，请在项目的 ptodiag.yaml 中用 "setup" 指定环境脚本（如 CANN 的 set_env.sh）。
up_to_date:
  en: "Nothing to do: {settings} already has ptodiag, and the skills in {skills} are current."
  zh: 无需改动：{settings} 中已有 ptodiag，{skills} 中的技能也是最新的。
