# What healthy runs print, and the lines that only pass a failure upwards.
- id: drawing-script
  match: ''
  where: '/pypto/lib/scripts/|/tools/(?:profiling|scripts)/\w*(?:swim|draw)'
  role: harmless
  examples: [{message: "KeyError: 'tasks'", where: "  /venv/pypto/lib/scripts/draw_swim_lane.py"}]
- id: drawing-failed
  match: 'swim[ _]?lane.* cmd error|^cmd error: python3? .*swim_lane|No module named .plotly'
  role: harmless
  examples: [draw pipe swim lane cmd error, 'cmd error: python3 /x/print_swim_lane.py out']
- id: pass-gave-up-unmatched
  match: 'Run pass failed'
  where: '\bunmatched\b'
  role: cascade
  component: pass
  summary:
    en: A compiler pass failed. PyPTO's log holds several such failures, and does not say which is this one.
    zh: 某个编译 pass 失败。PyPTO 日志中有多次这类失败，无法确定哪一次对应此处。
  fixes:
    - en: Run this test alone under ptodiag diagnose -- COMMAND.
      zh: 用 ptodiag diagnose -- COMMAND 单独运行这个测试。
  examples: [{message: 'RuntimeError: Run pass failed.', where: 'FFFFFF  host_machine.cpp t.py unmatched'}]
- id: pass-gave-up
  match: '(?:Run|check(?: the necessary items)? of) pass(?: [<\[]\w+[>\]])? failed'
  role: cascade
  component: pass
  summary:
    en: A compiler pass failed. This output does not say why; PyPTO's log does.
    zh: 某个编译 pass 失败。这段输出没有说明原因，原因记录在 PyPTO 日志中。
  fixes:
    - en: Run ptodiag diagnose -- COMMAND, which switches on the log and the graph dumps and names the pass and its reason.
      zh: 运行 ptodiag diagnose -- COMMAND：它会打开日志和计算图转储，并指出是哪个 pass、为何失败。
  examples: ['Run pass <OoOSchedule> failed.', 'RuntimeError: Run pass failed.', 'Postcheck of pass [InferDynShape] failed.']
- id: control-flow-not-built    # No noise, but as bare as the next.
  match: '\A(?:\w+Error: )?\z'
  stack: CompileSourceCode
  summary: {en: "The host's C++ compiler failed on the control flow that PyPTO generated.", zh: "主机的 C++ 编译器未能编译 PyPTO 生成的控制流。"}
  fixes: [{en: "Diagnose the whole output, as the compiler's own error is above this one. If there is none, check that g++ is installed and the output folder can be written.", zh: "请诊断完整的输出，编译器自己的报错就在其上方。若没有，请确认已安装 g++ 且输出目录可写。"}]
  examples: [{message: "", where: F3FFFF, stack: "npu::tile_fwk::CompileSourceCode(std::string const&)"}]
- id: bare-assertion
  match: '\A(?:\w+Error: )?\z'
  where: '\AF'
  role: cascade
  examples: [{message: "RuntimeError: ", where: "F0FFFF"}]
- id: peer-lost
  match: '(?i)connection (?:closed|reset) by (?:peer|remote)'
  role: cascade
  examples: ['RuntimeError: [pair.cc:534] Connection closed by peer [127.0.0.1]:1234']
- id: peer-silent
  match: 'Timed out waiting \d+ms for (?:recv|send) operation'
  role: cascade
  category: timeout
  examples: ['RuntimeError: [unbound_buffer.cc:81] Timed out waiting 1800000ms for recv operation to complete']
- id: launcher
  match: 'ChildFailedError|CalledProcessError:|ProcessExitedException|^SystemExit|^##\[error\]|^\[  FAILED  \]|Aborted.*\(core dumped\)|^Aborted$|^Fatal Python error: Aborted'
  role: cascade
  examples: ['ChildFailedError: ', '##[error]Process completed with exit code 1.', Aborted (core dumped)]
