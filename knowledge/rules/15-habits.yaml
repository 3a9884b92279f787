# Mistakes that users keep making, whose messages name neither the cause nor the cure.

- id: cond-in-kernel
  match: 'got RecordIfBranch'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel calls pypto.cond, which its parser adds by itself.", zh: "kernel 中调用了 pypto.cond，而解析器本来就会自动添加它。"}
  rule: {en: "A function under @jit or @function is parsed, and its if statements become run-time branches.", zh: "带 @jit 或 @function 的函数会被解析，其中的 if 会自动变成运行时分支。"}
  fixes:
    - {en: "Remove pypto.cond and write a plain if, such as if i == 0. Keep pypto.cond only in helpers that have no decorator.", zh: "去掉 pypto.cond，直接写 if，例如 if i == 0。只有不带装饰器的辅助函数才需要 pypto.cond。"}
  solver: statement
  check: syntax
  examples: ["TypeError: Test condition must be a symbolic scalar or boolean, but got RecordIfBranch."]

- id: symbol-as-tile
  match: 'Not concrete value'
  stack: 'set_\w+_tile_shapes'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A tile size is a value that is known only at run time, such as the length of a dynamic axis.", zh: "tile 大小使用了运行时才确定的值，例如动态轴的长度。"}
  rule: {en: "Tiles are fixed when the kernel is compiled.", zh: "tile 在编译 kernel 时就已固定。"}
  fixes:
    - {en: "Give set_vec_tile_shapes and set_cube_tile_shapes constants. A tile need not divide the axis, so any legal size serves every length.", zh: "set_vec_tile_shapes 和 set_cube_tile_shapes 只能使用常量。tile 不必整除轴长，任何合法的大小都适用于所有长度。"}
  solver: symbol
  examples: [{message: "ValueError: Not concrete value", stack: "/x/pypto/_controller.py set_vec_tile_shapes x"}]

- id: symbol-as-condition
  match: 'Not concrete value'
  stack: ' (?:el)?if [^\n]*\n[^\n]* __bool__ '
  category: constraint
  component: frontend
  fault: user
  summary: {en: "Python's own if tests a value that is known only at run time.", zh: "Python 自身的 if 判断了一个运行时才确定的值。"}
  rule: {en: "Only parsed functions turn an if into a run-time branch.", zh: "只有被解析的函数才会把 if 变成运行时分支。"}
  fixes:
    - {en: "In a helper with no decorator, write if pypto.cond(condition). Or put @pypto.frontend.function on the helper, and keep the plain if.", zh: "在不带装饰器的辅助函数中请写成 if pypto.cond(条件)；也可以给该函数加上 @pypto.frontend.function，并保留普通的 if。"}
  solver: symbol
  examples: [{message: "ValueError: Not concrete value", stack: "k.py step if i == 0:\n/x/pypto/symbolic_scalar.py __bool__ x"}]

- id: postponed-annotations
  match: 'Non-tensor parameter ''(?P<parameter>\w+)'' must not be a torch\.Tensor'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "PyPTO does not take {parameter} for a tensor parameter, and it is given a tensor.", zh: "PyPTO 没有把 {parameter} 识别为 Tensor 参数，但调用时传入的是 Tensor。"}
  rule: {en: "A parameter is a tensor only if its annotation evaluates to a pypto.Tensor.", zh: "只有注解的求值结果为 pypto.Tensor 的参数才是 Tensor 参数。"}
  fixes:
    - {en: "If the kernel's file has from __future__ import annotations, remove it: it turns the annotations into strings. Otherwise annotate {parameter} as pypto.Tensor(...), and pass it by position.", zh: "若 kernel 所在文件有 from __future__ import annotations，请删除它：它会把注解变成字符串。否则请把 {parameter} 注解为 pypto.Tensor(...)，并按位置传参。"}
  solver: argument
  examples: ["RuntimeError: Non-tensor parameter 'x' must not be a torch.Tensor. Use positional arguments for tensors."]

- id: converted-twice
  match: 'not a valid torch tensor type'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel is called with something that is no torch tensor.", zh: "调用 kernel 时传入的不是 torch Tensor。"}
  fixes:
    - {en: "Pass the torch tensors themselves. A kernel under @pypto.frontend.jit converts them, so drop pypto.from_torch.", zh: "请直接传入 torch Tensor。@pypto.frontend.jit 会自动转换，不要再调用 pypto.from_torch。"}
  examples: ["RuntimeError: Input 0 is not a valid torch tensor type"]

- id: element-wrapped
  match: '(?s)Element\(type:.*Invoked with: [^\n]*Element object|Invalid data type .* for Element'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A pypto.Element is made from something that is no Python number.", zh: "构造 pypto.Element 时传入的不是 Python 数值。"}
  rule: {en: "pypto.Element(dtype, value) takes an int or a float.", zh: "pypto.Element(dtype, value) 只接受 int 或 float。"}
  fixes:
    - {en: "Pass a plain Python number to add, sub, mul and div, which wrap it themselves, and not a pypto.Element. A tensor needs no wrapping either.", zh: "给 add、sub、mul、div 直接传 Python 数值即可，它们会自行包装，不要传 pypto.Element；Tensor 同样不需要包装。"}
  solver: call
  examples: ["TypeError: 1. pypto_impl.Element(type: DataType)\nInvoked with: DataType.DT_FP32, <pypto.pypto_impl.Element object at 0x1>", "Invalid data type <class 'Tensor'> for Element"]

- id: element-order
  match: '(?s)Element\(type:.*Invoked with: -?[\d.]'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The dtype and the value of a scalar are in each other's places.", zh: "标量的数据类型和取值写反了位置。"}
  fixes:
    - {en: "Write pypto.Element(dtype, value), and pypto.full(shape, value, dtype).", zh: "请写成 pypto.Element(dtype, value) 和 pypto.full(shape, value, dtype)。"}
  solver: call
  examples: ["TypeError: 1. pypto_impl.Element(type: DataType)\nInvoked with: 0.0, DataType.DT_FP32"]

- id: dtype-among-sizes
  match: '(?s)Full\(\): incompatible.*Invoked with: [^\n]*DataType\.\w+\]'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A dtype is passed by position to zeros or ones, which take it for one more size.", zh: "按位置传给 zeros 或 ones 的数据类型被当成了又一个轴长。"}
  rule: {en: "The signature is zeros(*size, dtype=None).", zh: "其签名为 zeros(*size, dtype=None)。"}
  fixes:
    - {en: "Name it, as in pypto.zeros([M, N], dtype=pypto.DT_FP32).", zh: "请用关键字传入，例如 pypto.zeros([M, N], dtype=pypto.DT_FP32)。"}
  solver: call
  examples: ["TypeError: Full(): incompatible function arguments.\nInvoked with: e, DataType.DT_FP32, [[4, 8], DataType.DT_FP16], []"]

- id: number-as-first-operand
  match: '(?s)\b(?:Div|Sub|Add|Mul|Pow)\(\): incompatible.*Invoked with: -?\d'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The first operand of an op is a number.", zh: "算子的第一个操作数是数值。"}
  rule: {en: "Only an op's second operand may be a number.", zh: "只有算子的第二个操作数可以是数值。"}
  fixes:
    - {en: "Make it a tensor, as in pypto.div(pypto.full(x.shape, 448.0, x.dtype), x), or swap the operands where that computes the same.", zh: "请把它变成 Tensor，例如 pypto.div(pypto.full(x.shape, 448.0, x.dtype), x)；若不影响结果，也可以交换两个操作数。"}
  solver: call
  examples: ["TypeError: Div(): incompatible function arguments.\nInvoked with: 448.0, <pypto.pypto_impl.Tensor object>"]

- id: flag-for-enum
  match: '(?s)Cast\(\): incompatible.*Invoked with: [^\n]*\b(?:True|False)\b'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "pypto.cast is given True or False where it takes an enum.", zh: "pypto.cast 需要枚举值的位置传入了 True 或 False。"}
  fixes:
    - {en: "Write satmode=pypto.SaturationMode.ON or OFF, and mode=pypto.CastMode.CAST_RINT or another of its members.", zh: "请写成 satmode=pypto.SaturationMode.ON 或 OFF，mode 则取 pypto.CastMode.CAST_RINT 等成员。"}
  examples: ["TypeError: Cast(): incompatible function arguments.\nInvoked with: t, DataType.DT_INT8, CastMode.CAST_NONE, True"]

- id: symbol-in-view-shape
  match: '(?s)View\(\): incompatible.*Invoked with: [^\n]*(?:SymbolicScalar|RUNTIME_)'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "pypto.view refused its arguments, among which is a value that is known only at run time.", zh: "pypto.view 不接受其参数，其中含有运行时才确定的值。"}
  fixes:
    - {en: "Give pypto.view a shape of constants. A value that varies belongs in its offsets or its valid_shape.", zh: "pypto.view 的 shape 只能是常量；可变的值应放在 offsets 或 valid_shape 中。"}
  solver: dynamic-shape
  examples: ["TypeError: View(): incompatible function arguments.\nInvoked with: t, [SymbolicScalar(i), 8], [0, 0]"]

- id: tensor-as-loop-bound
  match: 'Invalid value type'
  stack: '\bloop(?:_unroll)?\b'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A bound of pypto.loop is neither an integer nor a symbol.", zh: "pypto.loop 的边界既不是整数也不是符号。"}
  fixes:
    - {en: "Read single elements first, as in lengths[i] - starts[i], or use a tensor's shape. An op such as pypto.sub gives a tensor, which cannot bound a loop.", zh: "请先取出单个元素（如 lengths[i] - starts[i]），或使用 Tensor 的 shape。pypto.sub 等算子的结果是 Tensor，不能作为循环边界。"}
  examples: [{message: "ValueError: Invalid value type", stack: "k.py k for i in pypto.loop(n):"}]

- id: annotated-local
  match: '\bAnnAssign\b'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A variable in the kernel has a type annotation.", zh: "kernel 中的局部变量带有类型注解。"}
  fixes:
    - {en: "Remove the annotation: write x = ... and not x: pypto.Tensor = ....", zh: "请去掉注解：写成 x = ...，而不是 x: pypto.Tensor = ...。"}
  solver: statement
  check: syntax
  examples: ["AnnAssign is not supported by the PTO parser yet."]

- id: packed-mask
  match: 'size of tensor a \(\d+\) must match the size of tensor b'
  stack: 'Where'
  category: constraint
  component: vector
  fault: user
  summary: {en: "The operands of a where do not broadcast to one shape: {message}", zh: "where 的各操作数无法广播到同一形状：{message}"}
  fixes:
    - {en: "If one length is 8 times the other, the condition is UINT8, which PyPTO reads as 8 packed bits a byte. Declare it as pypto.DT_BOOL, and pass mask.bool(). Otherwise give the three operands one rank, with equal lengths or 1 on each axis.", zh: "若两个长度相差 8 倍，说明条件是 UINT8，PyPTO 会把它当作每字节 8 位的位掩码。请把它声明为 pypto.DT_BOOL，并传入 mask.bool()。否则请让三个操作数维数相同，且每个轴的长度相等或为 1。"}
  examples: [{message: "The size of tensor a (16) must match the size of tensor b (128) at non-singleton dimension 1.", stack: "npu::tile_fwk::TiledWhereOperation"}]

- id: return-annotation
  match: 'Return annotation is not allowed'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel's signature has a return annotation.", zh: "kernel 的函数签名带有返回值注解。"}
  fixes:
    - {en: "Remove the -> None, or whatever follows the arrow. A kernel writes its results into a parameter, with out[:] = value.", zh: "请删除 -> None 等返回值注解。kernel 通过 out[:] = value 把结果写入参数。"}
  solver: statement
  check: return
  examples: ["ValueError: Return annotation is not allowed."]

- id: tensor-unpacked
  match: 'Tensor is not iterable'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A tensor is unpacked or looped over.", zh: "对 Tensor 做了解包或遍历。"}
  fixes:
    - {en: "Assign the call's one result to one name: from_torch, amax and sum return a single tensor. To walk over rows, use pypto.loop and pypto.view; for lengths, unpack x.shape.", zh: "该调用只有一个返回值，请只用一个变量接收：from_torch、amax、sum 都只返回一个 Tensor。逐行处理请用 pypto.loop 和 pypto.view；取各轴长度请解包 x.shape。"}
  solver: statement
  check: syntax
  examples: ["TypeError: Tensor is not iterable"]

- id: with-in-kernel
  match: '\bWith is not supported|Unsupported syntax <class ''ast\.With'''
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The kernel has a with statement.", zh: "kernel 中使用了 with 语句。"}
  fixes:
    - {en: "Write a plain if in place of with pypto.cond(...), and call the set_*_options functions directly in place of with pypto.options(...).", zh: "请用普通的 if 代替 with pypto.cond(...)，直接调用 set_*_options 代替 with pypto.options(...)。"}
  solver: statement
  check: syntax
  examples: ["With is not supported by the PTO parser yet."]

- id: reshape-by-symbols
  match: 'reshape\(\) requires integer shape'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "A length given to reshape is no Python int.", zh: "传给 reshape 的某个轴长不是 Python 整数。"}
  fixes:
    - {en: "If it is a NumPy integer, put int() around it. If it is a dynamic length, pass inplace=True, or reshape a block of fixed shape that pypto.view cuts in a pypto.loop.", zh: "若是 NumPy 整数，请用 int() 转换。若是动态轴长，请传入 inplace=True，或在 pypto.loop 中用 pypto.view 切出固定形状的块后再 reshape。"}
  solver: dynamic-shape
  examples: ["TypeError: reshape() requires integer shape when 'inplace=False'"]

- id: cast-of-mask
  match: 'does not support cast from (?P<from>(?:DT_)?BOOL) to (?P<to>\w+)'
  category: dtype-mismatch
  component: vector
  fault: user
  summary: {en: "This chip cannot cast a BOOL tensor.", zh: "该芯片不支持对 BOOL Tensor 做 cast。"}
  fixes:
    - {en: "Write pypto.where(mask, 1.0, 0.0), which gives FP32, and cast that if you need another dtype.", zh: "请写成 pypto.where(mask, 1.0, 0.0)，得到 FP32；如需其他类型再做 cast。"}
  solver: dtype
  check: rejected
  examples: ["A2A3 architecture does not support cast from DT_BOOL to DT_FP32"]

- id: op-lacks-dtype
  match: '(?P<opcode>\w+) (?:doesn''t|does not) support (?:DT_)?(?P<dtype>U?INT\d+|BOOL|BF16|FP\d+)\b'
  category: dtype-mismatch
  component: vector
  fault: user
  summary: {en: "{opcode} does not take {dtype}.", zh: "{opcode} 不支持 {dtype}。"}
  fixes:
    - {en: "Convert the operand with pypto.cast to pypto.DT_FP32, and cast the result back. For lengths and indices, read single elements and use // on them.", zh: "请用 pypto.cast 把操作数转为 pypto.DT_FP32，再把结果转回。长度和下标请取出单个元素后用 // 计算。"}
  solver: dtype
  check: rejected
  examples: ["DIV doesn't support INT32"]

- id: pro-tile-address
  match: 'Tile addr (?P<address>0x\w+) \+ size (?P<size>\d+).* exceeds (?P<buffer>\w+) capacity \w+ \((?P<capacity>\d+)'
  category: capacity
  component: frontend
  fault: user
  summary: {en: "A pypto_pro tile of {size} bytes at {address} ends beyond the {buffer} buffer, which holds {capacity}.", zh: "位于 {address}、大小为 {size} 字节的 pypto_pro tile 超出了 {buffer} 缓冲区（容量 {capacity}）。"}
  rule: {en: "In pypto_pro you place each tile yourself, inside its buffer.", zh: "在 pypto_pro 中，每个 tile 都由用户放置，且必须位于其缓冲区之内。"}
  fixes:
    - {en: "Give the tile a smaller address in addr or addrs, or make it smaller, so that each address plus {size} is at most {capacity}.", zh: "请在 addr 或 addrs 中使用更小的地址，或缩小 tile，使每个地址加 {size} 不超过 {capacity}。"}
  examples: ["Tile addr 0xf000 + size 8192 (0x11000) exceeds Left capacity 0x10000 (65536 bytes)"]

- id: pro-undefined
  match: 'Undefined variable ''(?P<name>\w+)'''
  category: undefined-symbol
  component: frontend
  fault: user
  summary: {en: "The kernel uses {name} before anything defines it.", zh: "kernel 在定义 {name} 之前就使用了它。"}
  fixes:
    - {en: "Correct the spelling of {name}, or create it before this line, outside any branch or loop that ends earlier.", zh: "请改正 {name} 的拼写，或在该行之前创建它，且不要放在已经结束的分支或循环里。"}
  examples: ["Undefined variable 'tile_c'"]
