#pragma once

#include "triage/judged_error.hpp"

#include <string>
#include <vector>

namespace ptodiag::triage {

/// How one test, process or member of an exception group ended badly.
struct Ending {
  enum class Kind {
    test,
    run,    ///< The one that the exit status and the end of the log belong to. Its chain may be empty.
    other,  ///< Another rank, program, or member of a group.
  };
  Kind kind = Kind::other;
  Errors chain;     ///< The exception or crash, after those that it was raised from.
  Errors printed;   ///< The other errors that are surely its own.
  Errors survived;  ///< For a run that ended on no exception: those that it printed before.
  std::string test;
};

/// The failed tests in their order, and then what ended the run's processes. An exception that the program
/// survived is in none.
std::vector<Ending> endings_of(const Errors& errors, const run::Run& run);

}  // namespace ptodiag::triage
