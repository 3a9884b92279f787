# Faults that have a category of their own, whichever part of PyPTO reports them.
- id: graph-cycle
  match: '(?i)\bcycle\b|cyclic|circular dep|during topological order|topo\w* ?sort\w* fail|loop (?:is )?(?:detected|found|exists)|(?:is a|find|found|has|avoid) loop\b|loop ?check|CheckGraphLoop|bidirectional dependency|dead ?lock'
  category: cycle
  rule: {en: "Ops, and the subgraphs that hold them, must have an order in which each runs after all that it reads.", zh: "算子及其所在子图必须能排出先后顺序，使每个节点都在其依赖之后执行。"}
  fixes: [{en: "If the kernel reads and writes parts of one tensor, write to a second tensor. If it sets sg_set_scope or a merge option, remove that and run again.", zh: "若 kernel 对同一 tensor 既读又写，请改为写入另一个 tensor；若设置了 sg_set_scope 或合图选项，请去掉后重试。"}]
  docs: [F43000]
  examples: ["Color [0] has cycle in graph; Please check and adjust the merge method.", "graph cycle", "topological sort failed", "circular dependency"]
- id: call-limit
  match: 'CallOpSize: (?P<needed>\d+) CallOpmaxSize: (?P<limit>\d+)|single-loop-operation limit|(?i:call ?op\w* ?(?:count|num|size).*exceed)'
  category: capacity
  component: machine
  fault: user
  rule: {en: "One loop body may hold only so many subgraph calls; small tiles and unrolling multiply them.", zh: "一个循环体内的子图调用数有上限；tile 过小或循环展开都会使其成倍增加。"}
  fixes: [{en: "Use larger tiles, a smaller unroll factor, or a pypto.loop over the largest axis.", zh: "增大 tile、减小展开倍数，或对最大的轴使用 pypto.loop。"}]
  settings: [set_vec_tile_shapes, set_cube_tile_shapes, unroll_list]
  examples: ["loopFunction: TENSOR_f CallOpSize: 30000 CallOpmaxSize: 20000"]
- id: memory-exhausted
  match: '(?i)out of memory|bad_alloc|malloc\w*\b.*fail|fail\w* (?:to )?alloc\w* (?:dev|host|shared|mem|workspace)|excessive memory consumption|AllocDevAddr\w* fail|workspace.*(?:insufficient|exceed|overflow|too (?:small|large)|not enough)|Slab alloc'
  category: capacity
  rule: {en: "The tensors and the workspace of a run must fit in the memory that is free.", zh: "一次运行的 tensor 和 workspace 必须能放入可用内存。"}
  fixes: [{en: "Free the device (npu-smi info shows its users), or shrink the workspace: lower stitch_function_max_num, or process less in each loop iteration.", zh: "释放设备内存（npu-smi info 可查看占用），或减小 workspace：调低 stitch_function_max_num，或减少每次循环处理的数据量。"}]
  examples: ["Failed to alloc dev addr of size[4096]."]
- id: tile-rejected
  match: '(?i)\b(?:vec ?|cube ?|conv ?)?tile[ _]?shapes?\b.*(?:\b(?:must|should|need|not|invalid|empty|zero|cannot)\b|align)|(?:invalid|illegal|requires?|of|check|set|adjust) (?:the |vec |cube )*tile[ _]?(?:shape|size|value)|\b(?:vec|cube) ?tile\b.*\b(?:must|should|to be)\b|L[01]TileShape|\btile(?:[HW](?:in|out)|C(?:in|out)|L[01])\w*'
  category: config
  fault: user
  rule: {en: "The tile in force at an op needs one positive size for each axis, and must meet that op's limits and alignment.", zh: "算子处生效的 tile 必须为每个轴给出正的大小，并满足该算子的限制和对齐要求。"}
  fixes: [{en: "Set a tile that meets the stated condition just before this op; the last set_*_tile_shapes call is the one in force.", zh: "紧挨该算子之前设置满足上述条件的 tile；生效的是最近一次 set_*_tile_shapes 调用。"}]
  settings: [set_vec_tile_shapes, set_cube_tile_shapes, set_conv_tile_shapes]
  examples: ["The tileShape N should be an integer multiple of N0(16)!", "kL1TileShape can not be 0"]
- id: vector-tile-refused
  match: ''
  where: '\AFC1000'
  category: config
  fault: user
  rule: {en: "Some ops limit how their axes may be tiled.", zh: "部分算子对各轴的切分方式有限制。"}
  fixes: [{en: "Change set_vec_tile_shapes before this op as the message asks; an axis that may not be split takes its full length.", zh: "按错误信息修改该算子之前的 set_vec_tile_shapes；不允许切分的轴须取完整长度。"}]
  settings: [set_vec_tile_shapes]
  examples: [{message: "The op refused it.", where: "FC1000"}]
- id: conv-buffer-overflow
  match: ''
  where: '::OVER_BUFFER_LIMIT'
  category: capacity
  fault: user
  rule: {en: "A convolution's smallest load of its input and weight must fit on the chip.", zh: "卷积的输入和权重的最小载入量必须能放入片上缓冲区。"}
  fixes: [{en: "Reduce the values in set_conv_tile_shapes.", zh: "减小 set_conv_tile_shapes 的取值。"}]
  settings: [set_conv_tile_shapes]
  examples: [{message: "It is too large.", where: "FC6003 ConvErr::OVER_BUFFER_LIMIT"}]
- id: wait-timed-out
  match: '(?i)\btime[d ]{0,2}out\b'
  category: timeout
  rule: {en: "Each task, handshake and stage must end within its time limit.", zh: "每个任务、握手和阶段都必须在时限内结束。"}
  examples: ["wait for signal timeout"]
- id: values-differ
  match: '(?i)verif\w+ .*result.*(?:fail|mismatch)|precision (?:check )?(?:fail|error)|PRECISION_FAIL|Tensor-likes are not (?:close|equal)|Not equal to tolerance|Mismatched elements'
  category: precision
  rule: {en: "The kernel's results must equal the reference within the tolerance.", zh: "kernel 的结果必须在容差范围内与参考值一致。"}
  fixes: [{en: "Check that each view of a partial tile has a valid_shape and that every output is written, then compare intermediate tensors to find the first that differs.", zh: "确认每个尾块 view 都设置了 valid_shape、每个输出都已写回，再逐个比较中间 tensor，找出最先出现差异的位置。"}]
  examples: ["precision check failed"]
- id: alloc-missing
  match: 'is missing Alloc|bufRefCount'
  pass: OoOSchedule
  category: constraint
  rule: &alloc {en: "Each on-chip tensor that is read needs one producer and one ALLOC in its subgraph, and is freed once, after its last reader.", zh: "每个被读取的片上 tensor 都必须在所在子图中有生产者和一个 ALLOC，并在最后一次读取后释放一次。"}
  examples: ["SUB[10016] Tensor[23] is missing Alloc."]
- id: alloc-unpaired
  match: '(?i)(?:missing|must have|not have|without|has no) alloc|(?:find|found) (?:\w+ )*(?:in )?(?:local ?buffer|tensorOccupy)|memId\b.*(?:not exist|illegal|is -1)|(?:find|resolve|get) (?:paired )?memId|free ?(?:tensor|buffer)\w*(?: ?\[\d+\])? fail|already alloc|not in bufferSlices'
  category: constraint
  rule: *alloc
  examples: ["Free tensor[3] failed."]
- id: buffer-too-small
  match: '(?i)size\b.*exceeds? (?:the )?(?:\w+ )?(?:MEM_\w+|UB|L[01]\w?|pool|buffer|memory|limit|capacity)\b|exceed\w* (?:the )?(?:max\w*|limit|capacity|threshold|UB|L[01]\w?)\b|Result Oversized|\bis full\b|exhausted|not (?:have )?enough|insufficient|no (?:free|available|spillable) |too (?:large|big)|buffer overflow|(?:multiply|would) overflow|need buffer size|increase memory|spill.*(?:fail|dead-loop)|(?:cannot|after) spill|BufferAlloc\w* fail|no spillMemType|\ballocate\b.*fail|AllocateAtOffset \w+ fail|checkOpBufferSize|ExecuteAllocIssue fail|RearrangeBuffers? fail'
  category: capacity
  rule: {en: "What is live at one time must fit in its buffer, and counts must stay within the hardware's limits.", zh: "同时存活的数据必须能放入对应的缓冲区，各类数量也不得超过硬件上限。"}
  fixes: [{en: "Use smaller tiles for the op that is named, or merge fewer subgraphs (vec_nbuffer_setting, cube_l1_reuse_setting).", zh: "为相关算子使用更小的 tile，或减少合图数量（vec_nbuffer_setting、cube_l1_reuse_setting）。"}]
  settings: [set_vec_tile_shapes, set_cube_tile_shapes]
  examples: ["Local Buffer Assemble Result Oversized, ASSEMBLE, tensor: 7, size: 300000 B"]
- id: valid-shape-absent
  match: '(?i)(?:\bno|missing|without|(?:not|to) (?:find|get|have)) (?:\w+ )?(?:dyn\w* ?(?:to |from |valid )*(?:shape|offset)|valid ?shape)|(?:dyn\w*(?:shape|offset)|valid ?shape)\w*(?: of .*)? (?:is )?(?:empty|not set|missing)|CheckDynAttr|fail\w* to (?:get|find) offset'
  category: missing-attribute
  rule: {en: "Each view and copy must carry its run-time offset and valid shape, from which those of every later tensor are derived.", zh: "每个 view 和搬运算子都必须带有运行时偏移和有效形状，后续 tensor 的有效形状均由此推导。"}
  docs: [F40006]
  examples: ["Op COPY_IN[10049] has no dyn to shape attr.", "CheckDynAttrForView failed, toDynValidShape_ of op[10018] in function[6] is empty."]
- id: attribute-absent
  match: '(?i)(?:n.t|not|should|must) have (?:an? )?(?:attribute (?P<attribute>\w+)|[\w ]{0,30}attr)|(?:missing|required|null|has no|without|lacks?) [\w ]{0,30}attr|at[tr]r\w*(?: \S+| (?:of|for) .{1,40})? (?:is |was )?(?:null|nullptr|not found|missing|empty|not set|does not exist)\b|(?:(?:fail\w*|unable) to|can ?not) (?:get|obtain|find|read) .{0,40}attr|\bget ?\w*\s?attr\w*.* fail'
  category: missing-attribute
  fault: compiler
  rule: {en: "An op keeps the attributes of its opcode, such as offsets, memory types and layout; a pass that makes or replaces an op must set them.", zh: "算子必须带有其 opcode 所需的属性（如偏移、内存类型、排布）；新建或替换算子的 Pass 必须设置这些属性。"}
  examples: ["Operation doesn't have attribute op_attr_matmul_nz_attr", "attribute not found", "missing attribute", "required attribute", "get attribute failed", "View op check failed : Op attribute is null."]
- id: type-rejected
  match: '(?i)(?:unsupport\w*|invalid|unexpected|incorrect|illegal|same|different|inconsistent) (?:\w+ ){0,2}(?:data ?type|dtype)|(?:data ?type|dtype)s?\b[^.;]*\b(?:must|should|not|only|mismatch|inconsistent|incorrect|invalid|unsupported)|(?:only supports?|must be|should be|requires?|unsupported) (?:an? |type )?(?:DT_\w+|B?FP?(?:16|32)|U?INT(?:8|16|32|64))\b|require identical dtypes'
  category: dtype-mismatch
  rule: {en: "Each op takes only certain data types, and most need their operands to agree.", zh: "每个算子只支持特定的数据类型，且多数要求各操作数类型一致。"}
  fixes: [{en: "Convert the operand with pypto.cast to a type that the op takes.", zh: "用 pypto.cast 把操作数转换为该算子支持的类型。"}]
  examples: ["Dequantize input dtype must be INT8 or INT16, but got dtype=DT_FP32"]
- id: beyond-raw-tensor
  match: '(?i)overflow: shape|is out of tensor shape|offset\b.*(?:exceeds?|>) ?raw ?shape|CheckTensorAddrRange[^:]*fail'
  category: out-of-range
  rule: {en: "On every axis, a tile's offset plus its shape must lie within its raw tensor, and its valid shape within its shape.", zh: "在每个轴上，tile 的偏移加形状不得超出其 raw tensor，有效形状不得超出其形状。"}
  examples: ["CheckTensorAddrRange: op[10023] output tensor[0] dim[0] overflow: shape[0]=16 + offset[0]=16 > rawshape[0]=16"]
- id: index-beyond-range
  match: '(?i)out[ _]of[ _](?:the )?(?:\w+ )?(?:range|bounds?)|(?:invalid|illegal) (?:\w+ )?(?:index|idx|axis|\w+Idx|\w+Offset|esgId)\b|(?:index|idx)\b[^a-z]{0,24}(?:is )?(?:illegal|invalid|larger than|exceeds?)|\w(?:SeqNo|ID)\b[^a-z]{0,24}(?:that |is )?(?:illegal|exceeds)|exceeds? (?:\w+ ){1,3}size|(?:map|_Map_base|array|basic_string)::at\b|_M_range_check|Key does not exist|(?:offset|index)\S* is negative|not in (?:the )?(?:\w+ )?range|outside of'
  category: out-of-range
  rule: {en: "An index, key, axis or offset must refer to something that exists.", zh: "下标、键、轴或偏移必须指向实际存在的对象。"}
  examples: ["index out of range", "invalid index"]
- id: name-undefined
  match: '(?i)(?:name|variable|symbol) \S+ (?:is )?(?:not defined|undefined|not found)|undefined (?:symbol|variable|name)'
  category: undefined-symbol
  rule: {en: "A name must be defined before it is used. In a kernel, one that is set inside a loop or a branch may not be visible after it.", zh: "名称必须先定义后使用。在 kernel 中，循环或分支内赋值的名称在其外可能不可见。"}
  examples: ["Variable 'acc' is not defined in the current scope"]
