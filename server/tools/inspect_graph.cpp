#include "tools/definitions.hpp"

namespace ptodiag::tools {

Tool inspect_graph_tool() {
  return {.name = "inspect_graph"};
}

}  // namespace ptodiag::tools
