# PyPTO's options as of commit 883e7dfb0, under the decorator argument that takes them. `range` bounds the value,
# or each value of a dict; `lowest_key` bounds a dict's integer keys. What they do is in explanations/options.yaml.
pass_options:
  vec_nbuffer_setting: {range: [1], lowest_key: -2, default: "{}", passes: NBufferMerge}
  cube_l1_reuse_setting: {range: [0], lowest_key: -1, default: "{}", passes: L1CopyInReuseMerge}
  cube_nbuffer_setting: {range: [1], lowest_key: -1, default: "{-1: 1}", passes: L1CopyInReuseMerge}
  mg_vec_parallel_lb: {range: [1, 48], default: 48, passes: NBufferMerge}
  mg_copyin_upper_bound: {range: [0], default: 104857600, passes: L1CopyInReuseMerge}
  pg_lower_bound: {range: [0], default: 512, passes: GraphPartition}
  pg_parallel_lower_bound: {range: [0], default: 20, passes: GraphPartition}
  pg_partition_algorithm: {choices: [Iso, OspSarkar, OspBsp], default: Iso, passes: GraphPartition}
  sg_set_scope: {range: [-1], default: -1, passes: [ExpandFunction, GraphPartition]}
  sg_set_ooo_scope: {range: [-1, 100000], default: -1, passes: OoOSchedule}
  ooo_sched_mode: {choices: ["", GAPMIN, HLF], default: '""', passes: OoOSchedule}
  auto_mix_partition: {range: [0, 1], default: 0, passes: ReduceCopyMerge}
  sg_set_tunevf_mode: {range: [0, 2], default: 0, passes: [TuneTileOpSeqForVF, TuneSyncForVF]}
  copyout_resolve_coalescing: {range: [0, 1000000], default: 0, passes: CopyOutResolve}
  enable_slice: {choices: ["True", "False"], default: "False", passes: [ExpandFunction, AssignMemoryType]}
runtime_options:
  run_mode: {range: [0, 1], default: 0}
  device_sched_mode: {range: [0, 3], default: 0}
  device_sched_parallelism: {range: [1, 8], default: 1}
  stitch_function_max_num: {range: [1, 1024], default: 128}
  max_workspace_kb: {range: [0], default: 0}
  valid_shape_optimize: {range: [0, 1], default: 0}
debug_options:
  compile_debug_mode: {range: [0, 2], default: 0}
  runtime_debug_mode: {range: [0, 4], default: 0}
host_options:
  compile_stage: {range: [0, 5], default: 0}
  compile_timeout: {range: [0], default: 600}
