#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool classify_exception_tool() {
  return {.name = "classify_exception"};
}

}  // namespace ptodiag::tools
