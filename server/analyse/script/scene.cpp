#include "analyse/script/scene.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace ptodiag::analyse {
namespace {

constexpr int k_max_helper_depth = 4;

void add_expressions(const python::Script& script, const python::Function& function, int depth,
                     std::vector<const Expression*>& all) {
  for (const python::Statement& statement : script.statements(&function)) {
    for (const Expression* part : statement.body.flattened()) {
      const python::Function* helper = script.helper_called(*part);
      if (helper != nullptr && helper->call_line == statement.line && !function.holds(helper->first_line) &&
          depth < k_max_helper_depth) {
        add_expressions(script, *helper, depth + 1, all);
      }
      all.push_back(part);
    }
  }
}

}  // namespace

std::vector<const Step*> Scene::steps() const {
  std::vector<const Step*> all;
  for (const Step& step : call.steps) {
    all.push_back(&step);
  }
  return all;
}

std::vector<const Step*> Scene::suspect_steps() const {
  if (const Step* raising = call.failure ? call.step(call.failure->step) : nullptr) {
    return {raising};
  }
  const auto narrow = [](std::vector<const Step*>& steps, const auto& is_kept) {
    std::vector<const Step*> kept;
    std::ranges::copy_if(steps, std::back_inserter(kept), is_kept);
    steps = kept.empty() ? steps : kept;
  };
  std::vector<const Step*> found = steps();
  if (place.line > 0) {
    std::erase_if(found, [&](const Step* step) {
      // A compound statement holds its body too.
      const bool is_own = step->statement.line <= place.line && place.line <= step->statement.end_line &&
                          (place.line <= step->at.end_line || !step->name.starts_with("loop"));
      return step->at.file != place.file || (step->at.line != place.line && !is_own);
    });
  } else {
    narrow(found, [&](const Step* step) { return creates_opcode(*step); });
  }
  return found;
}

const python::Parameter* Scene::parameter_of(const Value& tensor) const {
  const python::Parameter* alike = nullptr;
  int count = 0;
  for (const python::Parameter& parameter : call.parameters) {
    const Value& known = is_live && !tensor.is_dynamic ? parameter.given : parameter.declared;
    if (tensor.producer < 0 && parameter.name == text(tensor)) {
      return &parameter;
    }
    if (tensor.producer < 0 && known.shape == tensor.shape && known.dtype == tensor.dtype) {
      alike = &parameter;
      ++count;
    }
  }
  return count == 1 ? alike : nullptr;
}

Extent Scene::maker_of(const Value& tensor) const {
  if (const Step* producer = call.step(tensor.producer)) {
    return producer->at;
  }
  const python::Parameter* parameter = parameter_of(tensor);
  return parameter != nullptr && !parameter->declared.origin.empty() ? parameter->declared.origin[0]
                                                                     : Extent();
}

std::string Scene::text(const Value& value) const {
  return value.origin.empty() ? "" : sources.text(value.origin[0]);
}

Text Scene::line_name(const Extent& at) const {
  return at.file.empty() || at.file == call.defined_at.file
             ? Text(at.line)
             : say("fixes.line_of_file", {{"line", at.line}, {"file", at.place().base_name()}});
}

bool Scene::creates_opcode(const Step& step) const {
  return spells_opcode({.text = step.name, .parts = {{}}});
}

std::vector<const Expression*> Scene::expressions() const {
  std::vector<const Expression*> all;
  if (kernel != nullptr) {
    add_expressions(script, *kernel, 0, all);
  }
  return all;
}

bool Scene::calls_unseen_code() const {
  return std::ranges::count(call.steps, "", &Step::name) > 0;
}

bool Scene::spells_opcode(const Expression& expression) const {
  const auto spells = [&](std::string_view opcode) {
    const std::vector<std::string> spellings = operations()["spellings"][opcode].strings();
    return expression.text == to_lower(opcode) || std::ranges::count(spellings, expression.text) > 0;
  };
  // ADDS is ADD with a scalar.
  const std::string opcode = finding.facts.contains("opcode") || finding.ops.empty() ? finding.fact("opcode")
                                                                                     : finding.ops[0].opcode;
  return !opcode.empty() && !expression.parts.empty() &&
         (spells(opcode) || (opcode.ends_with('S') && spells(opcode.substr(0, opcode.size() - 1))));
}

std::vector<const Expression*> Scene::suspects() const {
  if (const python::Statement* statement = script.statement_at(line)) {
    return statement->body.flattened();
  }
  const std::vector<const Expression*> all = expressions();
  std::vector<const Expression*> spelled;
  std::ranges::copy_if(all, std::back_inserter(spelled), [&](const Expression* expression) {
    return spells_opcode(*expression) && values.tensor(expression);
  });
  return spelled.empty() ? all : spelled;
}

std::string Scene::messages() const {
  constexpr std::size_t k_detail_records = 6;
  std::string all = finding.message;
  for (std::size_t i = 0; i < std::min(finding.cascade.size(), k_detail_records); ++i) {
    all.append("\n").append(finding.cascade[i].message);
  }
  return all;
}

std::string Scene::text(const Expression& expression) const {
  return std::string(script.text(expression.span));
}

std::string Scene::api(std::string_view name, const std::string& file) const {
  return std::string(sources.file(file.empty() ? place.file : file).alias_of("pypto"))
      .append(".")
      .append(name);
}

std::string Scene::api(graph::Dtype dtype, const std::string& file) const {
  return api("DT_" + std::string(name_of(dtype)), file);
}

std::int64_t Scene::capacity(std::string_view memory) const {
  if (const auto stated = parse_integer<std::int64_t>(finding.fact("limit"));
      stated && finding.fact("memory") == memory) {
    return *stated;
  }
  // A kernel may be compiled for another chip than the machine's.
  const auto real = trace.memories.find(memory);
  return real != trace.memories.end() && chip == knowledge::Chip(trace.chip) ? real->second
                                                                             : chip.capacity(memory);
}

Core core_of(const Step& step) {
  if (is_listed("products", step.name)) {
    return Core::cube;
  }
  const bool reinterprets = step.name == "view" && step.argument("dtype") != nullptr;
  const bool has_tensor = step.result.kind == Value::Kind::tensor || !step.tensors().empty();
  return reinterprets || (has_tensor && !is_listed("moves", step.name)) ? Core::vector : Core::none;
}

std::string shape_text(const Value& tensor) {
  return tensor.shape.empty() ? "?" : "[" + comma_list(tensor.shape) + "]";
}

}  // namespace ptodiag::analyse
