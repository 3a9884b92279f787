#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool inspect_kernel_tool() {
  return {.name = "inspect_kernel"};
}

}  // namespace ptodiag::tools
