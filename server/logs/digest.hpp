#pragma once

#include "logs/record.hpp"
#include "logs/run_files.hpp"
#include "logs/test_tally.hpp"
#include "support/context.hpp"
#include "support/strings.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::logs {

/// The last "Apply pass <X> on function: f" of a thread.
struct PassStart {
  std::string pass;
  std::string function;
  bool is_finished = false;  ///< A later line shows that the pass returned.
  Record record;
};

/// An error, with what its thread was doing.
struct Incident {
  Record record;
  std::optional<PassStart> pass;
  std::optional<Record> generated_op;  ///< The last "Gen OP IS" before it.
};

/// All that a diagnosis needs from a run's logs, however large they are.
struct Digest {
  std::vector<Incident>
      errors;  ///< Those of the logs by time, then those of the consoles. Equal ones are grouped.
  std::size_t error_count = 0;  ///< Before grouping.
  std::uint64_t bytes = 0;
  bool mentions_pypto = false;  ///< A console does.

  std::optional<PassStart> last_pass;       ///< Where the logs end.
  std::optional<Record> last_generated_op;  ///< Set when no pass began after it.
  std::optional<Record> last_record;        ///< The last line of the newest log.
  std::vector<Record> console_tail;         ///< The last few lines of the console.
  std::optional<TestTally> tests;           ///< What the test runners' summaries add up to.
  Place last_summary;                       ///< Of those.
  std::string unfinished_test;              ///< It had begun when the console ended.
  bool mentions_cost_model = false;         ///< A console names the folder in which the simulator writes.
  std::vector<Text> notes;

  /// Marks follow from a record's text, and are not stored.
  void set_marks();

  /// Whether PyPTO got as far as its own shutdown, which a hang, a crash or a kill prevents.
  bool has_shut_down() const { return last_record && contains(last_record->message, "is destroying"); }
};

Result<Digest> digest(const RunFiles& files, const Context& context);

}  // namespace ptodiag::logs
