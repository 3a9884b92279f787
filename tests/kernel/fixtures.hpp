#pragma once

// One small vector kernel, with the log that CodeGen writes for it, in PyPTO's formats.

#include "support/strings.hpp"

#include <string>
#include <string_view>

namespace ptodiag::test {

inline const std::string k_function = "norm_PATH0_hiddenfunc_5";
inline const std::string k_kernel_stem = k_function + "_4242424242424242_1";
inline const std::string k_symbol = k_kernel_stem + "_9001";

/// Its ops are on lines 12 to 15.
inline std::string kernel_source(const std::string& core = "aiv",
                                 const std::string& includes = "/opt/pypto") {
  const std::string file = "kernel_aicore/" + k_kernel_stem + "_" + core;
  return R"(#include "TileOpImpl.h"

// funcHash: 777000111

extern "C" void )" +
         k_symbol + R"((CoreFuncParam* param) {
float *UB_S0_E8192_T = (float *)get_imm(0x0); // size: 0x2000
uint64_t sym_7_dim_0 = 32;
using UBTileTensorFP32Dim2_0 = TileTensor<float, LocalLayout2Dim<32, 64>, Hardware::UB>;
using GMTileTensorFP32Dim2_1 = TileTensor<__gm__ float, DynLayout2Dim, Hardware::GM>;
UBTileTensorFP32Dim2_0 ubTensor_0((uint64_t)UB_S0_E8192_T, (Shape2Dim(sym_7_dim_0, 64)));
GMTileTensorFP32Dim2_1 gmTensor_1((uint64_t)param->address, (Shape2Dim(32, 64)));
TLoad(ubTensor_0, gmTensor_1); // [opMagic:10020]
TExp(ubTensor_0, ubTensor_0); // [opMagic:10035]
TExp(ubTensor_0, ubTensor_0); // [opMagic:10036]
TStoreVec(gmTensor_1, ubTensor_0); // [opMagic:10054]
}

// kernel compilation command:
// bisheng -c -O3 -g -x cce -std=c++17 )" +
         (core == "aic" ? "-D__AIC__" : "-D__AIV__") + " --cce-aicore-arch=dav-c220-vec -I" + includes +
         "/tilefwk -I" + includes + "/tileop -I" + includes + " -mllvm -cce-aicore-stack-size=0x8000  -o " +
         file + ".o " + file + ".cpp\n";
}

inline std::string codegen_record(int thread, const std::string& message,
                                  const std::string& level = "INFO ") {
  return "[" + level + "] PYPTO(" + std::to_string(thread) +
         "):2026-08-01 10:00:00.100 [codegen_npu.cpp:78][CODEGEN]:" + message + "\n";
}

inline std::string ub_tensor(int magic) {
  return "%" + std::to_string(magic) + "@" + std::to_string(magic) + "#(1)MEM_UB::MEM_UB";
}

/// Opens the block of an op that turns tensor `input` into the next one. Line 0 is an inserted op's.
inline std::string op_start(int thread, int magic, const std::string& opcode, int input, int user_line) {
  const std::string comment = user_line > 0 ? "/* /job/norm.py:" + std::to_string(user_line) + ":0 */\n" : "";
  return codegen_record(
      thread, "======================== Op CodeGenNPU Start ========================\nGen OP IS: " + comment +
                  "<32x64xDT_FP32 / 32x64xDT_FP32> " + ub_tensor(input + 1) + " = !" + std::to_string(magic) +
                  " TILE_" + opcode + "(g:1, s:-1) " + ub_tensor(input) + " #IS_CUBE{0}");
}

inline std::string op_result(int thread, const std::string& code) {
  return codegen_record(thread, "op codegen result: \n, " + code);
}

/// Thread 21 generates the kernel, while thread 22 generates another with the same calls.
inline std::string codegen_log() {
  const std::string exp = "TExp(ubTensor_0, ubTensor_0);";
  return codegen_record(
             20, "Start Generate AI_CORE code for topFunc: " + k_function + ", hash: 4242424242424242") +
         codegen_record(21, " ----- subprogram id [1] -----") +
         codegen_record(22, " ----- subprogram id [2] -----") +
         codegen_record(22, "function hash is: 555000222") +
         codegen_record(21, "function hash is: 777000111") + op_start(21, 10020, "COPY_IN", 1, 6) +
         op_result(21, "TLoad(ubTensor_0, gmTensor_1);") + op_start(21, 10035, "EXP", 2, 7) +
         op_start(22, 10090, "EXP", 40, 30) + op_result(21, exp) + op_result(22, exp) +
         op_start(21, 10036, "EXP", 3, 8) + op_result(21, exp) + op_start(21, 10054, "COPY_OUT", 4, 0) +
         op_result(21, "TStoreVec(gmTensor_1, ubTensor_0);");
}

/// The three records that CANN writes for a core that has stopped.
inline std::string locator_records(int pid, int core, int type, const std::string& offset,
                                   const std::string& symbol) {
  const std::string header = "[ERROR] IDEDD(" + std::to_string(pid) +
                             ",python):2026-08-01-10:00:05.620.723 [kernel_symbol_locator.cpp:583][tid:77] "
                             "[Dump][Exception] Error ";
  const std::string which =
      " information. coreId=" + std::to_string(core) + ", coreType=" + std::to_string(type) + ", ";
  return header + "register" + which + "AIC_ERR_0=0x0 AIC_ERR_3=0x40000000 MTE_ERR_0=0x13\n" + header + "PC" +
         which + "originalStartPC=0x1130, fixedStartPC=0x1000, fixedPCOffset=" + offset + ".\n" + header +
         "symbol" + which + "symbol=" + symbol + "+0x4.\n";
}

inline std::string host_print(int core, const std::string& text) {
  return "[INFO ] PYPTO(9):2026-08-01 10:00:06.640 [AICORE][Core-" + std::to_string(core) + "](time:88) " +
         text + "\n";
}

}  // namespace ptodiag::test
