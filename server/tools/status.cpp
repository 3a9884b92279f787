#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool status_tool() {
  return {.name = "status"};
}

}  // namespace ptodiag::tools
