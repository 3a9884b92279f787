# What test runners say of a failure, and the checks of results.
- id: test-without-report
  match: ''
  where: '\bbare-verdict\b'
  role: cascade
  summary:
    en: The test runner says that a test failed, but not why.
    zh: 测试框架只报告了测试失败，没有给出原因。
  fixes:
    - en: Run the tests again with their tracebacks (for pytest, --tb=short), and keep the output to its end.
      zh: 重新运行测试并保留回溯信息（pytest 使用 --tb=short），且保存完整输出。
  examples: [{message: 'FAILED t.py::test_a - pypto.frontend.pars...', where: '    bare-verdict'}]
- id: test-process-crashed
  match: 'running the test CRASHED with signal (?:4|6|7|8|11)\b|^worker .\w+. crashed while running '
  role: cascade
  category: segfault
  summary:
    en: The test's process crashed {stage}, before it could report.
    zh: 测试进程{stage}崩溃，来不及给出报告。
  fixes: &alone
    - en: Run this test alone, without --forked or -n, under ptodiag diagnose -- COMMAND. ptodiag probe then takes its stack.
      zh: 去掉 --forked 和 -n，用 ptodiag diagnose -- COMMAND 单独运行这个测试，再用 ptodiag probe 取得调用栈。
  examples: ['t.py:1: running the test CRASHED with signal 11', "worker 'gw0' crashed while running 't.py::test_a'"]
- id: test-process-died
  match: 'running the test CRASHED '
  role: cascade
  summary:
    en: The test's process died {stage}, before it could report. It was killed, or exited by itself.
    zh: 测试进程{stage}终止，来不及给出报告。它被杀死或自行退出。
  fixes: *alone
  examples: ['t.py:1: running the test CRASHED with signal 9']
- id: function-nested
  match: 'function nested is not allowed'
  role: fallout
  category: constraint
  component: frontend
  summary:
    en: PyPTO began a kernel while another was still open. An earlier kernel that failed in the same process leaves it so, even if its error was caught.
    zh: PyPTO 在上一个 kernel 尚未结束时又开始了新的 kernel。同一进程中先前失败的 kernel 会留下这种状态，即使其错误已被捕获。
  rule:
    en: A process records one kernel at a time, and PyPTO 0.2.0 never closes one whose compilation failed.
    zh: 一个进程同一时间只能记录一个 kernel，而 PyPTO 0.2.0 不会关闭编译失败的 kernel。
  fixes:
    - en: Give each kernel that may fail its own process (pytest --forked). If one jit kernel calls another or has a def inside it, make the inner one a plain function at module level.
      zh: 让每个可能失败的 kernel 在独立进程中运行（pytest --forked）。如果是一个 jit kernel 调用了另一个，请把内层改为普通函数。
  examples: ['RuntimeError: function nested is not allowed']
- id: verifier-mismatch
  match: '(?:(?P<graph>\S+) Verify for \d+ data view list index (?P<output>\d+) result FAILED)'
  role: mismatch
  category: precision
  component: verify
  summary:
    en: PyPTO's verifier computed {graph}, and its output {output} differs from the reference. A mismatch does not change the exit status.
    zh: PyPTO 的精度校验计算了 {graph}，其第 {output} 个输出与参考值不一致。校验失败不会改变退出状态。
  state:
    en: Output {output} of {graph} is outside the verifier's tolerance.
    zh: "{graph} 的第 {output} 个输出超出了校验容差。"
  rule:
    en: The tensor graph must compute the golden data, and every pass must keep its values.
    zh: 张量图的计算结果必须与 golden 数据一致，且每个 pass 都必须保持其数值不变。
  fixes:
    - en: If tensor_graph failed, the kernel and the golden data compute different things, so compare their formulas. If only a later graph failed, the pass in its name changed the values.
      zh: 若 tensor_graph 校验失败，说明 kernel 与 golden 的计算不同，请对比两者的公式。若只有后续的图失败，则是图名中的 pass 改变了数值。
  examples: ['tensor_graph Verify for 1 data view list index 0 result FAILED']
- id: verifier-exception
  match: 'ExecuteOperation error: op (?P<opcode>\w+) \(magic=(?P<op>\d+)\)|VerifyPass failed for function'
  role: mismatch
  category: precision
  component: verify
  summary:
    en: "PyPTO's verifier could not compute the graph after a pass: {message}"
    zh: "PyPTO 的校验器无法计算某个 pass 之后的图：{message}"
  rule:
    en: Every pass must leave a graph that computes the tensor graph's values.
    zh: 每个 pass 之后的图都必须能算出与 tensor graph 相同的数值。
  fixes:
    - en: Run ptodiag diagnose -- COMMAND, so that the dumps can show which pass changed the op.
      zh: 请运行 ptodiag diagnose -- 命令，借助 dump 查出是哪个 pass 改动了该算子。
  examples: ['ExecuteOperation error: op VIEW (magic=10008) input[0] tensorMagic=19']

- id: wrong-values-on-cpu
  match: ''
  where: '\bcomputed-on-cpu\b'
  category: precision
  component: verify
  summary:
    en: Computed on the CPU, the kernel gives wrong values.
    zh: 在 CPU 上计算时，kernel 给出了错误的数值。
  rule:
    en: The kernel must compute what its reference does, and every pass must keep those values.
    zh: kernel 的计算结果必须与参考实现一致，且每个 pass 都必须保持这些数值。
  fixes:
    - en: Compare the kernel's formula with the reference's.
      zh: 请对照 kernel 与参考实现的公式。
  analyser: values
  examples: [{message: '', where: 'computed-on-cpu'}]

- id: failed-expectation-of-pass
  match: ''
  where: '/passes/\S* .*\bexpectation\b'
  component: pass
  summary: &expectation
    en: "A check in the test failed: {message}"
    zh: 测试中的检查失败：{message}
  rule: &expected
    en: Every EXPECT and ASSERT of a test must hold.
    zh: 测试中的每个 EXPECT 和 ASSERT 都必须成立。
  fixes: &compare
    - en: Compare the values at the cited line with what the code under test now does, and change whichever is wrong.
      zh: 将所引用行的数值与被测代码当前的行为对比，修改有误的一方。
  examples: [{message: 'Value of: ok', where: '   /src/tests/ut/passes/src/test_a.cpp expectation'}]
- id: failed-expectation
  match: ''
  where: '\bexpectation\b'
  summary: *expectation
  rule: *expected
  fixes: *compare
  examples: [{message: 'Value of: ok', where: '   test_a.cpp expectation'}]
