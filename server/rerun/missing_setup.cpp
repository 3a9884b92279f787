#include "rerun/missing_setup.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {

Text missing_setup(const process::Command& command, const Rerun& run) {
  static const Pattern lacking(R"((?m)^.*(?:command not found|cannot open shared object file|)"
                               R"(No module named '(?:pypto|torch|torch_npu|acl|tbe)').*$)");
  constexpr std::size_t k_tail_bytes = 4096;
  const auto console = open_for_reading(run.folder / k_console);
  if (!command.setup.empty() || run.attempt.outcome->succeeded() || !console) {
    return {};
  }
  const std::string tail = printable(read_tail(*console, k_tail_bytes));
  const auto match = lacking.search(tail);
  return match ? say("rerun.needs_setup", {{"line", shorten(trim((*match)[0]), 200)}}) : Text();
}

}  // namespace ptodiag::rerun
