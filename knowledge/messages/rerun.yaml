no_command:
  en: Give the failing command, as a list of words (command) or as one bash line (shell).
  zh: 请提供复现问题的命令：参数列表（command）或一行 bash 命令（shell）。
command_and_shell:
  en: Give either command or shell, not both.
  zh: command 和 shell 只能指定其中一个。
line_as_word:
  en: "\"{word}\" is one word of command, and no such program exists. Split it into words, or give it as shell."
  zh: “{word}”被当作 command 中的单个参数，但不存在这个程序。请把它拆成多个参数，或改用 shell。
bad_variable:
  en: "\"{text}\" is not of the form NAME=VALUE."
  zh: “{text}”不是 NAME=VALUE 的形式。
bad_config:
  en: "PyPTO's config file {path} cannot be copied. {reason}"
  zh: 无法复制 PyPTO 的配置文件 {path}。{reason}
no_config:
  en: No PyPTO install was found for this command, so graph dumps were not switched on. Set python in ptodiag.yaml, or give the install's tile_fwk_config.json as TILEFWK_CONFIG_PATH in env.
  zh: 没有找到该命令所用的 PyPTO 安装，因此未能开启计算图输出。请在 ptodiag.yaml 中设置 python，或在 env 中用 TILEFWK_CONFIG_PATH 指定该安装的 tile_fwk_config.json。
agent_aside:
  en: "ptodiag could not see inside the process, so values were read from the script's text: {reason}"
  zh: "ptodiag 未能观察进程内部，因此各取值来自脚本文本：{reason}"
needs_setup:
  en: "The command may lack your shell's environment ({line}). Give a script that activates your Python and sources CANN's set_env.sh, as setup or as \"setup:\" in ptodiag.yaml."
  zh: 该命令可能缺少你平时 shell 中的环境（{line}）。请通过 setup 参数或 ptodiag.yaml 的 setup 项，指定一个激活 Python 环境并加载 CANN set_env.sh 的脚本。
ended_exited:
  en: Attempt {number} exited with status {status} after {seconds} s.
  zh: 第 {number} 次运行在 {seconds} 秒后退出，退出码 {status}。
ended_signalled:
  en: Attempt {number} was ended by a signal (status {status}) after {seconds} s.
  zh: 第 {number} 次运行在 {seconds} 秒后被信号终止（退出码 {status}）。
ended_timed_out:
  en: Attempt {number} was stopped at its time limit, after {seconds} s.
  zh: 第 {number} 次运行达到时间上限，在 {seconds} 秒后被终止。
ended_interrupted:
  en: Attempt {number} was interrupted after {seconds} s. What it had written is kept.
  zh: 第 {number} 次运行在 {seconds} 秒后被中断，已产生的输出均已保留。
not_reproduced:
  en: "The failure did not reproduce: the command succeeded."
  zh: 问题未复现：命令执行成功。
files_in:
  en: "Case {case}. The console, logs and dumps are in {folder}"
  zh: 案例 {case}。控制台输出、日志和计算图位于 {folder}
recorded_case:
  en: Case {case} is a recorded run, so its command is not known. Call reproduce with the command first.
  zh: 案例 {case} 来自已有的运行记录，不知道其执行命令。请先用该命令调用 reproduce。
no_msnpureport:
  en: Single-commit mode needs the driver's msnpureport, which is neither on PATH nor in {folder}.
  zh: 开启 singlecommit 需要驱动自带的 msnpureport，但 PATH 和 {folder} 中都没有找到。
single_commit_unknown:
  en: "{command} did not say whether single-commit mode is on, so it could not be put back, and nothing was run: {output}"
  zh: "{command} 没有给出 singlecommit 的当前状态，事后将无法恢复，因此未运行命令：{output}"
single_commit_failed:
  en: "{command} failed, so nothing was run: {output}"
  zh: "{command} 执行失败，因此未运行命令：{output}"
silent_hang:
  en: it ran out of time with no error message.
  zh: 运行超时，没有任何错误信息。
silent_end:
  en: it stopped with no error message.
  zh: 运行中断，没有任何错误信息。

means_single_commit:
  en: Device {device} was in single-commit mode.
  zh: 设备 {device} 开启了 singlecommit 模式。
means_switches:
  en: Reran with dumps, each pass's pre- and post-checks, and serial compilation.
  zh: 开启计算图输出、各 pass 的前后校验和串行编译后重新运行。
means_gdb:
  en: Reran under gdb.
  zh: 在 gdb 下重新运行。
means_instrument:
  en: Rebuilt with temporary code that catches exceptions around RunOnFunction of {pass}, and reran.
  zh: 在 {pass} 的 RunOnFunction 中加入临时异常捕获代码，重新编译后运行。
means_log:
  en: "Temporary log lines: {places}."
  zh: 临时日志位置：{places}。
means_dump:
  en: "Temporary DumpJsonFile calls: {places}."
  zh: 临时 DumpJsonFile 位置：{places}。
means_build:
  en: "Built first: {command}"
  zh: 运行前先执行了编译：{command}

probe_line:
  en: "Attempt {number}: {text}"
  zh: 第 {number} 次运行：{text}
nothing_lacking:
  en: Nothing was run, as a plain probe has no evidence left to add to this case. Name the means to run one anyway.
  zh: 未执行任何运行：常规探查已无法为该案例补充证据。如仍需探查，请用 means 指定方式。
nothing_failed:
  en: Nothing was run, as this case's run succeeded.
  zh: 未执行任何运行：该案例的运行是成功的。
switches_same:
  en: It failed in the same way, and no check objected earlier.
  zh: 失败现象相同，之前的校验均未报错。
switches_new:
  en: "It now shows: {failure}"
  zh: 此次的现象：{failure}
switches_elsewhere:
  en: "It now stops elsewhere, which may be the cause or a check that rejects a legal graph: {failure}"
  zh: 此次在别处中断，可能是真正的原因，也可能是校验误报：{failure}
failed_elsewhere:
  en: "But this run failed elsewhere, so the diagnosis does not use it: {failure}"
  zh: 但此次运行在别处失败，因此诊断未采用：{failure}
dumped:
  en: The graph was saved as the pass had left it, in a temporary dump that is not an After dump.
  zh: 已保存该 pass 当时的计算图。这是临时补打的图，不是 After 图。

no_gdb:
  en: gdb is not on PATH. Install it (apt install gdb, or yum install gdb), or probe with means=instrument.
  zh: PATH 中没有 gdb。请先安装（apt install gdb 或 yum install gdb），或改用 means=instrument。
gdb_throw:
  en: The exception that ended the run was thrown in {where}.
  zh: 导致运行结束的异常抛出于 {where}。
gdb_signal:
  en: "{signal} struck in {where}."
  zh: "{signal} 发生在 {where}。"
gdb_hang:
  en: When time ran out, the run was in {where}.
  zh: 超时时正在执行 {where}。
gdb_nothing:
  en: gdb saw no fatal throw, signal or hang. If the command starts a C++ test through a script, reproduce with the test's binary itself.
  zh: gdb 未观察到致命的异常、信号或卡死。如果该命令是通过脚本启动 C++ 用例的，请直接用用例的可执行文件复现。
gdb_refused:
  en: "gdb may not trace here ({reason}). A container needs --cap-add=SYS_PTRACE; means=instrument does not."
  zh: 当前环境不允许 gdb 跟踪进程（{reason}）。容器需要加 --cap-add=SYS_PTRACE，也可改用 means=instrument。

needs_instrument:
  en: "{parameter} applies only with means=instrument or watch."
  zh: "{parameter} 仅在 means=instrument 或 watch 时有效。"
no_checkout:
  en: This needs the PyPTO checkout that the install was built from. Give it as source.
  zh: 此操作需要编译出当前安装的 PyPTO 源码目录，请通过 source 指定。
which_pass:
  en: The case does not show which pass was running. Name the one to instrument as pass.
  zh: 无法从该案例判断当时正在执行哪个 pass，请通过 pass 参数指定。
bad_place:
  en: "\"{text}\" is not of the form FILE:LINE."
  zh: “{text}”不是“文件:行号”的形式。
no_such_pass:
  en: No RunOnFunction of a pass named "{pass}" was found in {root}.
  zh: 在 {root} 中没有找到名为“{pass}”的 pass 的 RunOnFunction。
no_such_source:
  en: There is no source file {file} in {root}.
  zh: "{root} 中没有源文件 {file}。"
no_statement:
  en: No statement can be put in front of {place}. Choose a line inside a function that is not an else or a catch.
  zh: 无法在 {place} 之前插入语句。请选择函数体内、且不是 else 或 catch 的行。
already_instrumented:
  en: "{path} still holds an earlier probe's code (ptodiag_probe). Remove that first."
  zh: "{path} 中仍有上一次探查的临时代码（ptodiag_probe），请先删除。"
dry_run:
  en: "Dry run: nothing was changed. With the helper code at the top of each file, the diff is {file}. The build would be: {command}"
  zh: 试运行，未做任何修改。完整的 diff（含各文件开头的辅助代码）见 {file}。将使用的编译命令：{command}
the_build:
  en: the build
  zh: 编译
build_failed:
  en: "The build failed with status {status}; its output is {log}. Its first error:\n{error}\n"
  zh: "编译失败，退出码 {status}，完整输出见 {log}。第一个错误：\n{error}\n"
sources_restored:
  en: The sources are restored byte for byte.
  zh: 源码已逐字节恢复。
rebuilt:
  en: The restored sources were built again, so the installed build is clean.
  zh: 已用恢复后的源码重新编译，当前安装不含临时代码。
still_instrumented:
  en: "The installed build is still instrumented. To clean it, run this in {root}: {command}"
  zh: 当前安装的版本仍含有临时代码。请在 {root} 下执行以下命令清除：{command}
maybe_instrumented:
  en: "The installed build may be instrumented or incomplete. To be sure, run this in {root}: {command}"
  zh: 当前安装的版本可能含有临时代码或不完整。为稳妥起见，请在 {root} 下执行：{command}
instrumented_until_next_run:
  en: The test binary is instrumented until the command next builds it.
  zh: 用例的可执行文件在该命令下次编译之前仍含有临时代码。
probe_not_reached:
  en: "The temporary code never ran: either {pass} was not reached, or the build is not installed where the command looks."
  zh: 临时代码没有被执行：可能未运行到 {pass}，也可能编译结果没有安装到该命令所用的位置。
probe_exception:
  en: "{pass} threw: {what}."
  zh: "{pass} 抛出了异常：{what}。"
probe_returned:
  en: "{pass} returned without an exception."
  zh: "{pass} 已返回，没有抛出异常。"
probe_died:
  en: The run ended inside {pass}, without an exception.
  zh: 运行在 {pass} 内部结束，没有抛出异常。
probe_last_line:
  en: The last logged line that it reached was {place}.
  zh: 最后到达的临时日志位置是 {place}。

nothing_to_verify:
  en: The run of case {case} succeeded, so there is no fix to verify.
  zh: 案例 {case} 的运行是成功的，没有需要验证的修复。
verified_fixed:
  en: "Fixed: the command now succeeds."
  zh: 已修复：命令现在执行成功。
verified_same:
  en: "Not fixed, the same failure: {after}"
  zh: 未修复，仍是同一个错误：{after}
verified_different:
  en: "Not fixed, but the failure is a different one.\nBefore: {before}\nNow: {after}"
  zh: "未修复，但错误已经不同。\n之前：{before}\n现在：{after}"
gdb_cannot_call:
  en: This gdb cannot save the graph on this processor. Use a newer gdb, or --means instrument.
  zh: 此 gdb 无法在该处理器上保存计算图。请换用较新的 gdb，或使用 --means instrument。
ended_at_limit:
  en: Attempt {number} was stopped after {seconds} s.
  zh: 第 {number} 次运行在 {seconds} 秒后被终止。
install_changed:
  en: "The install has changed since the failure: {changes}."
  zh: 安装环境自上次失败后发生了变化：{changes}。
was_and_is:
  en: "{name} was {before} and is {now}"
  zh: "{name} 从 {before} 变为 {now}"
libraries_replaced:
  en: PyPTO's libraries were replaced
  zh: PyPTO 的库文件已被替换
own_environment:
  en: "The rerun used the case's own environment. Yours differs in {names}: if that is your fix, run ptodiag diagnose -- COMMAND anew."
  zh: 重新运行使用的是案例自身的环境变量。你当前的 {names} 与之不同：如果这正是你的修复，请重新执行 ptodiag diagnose -- 命令。
not_built:
  en: "{file} in the checkout is newer than the PyPTO that ran, so that change was not tested. Add --build."
  zh: 源码中的 {file} 比本次运行所用的 PyPTO 更新，因此该改动并未被测试。请加上 --build。
case_or_command:
  en: "Give either a reproduced case or a command: ptodiag {tool} CASE, or ptodiag {tool} -- COMMAND."
  zh: 请给出已复现的案例或一条命令，二者取其一：ptodiag {tool} 案例，或 ptodiag {tool} -- 命令。
mode_too_new:
  en: "This PyPTO has no mode {value} for {key}. For fixed kernel paths on such a version, use --profile aicore-print without --fixed-cce."
  zh: "当前 PyPTO 的 {key} 不支持模式 {value}。在此版本上如需固定 kernel 路径，请改用 --profile aicore-print，不要加 --fixed-cce。"

means_watch:
  en: "Rebuilt with temporary code that looks at the damaged op after each statement of {pass}, and reran."
  zh: "在 {pass} 的每条语句之后加入检查受损算子的临时代码，重新编译后运行。"
nothing_to_watch:
  en: "means=watch needs a diagnosis that names a culprit pass and an op that it damaged. Use means=instrument with dump_at instead."
  zh: "means=watch 要求诊断结果给出引入问题的 pass 及其损坏的算子。请改用 means=instrument 并指定 dump_at。"
watched:
  en: "A rerun shows what the pass does to op {op}, in this order."
  zh: "重跑显示该 pass 依次对算子 {op} 做了以下操作。"
watch_made:
  en: "{place} makes it."
  zh: "{place} 创建了它。"
watch_removed:
  en: "{place} removes it."
  zh: "{place} 删除了它。"
watch_changed:
  en: "{place} changes its {fields}."
  zh: "{place} 修改了它的 {fields}。"
watch_untouched:
  en: "No statement of {pass} changed the damaged ops, so the fault may be something that it leaves undone."
  zh: "{pass} 中没有任何语句修改受损的算子，问题可能出在它漏做的某一步。"
watch_differs:
  en: "This run did not show the same damage to the same ops, so it says nothing about the line."
  zh: "本次运行没有在相同的算子上出现相同的损坏，因此无法据此确定代码行。"
