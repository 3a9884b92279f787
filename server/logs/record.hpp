#pragma once

#include "logs/frame.hpp"
#include "support/enums.hpp"
#include "support/place.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace ptodiag::logs {

enum class Level { debug, info, warning, error };
constexpr auto enum_names(Level) {
  return names("debug", "info", "warn", "error");
}

/// One frame of a Python traceback, outermost first.
struct PythonFrame {
  Place place;
  std::string function;
  std::string code;
};

/// What printed a record.
enum class Origin {
  log,        ///< A line in the format of PyPTO's or CANN's logger.
  exception,  ///< A Python exception, or a C++ one that reached the console.
  crash,      ///< A signal handler or the C library, as the process died.
  console,    ///< Any other line: a compiler, make, the device runtime.
};
constexpr auto enum_names(Origin) {
  return names("log", "exception", "crash", "console");
}

/// One message, with its continuation lines and split parts joined. What its format lacks is empty.
struct Record {
  Origin origin = Origin::console;
  Level level = Level::error;
  Place found_at;            ///< The log file and line.
  std::uint64_t offset = 0;  ///< Of that line, in bytes.
  std::string time;
  std::string logger;  ///< "PYPTO", "RUNTIME", "AICPU"...
  int thread = 0;      ///< The number in PYPTO(n); a pid for CANN's loggers.
  std::string rank;    ///< In a distributed run; see Prefix::rank.

  std::string module;     ///< "PASS", "CODEGEN"...
  std::string tag;        ///< "OoOScheduleState.Operation". Often not the running pass.
  std::string code;       ///< As printed: "F40005".
  std::string code_name;  ///< "TensorErr::TENSOR_MEMORY_ALLOCATION"
  std::string exception;  ///< The Python class, such as "KeyError".
  std::string message;    ///< Without header, code, tag, site or backtrace. May span lines.
  Place site;             ///< The line of PyPTO that raised it: the assertion's, not its handler's.
  std::string site_function;
  std::vector<Frame> backtrace;
  std::vector<PythonFrame> traceback;
  bool is_chained = false;  ///< Raised while the exception before it was being handled.
  std::string test;         ///< The pytest test that it failed.

  std::string text;       ///< As printed, cleaned, and shortened if very long.
  std::size_t count = 1;  ///< How many records differed from this one in their numbers alone.

  /// "rank 3", or whatever else the launcher called the process.
  std::string rank_name() const {
    return rank.find_first_not_of("0123456789") == std::string::npos ? "rank " + rank : rank;
  }
};

}  // namespace ptodiag::logs
