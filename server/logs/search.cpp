#include "logs/search.hpp"

#include "logs/activity.hpp"
#include "logs/entry.hpp"
#include "logs/log_name.hpp"
#include "support/archive.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>

namespace ptodiag::logs {
namespace {

class Filter {
public:
  explicit Filter(const Query& query) : m_query(query) {}

  /// Must see every entry in order, to know which pass each thread is in.
  bool accepts(const Entry& entry, int file_pid) {
    return is_in_scope(entry, file_pid) && level_of(entry) >= m_query.level &&
           (!m_query.pattern || m_query.pattern->found_in(entry.text));
  }

private:
  static Level level_of(const Entry& entry) {
    static const Pattern failure(R"(\A(?:E  |[\w.]*(?:Error|Exception)\b|Traceback |Caught exception)| !!!)");
    return entry.level
               ? *entry.level
               : (looks_like_error(entry.text) || failure.found_in(entry.text) ? Level::error : Level::info);
  }

  bool is_in_scope(const Entry& entry, int file_pid) {
    if (m_query.module.empty() && m_query.pass.empty() && m_query.pid == 0) {
      return true;
    }
    Record header;
    const std::string_view body = read_header(entry.text, header);
    return (m_query.pass.empty() || is_in_pass(body, header.thread)) &&
           (m_query.module.empty() || to_lower(header.module) == to_lower(m_query.module)) &&
           (m_query.pid == 0 || m_query.pid == file_pid || m_query.pid == header.thread);
  }

  bool is_in_pass(std::string_view body, int thread) {
    bool& is_running = m_running[thread];
    const bool was_running = is_running;
    if (const auto marker = contains(body, " pass ") ? read_pass_marker(body) : std::nullopt) {
      is_running = !marker->is_finished && to_lower(marker->pass) == to_lower(m_query.pass);
      return marker->is_finished ? was_running : is_running;
    }
    return was_running || contains(body, "[" + m_query.pass + ".");
  }

  const Query& m_query;
  std::map<int, bool> m_running;
};

std::vector<std::string> lines_between(const Descriptor& file, std::uint64_t begin, std::uint64_t end,
                                       std::size_t limit) {
  std::vector<std::string> lines;
  for (LineReader reader(file, begin, end); lines.size() < limit && reader.peek(); reader.advance()) {
    lines.push_back(clean_line(*reader.peek()).text);
  }
  return lines;
}

void add_context(Hit& hit, const Descriptor& file, std::uint64_t begin, std::uint64_t end,
                 std::size_t count) {
  constexpr std::uint64_t k_reach = 16U << 10U;
  hit.above = lines_between(file, begin - std::min(begin, k_reach), begin, SIZE_MAX);
  hit.above.erase(hit.above.begin(),
                  hit.above.end() - static_cast<std::ptrdiff_t>(std::min(hit.above.size(), count)));
  hit.below = lines_between(file, end, end + k_reach, count);
}

}  // namespace

Result<> search(const RunFiles& files, const Query& query, const std::function<bool(const Hit&)>& take,
                const Context& context) {
  const Needles marks = query.level == Level::error ? Needles({"ERROR]"}) : Needles({"ERROR]", "[WARN"});
  Filter filter(query);
  Result<> unread;
  bool has_read = false;
  for (const fs::path& path : files.text_files()) {
    const auto file = open_text(path);
    if (!file) {
      unread = Unexpected(file.error());
      continue;
    }
    has_read = true;
    const int pid = LogName::of(path).value_or(LogName()).pid;
    const bool can_skip =
        kind_of(path) == FileKind::log && query.level >= Level::warning && query.pass.empty();
    EntryReader reader(LineReader(*file), kind_of(path));
    while (auto entry = can_skip ? reader.next_with(marks) : reader.next()) {
      TRY(context.check());
      if (!filter.accepts(*entry, pid)) {
        continue;
      }
      Hit hit{.place = {path.string(), entry->line}, .text = std::string(trim_end(entry->text))};
      if (query.context > 0) {
        add_context(hit, *file, entry->offset, reader.offset(), static_cast<std::size_t>(query.context));
      }
      if (!take(hit)) {
        return {};
      }
    }
  }
  return has_read ? Result<>() : unread;
}

}  // namespace ptodiag::logs
