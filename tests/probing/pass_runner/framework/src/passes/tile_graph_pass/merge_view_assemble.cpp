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

Status MergeViewAssemble::RunOnFunction(Function& function) {
  TryFastPath();
  function.opcode = "RESHAPE";
  MergeChain(function.fault);
  function.opcode = "ASSEMBLE";
  return function.fault == "fail" ? FAILED : SUCCESS;
}

}  // namespace npu::tile_fwk
