#include "tools/framework/tool.hpp"

#include "support/json.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::tools {
namespace {

Json schema_of(const Tool& tool, const Parameter& parameter) {
  Json schema = {{"type", parameter.type == Parameter::Type::strings ? "array" : name_of(parameter.type)}};
  if (parameter.type == Parameter::Type::strings) {
    schema["items"] = {{"type", "string"}};
  }
  if (!parameter.choices.empty()) {
    (parameter.type == Parameter::Type::strings ? schema["items"] : schema)["enum"] = parameter.choices;
  }
  if (parameter.name != arg::k_lang.name) {  // Every tool has it, and its choices say enough.
    schema["description"] = meaning_of(tool.name, parameter.name).en;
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

std::vector<Parameter> all_parameters(const Tool& tool) {
  std::vector<Parameter> parameters = tool.parameters;
  parameters.push_back(arg::k_lang);
  return parameters;
}

Json input_schema(const Tool& tool) {
  Json schema = {{"type", "object"}};
  for (const Parameter& parameter : all_parameters(tool)) {
    schema["properties"][parameter.name] = schema_of(tool, parameter);
    if (parameter.traits.is_required) {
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
