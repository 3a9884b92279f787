#pragma once

#include <string>
#include <string_view>

namespace ptodiag::test {

/// Writes a log in PyPTO's format, a millisecond a line.
class LogText {
public:
  explicit LogText(int thread = 101, std::string minute = "2026-03-16 10:02")
      : m_thread(thread), m_minute(std::move(minute)) {}

  /// `rest` follows the time, as in "[file.cpp:1][PASS]:text".
  LogText& line(std::string_view level, std::string_view rest);
  LogText& starts(std::string_view pass, std::string_view function = "f_hiddenfunc_5");
  LogText& runs(std::string_view pass, std::string_view function = "f_hiddenfunc_5");
  LogText& pass_error(std::string_view site, std::string_view tagged_message);
  /// The lines with which PyPTO gives up on a pass.
  LogText& gives_up(std::string_view pass);
  /// An assertion with a backtrace, split into records as PyPTO splits it.
  LogText& assertion(std::string_view code_and_message, std::string_view site, int frames = 2);

  const std::string& str() const { return m_text; }
  operator std::string_view() const { return m_text; }

private:
  int m_thread;
  std::string m_minute;
  int m_milliseconds = 0;
  std::string m_text;
};

/// A traceback from line `line` of kernel.py that ends in `exception`.
std::string traceback(std::string_view exception, int line = 9);

constexpr const char* k_log = "logs/debug/plog/pypto-log-100_20260316100200000.log";

}  // namespace ptodiag::test
