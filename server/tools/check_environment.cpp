#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool check_environment_tool() {
  return {.name = "check_environment"};
}

}  // namespace ptodiag::tools
