#include "knowledge/options.hpp"

#include "analyse/script/solver.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <limits>

namespace ptodiag::analyse {
namespace {

using knowledge::Option;
using Kind = Expression::Kind;

/// Every `name=value` and `"name": value` that can bear on the kernel: its own first, then those outside any
/// other kernel, where a dict of options may be built.
std::vector<const Expression*> entries(const Scene& scene) {
  std::vector<const Expression*> all = scene.expressions();
  for (const python::Statement& statement : scene.script.statements()) {
    const python::Function* owner = scene.script.function_at(statement.line);
    if (scene.kernel == nullptr ||
        (!scene.kernel->holds(statement.line) && (owner == nullptr || !owner->is_kernel))) {
      std::ranges::copy(statement.body.flattened(), std::back_inserter(all));
    }
  }
  std::erase_if(all, [](const Expression* entry) { return entry->key().empty(); });
  return all;
}

/// Names match whatever their case and underscores: the message may say VEC_NBUFFER_SETTING.
bool is_named_by_error(const Scene& scene, std::string_view name) {
  const std::string named = scene.finding.fact("option");
  const Option* option = knowledge::find_option(named);
  return name == (option != nullptr ? option->name : named.substr(named.rfind('.') + 1));
}

/// The option as the failing PyPTO knows it: a range in the message is more exact than our table.
std::optional<Option> option_of(const Scene& scene, std::string_view name) {
  const Option* known = knowledge::find_option(name);
  static const Pattern range(R"(\[(-?\d+), (-?\d+)\])");
  const std::string stated = is_named_by_error(scene, name) ? scene.finding.fact("range") : "";
  const std::vector<Match> ranges = range.search_all(stated);
  if (ranges.empty()) {
    return known != nullptr && known->name == name ? std::optional(*known) : std::nullopt;
  }
  Option option = known != nullptr ? *known : Option{.name = std::string(name)};
  const std::int64_t maximum = ranges.back().integer64(2);
  // A pass can be stricter about the minimum than the check that stores the option.
  option.minimum = std::max(ranges.back().integer64(1), option.minimum.value_or(ranges.back().integer64(1)));
  option.maximum = maximum < std::numeric_limits<std::int32_t>::max() ? std::optional(maximum) : std::nullopt;
  option.lowest_key = ranges.size() > 1 ? std::optional(ranges[0].integer64(1)) : std::nullopt;
  return option;
}

std::optional<Solution> check_option(const Scene& scene, const Expression& entry, const Option& option) {
  Solution solution(scene);
  const auto correct = [&](const Expression& given, const std::string& legal) {
    solution.advise(
        given.line,
        say("fixes.option_value", {{"given", scene.text(given)}, {"legal", legal}, {"option", option.name}}));
    solution.blame(given.line, say("fixes.sets", {{"name", option.name}}));
    solution.replace(given.span, legal);
  };
  const auto check_value = [&](const Expression& given) {
    if (const auto number = scene.values.integer(&given)) {
      if (option.minimum && *number < *option.minimum) {
        correct(given, std::to_string(*option.minimum));
      } else if (option.maximum && *number > *option.maximum) {
        correct(given, std::to_string(*option.maximum));
      }
    } else if (given.kind == Kind::string && !option.choices.empty() &&
               std::ranges::count(option.choices, given.text) == 0) {
      const std::vector<std::string> near = near_matches(given.text, option.choices, 1);
      correct(given, near.empty() ? option.default_value : "\"" + near[0] + "\"");
    }
  };
  const Expression& value = *scene.values.resolved(&entry.parts[1]);
  check_value(entry.parts[1]);
  for (const Expression& item : value.parts) {
    if (value.kind == Kind::dict && item.is_operation(":")) {
      if (const auto key = scene.values.integer(item.parts.data()); key && option.lowest_key > *key) {
        correct(item.parts[0], "-1");  // The key that stands for every subgraph.
      }
      check_value(item.parts[1]);
    }
  }
  solution.state = say("fixes.option_invalid", {{"line", entry.line},
                                                {"option", option.name},
                                                {"value", shorten(scene.text(value), 120)},
                                                {"valid", option.valid_values()}});
  return solution.lines.empty() ? std::nullopt : std::optional(solution);
}

/// Whether the parts in which the names differ are alike too: pg_upper_bound is no slip for pg_lower_bound.
bool is_slip_for(std::string_view given, std::string_view option) {
  while (!given.empty() && !option.empty() && given.front() == option.front()) {
    given.remove_prefix(1);
    option.remove_prefix(1);
  }
  const std::size_t ending = common_ending(given, option);
  given.remove_suffix(ending);
  option.remove_suffix(ending);
  return given.empty() != option.empty() ||
         (given != option && !near_matches(given, {std::string(option)}, 1).empty());
}

std::optional<Solution> correct_spelling(const Scene& scene, const Expression& entry) {
  std::vector<std::string> names;
  std::ranges::transform(knowledge::all_options(), std::back_inserter(names), &Option::name);
  const std::vector<std::string> near = near_matches(entry.key(), names, 1);
  Solution solution(scene);
  solution.blame(entry.line, say("fixes.sets", {{"name", entry.key()}}));
  if (!near.empty() && is_slip_for(entry.key(), near[0])) {
    solution.state =
        say("fixes.option_misspelt", {{"line", entry.line}, {"given", entry.key()}, {"option", near[0]}});
    solution.advise(entry.line, say("fixes.write", {{"call", near[0]}}));
    solution.replace(entry.parts[0].span, replace_all(scene.text(entry.parts[0]), entry.key(), near[0]));
  }
  return solution;
}

/// The value of sg_set_scope: an id, or (id, flag, flag).
struct Scope {
  std::optional<std::int64_t> id;
  std::pair<bool, bool> flags;

  static Scope read(const Scene& scene, const Expression& entry) {
    const Expression& value = *scene.values.resolved(&entry.parts[1]);
    if (value.kind != Kind::sequence || value.parts.size() != 3) {
      return {scene.values.integer(&value), {}};
    }
    return {scene.values.integer(value.parts.data()),
            {scene.values.flag(&value.parts[1]) == true, scene.values.flag(&value.parts[2]) == true}};
  }
};

std::optional<Solution> match_scope_flags(const Scene& scene) {
  const auto id = parse_integer<std::int64_t>(scene.finding.fact("scope")).value_or(-1);
  const Expression* first = nullptr;
  Solution solution(scene);
  for (const Expression* entry : entries(scene)) {
    if (entry->key() != "sg_set_scope" || Scope::read(scene, *entry).id != id) {
      continue;
    }
    first = first != nullptr ? first : entry;
    if (Scope::read(scene, *entry).flags != (id < 0 ? Scope() : Scope::read(scene, *first)).flags) {
      const std::string legal = id < 0 ? "-1" : scene.text(first->parts[1]);
      solution.state =
          say("fixes.scope_flags",
              {{"line", entry->line}, {"given", scene.text(entry->parts[1])}, {"legal", legal}, {"id", id}});
      solution.advise(entry->line, say("fixes.write", {{"call", "sg_set_scope=" + legal}}));
      solution.replace(entry->parts[1].span, legal);
      solution.blame(entry->line, say("fixes.sets", {{"name", "sg_set_scope"}}));
      solution.blame(first->line, say("fixes.opens_scope"));
    }
  }
  return solution.lines.empty() ? std::nullopt : std::optional(solution);
}

std::optional<Solution> split_scope(const Scene& scene) {
  const auto id = parse_integer<std::int64_t>(scene.finding.fact("scope"));
  const Expression* first = nullptr;
  const auto core_of = [&](const Expression* op) { return scene.values.described(op).core; };
  for (const Expression* op : scene.expressions()) {
    const Expression* entry =
        core_of(op) != Core::none ? scene.script.setting_at("sg_set_scope", op->line) : nullptr;
    if (entry == nullptr || entry->key().empty() || Scope::read(scene, *entry).id != id) {
      continue;
    }
    first = first != nullptr ? first : op;
    if (core_of(op) == core_of(first)) {
      continue;
    }
    const std::string call = scene.api("set_pass_options") + "(sg_set_scope=-1)";
    Solution solution(scene);
    solution.state = say("fixes.scope_mixed", {{"setter", entry->line},
                                               {"cube", (core_of(op) == Core::cube ? op : first)->line},
                                               {"vector", (core_of(op) == Core::cube ? first : op)->line}});
    if (scene.script.statement_at(op->line) == scene.script.statement_at(first->line)) {
      solution.advise(op->line, say("fixes.split_statement", {{"call", call}}));
    } else {
      solution.advise(op->line, say("fixes.insert", {{"call", call}}));
      solution.insert_before(op->line, call);
    }
    solution.blame(entry->line, say("fixes.opens_scope"));
    solution.blame(op->line, say("fixes.changes_core"));
    return solution;
  }
  return std::nullopt;
}

std::optional<Solution> solve_option(const Scene& scene) {
  const bool is_named = !scene.finding.fact("option").empty();
  for (const Expression* entry : entries(scene)) {
    if (is_named && !is_named_by_error(scene, entry->key())) {
      continue;
    }
    if (scene.check == "name") {
      return correct_spelling(scene, *entry);
    }
    const auto option = option_of(scene, entry->key());
    const bool is_relevant = option && (is_named || scene.finding.pass.empty() ||
                                        std::ranges::count(option->passes, scene.finding.pass) > 0);
    if (auto solution = is_relevant ? check_option(scene, *entry, *option) : std::nullopt) {
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve_scope(const Scene& scene) {
  return scene.check == "flags" ? match_scope_flags(scene) : split_scope(scene);
}

const Registration k_option_solver({"option", solve_option, {"value", "name"}, solve_option});
const Registration k_scope_solver({"scope", solve_scope, {"flags", "cores"}});

}  // namespace
}  // namespace ptodiag::analyse
