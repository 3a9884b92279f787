name: precision-error
title:
  en: Find why a kernel computes wrong values
  zh: 定位 kernel 计算结果不正确（精度问题）的原因
components: [verify]
rule_prefixes: [wrong-values]
steps:
  - id: compute
    title: {en: "Compute the kernels on the CPU, and let the command's own checks decide", zh: 在 CPU 上计算 kernel，由命令自身的校验判定}
    tool: check_values
  - id: classify
    title: {en: Find the check that failed, zh: 找出未通过的校验}
    tool: classify_exception
    checkpoints: [root-found]
  - id: analyze
    title: {en: "Describe the error's shape, and find the line or the pass", zh: 描述误差分布，定位到代码行或 pass}
    tool: analyze
    checkpoints: [cause-found]
  - id: report
    title: {en: Write and check the report, zh: 生成并校验报告}
    tool: report
    checkpoints:
      - {name: format, back_to: analyze}
      - {name: evidence-chain, back_to: compute}
      - {name: actionable-fix, back_to: classify}
