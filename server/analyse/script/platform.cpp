#include "analyse/script/platform.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {

knowledge::Release release_of(const Failure& failure) {
  const auto passes_through = [&](std::string_view path) {
    return std::ranges::any_of(
        failure.traceback, [&](const logs::PythonFrame& frame) { return contains(frame.place.file, path); });
  };
  const bool is_old =
      contains(failure.root.text, "Errcode: ") ||
      (failure.root.code.empty() && passes_through("/pypto/frontend/") && !passes_through("/pypto/error.py"));
  return is_old ? knowledge::Release::wheel : knowledge::Release::master;
}

const knowledge::Api& api_of(const Failure& failure, const Run& run) {
  return run.trace().names.empty() ? knowledge::api_of(release_of(failure)) : run.trace().names;
}

knowledge::Chip chip_of(const python::Script& script, int line, const Run& run) {
  constexpr std::size_t k_log_head_bytes = std::size_t{1} << 18U;
  static const Pattern option(R"(soc_version\W{1,6}(\w+))");
  static const Pattern logged(R"((?:SoC version:|soc version\[)(\w+))");
  const python::Expression* setting = script.setting_at("soc_version", line);
  if (const auto named = setting != nullptr ? option.search(script.line_text(setting->line)) : std::nullopt) {
    return knowledge::Chip((*named)[1]);
  }
  if (!run.trace().chip.empty() || run.files().logs.empty()) {
    return knowledge::Chip(run.trace().chip);
  }
  const auto log = open_for_reading(run.files().logs.front());
  const std::string head = log ? read_part(*log, 0, k_log_head_bytes) : "";
  const auto named = logged.search(head);
  return knowledge::Chip(named ? (*named)[1] : "");
}

}  // namespace ptodiag::analyse
