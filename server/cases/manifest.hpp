#pragma once

#include "cases/origin.hpp"
#include "edits/edit.hpp"
#include "logs/record.hpp"
#include "process/command.hpp"
#include "run/observation.hpp"
#include "run/run.hpp"
#include "support/text.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::cases {

enum class Purpose { reproduce, probe, verify, fix, shrink };
constexpr auto enum_names(Purpose) {
  return names("reproduce", "probe", "verify", "fix", "shrink");
}

/// One run that ptodiag made. Its files are in Case::attempt_folder(number).
struct Attempt {
  int number = 0;  ///< From 1.
  Purpose purpose = Purpose::reproduce;
  std::string started;
  Environment debug_settings;               ///< The variables and config keys that were set for it.
  std::optional<process::Outcome> outcome;  ///< Absent while it runs, and for good if ptodiag was killed.
  run::Probe probe = run::Probe::none;
  Text means;                              ///< What was done beyond a plain rerun.
  Text result;                             ///< What it showed.
  std::vector<logs::Frame> stack;          ///< From a debugger.
  std::optional<std::string> failed_pass;  ///< Where a probe that showed something stopped; may be empty.
  std::string temporary_dump;              ///< A graph written in the middle of a pass.
  Text doubt;                              ///< Why its success, if it had any, proves nothing.
  std::vector<edits::Edit> edits;          ///< Those that it ran with, through an overlay.
  Environment originals;                   ///< The hash that each of those files had.
  bool is_applied = false;                 ///< They have since been written to the files.

  std::optional<run::Screening> screening;  ///< Of the first wrong output that it showed.
  bool has_compared = false;                ///< As a proof, it compared real values with a reference.
  Environment install;  ///< Of the Python and the PyPTO that it ran on; see rerun/install_record.hpp.

  bool has_passed() const { return outcome && outcome->succeeded() && doubt.empty(); }
  /// Adds how it ended and how it was made.
  void describe(run::Capture& capture) const;
};

/// What a case is about. Stored as case.json.
struct Manifest {
  std::string id;
  std::string created;
  Origin origin;
  std::string input;             ///< The file or folder that is diagnosed: the user's, or an attempt's.
  std::optional<int> exit_code;  ///< Of the run at `input`, when known.
  int subject = 0;               ///< The attempt at `input`; 0 for a recorded run.
  std::string baseline;          ///< A good run of the same kernel, once one was named.
  std::string source;            ///< The PyPTO checkout, once one was named.
  process::Command command;      ///< The user's, without our debug settings. Empty for a recorded run.
  Environment versions;          ///< Such as "python" and "pypto".
  std::vector<Attempt> attempts;
  Text first_symptom;  ///< What the first run showed, kept when a probe's run becomes the subject.
  std::vector<std::string> left_out;  ///< The first entries of an archive that were not unpacked.

  const Attempt* subject_attempt() const;
  /// The subject or, if that is a probe's run, the run that was probed. Null for a recorded run.
  const Attempt* plain_attempt() const;
  /// The newest run that proved edits for the subject, or null.
  const Attempt* proof() const;
};

}  // namespace ptodiag::cases
