#pragma once

#include "analyse/analysers.hpp"
#include "analyse/finding.hpp"
#include "analyse/script/sources.hpp"

#include <vector>

namespace ptodiag::analyse {

/// Where in the user's code a failure lies, by the traceback, the message and the ops in the dumps.
struct UserSite {
  const python::KernelCall* call = nullptr;  ///< As the agent saw it, if it did.
  python::Script script;                     ///< Empty when it is not at hand, or has changed since the run.
  std::vector<python::Script> modules;  ///< The user's other scripts that it names, where there is no `call`.
  int line = 0;                 ///< Of the failing statement in `script`; 0 when only the kernel is known.
  bool is_approximate = false;  ///< `line` is from a graph, where an op may have only its neighbour's.
  int kernel_line = 0;          ///< Any line of the function that was being compiled.
  bool is_guess = false;        ///< Nothing ties `script` to the run but lying beside its log.
  bool is_quoted = false;       ///< `script` is only the failing line, as the traceback quotes it.

  std::vector<UserLine> failing;  ///< The statements that failed, best first.
  std::vector<UserLine> callers;  ///< What led to them, innermost first.
  std::vector<Missing> missing;
};

UserSite find_user_site(const Run& run, const Finding& finding, const Sources& sources);

}  // namespace ptodiag::analyse
