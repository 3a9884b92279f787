name: aicore-exception
title:
  en: Find where a kernel trapped or hung on the device
  zh: 定位 kernel 在 device 上异常或挂死的位置
components: [aicore]
analysers: [device, print]
steps:
  - id: reproduce
    title: {en: Run the command with a fresh ASCEND_WORK_PATH and fixed kernel paths, zh: 使用新的 ASCEND_WORK_PATH 和固定的 kernel 路径复现问题}
    tool: reproduce
    arguments: {profile: aicore}
  - id: collect
    title: {en: "Find the host's and the device's logs, the kernels and the dumped binary", zh: 收集 host 与 device 日志、kernel 代码和转储的二进制}
    tool: collect_logs
    checkpoints: [logs-found]
  - id: classify
    title: {en: Read the exception and its retcode, zh: 读取异常信息和 retcode}
    tool: classify_exception
    checkpoints: [root-found]
  - id: analyze
    title: {en: "Symbolize the PC, trace it to the op, and rank the causes", zh: 解析 PC、追溯到算子并对可能原因排序}
    tool: analyze
    checkpoints: [cause-found]
  - id: report
    title: {en: Write and check the report, zh: 生成并校验报告}
    tool: report
    checkpoints:
      - {name: format, back_to: analyze}
      - {name: evidence-chain, back_to: collect}
      - {name: actionable-fix, back_to: classify}
