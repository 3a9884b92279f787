# Python that a kernel may not contain, and calls that do not match a kernel.

- id: symbolic-as-number
  match: 'Not concrete value|''SymbolicScalar'' object cannot be interpreted|range\(\) not support symbolic|(?:indices|argument) must be .*not ''?SymbolicScalar'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A value known only at run time is used as a Python number.", zh: "把运行时才确定的值当作 Python 数值使用。"}
  rule: &symbols {en: "Dynamic lengths, loop indices and tensor elements are symbols while a kernel is compiled.", zh: "编译 kernel 时，动态轴长度、循环变量和 Tensor 元素都只是符号。"}
  fixes: [&for-symbols {en: "Use pypto.loop for range, .min() and .max() for min and max, and valid_shape for a length that varies.", zh: "用 pypto.loop 代替 range，用 .min() 和 .max() 代替 min 和 max，可变长度用 valid_shape 表示。"}]
  solver: symbol
  examples: ['ValueError: Not concrete value']

- id: kernel-returns
  match: 'Return statements are not allowed|(?P<node>Return)''>: return statement in entry point|Input tensor .\w+. cannot be reassigned'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel returns a result or rebinds a parameter.", zh: "kernel 返回了结果，或对参数重新赋值。"}
  rule: {en: "A kernel delivers results only by writing into a tensor parameter.", zh: "kernel 只能通过写入 Tensor 参数来输出结果。"}
  fixes: [{en: "Take the output as a parameter and write out[:] = value.", zh: "把输出作为参数传入，并写成 out[:] = value。"}]
  solver: statement
  check: return
  examples: ['ValueError: Return statements are not allowed.']

- id: jump-in-loop
  match: 'ast\.(?P<node>\w+)''>: (?P<keyword>break|continue|return) is not supported in pypto\.loop'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A pypto.loop contains {keyword}.", zh: "pypto.loop 中使用了 {keyword}。"}
  rule: {en: "A pypto.loop is compiled once and runs every turn on the device.", zh: "pypto.loop 只编译一次，每一轮都会在设备上完整执行。"}
  fixes: [{en: "Put the work under an if in place of {keyword}, or compute the loop's bound beforehand.", zh: "去掉 {keyword}，改为把计算放在 if 分支中，或事先算出循环上界。"}]
  solver: statement
  check: syntax
  examples: ["Unsupported syntax <class 'ast.Break'>: break is not supported in pypto.loop"]

- id: unroll-targets
  match: 'ast\.(?P<node>For)''>: pypto\.(?P<unroll>loop_unroll) must unpack'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A pypto.loop_unroll does not have two loop variables.", zh: "pypto.loop_unroll 的循环变量不是两个。"}
  rule: {en: "loop_unroll yields the index and the number of turns that this body covers.", zh: "loop_unroll 每次给出下标和本次循环体覆盖的轮数。"}
  fixes: [{en: "Write for index, count in pypto.loop_unroll(...), and handle count turns in the body.", zh: "写成 for index, count in pypto.loop_unroll(...)，并在循环体中处理 count 轮的数据。"}]
  solver: statement
  check: syntax
  examples: ["Unsupported syntax <class 'ast.For'>: pypto.loop_unroll must unpack exactly two targets"]

- id: variable-conflict
  match: 'Conflicted var (?P<name>\w+): '
  category: constraint
  component: frontend
  fault: user
  summary: {en: "{name} is used after a loop or a branch that leaves it with no single value.", zh: "{name} 在循环或分支之后被使用，但此时它没有确定的值。"}
  rule: {en: "A variable that outlives a run-time loop or branch has one type on every path through it.", zh: "在运行时循环或分支之后仍要使用的变量，在每条路径上的类型必须一致。"}
  fixes: [{en: "Create {name} before the loop or branch, and write into it with {name}[:] = value.", zh: "在循环或分支之前创建 {name}，并用 {name}[:] = value 写入。"}]
  examples: ['Conflicted var acc: k.py:12']

- id: operand-is-none
  match: '.NoneType.|\b(?:got|not) NoneType'
  where: '\AF0|/pypto/'
  category: undefined-symbol
  component: frontend
  fault: user
  summary: {en: "A value in the kernel is None: {message}", zh: "kernel 中的某个值为 None：{message}"}
  rule: {en: "In a kernel, a name that is not yet assigned can read as None and raise no NameError.", zh: "在 kernel 中，尚未赋值的名称可能被当作 None，而不会抛出 NameError。"}
  fixes: [{en: "Check that each name on this line is spelt right and assigned earlier, and that it does not hold the result of a call that returns nothing, such as assemble.", zh: "确认该行的每个名称拼写正确且已提前赋值，并且不是 assemble 等无返回值调用的结果。"}]
  examples: [{message: "TypeError: unsupported operand type(s) for +: 'NoneType' and 'int'", where: "F00001"}]

- id: unknown-method
  match: '\b(?P<class>Tensor|SymbolicScalar|Element). object has no attribute .(?P<name>\w+)'
  where: '\AF0|/pypto/'
  category: undefined-symbol
  component: frontend
  fault: user
  summary: {en: "PyPTO's {class} has no {name}.", zh: "PyPTO 的 {class} 没有 {name}。"}
  rule: {en: "Inside a kernel the parameters are PyPTO's tensors, which have only some of torch's methods.", zh: "kernel 内的参数是 PyPTO 的 Tensor，只具备 torch 的部分方法。"}
  fixes: [{en: "Build {name} from PyPTO's ops, or apply it to the torch tensor outside the kernel.", zh: "用 PyPTO 的算子组合实现 {name}，或在 kernel 之外对 torch Tensor 执行。"}]
  solver: call
  examples: [{message: "AttributeError: 'Tensor' object has no attribute 'mean'", where: "F0FFFF"}]

- id: symbol-as-argument
  match: '(?s)incompatible function arguments.*Invoked with: [^\n]*(?:SymbolicScalar|RUNTIME_)'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A PyPTO function refused its arguments, among which is a value that is known only at run time.", zh: "PyPTO 接口不接受其参数，其中含有运行时才确定的值。"}
  fixes:
    - {en: "Use constants for shapes and sizes, and give a length that varies as valid_shape.", zh: "形状和大小请使用常量，可变的长度用 valid_shape 表示。"}
  solver: symbol
  examples: ["TypeError: Reshape(): incompatible function arguments.\nInvoked with: t, [SymbolicScalar(n), 8]"]

- id: argument-type
  match: '(?s:incompatible (?:function|constructor) arguments.*pypto)|Argument ''\w+'' must be of type|shape must be a list of int|type cannot be moved to Tensor|other must be Tensor'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A PyPTO function is given an argument of the wrong type.", zh: "传给 PyPTO 接口的参数类型不正确。"}
  rule: {en: "Inside a kernel, ops take PyPTO's tensors and dtypes, not torch's, and shapes are lists of integers.", zh: "kernel 内的算子只接受 PyPTO 的 Tensor 和数据类型，不接受 torch 的；形状须为整数列表。"}
  fixes: [{en: "Compare each argument with the function's signature, which ptodiag explain pypto.NAME shows. Use pypto.DT_FP32 for torch.float32, and int() around a NumPy integer.", zh: "对照接口签名逐个检查参数，可用 ptodiag explain pypto.接口名 查看。请用 pypto.DT_FP32 代替 torch.float32，NumPy 整数须先用 int() 转换。"}]
  solver: call
  examples: ['TypeError: Argument ''out_dtype'' must be of type DataType, but got dtype.']

- id: symbol-in-python
  match: 'SymbolicScalar|symbolic scalar yet'
  where: '\AF0|/pypto/'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "Python cannot do this with a value that is known only at run time: {message}", zh: "该值只有运行时才确定，Python 无法对它执行此操作：{message}"}
  rule: *symbols
  fixes: [*for-symbols]
  solver: symbol
  examples: [{message: "TypeError: unsupported operand type(s) for /: 'SymbolicScalar' and 'int'", where: "F00001"}]

- id: symbolic-slice
  match: 'Cannot convert (?P<symbolic_slice>symbols) to int'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A slice has a length that is known only at run time.", zh: "切片的长度只有运行时才确定。"}
  rule: *symbols
  fixes: [{en: "Take a block of fixed length with pypto.view, and give the varying length as its valid_shape.", zh: "请用 pypto.view 取固定长度的块，并把可变的长度作为 valid_shape。"}]
  solver: dynamic-shape
  examples: ['TypeError: Cannot convert symbols to int']

- id: torch-in-kernel
  match: '(?P<name>\w+)\(\): argument .* must be Tensor, not Tensor'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "torch's {name} is given one of PyPTO's tensors.", zh: "把 PyPTO 的 Tensor 传给了 torch 的 {name}。"}
  rule: {en: "A kernel's tensors hold no data while it is compiled, so torch cannot compute on them.", zh: "编译期间 kernel 中的 Tensor 没有数据，torch 无法对其计算。"}
  fixes: [{en: "Use PyPTO's op in place of torch's {name}, or move the call out of the kernel.", zh: "改用 PyPTO 的算子代替 torch 的 {name}，或把该调用移到 kernel 之外。"}]
  solver: call
  examples: ["exp(): argument 'input' (position 1) must be Tensor, not Tensor"]

- id: unsupported-python
  match: 'not supported by the PTO parser|Unsupported syntax <(?:class ''ast\.(?P<node>\w+))?|While loop is not supported|(?:arguments?|clauses|\(\*+\w+\)) (?:are|is) not supported|Loop (?:iterator|variable) must be|Test condition must be(?:.*got (?P<tensor_test>Tensor))?|Non-tensor parameters must come after'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel uses Python that PyPTO cannot compile.", zh: "kernel 使用了 PyPTO 无法编译的 Python 写法。"}
  rule: {en: "A kernel is parsed, not run, and only part of Python is understood.", zh: "kernel 是被解析而非直接执行的，只支持 Python 的一个子集。"}
  fixes: [{en: "Rewrite it with plain assignments, if and pypto.loop, or move it out of the kernel.", zh: "改用普通赋值、if 和 pypto.loop 实现，或把它移到 kernel 之外。"}]
  solver: statement
  check: syntax
  examples: ['While loop is not supported yet.']

- id: loop-misuse
  match: 'Forbid duplicate name of loop idx|unroll factor \S+ must be|unrollTimes\[|Must have unroll 1|parallel attribute value does not allow nesting|loop\(\) takes 1 to 3|not loop index|must be called in a pypto\.loop'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A pypto.loop has invalid arguments.", zh: "pypto.loop 的参数不合法。"}
  rule: {en: "Nested loops have different idx_names, at most one is parallel, and unroll factors are positive and distinct.", zh: "嵌套循环的 idx_name 不能相同，最多一层为 parallel，展开因子须为互不相同的正数。"}
  fixes: [{en: "Change the loop argument that the message names.", zh: "修改错误信息指出的循环参数。"}]
  settings: [loop, loop_unroll]
  examples: ['Forbid duplicate name of loop idx. It names i']

- id: argument-dtype
  match: 'The dtype of (?P<position>\d+)\w\w (?:input tensor|parameter)'
  category: dtype-mismatch
  component: frontend
  fault: user
  summary: {en: "A tensor passed to the kernel has another dtype than its annotation.", zh: "传给 kernel 的 Tensor 与其注解的数据类型不一致。"}
  rule: &call {en: "A call passes one contiguous torch tensor for each tensor parameter, with its annotation's rank, static lengths, dtype and format.", zh: "调用时须为每个 Tensor 参数传入连续的 torch Tensor，其维数、静态轴长、数据类型和格式都须与注解一致。"}
  fixes: [&agree {en: "Change the argument or the parameter's annotation so that they agree.", zh: "修改实参或形参注解，使两者一致。"}]
  solver: argument
  examples: ['The dtype of 1st input tensor torch.float16 does not match']

- id: argument-mismatch
  match: 'The (?:shape|format|number of dimensions) of (?P<position>\d+)\w\w (?:input tensor|parameter)|There are \d+ input tensor|Expected at least \d+ tensor arg|Too many positional arguments: expected|Unknown keyword argument\(s\)|required non-tensor argument|must (?:not )?be a (?:torch\.|D)Tensor|has multiple concrete values'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The call does not match the kernel's parameters.", zh: "调用时的实参与 kernel 的形参不匹配。"}
  rule: *call
  fixes: [*agree]
  solver: argument
  examples: ['The shape of 1st input tensor does not match']

- id: argument-strided
  match: 'not all tensors are (?P<strided>contiguous)'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A tensor passed to the kernel is not contiguous.", zh: "传给 kernel 的某个 Tensor 不连续。"}
  rule: *call
  fixes:
    - {en: "Call .contiguous() on each argument that was transposed or sliced.", zh: "对转置或切片得到的实参调用 .contiguous()。"}
  solver: argument
  examples: ["RuntimeError: not all tensors are contiguous"]

- id: unknown-api
  match: 'module ''(?P<module>pypto[\w.]*)'' has no attribute ''(?P<name>\w+)'''
  category: undefined-symbol
  component: frontend
  fault: user
  summary: {en: "This PyPTO has no {module}.{name}.", zh: "当前版本的 PyPTO 没有 {module}.{name}。"}
  rule: {en: "PyPTO has only some of torch's functions, and they change between versions.", zh: "PyPTO 只提供 torch 的部分接口，且接口会随版本变化。"}
  fixes: [{en: "Correct the spelling of {name}, build it from other ops, or install a PyPTO that has it. ptodiag explain pypto.{name} gives the nearest names.", zh: "改正 {name} 的拼写，用其他算子组合实现，或安装提供该接口的 PyPTO 版本。ptodiag explain pypto.{name} 可列出相近的接口。"}]
  solver: call
  examples: ['AttributeError: module ''pypto'' has no attribute ''gelu''']

- id: call-signature
  match: '(?P<name>\w+)\(\) (?:got (?:an unexpected keyword|multiple values for) argument|missing \d+ required|takes .* positional arguments? but)'
  where: '\AF0|/pypto/'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The call does not fit the signature of {name}: {message}", zh: "调用与 {name} 的签名不符：{message}"}
  rule: {en: "PyPTO's functions have their own parameters, which are not always torch's or NumPy's.", zh: "PyPTO 接口的参数与 torch、NumPy 并不总是相同。"}
  fixes: [{en: "Compare the call with the signature of {name}, which ptodiag explain pypto.{name} shows.", zh: "对照 {name} 的签名检查该调用，可用 ptodiag explain pypto.{name} 查看。"}]
  solver: call
  examples: [{message: "TypeError: rms_norm() got an unexpected keyword argument 'eps'", where: "F00001"}]
