#include "knowledge/options.hpp"

#include "analyse/script/solver.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <limits>

namespace ptodiag::analyse {
namespace {

using knowledge::Option;

/// An option as the user sets it.
struct Entry {
  std::string group;                   ///< "pass_options"
  const std::vector<Value>* siblings;  ///< With itself.
  const Value* value;

  const std::string& name() const { return value->name; }
  /// Where its name is written, else its value.
  Extent at() const {
    return value->key_at.line > 0 || value->origin.empty() ? value->key_at : value->origin[0];
  }
};

/// Those of the decorator, and of each call of a set_..._options.
std::vector<Entry> entries(const Scene& scene) {
  std::vector<Entry> all;
  const auto add = [&](const std::string& group, const std::vector<Value>& values) {
    for (const Value& value : values) {
      all.push_back({group, &values, &value});
    }
  };
  for (const Value& group : scene.call.options) {
    add(group.name, group.items);
  }
  for (const Step& step : scene.call.steps) {
    if (step.name == "set_options") {
      std::ranges::for_each(step.arguments, [&](const Value& group) { add(group.name, group.items); });
    } else if (step.name.starts_with("set_") && step.name.ends_with("_options")) {
      add(step.name.substr(4), step.arguments);
    }
  }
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

/// What to write for a value that the option does not take; empty for one that it does.
std::string legal_value(const Value& given, const Option& option) {
  if (given.kind == Value::Kind::integer) {
    const std::int64_t legal = std::min(std::max(given.integer, option.minimum.value_or(given.integer)),
                                        option.maximum.value_or(std::numeric_limits<std::int64_t>::max()));
    return legal == given.integer ? "" : std::to_string(legal);
  }
  if (given.kind != Value::Kind::text || option.choices.empty() ||
      std::ranges::count(option.choices, given.text) > 0) {
    return "";
  }
  const std::vector<std::string> near = near_matches(given.text, option.choices, 1);
  return "\"" + (near.empty() ? replace_all(option.default_value, "\"", "") : near[0]) + "\"";
}

/// Where an entry's value is written beside its name.
const Extent* beside_name(const Value& value) {
  const auto found = std::ranges::find_if(value.origin, [&](const Extent& at) {
    return at.file == value.key_at.file && at.line - value.key_at.end_line <= 1 &&
           std::pair(at.line, at.column) >= std::pair(value.key_at.end_line, value.key_at.end_column);
  });
  return found == value.origin.end() ? nullptr : &*found;
}

/// A number for an option that takes a dict goes under the key that stands for every subgraph.
bool wrap_in_dict(const Value& value, const Option* option, Change& change) {
  const bool is_bare = option != nullptr && option->lowest_key && value.kind == Value::Kind::integer;
  if (const Extent* written = is_bare ? beside_name(value) : nullptr) {
    change.wrap(*written, "{-1: ", "}");
    change.advise(written->place(),
                  say("fixes.change", {{"given", written->text}, {"legal", "{-1: " + written->text + "}"}}));
  }
  return is_bare;
}

std::optional<Solution> check_option(const Scene& scene, const Entry& entry, const Option& option) {
  Solution solution(scene);
  const auto correct = [&](const Extent& at, const std::string& legal) {
    solution.advise(at.place(), say("fixes.option_value",
                                    {{"given", at.text}, {"legal", legal}, {"option", option.name}}));
    solution.blame(at.place(), say("fixes.sets", {{"name", option.name}}));
  };
  const auto check_value = [&](const Value& given) {
    if (const std::string legal = legal_value(given, option); !legal.empty() && !given.origin.empty()) {
      const Extent* definition = definition_of(scene, given);
      correct(definition != nullptr ? *definition : given.origin[0], legal);
      solution.set(given, legal);
    }
  };
  const Value& value = *entry.value;
  check_value(value);
  for (const Value& item :
       value.kind == Value::Kind::dict ? std::span(value.items) : std::span<const Value>()) {
    if (const auto key = parse_integer<std::int64_t>(item.name); key && option.lowest_key > *key) {
      correct(item.key_at, "-1");  // The key that stands for every subgraph.
      solution.replace(item.key_at, "-1");
    }
    check_value(item);
  }
  if (!wrap_in_dict(value, knowledge::find_option(option.name), solution) && solution.lines.empty()) {
    return std::nullopt;
  }
  solution.blame(entry.at().place(), say("fixes.sets", {{"name", option.name}}));
  solution.state = say("fixes.option_invalid",
                       {{"line", scene.line_name(entry.at())},
                        {"option", option.name},
                        {"value", value.origin.empty() ? value.text : shorten(value.origin.back().text, 120)},
                        {"valid", option.valid_values()}});
  return solution;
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

/// The options of a group that the PyPTO which ran has. Empty when that was not observed.
std::vector<std::string> installed_names(const Scene& scene, const std::string& group) {
  std::vector<std::string> names;
  if (const auto setter = scene.names.find("pypto.set_" + group);
      setter != scene.names.end() && setter->second) {
    std::ranges::transform(*setter->second, std::back_inserter(names), [](const std::string& parameter) {
      return parameter.substr(0, parameter.find('='));
    });
  }
  const bool is_open = names.empty() || names.back().starts_with("**");
  const auto declared = scene.trace.options.find(group);
  return !is_open                                ? names
         : declared != scene.trace.options.end() ? declared->second
                                                 : std::vector<std::string>();
}

/// The option that an unknown name is a slip for, or that took its place: `..._mode` became `..._setting`.
std::optional<std::string> intended_name(const Scene& scene, const Entry& entry) {
  std::vector<std::string> names = installed_names(scene, entry.group);
  if (names.empty()) {
    for (const Option& option : knowledge::all_options()) {
      names.push_back(option.group == entry.group ? option.name : "");
    }
  }
  const std::string& given = entry.name();
  const auto stem = [](const std::string& name) { return name.substr(0, name.rfind('_')); };
  for (const std::string& name : near_matches(given, names, 1)) {
    if (is_slip_for(given, name)) {
      return name;
    }
  }
  const auto found = std::ranges::find_if(names, [&](const std::string& name) {
    const Option* option = knowledge::find_option(name);
    const bool is_one_word_apart = std::ranges::count(name, '_') == std::ranges::count(given, '_');
    const bool takes_dict = option != nullptr && option->lowest_key;
    return name != given && ((is_one_word_apart && is_slip_for(given, name)) ||
                             (takes_dict && (stem(name) == stem(given) || stem(name) == given)));
  });
  return found == names.end() ? std::nullopt : std::optional(*found);
}

/// Returns it as it was written. One of the commas beside it goes too.
std::string remove_entry(const Scene& scene, const Value& value, Change& change) {
  const Extent* written = beside_name(value);
  if (written == nullptr) {
    change.give_up_edits();
    return "";
  }
  const python::Script& file = scene.sources.file(written->file);
  python::Span span{span_of(file, value.key_at).begin, span_of(file, *written).end};
  const std::string_view before = file.text({0, span.begin});
  const std::string_view after = file.text({span.end, file.span_of_line(written->end_line).end});
  if (trim(after).starts_with(',')) {
    span.end += std::min(after.find_first_not_of(' ', after.find(',') + 1), after.size());
  } else if (trim_end(before).ends_with(',') && (written->file.ends_with(".json") ||
                                                 !before.substr(trim_end(before).size()).starts_with('\n'))) {
    span.begin = trim_end(before).size() - 1;
  }
  const python::Span line = file.span_of_line(value.key_at.line);
  if (span.end >= line.end && span.begin > line.begin && trim(file.text({line.begin, span.begin})).empty()) {
    span.begin = line.begin;
  }
  change.replace(extent_of(file, span), "");
  return scene.sources.text(*written);
}

/// False when the kernel has no dict that is written out for that group.
bool move_entry(const Scene& scene, const Entry& entry, const std::string& group, Change& change) {
  const auto target = std::ranges::find(scene.call.options, group, &Value::name);
  if (target == scene.call.options.end() || target->items.empty() || target->item(entry.name()) != nullptr ||
      !target->items[0].key_at.file.ends_with(".py") || !entry.value->is_literal ||
      entry.value->origin.empty()) {
    return false;
  }
  const Extent& first = target->items[0].key_at;
  const bool is_keyword = first.text == target->items[0].name;
  remove_entry(scene, *entry.value, change);
  change.wrap(first,
              (is_keyword ? entry.name() + "=" : "\"" + entry.name() + "\": ") +
                  scene.sources.text(entry.value->origin.back()) + ", ",
              "");
  return true;
}

Solution mend_name(const Scene& scene, const Entry& entry) {
  Solution solution(scene);
  const Extent at = entry.at();
  const std::optional<std::string> intended = intended_name(scene, entry);
  const Option* known = knowledge::find_option(entry.name());
  const TextArgs args{{"line", scene.line_name(at)},
                      {"given", entry.name()},
                      {"name", entry.name()},
                      {"group", known != nullptr ? known->group : ""},
                      {"option", intended.value_or("")}};
  solution.blame(at.place(), say("fixes.sets", args));
  solution.state = say(intended ? "fixes.option_misspelt" : "fixes.option_unknown", args);
  Change* removal = &solution;
  if (intended && std::ranges::count(*entry.siblings, *intended, &Value::name) == 0) {
    solution.advise(at.place(), say("fixes.write", {{"call", *intended}}));
    solution.replace(entry.value->key_at, replace_all(entry.value->key_at.text, entry.name(), *intended));
    wrap_in_dict(*entry.value, knowledge::find_option(*intended), solution);
    removal = &solution.alternatives.emplace_back(scene);
  } else if (known != nullptr && known->group != entry.group) {
    solution.advise(at.place(), say("fixes.move_option", args));
    move_entry(scene, entry, known->group, solution);
    removal = &solution.alternatives.emplace_back(scene);
  }
  // Without it, a check that the author asked for would be off.
  if (entry.group != "verify_options") {
    removal->advise(at.place(), say("fixes.remove_option", args));
    remove_entry(scene, *entry.value, *removal);
  }
  return solution;
}

/// A keyword that Python rejects begins no step, and a call outside a kernel is not observed.
std::optional<Solution> mend_name_in_statement(const Scene& scene) {
  const python::Statement* statement = scene.script.statement_at(scene.place.line);
  for (const Expression* call :
       statement != nullptr ? statement->body.flattened() : std::vector<const Expression*>()) {
    for (const Expression& given : call->arguments()) {
      if (call->text.starts_with("set_") && !given.key().empty() && is_named_by_error(scene, given.key())) {
        const std::vector<Value> values{{.name = std::string(given.key()),
                                         .origin = {extent_of(scene.script, given.parts[1].span)},
                                         .key_at = extent_of(scene.script, given.parts[0].span)}};
        return mend_name(scene, {call->text.substr(4), &values, values.data()});
      }
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve_option(const Scene& scene) {
  const bool is_named = !scene.finding.fact("option").empty();
  for (const Entry& entry : entries(scene)) {
    if (is_named && !is_named_by_error(scene, entry.name()) && entry.name() != scene.finding.fact("option")) {
      continue;
    }
    const std::vector<std::string> installed = installed_names(scene, entry.group);
    const bool is_unknown =
        scene.call.steps.empty() && !installed.empty() && std::ranges::count(installed, entry.name()) == 0;
    if (is_unknown || (scene.check == "name" && is_named)) {
      return mend_name(scene, entry);
    }
    const auto option = option_of(scene, entry.name());
    const bool is_relevant = option && (is_named || scene.finding.pass.empty() ||
                                        std::ranges::count(option->passes, scene.finding.pass) > 0);
    if (auto solution = is_relevant ? check_option(scene, entry, *option) : std::nullopt) {
      return solution;
    }
  }
  return scene.check == "name" ? mend_name_in_statement(scene) : std::nullopt;
}

const Registration k_option_solver({"option", solve_option, {"value", "name"}, solve_option});

}  // namespace
}  // namespace ptodiag::analyse
