#pragma once

#include "edits/edit.hpp"
#include "support/enums.hpp"
#include "support/place.hpp"
#include "support/text.hpp"

#include <string>
#include <vector>

namespace ptodiag::run {

/// A way to run a failing command so that it shows more.
enum class Probe {
  none,
  switches,  ///< With each pass's own checks on.
  gdb,
  instrument,     ///< With temporary code in PyPTO's source.
  single_commit,  ///< With the device running one instruction at a time.
  watch,          ///< With the culprit pass noting what each statement does to the damaged op.
};
constexpr auto enum_names(Probe) {
  return names("none", "switches", "gdb", "instrument", "single-commit", "watch");
}

/// What a probe of a run showed.
struct Observation {
  Probe probe = Probe::none;
  Text result;
  Place console;            ///< Of the probe's own run.
  std::string failed_pass;  ///< Where that run stopped; for a watch, the culprit.
};

/// A small edit that brought an output closer to its reference.
struct Lead {
  std::vector<edits::Edit> edits;
  std::string kind;
  double gain = 0;      ///< The share of the error that it removes.
  bool passes = false;  ///< The command passed with it, also on other inputs.
};

/// What came of trying the variations of a wrong kernel.
struct Screening {
  int tried = 0;
  int listed = 0;
  std::vector<Lead> leads;  ///< Best first.
};

/// Edits with which the whole command has passed.
struct Proof {
  std::vector<edits::Edit> edits;
  Text reasons;  ///< For the edits.
  Text result;   ///< What passing shows, and what it does not.
  Place console;
};

}  // namespace ptodiag::run
