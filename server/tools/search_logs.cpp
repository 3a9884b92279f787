#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool search_logs_tool() {
  return {.name = "search_logs"};
}

}  // namespace ptodiag::tools
