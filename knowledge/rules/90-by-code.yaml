# When no rule knows the message, the name of its code still gives the category.
- id: code-cycle
  match: ''
  where: '::\w*CYCLE'
  category: cycle
  examples: [{message: It was refused., where: 'F44001 GraphErr::GRAPH_CYCLE'}]
- id: code-dtype
  match: ''
  where: '::\w*(?:DTYPE|DATA_TYPE)'
  category: dtype-mismatch
  examples: [{message: It was refused., where: 'F40002 TensorErr::TENSOR_UNSUPPORTED_DTYPE'}]
- id: code-config
  match: ''
  where: '::\w*(?:TILE|CONFIG|SCOPE|OPTION)'
  category: config
  examples: [{message: It was refused., where: 'F0000C ExternalError::INVALID_TILE'}]
- id: code-range
  match: ''
  where: '::\w*(?:OUT_OF_(?:RANGE|BOUND)|INDEX|OFFSET)'
  category: out-of-range
  examples: [{message: It was refused., where: 'F00008 ExternalError::OUT_OF_RANGE'}]
- id: code-capacity
  match: ''
  where: '\AF40005|::\w*(?:MEMORY_ALLOC|OVERFLOW|EXCEED|CAPACITY|ALLOC_FAILED)'
  category: capacity
  examples: [{message: It was refused., where: 'F40005 TensorErr::TENSOR_MEMORY_ALLOCATION'}]
- id: code-timeout
  match: ''
  where: '::\w*TIME_?OUT'
  category: timeout
  examples: [{message: It was refused., where: 'F71002 SchedErr::TASK_WAIT_TIMEOUT'}]
- id: code-attribute
  match: ''
  where: '::\w*ATTR'
  category: missing-attribute
  examples: [{message: It was refused., where: 'F41005 OperationErr::OP_INVALID_ATTRIBUTE'}]
- id: code-constraint
  match: ''
  where: '\AF[0C]\w[0-9A-E]|::\w*(?:INVALID|MISMATCH|UNSUPPORTED|SHAPE)'
  category: constraint
  examples: [{message: It was refused., where: 'F40004 TensorErr::TENSOR_SHAPE_MISMATCH'}]
