# What is left says that something is not as required. A line that only says that a step failed has no
# category: the error before it has.
- id: not-supported
  match: '(?i)unsupport|not (?:currently |yet )?(?:support|implemented|allow|permitted)|n.t support|only (?:\w+ )?(?:supports?|supported|allow\w*)|only .{1,30} (?:is|are) supported|forbid'
  category: constraint
  rule: {en: "Only the forms that PyPTO implements for an op on this platform can be compiled.", zh: "只有 PyPTO 在当前平台上已为该算子实现的用法才能编译。"}
  fixes: [{en: "Rewrite the call in a supported form; the op's page under docs/ lists its constraints for each platform.", zh: "将该调用改写为受支持的形式；docs/ 下该算子的文档列出了各平台的约束。"}]
  examples: ["Incast has multi slot, not support now."]
- id: check-failed
  match: '(?i)(?:pre|post) ?check|(?:check|validat|verif)\w*\b[^;.]*\bfail|fail\w* (?:to |at (?:function )?)(?:check|validat|verif)'
  category: constraint
  rule: {en: "The graph must pass the checks that a pass makes on what it is given and on what it leaves.", zh: "计算图必须通过 Pass 对其输入和输出所做的检查。"}
  examples: ["PreCheck for DuplicateOp failed."]
- id: expression-malformed
  match: '(?i)failed to convert (?:indices|idx|dim|base|to int)\b'
  category: constraint
  rule: {en: "A pass reads numbers back out of symbolic expressions and names, which must keep the form that PyPTO gave them.", zh: "Pass 会从符号表达式和名称中解析数字，因此它们必须保持 PyPTO 生成时的形式。"}
  examples: ["Failed to convert dim."]
- id: requirement-unmet
  match: '(?i)constraint violated|\b(?:must|should|needs? to be|requires?|expect(?:s|ed)?|unexpected|invalid|illegal|incorrect|wrong|mismatch\w*|unmatched|inconsisten\w+|conflict\w*|duplicate[ds]?|invaild|violat\w+|redundant \w+ (?:exists|found))\b|can(?: ?not|.t) (?:be|have|less|exceed|eliminate|divide)|\b(?:is|are|does|do) not (?:an? |the )?(?:valid|equal|match|same|unique|belong|contain|consistent|even|\w+ op|NOP)|is neither|(?:greater|larger|smaller) than|changed after|has the same opcode|not (?:finalized before|split across)|is an outCast|subGraphId: .*subGraphId: |not recognized|collision|\bnegative\b|not satisfy|still exists|already (?:exists?|in|issued|marked)|has exist|but got|No active function|Not under dynamic|Cannot unpack|CHECK FAILED: '
  category: constraint
  examples: ["constraint violated", "invalid parameter", "Uniform: rounds must be 7 or 10"]
- id: reference-dangling
  match: '(?i)(?:can ?not|fail\w* to|unable to) (?:find|resolve)\b.*\b(?:op|operation|tensor|function|callee|subgraph|oplist|slot|info|\w+op|\w*cast|\w*operand|output|\w*copy(?:in|out))\b|is not found in |\bno [\w ]{1,30} (?:found|allocated) for|\bnot in [\w ]* record|has no \w*(?: ?copy ?(?:op|outs?|ins?)| \w+ copy op)|fail\w* to obtain the \S+ tensor|\b(?:op|operation|tensor\w*|function|callee|magic|slot|opcode)\b.*\b(?:not found|not exist|not registered|cannot find|is missing)|Cache miss for callee|GetCallee fail|Get callee .*fail'
  category: constraint
  rule: {en: "An op, tensor or function that another refers to must still be in the graph.", zh: "被引用的算子、tensor 或函数必须仍然存在于图中。"}
  examples: ["Op magic 10003 not found."]
