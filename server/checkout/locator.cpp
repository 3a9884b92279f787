#include "checkout/locator.hpp"

#include "checkout/format.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace ptodiag::checkout {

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
  bool is_in_function = false;  ///< The one that the reported names.

  Site site() const { return describe(file->outline, file->name, *raiser); }
};

struct Locator::Function {
  const File* file = nullptr;
  const Statement* header = nullptr;
};

namespace {

// Characters of fixed text that tell a statement from the others: at a known line or in a known function, and
// anywhere.
constexpr std::size_t k_confirming_fit = 8;
constexpr std::size_t k_telling_fit = 24;
constexpr std::size_t k_max_namesakes = 3;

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

const ErrorIndex& Locator::index() {
  return m_index ? *m_index : m_index.emplace(m_checkout);
}

std::vector<Locator::Candidate> Locator::candidates(const std::vector<std::string>& files,
                                                    const ReportedError& reported) {
  std::vector<Candidate> found;
  for (const std::string& name : files) {
    const File& file = load(name);
    const bool is_named = Place{name}.base_name() == reported.place.base_name();
    for (const Raiser& raiser : file.raisers) {
      Candidate candidate{&file, &raiser, fit(raiser.format, reported.message),
                          is_named && covers(*raiser.statement, reported.place.line)};
      if (candidate.fit == 0 && letters_in(raiser.format) > 0) {
        continue;
      }
      if (raiser.asserted.size() >= k_confirming_fit && contains(reported.message, raiser.asserted)) {
        candidate.fit += raiser.asserted.size();
      }
      const Statement* function = file.outline.function_around(*raiser.statement);
      candidate.is_in_function =
          function != nullptr && !reported.function.empty() &&
          last_part(file.outline.function_name(*function)) == last_part(reported.function);
      found.push_back(candidate);
    }
  }
  return found;
}

Located Locator::locate(const ReportedError& reported) {
  const std::vector<Candidate> nearby = candidates(m_checkout.files_named(reported.place.file), reported);
  const auto at_line = std::ranges::find_if(nearby, &Candidate::is_at_line);
  if (at_line != nearby.end() && (at_line->fit >= k_confirming_fit || at_line->is_in_function)) {
    return {at_line->site(), Located::How::at_line};
  }
  // A short format fits by chance, unless it is most of the message or stands in the function that was named.
  const auto best_of = [&](std::vector<Candidate> all) {
    std::erase_if(all, [&](const Candidate& candidate) {
      const bool is_most = 2 * candidate.fit >= letters_in(first_line(reported.message));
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
    best = best_of(candidates(index().files_printing(reported.message), reported));
  }

  if (at_line != nearby.end() && best.empty()) {
    return {at_line->site(), Located::How::line_only};
  }
  if (best.size() == 1) {
    return {best.front().site(), reported.place.line > 0 ? Located::How::moved : Located::How::by_message};
  }
  Located ambiguous;
  for (const Candidate& candidate : best) {
    ambiguous.rivals.push_back({candidate.file->name, candidate.raiser->statement->first_line});
  }
  return ambiguous;
}

std::vector<Locator::Function> Locator::functions_named(std::string_view name) {
  std::vector<Function> found;
  for (const std::string& file_name : index().files_defining(name)) {
    const File& file = load(file_name);
    for (const Statement& header : file.outline.statements()) {
      if (is_named(file.outline.function_name(header), name)) {
        found.push_back({&file, &header});
      }
    }
  }
  return found;
}

std::optional<Definition> Locator::define(std::string_view qualified_name, const Place& running,
                                          std::string_view callee) {
  std::string_view name = qualified_name;
  std::vector<Function> overloads;
  // Namespaces are not part of a defined name, and look like classes.
  while (!name.empty() && (overloads = functions_named(name)).empty()) {
    name = contains(name, "::") ? name.substr(name.find("::") + 2) : "";
  }
  std::vector<Definition> found;
  for (const auto& [file, header] : overloads) {
    const bool is_running =
        running.base_name() == Place{file->name}.base_name() && covers(*header, running.line);
    const int line = is_running ? running.line : only_call(file->outline, *header, callee);
    const int first = std::max(header->first_line, line - k_lines_before);
    const int last = std::min(header->block_end, first + k_lines_before + k_lines_after);
    found.push_back({.place = {file->name, line > 0 ? line : header->first_line},
                     .has_line = line > 0,
                     .name = std::string(name),
                     .length = header->block_end - header->first_line + 1,
                     .excerpt = file->outline.excerpt(first, last)});
  }
  if (found.size() > 1) {
    std::erase_if(found, [](const Definition& overload) { return !overload.has_line; });
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::vector<Site> Locator::causes_of(const Site& site) {
  std::vector<Site> causes;
  std::set<const Statement*> visited;
  for (std::vector<Site> pending = {site}; !pending.empty();) {
    Site next = std::move(pending.back());
    pending.pop_back();
    bool is_relay = false;
    for (const auto& [file, header] : callees_of(next)) {
      for (const Raiser& raiser : file->raisers) {
        // An assertion throws, and so never comes back as a failure.
        if (raiser.asserted.empty() && covers(*header, raiser.statement->first_line)) {
          is_relay = true;
          if (visited.insert(raiser.statement).second) {
            pending.push_back(describe(file->outline, file->name, raiser));
          }
        }
      }
    }
    if (!is_relay) {
      causes.push_back(std::move(next));
    }
  }
  return causes;
}

std::vector<Locator::Function> Locator::resolve_call(std::string_view caller, const std::string& callee) {
  // A method of the caller's own class, else every function of that name: it may be any of them.
  const std::string method = "::" + callee;
  const std::vector<Function> own =
      functions_named(std::string(caller.substr(0, caller.find("::"))) + method);
  const std::vector<Function> found = own.empty() ? functions_named(method) : own;
  return found.size() <= k_max_namesakes ? found : std::vector<Function>();
}

std::vector<Locator::Function> Locator::callees_of(const Site& site) {
  static const Pattern tail_call(R"(^return (?:\w+(?:\.|->))*([\w:]+)\()");
  std::vector<Function> callees =
      site.callee.empty() ? std::vector<Function>() : resolve_call(site.function, site.callee);
  // One that returns another's result fails when that one does.
  for (std::size_t i = 0; i < callees.size(); ++i) {
    const auto [file, header] = callees[i];
    for (const Statement& statement : file->outline.statements()) {
      const auto call =
          covers(*header, statement.first_line) ? tail_call.search(statement.code) : std::nullopt;
      for (const Function& next : call ? resolve_call(file->outline.function_name(*header), call->str(1))
                                       : std::vector<Function>()) {
        if (std::ranges::count(callees, next.header, &Function::header) == 0) {
          callees.push_back(next);
        }
      }
    }
  }
  return callees;
}

}  // namespace ptodiag::checkout
