#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool verify_fix_tool() {
  return {.name = "verify_fix"};
}

}  // namespace ptodiag::tools
