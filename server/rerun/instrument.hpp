#pragma once

#include "rerun/attempt.hpp"
#include "rerun/patch.hpp"

namespace ptodiag::rerun {

struct InstrumentPlan {
  fs::path home;  ///< Store::home(), for the journal.
  Instrumentation wanted;
  process::Command build;  ///< Empty when the case's command builds for itself.
  bool rebuilds = true;    ///< After the sources are restored.
};

struct InstrumentedRun {
  Rerun run;  ///< Its notes say what state the sources and the build were left in.
  std::vector<FilePatch> patches;
  bool has_evidence = false;
  bool is_build_instrumented = false;
};

/// Patches the checkout, builds, runs the plan, restores the sources and builds again. However it ends, the
/// sources are restored, and an error says whether the installed build is still instrumented.
Result<InstrumentedRun> run_instrumented(const cases::Case& subject, const checkout::Checkout& checkout,
                                         const InstrumentPlan& instrument, Plan plan, const Context& context);

}  // namespace ptodiag::rerun
