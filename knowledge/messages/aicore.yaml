retcode: {en: "The task ended with retcode {retcode}.", zh: "任务以 retcode {retcode} 结束。"}
retcode_meaning: {en: "The task ended with retcode {retcode} ({meaning}).", zh: "任务以 retcode {retcode}（{meaning}）结束。"}
task_kernel: {en: "Its kernel is {kernel}.", zh: "其 kernel 为 {kernel}。"}
raw_pc: {en: "The runtime reports {pc}.", zh: "runtime 报告 {pc}。"}
next_group: {en: "Another fault: {cores} {position}.", zh: "另一处故障：{cores} {position}。"}
cores: {en: "The hardware stopped {cores}.", zh: "硬件停止了 {cores}。"}
error_code: {en: "The core's error code is {error_code}.", zh: "核的错误码为 {error_code}。"}
error_text: {en: "The core's error: {meaning}.", zh: "核的错误：{meaning}。"}
error_code_text: {en: "The core's error code is {error_code}: {meaning}.", zh: "核的错误码为 {error_code}：{meaning}。"}
stopped_at: {en: "It stopped at {position}.", zh: "停止位置为 {position}。"}
stopped_in_kernel: {en: "It stopped in a generated kernel, at {position}.", zh: "停止位置在生成的 kernel 中：{position}。"}
stopped_in_framework:
  en: It stopped in PyPTO's own code on the core and not in a generated kernel, at {position}.
  zh: 停止位置在 PyPTO 框架的 AICore 代码中，而非生成的 kernel：{position}。
instruction: {en: "The instruction is in {frame}.", zh: "出错指令位于 {frame}。"}
kernel_line: {en: "That is {line}.", zh: "即 {line}。"}
aicpu_said: {en: "The AICPU logged: {message}", zh: "AICPU 日志：{message}"}
ub_read: {en: "{place} reads UB in a cube kernel.", zh: "{place} 在 Cube kernel 中读取了 UB。"}
maybe_ub_read:
  en: If a print in a cube (_aic) kernel reads a value from UB, as AiCoreLogF can, remove it. A cube core cannot address UB, and traps with this error.
  zh: 若 Cube（_aic）kernel 中有打印语句（如 AiCoreLogF）读取了 UB 的值，请删除：Cube 核无法寻址 UB，会触发此错误。
read_device_log:
  en: Diagnose the device's log too (debug/device-N under ASCEND_PROCESS_LOG_PATH or ~/ascend/log). It tells an old CANN from a runtime assertion and a scheduler timeout.
  zh: 请同时诊断 device 日志（ASCEND_PROCESS_LOG_PATH 或 ~/ascend/log 下的 debug/device-N），据此可区分 CANN 过旧、运行时断言和调度超时。

cores_title: {en: "The cores, grouped by fault", zh: 按故障分组的核}
more_groups: {en: "{count} more {count|group is|groups are} listed by inspect_kernel's action \"symbolize\".", zh: "另有 {count} 组，可用 inspect_kernel 的 symbolize 动作查看。"}
chain_title: {en: "Inlined calls at the PC, innermost first", zh: PC 处的内联调用链（由内到外）}
causes_title: {en: Possible causes, zh: 可能原因}
causes_text: {en: "Ordered by the signs that speak for each. None is confirmed until its check has been run.", zh: "按支持各原因的迹象排序；执行相应检查之前，均未得到确认。"}
column_cores: {en: Cores, zh: 核}
column_position: {en: Position, zh: 位置}
column_error: {en: Error, zh: 错误}
column_function: {en: Function, zh: 函数}
column_place: {en: Place, zh: 位置}
column_cause: {en: Cause, zh: 原因}
column_signs: {en: Signs, zh: 迹象}
column_check: {en: Check, zh: 检查方法}

cause_bounds: {en: An access out of bounds, zh: 内存越界访问}
check_bounds:
  en: Check the offsets, indices and valid_shape of the views near the op against the real tensors. debug_options runtime_debug_mode 4 traps at the first access outside a GM tensor.
  zh: 对照实际 tensor 检查该算子附近 view 的偏移、索引和 valid_shape。将 debug_options 的 runtime_debug_mode 设为 4，可在首次越界访问 GM tensor 时触发 trap。
cause_dependency: {en: A lost dependency, zh: 数据依赖边丢失}
check_dependency:
  en: Rerun a few times, as a lost dependency comes and goes. debug_options runtime_debug_mode 3 dumps the data that verifies the dependencies.
  zh: 多跑几次：依赖丢失通常时有时无。将 debug_options 的 runtime_debug_mode 设为 3，可转储用于校验依赖的数据。
cause_tiling: {en: Tiling or shapes that do not fit the kernel, zh: Tiling/Shape 参数与 kernel 不匹配}
check_tiling:
  en: Compare the arguments' shapes and dtypes with the kernel's signature and tiles, and print the op's shapes with aicore_print.
  zh: 将实参的 shape、dtype 与 kernel 的签名及 tile 设置对照，并用 aicore_print 打印该算子的 shape。
cause_framework: {en: The MACHINE scheduling framework, zh: MACHINE 调度框架自身问题}
check_framework:
  en: Rerun in single-commit mode for an exact PC. If it is still in the framework, send the report, the logs and the dumped binary to PyPTO's MACHINE maintainers.
  zh: 开启 singlecommit 模式重跑以获得准确的 PC；若仍停在框架中，请将报告、日志和转储的二进制反馈给 PyPTO 的 MACHINE 维护者。
no_sign: {en: none, zh: 无}
sign_bounds_trap: {en: a bounds check trapped, zh: 越界检查触发了 trap}
sign_bad_address: {en: the core reports a bad address, zh: 核报告地址非法}
sign_unaligned: {en: the core reports a misalignment, zh: 核报告未对齐}
sign_in_framework: {en: the PC is in the framework, zh: PC 位于框架代码中}
sign_timeout: {en: the task waited until it timed out, zh: 任务一直等待直至超时}
sign_in_kernel: {en: the PC is in a generated kernel, zh: PC 位于生成的 kernel 中}
sign_copy: {en: the instruction moves data, zh: 出错指令是数据搬运}
sign_wait: {en: the instruction waits for another pipe, zh: 出错指令在等待其他流水}
sign_compute: {en: the instruction computes on tiles, zh: 出错指令是 tile 计算}
sign_same_place: {en: several cores stop at the same PC, zh: 多个核停在同一 PC}
sign_many_places: {en: cores stop at many different PCs, zh: 各核停在多个不同的 PC}

need_pc: {en: "The cores' PC and symbol records (kernel_symbol_locator in CANN's plog)", zh: "各核的 PC 与符号记录（CANN plog 中的 kernel_symbol_locator）"}
need_binary: {en: "The dumped kernel binary, under ASCEND_WORK_PATH/extra-info/data-dump", zh: "转储的 kernel 二进制（位于 ASCEND_WORK_PATH/extra-info/data-dump）"}
get_binary:
  en: ptodiag inspect-kernel symbolize --object BINARY --address {offset}
  zh: ptodiag inspect-kernel symbolize --object 二进制文件 --address {offset}
need_line: {en: The source line at the PC, zh: PC 对应的源码行}
need_device_log: {en: The device's log, zh: device 日志}

print_warned: {en: "The print code on core {core} gave up, with a warning.", zh: "核 {core} 上的打印代码给出告警后放弃了输出。"}
print_cut:
  en: On core {core}, a call asked for {count} elements of "{name}", and its output ends before index {last}.
  zh: 核 {core} 上有调用要求打印“{name}”的 {count} 个元素，而输出在下标 {last} 之前中断。
print_unaligned: {en: "The staging address is {address}, which is not a multiple of 32.", zh: "staging 地址为 {address}，不是 32 的倍数。"}
stopped_at_unknown:
  en: "It stopped at {position}, where the binary has no symbol, so the place is unknown."
  zh: "停止位置为 {position}，二进制在该处没有符号，因此位置未知。"
registers:
  en: "Its error registers are {error_registers}."
  zh: "其错误寄存器为 {error_registers}。"
foreign_kernel:
  en: "PyPTO's jit did not make that kernel, so the fault is in another library's."
  zh: "该 kernel 不是 PyPTO 的 jit 生成的，故障发生在其他库的 kernel 中。"
ask_its_library:
  en: "Find the op that launches that kernel, with ASCEND_LAUNCH_BLOCKING=1, and check its inputs. If a PyPTO kernel computed them, check that one with ptodiag check-values."
  zh: "请设置 ASCEND_LAUNCH_BLOCKING=1，找出下发该 kernel 的算子并检查其输入。若这些输入由 PyPTO kernel 算出，请用 ptodiag check-values 检查那个 kernel。"
replay_script:
  en: "If your PyPTO has lib/scripts/debug_aicore_error.py, run it with -p and the run's ASCEND_WORK_PATH. It replays the kernel alone on the card, which tells bad input from a missing synchronisation and from the scheduler."
  zh: "若你的 PyPTO 带有 lib/scripts/debug_aicore_error.py，可用 -p 指定本次运行的 ASCEND_WORK_PATH 来执行它。它会在卡上单独重放该 kernel，从而区分输入异常、核内同步缺失和调度问题。"
