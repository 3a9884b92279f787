#include "logs/handler.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {

Handler handler_of(const std::vector<PythonFrame>& traceback, std::string_view line_before) {
  static const Pattern logged(R"(\bERROR\b)");
  if (line_before.starts_with("Exception ignored ")) {
    return Handler::nobody;
  }
  if (traceback.empty() || traceback.front().function.empty()) {
    return Handler::unknown;
  }
  const std::string& outermost = traceback.front().function;
  if (outermost.starts_with("_bootstrap")) {
    return Handler::thread;
  }
  const bool was_logged = logged.found_in(line_before);
  const bool is_top_level = outermost == "<module>" || outermost == "_run_module_as_main";
  return is_top_level && !was_logged ? Handler::interpreter : Handler::program;
}

int count_loose_lines(std::string_view text) {
  // Frames, sites, and the paragraphs of torch's and numpy's comparisons.
  static const Pattern own(
      R"(\A(?: |\z|Mismatch|Greatest |Max |Not equal)|\[0x[0-9a-f]+\]|, line \d|ode: F)");
  static const Pattern unfinished(R"((?:ode: F\w{5}!(?: Enum: [\w:]+)?|FAILED: .*|location: .*|:) *\z)");
  int loose = 0;
  bool is_awaited = true;
  for (const std::string_view line : split_lines(text)) {
    if (!line.empty()) {
      loose = is_awaited || own.found_in(line) ? 0 : loose + 1;
      is_awaited = unfinished.found_in(line);
    }
  }
  return loose;
}

}  // namespace ptodiag::logs
