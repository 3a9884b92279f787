#include "merge_view_assemble.h"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace npu::tile_fwk {

void TryFastPath() {
  try {
    throw std::logic_error("no fast path");
  } catch (const std::logic_error&) {
  }
}

void MergeChain(const std::string& fault) {
  if (fault == "throw" || fault == "swallow") {
    throw std::out_of_range("view 7 has no producer");
  }
  if (fault == "odd-throw") {
    throw 7;
  }
  if (fault == "segfault") {
    *static_cast<volatile int*>(nullptr) = 1;
  }
  if (fault == "abort" || fault == "unchecked") {
    std::abort();
  }
  while (fault == "hang") {
    usleep(900000);
  }
}

int InputsToKeep(const Operation& op) {
  const auto isView = [&] { return op.opcode == "VIEW"; };
  switch (op.magic) {
    case 0:
      return 1;
    default:
      return isView() ? 1 : 0;
  }
}

Status MergeViewAssemble::RunOnFunction(Function& function) {
  TryFastPath();
  Operation& op = function.operations[0];
  if (function.fault == "cut") {
    op.inputs.resize(InputsToKeep(op));
    return SUCCESS;
  }
  op.opcode = "RESHAPE";
  MergeChain(function.fault);
  op.opcode = "ASSEMBLE";
  return function.fault == "fail" ? FAILED : SUCCESS;
}

}  // namespace npu::tile_fwk
