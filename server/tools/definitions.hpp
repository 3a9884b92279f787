#pragma once

#include "tools/framework/tool.hpp"

namespace ptodiag::tools {

// Each is defined in the file named after its tool.
Tool aicore_print_tool();
Tool analyze_tool();
Tool check_environment_tool();
Tool check_values_tool();
Tool classify_exception_tool();
Tool collect_logs_tool();
Tool diagnose_tool();
Tool explain_tool();
Tool fix_tool();
Tool inspect_graph_tool();
Tool inspect_kernel_tool();
Tool probe_tool();
Tool report_tool();
Tool reproduce_tool();
Tool search_logs_tool();
Tool shrink_tool();
Tool status_tool();
Tool verify_fix_tool();

}  // namespace ptodiag::tools
