# The problems of a print call. Their keys are shown as ids.
unbalanced:
  en: The brackets or quotes of {function} do not close.
  zh: "{function} 的括号或引号没有闭合。"
context:
  en: The first argument of {function} must be param->ctx.
  zh: "{function} 的第一个参数必须是 param->ctx。"
unknown_function:
  en: There is no {function}. The print functions are AiCoreLogF, AiCorePrintShape, AiCorePrintGmTensor, AiCorePrintUbTensor, AiCorePrintL1Tensor and AiCorePrintL0CTensor.
  zh: 没有 {function} 这个接口。打印接口有 AiCoreLogF、AiCorePrintShape、AiCorePrintGmTensor、AiCorePrintUbTensor、AiCorePrintL1Tensor 和 AiCorePrintL0CTensor。
not_in_version:
  en: The installed PyPTO has no {function}. Print the GM tensor instead.
  zh: 已安装的 PyPTO 没有 {function}，请改为打印 GM tensor。
argument_count:
  en: "{function} has {given} arguments here, and takes {wanted}."
  zh: "{function} 此处有 {given} 个参数，应为 {wanted} 个。"
format_arguments:
  en: The format has {wanted} conversions for {given} values.
  zh: 格式串中有 {wanted} 个占位符，却传入了 {given} 个值。
ub_on_cube:
  en: "{function} does not compile in a cube (AIC) kernel, which cannot read UB. Print in the vector kernel, or print the copy in GM."
  zh: Cube（AIC）kernel 无法读取 UB，{function} 在其中无法编译。请在 Vector kernel 中打印，或打印 GM 上的副本。
cube_memory_on_vector:
  en: "{function} works only in a cube (AIC) kernel."
  zh: "{function} 只能用于 Cube（AIC）kernel。"
ub_read_on_cube:
  en: This reads a value from UB in a cube (AIC) kernel. It compiles, and then traps with error 271. Print the address with %p, or print the value in the vector kernel.
  zh: 此处在 Cube（AIC）kernel 中读取 UB 的值：能通过编译，但运行时会触发 error 271。请只用 %p 打印地址，或到 Vector kernel 中打印该值。
ub_copy_on_cube:
  en: "{function} does not compile in a cube (AIC) kernel, which has no DMA out of UB. Copy and print in the vector kernel."
  zh: Cube（AIC）核没有从 UB 搬出的 DMA，{function} 在其中无法编译。请在 Vector kernel 中搬运并打印。
l1_on_950:
  en: Ascend 950 has no AiCorePrintL1Tensor (SUPPORT_L1_COPY is 0). Print the GM tensor that was loaded.
  zh: Ascend 950 没有 AiCorePrintL1Tensor（SUPPORT_L1_COPY 为 0），请改为打印被加载的 GM tensor。
fp8_off_950:
  en: Only Ascend 950 prints {type} (SUPPORT_FP8_HF8_PRINT). Cast to uint8_t to see the raw bytes.
  zh: 仅 Ascend 950 支持打印 {type}（SUPPORT_FP8_HF8_PRINT）。可转为 uint8_t 查看原始字节。
unsupported_type:
  en: "{type} cannot be printed. The types are float, half, bfloat16_t, the integers of 8 to 64 bits, and on Ascend 950 FP8 and HiFloat8."
  zh: 无法打印 {type}。支持 float、half、bfloat16_t、8 至 64 位整数，Ascend 950 还支持 FP8 与 HiFloat8。
address_space:
  en: "{function} takes a {space} pointer."
  zh: "{function} 需要 {space} 指针。"
other_memory:
  en: "{tile} is in {memory}, which {function} does not read."
  zh: "{tile} 位于 {memory}，{function} 无法读取该存储。"
other_type:
  en: "{tile} holds {actual}, so as {type} its values will be reinterpreted."
  zh: "{tile} 的元素类型是 {actual}，按 {type} 打印会重新解释其数值。"
empty_range:
  en: "The range is empty: the end ({end}) comes first in the call, and the beginning ({begin}) after it."
  zh: 打印范围为空：调用中先写 end（{end}），再写 begin（{begin}）。
beyond_tile:
  en: The range ends at {end}, past the {elements} elements that are there.
  zh: 打印范围到 {end} 为止，超出了实际的 {elements} 个元素。
overflows:
  en: "{count} elements overflow a core's print buffer of {buffer} bytes, which holds {fit} at most in a whole run."
  zh: "{count} 个元素会使单核打印缓冲区（{buffer} 字节）溢出，整次运行最多容纳 {fit} 个。"
staging_null:
  en: The staging address is null, so nothing will be printed. Use param->funcData->workspaceAddr.
  zh: staging 地址为空，将不会有任何输出。请使用 param->funcData->workspaceAddr。
staging_unaligned:
  en: The staging address {staging} is {bytes} bytes past a multiple of 32, so nothing will be printed.
  zh: staging 地址 {staging} 比 32 的整数倍多 {bytes} 字节，将不会有任何输出。
staging_unknown:
  en: The staging address {staging} must be a multiple of 32, which cannot be seen from the code.
  zh: staging 地址 {staging} 必须是 32 的倍数，但无法从代码中确认。
undeclared:
  en: The kernel declares no tile {tile}.
  zh: 该 kernel 中没有声明 {tile}。
declared_later:
  en: "{tile} is not declared until line {line}."
  zh: "{tile} 到第 {line} 行才声明。"

no_printer:
  en: "{tile} is in {memory}, which cannot be printed. Print the tile that it was copied from."
  zh: "{tile} 位于 {memory}，无法打印。请打印其搬运来源。"
outside_body:
  en: Line {line} is outside the kernel's function. A call can follow lines {first} to {last}.
  zh: 第 {line} 行不在 kernel 函数体内。打印调用可加在第 {first} 至 {last} 行之后。

# Why a run printed nothing.
silent_disabled:
  en: ENABLE_AICORE_PRINT is 0 in the installed {header}. The action "setup" switches it on and rebuilds.
  zh: 已安装的 {header} 中 ENABLE_AICORE_PRINT 为 0。setup 动作可将其打开并重新编译。
silent_maybe_disabled:
  en: The installed headers are not at hand. PyPTO must have been rebuilt and reinstalled with ENABLE_AICORE_PRINT 1, as the action "setup" does.
  zh: 无法查看已安装的头文件。须以 ENABLE_AICORE_PRINT 为 1 重新编译并安装 PyPTO（setup 动作可完成）。
silent_no_call:
  en: No kernel of this run has a print call. PyPTO overwrites edited kernels unless force_overwrite is false and fixed_output_path is true, as in reproduce's aicore-print profile.
  zh: 本次运行的 kernel 中没有打印调用。除非 force_overwrite 为 false 且 fixed_output_path 为 true（reproduce 的 aicore-print 配置即如此），PyPTO 会覆盖修改过的 kernel。
silent_level:
  en: The logs have no INFO record, and print output is logged at INFO. Set ASCEND_GLOBAL_LOG_LEVEL=1 and ASCEND_PROCESS_LOG_PATH.
  zh: 日志中没有 INFO 记录，而打印内容以 INFO 级别输出。请设置 ASCEND_GLOBAL_LOG_LEVEL=1 和 ASCEND_PROCESS_LOG_PATH。
silent_no_buffers:
  en: The host set up no print buffers ("no buffers, skip"), so this build or run mode has printing off.
  zh: host 侧没有分配打印缓冲区（“no buffers, skip”），说明当前构建或运行模式未开启打印。
silent_otherwise:
  en: Otherwise the call was never reached, the core trapped before its buffer was read, or a log is missing. Up to v9.1.0 the records are in debug/device-N, and later in debug/plog, where grep DumpAicoreLog does not find them.
  zh: 此外可能是：调用未被执行、核在缓冲区被读取前已异常，或缺少日志。v9.1.0 及以前记录在 debug/device-N 中，之后的版本在 debug/plog 中，且无法用 grep DumpAicoreLog 搜到。

# aicore_print
code_or_tensor: {en: Give either code or tensor., zh: 请给出 code 或 tensor 之一。}
no_call: {en: The code has no call of AiCoreLogF or an AiCorePrint function., zh: 代码中没有 AiCoreLogF 或 AiCorePrint 系列调用。}
which_line: {en: "Give line, after which the call is added.", zh: "请给出 line，打印调用将加在该行之后。"}
sound: {en: No problem was found., zh: 未发现问题。}
problems: {en: "Problems: {count}.", zh: "发现 {count} 个问题。"}
site_unknown:
  en: The rules for a core type or a platform were checked only if kernel, core or platform names it.
  zh: 与核类型、平台有关的规则，只有通过 kernel、core 或 platform 指明后才会检查。
not_added: {en: "The call was not added, as it would not work.", zh: "该调用无法正常工作，因此未添加。"}
added:
  en: The call is at {place}, and the lines after it have moved down. The action "remove" undoes it.
  zh: 调用已加在 {place}，其后各行随之下移。可用 remove 动作撤销。
not_kept:
  en: This kernel is in one run's own folder, so the next run will not compile it. Reproduce with the aicore-print profile first, and add the call there.
  zh: 该 kernel 位于单次运行的目录中，下次运行不会编译它。请先用 aicore-print 配置复现，再在那里添加调用。
needs_checkout:
  en: Printing is switched on by rebuilding PyPTO. Name its checkout with source.
  zh: 开启打印需要重新编译 PyPTO，请用 source 参数指定源码目录。
no_switch: {en: "No header in {path} defines ENABLE_AICORE_PRINT.", zh: "{path} 中没有头文件定义 ENABLE_AICORE_PRINT。"}
set_up:
  en: ENABLE_AICORE_PRINT is 1 in {header}, and PyPTO was rebuilt. The action "remove" puts the header back.
  zh: "{header} 中的 ENABLE_AICORE_PRINT 已为 1，PyPTO 已重新编译。可用 remove 动作还原该头文件。"
still_edited:
  en: Printing is still on in {header}. Call "setup" again, or "remove" to put it back.
  zh: "{header} 中的打印开关仍处于打开状态。可再次执行 setup，或用 remove 还原。"
removed: {en: "Files put back: {count}.", zh: "已还原 {count} 个文件。"}
still_installed: {en: The installed PyPTO keeps printing on until it is rebuilt., zh: 已安装的 PyPTO 在重新编译前仍开启打印。}
silent: {en: The run has no AICore print output., zh: 本次运行没有 AICore 打印输出。}
read: {en: "Printed tensors: {tensors}. Other records: {texts}.", zh: "共打印 {tensors} 个 tensor，另有 {texts} 条其他记录。"}
overflowed:
  en: "Output was lost to a full buffer (warnings: {count}). Print less, or raise PRINT_BUFFER_SIZE in aicpu_common.h and rebuild."
  zh: 缓冲区已满导致输出丢失（{count} 条告警）。请减少打印量，或调大 aicpu_common.h 中的 PRINT_BUFFER_SIZE 后重新编译。
refused:
  en: A call printed nothing, as its staging address is null or not a multiple of 32. Use param->funcData->workspaceAddr.
  zh: 有调用因 staging 地址为空或不是 32 的倍数而没有输出。请使用 param->funcData->workspaceAddr。
no_such_tensor: {en: 'No value of a tensor named "{name}" was printed.', zh: "没有打印过名为“{name}”的 tensor 的值。"}
values: {en: 'The values of "{name}", from each index on.', zh: "“{name}”自各下标起的值。"}
