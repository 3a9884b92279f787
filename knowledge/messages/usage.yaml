overview:
  en: |
    ptodiag finds why a PyPTO run failed, and what to change.

      ptodiag diagnose -- python kernel.py    run it with logs and dumps on, and diagnose it
      ptodiag diagnose run-folder/            diagnose a recorded run, a log or an archive
      ptodiag diagnose - < error.txt          diagnose pasted text
      ptodiag diagnose last                   diagnose the newest case again

    Diagnose:
      diagnose            find why a run failed, and write the report
      fix                 try edits, and return a patch with which the command passes
      check-values        compute kernels on the CPU, and trace a wrong result
      shrink              reduce a failure to one small script
      verify-fix          rerun after an edit: fixed, the same failure, or another
      probe               rerun for evidence that the first run left out
      explain             an error code, a pass or an option
      check-environment   what is installed, and what each gap costs
      status              list the cases; poll or cancel a long call

    Look closer:
      search-logs         page through a case's logs
      inspect-graph       a node, its history, a pass's diff, the graph's checks
      inspect-kernel      trace a generated line, symbolize a PC, compile times
      aicore-print        check, add, read and remove AICore print calls

    One step at a time:
      reproduce           run a command with logs and dumps on
      collect-logs        find and index a run's files
      classify-exception  tell the root error from its cascade
      analyze             trace the root cause
      report              write the report, as Markdown, HTML or a bundle
      workflow            list, show, run or step through the workflows

    Set up:
      install             register the server and skills with an AI assistant
      serve               serve the tools over MCP
      trust [PATH]        let a project's ptodiag.yaml take effect
      clean [CASE]        delete old cases, or one case
      completion          print the completion script for bash and zsh
      reference           print every tool's arguments, as Markdown

    ptodiag SUBCOMMAND --help lists its options. Common ones: --lang en|zh, --source CHECKOUT, --json.
    ptodiag --version prints the version.
  zh: |
    ptodiag 用于定位 PyPTO 运行失败的原因，并给出修改方法。

      ptodiag diagnose -- python kernel.py    打开日志和计算图转储后运行，并诊断
      ptodiag diagnose run-folder/            诊断已有的运行目录、日志或压缩包
      ptodiag diagnose - < error.txt          诊断粘贴的文本
      ptodiag diagnose last                   重新诊断最新的案例

    诊断：
      diagnose            定位失败原因并生成报告
      fix                 试验各种修改，给出能让命令通过的补丁
      check-values        在 CPU 上计算 kernel，追查错误的结果
      shrink              把失败精简为一个小脚本
      verify-fix          修改后重跑：已修复、问题依旧，还是出现新问题
      probe               重跑以补充缺少的证据
      explain             解释错误码、pass 或选项
      check-environment   检查环境，并说明缺失项的影响
      status              列出案例；查询或取消耗时较长的任务

    深入查看：
      search-logs         分页搜索案例的日志
      inspect-graph       查看计算图的节点、变更历史、pass 前后差异和校验结果
      inspect-kernel      追溯生成代码、解析 PC、统计编译耗时
      aicore-print        检查、添加、读取和移除 AICore 打印

    分步执行：
      reproduce           打开日志和计算图转储后运行命令
      collect-logs        收集并索引日志和计算图
      classify-exception  区分根因报错与连带报错
      analyze             分析根因
      report              生成 Markdown 或 HTML 报告
      workflow            列出、查看、运行或单步执行工作流

    安装与维护：
      install             为 AI 助手注册 MCP 服务器和技能
      serve               通过 MCP 提供这些工具
      trust [PATH]        信任项目的 ptodiag.yaml，使其生效
      clean [CASE]        删除旧案例，或指定的案例
      completion          输出 bash 和 zsh 的补全脚本
      reference           以 Markdown 输出全部工具的参数

    各子命令的选项见 ptodiag 子命令 --help。常用选项：--lang en|zh、--source 源码目录、--json。
    版本号见 ptodiag --version。
command:
  en: "{purpose}\n\nUsage: {call} [OPTION...]\n\n{rows}"
  zh: "{purpose}\n\n用法：{call} [选项...]\n\n{rows}"
no_such_command:
  en: There is no subcommand "{word}".
  zh: 没有子命令“{word}”。
no_such_option:
  en: There is no option {word} here.
  zh: 这里没有选项 {word}。
extra_word:
  en: '"{word}" is one argument too many.'
  zh: 多出了参数“{word}”。
did_you_mean:
  en: Did you mean {name}?
  zh: 是否想输入 {name}？
command_after_dashes:
  en: A command to run goes after two dashes, as in ptodiag {command} -- python kernel.py.
  zh: 要运行的命令请写在 -- 之后，例如 ptodiag {command} -- python kernel.py。
needs_command:
  en: "{word} applies only with a command to run, as in ptodiag diagnose -- python kernel.py."
  zh: "{word} 只在运行命令时有效，例如 ptodiag diagnose -- python kernel.py。"
exit_code_of_command:
  en: --exit-code is for a recorded run. ptodiag sees for itself how a command ends.
  zh: --exit-code 只用于已有的运行记录；由 ptodiag 运行的命令无需指定退出状态。
see_help:
  en: See {command} --help.
  zh: 详见 {command} --help。
