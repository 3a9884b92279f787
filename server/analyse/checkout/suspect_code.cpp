#include "analyse/checkout/suspect_code.hpp"

#include "checkout/outline.hpp"
#include "graph/catalog.hpp"
#include "process/run.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_functions = 4;

struct SuspectFunction {
  std::string name;
  Place place;  ///< Of its most telling statement.
  std::string statement;
  int first_line = 0;
  int last_line = 0;
  std::map<std::string, int> weights;  ///< Of the words that it has.

  int score() const {
    int sum = 0;
    std::ranges::for_each(weights, [&](const auto& word) { sum += word.second; });
    return sum;
  }
};

/// A setter of the damaged field tells most, and the kind of op that it is set on a little.
std::map<std::string, int> telling_words(const std::vector<graph::Change>& changes) {
  std::map<std::string, int> words;
  for (const graph::Change& change : changes) {
    const bool is_changed = change.kind == graph::Change::Kind::changed;
    const bool is_first = &change == changes.data();
    for (const std::string& setter :
         graph::setters_of(is_changed                                  ? change.field
                           : change.kind == graph::Change::Kind::added ? "added"
                                                                       : "removed")) {
      words.emplace(letters_of(setter), is_first ? 3 : 2);
    }
    if (change.node.is_op()) {
      words.emplace(letters_of(change.label.substr(0, change.label.find(' '))), 1);
    }
  }
  return words;
}

std::vector<SuspectFunction> rank_functions(const std::string& pass, const std::map<std::string, int>& words,
                                            const checkout::Checkout& checkout) {
  std::vector<SuspectFunction> ranked;
  for (const std::string& file : checkout.working_files(pass)) {
    const checkout::Outline outline(file, checkout.read(file));
    std::map<const checkout::Statement*, std::pair<SuspectFunction, int>> found;
    for (const checkout::Statement& statement : outline.statements()) {
      const checkout::Statement* header = outline.function_around(statement);
      const std::string letters = header != nullptr ? letters_of(statement.code) : "";
      int weight = 0;
      for (const auto& [word, own] : words) {
        if (contains(letters, word)) {
          found[header].first.weights[word] = own;
          weight += own;
        }
      }
      if (weight > 0 && weight > found[header].second) {
        auto& [function, best] = found[header];
        best = weight;
        function = {outline.function_name(*header),
                    {file, statement.first_line},
                    statement.text_of(statement.code),
                    header->first_line,
                    header->block_end,
                    function.weights};
      }
    }
    std::ranges::transform(found, std::back_inserter(ranked), [](auto& entry) { return entry.second.first; });
  }
  std::erase_if(ranked, [](const SuspectFunction& function) { return function.score() < 2; });
  std::ranges::stable_sort(ranked, std::greater(), &SuspectFunction::score);
  ranked.resize(std::min(ranked.size(), k_max_functions));
  return ranked;
}

/// "1a2b3c4 2026-03-02 subject", one a line. Empty without git or a history.
std::string recent_commits(const SuspectFunction& function, const checkout::Checkout& checkout,
                           const Context& context) {
  const process::Command log{
      .argv = {"git", "log", "--no-show-signature", "--no-ext-diff", "--no-textconv", "-n2", "-s",
               "--format=%h %as %s",
               fmt::format("-L{},{}:{}", function.first_line, function.last_line, function.place.file)},
      .cwd = checkout.root(),
      .timeout_seconds = 3};
  const auto answer = process::capture(log, context);
  std::vector<std::string> commits;
  for (const std::string_view line : answer ? split_lines(answer->out) : std::vector<std::string_view>()) {
    commits.push_back(shorten(line, 100));
  }
  return join(commits, "; ");
}

}  // namespace

void point_to_code(const std::vector<graph::Change>& changes, const checkout::Checkout& checkout,
                   const Context& context, Claim& claim) {
  const std::vector<SuspectFunction> ranked =
      rank_functions(claim.suspect.pass, telling_words(changes), checkout);
  if (ranked.empty()) {
    return;
  }
  Detail detail{
      .title = say("culprit.code_title"),
      .text = say("culprit.code_ranked"),
      .table = {{say("culprit.code_function"), say("culprit.code_statement"), say("culprit.code_commits")}}};
  std::vector<Text> names;
  for (const SuspectFunction& function : ranked) {
    names.emplace_back(fmt::format("{} ({})", function.name, function.place.brief()));
    detail.table.push_back(
        {names.back(), shorten(function.statement, 160), recent_commits(function, checkout, context)});
  }
  claim.details.push_back(std::move(detail));
  claim.fixes.push_back({say("culprit.look_in", {{"functions", list_of(names)}})});
}

}  // namespace ptodiag::analyse
