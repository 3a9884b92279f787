#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool analyze_tool() {
  return {.name = "analyze"};
}

}  // namespace ptodiag::tools
