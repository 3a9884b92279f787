#include "logs/activity.hpp"

#include "logs/entry.hpp"
#include "logs/message.hpp"
#include "support/archive.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::logs {
namespace {

constexpr std::uint64_t k_first_window = std::uint64_t{4} << 10U;

/// The last entry before `end` that holds a needle and belongs to `thread`. Looks in ever larger windows,
/// each paid from `budget`.
std::optional<Record> last_with(const Descriptor& file, const LogEnd& end, const Needles& needles, int thread,
                                std::uint64_t& budget) {
  for (std::uint64_t window = k_first_window; budget > 0; window *= 8) {
    const std::uint64_t size = std::min({window, budget, end.position.offset});
    EntryReader reader(LineReader(file, end.position.offset - size, end.position.offset), kind_of(end.file));
    std::optional<Entry> last;
    while (auto entry = reader.next_with(needles)) {
      Record header;
      read_header(entry->text, header);
      if (entry->level && (thread == 0 || header.thread == thread)) {
        last = std::move(entry);
      }
    }
    if (last) {
      last->line += end.position.line - reader.line();
      return to_record(*last, end.file);
    }
    if (size < window) {
      budget -= size;
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<PassStart> read_pass_marker(std::string_view message) {
  static const Pattern started(R"(Apply pass <(\w+)> on function: (\S+?)\.?\s*\z)");
  static const Pattern ended(R"(The Runtime of pass (\w+) for program .*function (\S+) is|Run pass <(\w+)>)");
  if (const auto match = started.search(first_line(message))) {
    return PassStart{.pass = match->str(1), .function = match->str(2)};
  }
  if (const auto match = ended.search(message)) {
    return PassStart{.pass = match->str(1) + match->str(3), .function = match->str(2), .is_finished = true};
  }
  return std::nullopt;
}

Activity activity_before(std::span<const LogEnd> stretches, int thread) {
  static const Needles markers({"Apply pass <", "The Runtime of pass ", "Run pass <", "Gen OP IS"});

  std::uint64_t budget = std::uint64_t{64} << 20U;
  std::optional<Record> marker;
  for (auto stretch = stretches.rbegin(); stretch != stretches.rend() && !marker; ++stretch) {
    const auto file = open_text(stretch->file);
    marker = file ? last_with(*file, *stretch, markers, thread, budget) : std::nullopt;
  }
  if (!marker) {
    return {};
  }
  if (auto pass = read_pass_marker(marker->message)) {
    pass->record = std::move(*marker);
    return {.pass = std::move(pass)};
  }
  return {.generated_op = std::move(marker)};
}

std::optional<Record> last_record_before(const Descriptor& file, const LogEnd& end) {
  static const Needles any_header({"):20", " | "});
  std::uint64_t budget = k_max_entry_bytes;
  return last_with(file, end, any_header, 0, budget);
}

}  // namespace ptodiag::logs
