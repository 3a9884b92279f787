# What a rerun switches on. `always` comes first, then each profile that was asked for, and a later value wins.
#   env:    variables. {attempt} is the attempt's folder.
#   config: keys of tile_fwk_config.json with JSON values. A key that the installed version lacks is skipped,
#           unless its value is an object.
#   shared: folders of the attempt that are links to a folder of the case, which all its attempts then share.
always:
  env:
    ASCEND_PROCESS_LOG_PATH: "{attempt}/logs"
    TILE_FWK_OUTPUT_DIR: "{attempt}/output"
    ASCEND_HOST_LOG_FILE_NUM: 1000    # By default, rotation deletes all but the newest ten files.
    ASCEND_SLOG_PRINT_TO_STDOUT: 0    # 1 would replace the log files,
    ASCEND_MODULE_LOG_LEVEL: ""       # and a module's level would win over the global one.
    PYTHONUNBUFFERED: 1               # A crash loses what is still in a buffer.
  config:
    debug.compile_debug_mode: 1

pass:
  env: {ASCEND_GLOBAL_LOG_LEVEL: 0, PTODIAG_DUMP_LIMIT: 2000}    # The ops past which a kernel gets no dumps.

codegen:
  env: {ASCEND_GLOBAL_LOG_LEVEL: 1}
  config: {global.codegen.parallel_compile: 1}

aicore:
  env: {ASCEND_GLOBAL_LOG_LEVEL: 1, ASCEND_WORK_PATH: "{attempt}/work"}
  config: {global.codegen.fixed_output_path: true}

# Generated kernels are kept from run to run, and so are the print calls added to them. AICORE_LOGD prints only
# at level 0.
aicore-print:
  env: {ASCEND_GLOBAL_LOG_LEVEL: 0, ASCEND_WORK_PATH: "{attempt}/work"}
  config:
    global.codegen.fixed_output_path: true
    global.codegen.force_overwrite: false
    global.codegen.parallel_compile: 1    # Print calls do not link in a parallel build.
  shared: {work/pypto: kernels}

# The proof of a fix runs the command as its user would. Errors are still logged.
plain:
  config: {debug.compile_debug_mode: 0}

# The kernels are computed on the CPU. The values after the last pass show whether any pass changed them.
values:
  env: {PTODIAG_VERIFIED_PASSES: CodegenPreproc, OMP_WAIT_POLICY: PASSIVE}    # Forks share the cores.
  config:
    debug.compile_debug_mode: 0
    global.pass_strategies.PVC2_OOO.CodegenPreproc: '{"dump_graph": true}'    # For the static check of hazards.

# The rest are added to one of the above.
runtime-debug:
  config: {debug.runtime_debug_mode: 1}

# Mode 2 replaces mode 1, so there are no pass dumps. Without a work path its kernels would land in the cwd.
fixed-cce:
  env: {ASCEND_WORK_PATH: "{attempt}/work"}
  config: {debug.compile_debug_mode: 2}

checks:
  env: {ASCEND_GLOBAL_LOG_LEVEL: 0}
  config:
    debug.compile_debug_mode: 1
    global.pass.default_pass_configs.pre_check: true
    global.pass.default_pass_configs.post_check: true
    global.pass.pass_thread_num: 1
    global.codegen.parallel_compile: 1

every-pass:
  env: {PTODIAG_VERIFIED_PASSES: all}

# The agent writes each kernel call as a script.
capture:
  env: {PTODIAG_CAPTURE: 1}

# Each fork of shrink's sieve has its log in its own console.
sieve:
  env: {ASCEND_SLOG_PRINT_TO_STDOUT: 1, ASCEND_GLOBAL_LOG_LEVEL: 1}

# With `values`: the simulator runs too, and records which task writes what.
tasks:
  env: {PTODIAG_SIMULATE: 1}
  config: {debug.runtime_debug_mode: 3}
