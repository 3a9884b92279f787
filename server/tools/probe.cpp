#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool probe_tool() {
  return {.name = "probe"};
}

}  // namespace ptodiag::tools
