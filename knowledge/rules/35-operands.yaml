# Shapes, dtypes and data flow that an op rejects.

- id: dynamic-operand
  match: 'Dynamic shape tensors are not allowed|Reshape does not support dynamic axis|validShape contains -1|derived from dynamic view|requires integer shape|shape of src tensor requires integer'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "An op is given a tensor with a dynamic axis.", zh: "算子的操作数带有动态轴。"}
  rule: &static {en: "Ops compute on static shapes. A dynamic axis is walked with pypto.loop, one fixed-size view at a time.", zh: "算子只能在静态形状上计算。动态轴须用 pypto.loop 遍历，每次取固定大小的 view。"}
  fixes: [{en: "In a pypto.loop, take pypto.view(x, [TILE, ...], [i * TILE, ...], valid_shape=...), compute on it, and assemble the result.", zh: "在 pypto.loop 中用 pypto.view(x, [TILE, ...], [i * TILE, ...], valid_shape=...) 取块计算，再用 assemble 写回。"}]
  solver: dynamic-shape
  docs: [DYNAMIC_SHAPE_COMPUTE_UNSUPPORTED]
  examples: ['operand1 dim[0] = -1. Dynamic shape tensors are not allowed as operation operands.']

- id: tensor-too-large
  match: 'must less than or equal to INT32_MAX|Empty tensor is not supported'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "An operand is empty, dynamic or too large.", zh: "操作数为空、带有动态轴或过大。"}
  rule: {en: "An operand has a static shape of 1 to 2147483647 elements.", zh: "操作数须为静态形状，元素个数在 1 到 2147483647 之间。"}
  fixes: [{en: "Compute on fixed-size views of it in a pypto.loop.", zh: "在 pypto.loop 中对其固定大小的 view 进行计算。"}]
  solver: dynamic-shape
  examples: ['The shape size of tensor must less than or equal to INT32_MAX(2,147,483,647)']

- id: dtypes-differ
  match: 'requires same dtype|data type inconsistent|dtype of input tensors are not same|(?:have|must be) the same data ?[tT]ype|datatype of the two input must|dataType of all tensors should be equal|Scalar dtype incorrect|float scalar incompatible|value type mismatch: tensor'
  category: dtype-mismatch
  component: frontend
  fault: user
  summary: {en: "The op's operands have different dtypes.", zh: "算子各操作数的数据类型不一致。"}
  rule: {en: "PyPTO never promotes dtypes: operands match each other, and what is written matches its destination.", zh: "PyPTO 不做隐式类型提升：各操作数的类型须一致，写入的数据须与目标 Tensor 类型一致。"}
  fixes: [{en: "Convert one of them with pypto.cast(x, dtype).", zh: "用 pypto.cast(x, dtype) 转换其中一个。"}]
  solver: dtype
  check: differ
  examples: ['Assemble: src and dest requires same dtype', 'The dtype of input tensors are not same.']

- id: dtype-unsupported
  match: 'Data type (?P<dtype>\w+) is not in supported types for op: (?P<opcode>\w+)'
  category: dtype-mismatch
  component: vector
  fault: user
  summary: {en: "{opcode} does not support {dtype}.", zh: "{opcode} 不支持 {dtype}。"}
  rule: &dtypes {en: "Each op supports the dtypes that its API page lists for the platform.", zh: "每个算子只支持其 API 文档中针对该平台列出的数据类型。"}
  fixes: [&supported {en: "Declare or cast the operand as a dtype that the op's page lists. Most arithmetic takes FP32; indices and bitwise ops take integers.", zh: "将操作数声明或转换为该算子文档列出的类型。多数算术运算支持 FP32，索引和位运算须为整数。"}]
  solver: dtype
  check: rejected
  examples: ['Data type DT_INT64 is not in supported types for op: ADD']

- id: cast-unsupported
  match: 'does not support cast from (?P<from>\w+) to (?P<to>\w+)'
  category: dtype-mismatch
  component: vector
  fault: user
  summary: {en: "This platform has no cast from {from} to {to}.", zh: "当前平台不支持从 {from} 到 {to} 的 cast。"}
  rule: {en: "A cast is one instruction, and each platform has one for only some pairs of dtypes.", zh: "cast 对应单条指令，每个平台只支持部分数据类型组合。"}
  fixes: [{en: "Cast in two steps, through a dtype that the page of pypto.cast pairs with both: usually FP16 for 8-bit integers, and FP32 otherwise.", zh: "分两步转换，中间类型取 pypto.cast 文档中与两者都可互转的类型：8 位整数通常经 FP16，其余经 FP32。"}]
  docs: [pypto.cast]
  solver: dtype
  check: rejected
  examples: ['A2A3 architecture does not support cast from DT_INT8 to DT_FP32 in CAST']

- id: dtype-rejected
  match: '(?:This|The) datatype is not supported|datatype is only support|datatype of indices is incorrect|index tensor must be of int|condition (?:Datatype|dtype) must be|Tensor dtype must be DT_|does not support negative \w+ for unsigned'
  category: dtype-mismatch
  component: frontend
  fault: user
  summary: {en: "The op does not accept an operand's dtype.", zh: "算子不接受某个操作数的数据类型。"}
  rule: *dtypes
  fixes: [*supported]
  solver: dtype
  check: rejected
  examples: ['TypeError: index tensor must be of int32 or int64, but got DT_FP32']

- id: concat-shapes
  match: 'equal except at axis'
  category: constraint
  component: vector
  fault: user
  summary: {en: "The tensors given to concat differ on an axis that is not the one being joined.", zh: "传给 concat 的 Tensor 在非拼接轴上长度不一致。"}
  rule: {en: "concat's tensors have one rank, and the same length on every axis but dim.", zh: "concat 的各个 Tensor 维数须相同，且除 dim 外各轴长度相同。"}
  fixes: [{en: "Set dim to the axis on which they differ, or slice or pad them to agree on the others.", zh: "将 dim 设为长度不同的那个轴，或通过切片、补齐使其他轴一致。"}]
  solver: shape
  check: size
  examples: ['The shape of all tensors should be equal except at axis']

- id: shapes-differ
  match: 'consistent or broadcast compatible|shape not support binary operation|Tensor dim inconsistent|shape size of the two input tensors|self tensor cannot broadcast'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The operands' shapes do not go together.", zh: "各操作数的形状不兼容。"}
  rule: {en: "Operands have the same rank, and on each axis the same length or, to broadcast, 1.", zh: "各操作数的维数须相同，每个轴的长度须相等，或为 1 以便广播。"}
  fixes: [{en: "Reshape or slice an operand to match, and pass keepdim=True to a reduction that feeds it.", zh: "通过 reshape 或切片使形状一致；若操作数来自归约，请传入 keepdim=True。"}]
  solver: shape
  check: broadcast
  examples: ['shape not support binary operation']

- id: broadcast-axes
  match: 'Only allow to expand one axis'
  category: constraint
  component: vector
  fault: user
  summary: {en: "An operand is broadcast along more than one axis.", zh: "某个操作数需要沿多个轴广播。"}
  rule: {en: "In this version an op broadcasts an operand along one axis only.", zh: "当前版本中，一个算子只能沿一个轴广播操作数。"}
  fixes: [{en: "Expand the other axes first, one at a time, with pypto.expand_clone.", zh: "先用 pypto.expand_clone 逐个扩展其余各轴。"}]
  solver: shape
  check: expansion
  examples: ['Only allow to expand one axis! Actual expanded axes count: 2.']

- id: reshape-size
  match: 'Shape size not match|Only one dim can be inferred|Invalid dstshape|lastDim \* factor must be int'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The new shape does not hold the same elements as the old.", zh: "新形状与原形状的元素个数不一致。"}
  rule: {en: "A reshape keeps the number of elements and infers at most one axis; a dtype view keeps the bytes of each row.", zh: "reshape 不改变元素个数，且最多推导一个轴；按其他类型做 view 不改变每行的字节数。"}
  fixes: [{en: "Make the product of the new shape equal the old one's, or write -1 for one axis.", zh: "使新形状各轴之积与原形状相等，或将其中一个轴写成 -1。"}]
  solver: shape
  check: size
  settings: [reshape]
  examples: ['Shape size not match']

- id: write-exceeds-target
  match: 'Op\[(?P<op>\d+)\] output shape\[(?P<axis>\d+)\]=(?P<limit>\d+) less than input shape\[\d+\]=(?P<needed>\d+)'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "{needed} elements are written along axis {axis} of a destination that has {limit}.", zh: "沿第 {axis} 轴写入 {needed} 个元素，而目标只有 {limit} 个。"}
  rule: {en: "What is written, from its offset, must lie inside the destination.", zh: "从偏移处开始写入的数据必须落在目标 Tensor 之内。"}
  fixes: [{en: "Enlarge the destination to {needed} on axis {axis}, or write a smaller view.", zh: "将目标的第 {axis} 轴扩大到 {needed}，或只写入更小的 view。"}]
  solver: shape
  check: size
  settings: [atomic_add]
  examples: ['Op[10010] output shape[0]=32 less than input shape[0]=64']

- id: atomic-through-reshape
  match: 'Op\[(?P<op>\d+)\] cannot remap AtomicRMW offset through Reshape'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "An atomic write takes a reshape, and its offset cannot be mapped back through it.", zh: "原子写的输入是 reshape 的结果，其偏移无法映射回 reshape 之前的形状。"}
  rule: {en: "An atomic write is folded into the op that computes its data, so the offset must make sense in the shape of that op.", zh: "原子写会并入产生其数据的算子，因此偏移必须能在该算子的形状上表示。"}
  fixes: [{en: "Reshape first and compute afterwards, so that atomic_add takes a computed tensor.", zh: "先 reshape 再计算，使 atomic_add 的输入是计算结果。"}]
  settings: [reshape, atomic_add]
  examples: ['Op[10031] cannot remap AtomicRMW offset through Reshape; Cannot eliminate.']

- id: axis-out-of-range
  match: 'Axis is not in the reasonable range|[Aa]xis(?: index|Num)? -?\d+ (?:is )?out of range|in dim is out of range|Transpose dim \d is invalid|Too many indices for tensor|TopK only support last axis|newValidShapes cannot exceed'
  category: out-of-range
  component: frontend
  fault: user
  summary: {en: "An axis, index or valid shape lies outside the tensor.", zh: "轴号、索引或有效形状超出了 Tensor 的范围。"}
  rule: {en: "A tensor of rank r has axes -r to r-1, and a valid shape is no larger than the shape.", zh: "r 维 Tensor 的轴号范围是 -r 到 r-1，有效形状不得大于其形状。"}
  fixes: [{en: "Compare the argument with the tensor's shape at this line.", zh: "对照该行 Tensor 的形状检查此参数。"}]
  solver: shape
  check: size
  examples: ['Axis is not in the reasonable range!']

- id: operand-form
  match: '(?:Assemble|AtomicRMW): \w+ and dest requires same|dims of (?:tensor|dst shape) (?:is )?out of range|newValidShapes dimension count|rank not match, expect|shape size of .* should be equal|shape of index is inva|shape size and offset size should|number of slice in key|step must be 1 or None|D tensor transpose only supports|Tensor format (?:inconsistent|not match|\w+ is not supported)|format of input tensors are not same'
  category: constraint
  component: frontend
  fault: user
  summary: {en: "The op does not accept the rank, format or axes of an argument.", zh: "算子不接受某个参数的维数、格式或轴。"}
  rule: {en: "Shapes, offsets and slices have one entry for each axis, slices have a step of 1, and operands share a format.", zh: "形状、偏移和切片须与 Tensor 的轴一一对应，切片步长只能为 1，各操作数的格式须一致。"}
  fixes: [{en: "Change the argument that the message names; reshape first where ranks differ.", zh: "修改错误信息指出的参数；维数不同时先做 reshape。"}]
  solver: shape
  check: size
  examples: ['Assemble: dynOffset and dest requires same shape']

- id: dependency-cycle
  match: 'cycle detected: |outDegree\[.*\] == 0|mix assemble and common operation for same output'
  category: cycle
  component: frontend
  summary: {en: "An op depends on its own result.", zh: "某个算子依赖于它自己的结果。"}
  rule: {en: "Within one graph a tensor is a single node, so nothing computed from one part of it can be written back into another.", zh: "在同一张图中一个 Tensor 只是一个节点，由它的某部分算出的结果不能再写回它的另一部分。"}
  fixes: [{en: "Write into a new tensor, or put the read and the write in separate pypto.loop bodies.", zh: "改为写入新的 Tensor，或把读和写放进不同的 pypto.loop 循环体。"}]
  solver: cycle
  examples: ['cycle detected: /* kernel.py:11:0 */']
