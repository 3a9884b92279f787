basics:
  en: Basic information
  zh: 基本信息
location:
  en: Error location
  zh: 错误位置
message:
  en: Error message
  zh: 错误信息
analysis:
  en: Cause analysis
  zh: 原因分析
fixes:
  en: Fix suggestions
  zh: 修复建议
appendix:
  en: Appendix
  zh: 附录
colon:
  en: ":"
  zh: "："
item:
  en: Item
  zh: 项目
value:
  en: Value
  zh: 内容
headline:
  en: "Failed in {where}: {what}"
  zh: "{where}失败：{what}"
headline_environment:
  en: "Failed: something is missing from the environment, or mismatched"
  zh: 失败：运行环境有缺失或不匹配
headline_unplaced:
  en: "Failed at a stage that is not shown: {what}"
  zh: 失败（阶段不明）：{what}
headline_outside:
  en: Failed outside PyPTO
  zh: 在 PyPTO 之外失败
code_and_category:
  en: "{code}, {category}"
  zh: "{code}，{category}"
verdict_ok:
  en: No failure
  zh: 未发现失败
verdict_inconclusive:
  en: Inconclusive
  zh: 无法判定
fault:
  en: At fault
  zh: 问题归属
fault_unknown:
  en: not established
  zh: 尚未确定
fault_user:
  en: the script or its settings
  zh: 用户脚本或其配置
fault_compiler:
  en: a bug in PyPTO
  zh: PyPTO 自身的缺陷
fault_environment:
  en: the environment
  zh: 运行环境
confidence:
  en: Confidence
  zh: 置信度
confidence_guess:
  en: a guess
  zh: 推测
confidence_likely:
  en: likely
  zh: 很可能
confidence_confirmed:
  en: confirmed by the graph, the source or a rerun
  zh: 已由计算图、源码或重跑确认
case:
  en: Case
  zh: 案例
command:
  en: Command
  zh: 复现命令
folder:
  en: Working folder
  zh: 工作目录
setup:
  en: Set-up script
  zh: 环境脚本
environment:
  en: Added environment
  zh: 附加环境变量
exit_status:
  en: Exit status
  zh: 退出状态
not_recorded:
  en: not recorded
  zh: 未记录
ending_exited:
  en: "{status}, after {seconds} s"
  zh: "{status}（耗时 {seconds} 秒）"
ending_signalled:
  en: "{status} (a signal), after {seconds} s"
  zh: "{status}（被信号终止，耗时 {seconds} 秒）"
ending_timed-out:
  en: timed out after {seconds} s
  zh: "{seconds} 秒后超时"
ending_interrupted:
  en: interrupted after {seconds} s
  zh: "{seconds} 秒后被中断"
ending_memory-limit:
  en: stopped by ptodiag at its memory limit, after {seconds} s
  zh: "{seconds} 秒后因超出内存上限被 ptodiag 终止"
ending_disk-limit:
  en: stopped by ptodiag at its disk limit, after {seconds} s
  zh: "{seconds} 秒后因超出磁盘用量上限被 ptodiag 终止"
ending_unknown:
  en: "none: still running, or ptodiag was killed"
  zh: 无：仍在运行，或 ptodiag 被终止
input:
  en: Input
  zh: 输入
run:
  en: Run
  zh: 所选运行
one_of_runs:
  en: "{run} (passed over: {older})"
  zh: "{run}（已略过：{older}）"
versions:
  en: Versions
  zh: 版本
checkout:
  en: PyPTO source
  zh: PyPTO 源码
debug_settings:
  en: Debug settings
  zh: 调试开关
settings_seen:
  en: "INFO log: {log}; pass dumps: {dumps}"
  zh: INFO 日志：{log}；pass 计算图：{dumps}
seen:
  en: present
  zh: 有
not_seen:
  en: none seen
  zh: 未见
component:
  en: Component
  zh: 组件
raised_at:
  en: Raised at
  zh: 抛出位置
running_pass:
  en: Running pass
  zh: 正在执行的 pass
culprit:
  en: Culprit pass
  zh: 引入问题的 pass
candidates:
  en: Candidate passes
  zh: 可疑的 pass
function:
  en: Function
  zh: 函数
ops:
  en: Ops
  zh: 相关算子
peers:
  en: Processes
  zh: 进程
first_peer:
  en: "{count} failed alike, in this order: {peers}"
  zh: 共 {count} 个出现相同失败，按先后为：{peers}
code:
  en: Code
  zh: 错误码
printed_as:
  en: Printed as
  zh: 日志中写作
category:
  en: Category
  zh: 异常类型
matched_rule:
  en: Matched rule
  zh: 分类依据（规则）
time:
  en: Time
  zh: 时间
tag:
  en: Log tag
  zh: 日志标签
category_other:
  en: other
  zh: 其他
category_config:
  en: config
  zh: 参数配置异常
category_constraint:
  en: constraint
  zh: 约束违反
category_segfault:
  en: crash
  zh: 崩溃（段错误等）
category_missing-attribute:
  en: missing attribute
  zh: 属性缺失
category_cycle:
  en: cycle
  zh: 计算图成环
category_out-of-range:
  en: out of range
  zh: 索引越界
category_capacity:
  en: capacity
  zh: 容量不足
category_undefined-symbol:
  en: undefined symbol
  zh: 符号未定义
category_stack-frame:
  en: stack frame
  zh: 栈帧超限
category_dtype-mismatch:
  en: dtype mismatch
  zh: 数据类型不匹配
category_target-mismatch:
  en: target mismatch
  zh: 核类型不匹配
category_link:
  en: link
  zh: 链接失败
category_device-exception:
  en: device exception
  zh: 设备异常
category_timeout:
  en: timeout
  zh: 超时
category_precision:
  en: precision
  zh: 精度问题
category_environment:
  en: environment
  zh: 环境问题
no_failure:
  en: No failure was found.
  zh: 未发现失败。
no_error_printed:
  en: The run printed no error. These are its last signs of life.
  zh: 运行没有输出任何报错。以下是它最后留下的记录。
cascade:
  en: Errors that followed from it ({count})
  zh: 由此引发的连带报错（{count}）
harmless:
  en: Errors that did not stop the run ({count})
  zh: 未导致失败的报错（{count}）
backtrace:
  en: Native backtrace
  zh: C++ 调用栈
traceback:
  en: Python traceback
  zh: Python 异常栈
symptom:
  en: Symptom
  zh: 现象
trigger:
  en: Trigger
  zh: 触发位置
state:
  en: Abnormal state
  zh: 状态异常
rule:
  en: Violated rule
  zh: 违反规则
link_missing:
  en: There is no evidence for this link.
  zh: 此环节没有证据。
kind_log:
  en: Log
  zh: 日志
kind_source:
  en: PyPTO source
  zh: PyPTO 源码
kind_script:
  en: Your script
  zh: 用户脚本
kind_graph:
  en: Graph
  zh: 计算图
kind_kernel:
  en: Generated kernel
  zh: 生成的 kernel
kind_document:
  en: PyPTO docs
  zh: PyPTO 文档
kind_knowledge:
  en: ptodiag's rule
  zh: ptodiag 规则
probed:
  en: Evidence from reruns
  zh: 补充诊断
first_symptom:
  en: First symptom
  zh: 首次外显现象
extra_means:
  en: Extra means
  zh: 补充诊断手段
final_evidence:
  en: Final evidence
  zh: 最终异常证据
temporary_dump:
  en: Temporary dump
  zh: 临时补打的计算图
dump_is_temporary:
  en: "{path} (taken in the middle of the pass; not an After dump)"
  zh: "{path}（在 pass 执行中途生成，并非 After 图）"
timeline:
  en: Passes
  zh: Pass 执行顺序
timeline_legend:
  en: In running order. A dashed pass left the graph unchanged.
  zh: 按执行顺序排列；虚线表示该 pass 未改变计算图。
mark_culprit:
  en: culprit
  zh: 引入问题
mark_reporter:
  en: failed here
  zh: 在此失败
mark_candidate:
  en: candidate
  zh: 可疑
caller_analysis:
  en: The caller's own analysis (not ptodiag's)
  zh: 调用方补充的分析（非 ptodiag 的结论）
caller_fix:
  en: "From the caller:"
  zh: 来自调用方：
missing:
  en: Missing evidence
  zh: 缺少的证据
missing_what:
  en: Missing
  zh: 缺失内容
missing_how:
  en: How to get it
  zh: 获取方式
nothing_to_fix:
  en: Nothing to fix.
  zh: 无需修复。
no_fix:
  en: The evidence supports no specific fix.
  zh: 现有证据不足以给出具体的修复方案。
to_verify:
  en: After the change, verify it with
  zh: 修改后可用以下命令验证：
checks:
  en: Checks of this report
  zh: 报告校验
check:
  en: Check
  zh: 校验项
result:
  en: Result
  zh: 结果
passed:
  en: passed
  zh: 通过
check_format:
  en: Format
  zh: 格式
check_evidence-chain:
  en: Evidence chain
  zh: 证据链
check_actionable-fix:
  en: Actionable fix
  zh: 可执行性
lacks_section:
  en: The section "{section}" is absent or empty.
  zh: 缺少“{section}”章节，或其内容为空。
lacks_links:
  en: "No evidence for: {links}."
  zh: 以下环节没有证据：{links}。
lacks_caller_evidence:
  en: The caller's analysis cites no evidence (FILE:LINE).
  zh: 调用方的分析没有引用证据（FILE:LINE）。
bad_citations:
  en: "These citations name no existing line: {citations}."
  zh: 以下引用没有对应的文件行：{citations}。
lacks_fix:
  en: No fix names a place, a value or a command.
  zh: 没有任何修复建议给出具体的位置、取值或命令。
vague_fix:
  en: The caller's fix "{fix}" gives no command, and names no file, symbol, pass or option of this case. Name what to change, and cite its line as evidence.
  zh: 调用方的建议“{fix}”既没有给出命令，也没有提到本案例中的文件、符号、Pass 或选项。请指明要修改的内容，并把所在行作为证据引用。
returns:
  en: Steps repeated
  zh: 回退记录
back_to:
  en: Went back to
  zh: 回退到
action:
  en: What was done
  zh: 补充动作
attempts:
  en: Runs
  zh: 运行记录
purpose:
  en: Purpose
  zh: 目的
files:
  en: Files
  zh: 相关文件
logs:
  en: Logs
  zh: 日志
consoles:
  en: Console
  zh: 控制台输出
outputs:
  en: Dumps and kernels
  zh: 计算图与 kernel
read:
  en: Read
  zh: 已读取
amount:
  en: "{bytes} bytes, {errors} {errors|error|errors}"
  zh: "{bytes} 字节，{errors} 条报错"
unread:
  en: Not read
  zh: 未能读取
picture_legend:
  en: "▶ named by the error, ＋ added, － removed, Δ changed."
  zh: "▶ 报错中提到，＋ 新增，－ 删除，Δ 有变化。"
part_frontend:
  en: the frontend
  zh: 前端
part_pass:
  en: a pass
  zh: "pass "
part_codegen:
  en: CodeGen
  zh: "CodeGen "
part_machine:
  en: the runtime (machine)
  zh: 运行时（machine）
part_simulation:
  en: the simulator
  zh: 仿真
part_distributed:
  en: communication
  zh: 分布式通信
part_verify:
  en: verification
  zh: 精度校验
part_vector:
  en: a vector op
  zh: vector 算子
part_matmul:
  en: a matmul
  zh: "matmul "
part_conv:
  en: a convolution
  zh: 卷积
part_aicore:
  en: an AICore
  zh: "AICore "
part_environment:
  en: the environment
  zh: 运行环境
part_named_pass:
  en: pass {pass}
  zh: "{pass} pass "
tests:
  en: "Tests"
  zh: "测试"
what_failed:
  en: "What failed"
  zh: "失败原因"
nth_failure:
  en: "Failure {number} of {count}"
  zh: "第 {number} 个失败（共 {count} 个）"
nth_failure_in:
  en: "Failure {number} of {count}: {tests}"
  zh: "第 {number} 个失败（共 {count} 个）：{tests}"
fallout:
  en: "Fallout: it failed only because an earlier failure left PyPTO broken."
  zh: "连带失败：仅因前面的失败使 PyPTO 处于异常状态。"
