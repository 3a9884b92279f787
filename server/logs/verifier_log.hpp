#pragma once

// PyPTO's verifier keeps a log of its own in the output folder: verify/interpreter.log, or in 0.2.0
// verify_<time>/verify_exception.log.

#include "logs/entry.hpp"
#include "logs/record.hpp"
#include "logs/run_files.hpp"
#include "support/context.hpp"

#include <map>
#include <optional>
#include <vector>

namespace ptodiag::logs {

bool is_verifier_log(const fs::path& file);

std::vector<fs::path> find_verifier_logs(const std::vector<fs::path>& outputs);

/// An error in either format, which may also have been pasted or printed to the console.
std::optional<Record> read_verifier_error(const Entry& line, const fs::path& file);

/// What the verifier said of one function after one pass. Any failed comparison, or an exception, fails it.
struct PassVerdict {
  std::string pass;
  bool has_failed = false;
};

struct Verdicts {
  bool has_tensor_graph_failed = false;
  std::map<std::string, std::map<int, PassVerdict>> functions;  ///< By name, then by the pass's number.
};

Verdicts read_verdicts(const RunFiles& files, const Context& context);

}  // namespace ptodiag::logs
