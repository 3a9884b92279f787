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
};
constexpr auto enum_names(Probe) {
  return names("none", "switches", "gdb", "instrument", "single-commit");
}

/// What a probe of a run showed.
struct Observation {
  Probe probe = Probe::none;
  Text result;
  Place console;            ///< Of the probe's own run.
  std::string failed_pass;  ///< Where that run stopped.
};

/// Edits with which the whole command has passed.
struct Proof {
  std::vector<edits::Edit> edits;
  Text reasons;  ///< For the edits.
  Text result;   ///< What passing shows, and what it does not.
  Place console;
};

}  // namespace ptodiag::run
