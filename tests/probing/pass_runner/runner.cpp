// Usage: runner FAULT
#include "passes/tile_graph_pass/merge_view_assemble.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace npu::tile_fwk {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "." : value;
}

void Append(const std::string& path, const std::string& text, const char* mode = "a") {
  if (std::FILE* file = std::fopen(path.c_str(), mode)) {
    std::fputs(text.c_str(), file);
    std::fclose(file);
  }
}

bool IsSet(const char* setting) {
  std::string config(100000, ' ');
  if (std::FILE* file = std::fopen(Variable("TILEFWK_CONFIG_PATH").c_str(), "r")) {
    config.resize(std::fread(config.data(), 1, config.size(), file));
    std::fclose(file);
  }
  return config.find(setting) != std::string::npos;
}

const std::string pid = std::to_string(getpid());

void Log(const std::string& level, const std::string& message) {
  Append(Variable("ASCEND_PROCESS_LOG_PATH") + "/pypto-log-" + pid + "_20260317102613000.log",
         "[" + level + "] PYPTO(" + pid + "):2026-03-17 10:26:13.000 [runner.cpp:1][PASS]:" + message + "\n");
}

void Dump(Function& function, const std::string& pass, const char* stage) {
  std::string folder = Variable("TILE_FWK_OUTPUT_DIR");
  for (const std::string& part : {"/output_20260317_102613_000000_" + pid + "_host", "/Pass_00_" + pass}) {
    mkdir((folder += part).c_str(), 0700);
  }
  if (IsSet("\"compile_debug_mode\": 1")) {
    function.DumpJsonFile(folder + "/" + stage + "_000_" + pass + "_TENSOR_main_2.json");
  }
}

}  // namespace

Json Operation::DumpJson(bool) const {
  return {R"({"opmagic": 10001, "opcode": ")" + opcode + R"(", "ioperands": [)" +
          (inputs.empty() ? "" : "1") + R"(], "ooperands": [)" + (outputs.empty() ? "" : "2") + "]}"};
}

void Function::DumpJsonFile(std::string fileName) {
  Append(
      fileName,
      R"({"version": "2.0", "functions": [{"func_magicname": "TENSOR_main_2", "funcmagic": 2,)"
      R"( "graphtype": 1, "tensors": [)"
      R"({"magic": 1, "rawtensor": 1, "shape": [8], "offset": [0], "nodetype": 1},)"
      R"({"magic": 2, "rawtensor": 2, "shape": [8], "offset": [0], "nodetype": 2}], "rawtensors": [)"
      R"({"rawmagic": 1, "datatype": 7, "rawshape": [8]}, {"rawmagic": 2, "datatype": 7, "rawshape": [8]}],)"
      R"( "operations": [)" +
          operations[0].DumpJson(true).dump() + "]}]}\n",
      "w");
}

Status Pass::Run(Function& function) {
  Log("INFO ", "[PassManager.Function]:Apply pass <" + name_ + "> on function: TENSOR_main_2.");
  Dump(function, name_, "Before");
  const bool isRejected = function.fault == "unchecked" && IsSet("\"pre_check\": true");
  if (isRejected) {
    Log("ERROR", "[" + name_ + ".Operation]:The input of op[10001] has no producer.");
  }
  if (isRejected || RunOnFunction(function) == FAILED) {
    Log("ERROR", "[PassManager.Function]:Run pass <" + name_ + "> failed.");
    return FAILED;
  }
  return PostRun(function);
}

Status Pass::PostRun(Function& function) {
  Dump(function, name_, "After");
  return SUCCESS;
}

}  // namespace npu::tile_fwk

int main(int, char** argv) {
  npu::tile_fwk::Function function{argv[1]};
  npu::tile_fwk::MergeViewAssemble pass;
  if (function.fault == "cut") {
    npu::tile_fwk::Tensor tensor;
    function.operations = {{10001, "ABS", {&tensor}, {&tensor}}};
    pass.Run(function);
    npu::tile_fwk::Log("INFO ",
                       "[PassManager.Function]:Apply pass <SplitReshape> on function: TENSOR_main_2.");
    npu::tile_fwk::Log("ERROR", "[SplitReshape.Operation]:ABS[10001] has no input.");
    return 1;
  }
  if (function.fault != "swallow" && function.fault != "odd-throw") {
    return pass.Run(function);
  }
  try {
    return pass.Run(function);
  } catch (...) {
    return 1;
  }
}
