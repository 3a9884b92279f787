# When no rule knows the message, the name of its code still gives the category.
- {id: code-cycle, match: '', where: '::\w*CYCLE', category: cycle}
- {id: code-dtype, match: '', where: '::\w*(?:DTYPE|DATA_TYPE)', category: dtype-mismatch}
- {id: code-config, match: '', where: '::\w*(?:TILE|CONFIG|SCOPE|OPTION)', category: config}
- {id: code-range, match: '', where: '::\w*(?:OUT_OF_(?:RANGE|BOUND)|INDEX|OFFSET)', category: out-of-range}
- {id: code-capacity, match: '', where: '\AF40005|::\w*(?:MEMORY_ALLOC|OVERFLOW|EXCEED|CAPACITY|ALLOC_FAILED)', category: capacity}
- {id: code-timeout, match: '', where: '::\w*TIME_?OUT', category: timeout}
- {id: code-attribute, match: '', where: '::\w*ATTR', category: missing-attribute}
- {id: code-constraint, match: '', where: '\AF[0C]\w[0-9A-E]|::\w*(?:INVALID|MISMATCH|UNSUPPORTED|SHAPE)', category: constraint}
