# The checks of matmul's operands and cube tile. They precede the general rules for shapes and dtypes.

- id: cube-tile-unset
  match: 'Invalid tile values: kL0=0, kL1a=0, kL1b=0, mL0=0'
  category: config
  component: matmul
  fault: user
  summary: {en: "No cube tile is set where the matmul is created.", zh: "创建 matmul 时尚未设置 cube tile。"}
  rule: {en: "A matmul needs set_cube_tile_shapes before it. There is no default, and a vector tile does not count.", zh: "matmul 之前必须调用 set_cube_tile_shapes。它没有默认值，vector tile 也不能代替。"}
  fixes: [{en: "Call pypto.set_cube_tile_shapes([64, 64], [64, 64], [64, 64]) before the matmul, then tune the sizes.", zh: "在 matmul 之前调用 pypto.set_cube_tile_shapes([64, 64], [64, 64], [64, 64])，再按需调整大小。"}]
  solver: matmul
  settings: [set_cube_tile_shapes]
  docs: [set_cube_tile_shapes]
  examples: ['Invalid tile values: kL0=0, kL1a=0, kL1b=0, mL0=0, mL1=0, nL0=0, nL1=0']

- id: cube-tile-levels
  match: 'Invalid L1/L0 relation|Invalid tile values|L0 cannot be zero|Invalid tileKL1|tileKL1Min is divisible|\b[mkn] must have (?:exactly 2|2 or 3) elements'
  category: config
  component: matmul
  fault: user
  summary: {en: "The cube tile's L0 and L1 sizes do not go together.", zh: "cube tile 的 L0 与 L1 切分大小不匹配。"}
  rule: {en: "Each of m, k and n is [L0, L1]: both positive, and L1 a multiple of L0.", zh: "m、k、n 均为 [L0, L1]：两者都为正数，且 L1 是 L0 的整数倍。"}
  fixes: [{en: "In set_cube_tile_shapes, make each L1 size a multiple of its L0 size.", zh: "在 set_cube_tile_shapes 中，使每个 L1 大小都是对应 L0 大小的整数倍。"}]
  solver: matmul
  settings: [set_cube_tile_shapes]
  docs: [set_cube_tile_shapes]
  examples: ['Invalid L1/L0 relation: mL0=64, mL1=96, require mL0 <= mL1 && mL1 % mL0 == 0']

- id: cube-tile-alignment
  match: '[mkn]L0\b.*(?:must be aligned|must be 32-byte aligned)'
  category: config
  component: matmul
  fault: user
  summary: {en: "An L0 size of the cube tile is not aligned.", zh: "cube tile 的 L0 切分大小未对齐。"}
  rule: {en: "kL0 and nL0 are multiples of 16 elements and of 32 bytes; so is mL0 when A is transposed or NZ.", zh: "kL0 和 nL0 须同时按 16 个元素和 32 字节对齐；A 转置或为 NZ 格式时 mL0 同样须对齐。"}
  fixes: [{en: "Round the L0 sizes to multiples of 16 (32 for 8-bit inputs, and kL0 to 64 for scaled_mm).", zh: "将 L0 大小取整到 16 的倍数（8 位输入取 32 的倍数，scaled_mm 的 kL0 取 64 的倍数）。"}]
  solver: matmul
  settings: [set_cube_tile_shapes]
  docs: [set_cube_tile_shapes]
  examples: ['kL0(40) and nL0(64) must be aligned to 16 elements', 'kL0 * sizeof(dtype) = 16 bytes, must be 32-byte aligned']

- id: matmul-split-k
  match: 'simultaneously with GM ACC|in split-k scenarios|G[Mm] accumulat(?:ed|ion (?:with|mode, neither))|enableSplitK is not supported'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "This matmul uses a feature that enable_split_k excludes.", zh: "该 matmul 使用了不能与 enable_split_k 同时使用的功能。"}
  rule: {en: "Split K adds partial sums in global memory, so it allows no bias, scale or ReLU, and only an FP32 or INT32 result in ND.", zh: "多核切 K 在 GM 上累加部分和，因此不支持 bias、scale 和 ReLU，且结果只能是 ND 格式的 FP32 或 INT32。"}
  fixes: [{en: "Set enable_split_k=False, or apply the bias, activation or cast after the matmul.", zh: "设置 enable_split_k=False，或把 bias、激活和类型转换放到 matmul 之后。"}]
  solver: matmul
  settings: [set_cube_tile_shapes]
  docs: [set_cube_tile_shapes, enable_split_k]
  examples: ['Fixpipe and bias cannot be used simultaneously with GM ACC']

- id: matmul-scale
  match: '[Ss]cale ?(?:Matrix|[Tt]ensor)|(?:fixpipe|pertensor) scenario|Quantization error in|scale dataType|scale_[ab]_dim|_scale_size|(?:Batch of|only supports 2D) scale'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "The matmul's scale does not suit its operands.", zh: "matmul 的 scale 与操作数不匹配。"}
  rule: {en: "INT8 to FP16, and any INT8 result, need a scale or a 64-bit [1, N] scale_tensor; other results take none. scaled_mm takes FP8E8M0 scales of [M, K/64, 2] and [K/64, N, 2].", zh: "INT8 转 FP16 以及输出为 INT8 时，需要 scale 或 64 位的 [1, N] scale_tensor，其他情况不能带 scale。scaled_mm 的 scale 为 FP8E8M0，形状是 [M, K/64, 2] 和 [K/64, N, 2]。"}
  fixes: [{en: "Give the scale the shape and dtype that the message names, or choose an out_dtype that needs none.", zh: "按错误信息调整 scale 的形状和数据类型，或改用不需要 scale 的 out_dtype。"}]
  solver: matmul
  settings: [extend_params]
  docs: [pypto.matmul, scale_tensor]
  examples: ['Data type mismatch in fixpipe scenario.']

- id: matmul-k-mismatch
  match: 'Matrix K dimension mismatch|K-dimension valid shape mismatch|kSize invalid'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "The matmul's operands disagree on K.", zh: "matmul 两个操作数的 K 轴长度不一致。"}
  rule: &layout {en: "A is [M, K] and B is [K, N]; a_trans and b_trans say that one is stored the other way round.", zh: "A 为 [M, K]，B 为 [K, N]；a_trans 和 b_trans 表示对应矩阵按转置存放。"}
  fixes: [{en: "Check a_trans, b_trans and the operands' order, then the shapes of the views that they come from.", zh: "检查 a_trans、b_trans 和两个操作数的顺序，再检查产生它们的 view 的形状。"}]
  solver: matmul
  docs: [pypto.matmul, b_trans]
  examples: ['Matrix K dimension mismatch, kSizeA: 96, kSizeB: 64']

- id: matmul-bias-dtype
  match: 'bias must be DT_|only supports bias dtype'
  category: dtype-mismatch
  component: matmul
  fault: user
  summary: {en: "The bias's dtype does not suit the matmul's inputs.", zh: "bias 的数据类型与 matmul 的输入不匹配。"}
  rule: {en: "The bias is INT32 for INT8 inputs and FP32 for floating ones; FP16 inputs also take FP16.", zh: "输入为 INT8 时 bias 为 INT32，输入为浮点时 bias 为 FP32；FP16 输入也可使用 FP16 的 bias。"}
  fixes: [{en: "Declare and pass the bias in the dtype that the message names.", zh: "按错误信息给出的数据类型声明并传入 bias。"}]
  solver: matmul
  settings: [bias_tensor]
  docs: [pypto.matmul, bias_tensor]
  examples: ['When input tensor is DT_BF16 or DT_FP32, bias must be DT_FP32.']

- id: matmul-bias-shape
  match: 'Bias (?:tensor|batch)|\dD bias|Batch of bias|bias batch size'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "The bias has the wrong shape.", zh: "bias 的形状不正确。"}
  rule: {en: "The bias is [1, N], or [B, 1, N] for a 3-D matmul.", zh: "bias 的形状为 [1, N]，三维 matmul 也可为 [B, 1, N]。"}
  fixes: [{en: "Pass the bias as [1, N].", zh: "以 [1, N] 的形状传入 bias。"}]
  solver: matmul
  settings: [bias_tensor]
  docs: [pypto.matmul, bias_tensor]
  examples: ['Bias tensor first dimension mismatch: Expected first dimension to be 1, got 64']

- id: matmul-dtype
  match: '(?:(?P<opcode>\w+)\[(?P<op>\d+)\] has )?unsupport input dtypes|Non-FP8 inputs require|input dataType must be consistent|Unsupported (?:output|input) (?:data type\. Only|dtype \w+ for matmul)|When operand1 is of type|only DAV_3510 architecture|trans_?[mM]ode is only supported'
  category: dtype-mismatch
  component: matmul
  fault: user
  summary: {en: "The cube unit has no mode for these dtypes.", zh: "cube 单元不支持这组数据类型。"}
  rule: {en: "Both inputs have one dtype: FP16 or BF16 (giving itself or FP32), FP32, or INT8 (giving INT32). FP8 and FP4 need an Ascend 950.", zh: "两个输入的数据类型须相同：FP16 或 BF16（输出同类型或 FP32）、FP32，或 INT8（输出 INT32）。FP8 和 FP4 需要 Ascend 950。"}
  fixes: [{en: "Cast or declare both inputs as one supported dtype, and choose out_dtype to match.", zh: "将两个输入转换或声明为同一种受支持的数据类型，并选择与之匹配的 out_dtype。"}]
  solver: matmul
  docs: [pypto.matmul, out_dtype]
  examples: ['A_MUL_B[10010] has unsupport input dtypes (L0A: INT32, L0B: INT32)', 'ValueError: Non-FP8 inputs require identical dtypes.']

- id: matmul-axis-alignment
  match: 'Current (?P<axis>inner axis|outer axis|nView): (?P<length>\d+)'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "An axis of length {length} breaks the limits of its tensor's format.", zh: "长度为 {length} 的轴不满足其 Tensor 格式的限制。"}
  rule: {en: "An NZ tensor's last axis is a multiple of 32 bytes and the one before it a multiple of 16 elements. An ND operand's last axis is at most 65535.", zh: "NZ 格式 Tensor 的内轴须按 32 字节对齐，外轴须按 16 个元素对齐。ND 格式操作数的内轴不得超过 65535。"}
  fixes: [{en: "Pad an NZ tensor or keep it in ND, and split an ND axis that is too long. A view, reshape or transpose changes which axis is last.", zh: "对 NZ Tensor 补齐或改用 ND 格式；过长的 ND 轴需要拆分。注意 view、reshape 和转置会改变内轴。"}]
  solver: matmul
  settings: [TILEOP_NZ]
  docs: [pypto.matmul, TILEOP_NZ]
  examples: ['Current inner axis: 40, when input is NZ format, inner axis shape must be 32-byte aligned']

- id: matmul-format
  match: 'must use ND format|do not support NZ|format must be ND|Only support TILEOP_ND'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "The matmul does not take this tensor in NZ format.", zh: "matmul 不支持该 Tensor 使用 NZ 格式。"}
  rule: {en: "FP32 and FP8E5M2 inputs, the bias, the scale and the result are in ND.", zh: "FP32 和 FP8E5M2 的输入、bias、scale 以及输出都必须是 ND 格式。"}
  fixes: [{en: "Remove TILEOP_NZ from that tensor, or c_matrix_nz from the call.", zh: "去掉该 Tensor 的 TILEOP_NZ，或去掉调用中的 c_matrix_nz。"}]
  solver: matmul
  settings: [TILEOP_NZ, c_matrix_nz]
  docs: [pypto.matmul, TILEOP_NZ]
  examples: ['ValueError: Output tensor do not support NZ currently.']

- id: matmul-rank
  match: 'Expect input_dim ==|Shape dimension mismatch: operand1|operand\d (?:dimension\(|dim\[\d\] = -?\d+, must)|batchSize invalid|Batch matmul only support|dimensions of operand1 and operand2'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "The matmul's operands have unusable ranks, batch sizes or lengths.", zh: "matmul 操作数的维数、batch 大小或轴长不合法。"}
  rule: {en: "Both operands have the same rank, 2 to 4, and positive lengths; batch axes are equal or 1.", zh: "两个操作数的维数须相同且为 2 到 4，各轴长度为正；batch 轴须相等或为 1。"}
  fixes: [{en: "Reshape or unsqueeze an operand so that the ranks and batch axes agree.", zh: "对操作数做 reshape 或 unsqueeze，使维数和 batch 轴一致。"}]
  solver: matmul
  examples: ['batchSize invalid: A0= B0or 1 allowed. A0: 2, B0: 3']

- id: matmul-empty-operand
  match: '[AB] Tensor cannot be null|[abc](?:Matrix|Scale|TensorPtr) (?:cannot be|is) nullptr|bMatrix cannot get storage'
  category: constraint
  component: matmul
  fault: user
  summary: {en: "An operand of the matmul has no storage.", zh: "matmul 的某个操作数没有存储。"}
  rule: {en: "An operand has a shape and a dtype, and has not been moved from.", zh: "操作数必须有形状和数据类型，且未被 move 走。"}
  fixes: [{en: "Look for an empty pypto.Tensor(), or a tensor used again after move() or \"[:] =\" took it.", zh: "检查是否传入了空的 pypto.Tensor()，或在 move()、“[:] =”之后又使用了原 Tensor。"}]
  solver: matmul
  examples: ['A Tensor cannot be null']

- id: matmul-internal
  match: ''
  where: '\AFC500[12]'
  category: other
  summary: {en: "An internal check of PyPTO's matmul failed: {message}", zh: "PyPTO matmul 的内部校验未通过：{message}"}
  rule: {en: "Operands and tiles that pass the matmul's checks should always expand.", zh: "通过 matmul 校验的操作数和 tile 应当总能正常展开。"}
  fixes: [{en: "If every rule of the checklist holds, try another cube tile or enable_split_k=False, and report this case to PyPTO.", zh: "若检查清单全部满足，可尝试其他 cube tile 或 enable_split_k=False，并将此案例反馈给 PyPTO。"}]
  solver: matmul
  examples: [{message: "The iteration info is null.", where: "FC5001"}]
