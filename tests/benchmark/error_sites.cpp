// Renders every pass error site of a PyPTO checkout as a log line, and counts how many are traced back to
// their site and how many get a category. With a second checkout, the lines are looked up in that one.
// docs/source.md has the method. The sites are found and rendered here by a regular expression and not by the
// product's own parser, so that the parser's mistakes count.

#include "checkout/locator.hpp"
#include "knowledge/callee_errors.hpp"
#include "knowledge/rules.hpp"
#include "logs/message.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace ptodiag {
namespace {

constexpr double k_traced_target = 95;
constexpr double k_categorised_target = 80;

struct ErrorSite {
  Place place;
  int last_line = 0;
  std::string format;
  bool is_relay = false;  ///< It reports that a call failed, so a real log has the callee's error before it.
};

std::vector<ErrorSite> error_sites(const checkout::Checkout& checkout) {
  static const Pattern call(
      R"re((?m)^[ \t]*APASS_LOG_ERROR_[FC]\([^";]*((?:"(?:[^"\\]|\\.)*"\s*(?:PRI\w+\s*)?)+)(?:[^";]|"(?:[^"\\]|\\.)*")*;)re");
  static const Pattern literal(R"re("((?:[^"\\]|\\.)*)"|PRI(\w))re");
  static const Pattern failed_call(R"((?:!= SUCCESS|== FAILED)\)\s*\{\s*$)");
  std::vector<ErrorSite> sites;
  for (const std::string& file : checkout.files()) {
    const std::string text = file.starts_with("framework/src/passes/") ? checkout.read(file) : "";
    for (const Match& found : call.search_all(text)) {
      const std::string_view before(text.data(), found[0].data());
      const int line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
      ErrorSite site{.place = {file, line},
                     .last_line = line + static_cast<int>(std::ranges::count(found[0], '\n')),
                     .is_relay = failed_call.found_in(
                         before.substr(before.size() - std::min<std::size_t>(before.size(), 80)))};
      for (const Match& piece : literal.search_all(found[1])) {
        site.format += piece.str(1) + piece.str(2);
      }
      sites.push_back(std::move(site));
    }
  }
  return sites;
}

/// With the statement's last line, as g++ reports a macro call, and values that say nothing.
logs::Record render(const ErrorSite& site) {
  static const Pattern number(R"(%[-0-9.]*[lzh]*[duxf])");
  const std::string message = replace_all(
      replace_all(replace_all(number.replace_all(site.format, "17"), "%s", "X"), "\\n", "\n"), "\\\"", "\"");
  const std::string line = fmt::format(
      "[ERROR] PYPTO(7):2026-03-16 10:02:24.711 [{}:{}][PASS]:ErrCode: F4FFFF! Enum: "
      "InternalError::PASS_INNER_ERROR [Some.Operation]:{}",
      site.place.base_name(), site.last_line, message);
  return logs::to_record({.text = line, .level = logs::Level::error}, "benchmark.log");
}

struct Tally {
  int hits = 0;
  int total = 0;

  void add(bool is_hit) {
    hits += is_hit ? 1 : 0;
    ++total;
  }
  double percent() const { return 100.0 * hits / std::max(total, 1); }
};

/// In another version, the right statement is one that spells out the same text.
bool spells(const checkout::Checkout& checkout, const Place& place, const std::string& format) {
  static const Pattern filler(R"(%[-0-9.]*[lzh]*[a-z]?|PRI\w+|[\s"])");
  static const Pattern statement(R"re(^[^"]*((?:"(?:[^"\\]|\\.)*"\s*(?:PRI\w+\s*)?)+))re");
  const std::string text = checkout.read(place.file);
  const auto start = split_lines(text).at(static_cast<std::size_t>(place.line - 1)).data() - text.data();
  const auto found = statement.search(std::string_view(text).substr(static_cast<std::size_t>(start)));
  return found && filler.replace_all((*found)[1], "") == filler.replace_all(format, "");
}

Result<bool> run(const std::vector<std::string>& roots, bool is_verbose) {
  using knowledge::Category;
  const fs::path cache = PTODIAG_CACHE_FOLDER;
  TRY_ASSIGN(const auto printed, checkout::Checkout::open(roots.front(), cache));
  TRY_ASSIGN(const auto searched, checkout::Checkout::open(roots.back(), cache));
  TRY_ASSIGN(const auto rules, knowledge::RuleBook::load());
  const bool is_same = printed.root() == searched.root();
  checkout::Locator locator(searched);
  std::map<std::string, Tally> tallies;
  for (const ErrorSite& site : error_sites(printed)) {
    const auto judge = [&](const std::string& name, const std::optional<checkout::Site>& located) {
      const bool is_right =
          located && (is_same ? located->place == site.place : spells(searched, located->place, site.format));
      tallies[name + " to their site"].add(is_right);
      tallies[name + " to another statement"].add(located && !is_right);
      return is_right ? "traced" : located ? "WRONG " + located->place.brief() : "lost";
    };
    const logs::Record record = render(site);
    const auto found = locator.locate({record.site, "", record.message}).site;
    const std::string with_line = judge("traced", found);
    const std::string without_line =
        judge("without file:line, traced", locator.locate({{}, "", record.message}).site);

    const Category worded = knowledge::category_of(record.message, rules);
    const Category category =
        worded == Category::other && found ? knowledge::category_behind(*found, locator, rules) : worded;
    tallies["with a category"].add(category != Category::other);
    tallies["with a category from the message alone"].add(worded != Category::other);
    if (!site.is_relay) {
      tallies["with a category from the message alone, of those that detect a fault"].add(worded !=
                                                                                          Category::other);
    }
    if (is_verbose) {
      fmt::print("{}\t{}\t{}\t{}\t{}\t{}\n", site.place.brief(), with_line, without_line, name_of(category),
                 category == worded ? "message" : "callee", site.format);
    }
  }
  for (const auto& [name, tally] : tallies) {
    fmt::print("{:5} of {:4} {:5.1f}%  {}\n", tally.hits, tally.total, tally.percent(), name);
  }
  return !is_same || (tallies["traced to their site"].percent() >= k_traced_target &&
                      tallies["with a category"].percent() >= k_categorised_target);
}

}  // namespace
}  // namespace ptodiag

int main(int argc, char** argv) {
  std::vector<std::string> roots(argv + 1, argv + argc);
  const bool is_verbose = std::erase(roots, "--each") > 0;
  if (roots.empty() || roots.size() > 2) {
    fmt::print(stderr, "usage: error_sites_benchmark [--each] CHECKOUT [OTHER_VERSION]\n");
    return 2;
  }
  const auto passed = ptodiag::run(roots, is_verbose);
  if (!passed) {
    fmt::print(stderr, "{}\n", passed.error().message.en);
    return 2;
  }
  return *passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
