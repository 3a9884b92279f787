# Faults on the NPU. Among causes the earlier rule wins, so the specific ones come first.
- id: device-cann-too-old
  match: '(?P<entry>\w*TileFwk\w+) api success, but func is nullptr'
  role: cause
  category: environment
  component: environment
  fault: environment
  summary: {en: "The device has no entry point {entry}: CANN or the driver is older than PyPTO supports.", zh: "device 侧没有入口 {entry}：CANN 或驱动低于 PyPTO 支持的版本。"}
  rule: {en: "PyPTO needs CANN 8.5.0 and driver 25.2.0, or later.", zh: "PyPTO 要求 CANN 8.5.0、驱动 25.2.0 及以上。"}
  fixes: [{en: "Read /usr/local/Ascend/driver/version.info and the toolkit's opp/version.info, and upgrade whichever is older.", zh: "查看 /usr/local/Ascend/driver/version.info 和 toolkit 的 opp/version.info，升级不满足要求的一方。"}]
  docs: [func is nullptr]
  analyser: device
  examples: ["Get KFC DynTileFwkKernelServerInit api success, but func is nullptr: (null)"]
- id: device-hardware
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?P<retcode>5070(?:10|13|5[3-7]))\b'
  role: cause
  category: device-exception
  component: aicore
  fault: environment
  summary: {en: "The device or its link failed (retcode {retcode}).", zh: "设备或其链路发生故障（retcode {retcode}）。"}
  fixes: [{en: "Check the card with npu-smi info, and run on another. In a distributed run, diagnose the rank that failed first.", zh: "用 npu-smi info 检查该卡并换卡重试；分布式运行请先诊断最早失败的 rank。"}]
  analyser: device
  examples: ["[Error]: hbm Multi-bit ECC error, device_id: 0, retcode: 507054, kernelName: (Null)"]
- id: device-core-hardware
  match: 'errorStr: ?(?P<reason>[^.\n]*(?:\bECC\b|[Pp]arity)[^.\n]*)'
  role: cause
  category: device-exception
  component: aicore
  fault: environment
  summary: {en: "The core's hardware failed, whatever the kernel does: {reason}.", zh: "核的硬件发生故障，与 kernel 无关：{reason}。"}
  fixes:
    - {en: "Run on another card. Check this one with npu-smi info -t ecc and -t health, and tell whoever looks after the machine.", zh: "请换一张卡运行。用 npu-smi info -t ecc 和 -t health 检查这张卡，并告知机器的维护人员。"}
  analyser: device
  examples: ["errorStr: A multi-bit ECC error occurs when CUBE reads L0A. See the RAS alarm handling."]
- id: device-instruction-address
  match: 'errorStr: ?(?:CCU instruction address check|The address of instruction is illegal)'
  role: cause
  category: device-exception
  component: aicore
  summary: {en: "A kernel trapped on the AICore, which was sent to an instruction that is not there.", zh: "kernel 在 AICore 上触发异常：核跳转到了无效的指令地址。"}
  fixes:
    - {en: "Users have met this with a cube tile larger than its matrix. In set_cube_tile_shapes, keep kL0 at most the real K, and the other sizes near the real M and N.", zh: "用户曾在 Cube tile 大于矩阵本身时遇到此错误。请在 set_cube_tile_shapes 中让 kL0 不超过实际的 K，其余取值接近实际的 M 和 N。"}
    - {en: "It also follows from a stale kernel binary or an overwritten stack. Delete kernel_aicore and the output folder, and check the offsets of the views and stores.", zh: "kernel 二进制过期或栈被踩也会导致此错误。请删除 kernel_aicore 和 output 目录，并检查各 view 和写回的偏移。"}
  analyser: device
  examples: ["errorStr: CCU instruction address check error."]
- id: device-aicore-timeout
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?:5070(?:14|34|48)|0x25)\b|\b(?:aicore|vector core) timeout'
  role: cause
  category: timeout
  component: aicore
  summary: {en: "A kernel did not finish on the AICore in time.", zh: "kernel 在 AICore 上执行超时。"}
  rule: &ends {en: "Every task must end within the device's time limit; a wait whose signal never comes does not.", zh: "每个任务都须在设备时限内结束；等不到信号的任务永远不会结束。"}
  analyser: device
  examples: ["[Error]: aicore timeout, device_id: 0, retcode: 507014, kernelName: k", "taskid: 0, deviceid: 2, retcode: 507034"]
- id: device-aicore-exception
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?:5070(?:1[156]|3[56]|4[2-59]|50)|0x26|0x31)\b|\b(?:aicore|aivec|aivector|vector core)(?: error| trap)? exception|exception (?:of )?(?:fftsplus )?(?:aicore|aivec|aivector|ffts_plus) error|errorStr: |\[Dump\]\[Exception\]|Error (?:register|PC|symbol) information|error symbol information|\[Symbolize\]|Group\[\d+\] (?:oFile|outerSrc|cores)='
  role: cause
  category: device-exception
  component: aicore
  summary: {en: "A kernel trapped on the AICore.", zh: "kernel 在 AICore 上触发异常。"}
  rule: {en: "A core may touch only valid, aligned addresses of the memories that it can reach.", zh: "核只能访问其可达存储中合法且对齐的地址。"}
  docs: [aicore exception]
  analyser: device
  examples:
    - "[Error]: aicore exception, device_id: 6, retcode: 507015, kernelName: k"
    - "there is an exception of fftsplus aicore error, core id is 1, error code = 0"
    - "NPU function error: device sync, error code is 507035"
    - "Error PC information. coreId=6, coreType=0, fixedPCOffset=0xd8."
- id: device-aicpu-empty-input
  match: 'Root\[(?P<loop>\w+)\] incast +(?P<input>\d+) .*read from empty address'
  category: device-exception
  component: machine
  summary: {en: "On the AICPU, input {input} of {loop} has no data: read from empty address.", zh: "AICPU 上 {loop} 的第 {input} 个输入没有数据（read from empty address）。"}
  rule: {en: "A loop may read only the kernel's arguments and what an earlier loop has written.", zh: "循环只能读取 kernel 的入参，或之前的循环已写入的 tensor。"}
  fixes: [{en: "Write that tensor on every path before the loop reads it: look for a pypto.tensor that is only declared, an earlier loop that runs zero times, or a branch that skips the write.", zh: "确保该 tensor 在被读取前于每条路径上都已写入：检查是否有只声明未写入的 pypto.tensor、执行零次的循环，或跳过写入的分支。"}]
  analyser: device
  examples: ['"Assertion failed (i != NONE): " "Root[r] incast 2 slotIndex 9 read from empty address."']
- id: device-aicpu-assertion
  match: '(?s)Assertion failed \((?P<condition>.*)\): "? *"(?P<detail>[^"]*)'
  category: device-exception
  component: machine
  summary: {en: "PyPTO's runtime failed an assertion on the AICPU: {detail}", zh: "PyPTO 运行时在 AICPU 上断言失败：{detail}"}
  rule: {en: "The runtime requires {condition}.", zh: "运行时要求 {condition}。"}
  analyser: device
  examples: ['"Assertion failed (i < n): " "Index out of range."']
- id: device-handshake-timeout
  match: '(?i)hand ?shake time ?out'
  category: timeout
  component: machine
  fault: environment
  summary: {en: "The AICores did not answer PyPTO's scheduler as it started, before any kernel ran.", zh: "PyPTO 调度器启动时 AICore 没有响应握手，此时尚未执行任何 kernel。"}
  rule: {en: "The scheduler on the AICPU needs every AICore of the launch to be free and to answer.", zh: "AICPU 上的调度器要求本次下发的所有 AICore 都空闲并完成握手。"}
  fixes: [{en: "See with npu-smi info whether the card is healthy and whether another process uses it, and run on a free one.", zh: "用 npu-smi info 确认设备是否正常、是否被其他进程占用，并换一张空闲的卡运行。"}]
  analyser: device
  examples: ['"#sche.handshake.error: hand shake timeout."']
- id: device-aicpu-shortage
  match: ''
  where: '\AF73008'
  category: timeout
  component: machine
  fault: environment
  summary: {en: "PyPTO's control thread on the AICPU timed out, as it does when other components hold the AICPUs.", zh: "AICPU 上的 PyPTO 控制线程超时，常见于 AICPU 被其他组件占用。"}
  fixes: [{en: "In a whole network, set PYPTO_LAUNCH_SCHED_SAME_CLUSTER=false, and launch_sched_aicpu_num to the number of free AICPUs.", zh: "整网场景下请设置 PYPTO_LAUNCH_SCHED_SAME_CLUSTER=false，并将 launch_sched_aicpu_num 设为空闲的 AICPU 数。"}]
  analyser: device
  examples: [{message: "wait for the AICPU threads failed", where: "F73008"}]
- id: device-tasks-unfinished
  match: 'finishedFunctionCnt=(?P<finished>\d+), coreFunctionCnt=(?P<total>\d+).*timeout'
  category: timeout
  component: machine
  summary: {en: "PyPTO's scheduler on the AICPU timed out with {finished} of {total} tasks done, so one of the rest waits or hangs.", zh: "AICPU 上的 PyPTO 调度器超时，{total} 个任务只完成了 {finished} 个，其余任务中有一个在等待或卡住。"}
  rule: {en: "Every task must end within the device's time limit; a wait whose signal never comes does not.", zh: "每个任务都须在设备时限内结束；等不到信号的任务永远不会结束。"}
  fixes:
    - {en: "If the kernel talks to other ranks, check each shmem_wait_until against its shmem_signal: the same address, and a value that the signals really add up to. Diagnose the other ranks too, as one may have failed first.", zh: "若 kernel 与其他 rank 通信，请逐一核对 shmem_wait_until 与对应的 shmem_signal：地址须相同，等待的值须等于各信号实际累加的结果。也请诊断其他 rank，可能有 rank 先失败了。"}
    - {en: "Otherwise check loop bounds and offsets that are read from tensors, which hang a core when they hold garbage.", zh: "否则请检查从 Tensor 中读取的循环边界和偏移，它们取到无效数据时会使核卡住。"}
  analyser: device
  examples: ["#sche.dtask.leave: Aicpu[1] proc finish: finishedFunctionCnt=3, coreFunctionCnt=9, taskId=0, but timeout !."]
- id: device-stitch-index
  match: 'OperationIdx \d+ exceeds the size of GetOperation'
  category: out-of-range
  component: machine
  summary: {en: "While PyPTO's runtime linked one loop's writes to another's reads, it looked up an op that is not there.", zh: "PyPTO 运行时在衔接前一个循环的写入与后一个循环的读取时，查找了不存在的算子。"}
  fixes:
    - {en: "Merge the two pypto.loop bodies that share an intermediate tensor, so that it needs no buffer between them. Or give the second loop submit_before_loop=True. The failure itself is PyPTO's, so report it.", zh: "请把共用中间 Tensor 的两个 pypto.loop 合并，使其不再需要中间缓冲；或给第二个循环加上 submit_before_loop=True。该错误本身属于 PyPTO，建议反馈。"}
  examples: ["#ctrl.task.pre.stitch.handle: producerOperationIdx 9 exceeds the size of GetOperation 4"]
- id: device-raw-size
  match: '(?s)(?:Shape|Data) size mismatch.*actual[Rr]aw'
  category: constraint
  component: machine
  summary: {en: "Two tensors that share their memory differ in size, which PyPTO noticed as it encoded the program.", zh: "PyPTO 编码程序时发现，共用同一块内存的两个 Tensor 大小不一致。"}
  fixes:
    - {en: "Look at the reshapes, above all with inplace=True or -1. Write out their lengths, and in a loop assemble the parts into one tensor in place of concat and reshape. If they are right, a pass is at fault: run ptodiag diagnose -- COMMAND.", zh: "请检查 reshape，尤其是带 inplace=True 或 -1 的。写明各轴长度；循环内请用 assemble 把各部分写入同一个 Tensor，不要先 concat 再 reshape。若写法无误则是 pass 的问题，请运行 ptodiag diagnose -- 命令。"}
  settings: [reshape]
  examples: ["Shape size mismatch: 64 != -64, rawShape = [8, 8], actualrawShape = [-1, 64]"]
- id: device-aicpu-scheduler-timeout
  match: '(?i)#(?:sche|ctrl)\.[\w.]*(?:wait|task\.loop)|#sche\..*timeout'
  category: timeout
  component: machine
  summary: {en: "PyPTO's scheduler on the AICPU gave up waiting for a task or a core.", zh: "AICPU 上的 PyPTO 调度器等待任务或核超时。"}
  rule: *ends
  analyser: device
  examples: ["#sche.task.end.sync.timeout: left aic core 3 not stop"]
- id: device-timeout
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?P<retcode>5070(?:17|46|47)|1070(?:19|20))\b'
  role: cause
  category: timeout
  component: machine
  summary: {en: "Work on the device did not finish in time (retcode {retcode}).", zh: "device 侧任务超时（retcode {retcode}）。"}
  rule: *ends
  analyser: device
  examples: ["[Error]: aicpu timeout, device_id: 0, retcode: 507017, kernelName: (Null)"]
- id: print-overflow
  match: 'PRINT_BUFFER_SIZE \(ring buffer\) is full! Current buffer: (?P<limit>\d+) bytes(?s:.*)PRINT_BUFFER_SIZE >= (?P<needed>\d+)'
  role: cause
  category: capacity
  component: aicore
  fault: user
  summary: {en: "AICore print output was lost: a core's buffer (PRINT_BUFFER_SIZE, {limit} bytes) is full.", zh: "AICore 打印内容丢失：单核缓冲区（PRINT_BUFFER_SIZE，{limit} 字节）已满。"}
  rule: {en: "All that a core prints in one run must fit its buffer, at 11 to 18 bytes an element.", zh: "单核一次运行的全部打印须放得进缓冲区，每个元素占 11 至 18 字节。"}
  fixes: [{en: "Print a smaller range, or raise PRINT_BUFFER_SIZE in aicpu_common.h to {needed} or more, then rebuild and reinstall.", zh: "缩小打印范围，或将 aicpu_common.h 中的 PRINT_BUFFER_SIZE 调到 {needed} 以上后重新编译安装。"}]
  docs: [PRINT_BUFFER_SIZE]
  analyser: print
  examples: ["[WARNING] The PRINT_BUFFER_SIZE (ring buffer) is full! Current buffer: 131072 bytes (128 KB). Recommend: set PRINT_BUFFER_SIZE >= 262144"]
- id: print-staging
  match: '(?P<call>AiCorePrint\w+): Parameter \d+ \(\w+ staging address\) is (?:nullptr|not aligned)'
  role: cause
  category: constraint
  component: aicore
  fault: user
  summary: {en: "{call} printed nothing: its staging address is null or not aligned to 32 bytes.", zh: "{call} 没有输出：其 staging 地址为空或未按 32 字节对齐。"}
  rule: {en: "L1 and L0C are printed through a copy in GM, whose address must be a multiple of 32.", zh: "L1、L0C 需先搬到 GM 再打印，该地址必须是 32 的倍数。"}
  fixes: [{en: "Stage at param->funcData->workspaceAddr, which is aligned, or a multiple of 32 bytes past it.", zh: "staging 地址请用已对齐的 param->funcData->workspaceAddr，或在其上偏移 32 字节的整数倍。"}]
  docs: [l0c_staging]
  analyser: print
  examples: ["[WARNING] AiCorePrintL1Tensor: Parameter 5 (L1 staging address) is nullptr."]
- id: device-never-chosen
  match: 'fail get device id|Trans usrDeviceId: '
  category: environment
  component: machine
  fault: environment
  summary: {en: "The process has not chosen a device, or chose one that it cannot see.", zh: "进程尚未指定设备，或指定了不可见的设备。"}
  rule: {en: "A device is chosen before a kernel is launched.", zh: "下发 kernel 之前必须先指定设备。"}
  fixes: [{en: "Call torch.npu.set_device before the kernel, with an id that npu-smi info lists.", zh: "在调用 kernel 之前执行 torch.npu.set_device，设备号取自 npu-smi info。"}]
  analyser: device
  examples: ["fail get device id, check if set device id"]
- id: device-not-set
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?P<retcode>10700[1-3]|207004|507033)\b'
  category: environment
  component: machine
  fault: environment
  summary: {en: "The process has no usable device context (retcode {retcode}).", zh: "进程没有可用的 device 上下文（retcode {retcode}）。"}
  fixes: [{en: "Call torch.npu.set_device with a free card's id before making tensors, in each thread and process that calls the kernel. Put every tensor on that card, and set TILE_FWK_DEVICE_ID to the same id. Users have also met 107003 with stitch_function options on a simple kernel.", zh: "在每个调用 kernel 的线程和进程中，创建 tensor 之前先用空闲卡号调用 torch.npu.set_device。所有 tensor 都要放在这张卡上，并将 TILE_FWK_DEVICE_ID 设为同一卡号。也有用户在简单算子上设置 stitch_function 选项时遇到 107003。"}]
  analyser: device
  examples: ["[Error]: stream not in current context, device_id: 0, retcode: 107003, kernelName: (Null)"]
- id: device-out-of-memory
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?P<retcode>2070(?:01|18))\b|NPU out of memory|rtMalloc failed'
  category: capacity
  component: machine
  summary: {en: "The device is out of memory: {message}", zh: "device 内存不足：{message}"}
  fixes:
    - {en: "See with npu-smi info who else uses the card. If the request is far larger than your tensors, it is PyPTO's workspace: in runtime_options lower stitch_function_max_num, or set max_workspace_kb where your version has it, and shorten unroll_list.", zh: "先用 npu-smi info 查看是否有其他进程占用该卡。若申请的内存远大于你的 tensor，那是 PyPTO 的 workspace：请在 runtime_options 中调低 stitch_function_max_num，或设置 max_workspace_kb（若版本支持），并缩短 unroll_list。"}
    - {en: "Handle a large intermediate tensor block by block in a pypto.loop. At log level INFO, the lines with [workspaceSize] and MaxRootInnerMem show which loop needs the most.", zh: "较大的中间 Tensor 请在 pypto.loop 中分块处理。日志级别为 INFO 时，含 [workspaceSize] 和 MaxRootInnerMem 的行会指出哪个循环占用最多。"}
  analyser: device
  examples: ["rtMalloc failed, ret = 207001"]
- id: device-aicpu-exception
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?:507018|0x2a)\b|aicpu exception'
  role: cascade
  category: device-exception
  component: machine
  summary: {en: "PyPTO's runtime failed on the AICPU (507018). The reason is in the device's log.", zh: "PyPTO 运行时在 AICPU 上异常（507018），具体原因在 device 日志中。"}
  fixes: [{en: "Users have met this with a CANN older than 8.5.0, with a tensor that is read before anything writes it, with a buffer that is made inside a loop and read after it, and with a long Python for where pypto.loop was meant. Check those first.", zh: "用户曾在以下情况遇到此错误：CANN 低于 8.5.0；Tensor 未写入就被读取；在循环内创建的缓冲在循环之后被读取；本该用 pypto.loop 的地方用了很长的 Python for。请先排查这几项。"}]
  analyser: device
  examples: ["taskid: 0, streamid: 5, tid: 2, deviceid: 2, retcode: 507018"]
- id: device-driver-error
  match: '(?i)(?:(?:code|ret|return|rc|result|failed)(?: is)?\W{1,3}|\A)(?P<retcode>507899)\b'
  category: device-exception
  component: machine
  summary: {en: "The NPU's driver refused a call (retcode {retcode}), as it does once the card has stopped answering: {message}", zh: "NPU 驱动拒绝了一次调用（retcode {retcode}），设备失去响应后常会如此：{message}"}
  fixes:
    - {en: "Check the card with npu-smi info, and diagnose the first error in the device's log. If the run had stalled for long, a tiny tile may have made millions of tasks: enlarge set_vec_tile_shapes.", zh: "请用 npu-smi info 检查该卡，并诊断 device 日志中的第一条错误。若此前运行停滞了很久，可能是 tile 过小产生了海量任务，请增大 set_vec_tile_shapes。"}
  examples: ["rtMemcpy failed size=8 rc=507899"]
- id: device-failure-follows
  match: 'stream sync failed|\[ERROR\] Exception Type: |retcode: [125]07\d{3}|PyPTOExceptionInfoCallBack|PTA call acl api failed|Rectify the fault based on'
  role: cascade
  category: device-exception
  component: machine
  summary: {en: "A task failed on the device.", zh: "device 侧任务执行失败。"}
  analyser: device
  examples: ["stream sync failed", "[ERROR] Exception Type: exception invalid error"]
- id: device-call-failed
  match: '\b(?P<call>(?:acl|rt)[A-Za-z]+|launch ai(?:cpu|core)) failed'
  component: machine
  summary: {en: "CANN's runtime refused a call: {message}", zh: "CANN 运行时拒绝了一次调用：{message}"}
  fixes:
    - {en: "Call torch.npu.set_device before the kernel, check the card with npu-smi info and the versions with ptodiag check-environment. The reason is in CANN's own log, under ~/ascend/log/debug/plog.", zh: "请在调用 kernel 前执行 torch.npu.set_device，用 npu-smi info 检查设备，并用 ptodiag check-environment 检查版本。具体原因见 CANN 自己的日志（~/ascend/log/debug/plog）。"}
  examples: ["launch aicore failed: 107000"]
