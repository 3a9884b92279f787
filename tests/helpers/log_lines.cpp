#include "helpers/log_lines.hpp"

#include <fmt/core.h>

namespace ptodiag::test {

LogText& LogText::line(std::string_view level, std::string_view rest) {
  ++m_milliseconds;
  m_text +=
      fmt::format("[{:<5}] PYPTO({}):{}:{:02}.{:03} {}{}", level, m_thread, m_minute,
                  m_milliseconds / 1000 % 60, m_milliseconds % 1000, rest, rest.ends_with('\n') ? "" : "\n");
  return *this;
}

LogText& LogText::starts(std::string_view pass, std::string_view function) {
  return line(
      "INFO",
      fmt::format("[pass_manager.cpp:360][PASS]:[PassManager.Function]:Apply pass <{}> on function: {}.",
                  pass, function));
}

LogText& LogText::runs(std::string_view pass, std::string_view function) {
  return starts(pass, function)
      .line("INFO", fmt::format("[pass_log.cpp:148][PASS]:[PassLog.Function]:The Runtime of pass {} for "
                                "program  function {} is 9 us.",
                                pass, function));
}

LogText& LogText::pass_error(std::string_view site, std::string_view tagged_message) {
  return line("ERROR", fmt::format("[{}][PASS]:ErrCode: F4FFFF! Enum: InternalError::PASS_INNER_ERROR {}",
                                   site, tagged_message));
}

LogText& LogText::gives_up(std::string_view pass) {
  return pass_error("pass_manager.cpp:368", fmt::format("[PassManager.Function]:Run pass <{}> failed.", pass))
      .assertion("F4FFFF! Enum: npu::tile_fwk::InternalError::PASS_INNER_ERROR\nRun pass failed.",
                 "CompileFunction, file host_machine.cpp, line 180");
}

LogText& LogText::assertion(std::string_view code_and_message, std::string_view site, int frames) {
  constexpr std::size_t k_part = 880;
  std::string body = fmt::format("ASSERT FAILED: ErrCode: {}, func {}\n", code_and_message, site);
  for (int i = 0; i < frames; ++i) {
    body += fmt::format(
        "libtile_fwk_interface.so(npu::tile_fwk::Helper::Step{}(int)+0x1c) [0x7f00000000{:02}]\n", i, i);
  }
  for (std::size_t at = 0; at < body.size(); at += k_part) {
    line("ERROR", "[error.cpp:111]:" + body.substr(at, k_part));
  }
  return *this;
}

std::string traceback(std::string_view exception, int line) {
  return fmt::format(
      "Traceback (most recent call last):\n  File \"/srv/kernel.py\", line {}, in <module>\n    run()\n{}\n",
      line, exception);
}

}  // namespace ptodiag::test
