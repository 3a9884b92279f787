#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool reproduce_tool() {
  return {.name = "reproduce"};
}

}  // namespace ptodiag::tools
