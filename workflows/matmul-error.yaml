name: matmul-error
title:
  en: Find which rule a matmul's operands or cube tile break
  zh: 定位 matmul 的操作数或 cube tile 违反了哪条约束
components: [matmul]
steps:
  - id: reproduce
    title: {en: Run the command with debug logs on, zh: 打开 DEBUG 日志，复现问题}
    tool: reproduce
  - id: collect
    title: {en: Find the run's logs and script, zh: 收集日志和脚本}
    tool: collect_logs
    checkpoints: [logs-found]
  - id: classify
    title: {en: Read the error code and the check that failed, zh: 读取错误码和未通过的校验}
    tool: classify_exception
    checkpoints: [root-found]
  - id: analyze
    title: {en: "Check shapes, dtypes, formats and tiles", zh: 检查形状、数据类型、格式和切分设置}
    tool: analyze
    checkpoints: [cause-found]
  - id: report
    title: {en: Write and check the report, zh: 生成并校验报告}
    tool: report
    checkpoints:
      - {name: format, back_to: analyze}
      - {name: evidence-chain, back_to: collect}
      - {name: actionable-fix, back_to: classify}
