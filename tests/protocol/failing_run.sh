#!/bin/sh
# Stands in for a PyPTO script whose tile is too large: it logs and prints as the compiler does, and fails.
logs=${ASCEND_PROCESS_LOG_PATH:?}/debug/plog
mkdir -p "$logs"
cat > "$logs/pypto-log-4242_20260317102613000.log" <<'LOG'
[INFO ] PYPTO(4242):2026-03-17 10:26:13.100 [pass_manager.cpp:360][PASS]:[PassManager.Function]:Apply pass <OoOSchedule> on function: TENSOR_double_it_2.
[ERROR] PYPTO(4242):2026-03-17 10:26:13.101 [schedule_state.cpp:259][PASS]:ErrCode: F40005! Enum: TensorErr::TENSOR_MEMORY_ALLOCATION [OoOScheduleState.Operation]:OP ADD[10004] in/output total size [393216] exceeds MEM_UB size [196608]!
LOG
echo "RuntimeError: Errcode: F40005! Run pass failed." >&2
exit 1
