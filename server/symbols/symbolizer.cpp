#include "symbols/symbolizer.hpp"

#include "process/run.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace ptodiag::symbols {
namespace {

constexpr int k_timeout_seconds = 60;
constexpr std::size_t k_max_output = std::size_t{32} << 20U;

std::optional<Place> parse_location(std::string_view line) {
  static const Pattern location(R"(^\s*(\S.*?):(\d+):\d+\s*$)");
  const auto match = location.search(line);
  if (!match) {
    return std::nullopt;
  }
  return (*match)[1] == "??" ? Place{} : Place{match->str(1), match->integer(2)};
}

}  // namespace

std::optional<fs::path> find_symbolizer(const Environment& environment) {
  constexpr int k_newest = 30;
  constexpr int k_oldest = 7;
  const auto variable = [&](const char* name, const char* fallback) {
    return environment.contains(name) ? environment.at(name) : fallback;
  };
  std::vector<std::string> names{variable(k_symbolizer_variable, "llvm-symbolizer")};
  for (int version = k_newest; version >= k_oldest; --version) {
    names.push_back("llvm-symbolizer-" + std::to_string(version));
  }
  const fs::path cann = variable("ASCEND_HOME_PATH", "/usr/local/Ascend/ascend-toolkit/latest");
  for (const char* compiler : {"tools/bisheng_compiler", "tools/ccec_compiler", "compiler/ccec_compiler"}) {
    names.push_back(cann / compiler / "bin/llvm-symbolizer");
  }
  for (const std::string& name : names) {
    if (auto program = process::find_program(name, environment)) {
      return program;
    }
  }
  return std::nullopt;
}

Result<std::vector<InlineChain>> symbolize(const fs::path& object,
                                           const std::vector<std::uint64_t>& addresses,
                                           const Context& context, const fs::path& symbolizer) {
  TRY(open_for_reading(object));
  const auto program = is_file(symbolizer) ? symbolizer : find_symbolizer();
  if (!program) {
    return failed(say("kernel.no_symbolizer"));
  }
  // With a debuginfod server set, the symbolizer would use the network.
  process::Command command{.argv = {program->string(), "--obj=" + object.string()},
                           .env = {{"DEBUGINFOD_URLS", ""}, {"LLVM_SYMBOLIZER_OPTS", ""}},
                           .timeout_seconds = k_timeout_seconds};
  std::ranges::transform(addresses, std::back_inserter(command.argv), hex);
  TRY_ASSIGN(const process::Captured captured, process::capture(command, context, k_max_output));
  TRY(context.check());

  // A file that is no object gives "??", a complaint, and exit status 0.
  std::vector<InlineChain> chains = parse_symbolizer_output(captured.out);
  if (!captured.outcome.succeeded() || chains.size() != addresses.size() ||
      contains(captured.err, "error reading file")) {
    return failed(say("kernel.symbolizer_failed", {{"path", object.string()},
                                                   {"status", captured.outcome.status},
                                                   {"reason", shorten(first_line(captured.err), 200)}}));
  }
  return chains;
}

std::vector<InlineChain> parse_symbolizer_output(std::string_view output) {
  // A frame is a name and a location, and an empty line ends a chain. bisheng leaves the outermost name
  // empty, so an empty line that a location follows is a name.
  const std::vector<std::string_view> lines = split_lines(output);
  std::vector<InlineChain> chains;
  bool is_open = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto place = i + 1 < lines.size() ? parse_location(lines[i + 1]) : std::nullopt;
    if (!place) {
      is_open = false;
      continue;
    }
    if (!std::exchange(is_open, true)) {
      chains.emplace_back();
    }
    const std::string_view name = trim(lines[i++]);
    logs::Frame frame{.function = std::string(name == "??" ? "" : name), .place = *place};
    if (!frame.function.empty() || !frame.place.empty()) {
      chains.back().push_back(std::move(frame));
    }
  }
  return chains;
}

}  // namespace ptodiag::symbols
