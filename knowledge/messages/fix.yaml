# The oracle.
cut_short:
  en: The run was stopped before its end, so it shows nothing.
  zh: 运行在结束前被终止，因此不能说明任何问题。
swallowed:
  en: "Not fixed: the command succeeds, but only because it now survives the same error: {failure}"
  zh: 未修复：命令虽然执行成功，但同一个错误仍然发生，只是被捕获了：{failure}
unproven:
  en: "Not proven: the command succeeds, but {doubt}"
  zh: 未能证实：命令虽然执行成功，但{doubt}
not_called:
  en: the call of kernel {kernel} that had failed was not made again.
  zh: 之前失败的 kernel {kernel} 调用这次没有再执行。
tests_left_out:
  en: "more tests are skipped, xfailed or deselected: {now}, against {then} before."
  zh: 被跳过、标记为 xfail 或未被选中的用例变多了：现在 {now} 个，之前 {then} 个。
fewer_tests:
  en: "fewer tests passed than had run before: {now} of {then}."
  zh: 通过的用例少于之前执行过的用例：{then} 个中只有 {now} 个。
fewer_comparisons:
  en: "fewer outputs were compared with a reference than before: {now} of {then}."
  zh: 与参考值比对过的输出比之前少：{then} 个中只有 {now} 个。
unread:
  en: it never read the changed {file}. Only Python's own open() sees an overlay, and not under python -I.
  zh: 它从未读取修改后的 {file}。只有 Python 自身的 open() 能看到覆盖层，且 python -I 下不生效。
another_install:
  en: it ran on another Python or PyPTO than the one that failed.
  zh: 这次使用的 Python 或 PyPTO 与之前失败时的不是同一个。
secret_missing:
  en: "the first run had {names}, and this one did not. Secrets are never stored, so set it and try again."
  zh: 首次运行时设置了 {names}，这次却没有。密钥类变量不会被保存，请设置后重试。

# Candidates.
callers:
  en: The edit is the caller's own.
  zh: 该修改由调用方提供。
bad_proposal:
  en: "A candidate starts with FILE:LINE: and the new text, as in \"kernel.py:12: ROWS = 32\". This does not: \"{text}\""
  zh: "候选修改应以“文件:行号: 新内容”开头，例如 \"kernel.py:12: ROWS = 32\"。以下内容不符合：\"{text}\""
no_such_line:
  en: A candidate names lines that {file} does not have. Its last is {count}.
  zh: 候选修改指定的行在 {file} 中不存在。该文件共 {count} 行。
judge:
  en: "{place} is part of a test, a check or a golden, which a fix must leave alone."
  zh: "{place} 属于测试、校验或 golden，修复不得改动它们。"
installed:
  en: "{place} belongs to an installed package."
  zh: "{place} 属于已安装的软件包。"

# Progress.
trying:
  en: "Trial {number}: {place}: {text}"
  zh: 第 {number} 次试验：{place}：{text}
pruning:
  en: "Trial {number}: without one of the earlier edits"
  zh: 第 {number} 次试验：去掉之前的一处修改
proving:
  en: Proving it with the whole command
  zh: 正在用完整命令证实
busy:
  en: Another call is trying fixes on case {case}. Wait for it to end.
  zh: 另一个调用正在对案例 {case} 试验修复，请等待其结束。

# The diagnosis of a case with a proof.
borne_out:
  en: With the edits of the first fix, the whole command passed.
  zh: 应用第一条修复建议的修改后，完整命令执行通过。
covered:
  en: The proven edits of the first failure mend this one too.
  zh: 第一个错误中已证实的修改同时修复了这个错误。

# The tool.
nothing_failed:
  en: The command passes as it is, so there is nothing to fix.
  zh: 命令本身就能通过，无需修复。
gain_refused: {en: "refused", zh: "已拒绝 "}
gain_fails: {en: "fails  ", zh: "未通过 "}
gain_further: {en: "further", zh: "有进展 "}
gain_cleared: {en: "cleared", zh: "已消除 "}
gain_passes: {en: "passes ", zh: "通过   "}
no_candidate:
  en: "No fix: ptodiag knows no edit for this failure that is sure to keep the kernel's meaning. To test one of your own: --try 'FILE:LINE: NEW TEXT'."
  zh: "没有修复：对这个错误，ptodiag 没有能确保不改变 kernel 语义的修改。如需试验自己的修改：--try '文件:行号: 新内容'。"
none_passed:
  en: "No fix: the command passed with none of these edits. Your files are unchanged."
  zh: 没有修复：以上修改都未能让命令通过。你的文件没有被改动。
exhausted:
  en: "No fix within the limit on trials, which --max-trials raises. Your files are unchanged."
  zh: 在试验次数上限内没有找到修复，可用 --max-trials 提高上限。你的文件没有被改动。
rivals:
  en: "No fix chosen: both of these run, but they compute different things, and nothing in the code says which you mean."
  zh: 未选定修复：以下两种修改都能运行，但计算的内容不同，代码中也没有依据判断哪一种才是本意。
proof_failed:
  en: "No fix: an edit passed its quick trial, but not the whole command. {why}"
  zh: 没有修复：有一处修改通过了快速试验，但未通过完整命令。{why}
furthest:
  en: "This got furthest, and is not proven:"
  zh: 以下修改进展最大，但未经证实：
remaining:
  en: "It leaves this failure: {failure}"
  zh: 之后仍有这个错误：{failure}
proven_runs:
  en: "Proven: with these edits the whole command passes, and all that had failed ran again. Values were checked only as far as the command checks them."
  zh: 已证实：应用这些修改后完整命令执行通过，之前失败的部分都已重新执行。数值只经过了命令自身的校验。
proven_values:
  en: "Proven: with these edits the whole command passes on real values, computed on the CPU."
  zh: 已证实：应用这些修改后，完整命令在 CPU 计算出的真实数值上执行通过。
none_screened:
  en: "No fix: none of {count} small edits made the checks pass. To test one of your own on real values: --try 'FILE:LINE: NEW TEXT'."
  zh: "没有修复：试验了 {count} 种小改动，都未能让校验通过。如需在真实数值上试验自己的修改：--try '文件:行号: 新内容'。"
patch_at:
  en: "Patch: {path} (for git apply in {folder})"
  zh: 补丁：{path}（在 {folder} 中用 git apply 应用）
applied:
  en: Applied to your files.
  zh: 已应用到你的文件。
not_applied:
  en: Your files are unchanged.
  zh: 你的文件没有被改动。
several_pass:
  en: Several of your candidates pass, and this is only the smallest. Running cannot tell which one you mean.
  zh: 你提供的候选修改中有多个能通过，这只是其中最小的一个。仅靠运行无法判断哪一个才是本意。
applied_before:
  en: This case's fix has been applied already.
  zh: 该案例的修复已经应用过了。
changed_meanwhile:
  en: "{file} has changed since the fix was tried, so nothing was written. Run fix again without --apply."
  zh: "{file} 在试验修复之后被改动过，因此没有写入任何内容。请先不带 --apply 重新运行 fix。"
