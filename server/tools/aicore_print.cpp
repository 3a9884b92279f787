#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool aicore_print_tool() {
  return {.name = "aicore_print"};
}

}  // namespace ptodiag::tools
