#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool collect_logs_tool() {
  return {.name = "collect_logs"};
}

}  // namespace ptodiag::tools
