not_a_checkout:
  en: "{path} is not a PyPTO checkout: it has no framework/src/passes. Name the folder that git clone made."
  zh: "{path} 不是 PyPTO 源码目录：其中没有 framework/src/passes。请指定 git clone 生成的目录。"
need_checkout:
  en: PyPTO source, for the raising code and the docs' passage
  zh: PyPTO 源码（用于定位报错代码和引用文档）
get_checkout:
  en: pass --source CHECKOUT
  zh: 加上 --source 源码目录
site:
  en: "{function} ({place})"
  zh: "{function}（{place}）"
raises:
  en: "{site} raises it."
  zh: 该错误由 {site}报出。
raises_when:
  en: "{site} raises it when {condition}."
  zh: "{site}在 {condition} 时报出该错误。"
variables:
  en: That depends on {variables}.
  zh: 关键变量：{variables}。
throws:
  en: The failed assertion throws.
  zh: 断言失败后抛出异常。
outcome:
  en: "It ends with: {outcome}."
  zh: 随后执行 {outcome}。
moved:
  en: The run says {reported}, so this checkout is another version; the site was found by its message.
  zh: 运行记录中的位置是 {reported}，说明此源码版本不同；该位置是按报错文字找到的。
by_message:
  en: The run named no line; the site was found by its message.
  zh: 运行记录未给出行号，该位置是按报错文字找到的。
line_only:
  en: Its message has too little fixed text to confirm that this is the version that ran.
  zh: 该语句的固定文字太少，无法确认源码与运行的版本一致。
site_absent:
  en: "the code at {reported}: no statement of this checkout prints the message"
  zh: "{reported} 处的代码：此源码中没有语句会输出该报错"
site_ambiguous:
  en: "the raising site: {places} all print this message"
  zh: 报错位置：{places} 都会输出该报错
use_matching_checkout:
  en: pass --source with a checkout of the version that ran
  zh: 用 --source 指定与运行版本一致的源码
use_log:
  en: diagnose the run's log, which names the file and line
  zh: 对该次运行的日志做诊断，其中记录了文件和行号
stopped_at:
  en: It stopped in {function}, at {place}.
  zh: 程序停在 {function} 中的 {place}。
stopped_in:
  en: It stopped in {function}, which starts at {place}; the stack does not give the line.
  zh: 程序停在 {function} 中（函数始于 {place}），调用栈未给出具体行。
through_accessor:
  en: That called {callee}, which only reads a member, so the object was probably null or freed.
  zh: 此处调用的 {callee} 只读取成员，因此该对象很可能为空或已被释放。
through_callee:
  en: It was inside its call of {callee}.
  zh: 当时正在执行它调用的 {callee}。
stopped_in_pass:
  en: It stopped somewhere under {pass}::RunOnFunction ({place}); the evidence does not show where.
  zh: 程序停在 {pass}::RunOnFunction（{place}）之下的某处，现有证据无法确定具体位置。
last_logged:
  en: The last line was logged from {place}.
  zh: 最后一条日志来自 {place}。
pass_ensures:
  en: "{pass} must finish with this true: {ensures}"
  zh: "{pass} 结束时必须满足：{ensures}"
compiler_bug:
  en: "This is a bug in PyPTO's {pass} pass: fix it there, or report it with this case."
  zh: 这是 PyPTO 中 {pass} Pass 的缺陷：请在该 Pass 中修复，或附上本案例反馈。
pass_files:
  en: Its source is {files}.
  zh: 其源码位于 {files}。
restore:
  en: "It has to keep this rule: {rule}"
  zh: 它必须遵守的规则：{rule}
workaround:
  en: "An untried workaround: {workaround}"
  zh: 未经验证的规避方法：{workaround}
no_workaround:
  en: No option avoids this pass; another tile shape may keep the kernel off the faulty path.
  zh: 没有选项可以绕开该 Pass；换用其他 tile 形状可能避开有问题的分支。
fix_tries_workarounds:
  en: "Meanwhile, `ptodiag fix` tries options and tiles that may keep the kernel off the faulty path, and offers one only if the command then passes."
  zh: "在此之前，`ptodiag fix` 会尝试可能避开问题分支的选项和 tile，只有命令随后执行通过才会给出。"
way_round:
  en: "This only works round the bug in {pass}, and may cost speed."
  zh: "这只是规避了 {pass} 的缺陷，性能可能下降。"
