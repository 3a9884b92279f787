#pragma once

#include "logs/log_lines.hpp"
#include "support/enums.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::codegen {

struct StageTime {
  std::string stage;  ///< "Pass", "CodeGen"...
  double seconds = 0;
};

/// Where a function's time comes from. Later versions of PyPTO do not log it.
enum class TimeSource { log, monitor, files };
constexpr auto enum_names(TimeSource) {
  return names("log", "monitor", "files");
}

/// The building of one top function's kernels, which make runs in parallel.
struct FunctionTime {
  std::string function;      ///< Empty when only its magic and hash were logged.
  std::optional<int> magic;  ///< Need not be the number that ends its name.
  std::string hash;
  int jobs = 0;
  int kernels = 0;
  std::optional<double> seconds;
  TimeSource source = TimeSource::log;
};

struct CompileTimes {
  std::vector<StageTime> stages;  ///< From Compiler Monitor, slowest first.
  std::optional<double> total_seconds;
  std::vector<FunctionTime> functions;  ///< Slowest first.
  std::vector<std::string> warnings;    ///< The monitor's own, about slow stages.
};

class CompileTimesReader {
public:
  void read(const logs::Record& record);

  /// A function that was not timed gets the span from its makefile to its newest object among `kernels`.
  CompileTimes finish(const std::vector<fs::path>& kernels) &&;

private:
  void read_monitor(std::string_view line);
  FunctionTime& function(std::string_view name, std::string_view hash);

  CompileTimes m_times;
  std::map<std::string, double> m_completed;  ///< By stage and function: the console repeats the log.
  std::map<std::string, double> m_summary;    ///< By stage.
};

Result<CompileTimes> read_compile_times(const logs::RunFiles& files, const Context& context);

}  // namespace ptodiag::codegen
