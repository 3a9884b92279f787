#include "source/locator.hpp"

#include "source/format.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag::source {

struct Locator::File {
  File(std::string file, std::string text)
      : name(std::move(file)), outline(name, std::move(text)), raisers(raisers_in(outline)) {}

  std::string name;
  Outline outline;
  std::vector<Raiser> raisers;
};

struct Locator::Candidate {
  const File* file = nullptr;
  const Raiser* raiser = nullptr;
  std::size_t fit = 0;
  bool is_at_line = false;
  bool is_in_function = false;  ///< The one that the clue names.

  Site site() const { return describe(file->outline, file->name, *raiser); }
};

namespace {

// Characters of fixed text that tell a statement from the others: at a known line or in a known function, and
// anywhere.
constexpr std::size_t k_confirming_fit = 8;
constexpr std::size_t k_telling_fit = 24;
constexpr int k_max_definition_lines = 30;

std::size_t letters_in(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char c) { return std::isalpha(c) != 0; }));
}

std::string_view last_part(std::string_view name) {
  return name.substr(name.find_last_of(":.") + 1);
}

bool covers(const Statement& statement, int line) {
  return line >= statement.first_line && line <= std::max(statement.last_line, statement.block_end);
}

/// The line of the only statement in `function` that calls `callee`, or 0.
int only_call(const Outline& outline, const Statement& function, std::string_view callee) {
  const Pattern call("\\b" + Pattern::quote(last_part(callee)) + "\\(");
  std::vector<int> lines;
  for (const Statement& statement : outline.statements()) {
    if (&statement != &function && covers(function, statement.first_line) && call.found_in(statement.code)) {
      lines.push_back(statement.first_line);
    }
  }
  return lines.size() == 1 && !callee.empty() ? lines.front() : 0;
}

}  // namespace

const Locator::File& Locator::load(const std::string& name) {
  auto& file = m_files[name];
  if (!file) {
    file = std::make_shared<const File>(name, m_checkout.read(name));
  }
  return *file;
}

const Index& Locator::index() {
  return m_index ? *m_index : m_index.emplace(m_checkout);
}

std::vector<Locator::Candidate> Locator::candidates(const std::vector<std::string>& files, const Clue& clue) {
  std::vector<Candidate> found;
  for (const std::string& name : files) {
    const File& file = load(name);
    const bool is_named = Place{name}.base_name() == clue.place.base_name();
    for (const Raiser& raiser : file.raisers) {
      Candidate candidate{&file, &raiser, fit(raiser.format, clue.message),
                          is_named && covers(*raiser.statement, clue.place.line)};
      if (candidate.fit == 0 && letters_in(raiser.format) > 0) {
        continue;
      }
      if (raiser.asserted.size() >= k_confirming_fit && contains(clue.message, raiser.asserted)) {
        candidate.fit += raiser.asserted.size();
      }
      const Statement* function = file.outline.function_around(*raiser.statement);
      candidate.is_in_function = function != nullptr && !clue.function.empty() &&
                                 last_part(file.outline.function_name(*function)) == last_part(clue.function);
      found.push_back(candidate);
    }
  }
  return found;
}

Located Locator::locate(const Clue& clue) {
  const std::vector<Candidate> nearby = candidates(m_checkout.files_named(clue.place.file), clue);
  const auto at_line = std::ranges::find_if(nearby, &Candidate::is_at_line);
  if (at_line != nearby.end() && at_line->fit >= k_confirming_fit) {
    return {at_line->site(), Located::How::at_line};
  }
  // A short format fits by chance, unless it is most of the message or stands in the function that was named.
  const auto best_of = [&](std::vector<Candidate> all) {
    std::erase_if(all, [&](const Candidate& candidate) {
      const bool is_most = 2 * candidate.fit >= letters_in(first_line(clue.message));
      return candidate.fit < (is_most || candidate.is_in_function ? k_confirming_fit : k_telling_fit);
    });
    const auto rank = [](const Candidate& candidate) {
      return std::pair(candidate.fit, candidate.is_in_function);
    };
    const auto top = all.empty() ? Candidate() : std::ranges::max(all, {}, rank);
    std::erase_if(all, [&](const Candidate& candidate) { return rank(candidate) < rank(top); });
    return all;
  };
  std::vector<Candidate> best = best_of(nearby);
  if (best.empty()) {
    best = best_of(candidates(index().files_printing(clue.message), clue));
  }
  // A statement that prints only a variable may be passing on another's text.
  if (at_line != nearby.end() && (best.empty() || at_line->is_in_function)) {
    return {at_line->site(), Located::How::line_only};
  }
  if (best.size() == 1) {
    return {best.front().site(), clue.place.line > 0 ? Located::How::moved : Located::How::by_message};
  }
  Located ambiguous;
  for (const Candidate& candidate : best) {
    ambiguous.rivals.push_back({candidate.file->name, candidate.raiser->statement->first_line});
  }
  return ambiguous;
}

std::optional<Definition> Locator::define(std::string_view qualified_name, const Place& running,
                                          std::string_view callee) {
  std::string name(qualified_name);
  std::vector<std::string> files;
  // Namespaces are not part of a defined name, and look like classes.
  while (!name.empty() && (files = index().files_defining(name)).empty()) {
    name = contains(name, "::") ? name.substr(name.find("::") + 2) : "";
  }
  std::vector<Definition> found;
  for (const std::string& file : files) {
    const Outline& outline = load(file).outline;
    for (const Statement& function : outline.statements()) {
      if (outline.function_name(function) != name) {
        continue;
      }
      const bool is_running =
          running.base_name() == Place{file}.base_name() && covers(function, running.line);
      const int line = is_running ? running.line : only_call(outline, function, callee);
      const int first = std::max(function.first_line, line - (2 * k_max_definition_lines / 3));
      found.push_back(
          {.place = {file, line > 0 ? line : function.first_line},
           .has_line = line > 0,
           .name = name,
           .length = function.block_end - function.first_line + 1,
           .excerpt = outline.excerpt(first, std::min(function.block_end, first + k_max_definition_lines))});
    }
  }
  if (found.size() > 1) {
    std::erase_if(found, [](const Definition& overload) { return !overload.has_line; });
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

}  // namespace ptodiag::source
