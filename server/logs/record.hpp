#pragma once

#include "logs/frame.hpp"
#include "logs/marks.hpp"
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

/// What the way in which an exception was printed says about who handled it.
enum class Handler {
  unknown,
  interpreter,  ///< Its traceback starts in a module's top level. A `try` there would look the same.
  thread,       ///< It ended a thread or a multiprocessing child.
  program,      ///< Its traceback starts inside a function, or logging.exception() printed it.
  nobody,       ///< "Exception ignored in ...", from a destructor or an atexit hook.
};
constexpr auto enum_names(Handler) {
  return names("unknown", "interpreter", "thread", "program", "nobody");
}

/// What a console's record is to the test in whose part of the output it stands.
enum class TestPart {
  none,
  report,   ///< The runner's account of why the test failed.
  verdict,  ///< A line that says only that it failed, for a test without a report.
  output,   ///< Printed by a test that failed.
  passed,   ///< Printed by one that did not.
};
constexpr auto enum_names(TestPart) {
  return names("none", "report", "verdict", "output", "passed");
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
  Marks marks;  ///< Set for the errors of a digest.

  bool is_chained = false;       ///< Raised while the exception before it was being handled.
  bool is_group_member = false;  ///< Of the last ExceptionGroup.
  Handler handler = Handler::unknown;
  int lines_after = 0;  ///< The console's further lines, but for errors and loggers' records.
  int loose_lines = 0;  ///< The last lines of `message`, when they may as well be the program's next output.

  std::string test;   ///< pytest's node id, or the name that the runner gives it. A paste may lack it.
  int test_line = 0;  ///< Where that test's part of the console begins.
  TestPart test_part = TestPart::none;

  std::string text;       ///< As printed, cleaned, and shortened if very long.
  std::size_t count = 1;  ///< How many records differed from this one in their numbers alone.

  /// "rank 3", or whatever else the launcher called the process.
  std::string rank_name() const {
    return rank.find_first_not_of("0123456789") == std::string::npos ? "rank " + rank : rank;
  }
};

}  // namespace ptodiag::logs
