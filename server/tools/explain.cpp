#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool explain_tool() {
  return {.name = "explain"};
}

}  // namespace ptodiag::tools
