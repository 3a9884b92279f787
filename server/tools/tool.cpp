#include "tools/tool.hpp"

#include "support/json.hpp"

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

Parameter case_parameter() {
  return {.name = "case", .description = "Case id, or last"};
}

Parameter path_parameter() {
  return {.name = "path", .description = "Log file, run folder or archive"};
}

Parameter source_parameter() {
  return {.name = "source", .description = "PyPTO checkout"};
}

Parameter exit_code_parameter() {
  return {.name = "exit_code",
          .type = Parameter::Type::integer,
          .description = "The run's exit status, if known"};
}

std::vector<Parameter> page_parameters() {
  return {{.name = "offset", .type = Parameter::Type::integer, .description = "Items to skip"},
          {.name = "limit", .type = Parameter::Type::integer, .description = "Items to show"}};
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
