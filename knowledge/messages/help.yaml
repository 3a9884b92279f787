# What `ptodiag COMMAND --help` says: a command's purpose, and each option's meaning. "COMMAND --option" wins over
# "--option". A tool's options are described to models in the same English, which counts against the size of tools/list.

--help:
  en: Print this help
  zh: 显示此帮助
--lang:
  en: Language of the output; by default the locale's
  zh: 输出语言；默认跟随系统语言设置
--json:
  en: Print the structured result
  zh: 以 JSON 输出结构化结果
--timeout:
  en: Give up after this many seconds
  zh: 超过该秒数后放弃
--case:
  en: A case's id, or last
  zh: 案例编号；last 表示本项目最新的案例
--path:
  en: A log file, run folder or archive
  zh: 日志文件、运行目录或压缩包
--text:
  en: Pasted log or console output
  zh: 粘贴的日志或控制台输出
--source:
  en: A PyPTO checkout
  zh: PyPTO 源码目录
--exit-code:
  en: The run's exit status
  zh: 已有运行记录的退出状态（如已知）
--baseline:
  en: "A good run to compare with: a path or a case"
  zh: 同一 kernel 的一次正常运行（路径或案例），用于找出第一个输出不同的 pass
--offset:
  en: Items to skip
  zh: 跳过的条数
--limit:
  en: Items on a page
  zh: 每页的条数
--command:
  en: The program and its arguments, after --
  zh: 程序及其参数；在命令行中请写在 -- 之后
--shell:
  en: Or the command as a bash line
  zh: 改用一行 bash 命令
--cwd:
  en: Where to run it
  zh: 运行命令的目录
--env:
  en: NAME=VALUE for the command
  zh: 命令的环境变量 NAME=VALUE
--setup:
  en: A script to source first, such as set_env.sh
  zh: 运行前先 source 的脚本，如 CANN 的 set_env.sh
--build-command:
  en: A bash line that builds and installs the checkout
  zh: 编译并安装源码的一行 bash 命令
--kernel:
  en: A kernel's file, symbol or part of its name
  zh: 生成的 kernel 的文件、符号或名称片段
--dry-run:
  en: Show what would change, and change nothing
  zh: 只显示将做的改动，不实际修改

diagnose:
  en: |-
    Find why a PyPTO run failed: the root error, your line or the culprit pass, fixes, and a report.

      ptodiag diagnose -- python kernel.py    run it with logs and dumps on, and diagnose it
      ptodiag diagnose run-folder/            diagnose a recorded run, a log or an archive
      ptodiag diagnose - < error.txt          diagnose pasted text
      ptodiag diagnose last                   diagnose the newest case again

    With a command it also takes the options of reproduce, such as --setup, --env and --profile.
  zh: |-
    定位 PyPTO 运行失败的原因：根因报错、需要修改的代码行或引入问题的 pass、修复建议和报告。

      ptodiag diagnose -- python kernel.py    打开日志和计算图转储后运行，并诊断
      ptodiag diagnose run-folder/            诊断已有的运行目录、日志或压缩包
      ptodiag diagnose - < error.txt          诊断粘贴的文本
      ptodiag diagnose last                   重新诊断最新的案例

    带命令时还可使用 reproduce 的选项，如 --setup、--env 和 --profile。

reproduce:
  en: |-
    Run a command with debug logs and graph dumps on, into a case. None of your files is edited.

      ptodiag reproduce -- python kernel.py    in a new case
      ptodiag reproduce --case last            the same command again
  zh: |-
    打开调试日志和计算图转储后运行命令，结果存入案例。不会修改你的文件。

      ptodiag reproduce -- python kernel.py    存入新案例
      ptodiag reproduce --case last            再次运行同一命令
reproduce --timeout:
  en: End the command after this many seconds
  zh: 超过该秒数后结束命令
reproduce --diagnose:
  en: Go on to the diagnosis
  zh: 运行后继续诊断
reproduce --case:
  en: Run again in this case
  zh: 在该案例中再次运行
reproduce --profile:
  en: Which logs and dumps to switch on; by default the case's, or pass
  zh: 打开哪一组日志和转储；默认沿用案例的设置，否则为 pass
reproduce --runtime-debug:
  en: Also set runtime_debug_mode 1
  zh: 同时设置 runtime_debug_mode 为 1
reproduce --fixed-cce:
  en: Set compile_debug_mode 2, which loses the pass dumps
  zh: 设置 compile_debug_mode 为 2，此时没有 pass 转储
reproduce --single-commit:
  en: The id of a device to single-step, for an exact PC; slows its other users
  zh: 对该编号的设备开启 singlecommit 模式以获得准确的 PC；会拖慢其他任务

fix:
  en: |-
    Try edits on a failing command, and return the smallest with which it passes. Exits with 1 without one.
      ptodiag fix -- python kernel.py
      ptodiag fix last --apply
  zh: |-
    对失败的命令试验各种修改，返回能使其通过的最小修改。没有找到时退出状态为 1。
      ptodiag fix -- python kernel.py
      ptodiag fix last --apply
fix --case:
  en: A reproduced case, or last; else give a command
  zh: 已复现的案例，或 last；否则请给出命令
fix --apply:
  en: Write the proven edits to the files
  zh: 把已证实的修改写入文件
fix --try:
  en: 'Your own candidates, each "FILE:LINE: new text" or "FILE:FIRST-LAST: new text"; one may have several lines and edits'
  zh: '自己的候选修改，每个形如 "文件:行号: 新内容" 或 "文件:首行-末行: 新内容"；一个候选可含多行、多处修改'
fix --max-trials:
  en: Default 24
  zh: 默认 24
fix --timeout:
  en: Seconds for each run
  zh: 每次运行的秒数上限

check-values:
  en: |-
    Run a command with its kernels computed on the CPU, and trace a wrong result. Needs no NPU. Exits with 1 unless the checks pass.
      ptodiag check-values -- python test_kernel.py
      ptodiag check-values last --ops
  zh: |-
    在 CPU 上计算 kernel 并运行命令，追查错误的结果，无需 NPU。校验未通过时退出状态为 1。
      ptodiag check-values -- python test_kernel.py
      ptodiag check-values last --ops
check-values --case:
  en: A reproduced case, or last; else give a command
  zh: 已复现的案例，或 last；否则请给出命令
check-values --ops:
  en: List each op's statistics, by line and loop turn; runs nothing for a case
  zh: 按代码行和循环轮次列出每个算子的统计值；对已有案例不会重新运行
check-values --tasks:
  en: Also look for overlapping writes between tasks (PyPTO's master)
  zh: 数值正确时，再检查任务之间是否有重叠写入；仅支持 PyPTO master
check-values --line:
  en: List only the ops of this line
  zh: 只列出该行的算子

shrink:
  en: |-
    Reduce a failure to one small script that needs only pypto and torch. Ctrl-C keeps the best so far.
      ptodiag shrink last
      ptodiag report last --format bundle
  zh: |-
    把失败精简为一个只依赖 pypto 和 torch 的小脚本。按 Ctrl-C 会保留目前最好的结果。
      ptodiag shrink last
      ptodiag report last --format bundle
shrink --case:
  en: A reproduced case, or last; else give a command
  zh: 已复现的案例，或 last；否则请给出命令
shrink --max-seconds:
  en: Stop cutting after this long; default 300
  zh: 精简试验的秒数上限，默认 300

verify-fix:
  en: 'Rerun a reproduced case after an edit: fixed, the same failure, or another. Exits with 1 unless fixed.'
  zh: 修改后重跑已复现的案例：已修复、问题依旧，还是出现新问题。未修复时退出状态为 1。
verify-fix --case:
  en: 'Required: a case''s id, or last for the newest'
  zh: 必填：案例编号；last 表示最新的案例
verify-fix --build:
  en: Build and install the checkout first
  zh: 先编译并安装源码
verify-fix --bisect:
  en: "For git bisect run: exit 125 on a commit to skip"
  zh: 供 git bisect run 使用：提交无法构建或出现其他错误时，以状态 125 退出
verify-fix --timeout:
  en: End the command, but not a build, after this many seconds
  zh: 超过该秒数后结束命令；不限制编译

probe:
  en: |-
    Rerun a reproduced case for evidence that it lacks.

      ptodiag probe last                                 with more checks on, then under gdb
      ptodiag probe last --means instrument --dry-run    show the patch to the failing pass
      ptodiag probe last --means watch                   find the line of the culprit pass that does the damage

    Only instrument and watch edit the checkout, and then restore it. The options from --pass to --skip-rebuild need one of them.
  zh: |-
    重跑已复现的案例以补充证据。

      ptodiag probe last                                 先打开更多校验，再用 gdb 运行
      ptodiag probe last --means instrument --dry-run    查看将加入失败 pass 的临时代码
      ptodiag probe last --means watch                   找出引入问题的 pass 中造成损坏的那一行

    只有 instrument 和 watch 会修改源码，之后会恢复；从 --pass 到 --skip-rebuild 的选项都只用于这两者。
probe --case:
  en: 'Required: a case''s id, or last for the newest'
  zh: 必填：案例编号；last 表示最新的案例
probe --means:
  en: Use this one alone; by default switches, then gdb, as needed
  zh: 只用这一种手段；默认按需先 switches 后 gdb
probe --pass:
  en: The pass to instrument; by default the one that failed
  zh: 要加入临时代码的 pass；默认为失败的 pass
probe --log-at:
  en: FILE:LINE to log when it is reached
  zh: 执行到该处（文件:行号）时记录日志
probe --dump-at:
  en: FILE:LINE to dump the graph in front of
  zh: 在该处（文件:行号）之前转储计算图
probe --skip-rebuild:
  en: 'Do not build again afterwards: the build stays instrumented'
  zh: 结束后不再重新编译：已安装的版本仍含临时代码
probe --timeout:
  en: End each run, but not a build, after this many seconds
  zh: 超过该秒数后结束每次运行；不限制编译

explain:
  en: Explain an error code in any spelling, an ACL return code, a pass or a pass option.
  zh: 解释错误码（任意写法）、ACL 返回码、pass 或 pass 选项。
explain --topic:
  en: Such as F40005, OoOSchedule or vec_nbuffer_setting
  zh: 如 F40005、OoOSchedule 或 vec_nbuffer_setting

check-environment --cwd:
  en: The project's folder, for its ptodiag.yaml
  zh: 项目目录，用于查找 ptodiag.yaml
check-environment:
  en: Find Python, PyPTO, a checkout, CANN, gdb and llvm-symbolizer, and say what each gap costs.
  zh: 查找 Python、PyPTO、源码目录、CANN、gdb 和 llvm-symbolizer，并说明缺失项的影响。

status:
  en: List the cases and running jobs, or poll or cancel a job.
  zh: 列出案例和运行中的任务，或查询、取消某个任务。
status --job:
  en: The job.id that a long call returned
  zh: 耗时较长的调用返回的任务编号 job.id
status --wait:
  en: Seconds to wait for the job; 30 at most by default
  zh: 等待任务结束的秒数；默认每次调用最多等 30 秒
status --cancel:
  en: End the job and its processes
  zh: 结束该任务及其进程

search-logs:
  en: |-
    Page through a case's log records and console lines. With no filter, it shows the errors.

      ptodiag search-logs --pattern 'Tensor \[43\]' --context 2    with two lines around each hit
      ptodiag search-logs --pass OoOSchedule --level warn          one pass's warnings and errors
  zh: |-
    分页查看案例的日志和控制台输出。不加筛选条件时显示报错。

      ptodiag search-logs --pattern 'Tensor \[43\]' --context 2    同时显示前后各两行
      ptodiag search-logs --pass OoOSchedule --level warn          某个 pass 的告警和报错
search-logs --pattern:
  en: A regular expression, in RE2 syntax
  zh: 正则表达式（RE2 语法）
search-logs --level:
  en: The lowest level to show
  zh: 显示的最低日志级别
search-logs --module:
  en: Only this module, such as PASS or CODEGEN
  zh: 只看该模块，如 PASS 或 CODEGEN
search-logs --pass:
  en: Only what was logged while this pass ran
  zh: 只看该 pass 运行期间的日志
search-logs --pid:
  en: Only this process or thread
  zh: 只看该进程或线程
search-logs --context:
  en: Lines to show around each hit, up to 10
  zh: 每处匹配前后显示的行数，最多 10

inspect-graph:
  en: |-
    Look into a case's graph dumps.

      ptodiag inspect-graph                              what each pass changed or broke
      ptodiag inspect-graph --pass DuplicateOp           that pass's diff
      ptodiag inspect-graph --node 10042                 an op and its neighbours
      ptodiag inspect-graph --node %36 --view history    what each pass did to a tensor
  zh: |-
    查看案例的计算图转储。

      ptodiag inspect-graph                              各 pass 改动或破坏了什么
      ptodiag inspect-graph --pass DuplicateOp           该 pass 前后的差异
      ptodiag inspect-graph --node 10042                 某个算子及其相邻节点
      ptodiag inspect-graph --node %36 --view history    各 pass 对某个张量的改动
inspect-graph --view:
  en: By default node if a node is given, diff if a pass is, else passes
  zh: 默认：指定节点时为 node，指定 pass 时为 diff，否则为 passes
inspect-graph --node:
  en: An op, such as 10016, or a tensor, such as %36
  zh: 算子（如 10016）或张量（如 %36）
inspect-graph --pass:
  en: Whose dump to read; by default the last pass's
  zh: 读取哪个 pass 的转储；默认为最后一个
inspect-graph --side:
  en: The dump from before that pass, or from after it
  zh: 该 pass 之前还是之后的转储
inspect-graph --function:
  en: By default the function that failed
  zh: 函数名；默认为失败的函数
inspect-graph --graph:
  en: main, root, or a leaf such as leaf3
  zh: main、root 或某个叶子函数，如 leaf3

inspect-kernel:
  en: |-
    Look into the kernels that CodeGen wrote.

      ptodiag inspect-kernel list                            the kernels, longest first
      ptodiag inspect-kernel trace --kernel aiv --line 44    a line's op and Python line
      ptodiag inspect-kernel symbolize                       where the cores stopped
      ptodiag inspect-kernel times                           where compiling took its time
      ptodiag inspect-kernel command                         the failed compile command
      ptodiag inspect-kernel compile                         run that command again
  zh: |-
    查看 CodeGen 生成的 kernel。

      ptodiag inspect-kernel list                            列出 kernel，最长的在前
      ptodiag inspect-kernel trace --kernel aiv --line 44    某行对应的算子和 Python 代码行
      ptodiag inspect-kernel symbolize                       各核停在哪一行
      ptodiag inspect-kernel times                           编译耗时分布
      ptodiag inspect-kernel command                         显示失败的编译命令
      ptodiag inspect-kernel compile                         重新运行该命令
--action:
  en: What to do
  zh: 要执行的操作
inspect-kernel --line:
  en: The kernel's line to trace
  zh: 要追溯的 kernel 行号
inspect-kernel --code:
  en: Or the text of a TileOp call to trace
  zh: 要追溯的 TileOp 调用文本，可代替行号
inspect-kernel --address:
  en: A fixedPCOffset to symbolize, in hex
  zh: 要解析的 fixedPCOffset（十六进制）
inspect-kernel --object:
  en: The dumped binary that has that address
  zh: 该地址所在的转储二进制文件
inspect-kernel --timeout:
  en: End compiling after this many seconds
  zh: 超过该秒数后结束编译

aicore-print:
  en: |-
    Print from a kernel on the device. check and add exit with 1 on a fatal problem.

      ptodiag aicore-print setup --source ~/pypto                            rebuild with printing on
      ptodiag aicore-print add --kernel aiv --line 44 --tensor ubTensor_7    add a call
      ptodiag aicore-print check                                             find calls that cannot work
      ptodiag aicore-print read                                              read the output back
      ptodiag aicore-print remove                                            undo every edit
  zh: |-
    在设备上从 kernel 打印数据。check 和 add 发现致命问题时退出状态为 1。

      ptodiag aicore-print setup --source ~/pypto                            打开打印并重新编译 PyPTO
      ptodiag aicore-print add --kernel aiv --line 44 --tensor ubTensor_7    向 kernel 添加打印
      ptodiag aicore-print check                                             找出无法生效的打印
      ptodiag aicore-print read                                              读取打印结果
      ptodiag aicore-print remove                                            撤销全部改动
aicore-print --line:
  en: The kernel's line that the call follows
  zh: 打印语句放在 kernel 的这一行之后
aicore-print --tensor:
  en: The tensor to print or read, such as ubTensor_3
  zh: 要打印或读取的 tensor，如 ubTensor_3
aicore-print --count:
  en: Elements to print; by default 64
  zh: 打印的元素个数；默认 64
aicore-print --code:
  en: Your own C++ statement, in place of a tensor
  zh: 自己写的 C++ 语句，代替 tensor
aicore-print --core:
  en: Cube or vector core, where no kernel shows it
  zh: Cube 核或 Vector 核；无法从 kernel 得知时指定
aicore-print --platform:
  en: The chip, where no kernel shows it
  zh: 芯片型号；无法从 kernel 得知时指定

collect-logs:
  en: Find and index a run's logs, dumps and kernels, and make a case of them for the other commands.
  zh: 查找并索引一次运行的日志、转储和 kernel，建立案例供其他命令使用。

classify-exception:
  en: 'Tell the root error from its cascade: component, code, category, running pass and raising line.'
  zh: 区分根因报错与连带报错：组件、错误码、类别、正在运行的 pass 和报错位置。

analyze:
  en: 'Trace a case''s root cause: the chain of evidence, the culprit pass, your lines, and fixes.'
  zh: 分析案例的根因：证据链、引入问题的 pass、相关代码行和修复建议。

report:
  en: Write and check a case's six-section report. An analysis that you add is marked as yours.
  zh: 生成并检查案例的六段式报告。你补充的分析会标明来源。
report --format:
  en: By default markdown; a bundle is for a bug report
  zh: 默认为 markdown；html 是可离线查看的单个页面，bundle 是用于提交 bug 的压缩包
report --analysis:
  en: Your own analysis
  zh: 你自己的分析
report --evidence:
  en: FILE:LINE that it rests on
  zh: 分析所依据的位置（文件:行号）
report --fixes:
  en: A concrete fix of your own
  zh: 你自己的具体修复建议

workflow:
  en: |-
    List or show the workflows, run one, or take it a step at a time.

      ptodiag workflow run pass-error -- python kernel.py    every step
      ptodiag workflow step pass-error run-folder/           the first step
      ptodiag workflow step last                             the next one
  zh: |-
    列出或查看工作流，运行某个工作流，或单步执行。

      ptodiag workflow run pass-error -- python kernel.py    执行全部步骤
      ptodiag workflow step pass-error run-folder/           执行第一步
      ptodiag workflow step last                             执行下一步
workflow --timeout:
  en: End the command after this many seconds; with no command, give up
  zh: 超过该秒数后结束命令；没有命令时则放弃
workflow --name:
  en: The workflow to show or start, or the case to resume
  zh: 要查看或启动的工作流，或要继续的案例

install:
  en: Register the MCP server and the skills with an AI coding assistant.
  zh: 为 AI 编程助手注册 MCP 服务器和技能。
install --host:
  en: The assistant
  zh: AI 助手
install --project:
  en: For the project in this folder, not for the user
  zh: 只为当前目录的项目安装，而不是为当前用户

serve:
  en: Serve the tools over MCP, on standard input and output or over HTTP.
  zh: 通过 MCP 提供这些工具，使用标准输入输出或 HTTP。
serve --http:
  en: '[ADDR:]PORT for Streamable HTTP; the token is PTODIAG_TOKEN'
  zh: Streamable HTTP 的 [地址:]端口；令牌取自 PTODIAG_TOKEN
serve --read-only:
  en: Offer nothing that runs a command or edits a file
  zh: 不提供会运行命令或修改文件的工具

clean:
  en: Delete old cases, or one case. Recorded runs that they refer to are left alone.
  zh: 删除旧案例，或指定的案例。不会删除案例所引用的原始运行记录。
clean --dry-run:
  en: Only count them
  zh: 只统计，不删除
clean --older-than:
  en: Days since a case was last used; by default 14, and 0 for all
  zh: 案例未使用的天数；默认 14，0 表示全部

trust:
  en: Let a project's ptodiag.yaml take effect, as it and the files that it names are now. Read them first.
  zh: 信任项目的 ptodiag.yaml 及其引用文件的当前内容，使其生效。请先阅读这些文件。
trust --path:
  en: The file, or a folder in its project; by default the working folder
  zh: 该文件，或其项目中的某个目录；默认为当前目录
trust --revoke:
  en: Stop trusting it
  zh: 取消信任

completion:
  en: |-
    Print the completion script for bash and zsh.

      eval "$(ptodiag completion)"    set it up in this shell
  zh: |-
    输出 bash 和 zsh 的补全脚本。

      eval "$(ptodiag completion)"    在当前 shell 中启用
completion --names:
  en: Print these names instead, as the script does at each Tab
  zh: 改为输出这些名称，供补全脚本调用

reference:
  en: Print every tool's arguments, as Markdown.
  zh: 以 Markdown 输出全部工具的参数。
