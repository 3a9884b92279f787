#include "symbols/host_frames.hpp"

#include "process/run.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"

#include <algorithm>

namespace ptodiag::symbols {
namespace {

/// What nm prints of the library's exported symbols.
std::string symbols_of(const fs::path& library, const Context& context) {
  constexpr std::size_t k_max_symbol_bytes = std::size_t{128} << 20U;
  constexpr int k_listing_seconds = 30;
  const auto listed =
      process::capture({.argv = {"nm", "--dynamic", "--demangle", "--defined-only", library.string()},
                        .timeout_seconds = k_listing_seconds},
                       context, k_max_symbol_bytes);
  return listed ? listed->out : std::string();
}

/// A frame's offset counts from its function, or from the library where that has no name.
std::optional<std::uint64_t> address_of(const logs::Frame& frame, std::string_view symbols) {
  const auto offset = parse_hex(frame.offset);
  if (!offset || frame.function.empty()) {
    return offset;
  }
  const std::size_t name = symbols.find(' ' + frame.function + '\n');
  if (name == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view line = symbols.substr(symbols.rfind('\n', name) + 1);
  const auto start = parse_hex(line.substr(0, line.find(' ')));
  return start ? std::optional(*start + *offset) : std::nullopt;
}

}  // namespace

void resolve_frames(const fs::path& library, bool is_crash, std::vector<logs::Frame>& stack,
                    const Context& context) {
  const std::string symbols = symbols_of(library, context);
  std::vector<logs::Frame*> frames;
  std::vector<std::uint64_t> addresses;
  for (logs::Frame& frame : stack) {
    if (const auto address =
            frame.library == library.filename() ? address_of(frame, symbols) : std::nullopt) {
      // Only a crash's first frame holds the instruction itself; the others hold the one after a call.
      addresses.push_back(*address - (is_crash && &frame == &stack.front() ? 0 : 1));
      frames.push_back(&frame);
    }
  }
  const auto chains = symbolize(library, addresses, context);
  for (std::size_t i = 0; chains && i < std::min(chains->size(), frames.size()); ++i) {
    // Without debug information the symbolizer names the nearest symbol, which may be any function.
    if (const InlineChain& chain = (*chains)[i]; !chain.empty() && chain.back().place.line > 0) {
      frames[i]->function = chain.back().function;
      frames[i]->place = chain.back().place;
    }
  }
}

}  // namespace ptodiag::symbols
