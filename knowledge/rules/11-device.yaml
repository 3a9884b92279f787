# Faults on the NPU. Among causes the earlier rule wins, so the specific ones come first.
# For a failure whose rule is named device-* or print-*, the records of the cores are read.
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
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?P<retcode>5070(?:10|13|5[3-7]))\b'
  role: cause
  category: device-exception
  component: aicore
  fault: environment
  summary: {en: "The device or its link failed (retcode {retcode}).", zh: "设备或其链路发生故障（retcode {retcode}）。"}
  fixes: [{en: "Check the card with npu-smi info, and run on another. In a distributed run, diagnose the rank that failed first.", zh: "用 npu-smi info 检查该卡并换卡重试；分布式运行请先诊断最早失败的 rank。"}]
  analyser: device
  examples: ["[Error]: hbm Multi-bit ECC error, device_id: 0, retcode: 507054, kernelName: (Null)"]
- id: device-aicore-timeout
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?:5070(?:14|34|48)|0x25)\b|\b(?:aicore|vector core) timeout'
  role: cause
  category: timeout
  component: aicore
  summary: {en: "A kernel did not finish on the AICore in time.", zh: "kernel 在 AICore 上执行超时。"}
  rule: &ends {en: "Every task must end within the device's time limit; a wait whose signal never comes does not.", zh: "每个任务都须在设备时限内结束；等不到信号的任务永远不会结束。"}
  analyser: device
  examples: ["[Error]: aicore timeout, device_id: 0, retcode: 507014, kernelName: k", "taskid: 0, deviceid: 2, retcode: 507034"]
- id: device-aicore-exception
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?:5070(?:1[156]|3[56]|4[2-59]|50)|0x26|0x31)\b|\b(?:aicore|aivec|aivector|vector core)(?: error| trap)? exception|exception (?:of )?(?:fftsplus )?(?:aicore|aivec|aivector|ffts_plus) error|errorStr: |\[Dump\]\[Exception\]|Error (?:register|PC|symbol) information|error symbol information|\[Symbolize\]|Group\[\d+\] (?:oFile|outerSrc|cores)='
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
- id: device-aicpu-scheduler-timeout
  match: '(?i)#(?:sche|ctrl)\.[\w.]*(?:wait|task\.loop)|#sche\..*timeout'
  category: timeout
  component: machine
  summary: {en: "PyPTO's scheduler on the AICPU gave up waiting for a task or a core.", zh: "AICPU 上的 PyPTO 调度器等待任务或核超时。"}
  rule: *ends
  analyser: device
  examples: ["#sche.task.end.sync.timeout: left aic core 3 not stop"]
- id: device-timeout
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?P<retcode>5070(?:17|46|47)|1070(?:19|20))\b'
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
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?P<retcode>10700[1-3]|207004|507033)\b'
  category: environment
  component: environment
  fault: environment
  summary: {en: "The process has no usable device context (retcode {retcode}).", zh: "进程没有可用的 device 上下文（retcode {retcode}）。"}
  fixes: [{en: "Call torch.npu.set_device with a free card's id before making tensors, and set TILE_FWK_DEVICE_ID to the same.", zh: "创建 tensor 前用空闲卡号调用 torch.npu.set_device，并将 TILE_FWK_DEVICE_ID 设为同一卡号。"}]
  analyser: device
  examples: ["[Error]: stream not in current context, device_id: 0, retcode: 107003, kernelName: (Null)"]
- id: device-out-of-memory
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?P<retcode>2070(?:01|18))\b'
  category: capacity
  component: machine
  summary: {en: "The device is out of memory (retcode {retcode}).", zh: "device 内存不足（retcode {retcode}）。"}
  fixes: [{en: "See with npu-smi info who else uses the card, or reduce the tensors and the workspace.", zh: "用 npu-smi info 查看是否有其他进程占用该卡，或减小 tensor 与 workspace。"}]
  analyser: device
  examples: ["rtMalloc failed, ret = 207001"]
- id: device-aicpu-exception
  match: '(?i)(?:code|ret|result)(?: is)?\W{1,3}(?:507018|0x2a)\b|aicpu exception'
  role: cascade
  category: device-exception
  component: machine
  summary: {en: "PyPTO's runtime failed on the AICPU (507018). The reason is in the device's log.", zh: "PyPTO 运行时在 AICPU 上异常（507018），具体原因在 device 日志中。"}
  analyser: device
  examples: ["taskid: 0, streamid: 5, tid: 2, deviceid: 2, retcode: 507018"]
- id: device-failure-follows
  match: 'stream sync failed|\[ERROR\] Exception Type: |retcode: [125]07\d{3}|PyPTOExceptionInfoCallBack|PTA call acl api failed|Rectify the fault based on'
  role: cascade
  category: device-exception
  component: machine
  summary: {en: "A task failed on the device.", zh: "device 侧任务执行失败。"}
  analyser: device
  examples: ["stream sync failed", "[ERROR] Exception Type: exception invalid error"]
