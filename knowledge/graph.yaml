# What PyPTO's ops look like and what its passes do to them, as of commit 883e7dfb0 and release 0.2.0.
# docs/graphs.md explains how this is used. An opcode or a pass that is not listed is never held to any of it.

opcodes:
  # One input, and a first output of the same type and shape.
  unary: EXP EXPM1 EXP2 NEG RECIPROCAL RSQRT RELU SQRT CEIL FLOOR TRUNC ABS LN SIN COS TANH BITWISENOT
    ADDS SUBS MULS DIVS MAXS MINS
  # Two inputs of the first output's type, which broadcast to its shape.
  binary: ADD SUB MUL DIV MAXIMUM MINIMUM BITWISEAND BITWISEOR
  # One input, and a first output of another type or shape.
  reshaping: CAST BRCB ROWMAX_SINGLE ROWMIN_SINGLE ROWSUM_SINGLE ROWPROD_SINGLE ROWSUMLINE ROWPRODLINE
  matmul: A_MUL_B A_MULACC_B
  # These move or relabel data. Passes create, merge and convert them freely.
  view: VIEW SLICE
  assemble: ASSEMBLE CONTRACT
  copy: COPY_IN COPY_OUT UB_COPY_IN UB_COPY_OUT L1_COPY_IN L0C_COPY_OUT L1_TO_L0A L1_TO_L0B L1_TO_L0At L1_TO_L0Bt
    L1_TO_BT L0C_COPY_L1 L0C_COPY_UB UB_COPY_L1
  move: ASSEMBLE_SSA RESHAPE RESHAPE_COPY_IN RESHAPE_COPY_OUT REGISTER_COPY CONVERT DUPLICATE VIEW_TYPE NOP
    ATOMIC_RMW REDUCE_ACC

# For following an element to what it is computed from.
arithmetic:
  copy: CAST BRCB EXPAND REGISTER_COPY CONVERT DUPLICATE NOP
  sum: ADD PAIRSUM REDUCE_ACC ROWSUM_SINGLE ROWSUMLINE
  product: MUL PAIRPROD ROWPROD_SINGLE ROWPRODLINE
  maximum: MAXIMUM PAIRMAX ROWMAX_SINGLE ROWMAXLINE
  minimum: MINIMUM PAIRMIN ROWMIN_SINGLE ROWMINLINE

# The calls with which a pass changes a field, by a part of the field's name.
setters:
  valid: UpdateDynValidShape SetToDynValidShape SetFromDynValidShape ValidShape
  offset: SetToOffset SetFromOffset UpdateOffset TensorOffset::Add Offset
  transfer: SetOpAttribute ViewOpAttribute AssembleOpAttribute CopyOpAttribute
  memory: SetMemoryType SetToType SetFromType MemoryType
  inputs: ReplaceInput ReplaceIOperand UpdateInputOperand
  outputs: ReplaceOutput ReplaceOOperand UpdateOutputOperand
  shape: UpdateRawShape rawshape
  subgraph: UpdateSubgraphID
  mem_: memoryrange
  "#": SetAttribute SetAttr RemoveAttr
  added: AddRawOperation AddOperation CreateTensorOpStmt
  removed: SetAsDeleted EraseOperations

# The fields that each pass may change on an op or tensor that survives it, under the names that diffs use.
# `transfer` stands for all of its parts, `attributes` for the value of any, and `padding` for a buffer's growth
# up to the next aligned size. `arity` is the number of operands, and `opcode` that of an op which moves data.
# `symbols` is any change of a transfer but that of an offset from one number to another.
# No pass is expected to change an op's scalar, nor to drop an attribute, a valid shape or a part of a transfer
# unless it has `-name` here.
passes:
  InferTensorFormat: inputs outputs format attributes
  RemoveRedundantReshape: inputs outputs transfer valid_shape opcode
  AutoCast: inputs outputs -consumers  # Shortening a chain of casts can leave one unread.
  InferMemoryConflict: inputs outputs
  RemoveUndrivenView: inputs outputs arity opcode transfer -INPLACE_IDX
  ExpandFunction: inputs outputs opcode transfer subgraph
  MergeViewAssemble: inputs outputs transfer valid_shape
  SplitReshape: inputs outputs transfer shape offset valid_shape memory
  SplitRawTensor: transfer offset raw raw_shape symbol
  SplitLargeFanoutTensor: inputs outputs transfer valid_shape
  DuplicateOp: inputs
  AssignMemoryType: inputs outputs arity opcode transfer memory
  InferDiscontinuousInput: inputs outputs transfer memory
  RemoveRedundantOp: inputs outputs opcode transfer shape valid_shape memory
  InsertOpForViewAssemble: inputs outputs transfer valid_shape memory
  ProcessAtomic: inputs outputs arity transfer attributes valid_shape
  SplitK: inputs outputs arity transfer attributes valid_shape
  GraphPartition: subgraph attributes
  NBufferMerge: subgraph attributes
  L1CopyInReuseMerge: inputs outputs subgraph attributes
  ReduceCopyMerge: subgraph attributes
  IntraSubgraphAdapter: inputs outputs opcode transfer subgraph offset memory
  GenerateMoveOp: inputs outputs arity opcode transfer attributes subgraph valid_shape memory
  CommonOperationEliminate: inputs outputs transfer
  AxisCombine: inputs attributes valid_shape -op_attr_brc_operand
  PadLocalBuffer: padding attributes
  RemoveUnalignedReshape: inputs outputs opcode transfer valid_shape memory padding
  ReplaceTensor: inputs outputs transfer attributes offset dynamic_offset raw raw_shape symbol memory format dtype
  PreGraphProcess: inputs outputs arity transfer attributes subgraph shape offset valid_shape raw raw_shape symbol
    dtype format memory mem_id
  InferDynShape: symbols attributes valid_shape
  SubgraphToFunction: inputs outputs arity opcode transfer attributes subgraph role valid_shape dynamic_offset memory
  InferParamIndex: symbols attributes valid_shape
  SrcDstBufferMerge: mem_id
  AddAlloc: ""
  OoOSchedule: inputs outputs arity opcode transfer attributes offset raw raw_shape symbol mem_id mem_range
  TuneTileOpSeqForVF: attributes
  RemoveAlloc: ""
  CopyOutResolve: attributes subgraph
  InsertSync: opcode attributes
  TuneSyncForVF: attributes
  LastUseMark: attributes
  GlobalMemoryReuse: offset raw_shape
  CodegenPreproc: opcode transfer attributes shape raw_shape need_alloc
  DynAttrToStatic: symbols attributes valid_shape dynamic_offset

# The attributes that one pass alone is responsible for setting.
attributes:
  AutoCast: op_attr_mode
  ExpandFunction: op_attr_matmul_nz_attr op_attr_l1_to_l0_offset op_attr_l1_to_l0_tile
  GraphPartition: IS_CUBE
  AxisCombine: brcb_idx
  PreGraphProcess: op_attr_curH op_attr_curW op_attr_inner_value op_attr_outer_value
  LastUseMark: last_use
  CodegenPreproc: gm_tensor_param_idx_in_call GmTensorParamIdxInCallFunc

# These run only for chips on which one subgraph may use both the cube and the vector core.
mixed_core_passes: ReduceCopyMerge MixSubgraphSplit

# The fields whose values may differ between two compilations of one kernel.
numbering: "inputs outputs subgraph raw symbol mem_id line place #vec_merge_hashOrder #cube_merge_hashOrder
  #l1_reuse_hashOrder #reduce_copy_pre_subgraph_id"
