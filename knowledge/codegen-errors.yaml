# By category: the enumerators of F60xxx to F63xxx, for a CodeGen error whose text has no rule.
missing-attribute:
  enumerators: [ATTRIBUTE_INVALID]
  rule: {en: "An op must reach CodeGen with every attribute that its instruction needs.", zh: "算子进入 CodeGen 时必须带齐生成指令所需的属性。"}
constraint:
  enumerators: [INVALID_FUNCTION, TENSOR_DIM_EXCEEDED, OPERAND_COUNT_EXCEEDED, OPERAND_COUNT_NOT_MATCHED,
                OPERATION_INIT_FAILED, OPERAND_TYPE_UNSUPPORTED, OP_CODE_UNSUPPORTED, TENSOR_SHAPE_INVALID,
                TENSOR_SHAPE_MISMATCHED, TENSOR_DIM_UNSUPPORTED, TENSOR_MAGIC_CONFLICT]
  rule: {en: "The passes must leave each op with the operands, memories and shapes that its instruction takes.", zh: "Pass 处理后，每个算子的操作数、内存类型和 shape 都必须符合其指令的要求。"}
dtype-mismatch:
  enumerators: [DATA_TYPE_MISMATCHED, DATA_TYPE_UNSUPPORTED]
  rule: {en: "Each instruction takes only the data types that the hardware implements.", zh: "每条指令只接受硬件支持的数据类型。"}
out-of-range:
  enumerators: [TENSOR_OFFSET_INVALID, PARAM_IDX_INVALID]
  rule: {en: "An op's offsets and parameter indices must lie within its operands.", zh: "算子的偏移和参数下标必须在其操作数的范围内。"}
undefined-symbol:
  enumerators: [TENSOR_NOT_FOUND, SYMBOL_NOT_FOUND, PIPE_ID_NOT_FOUND, SYMBOL_ID_INVALID]
  rule: {en: "CodeGen can use only the tensors and buffers that it has declared.", zh: "CodeGen 只能使用已声明的 tensor 和缓冲区。"}
environment:
  enumerators: [PLATFORM_NOT_SUPPORTED, INCLUDE_FILE_NOT_FOUND, PTO_ISA_NOT_FOUND, FILE_IO_FAILED]
  rule: {en: "CodeGen needs a supported platform, PyPTO's installed headers, PTO-ISA and a writable output folder.", zh: "CodeGen 需要受支持的平台、已安装的 PyPTO 头文件、PTO-ISA 以及可写的输出目录。"}
config:
  enumerators: [CMD_CHECK_FAILED]
  rule: {en: "Paths and vf_options go into a shell line, so they may hold none of ; | ` < >.", zh: "路径和 vf_options 会拼入 shell 命令，因此不得包含 ; | ` < >。"}
