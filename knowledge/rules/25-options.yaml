# Options and scopes.

- id: option-out-of-range
  match: '\w+\.(?P<option>\w+): (?P<value>[^\n]*)\s*,? ?its value doesn''t within the value range\. ?Range: (?P<range>[\[{][^\n]*[\]}])'
  category: config
  component: frontend
  fault: user
  summary: {en: "Option {option} is {value}, outside its range {range}.", zh: "选项 {option} 的取值 {value} 超出范围 {range}。"}
  rule: {en: "An option's value must lie in its range. A dict has two ranges: one for its keys, then one for its values.", zh: "选项的取值必须在允许范围内。字典有两个范围：前一个限定键，后一个限定值。"}
  fixes: [{en: "Give {option} a value within {range}.", zh: "将 {option} 设为 {range} 范围内的值。"}]
  solver: option
  check: value
  examples: ['pass.pg_lower_bound: -5 its value doesn''t within the value range. Range: [0, 2147483647]']

- id: merge-count
  match: 'The value (?P<value>-?\d+) of the key (?P<key>\S+) in (?P<option>\w+) is incorrect'
  category: config
  fault: user
  summary: {en: "{option} gives key {key} a merge count of {value}.", zh: "{option} 中键 {key} 的合并数为 {value}。"}
  rule: &count {en: "A merge count says how many subgraphs become one, so it is at least 1.", zh: "合并数表示多少个子图合为一个，因此至少为 1。"}
  fixes: [&positive {en: "Use a count of 1 or more; 1 merges nothing.", zh: "将合并数设为不小于 1 的值；1 表示不合并。"}]
  solver: option
  check: value
  settings: [vec_nbuffer_setting]
  examples: ['The value 0 of the key ''DEFAULT'' in VEC_NBUFFER_SETTING is incorrect']

- id: cube-merge-count
  match: 'Invalid (?:default )?merge count for'
  category: config
  fault: user
  summary: {en: "A cube merge setting has an invalid count.", zh: "cube 合并配置中的合并数不合法。"}
  rule: *count
  fixes: [*positive]
  solver: option
  check: value
  settings: [cube_nbuffer_setting, cube_l1_reuse_setting]
  examples: ['Invalid merge count for DEFAULT: merge count=0, please check.']

- id: option-unknown
  match: '(?:set_\w+_options\(\) got an unexpected keyword argument ''|Option not found: |(?:^|\n|[:.] )key: )(?P<option>[\w.]+)(?:''| does not exist|$)'
  category: config
  component: frontend
  fault: user
  summary: {en: "This PyPTO has no option {option}.", zh: "当前版本的 PyPTO 没有选项 {option}。"}
  rule: {en: "Only the options of the installed version are accepted, and they change between versions.", zh: "只能使用已安装版本支持的选项，而选项会随版本变化。"}
  fixes: [{en: "Correct the spelling of {option}, or remove it.", zh: "改正 {option} 的拼写，或将其删除。"}]
  solver: option
  check: name
  examples: ['TypeError: set_pass_options() got an unexpected keyword argument ''nbuffer''']

- id: option-malformed
  match: '(?:Option ''(?:\w+\.)?|Invalid |\b)(?P<option>sg_set_\w+|\w+_setting|ooo_sched_mode|enable_slice)(?:\[[^\]]*\])?(?:'' has invalid|'' scope_id|: ''| cannot mix| (?:tuple|merge count|side|value) must)|Option ''[\w.]+'' has invalid type|Invalid run mode|Semantic label ''.*'' conflicts'
  category: config
  component: frontend
  fault: user
  summary: {en: "An option has a value of the wrong type or form.", zh: "某个选项的取值类型或形式不正确。"}
  rule: {en: "Each option takes one type and form of value, which the message names.", zh: "每个选项只接受特定类型和形式的取值，详见错误信息。"}
  fixes: [{en: "Write the value as the message asks. ptodiag explain OPTION lists what an option takes.", zh: "按错误信息的要求改写取值。可用 ptodiag explain 选项名 查看其合法取值。"}]
  solver: option
  check: value
  settings: [set_pass_options, pass_options]
  examples: ['Option ''pass.sg_set_scope'' has invalid length. Expected 3, but got 2.', 'vec_nbuffer_setting cannot mix integer keys with func/DEFAULT keys.']

- id: scope-mixes-cores
  match: 'Cannot mix cube and vector op.*(?:sg_set_scope|scopeId)=(?P<scope>-?\d+)'
  category: config
  fault: user
  summary: {en: "Scope {scope} holds both a matmul and a vector op.", zh: "scope {scope} 中同时包含 matmul 和 vector 算子。"}
  rule: {en: "A scope becomes one subgraph, which runs on one core; on this platform cube and vector cores are separate.", zh: "一个 scope 会成为一个子图并在单个核上运行，而该平台的 cube 核与 vector 核是分离的。"}
  fixes: [{en: "Call pypto.set_pass_options(sg_set_scope=-1) between the matmul and the vector ops.", zh: "在 matmul 与 vector 算子之间调用 pypto.set_pass_options(sg_set_scope=-1)。"}]
  solver: scope
  check: cores
  settings: [sg_set_scope]
  docs: [sg_set_scope]
  examples: ['Cannot mix cube and vector op on a CV separate platform in function: f, please check your setting: sg_set_scope=3']

- id: scope-flags
  match: 'Op (?P<opcode>\w+)\[(?P<op>\d+)\]: (?:scopeId=(?P<scope>\d+) has conflicting )?allowParallelMerge'
  category: config
  fault: user
  summary: {en: "The ops of one scope disagree on its merge flags, or flags are set with no scope.", zh: "同一 scope 内的算子合并标志不一致，或在没有 scope 时设置了标志。"}
  rule: {en: "Every use of a scope id carries the same two flags; a bare id means (id, False, False), and -1 allows no flags.", zh: "同一 scope id 每次使用时两个标志必须相同；只写 id 等同于 (id, False, False)，-1 不允许带标志。"}
  fixes: [{en: "Write the same tuple wherever the id is set, or use another id.", zh: "在设置该 id 的各处使用相同的元组，或改用另一个 id。"}]
  solver: scope
  check: flags
  settings: [sg_set_scope]
  docs: [sg_set_scope]
  examples: ['Op MUL[10000]: scopeId=2 has conflicting allowParallelMerge or allowCrossScopeMerge settings.']
