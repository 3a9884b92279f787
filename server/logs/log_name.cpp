#include "logs/log_name.hpp"

#include "support/pattern.hpp"

#include <fmt/core.h>

namespace ptodiag::logs {
namespace {

std::string spell_time(std::string digits) {
  digits.resize(17, '0');
  const auto part = [&](std::size_t at, std::size_t size) {
    return std::string_view(digits).substr(at, size);
  };
  return fmt::format("{}-{}-{} {}:{}:{}.{}", part(0, 4), part(4, 2), part(6, 2), part(8, 2), part(10, 2),
                     part(12, 2), part(14, 3));
}

}  // namespace

std::optional<LogName> LogName::of(const fs::path& path) {
  static const Pattern log(R"(\A(pypto-[a-z]+|plog|device)-(\d+)_(\d{14,17})\.log(?:\.\w+)*\z)");
  static const Pattern output(R"(\Aoutput_(\d{8})_(\d{6})_(\d{3})\d*_(\d+))");
  const std::string name = path.filename();
  if (const auto match = log.search(name)) {
    return LogName{match->str(1), match->integer(2), spell_time(match->str(3))};
  }
  if (const auto match = output.search(name)) {
    return LogName{"output", match->integer(4), spell_time(match->str(1) + match->str(2) + match->str(3))};
  }
  return std::nullopt;
}

}  // namespace ptodiag::logs
