#include "checkout/docs.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <span>

namespace ptodiag::checkout {
namespace {

constexpr std::size_t k_max_lines = 16;
constexpr std::size_t k_max_bytes = 1200;

/// Lines [begin, end) of a page, from a heading up to the next.
struct Section {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t best_line = 0;
  std::size_t score = 0;
};

std::vector<Section> sections_of(const std::vector<std::string_view>& lines) {
  std::vector<Section> sections(1);
  bool is_in_code = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    is_in_code = is_in_code != trim(lines[i]).starts_with("```");
    if (!is_in_code && lines[i].starts_with('#') && i > 0) {
      sections.push_back({.begin = i});
    }
    sections.back().end = i + 1;
  }
  return sections;
}

std::size_t count_in(std::string_view text, const std::vector<std::string>& words) {
  return static_cast<std::size_t>(
      std::ranges::count_if(words, [&](const std::string& word) { return contains(text, word); }));
}

void score(Section& section, std::string_view title, const std::vector<std::string_view>& lines,
           const std::vector<std::string>& words) {
  const auto own = std::span(lines).subspan(section.begin, section.end - section.begin);
  const auto is_there = [&](const std::string& word) {
    return contains(title, word) || std::ranges::any_of(own, [&](auto line) { return contains(line, word); });
  };
  if (own.empty() || !std::ranges::all_of(words, is_there)) {
    return;
  }
  const auto best =
      std::ranges::max_element(own, {}, [&](std::string_view line) { return count_in(line, words); });
  section.best_line = section.begin + static_cast<std::size_t>(best - own.begin());
  const bool is_constraints = contains(own.front(), "约束") || contains(own.front(), "Constraints");
  const bool is_example = contains(own.front(), "示例") || contains(own.front(), "原型");
  section.score = 2 + (6 * count_in(title, words)) +
                  (section.begin > 0 ? 3 * count_in(own.front(), words) : 0) + (is_constraints ? 2 : 0) -
                  (is_example ? 1 : 0);
}

Passage passage_of(const std::string& file, std::string_view text, const Section& section) {
  const std::vector<std::string_view> lines = split_lines(text);
  // A heading alone says nothing: a page's title goes on into the sections below it.
  const std::size_t end = section.end - section.begin <= 2 ? lines.size() : section.end;
  const std::size_t first = section.best_line - section.begin < 3 ? section.begin : section.best_line;
  std::string quoted(lines[first]);
  for (std::size_t i = first + 1; i < std::min(end, first + k_max_lines); ++i) {
    if (i > section.best_line && quoted.size() + lines[i].size() > k_max_bytes) {
      break;
    }
    quoted.append("\n").append(lines[i]);
  }
  return {{file, static_cast<int>(section.best_line) + 1},
          {static_cast<int>(first) + 1, shorten(trim_end(quoted), 2 * k_max_bytes)}};
}

}  // namespace

Docs::Docs(const Checkout& checkout) {
  for (const std::string& file : checkout.files()) {
    // pypto_pro is another product, and an index only repeats titles.
    if (file.starts_with("docs/") && file.ends_with(".md") && !contains(file, "pypto_pro") &&
        !file.ends_with("index.md")) {
      std::string text = checkout.read(file);
      std::string searched = replace_all(text, "\\", "");
      m_pages.push_back({file, std::move(text), std::move(searched)});
    }
  }
}

std::optional<Passage> Docs::find(const std::vector<std::string>& words) const {
  const Page* best_page = nullptr;
  Section best;
  for (const Page& page : m_pages) {
    const auto is_there = [&](const std::string& word) { return contains(page.searched, word); };
    if (words.empty() || page.searched.empty() || !std::ranges::all_of(words, is_there)) {
      continue;
    }
    const std::vector<std::string_view> lines = split_lines(page.searched);
    const std::string title = std::string(lines.front()) + '\n';  // So that a word can name a whole title.
    for (Section section : sections_of(lines)) {
      score(section, title, lines, words);
      if (section.score > best.score) {
        best = section;
        best_page = &page;
      }
    }
  }
  return best_page == nullptr ? std::nullopt
                              : std::optional(passage_of(best_page->file, best_page->text, best));
}

}  // namespace ptodiag::checkout
