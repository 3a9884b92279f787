name: codegen-error
title:
  en: Find the op behind a kernel that could not be generated, compiled or linked
  zh: 定位 kernel 生成、编译或链接失败对应的算子
components: [codegen]
analysers: [build]
steps:
  - id: reproduce
    title: {en: "Run the command at INFO level, compiling one kernel at a time", zh: 以 INFO 级别、串行编译复现问题}
    tool: reproduce
    arguments: {profile: codegen}
  - id: collect
    title: {en: Find the run's logs and kernels, zh: 收集日志和 kernel 代码}
    tool: collect_logs
    checkpoints: [logs-found]
  - id: classify
    title: {en: Read the error code and the compiler's diagnostic, zh: 读取错误码和编译器报错}
    tool: classify_exception
    checkpoints: [root-found]
  - id: analyze
    title: {en: "Trace it to the kernel's line, the op and the user's line", zh: 追溯到 kernel 代码行、算子和用户代码行}
    tool: analyze
    checkpoints: [cause-found]
  - id: report
    title: {en: Write and check the report, zh: 生成并校验报告}
    tool: report
    checkpoints:
      - {name: format, back_to: analyze}
      - {name: evidence-chain, back_to: collect}
      - {name: actionable-fix, back_to: classify}
