#include "tools/framework/arguments.hpp"

#include "process/command.hpp"
#include "support/environment.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <climits>

namespace ptodiag::tools {
namespace {

bool has_type(const Json& value, Parameter::Type type) {
  const auto is_text = [](const Json& item) { return item.is_string(); };
  switch (type) {
    case Parameter::Type::string:
      return is_text(value);
    case Parameter::Type::integer:
      return value.is_number_integer() && value >= 0 && value <= INT_MAX;
    case Parameter::Type::boolean:
      return value.is_boolean();
    case Parameter::Type::strings:
      return value.is_array() && std::ranges::all_of(value, is_text);
  }
  return false;
}

Result<> check_value(const Parameter& parameter, const Json& value) {
  const TextArgs args = {{"name", parameter.name},
                         {"value", shorten(dump_json(value), 80)},
                         {"choices", join(parameter.choices, ", ")}};
  if (!has_type(value, parameter.type)) {
    return bad_input(say("tools.must_be_" + std::string(name_of(parameter.type)), args));
  }
  const auto is_choice = [&](const Json& item) {
    return std::ranges::count(parameter.choices, item.get<std::string>()) > 0;
  };
  if (!parameter.choices.empty() && !std::ranges::all_of(value, is_choice)) {
    return bad_input(say("tools.must_be_choice", args));
  }
  return {};
}

std::string plain(const Json& value) {
  return value.is_string() ? value.get<std::string>() : dump_json(value);
}

/// What a caller plainly meant. Models fill unused arguments with blanks, and mix numbers up with their
/// digits.
Json as_meant(const Tool& tool, const Parameter& parameter, const Json& value) {
  const bool is_blank = value.is_string() && value.get_ref<const std::string&>().empty();
  if ((is_blank && !parameter.traits.may_be_blank) || (value.is_array() && value.empty())) {
    return nullptr;
  }
  if (value.is_number_integer() && parameter.type == Parameter::Type::string) {
    return plain(value);
  }
  if (parameter.traits.is_path && plain(value).starts_with("~/")) {
    return environment_variable("HOME").value_or("~") + plain(value).substr(1);
  }
  Json typed = value.is_string() && parameter.type != Parameter::Type::strings
                   ? typed_value(tool, parameter.name, plain(value))
                   : value;
  // Python reports a death by signal N as -N, and a shell as 128 + N.
  if (parameter.name == arg::k_exit_code.name && typed.is_number_integer() && !typed.is_number_unsigned() &&
      typed < 0 && typed > -process::k_signal_base) {
    return process::k_signal_base - typed.get<int>();
  }
  return typed;
}

}  // namespace

Result<Json> check_arguments(const Tool& tool, const Json& arguments) {
  if (!arguments.is_object() && !arguments.is_null()) {
    return bad_input(say("tools.arguments_not_object"));
  }
  const std::vector<Parameter> parameters = all_parameters(tool);
  Json checked = Json::object();
  for (const auto& [name, value] : arguments.items()) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) {
      std::vector<std::string> known(parameters.size());
      std::ranges::transform(parameters, known.begin(), &Parameter::name);
      return bad_input(say("tools.unknown_argument",
                           {{"tool", tool.name}, {"name", shorten(name, 80)}, {"known", join(known, ", ")}}));
    }
    if (const Json meant = as_meant(tool, *parameter, value); !meant.is_null()) {
      TRY(check_value(*parameter, meant));
      checked[name] = meant;
    }
  }
  for (const Parameter& parameter : parameters) {
    if (parameter.traits.is_required && !checked.contains(parameter.name)) {
      return bad_input(
          say("tools.missing_argument", {{"tool", tool.name},
                                         {"name", parameter.name},
                                         {"description", meaning_of(tool.name, parameter.name)}}));
    }
  }
  return checked;
}

Json typed_value(const Tool& tool, std::string_view name, const std::string& text) {
  const auto parameter = std::ranges::find(tool.parameters, name, &Parameter::name);
  const Parameter::Type type = parameter == tool.parameters.end() ? Parameter::Type::string : parameter->type;
  if (const auto number = type == Parameter::Type::integer ? parse_integer(text) : std::nullopt) {
    return *number;
  }
  if (type == Parameter::Type::boolean && (text == "true" || text == "false")) {
    return text == "true";
  }
  return type == Parameter::Type::strings ? Json::array({text}) : Json(text);
}

bool is_about_a_case(const Tool& tool) {
  return !tool.parameters.empty() && tool.parameters.front().name == arg::k_case.name &&
         !tool.takes(arg::k_command.name);
}

bool runs_or_edits(const Tool& tool, const Json& arguments) {
  const std::string action = plain(arguments.value("action", Json()));
  return tool.effect == Effect::runs || std::ranges::count(tool.running_actions, action) > 0;
}

std::string command_line(const Tool& tool, const Json& arguments) {
  std::vector<std::string> words = {"ptodiag", dashed(tool.name)};
  std::vector<std::string> trailing;
  for (const Parameter& parameter : all_parameters(tool)) {
    const Json value = arguments.value(parameter.name, Json());
    const bool is_first = !tool.parameters.empty() && parameter.name == tool.parameters.front().name;
    for (const Json& item : value) {
      if (is_first) {
        (value.is_array() ? trailing : words).push_back(plain(item));
      } else if (item == true) {
        words.push_back("--" + dashed(parameter.name));
      } else if (item != false) {
        words.insert(words.end(), {"--" + dashed(parameter.name), plain(item)});
      }
    }
  }
  return shell_line(words) + (trailing.empty() ? "" : " -- " + shell_line(trailing));
}

std::string tool_call(const Tool& tool, const Json& arguments) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : arguments.items()) {
    pairs.push_back(name + "=" + dump_json(value));
  }
  return tool.name + "(" + join(pairs, ", ") + ")";
}

}  // namespace ptodiag::tools
