name: pass-error
title:
  en: Find why a compiler pass, or anything that no other workflow claims, failed
  zh: 定位 pass 错误，以及其他工作流未覆盖的失败
components: [pass]
steps:
  - id: reproduce
    title: {en: Run the command with logs and dumps on, zh: 打开日志和计算图转储，复现问题}
    tool: reproduce
  - id: collect
    title: {en: Find and index the run's files, zh: 收集并索引日志和计算图}
    tool: collect_logs
    checkpoints: [logs-found, dumps-found]
  - id: classify
    title: {en: Tell the root error from its cascade, zh: 区分根因报错与连带报错，并分类}
    tool: classify_exception
    checkpoints: [root-found]
  - id: analyze
    title: {en: Trace the root cause, zh: 分析根因}
    tool: analyze
    checkpoints: [cause-found]
  - id: report
    title: {en: Write and check the report, zh: 生成并校验报告}
    tool: report
    checkpoints:
      - {name: format, back_to: analyze}
      - {name: evidence-chain, back_to: collect}
      - {name: actionable-fix, back_to: classify}
