#include "tools/framework/tool.hpp"

#include "support/json.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::tools {
namespace {

Json schema_of(const Parameter& parameter) {
  Json schema = {{"type", parameter.type == Parameter::Type::strings ? "array" : name_of(parameter.type)}};
  if (parameter.type == Parameter::Type::strings) {
    schema["items"] = {{"type", "string"}};
  }
  if (!parameter.choices.empty()) {
    (parameter.type == Parameter::Type::strings ? schema["items"] : schema)["enum"] = parameter.choices;
  }
  if (!parameter.description.empty()) {
    schema["description"] = parameter.description;
  }
  return schema;
}

}  // namespace

bool Tool::takes(std::string_view parameter) const {
  return std::ranges::count(parameters, parameter, &Parameter::name) > 0;
}

const Tool* find_tool(std::span<const Tool> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Tool::name);
  return found == table.end() ? nullptr : &*found;
}

Parameter file_parameter(std::string name, std::string description) {
  return {.name = std::move(name), .description = std::move(description), .is_path = true};
}

Parameter case_parameter() {
  return {.name = "case", .description = "Case id, or last"};
}

Parameter path_parameter() {
  return file_parameter("path", "Log file, run folder or archive");
}

Parameter text_parameter() {
  return {.name = "text", .description = "Pasted log or console output"};
}

Parameter source_parameter() {
  return file_parameter("source", "PyPTO checkout");
}

Parameter exit_code_parameter() {
  return {.name = "exit_code",
          .type = Parameter::Type::integer,
          .description = "The run's exit status, if known"};
}

Parameter offset_parameter() {
  return {"offset", Parameter::Type::integer, "Items to skip"};
}

Parameter limit_parameter() {
  return {"limit", Parameter::Type::integer, "Items to show"};
}

std::vector<Parameter> command_parameters() {
  using enum Parameter::Type;
  return {{"command", strings, "argv"},
          {"shell", string, "Or a bash line"},
          file_parameter("cwd", "Folder to run in"),
          {"env", strings, "NAME=VALUE"},
          file_parameter("setup", "Script to source first, e.g. set_env.sh"),
          {"timeout", integer, "Seconds"}};
}

std::vector<Parameter> all_parameters(const Tool& tool) {
  std::vector<Parameter> parameters = tool.parameters;
  parameters.push_back({.name = "lang", .choices = {"en", "zh"}});
  return parameters;
}

Json input_schema(const Tool& tool) {
  Json schema = {{"type", "object"}};
  for (const Parameter& parameter : all_parameters(tool)) {
    schema["properties"][parameter.name] = schema_of(parameter);
    if (parameter.is_required) {
      schema["required"].push_back(parameter.name);
    }
  }
  return schema;
}

Json output_schema(const Tool& tool) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}};
  for (const Field& field : tool.fields) {
    const bool is_nullable = field.type.ends_with('?');
    const std::string type = field.type.substr(0, field.type.find('?'));
    schema["properties"][field.name]["type"] = is_nullable ? Json::array({type, "null"}) : Json(type);
  }
  return schema;
}

}  // namespace ptodiag::tools
