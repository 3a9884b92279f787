#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool report_tool() {
  return {.name = "report"};
}

}  // namespace ptodiag::tools
