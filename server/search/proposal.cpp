#include "search/proposal.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::search {
namespace {

std::string_view indent_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

/// Deletes the lines, and leaves their indent in the first for the new text.
Result<std::vector<edits::Edit>> cleared_lines(const fs::path& file, int first, int last) {
  TRY_ASSIGN(const std::string content, read_text(file));
  const std::vector<std::string_view> lines = split_lines(content);
  if (first > last || std::cmp_greater(last, lines.size())) {
    return bad_input(say("fix.no_such_line", {{"file", file.string()}, {"count", lines.size()}}));
  }
  std::vector<edits::Edit> cleared;
  for (int line = first; line <= last; ++line) {
    cleared.push_back({{file, line}, std::string(lines[static_cast<std::size_t>(line - 1)])});
  }
  return cleared;
}

}  // namespace

Result<analyse::Fix> parse_proposal(std::string_view text, const fs::path& folder) {
  static const Pattern head(R"(\A([^\s:][^:]*\.\w+):([1-9]\d{0,6})(?:-(\d{1,7}))?: ?(.*)\z)");
  analyse::Fix fix{.text = say("fix.callers")};
  std::size_t open = 0;  // The edit that takes further lines.
  std::string surplus;   // The indent that its first line came with, which the others then have too.
  for (const std::string_view line : split_lines(text)) {
    const auto match = head.search(line);
    if (!match && fix.edits.empty()) {
      return bad_input(say("fix.bad_proposal", {{"text", shorten(line, 100)}}));
    }
    if (!match) {
      edits::Edit& edit = fix.edits[open];
      edit.after += (edit.after.empty() ? "" : "\n") + std::string(indent_of(edit.before)) +
                    std::string(line.substr(line.starts_with(surplus) ? surplus.size() : 0));
      continue;
    }
    TRY_ASSIGN(auto cleared, cleared_lines((folder / match->str(1)).lexically_normal(), match->integer(2),
                                           match->integer(match->str(3).empty() ? 2 : 3)));
    surplus = indent_of((*match)[4]);
    if (const std::string_view code = trim((*match)[4]); !code.empty()) {
      cleared.front().after = std::string(indent_of(cleared.front().before)) + std::string(code);
    }
    open = fix.edits.size();
    std::ranges::move(cleared, std::back_inserter(fix.edits));
  }
  if (fix.edits.empty()) {
    return bad_input(say("fix.bad_proposal", {{"text", text}}));
  }
  return fix;
}

}  // namespace ptodiag::search
