#pragma once

#include "support/json_fwd.hpp"
#include "support/result.hpp"
#include "tools/framework/parameter.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::tools {

class Call;
struct Reply;

/// A top-level field of a tool's result. `type` is a JSON Schema type, with "?" appended if it may be null.
struct Field {
  std::string name;
  std::string type;
};

/// The most that a call can do. Writing to the case folder counts as reading.
enum class Effect {
  reads,
  runs_settings,  ///< Runs the set-up script and the Python that trusted settings name, unless read-only.
  runs,           ///< Runs a user's command, or edits a user's file.
};

/// One entry of the table that feeds MCP, the command line and the reference docs.
struct Tool {
  std::string name;
  std::string description;
  /// The first is positional on the command line. `lang` is added to all.
  std::vector<Parameter> parameters;
  std::vector<Field> fields;  ///< `next` and `truncated` are added to all.
  Effect effect = Effect::reads;
  /// For a tool that otherwise reads: the choices of `action` that make it run or edit. A read-only server
  /// withholds just those.
  std::vector<std::string> running_actions;
  std::string remark;  ///< For the reference alone: tools/list has no room for it.
  std::function<Result<Reply>(Call&)> handler;

  /// Whether any call of it may run a command or edit a file.
  bool may_run() const { return effect != Effect::reads || !running_actions.empty(); }
  bool takes(std::string_view parameter) const;
};

/// Null when there is none of that name.
const Tool* find_tool(std::span<const Tool> table, std::string_view name);

/// The tool's own, and `lang`.
std::vector<Parameter> all_parameters(const Tool& tool);

Json input_schema(const Tool& tool);
Json output_schema(const Tool& tool);

}  // namespace ptodiag::tools
