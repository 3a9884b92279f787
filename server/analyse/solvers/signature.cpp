#include "analyse/solvers/signature.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::analyse {
namespace {

bool lists(const Yaml& list, std::string_view word) {
  return std::ranges::count(list.children(), word, &Yaml::str) > 0;
}

bool are_synonyms(std::string_view first, std::string_view second) {
  return std::ranges::any_of(idioms()["keywords"].children(),
                             [&](const Yaml& group) { return lists(group, first) && lists(group, second); });
}

/// The dtype that an argument names in another library's words.
std::string foreign_dtype(const Argument& argument) {
  const Code value = argument.keyword.empty() ? argument.code : argument.code.part(1);
  const bool may_name = value->kind == Expression::Kind::string ||
                        (value->kind == Expression::Kind::attribute && !value.is_pypto() &&
                         lists(idioms()["modules"], value.part(0)->text));
  return may_name ? dtype_spelt(value->text) : "";
}

}  // namespace

std::string dtype_spelt(std::string_view word) {
  const std::string lower = to_lower(word);
  for (const Yaml& spellings : idioms()["dtypes"].children()) {
    if (lists(spellings, lower.substr(lower.starts_with("dt_") ? 3 : 0))) {
      return spellings.key();
    }
  }
  return "";
}

bool is_misspelling(std::string_view written, std::string_view meant) {
  constexpr std::size_t k_telling_length = 6;
  constexpr std::size_t k_long_name = 13;
  const std::string first = letters_of(written);
  const std::string second = letters_of(meant);
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const std::size_t ending = common_ending(first.substr(same), second.substr(same));
  const std::string had = first.substr(same, first.size() - same - ending);
  const std::string needs = second.substr(same, second.size() - same - ending);
  const std::size_t slips = std::max(had.size(), needs.size());
  const std::size_t length = std::max(first.size(), second.size());
  return slips == 0 || (had.size() == 2 && needs == std::string(had.rbegin(), had.rend())) ||
         (slips == 1 && length >= k_telling_length) || (slips == 2 && length >= k_long_name);
}

Argument Argument::of(const Scene& scene, const Code& code) {
  const Code value = code->is_operation("=") ? code.part(1) : code;
  return {code, std::string(code->is_operation("=") ? code->key() : ""), value.text(), value_of(scene, value),
          ""};
}

class Signature::Fitting {
public:
  Fitting(const Signature& signature, const Scene& scene)
      : m_parameters(signature.m_parameters),
        m_takes_any_keyword(signature.m_takes_any_keyword),
        m_scene(scene) {}

  std::optional<std::vector<Argument>> of(std::vector<Argument> arguments) && {
    const auto keywords =
        std::ranges::stable_partition(arguments, [](const Argument& each) { return each.keyword.empty(); });
    for (const Argument& argument : keywords) {
      if (!place_keyword(argument)) {
        return std::nullopt;
      }
    }
    for (std::span rest(arguments.begin(), keywords.begin()); !rest.empty(); rest = rest.subspan(1)) {
      if (!place_next(rest)) {
        return std::nullopt;
      }
    }
    return in_order();
  }

private:
  bool is_free(const Parameter& parameter) const {
    return parameter.is_variadic || std::ranges::count(m_fitted, parameter.name, &Argument::parameter) == 0;
  }

  /// What is not known suits only the parameter whose turn it is.
  bool suits(const Parameter& parameter, const Argument& argument, bool is_in_turn) const {
    using enum Value::Kind;
    const Value::Kind kind = argument.value.kind;
    const std::string& takes = parameter.takes;
    if (!parameter.only_value.empty()) {
      const std::int64_t rank = m_fitted.empty() ? 0 : std::ssize(m_fitted[0].value.shape);
      return replace_all(argument.text, "'", "\"") == parameter.only_value ||
             (kind == integer && (argument.value.text == parameter.only_value ||
                                  (parameter.only_value == "-1" && argument.value.integer == rank - 1)));
    }
    if (!foreign_dtype(argument).empty() || argument.value.text.starts_with("DT_")) {
      return takes == "dtype" || (takes.empty() && !parameter.is_variadic && is_in_turn);
    }
    if (kind == other || kind == none || takes.empty()) {
      return is_in_turn;
    }
    const bool is_scalar = kind == integer || kind == number || kind == symbol;
    return takes == name_of(kind) || (takes == "flag" && kind == integer && is_in_turn) ||
           (takes == "scalar" && is_scalar) || (takes == "operand" && (is_scalar || kind == tensor)) ||
           (parameter.is_variadic && is_scalar);
  }

  /// Takes off a list of one axis, or an Element, since the op wants the number.
  Argument unwrapped(const Parameter& parameter, Argument argument) const {
    const Code value = argument.keyword.empty() ? argument.code : argument.code.part(1);
    const bool is_one_axis =
        parameter.takes == "integer" && value->kind == Expression::Kind::sequence && value->parts.size() == 1;
    if (is_one_axis ||
        (parameter.takes == "operand" && value->is_call("Element") && value->parts.size() == 3)) {
      const Code inner = value.part(value->parts.size() - 1);
      argument.text = inner.text();
      argument.value = value_of(m_scene, inner);
    }
    return argument;
  }

  bool place(const Parameter& parameter, const Argument& given, bool is_in_turn) {
    Argument argument = unwrapped(parameter, given);
    if (!is_free(parameter) || !suits(parameter, argument, is_in_turn)) {
      return false;
    }
    if (const std::string dtype = foreign_dtype(argument); !dtype.empty()) {
      argument.text = m_scene.api("DT_" + dtype, argument.code.place().file);
      argument.value = {.kind = Value::Kind::enumerator, .text = "DT_" + dtype};
    }
    argument.parameter = parameter.name;
    m_fitted.push_back(std::move(argument));
    return true;
  }

  bool place_keyword(const Argument& argument) {
    const std::string& word = argument.keyword;
    if (const auto named = std::ranges::find(m_parameters, word, &Parameter::name);
        named != m_parameters.end()) {
      return place(*named, argument, true);
    }
    for (const Parameter& parameter : m_parameters) {
      if ((are_synonyms(word, parameter.name) || is_misspelling(word, parameter.name)) &&
          place(parameter, argument, true)) {
        return true;
      }
    }
    if (m_takes_any_keyword) {
      m_fitted.push_back(argument);
      m_fitted.back().parameter = word;
    }
    return m_takes_any_keyword || lists(idioms()["idle_keywords"], word);
  }

  /// May take several of `rest`, and then leaves the last of those at its front.
  bool place_next(std::span<Argument>& rest) {
    const auto is_like_first = [&](const Argument& each) {
      const bool is_tensor = each.value.kind == Value::Kind::tensor;
      return is_tensor == (rest[0].value.kind == Value::Kind::tensor) &&
             each.value.kind != Value::Kind::list && each.value.kind != Value::Kind::enumerator &&
             foreign_dtype(each).empty();
    };
    const auto run = rest.first(std::ranges::find_if_not(rest, is_like_first) - rest.begin());
    bool is_in_turn = true;
    for (const Parameter& parameter : m_parameters) {
      if (!is_free(parameter)) {
        continue;
      }
      // `x.reshape(4, -1)` and `concat(a, b)`
      const bool gathers =
          is_in_turn && parameter.takes == "list" && !parameter.is_variadic && !run.empty() &&
          (parameter.name == "tensors") == (rest[0].value.kind == Value::Kind::tensor) &&
          (run.size() > 1 || rest[0].value.kind == Value::Kind::integer || rest[0].code->is_unpacking());
      if (gathers) {
        std::vector<std::string> items;
        std::ranges::transform(run, std::back_inserter(items), &Argument::text);
        rest = rest.subspan(run.size() - 1);
        return place(parameter, {.text = "[" + join(items, ", ") + "]", .value = {.kind = Value::Kind::list}},
                     true);
      }
      if (!rest[0].code->is_unpacking() && place(parameter, rest[0], is_in_turn)) {
        return true;
      }
      is_in_turn = false;
    }
    return false;
  }

  std::vector<Argument> in_order() {
    std::ranges::stable_sort(m_fitted, {}, [&](const Argument& each) {
      return std::ranges::find(m_parameters, each.parameter, &Parameter::name);
    });
    auto next = m_parameters.begin();
    bool is_by_position = true;
    for (Argument& argument : m_fitted) {
      const bool is_next =
          next != m_parameters.end() && next->name == argument.parameter && !next->is_by_keyword;
      is_by_position = is_next && (next->is_variadic || (is_by_position && argument.keyword.empty()));
      argument.keyword = is_by_position ? "" : argument.parameter;
      next += is_next && !next->is_variadic ? 1 : 0;
    }
    return std::move(m_fitted);
  }

  const std::vector<Parameter>& m_parameters;
  bool m_takes_any_keyword;
  const Scene& m_scene;
  std::vector<Argument> m_fitted;
};

Signature::Signature(std::string function, const std::vector<std::string>& words) {
  function += '.';
  bool is_by_keyword = false;
  for (const std::string& word : words) {
    const std::vector<std::string_view> typed = split(word, ':');
    const std::vector<std::string_view> named = split(typed[0], '=');
    Parameter parameter{
        .name = replace_all(named[0], "*", ""),
        .fallback = std::string(named.size() > 1 ? named[1] : ""),
        .only_value = std::string(typed.size() > 1 && !word.ends_with('>') ? trim(typed[1]) : ""),
        .is_by_keyword = is_by_keyword,
        .is_variadic = word.starts_with('*')};
    for (const Yaml& kind : idioms()["takes"].children()) {
      if (lists(kind, function + parameter.name) ||
          (parameter.takes.empty() && lists(kind, parameter.name))) {
        parameter.takes = kind.key();
      }
    }
    is_by_keyword = is_by_keyword || parameter.is_variadic;
    m_takes_any_keyword = m_takes_any_keyword || word.starts_with("**");
    if (!parameter.name.empty() && !word.starts_with("**")) {
      m_parameters.push_back(std::move(parameter));
    }
  }
}

std::optional<std::vector<Argument>> Signature::fit(const Scene& scene,
                                                    std::vector<Argument> arguments) const {
  return Fitting(*this, scene).of(std::move(arguments));
}

std::vector<std::string> Signature::missing(const std::vector<Argument>& fitted) const {
  std::vector<std::string> names;
  for (const Parameter& parameter : m_parameters) {
    if (parameter.fallback.empty() && !parameter.is_variadic &&
        std::ranges::count(fitted, parameter.name, &Argument::parameter) == 0) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

std::string Signature::default_of(std::string_view parameter) const {
  const auto found = std::ranges::find(m_parameters, parameter, &Parameter::name);
  return found == m_parameters.end() ? "" : found->fallback;
}

}  // namespace ptodiag::analyse
