no_call:
  en: "The failure is not inside a call of a @pypto.frontend.jit kernel, so there is nothing to capture."
  zh: "该失败不在任何 @pypto.frontend.jit kernel 的调用之内，因此没有可提取的内容。"
cannot_capture:
  en: "Kernel {kernel} cannot be written as a script of its own, because it uses {what}."
  zh: "kernel {kernel} 用到了 {what}，无法写成独立脚本。"
nothing_failed:
  en: "The command did not fail this time, so there is nothing to shrink."
  zh: "命令这次没有失败，因此没有可精简的内容。"
not_reproduced:
  en: "Taken out of its program, the kernel call does not fail in the same way, even with your tensors. The failure depends on something that happens before the call."
  zh: "把该 kernel 调用从程序中提取出来后，即使使用你的 Tensor 也不会以相同方式失败。此失败依赖于调用之前发生的某些事情。"
done:
  en: "This script fails in the same way, run by itself in an empty folder. It has {lines} lines, down from {from}: {path}"
  zh: "该脚本在空目录中单独运行时会以相同方式失败。它有 {lines} 行（精简前 {from} 行）：{path}"
has_data:
  en: "The failure needs your own tensors, which lie beside the script."
  zh: "该失败依赖你的实际数据，这些 Tensor 已保存在脚本旁边。"
needs_values:
  en: "Run it on a device, or with ptodiag check-values -- python reproduce.py."
  zh: "请在设备上运行，或使用 ptodiag check-values -- python reproduce.py。"
cutting:
  en: "the cuts"
  zh: "精简试验"
so_far:
  en: "{lines} lines so far"
  zh: "目前为 {lines} 行"
confirming:
  en: "Running the script of {lines} lines by itself"
  zh: "正在单独运行 {lines} 行的脚本"
bundled:
  en: "The bundle is {path}. Its issue.md fills PyPTO's bug report form. Secrets are taken out, but look through it before you send it."
  zh: "问题包已写入 {path}，其中的 issue.md 可直接填入 PyPTO 的缺陷反馈表单。密钥已被去除，但发送前仍请检查一遍。"
shrink_first:
  en: "It has no small script yet; ptodiag shrink {case} makes one."
  zh: "其中还没有精简脚本，可用 ptodiag shrink {case} 生成。"
issue_expected:
  en: "The kernel compiles and computes the right values."
  zh: "kernel 能够编译通过并得到正确的结果。"
issue_notes:
  en: "Made by ptodiag {version}. ptodiag diagnose on the attached archive gives the whole report."
  zh: "由 ptodiag {version} 生成。对附件中的压缩包执行 ptodiag diagnose 即可得到完整报告。"
