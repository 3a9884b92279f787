#include "edits/patch.hpp"

#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ptodiag::edits {
namespace {

constexpr std::size_t k_max_patched_bytes = std::size_t{16} << 20U;
constexpr std::size_t k_context_lines = 3;

/// A line as a file holds it.
struct FramedLine {
  explicit FramedLine(std::string_view line)
      : mark(line.substr(0, line.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0)),
        end(line.ends_with("\r\n") ? "\r\n" : line.substr(line.size() - (line.ends_with('\n') ? 1 : 0))),
        text(line.substr(mark.size(), line.size() - mark.size() - end.size())) {}

  std::string mark;
  std::string end;
  std::string text;
};

std::vector<std::string> lines_with_ends(std::string_view content) {
  std::vector<std::string> lines;
  while (!content.empty()) {
    lines.emplace_back(content.substr(0, std::min(content.find('\n'), content.size() - 1) + 1));
    content.remove_prefix(lines.back().size());
  }
  return lines;
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real;
}

std::string diff_line(char sign, const std::string& line) {
  return sign + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

}  // namespace

std::span<const std::string> Patch::File::now(std::size_t index) const {
  const auto found = changed.find(index);
  return found == changed.end() ? std::span(original).subspan(index, 1) : found->second;
}

std::pair<std::size_t, std::size_t> Patch::File::locate(int line) const {
  auto rest = static_cast<std::size_t>(line - 1);
  std::size_t index = 0;
  for (; index < original.size() && rest >= now(index).size(); ++index) {
    rest -= now(index).size();
  }
  return {index, rest};
}

bool Patch::File::replace(const Edit& edit) {
  const auto [index, part] = locate(edit.place.line);
  if (index == original.size() || FramedLine(now(index)[part]).text != edit.before) {
    return false;
  }
  const FramedLine old(now(index)[part]);
  const std::string between = old.end.empty() ? FramedLine(original.front()).end : old.end;
  const Lines added = lines_with_ends(
      edit.after.empty()
          ? ""
          : old.mark + replace_all(edit.after, "\n", between.empty() ? "\n" : between) + old.end);
  Lines& lines = changed.try_emplace(index, Lines{original[index]}).first->second;
  lines.insert(lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(part)), added.begin(), added.end());
  if (lines == Lines{original[index]}) {
    changed.erase(index);
  }
  return true;
}

std::string Patch::File::hunks() const {
  std::string diff;
  std::size_t new_begin = 0;
  std::size_t old_end = 0;
  for (auto next = changed.begin(); next != changed.end();) {
    const std::size_t begin = next->first - std::min(next->first, k_context_lines);
    new_begin += begin - old_end;
    for (old_end = next->first; next != changed.end() && next->first <= old_end + k_context_lines; ++next) {
      old_end = std::min(next->first + 1 + k_context_lines, original.size());
    }
    std::string body;
    std::size_t count = 0;
    for (std::size_t index = begin; index < old_end; ++index) {
      std::span<const std::string> lines = now(index);
      count += lines.size();
      // Lines added above or below one that stays show as added, and no more.
      const auto kept = std::ranges::find(lines, original[index]);
      body += kept == lines.end() ? diff_line('-', original[index]) : "";
      for (auto line = lines.begin(); line != lines.end(); ++line) {
        body += diff_line(line == kept ? ' ' : '+', *line);
      }
    }
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", begin + 1, old_end - begin,
                        new_begin + (count > 0 ? 1 : 0), count, body);
    new_begin += count;
  }
  return diff;
}

Result<Patch> Patch::with(std::span<const Edit> edits) const {
  // From the bottom, so that each leaves the numbers of those still to come alone.
  std::vector<Edit> ordered(edits.begin(), edits.end());
  std::ranges::sort(ordered, std::greater(), [](const Edit& edit) { return edit.place.line; });
  Patch patch = *this;
  for (const Edit& edit : ordered) {
    const auto [entry, is_new] = patch.m_files.try_emplace(real_path(edit.place.file));
    if (is_new) {
      TRY_ASSIGN(const std::string content, read_file(entry->first, k_max_patched_bytes));
      entry->second.original = lines_with_ends(content);
    }
    if (!entry->second.replace(edit)) {
      return failed(say("edits.other_line", {{"place", edit.place.brief()}}));
    }
  }
  std::erase_if(patch.m_files, [](const auto& entry) { return entry.second.changed.empty(); });
  return patch;
}

std::map<fs::path, std::string> Patch::contents() const {
  std::map<fs::path, std::string> all;
  for (const auto& [path, file] : m_files) {
    std::string& content = all[path];
    for (std::size_t index = 0; index < file.original.size(); ++index) {
      std::ranges::for_each(file.now(index), [&](const std::string& line) { content += line; });
    }
  }
  return all;
}

std::map<fs::path, std::string> Patch::originals() const {
  std::map<fs::path, std::string> all;
  for (const auto& [path, file] : m_files) {
    all[path] = join(file.original, "");
  }
  return all;
}

std::vector<Edit> Patch::edits() const {
  std::vector<Edit> all;
  for (const auto& [path, file] : m_files) {
    for (const auto& [index, lines] : file.changed) {
      std::vector<std::string> after = lines;
      std::ranges::for_each(after, [](std::string& line) { line = FramedLine(line).text; });
      all.push_back(
          {{path, static_cast<int>(index + 1)}, FramedLine(file.original[index]).text, join(after, "\n")});
    }
  }
  return all;
}

Place Patch::original_of(const Place& place) const {
  const auto found = m_files.find(real_path(place.file));
  return found == m_files.end()
             ? place
             : Place{place.file, static_cast<int>(found->second.locate(place.line).first + 1)};
}

std::size_t Patch::size() const {
  std::size_t bytes = 0;
  for (const Edit& edit : edits()) {
    const auto [before, after] = std::ranges::mismatch(edit.before, edit.after);
    const std::string_view removed(before, edit.before.end());
    const std::string_view added(after, edit.after.end());
    bytes += removed.size() + added.size() - 2 * common_ending(removed, added);
  }
  return bytes;
}

fs::path Patch::root(const fs::path& folder) const {
  fs::path root = real_path(folder);
  for (const auto& [path, file] : m_files) {
    while (!is_within(path, root) && root.has_relative_path()) {
      root = root.parent_path();
    }
  }
  return root;
}

std::string Patch::diff(const fs::path& folder) const {
  std::string diff;
  for (const auto& [path, file] : m_files) {
    const std::string name = path.lexically_relative(root(folder));
    diff +=
        fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n{2}", name, contains(name, " ") ? "\t" : "", file.hunks());
  }
  return diff;
}

}  // namespace ptodiag::edits
