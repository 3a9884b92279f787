# Ways to die. The silent-* rules match nothing: they are looked up by the exit status when no error was printed.
# The unfinished-* rules are hangs.
- id: segment-fault
  match: '^segment fault !!!|Segmentation fault|^段错误|Bus error|AddressSanitizer'
  category: segfault
  summary:
    en: The process crashed with a segmentation fault {stage}.
    zh: 进程{stage}因段错误崩溃。
  rule: &no-crash
    en: PyPTO must check what it is given and report an error. A crash is a missing check, even when the input is wrong.
    zh: PyPTO 应当校验输入并给出报错。即使输入有误，崩溃本身也说明缺少检查。
  fixes: &probe
    - en: Run ptodiag diagnose -- COMMAND and then ptodiag probe last, which finds the line of PyPTO that crashed. If the kernel keeps to the API's limits, the bug is PyPTO's, and ptodiag shrink last makes a script to report.
      zh: 请运行 ptodiag diagnose -- 命令，再运行 ptodiag probe last，找出 PyPTO 中崩溃的那一行。若 kernel 没有违反接口约束，则是 PyPTO 的缺陷，可用 ptodiag shrink last 生成用于反馈的脚本。
  examples: ['segment fault !!!', Segmentation fault (core dumped)]
- id: division-by-zero
  match: '^floating point exception !!!|Floating point exception'
  category: segfault
  summary:
    en: The process crashed {stage} with a floating point exception, which is an integer division by zero.
    zh: 进程{stage}因浮点异常崩溃，即整数除零。
  rule: *no-crash
  fixes: *probe
  examples: ['floating point exception !!!']
- id: gmp-took-the-signal
  match: '^gmp: overflow in mpz type'
  category: segfault
  summary:
    en: "The process divided by zero {stage}. The text \"gmp: overflow in mpz type\" is misleading: gmpy2 caught the signal before PyPTO could."
    zh: "进程{stage}发生整数除零。“gmp: overflow in mpz type”具有误导性：是 gmpy2 抢先捕获了该信号。"
  rule: *no-crash
  fixes: *probe
  examples: ['gmp: overflow in mpz type']
- id: option-of-wrong-type
  match: 'map::at|_Map_base::at|bad any_?cast|Unable to cast Python'
  stack: '/pypto/config\.py set_\w*options'
  category: config
  component: frontend
  fault: user
  summary: {en: "PyPTO could not take one of the kernel's options, and does not say which.", zh: "PyPTO 无法接受 kernel 的某个选项，但没有指出是哪一个。"}
  rule: {en: "Each option takes one type of value.", zh: "每个选项只接受一种类型的取值。"}
  fixes:
    - {en: "Check the types in pass_options, runtime_options and the other options. The merge settings, such as vec_nbuffer_setting, take a dict like {-1: 2} and not a number. ptodiag explain OPTION shows what each takes.", zh: "请检查 pass_options、runtime_options 等选项的类型。vec_nbuffer_setting 等合图选项须为 {-1: 2} 这样的字典，不能是数字。可用 ptodiag explain 选项名 查看其取值。"}
  settings: [pass_options, set_pass_options]
  examples: [{message: "IndexError: map::at", stack: "/x/pypto/config.py set_options pypto_impl.SetScope(opts)"}]
- id: uncaught-out-of-range
  match: '(?:Caught exception|what\(\)|RuntimeError|IndexError):\s+.?(?P<what>(?:_Map_base|unordered_map|map|vector|array|deque|basic_string)::\w+)|std::out_of_range'
  category: out-of-range
  summary:
    en: A lookup of a key or an index that is not there threw an exception {stage}, and nothing caught it.
    zh: "{stage}查找了不存在的键或下标，抛出的异常未被捕获。"
  rule:
    en: A container may be read with at() only for a key that was stored in it.
    zh: 只能对已存入容器的键调用 at()。
  fixes: *probe
  examples: ["Caught exception: 'map::at'", 'RuntimeError: _Map_base::at']
- id: out-of-memory
  match: 'std::bad_alloc|^MemoryError'
  category: capacity
  summary:
    en: The host ran out of memory {stage}.
    zh: 主机内存{stage}耗尽。
  fixes: &fewer-ops
    - en: Make the graph smaller with larger tiles (set_vec_tile_shapes, set_cube_tile_shapes) or a shorter unroll_list.
      zh: 增大分块（set_vec_tile_shapes、set_cube_tile_shapes）或缩短 unroll_list，以减小计算图规模。
  examples: ["Caught exception: 'std::bad_alloc'"]
- id: abort
  match: '^(?:free|malloc|realloc|munmap_chunk)\(\): |^double free or |^corrupted (?:size|double)|^\*\*\* (?:stack|buffer) |^terminate called |Assertion [`''].*'' failed\.|Illegal instruction|^ops !!!'
  category: segfault
  summary:
    en: "The process aborted {stage}: {message}"
    zh: 进程{stage}异常中止：{message}
  rule: *no-crash
  fixes: *probe
  examples: ['free(): invalid pointer', terminate called without an active exception]
- id: killed
  manner: killed
  match: '(?:^|\d )(?:Killed|已杀死)(?:$| )'
  summary: &killed
    en: The process was killed {stage}, most often by the kernel for lack of memory. A kill alone blames no pass.
    zh: 进程{stage}被杀死，最常见的原因是内存不足。仅凭被杀无法归咎于某个 pass。
  fixes: &after-kill
    - en: Run dmesg -T and look for oom-kill. If it is there, raise the memory limit, or use larger tiles so that the graph has fewer ops.
      zh: 运行 dmesg -T 查找 oom-kill。如果存在，请提高内存上限，或增大分块以减少算子数量。
  examples: [Killed]
- id: unfinished-codegen
  manner: hang
  match: 'Compiler Monitor.*[*=]{2} WARNING [*=]{2}.*Stage:? +\[?(?:CodeGen|FuncToBin)'
  category: timeout
  component: codegen
  summary: &too-slow
    en: "Compiling passed the monitor's time limit {stage}, and had not finished when the output ended. It may hang, or only be slow."
    zh: 编译{stage}超过了监控的时间阈值，直到输出结束仍未完成。可能是卡死，也可能只是很慢。
  fixes: *fewer-ops
  examples: ['[Compiler Monitor] | [** WARNING **] Function: 3/7 | Stage: CodeGen(processing) | Stage elapsed: 10min 2s']
- id: unfinished-function
  manner: hang
  match: 'Compiler Monitor.*[*=]{2} WARNING [*=]{2}.*Stage:? +\[?Pass.*Func:\[(?P<slow_function>\w+)'
  category: timeout
  component: pass
  summary:
    en: "The passes ran beyond the monitor's time limit on {slow_function}, and had not finished when the output ended. They may hang, or only be slow."
    zh: 各 pass 处理 {slow_function} 时超过了监控的时间阈值，直到输出结束仍未完成。可能是卡死，也可能只是很慢。
  fixes: *fewer-ops
  examples: ['[Compiler Monitor] | [** WARNING **] Stage: Pass(processing) | Func:[TENSOR_rows_Unroll4_PATH0_7]']
- id: unfinished-pass
  manner: hang
  match: 'Compiler Monitor.*[*=]{2} WARNING [*=]{2}.*Stage:? +\[?Pass'
  category: timeout
  component: pass
  summary: *too-slow
  fixes: *fewer-ops
  examples: ['[Compiler Monitor] | [** WARNING **] Function: 3/7 | Stage [Pass] elapsed [10min 2s] exceeded']
- id: unfinished-compile
  manner: hang
  match: 'Compiler Monitor.*== WARNING =='
  category: timeout
  component: pass
  summary: *too-slow
  fixes: *fewer-ops
  examples: ['[Compiler Monitor] | [== WARNING ==] Total elapsed [10min 1s] exceeded the total time threshold']
- id: unfinished-by-ctrl-c
  manner: hang
  match: '^KeyboardInterrupt'
  role: cascade
  category: timeout
  summary:
    en: The run was stopped with Ctrl-C {stage}.
    zh: 运行{stage}被 Ctrl-C 中断。
  fixes: *fewer-ops
  examples: ['KeyboardInterrupt: ']
- id: silent-crash
  match: ''
  where: '\Asilent crash'
  category: segfault
  summary:
    en: The process crashed {stage} with status {status}, before it could report an error.
    zh: 进程{stage}崩溃（状态 {status}），来不及输出任何报错。
  rule: *no-crash
  fixes: *probe
  examples: [{where: silent crash}]
- id: silent-hang
  match: ''
  where: '\Asilent hang'
  category: timeout
  summary:
    en: The run was still at work {stage} when its time ran out. It may hang there, or only be slow.
    zh: 超时发生时，运行仍停留{stage}。可能是卡死，也可能只是很慢。
  fixes:
    - en: Rerun with a longer --timeout. If it stops in the same place, ptodiag probe takes the stack there under gdb.
      zh: 用更长的 --timeout 重新运行。若仍停在同一位置，可用 ptodiag probe 通过 gdb 取得该处的调用栈。
    - en: If PyPTO was compiling, enlarge the tiles or shorten unroll_list, which multiply the ops that each pass must handle.
      zh: 如果当时 PyPTO 正在编译，请增大分块或缩短 unroll_list：它们会成倍增加每个 pass 要处理的算子。
  examples: [{where: silent hang}]
- id: silent-killed
  match: ''
  where: '\Asilent killed'
  summary: *killed
  fixes: *after-kill
  examples: [{where: silent killed}]
- id: silent-error
  match: ''
  where: '\Asilent error'
  summary:
    en: The command exited {stage} with status {status} and printed no error that ptodiag knows.
    zh: 命令{stage}以状态 {status} 退出，没有输出 ptodiag 能识别的报错。
  fixes:
    - en: Read what it did print. The last lines are under Error message, and ptodiag search-logs --level info pages through the rest.
      zh: 请查看它实际输出的内容：最后几行见“错误信息”，其余可用 ptodiag search-logs --level info 翻阅。
  examples: [{where: silent error}]
- id: silent-stop
  match: ''
  where: '\Asilent stop'
  summary:
    en: The run stopped {stage} with no error. It crashed, hung or was killed there, or is still running.
    zh: 运行{stage}中断，没有任何报错。它可能在此崩溃、卡死、被杀，或者仍在运行。
  fixes:
    - en: Pass the exit status with --exit-code N (124 for a timeout), or let ptodiag diagnose -- COMMAND run it.
      zh: 用 --exit-code N 传入退出状态（超时为 124），或通过 ptodiag diagnose -- COMMAND 重新运行。
  examples: [{where: silent stop}]
