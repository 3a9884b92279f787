# ACL return codes, numbered as in PyPTO's device_error_code.h.
retcodes:
  100000: {en: invalid argument, zh: 参数无效}
  107000: {en: invalid argument, zh: 参数无效}
  107001: {en: invalid device id, zh: device id 无效}
  107002: {en: no current context, zh: 当前没有上下文}
  107003: {en: stream not in the current context, zh: stream 不属于当前上下文}
  107019: {en: wait timeout, zh: 等待超时}
  107020: {en: task timeout, zh: 任务超时}
  207001: {en: out of memory, zh: 内存不足}
  207004: {en: no device, zh: 没有可用设备}
  207018: {en: device out of memory, zh: device 内存不足}
  507000: {en: internal error of the runtime, zh: runtime 内部错误}
  507001: {en: internal error of the task scheduler, zh: 任务调度器内部错误}
  507010: {en: the task scheduler's heartbeat was lost, zh: 任务调度器心跳丢失}
  507011: {en: model execution failed, zh: 模型执行失败}
  507013: {en: system DMA error, zh: 系统 DMA 错误}
  507014: {en: AICore timeout, zh: AICore 执行超时}
  507015: {en: AICore exception, zh: AICore 异常}
  507016: {en: AICore trap, zh: AICore trap}
  507017: {en: AICPU timeout, zh: AICPU 执行超时}
  507018: {en: AICPU exception, zh: AICPU 异常}
  507033: {en: device setup failed, zh: 设备初始化失败}
  507034: {en: vector core timeout, zh: Vector 核执行超时}
  507035: {en: vector core exception, zh: Vector 核异常}
  507036: {en: vector core trap, zh: Vector 核 trap}
  507042: {en: read out of bounds on a cube core, zh: Cube 核读越界}
  507043: {en: write out of bounds on a cube core, zh: Cube 核写越界}
  507044: {en: read out of bounds on a vector core, zh: Vector 核读越界}
  507045: {en: write out of bounds on a vector core, zh: Vector 核写越界}
  507046: {en: stream synchronisation timeout, zh: stream 同步超时}
  507047: {en: event synchronisation timeout, zh: event 同步超时}
  507048: {en: FFTS+ timeout, zh: FFTS+ 超时}
  507049: {en: FFTS+ exception, zh: FFTS+ 异常}
  507050: {en: FFTS+ trap, zh: FFTS+ trap}
  507053: {en: device memory error, zh: device 内存错误}
  507054: {en: multi-bit ECC error in HBM, zh: HBM 多比特 ECC 错误}
  507055: {en: suspected device memory error, zh: 疑似 device 内存错误}
  507056: {en: link error, zh: 链路错误}
  507057: {en: suspected error on a remote device, zh: 疑似远端设备错误}
  507899: {en: internal error of the driver, zh: 驱动内部错误}

# The decimal "error code" of a core on Ascend 950.
error_codes:
  95: {en: a copy's address in DDR is out of range, zh: 搬运指令的 DDR 地址越界}
  259: {en: an illegal scalar instruction, zh: 非法的标量指令}
  263: {en: a scalar address is unaligned or out of bounds, zh: 标量访问地址未对齐或越界}
  271: {en: the scalar unit read or wrote an on-chip address that it cannot reach, zh: 标量单元访问了不可达的片上地址}
