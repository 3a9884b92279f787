#pragma once

#include "support/enums.hpp"
#include "support/text.hpp"

#include <string>
#include <vector>

namespace ptodiag::tools {

using Strings = std::vector<std::string>;

/// An argument as the schema and the command line see it.
struct Parameter {
  enum class Type {
    string,
    integer,  ///< Never negative.
    boolean,
    strings,
  };

  struct Traits {
    bool is_required = false;
    bool is_path = false;       ///< It may start with "~/".
    bool may_be_blank = false;  ///< Otherwise an empty string counts as absent.
  };

  std::string name;
  Type type = Type::string;
  Traits traits;
  Strings choices;
};

constexpr auto enum_names(Parameter::Type) {
  return names("string", "integer", "boolean", "strings");
}

/// The one declaration of an argument: a tool lists it among its parameters, and reads it with Call::get().
/// `Value` is std::string, int, bool, Strings, or an enum whose names are the choices. What it means is said
/// in knowledge/messages/help.yaml.
template <typename Value>
struct Argument {
  const char* name = "";
  Parameter::Traits traits;

  operator Parameter() const {  // NOLINT(google-explicit-constructor): so that a tool can list them
    using enum Parameter::Type;
    if constexpr (NamedEnum<Value>) {
      const auto choices = enum_names(Value{});
      return {name, string, traits, {choices.begin(), choices.end()}};
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return {name, string, traits};
    } else if constexpr (std::is_same_v<Value, Strings>) {
      return {name, strings, traits};
    } else {
      return {name, std::is_same_v<Value, bool> ? boolean : integer, traits};
    }
  }
};

/// What a command's option means, to people and to models. Both names may be spelt with dashes.
Text meaning_of(std::string_view command, std::string_view option);

/// "collect_logs" as the command line spells it.
std::string dashed(std::string_view name);

/// The arguments that several tools share.
namespace arg {

constexpr Argument<Language> k_lang{"lang"};

// Read by Call::investigation() and Call::checkout().
constexpr Argument<std::string> k_case{"case"};
constexpr Argument<std::string> k_path{"path", {.is_path = true}};
constexpr Argument<std::string> k_text{"text"};
constexpr Argument<std::string> k_source{"source", {.is_path = true}};
constexpr Argument<int> k_exit_code{"exit_code"};
constexpr Argument<std::string> k_baseline{"baseline", {.is_path = true}};

// Read by Page.
constexpr Argument<int> k_offset{"offset"};
constexpr Argument<int> k_limit{"limit"};

// A command to run.
constexpr Argument<Strings> k_command{"command"};
constexpr Argument<std::string> k_shell{"shell"};
constexpr Argument<std::string> k_cwd{"cwd", {.is_path = true}};
constexpr Argument<Strings> k_env{"env"};
/// An empty one switches the project's off.
constexpr Argument<std::string> k_setup{"setup", {.is_path = true, .may_be_blank = true}};
constexpr Argument<int> k_timeout{"timeout"};

constexpr Argument<std::string> k_build_command{"build_command"};
constexpr Argument<std::string> k_pass{"pass"};

}  // namespace arg

/// Those that describe a command to run, `command` first.
std::vector<Parameter> command_parameters();

}  // namespace ptodiag::tools
