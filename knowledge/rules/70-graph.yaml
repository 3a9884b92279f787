# The rules of a sound graph, which the passes and their checkers test.
- id: outcasts-exceed-operands
  match: '(?:out|in)casts\.size:\s*\d+, is larger than'
  category: constraint
  summary: {en: "A subgraph has more inputs or outputs than the op that calls it: {message}", zh: "子图的输入或输出比调用它的算子的操作数还多：{message}"}
  rule: {en: "A call has one operand for each incast and outcast of its subgraph.", zh: "调用算子须为子图的每个 incast 和 outcast 各提供一个操作数。"}
  fixes:
    - {en: "No kernel should cause this: a pass that splits subgraphs, such as SubgraphToFunction or on a 950 MixSubgraphSplit, went wrong earlier. Upgrade PyPTO, or send the maintainers the script from ptodiag shrink. Removing sg_set_scope may avoid it.", zh: "kernel 的写法不应导致此错误：是之前切分子图的 pass（如 SubgraphToFunction，或 950 上的 MixSubgraphSplit）出了问题。请升级 PyPTO，或把 ptodiag shrink 生成的脚本发给维护者。去掉 sg_set_scope 也许能规避。"}
  examples: ["Op outcasts.size:3, is larger than oOperand.size:2, opCode:1."]
- id: cores-mixed
  match: '(?i)has both ub\b.*l0/l1|(?:inconsistent|different|mixed) (?:isCube|AIVCore|(?:Op)?CoreType)|\bAIV\b.*\bAIC\b.*(?:same|mix)|CoreType::MIX|Sync between AIV|neither AIV0|(?:determine|init|unknown|invalid) (?:AIVCore|core ?Type|coreLocation)|Core ?Type\b.*(?:not found|must|invalid|unknown|neither)'
  category: constraint
  rule: {en: "A subgraph runs on one kind of core: it holds cube ops (L0, L1) or vector ops (UB), and only Ascend 950 can split a mixed one.", zh: "一个子图只在一类核上运行：要么是 Cube 算子（L0、L1），要么是 Vector 算子（UB）；仅 Ascend 950 能拆分混合子图。"}
  docs: [F43007]
  examples: ["Subgraph 0 has both ub(8) and l0/l1(5) memory type tensor."]
- id: partition-unsound
  match: '(?i)not (?:partitioned|in any subgraph)|colors are not|(?:valid|illegal|negative|inconsistent|with|has) sub ?graph ?id|subgraph boundary|boundary tensor|subgraph\b.*(?:no operation|is empty)|totalSubGraphNum|unassigned operations|(?:color|in|out) ?graph_?\b.*(?:mismatch|\bnot?\b|fail|missing)|consistency check|not related in color|EdgeGraph\S* (?:has )?size|inserting op .* to (?:in|out)Graph'
  category: constraint
  fault: compiler
  rule: {en: "After GraphPartition each op belongs to exactly one subgraph, none is empty, and data passes between subgraphs only through marked tensors in global memory.", zh: "GraphPartition 之后，每个算子必须恰好属于一个子图，子图不得为空，子图之间只能通过全局内存中已标记的边界 tensor 传递数据。"}
  examples: ["BRCB[10059] is not partitioned; Please check subGraphIDs."]
- id: memory-path
  match: '(?i)mem(?:ory)? ?type\b.*(?:error|unknown|invalid|not |mismatch|expect|should|must|conflict)|(?:matched|invalid|unknown|unsupported|conflict in the|unexpected|wrong) (?:\w+ ){0,2}mem(?:ory)? ?type|no memory path|unreachable|convert path|non-DDR|is not (?:L0[ABC]|L1|UB|DDR)\b|Memory error'
  category: constraint
  rule: {en: "Each tensor needs a memory that its producer can write and its consumers can read, with a copy path that the hardware has between any two that differ.", zh: "每个 tensor 所在的内存必须能被生产者写入、被消费者读取；内存类型不同时，两者之间必须存在硬件支持的搬运通路。"}
  examples: ["No memory path found from MEM_L0A to MEM_UB for tensor 7 in operation 10002."]
- id: operand-count
  match: '(?i)(?:more|less|fewer) than (?:one|1|two)\b|(?:operands?|inputs?|outputs?)(?:\.size\(\)| (?:size|num|number|count))\b.*(?:should|must|!=|not|expect|invalid|mismatch|larger)|(?:input|output) num\b|expect\w* (?:at (?:most|least) |exactly )?\d+ (?:input|output|operand)|(?:input|output) tensors?, which should be|no (?:input|output) operand|Operand must be \d|has \w+(?:Operations|Operands) size|with not one |larger than [io]Operand|consumers size are|number of (?:input|output|operand)'
  category: constraint
  rule: {en: "An op has the number of inputs and outputs that its opcode defines.", zh: "算子的输入、输出个数必须符合其 opcode 的定义。"}
  examples: ["View op check failed : Found more than one output."]
- id: link-broken
  match: '(?i)(?:\bno|without|empty|null|not (?:have|an?|in)|n.t have|at least one|invalid|illegal|can ?not find|unexpected) (?:any |\w+ )?(?:consumer|producer|successor|predecessor)|(?:consumer|producer)s?\b.*\b(?:null\w*|empty|not|cannot|only|must|should)\b|not fully covered|Unexecuted op'
  category: constraint
  rule: {en: "Each tensor that is read has a producer or is an input, each op's result is used, and ops and tensors list each other.", zh: "被读取的 tensor 必须有生产者或本身是输入，算子的结果必须被使用，且算子与 tensor 之间的连接必须双向一致。"}
  fixes: [{en: "Check that every tensor is written before it is read, and that each result reaches an output through out[:] = ... or pypto.assemble.", zh: "确认每个 tensor 都先写后读，且每个结果都通过 out[:] = ... 或 pypto.assemble 写到了输出。"}]
  examples: ["At least one reshape op without consumer."]
- id: part-absent
  match: '(?i)\bnull(?:ptr)?\b|uninitialized|has no value|not (?:been )?initialized|(?:operands?|tensor|shape|cast|function|list|heap|chain|input|output)s?\b.{0,30} (?:is|are) empty|no operation in|has empty shape|List empty'
  category: constraint
  rule: {en: "Every op, tensor and function that the graph refers to must exist and have been given a value.", zh: "图中引用的每个算子、tensor 和函数都必须存在且已被赋值。"}
  examples: ["Found null tensor in chain.", "Assigning uninitialized Tensor variable is forbidden"]
- id: shape-rejected
  match: '(?i)(?:shape|\bdims?\b|dimension|\brank\b|\baxis|offset).*(?:mismatch|not (?:equal|match|same|support|the same)|!=|must|should|invalid|(?:less|smaller|larger|greater) than|only|inconsistent|differ\w* from|is (?:0|zero)|expect)|(?:mismatch\w*|invalid|illegal|incorrect|unequal|unsupport\w*|only supports?|not support|same|requires static) (?:\S+ ){0,3}(?:\w*shape|dims?\b|dimension|axis|size|\dD\b)|(?:not|un|mis|be|byte|element|\d)[ -]?align'
  category: constraint
  rule: {en: "The shapes, offsets and axes of an op's operands must agree with each other, and with the ranks and alignment that the op takes.", zh: "算子各操作数的形状、偏移和轴必须彼此一致，并满足该算子对维数和对齐的要求。"}
  examples: ["The shape size of input and offset must be equal"]
