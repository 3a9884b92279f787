#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::logs {

/// A line with which pytest, unittest or GoogleTest lays out its output.
struct RunnerLine {
  enum class Kind {
    failures,          ///< "==== FAILURES ====", or ERRORS.
    passes,            ///< "==== PASSES ====", or XFAILURES.
    summary,           ///< "==== short test summary info ====", or another part that is about no single test.
    heading,           ///< "____ TestMla.test_decode[64] ____"
    captured,          ///< "---- Captured stdout call ----"
    one_line,          ///< "/ops/mla.py:12: KeyError: 'k'", which ends a test's report with --tb=line.
    running,           ///< "test_mla.py::test_decode ", with -v.
    went_well,         ///< The same with PASSED or SKIPPED after it.
    failed,            ///< "FAILED test_mla.py::test_decode - KeyError: 'k'", or the same with -v.
    failed_file,       ///< "ERROR test_mla.py", which could not be collected.
    unittest_heading,  ///< "ERROR: test_decode (test_mla.Mla.test_decode)"
    gtest_run,         ///< "[ RUN      ] Mla.Decode"
    gtest_ok,          ///< "[       OK ] Mla.Decode (3 ms)", or SKIPPED.
    gtest_failed,      ///< "[  FAILED  ] Mla.Decode (3 ms)"
  };
  Kind kind = Kind::summary;
  std::string test;
  std::string message;
};

std::optional<RunnerLine> read_runner_line(std::string_view line);

/// What pytest's headings call a test: "TestMla.test_decode[64]" for "test_mla.py::TestMla::test_decode[64]".
std::string heading_of(std::string_view node_id);

/// "test_decode" for the same.
std::string function_of(std::string_view test);

}  // namespace ptodiag::logs
