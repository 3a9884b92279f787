#include "analyse/script/code.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <ranges>

namespace ptodiag::analyse {
namespace {

using Form = Expression::Kind;

constexpr int k_max_definitions = 8;
constexpr std::size_t k_max_advised_bytes = 240;

bool is_one_of(const Expression& operation, std::string_view symbols) {
  return operation.kind == Form::operation && contains(symbols, " " + operation.text + " ");
}

std::vector<Code> statements_of(const python::Script& script, int line) {
  std::vector<Code> found;
  const python::Function* function = script.function_at(line);
  for (const python::Statement& statement :
       function != nullptr ? script.statements(function) : std::span<const python::Statement>()) {
    if (statement.keyword == "def" || !found.empty()) {
      found.emplace_back(script, &statement.body);
    }
  }
  return found;
}

/// As it was when the function that holds `code` raised.
const Value* variable_at(const Scene& scene, const Code& code) {
  const Code raising = Code::raising(scene);
  if (!raising || &raising.script() != &code.script() ||
      code.script().function_at(code->line) != code.script().function_at(raising->line)) {
    return nullptr;
  }
  const std::vector<Value>& variables = scene.call.failure->variables;
  const auto found = std::ranges::find(variables, code.text(), &Value::name);
  return found != variables.end() && found->kind != Value::Kind::other ? &*found : nullptr;
}

/// What a step made of it, or was given for it, or what the failing statement saw under its name.
const Value* seen_value(const Scene& scene, const Code& code) {
  const Extent at = code.extent();
  const auto is_here = [&](const Extent& extent) {
    return extent.file == at.file && extent.line == at.line && Code::at(scene, extent) == code;
  };
  const Value* variable = variable_at(scene, code);
  if (variable != nullptr && &Code::raising(scene).statement() == &code.statement()) {
    return variable;
  }
  for (const Step& step : scene.call.steps | std::views::reverse) {
    if (step.result.kind != Value::Kind::other && is_here(step.at)) {
      return &step.result;
    }
    for (const Value& argument : step.arguments) {
      if (!argument.origin.empty() && !is_listed("variadic", argument.name) && is_here(argument.origin[0])) {
        return &argument;
      }
    }
  }
  return variable;
}

class Evaluator {
public:
  explicit Evaluator(const Scene& scene) : m_scene(scene) {}

  Value of(const Code& code) {
    if (const Value* seen = code ? seen_value(m_scene, code) : nullptr) {
      return *seen;
    }
    switch (code->kind) {
      case Form::number:
        return number(code->text);
      case Form::string:
        return {.kind = Value::Kind::text, .text = code->text};
      case Form::name:
        return named(code);
      case Form::sequence:
        return {.kind = Value::Kind::list, .items = each(code, 0)};
      case Form::attribute:
        return attribute(code);
      case Form::subscript:
        return item(code);
      case Form::operation:
        return combined(code, each(code, 0));
      case Form::call:
        return called(code);
      default:
        return {};
    }
  }

private:
  static Value number(const std::string& text) {
    const auto integer = parse_integer<std::int64_t>(text);
    return {.kind = integer ? Value::Kind::integer : Value::Kind::number,
            .text = text,
            .integer = integer.value_or(0)};
  }

  std::vector<Value> each(const Code& code, std::size_t first) {
    std::vector<Value> values;
    for (std::size_t index = first; index < code->parts.size(); ++index) {
      const Code part = code.part(index);
      values.push_back(of(part->is_operation("=") ? part.part(1) : part));
    }
    return values;
  }

  Value named(const Code& name) {
    if (name->text == "True" || name->text == "False" || name->text == "None") {
      return {.kind = name->text == "None" ? Value::Kind::none : Value::Kind::flag,
              .text = name->text,
              .integer = name->text == "True" ? 1 : 0};
    }
    const Code definition = name.definition();
    const bool is_declared = !definition || definition.statement().keyword == "def";
    const auto parameter = std::ranges::find(m_scene.call.parameters, name->text, &python::Parameter::name);
    if (is_declared && parameter != m_scene.call.parameters.end() &&
        name.place().file == m_scene.call.defined_at.file) {
      Value tensor = parameter->declared.shape.empty() ? parameter->given : parameter->declared;
      tensor.dtype = tensor.dtype.empty() ? parameter->given.dtype : tensor.dtype;
      return tensor;
    }
    if (m_definitions >= k_max_definitions) {
      return {};
    }
    ++m_definitions;
    return of(definition);
  }

  Value attribute(const Code& code) {
    if (code.is_pypto()) {
      return {.kind = Value::Kind::enumerator, .text = code->text};
    }
    const Value object = of(code.part(0));
    Value value;
    if (object.kind == Value::Kind::tensor && code->text == "dtype") {
      value = {.kind = Value::Kind::enumerator, .text = "DT_" + object.dtype};
    } else if (object.kind == Value::Kind::tensor && code->text == "shape") {
      value.kind = Value::Kind::list;
      for (const std::int64_t length : object.shape) {
        value.items.push_back(length < 0 ? Value{.kind = Value::Kind::symbol}
                                         : number(std::to_string(length)));
      }
    }
    return value;
  }

  Value item(const Code& code) {
    const Value whole = of(code.part(0));
    const Value index = of(code.part(1));
    const std::int64_t size = std::ssize(whole.items);
    if (index.kind == Value::Kind::integer && index.integer >= -size && index.integer < size) {
      return whole.items[static_cast<std::size_t>((index.integer + size) % size)];
    }
    return whole.kind == Value::Kind::tensor ? Value{.kind = whole.kind, .dtype = whole.dtype} : Value();
  }

  /// An operation, or an elementwise call.
  static Value combined(const Code& code, const std::vector<Value>& operands) {
    Value result;
    for (const Value& operand : operands) {
      if (operand.kind == Value::Kind::tensor) {
        const bool is_larger = std::pair(operand.shape.size(), graph::element_count(operand.shape)) >
                               std::pair(result.shape.size(), graph::element_count(result.shape));
        result = {.kind = operand.kind,
                  .shape = is_larger || operand.is_dynamic ? operand.shape : result.shape,
                  .dtype = is_one_of(*code, " < > <= >= == != ") ? "BOOL" : operand.dtype};
      } else if (operand.kind == Value::Kind::symbol && result.kind != Value::Kind::tensor) {
        result.kind = operand.kind;
      }
    }
    if (code->is_operation("@")) {
      result.shape.clear();
    }
    if (result.kind != Value::Kind::other || code->kind != Form::operation) {
      return result;
    }
    if (code->is_operation("-") && code->parts[0].kind == Form::nothing && !operands[1].text.empty()) {
      return number("-" + operands[1].text);
    }
    const auto is_kind = [&](Value::Kind kind) { return std::ranges::count(operands, kind, &Value::kind); };
    if (is_kind(Value::Kind::number) > 0 || code->is_operation("/")) {
      result.kind = Value::Kind::number;
      const auto left = parse_double(operands[0].text);
      const auto right = parse_double(operands[1].text);
      result.text = code->is_operation("/") && left && right ? std::to_string(*left / *right) : "";
    }
    return result;
  }

  Value called(const Code& call) {
    std::vector<Value> operands = each(call, 1);
    if (!call.receiver().is_pypto()) {
      operands.insert(operands.begin(), of(call.receiver()));
      if (operands[0].kind != Value::Kind::tensor) {
        return {};
      }
    }
    Value result = combined(call, operands);
    if (call->text == "cast" && operands.size() > 1) {
      result.dtype = replace_all(operands[1].text, "DT_", "");
    } else if (!is_listed("elementwise", call->text)) {
      const auto read = Values(call.script()).tensor(&*call);
      const bool has_dtype = read && read->dtype != graph::Dtype::unknown;
      result.kind = read ? Value::Kind::tensor : result.kind;
      result.shape = read ? read->shape : graph::Shape();
      result.dtype = has_dtype ? name_of(read->dtype) : "";
    }
    return result;
  }

  const Scene& m_scene;
  int m_definitions = 0;
};

}  // namespace

Code Code::at(const Scene& scene, const Extent& extent) {
  const python::Script& script = scene.sources.file(extent.file);
  const python::Statement* statement = extent.is_exact() ? script.statement_at(extent.line) : nullptr;
  const python::Span wanted = span_of(script, extent);
  for (const Code& part :
       statement != nullptr ? Code(script, &statement->body).flattened() : std::vector<Code>()) {
    if (part->kind != Form::nothing && part->span.begin <= wanted.begin && wanted.end <= part->span.end) {
      return part;
    }
  }
  return {};
}

Code Code::of(const Scene& scene, const Value& value) {
  return value.origin.empty() ? Code() : at(scene, value.origin[0]);
}

Code Code::raising(const Scene& scene) {
  const auto& failure = scene.call.failure;
  return failure && !failure->stack.empty() ? at(scene, failure->stack[0]) : Code();
}

const Expression& Code::operator*() const {
  static const Expression nothing;
  return m_node != nullptr ? *m_node : nothing;
}

Code Code::part(std::size_t index) const {
  return index < (*this)->parts.size() ? with(&m_node->parts[index]) : Code();
}

std::vector<Code> Code::arguments() const {
  std::vector<Code> all;
  for (const Expression& given : (*this)->arguments()) {
    all.push_back(with(&given));
  }
  return all;
}

std::vector<Code> Code::flattened() const {
  std::vector<Code> all;
  for (const Expression* part : m_node != nullptr ? m_node->flattened() : std::vector<const Expression*>()) {
    all.push_back(with(part));
  }
  return all;
}

Code Code::parent() const {
  for (const Code& whole : (*this)->line > 0 ? with(&statement().body).flattened() : std::vector<Code>()) {
    if (std::ranges::any_of(whole->parts, [&](const Expression& part) { return &part == m_node; })) {
      return whole;
    }
  }
  return {};
}

Code Code::receiver() const {
  return (*this)->kind == Form::call && part(0)->kind == Form::attribute ? part(0).part(0) : Code();
}

Code Code::definition() const {
  return (*this)->kind == Form::name ? with(m_script->definition(m_node->text, m_node->line)) : Code();
}

std::vector<Code> Code::uses() const {
  const Code assignment = parent();
  const Code name = assignment.part(0);
  std::vector<Code> found;
  if (!is_one_of(*assignment, " = += -= *= /= ") || assignment.parent() || name->kind != Form::name) {
    return found;
  }
  for (const Code& body : statements_of(*m_script, m_node->line)) {
    if (body->line <= statement().last_line) {
      continue;
    }
    for (const Code& part : body.flattened()) {
      const Code holder = part->kind == Form::name && part->text == name->text ? part.parent() : Code();
      if (part->kind == Form::name && part->text == name->text &&
          !(holder->is_operation("=") && holder.part(0) == part)) {
        found.push_back(part);
      }
    }
    if (body->is_operation("=") && body.part(0).text() == name->text &&
        body.statement().indent <= statement().indent) {
      break;
    }
  }
  return found;
}

Extent Code::extent() const {
  return (*this)->kind != Form::nothing ? extent_of(*m_script, m_node->span) : Extent();
}

std::string Code::text() const {
  return m_node != nullptr ? std::string(m_script->text(m_node->span)) : "";
}

std::string Code::operand() const {
  return as_operand(text());
}

bool Code::is_pypto() const {
  return (*this)->kind == Form::attribute
             ? part(0).is_pypto()
             : (*this)->kind == Form::name && m_node->text == m_script->alias_of("pypto");
}

std::string as_operand(const std::string& text) {
  // In brackets, so that it may span lines.
  const std::vector<python::Statement> parsed = python::parse_python("[" + text + "]");
  const std::vector<Expression>& items = parsed.at(0).body.parts;
  const bool is_operation = items.size() == 1 && items[0].kind == Form::operation;
  const bool is_bracketed = is_operation && items[0].parts[1].span.end < items[0].span.end;
  return is_operation && !is_bracketed ? "(" + text + ")" : text;
}

Value value_of(const Scene& scene, const Code& code) {
  return Evaluator(scene).of(code);
}

std::string shape_of(const Scene& scene, const Code& tensor) {
  const graph::Shape shape = value_of(scene, tensor).shape;
  for (const Code& part : tensor.flattened()) {
    if (part->kind == Form::name && !shape.empty() && value_of(scene, part).shape == shape) {
      return part.text() + ".shape";
    }
  }
  return tensor.operand() + ".shape";
}

std::vector<Code> body_of_kernel(const Scene& scene) {
  const Extent& header = scene.call.defined_at;
  std::vector<Code> body = statements_of(scene.sources.file(header.file), header.line);
  body.erase(body.begin(), body.begin() + (body.empty() ? 0 : 1));
  return body;
}

std::vector<Code> helper_called(const Scene& scene, const Code& call) {
  const auto& helpers = scene.call.helpers;
  if (const auto helper = std::ranges::find(helpers, call->text, &Extent::text); helper != helpers.end()) {
    return statements_of(scene.sources.file(helper->file), helper->line);
  }
  const python::Function* own = call && !call.receiver() ? call.script().helper_called(*call) : nullptr;
  return own != nullptr ? statements_of(call.script(), own->first_line) : std::vector<Code>();
}

void rewrite(Change& change, const Code& code, const std::string& text) {
  const Code holder = code.parent();
  const bool is_assigned = is_one_of(*holder, " += -= *= /= ") && holder.part(0) == code;
  const bool is_operand = (holder->kind == Form::operation && !is_one_of(*holder, " = : += -= *= /= ")) ||
                          (holder->kind != Form::sequence && holder.part(0) == code);
  const std::string written =
      is_assigned  ? code.text() + " = " + text + " " + holder->text[0] + " " + holder.part(1).operand()
      : is_operand ? as_operand(text)
                   : text;
  change.advise(code.place(), say("fixes.write", {{"call", shorten(written, k_max_advised_bytes)}}));
  change.replace(code->is_unpacking() ? Extent() : (is_assigned ? holder : code).extent(), written);
}

Change rewriting(const Scene& scene, const Code& code, const std::string& text, std::string meaning) {
  Change change(scene);
  change.meaning = std::move(meaning);
  rewrite(change, code, text);
  return change;
}

void offer(Solution& solution, std::vector<Change> changes) {
  if (changes.empty()) {
    return;
  }
  if (changes.size() == 1) {
    changes[0].meaning.clear();
  }
  static_cast<Change&>(solution) = changes[0];
  solution.alternatives.assign(changes.begin() + 1, changes.end());
}

}  // namespace ptodiag::analyse
