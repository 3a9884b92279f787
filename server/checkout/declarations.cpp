#include "checkout/declarations.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>

namespace ptodiag::checkout {
namespace {

using Values = std::map<std::string, unsigned, std::less<>>;

std::string without_comments(std::string_view text) {
  static const Pattern comment(R"(//.*|(?s:/\*.*?\*/))");
  return comment.replace_all(text, "");
}

std::string read_named(const Checkout& checkout, std::string_view base_name) {
  const std::vector<std::string> files = checkout.files_named(base_name);
  return files.empty() ? std::string() : without_comments(checkout.read(files.front()));
}

/// The values are sums of numbers and earlier enumerators, with casts around them.
unsigned evaluate(std::string_view expression, const Values& known) {
  static const Pattern term(R"(\b(?:0[xX]([0-9A-Fa-f]+)|(\d+))[uU]?\b|\w+::\w+)");
  unsigned sum = 0;
  for (const Match& found : term.search_all(expression)) {
    const auto named = known.find(found[0]);
    sum += named != known.end()
               ? named->second
               : parse_integer<unsigned>(found[1], 16).value_or(static_cast<unsigned>(found.integer(2)));
  }
  return sum;
}

/// The registered names of the PassName::X in `text`.
std::vector<std::string> passes_in(std::string_view text, std::string_view manager) {
  static const Pattern registration(R"(REG_PASS\((\w+)\))");
  static const Pattern mention(R"(PassName::(\w+))");
  const std::vector<Match> registered = registration.search_all(manager);
  std::vector<std::string> passes;
  for (const Match& named : mention.search_all(text)) {
    const auto found = std::ranges::find(registered, letters_of(named[1]),
                                         [](const Match& pass) { return letters_of(pass[1]); });
    passes.push_back(found != registered.end() ? found->str(1) : named.str(1));
  }
  return passes;
}

}  // namespace

std::vector<Enumerator> error_enumerators(const Checkout& checkout) {
  static const Pattern enumeration(R"(enum class (\w+)[^{;]*\{([^}]*)\})");
  static const Pattern entry(R"((\w+)\s*(=[^,]*)?(?:,|$))");
  std::vector<Enumerator> enumerators;
  Values known;
  for (const std::string& file : checkout.files()) {
    if (!file.ends_with("/error_code.h") && !file.ends_with("_error.h")) {
      continue;
    }
    const std::string text = without_comments(checkout.read(file));
    for (const Match& declared : enumeration.search_all(text)) {
      unsigned next = 0;
      for (const Match& found : entry.search_all(declared[2])) {
        const unsigned value = found[2].empty() ? next : evaluate(found[2], known);
        next = value + 1;
        known[declared.str(1) + "::" + found.str(1)] = value;
        if (!declared[1].ends_with("Category") && declared[1] != "MachineError") {
          enumerators.push_back({declared.str(1), found.str(1), value});
        }
      }
    }
  }
  return enumerators;
}

std::vector<std::string> pipeline(const Checkout& checkout) {
  const std::string manager = read_named(checkout, "pass_manager.cpp");
  // The main strategy is the first list of passes, and one statement.
  const std::size_t first = std::min(manager.find("PassName::"), manager.size());
  return passes_in(std::string_view(manager).substr(first, manager.find(';', first) - first), manager);
}

std::vector<std::string> needs_of(const Checkout& checkout, std::string_view pass) {
  static const Pattern dependency(R"(\(PassName::(\w+),\s*\{([^}]*)\})");
  const std::string text = read_named(checkout, "pass_dependency.cpp");
  for (const Match& found : dependency.search_all(text)) {
    if (letters_of(found[1]) == letters_of(pass)) {
      return passes_in(found[2], read_named(checkout, "pass_manager.cpp"));
    }
  }
  return {};
}

}  // namespace ptodiag::checkout
