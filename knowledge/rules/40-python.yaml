# Python's own errors, before the general rules can mistake their words for PyPTO's.
- id: needs-device
  match: 'No module named .(?P<module>torch_npu)|.Tensor. object has no attribute .npu.|device type at start of device string: npu'
  category: environment
  component: environment
  fault: environment
  summary:
    en: The script needs torch_npu, which this interpreter has not loaded.
    zh: 脚本需要 torch_npu，但当前解释器没有加载它。
  state:
    en: Without torch_npu, torch has no npu device.
    zh: 没有 torch_npu，torch 就没有 npu 设备。
  rule:
    en: A script that puts tensors on an NPU must import torch_npu, in a version that matches torch's.
    zh: 把 Tensor 放到 NPU 上的脚本必须导入 torch_npu，且其版本须与 torch 配套。
  fixes:
    - en: On a machine with an NPU, pip install the torch_npu of your torch's version, and import it. With no NPU, ptodiag check-values -- COMMAND runs the script as it is, on the CPU.
      zh: 有 NPU 的机器上，请 pip install 与 torch 版本配套的 torch_npu 并导入它；没有 NPU 时，可用 ptodiag check-values -- 命令 在 CPU 上原样运行脚本。
  analyser: values
  examples: ["ModuleNotFoundError: No module named 'torch_npu'"]

- id: missing-module
  match: '^ModuleNotFoundError: No module named .(?P<module>[\w.]+)'
  category: environment
  component: environment
  fault: environment
  summary:
    en: The Python module {module} is not installed for this interpreter.
    zh: 当前解释器没有安装 Python 模块 {module}。
  state:
    en: No folder on the interpreter's path holds {module}.
    zh: 解释器的搜索路径中找不到 {module}。
  rule:
    en: Every module that a script imports must be installed for the interpreter that runs it.
    zh: 脚本导入的每个模块都必须安装在运行它的解释器中。
  fixes:
    - en: Install it with python -m pip install {module}, or remove the import if nothing uses it. ptodiag check-environment shows which interpreter is in use.
      zh: 用 python -m pip install {module} 安装；若并未用到，可删除该 import。ptodiag check-environment 可查看当前使用的解释器。
  examples: ["ModuleNotFoundError: No module named 'einops'"]
- id: broken-import
  match: '^(?:ImportError|OSError): .*(?:cannot open shared object|undefined symbol|version .GLIBC|cannot import name)'
  category: environment
  component: environment
  fault: environment
  summary:
    en: "A library could not be loaded: {message}"
    zh: 无法加载依赖库：{message}
  rule:
    en: PyPTO, torch and CANN must be versions that were built for each other, and CANN's libraries must be on LD_LIBRARY_PATH.
    zh: PyPTO、torch 与 CANN 的版本必须相互匹配，且 CANN 的库必须位于 LD_LIBRARY_PATH 中。
  fixes:
    - en: Source CANN's set_env.sh (or name it as setup in ptodiag.yaml), then run ptodiag check-environment. If the library is still missing, CANN's ops package is not installed.
      zh: 先 source CANN 的 set_env.sh（或在 ptodiag.yaml 的 setup 中指定），再运行 ptodiag check-environment。若仍缺少该库，说明没有安装 CANN 的 ops 包。
  examples: ['ImportError: libascendcl.so: cannot open shared object file: No such file or directory']
- id: python-name
  match: '(?m)(?:^(?:NameError|UnboundLocalError): .*?|(?:^|Error: )name )''(?P<name>\w+)''(?:$| (?P<undefined>is not defined)| (?:is|where|referenced|already) )'
  category: undefined-symbol
  fault: user
  summary:
    en: The script uses the name {name} before anything defines it.
    zh: 脚本在定义名字 {name} 之前就使用了它。
  state:
    en: "{name} has no value on the path that was taken."
    zh: 在实际执行的路径上，{name} 还没有值。
  rule:
    en: A name must be assigned on every path that leads to its use, and that includes the first turn of a loop.
    zh: 名字在被使用之前，必须在每条路径上都已赋值，循环的第一次迭代也不例外。
  fixes:
    - en: Assign {name} before the line that uses it, outside the loop if a loop carries it. Errors after this one follow from it.
      zh: 在使用 {name} 的那一行之前为它赋值；若它跨循环迭代传递，应在循环外赋值。其后的报错都由此引起。
  solver: name
  examples: ["name 'bias' is not defined", "NameError: name 'run_max' is not defined"]
- id: wrong-values-in-simulation
  match: &differ '(?s)^AssertionError: .*(?:not close|Not equal to tolerance|Mismatched elements|allclose|isclose|max[ _]?(?:abs[ _]?)?(?:diff|err)|not (?:almost )?equal)|PRECISION_FAIL|\A\s*(?:Not equal to tolerance|Mismatched elements:|Tensor-likes are not )'
  where: '\bsimulated\b'
  category: config
  component: simulation
  summary:
    en: The result was compared with a reference, but the kernel ran in simulation mode, which computes no values. This says nothing about its precision.
    zh: 结果与参考值做了比较，但 kernel 运行在仿真模式下，仿真不计算数值。这不能说明它的精度有问题。
  state:
    en: Only the simulator's timing model ran, so the output tensors still hold what they held before the call.
    zh: 只运行了仿真器的性能模型，输出张量仍是调用前的内容。
  rule:
    en: Outputs can be compared only after a run that computes them.
    zh: 只有实际计算了输出的运行才能做数值比较。
  fixes:
    - en: Run ptodiag check-values -- COMMAND, which computes the kernel on the CPU, so that this check sees real values.
      zh: 请运行 ptodiag check-values -- 命令。它会在 CPU 上计算 kernel，使该校验看到真实的数值。
  analyser: values
  examples: [{message: 'AssertionError: Tensor-likes are not close!', where: '   t.py simulated own-python'}]
- id: wrong-values
  match: *differ
  category: precision
  component: verify
  summary:
    en: The kernel ran, but its result differs from the reference.
    zh: 算子运行完成，但结果与参考值不一致。
  rule:
    en: The output must match the reference within the test's tolerance.
    zh: 输出必须在测试给定的容差内与参考值一致。
  fixes:
    - en: Run ptodiag check-values -- COMMAND. It computes the kernel on the CPU, and tells a mistake in the kernel from a pass's bug and from a fault on the device.
      zh: 请运行 ptodiag check-values -- 命令。它会在 CPU 上计算 kernel，区分是 kernel 写错、pass 的缺陷还是设备侧的问题。
    - en: The common causes are out = value where out[:] = value was meant, a tail block without valid_shape, an axis that varies but is not declared pypto.DYNAMIC, a pypto.tensor that is read before it is written, and a Python counter inside a pypto.loop.
      zh: 常见原因有：本该写 out[:] = value 却写成了 out = value；尾块缺少 valid_shape；长度可变的轴没有声明为 pypto.DYNAMIC；pypto.tensor 未写入就被读取；在 pypto.loop 内使用 Python 计数变量。
  analyser: values
  examples: ['AssertionError: Tensor-likes are not close!']
- id: tensor-not-on-npu
  match: '^RuntimeError: Not npu device'
  category: config
  component: frontend
  fault: user
  summary:
    en: The kernel's run_mode is NPU, but it was called with a tensor that is not on an NPU.
    zh: kernel 的 run_mode 为 NPU，但调用时传入的张量不在 NPU 上。
  rule:
    en: In NPU mode, every argument of a kernel must be on the device.
    zh: NPU 模式下，kernel 的每个参数都必须位于设备上。
  fixes:
    - en: Move the tensors to the device with .npu(). Without a device, set run_mode to pypto.RunMode.SIM in runtime_options.
      zh: 用 .npu() 把张量搬到设备上。没有设备时，请在 runtime_options 中把 run_mode 设为 pypto.RunMode.SIM。
  settings: [run_mode, jit]
  solver: run-mode
  examples: ['RuntimeError: Not npu device']
- id: npu-unavailable
  match: 'NPU is not available|module .torch. has no attribute .npu.|torch_npu is not (?:installed|available)'
  category: environment
  fault: environment
  summary: {en: "The run needs an NPU, and torch sees none.", zh: "本次运行需要 NPU，但 torch 找不到可用的 NPU。"}
  rule: {en: "With ASCEND_HOME_PATH set and no run_mode given, PyPTO runs on an NPU, which torch reaches through torch_npu.", zh: "设置了 ASCEND_HOME_PATH 且未指定 run_mode 时，PyPTO 在 NPU 上运行，torch 需通过 torch_npu 访问 NPU。"}
  fixes: [{en: "Import torch_npu and check the card with npu-smi info. To simulate instead, set run_mode to pypto.RunMode.SIM in runtime_options.", zh: "导入 torch_npu 并用 npu-smi info 检查设备；若只做仿真，请在 runtime_options 中将 run_mode 设为 pypto.RunMode.SIM。"}]
  settings: [run_mode, jit]
  solver: run-mode
  analyser: values
  examples: ['RuntimeError: NPU is not available.', "AttributeError: module 'torch' has no attribute 'npu'"]
- id: script-error
  match: '^(?P<class>KeyError|ZeroDivisionError|FileNotFoundError|PermissionError|SyntaxError|IndentationError|TabError|RecursionError): '
  where: '\A '
  fault: user
  summary: &summary
    en: "The script itself raised {message}"
    zh: 脚本自身抛出了 {message}
  state: &state
    en: Python raised {class} in the last frame of the traceback.
    zh: Python 在异常栈的最后一帧抛出了 {class}。
  rule: &rule
    en: An exception that nothing catches ends a Python program.
    zh: 未被捕获的异常会终止 Python 程序。
  fixes: &fixes
    - en: Correct the line that raised {class}. It is ordinary Python, so no PyPTO setting bears on it.
      zh: 修改抛出 {class} 的那一行。这是普通的 Python 错误，与 PyPTO 的设置无关。
  examples: [{message: "KeyError: 'rows'", where: "   main.py own-python"}]
- id: script-misuse
  match: '^(?P<class>TypeError|ValueError|AttributeError): '
  where: ' own-python\z'
  fault: user
  summary: *summary
  state: *state
  rule: *rule
  fixes: *fixes
  examples: [{message: "ValueError: too many values to unpack", where: "   main.py own-python"}]
- id: torch-misuse
  match: '^(?P<class>RuntimeError): (?:expected (?:m1|scalar type)|The size of tensor a|mat1 and mat2|shape .* is invalid for input)'
  where: ' own-python\z'
  fault: user
  summary: *summary
  state: *state
  rule: *rule
  fixes: *fixes
  examples: [{message: "RuntimeError: expected scalar type Half but found Float", where: "   main.py own-python"}]
- id: command-not-found
  role: start
  match: '(?P<program>[^\s:]+): command not found|can.t open file .(?P<script>[^'']+).: \[Errno 2\]'
  category: environment
  component: environment
  fault: environment
  summary:
    en: "The command could not start: {message}"
    zh: 命令无法启动：{message}
  fixes:
    - en: Check the path and --cwd. If a set-up script provides the program, pass it with --setup or name it in ptodiag.yaml.
      zh: 检查路径和 --cwd。如果该程序由环境脚本提供，请用 --setup 传入，或写入 ptodiag.yaml。
  examples: ['bash: line 1: pytest: command not found']
