#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool diagnose_tool() {
  return {.name = "diagnose"};
}

}  // namespace ptodiag::tools
