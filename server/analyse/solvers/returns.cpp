#include "analyse/script/writes.hpp"
#include "analyse/solvers/statements.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using python::Parameter;

/// The tensor parameters that the kernel's body never names.
std::vector<const Parameter*> unused_tensors(const Scene& scene, const std::vector<Code>& body) {
  std::vector<const Parameter*> unused;
  for (const Parameter& parameter : scene.call.parameters) {
    const auto names_it = [&](const Code& statement) {
      return std::ranges::count(statement.flattened(), parameter.name, &Code::text) > 0;
    };
    if (parameter.declared.kind == Value::Kind::tensor && std::ranges::none_of(body, names_it)) {
      unused.push_back(&parameter);
    }
  }
  return unused;
}

/// A caller that takes the kernel's result takes the tensors that it passed instead. False when it cannot.
bool edit_caller(const Scene& scene, const std::vector<const Parameter*>& outputs, Change& change) {
  const Code call = scene.call.callers.empty() ? Code() : Code::at(scene, scene.call.callers[0]);
  if (!call || (!call.parent() && call.statement().keyword.empty())) {
    return true;
  }
  std::vector<std::string> names;
  for (const Parameter* output : outputs) {
    const Code given = Code::of(scene, output->given);
    names.push_back(given->kind == Expression::Kind::name ? given.text() : "");
  }
  const bool is_assigned = call.parent()->is_operation("=") && !call.parent().parent();
  if (std::ranges::count(names, "") > 0 ||
      (call.parent() ? !is_assigned : call.statement().keyword != "return")) {
    return false;
  }
  const Extent statement = statement_extent(call);
  const std::string taker = is_assigned ? call.parent().part(0).text() : "";
  change.advise(call.place(), say("fixes.take_output", {{"names", join(names, ", ")}}));
  change.replace(extent_of(call.script(), {span_of(call.script(), statement).begin, call->span.begin}), "");
  if (taker != join(names, ", ")) {
    change.insert_after(statement, (is_assigned ? taker + " = " : "return ") + join(names, ", "));
  }
  return true;
}

void remove_annotation(const Scene& scene, Change& change) {
  static const Pattern annotation(R"((?s)\A.*?\)(\s*->.*):[^:]*\z)");
  const python::Script& script = scene.sources.file(scene.call.defined_at.file);
  for (const python::Statement& def : script.statements(script.function_at(scene.call.defined_at.line))) {
    if (def.keyword == "def") {
      const std::size_t begin = def.body.span.end - 1;
      const std::string_view rest = script.text({begin, script.span_of_line(def.last_line).end});
      if (const auto found = annotation.search(rest)) {
        change.advise(script.place(script.line_at(begin)), say("fixes.drop_annotation"));
        change.replace(extent_of(script, {begin + 1, begin + 1 + (*found)[1].size()}), "");
      }
      return;
    }
  }
}

}  // namespace

void write_for_return(const Scene& scene, Change& change) {
  const std::vector<Code> body = body_of_kernel(scene);
  const auto is_return = [](const Code& each) { return each.statement().keyword == "return"; };
  const auto count = std::ranges::count_if(body, is_return);
  if (count == 0) {
    remove_annotation(scene, change);
  }
  // A return anywhere else also decides what runs.
  if (count != 1 || !is_return(body.back()) || body.back().statement().indent != body[0].statement().indent) {
    return;
  }
  const Code& result = body.back();
  std::vector<Code> values;
  for (std::size_t index = 0; result->kind == Expression::Kind::sequence && index < result->parts.size();
       ++index) {
    values.push_back(result.part(index));
  }
  if (values.empty() && !result.text().empty() && result.text() != "None") {
    values.push_back(result);
  }
  const std::vector<const Parameter*> unused = unused_tensors(scene, body);
  std::vector<const Parameter*> outputs;
  std::vector<std::string> writes;
  for (const Code& value : values) {
    const auto own = std::ranges::find(scene.call.parameters, value.text(), &Parameter::name);
    if (own == scene.call.parameters.end() && writes.size() == unused.size()) {
      return;
    }
    if (own == scene.call.parameters.end()) {
      outputs.push_back(unused[writes.size()]);
      writes.push_back(outputs.back()->name + "[:] = " + value.text());
    } else if (may_be_written(scene, own->name)) {
      outputs.push_back(&*own);
    } else {
      return;
    }
  }
  const Extent statement = statement_extent(result);
  const std::string indent(result.script().line_text(statement.line).substr(0, result.statement().indent));
  Change edited = change;
  edited.advise(statement.place(), writes.empty() ? say("fixes.drop_return")
                                                  : say("fixes.write", {{"call", join(writes, "; ")}}));
  Extent replaced = statement;
  replaced.column = writes.empty() ? 0 : replaced.column;
  edited.replace(replaced, join(writes, "\n" + indent));
  remove_annotation(scene, edited);
  if ((writes.empty() || writes.size() == unused.size()) &&
      (outputs.empty() || edit_caller(scene, outputs, edited))) {
    change = edited;
  }
}

}  // namespace ptodiag::analyse
