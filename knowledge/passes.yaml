# PyPTO's passes as of commit 883e7dfb0, by strategy and in running order; `retired` holds those of earlier
# versions. Each has its folder under framework/src/passes, then the stems of the files that are its alone, the
# one with RunOnFunction first. Checkers are in pass_check/. What they do is in explanations/passes.yaml.
PVC2_OOO:
  InferTensorFormat: tensor_graph_pass infer_tensor_format
  RemoveRedundantReshape: tensor_graph_pass remove_redundant_reshape remove_redundant_reshape_checker
  AutoCast: tensor_graph_pass auto_cast auto_cast_checker
  InferMemoryConflict: tensor_graph_pass infer_memory_conflict derivation_tile_shape
  RemoveUndrivenView: tensor_graph_pass remove_undriven_view
  ExpandFunction: tensor_graph_pass expand_function expand_function_checker
  MergeViewAssemble: tile_graph_pass/graph_optimization merge_view_assemble merge_view_assemble_checker
  SplitReshape: tile_graph_pass/graph_optimization split_reshape split_reshape_checker
  SplitRawTensor: tile_graph_pass/graph_optimization split_raw split_raw_tensor_checker
  SplitLargeFanoutTensor: tile_graph_pass/graph_optimization split_large_fanout_tensor
  DuplicateOp: tile_graph_pass/graph_optimization duplicate_op duplicate_op_checker
  AssignMemoryType: tile_graph_pass/data_path assign_memory_type assign_memory_type_legacy convert_op_inserter
    convert_op_inserter_legacy memory_path_utils assign_memory_type_checker
  InferDiscontinuousInput: tile_graph_pass/graph_optimization infer_discontinuous_input
    infer_discontinuous_input_checker
  RemoveRedundantOp: tile_graph_pass/graph_optimization remove_redundant_op remove_redundant_op_checker
  InsertOpForViewAssemble: tile_graph_pass/graph_optimization insert_op_for_viewassemble
  ProcessAtomic: tile_graph_pass/graph_optimization process_atomic process_atomic_checker
  GraphPartition: tile_graph_pass/graph_partition graph_partition iso_partitioner osp_partitioner
    supernode_graph_builder iso_partitioner_checker
  NBufferMerge: tile_graph_pass/graph_partition n_buffer_merge
  L1CopyInReuseMerge: tile_graph_pass/graph_partition l1_copy_reuse
  ReduceCopyMerge: tile_graph_pass/graph_partition reduce_copy
  IntraSubgraphAdapter: tile_graph_pass/data_path intra_subgraph_adapter intra_subgraph_adapter_checker
  GenerateMoveOp: tile_graph_pass/data_path generate_move_op generate_move_op_checker
  CommonOperationEliminate: tile_graph_pass/graph_partition common_operation_eliminate
    common_operation_eliminate_checker
  AxisCombine: tile_graph_pass/graph_constraint axis_combine
  PadLocalBuffer: tile_graph_pass/graph_constraint pad_local_buffer
  RemoveUnalignedReshape: tile_graph_pass/graph_constraint remove_unaligned_reshape_op
  ReplaceTensor: tile_graph_pass/graph_constraint replace_tensor
  PreGraphProcess: tile_graph_pass/graph_constraint/pre_graph pre_graph color_graph cube_process
    remove_redundant_assemble set_boundary set_copy_attr pre_graph_checker
  InferDynShape: tile_graph_pass/graph_constraint infer_dyn_shape infer_dyn_shape_checker
  SubgraphToFunction: tile_graph_pass subgraph_to_function static_subgraph_processor
    subgraph_to_function_checker
  InferParamIndex: block_graph_pass infer_param_index
  SrcDstBufferMerge: block_graph_pass/memory_reuse merge_src_dst_buffer
  AddAlloc: block_graph_pass/schedule_ooo/pre_schedule add_alloc
  OoOSchedule: block_graph_pass/schedule_ooo schedule_ooo common/schedule_state common/buffer_pool
    common/dep_manager common/iso_matcher post_schedule/ooo_scheduler post_schedule/spill_engine
    post_schedule/buffer_rearrange post_schedule/dualdst_engine pre_schedule/optimize_sort
    pre_schedule/prior_dfs_sort pre_schedule/cluster_list_sort pre_schedule/core_assign
    pre_schedule/task_splitter pre_schedule/latency_estimator pre_schedule/local_search_solver
    schedule_ooo_checker
  TuneTileOpSeqForVF: block_graph_pass tune_tileopseq_for_vf
  RemoveAlloc: block_graph_pass/schedule_ooo/post_schedule remove_alloc
  CopyOutResolve: block_graph_pass copy_out_resolve
  InsertSync: block_graph_pass insert_sync
  TuneSyncForVF: block_graph_pass tune_sync_for_vf
  MixSubgraphSplit: block_graph_pass mix_subgraph_split mix_subgraph_split/mix_dependency_analyzer
    mix_subgraph_split/mix_internal_components_analyzer mix_subgraph_split/mix_call_operation_builder
    mix_subgraph_split/function_clone
  LastUseMark: block_graph_pass last_use_mark
  GlobalMemoryReuse: block_graph_pass/memory_reuse global_memory_reuse connection_matrix large_bm
  CodegenPreproc: block_graph_pass codegen_preproc
FunctionUnroll:
  LoopUnroll: tensor_graph_pass loop_unroll
ExecuteGraph:
  DynAttrToStatic: block_graph_pass dyn_attr_to_static
  LoopaxesProc: block_graph_pass loopaxes_proc
retired:
  SplitK: tile_graph_pass/graph_optimization split_k
  InplaceProcess: tile_graph_pass/graph_constraint inplace_process
  PriorScheduling: block_graph_pass prior_scheduling
  SetHeuristicTileShapes: tensor_graph_pass set_heuristic_tile_shapes cube_tile_setting

# Files that earlier versions had.
former_files:
  OoOSchedule: scheduler spill_buffer sort_ops estimate_latency schedule_base schedule_main_loop_base
    memory_aware_topo_sort dualdst_fuse
  SplitLargeFanoutTensor: split_large_fanout_tensor_checker

# The passes that PyPTO's pass manager requires to have run before each.
needs:
  ExpandFunction: AutoCast InferMemoryConflict
  GraphPartition: DuplicateOp SplitLargeFanoutTensor SplitReshape ProcessAtomic
  NBufferMerge: GraphPartition
  L1CopyInReuseMerge: GraphPartition
  ReduceCopyMerge: GraphPartition
  IntraSubgraphAdapter: GraphPartition
  GenerateMoveOp: GraphPartition
  SubgraphToFunction: GraphPartition ReplaceTensor PreGraphProcess InferDynShape
  InsertSync: OoOSchedule CopyOutResolve
