# Vector tiles, and tiles that do not fit on the chip.

- id: cube-buffer-overflow
  match: 'Alloc tensor \[(?P<tensor>\d+)\] size \[(?P<needed>\d+)\] exceeds MEM_(?P<memory>L0\w+|L1|BT|FIX\w*) size \[(?P<limit>\d+)\]'
  pass: OoOSchedule
  category: capacity
  fault: user
  summary: &one_tile {en: "One tile needs {needed} bytes of {memory}, which holds {limit}.", zh: "单个 tile 需要 {needed} 字节的 {memory}，而其容量只有 {limit} 字节。"}
  rule: &cube_fits {en: "mL0 x kL0 must fit in L0A, kL0 x nL0 in L0B, mL0 x nL0 accumulators in L0C, and both L1 tiles in L1.", zh: "mL0 x kL0 须放得进 L0A，kL0 x nL0 须放得进 L0B，mL0 x nL0 的累加结果须放得进 L0C，两个 L1 tile 须同时放得进 L1。"}
  fixes: [&smaller_cube {en: "Reduce the values in set_cube_tile_shapes until the tile takes at most {limit} bytes of {memory}.", zh: "减小 set_cube_tile_shapes 的取值，使 tile 占用的 {memory} 不超过 {limit} 字节。"}]
  solver: matmul
  settings: [set_cube_tile_shapes]
  docs: [set_cube_tile_shapes, L0A_size]
  examples: ['Alloc tensor [24] size [131072] exceeds MEM_L0A size [65536]!']

- id: vector-buffer-overflow
  match: 'Alloc tensor \[(?P<tensor>\d+)\] size \[(?P<needed>\d+)\] exceeds MEM_(?P<memory>\w+) size \[(?P<limit>\d+)\]'
  pass: OoOSchedule
  category: capacity
  fault: user
  summary: *one_tile
  rule: &vector_fits {en: "An op's input and output tiles must fit in UB together, in the dtype that it is compiled in.", zh: "一个算子的输入和输出 tile 按编译后的数据类型计算，必须能同时放进 UB。"}
  fixes: [&smaller_vector {en: "Reduce set_vec_tile_shapes, outer axes first, until all of an op's tiles together take at most {limit} bytes.", zh: "从外轴开始减小 set_vec_tile_shapes 的取值，使单个算子的全部 tile 合计不超过 {limit} 字节。"}]
  solver: vector-overflow
  settings: [set_vec_tile_shapes]
  docs: [TENSOR_MEMORY_ALLOCATION]
  examples: ['Alloc tensor [43] size [262144] exceeds MEM_UB size [196608]!']

- id: cube-operands-overflow
  match: 'OP (?P<opcode>\w+)\[(?P<op>\d+)\] in/output total size \[(?P<needed>\d+)\] exceeds MEM_(?P<memory>L0\w+|L1|BT|FIX\w*) size \[(?P<limit>\d+)\]'
  pass: OoOSchedule
  category: capacity
  fault: user
  summary: &all_tiles {en: "The tiles of {opcode} together need {needed} bytes of {memory}, which holds {limit}.", zh: "{opcode} 的各个 tile 合计需要 {needed} 字节的 {memory}，而其容量只有 {limit} 字节。"}
  rule: *cube_fits
  fixes: [*smaller_cube]
  solver: matmul
  settings: [set_cube_tile_shapes]
  examples: ['OP A_MULACC_B[10012] in/output total size [262144] exceeds MEM_L0C size [131072]!']

- id: vector-operands-overflow
  match: 'OP (?P<opcode>\w+)\[(?P<op>\d+)\] in/output total size \[(?P<needed>\d+)\] exceeds MEM_(?P<memory>\w+) size \[(?P<limit>\d+)\]'
  pass: OoOSchedule
  category: capacity
  fault: user
  summary: *all_tiles
  rule: *vector_fits
  fixes: [*smaller_vector]
  solver: vector-overflow
  settings: [set_vec_tile_shapes]
  docs: [TENSOR_MEMORY_ALLOCATION]
  examples: ['OP MUL[10025] in/output total size [262144] exceeds MEM_UB size [196608]!']

- id: copy-overflow
  match: 'Tensor \[(?P<tensor>\d+)\] can not copy to UB, tensor size \[(?P<needed>\d+)\] exceeds the (?P<memory>UB) size \[(?P<limit>\d+)\]'
  category: capacity
  fault: user
  summary: {en: "A tensor of {needed} bytes has to be copied whole through UB, which holds {limit}.", zh: "一个 {needed} 字节的 Tensor 需要整块经 UB 搬运，而 UB 只有 {limit} 字节。"}
  rule: {en: "A copy that the compiler inserts around a reshape or an assemble is not tiled.", zh: "编译器在 reshape 或 assemble 前后插入的搬运不会切分。"}
  fixes: [{en: "Reshape or assemble smaller views, or put an elementwise op between the two so that the copy is tiled.", zh: "改为对更小的 view 做 reshape 或 assemble，或在两者之间加入逐元素运算，使搬运按 tile 切分。"}]
  settings: [reshape, assemble]
  examples: ['Tensor [12] can not copy to UB, tensor size [262144] exceeds the UB size [196608] limit.']

- id: buffers-exhausted
  match: 'Buffer\[L0A/B/C\] is Full|Spill all buffer failed|Select buffer to spill failed|Spill dead-loop detected'
  category: capacity
  summary: {en: "The tiles that are live at one time do not fit on the chip, and none can be moved out.", zh: "同时存活的 tile 超出片上容量，且没有可以换出的 tile。"}
  rule: {en: "The scheduler needs room for every tile that it cannot spill to global memory.", zh: "无法换出到 GM 的 tile 必须同时驻留在片上。"}
  fixes: [&halve {en: "Halve the tiles, and lower any nbuffer or L1 reuse counts.", zh: "将 tile 减半，并调低 nbuffer 或 L1 复用的合并数。"}]
  solver: crowded-buffers
  settings: [set_cube_tile_shapes, set_vec_tile_shapes]
  examples: ['Spill all buffer failed!']

- id: scheduler-reference-count
  match: 'Tensor\[(?P<tensor>\d+)\] bufRefCount cannot less than 0'
  pass: OoOSchedule
  category: other
  summary: {en: "The scheduler released buffer {tensor} once too often while reordering ops.", zh: "调度器在重排算子时多释放了一次缓冲区 {tensor}。"}
  rule: {en: "A buffer is released once for each use. The scheduler can lose count when tiles fill L0 and it has to backtrack.", zh: "缓冲区每使用一次释放一次。tile 占满 L0 导致调度回溯时，计数可能出错。"}
  fixes: [*halve]
  solver: crowded-buffers
  settings: [set_cube_tile_shapes]
  examples: ['Tensor[43] bufRefCount cannot less than 0.']

- id: vector-tile-unset
  match: '(?:Operation: |op \[)(?P<opcode>\w+)(?:\. Tile shape size 0 is not|\] ?tile shape not set)'
  category: config
  fault: user
  summary: {en: "No vector tile is set where {opcode} is created.", zh: "创建 {opcode} 时尚未设置 vector tile。"}
  rule: &vector_tile {en: "Every vector op needs set_vec_tile_shapes before it, with one positive size for each axis. There is no default, and a cube tile does not count.", zh: "每个 vector 算子之前都须调用 set_vec_tile_shapes，为每个轴给出正的切分大小。它没有默认值，cube tile 也不能代替。"}
  fixes: [&set_vector {en: "Call pypto.set_vec_tile_shapes before the op, with one size for each axis of its tensors.", zh: "在该算子之前调用 pypto.set_vec_tile_shapes，参数个数与 Tensor 的维数一致。"}]
  solver: vector-tile
  check: unset
  settings: [set_vec_tile_shapes]
  docs: [set_vec_tile_shapes]
  examples: ['Operation: ADD. Tile shape size 0 is not matched the output shape size 2.', 'op [ADD]tile shape not set']

- id: vector-tile-empty
  match: 'Tile shape size 0 is not|TileShape is no set|tile shape is empty or invalid|vecTile is empty|dim of tileshape is zero|tileShape in axis must greater'
  category: config
  fault: user
  summary: {en: "The op has no vector tile, or one with a size of 0.", zh: "该算子没有 vector tile，或 tile 中有为 0 的维度。"}
  rule: *vector_tile
  fixes: [*set_vector]
  solver: vector-tile
  check: empty
  settings: [set_vec_tile_shapes]
  docs: [set_vec_tile_shapes]
  examples: ['TileShape is no set for reduce op']

- id: vector-tile-rank
  match: 'Tile shape size \d+ is not matched|tile shape dimension mismatch|TileShape dim num should same|unequal input shape dims size and tile shape|tile.shape rank (?:must|equal)|vec tile rank'
  category: config
  fault: user
  summary: {en: "The vector tile and the tensor have different numbers of axes.", zh: "vector tile 的维数与 Tensor 的维数不一致。"}
  rule: *vector_tile
  fixes: [*set_vector]
  solver: vector-tile
  check: rank
  settings: [set_vec_tile_shapes]
  docs: [set_vec_tile_shapes]
  examples: ['Operation: MUL. Tile shape size 1 is not matched the output shape size 2.', 'TileShape dim num should same to input.']

- id: vector-tile-alignment
  match: '(?i)tileShape of last axis need to|tile shape''s last dim is not aligned|last dimension of .tile_shape. should be 32|TileShape lastDim \* factor must be int|tile shape along axis \d+ must be a multiple|last axis of tileshape should be divisible'
  category: config
  fault: user
  summary: {en: "The vector tile's last axis is not a whole number of the blocks that this op works on.", zh: "vector tile 的尾轴不是该算子处理块大小的整数倍。"}
  rule: {en: "A tile's last axis must be a multiple of 32 bytes, and under a dtype view must hold whole elements of the new type.", zh: "tile 的尾轴须为 32 字节的整数倍；按其他数据类型做 view 时，还须恰好容纳整数个新类型元素。"}
  fixes: [{en: "Round the last value of set_vec_tile_shapes up to a multiple of 32.", zh: "将 set_vec_tile_shapes 的最后一个值向上取整到 32 的倍数。"}]
  solver: vector-tile
  check: alignment
  settings: [set_vec_tile_shapes]
  docs: [set_vec_tile_shapes]
  examples: ['Reduce op: the tileShape of last axis need to 32Byte align!', 'TileShape lastDim * factor must be int']

- id: vector-tile-splits-axis
  match: 'tile_shape\[-1\] should greater|last axis of tileshape should be equal|tile.shape last (?:axis equal|dim to be the same)|does not split reduce'
  category: config
  fault: user
  summary: {en: "The vector tile splits an axis that this op needs whole.", zh: "vector tile 切分了该算子要求保持完整的轴。"}
  rule: {en: "Sorting, one-hot, interleaving and similar ops see their working axis in one tile.", zh: "排序、one-hot、interleave 等算子的计算轴必须落在同一个 tile 内。"}
  fixes: [{en: "Give that axis its full length in set_vec_tile_shapes, and shrink the other axes instead.", zh: "在 set_vec_tile_shapes 中让该轴取完整长度，改为缩小其他轴。"}]
  settings: [set_vec_tile_shapes]
  examples: ['The numClasses and last axis of tileshape should be equal']
