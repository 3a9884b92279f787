#include "analyse/script/read_kernel.hpp"

#include "analyse/script/script_values.hpp"
#include "analyse/script/sources.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace ptodiag::analyse {
namespace {

using python::Step;
using python::TileInForce;
using python::Value;
using Syntax = Expression::Kind;

class KernelReader {
public:
  KernelReader(const python::Script& script, const python::Function& kernel,
               const std::function<bool()>& should_stop)
      : m_script(script),
        m_kernel(kernel),
        m_should_stop(should_stop),
        m_values(script),
        m_prefix(std::string(script.alias_of("pypto")) + ".") {}

  std::optional<python::KernelCall> read() && {
    m_call.name = m_kernel.name;
    m_call.defined_at = extent_of(m_script, {m_script.span_of_line(m_kernel.first_line).begin,
                                             m_script.span_of_line(m_kernel.last_line).end});
    for (const python::Statement& statement : m_script.statements()) {
      const python::Function* owner = m_script.function_at(statement.line);
      if ((owner == nullptr || !owner->is_kernel) && statement.body.kind == Syntax::call &&
          statement.body.text.ends_with("_options")) {
        add_step(statement.body);
      }
    }
    add_function(m_kernel, 0);
    return m_should_stop() ? std::nullopt : std::optional(std::move(m_call));
  }

private:
  static constexpr int k_max_depth = 4;
  static constexpr std::size_t k_max_items = 32;

  Extent extent(const Expression& expression) const { return extent_of(m_script, expression.span); }

  void add_function(const python::Function& function, int depth) {
    for (const python::Statement& statement : m_script.statements(&function)) {
      if (m_should_stop()) {
        return;
      }
      if (statement.keyword == "def" || statement.keyword == "@") {
        if (depth == 0 && m_call.parameters.empty()) {
          add_header(statement);
        }
        continue;
      }
      const Expression& body = statement.body;
      for (const Expression* part : body.flattened()) {
        const python::Function* helper = m_script.helper_called(*part);
        if (helper != nullptr && helper->call_line == statement.line && !function.holds(helper->first_line) &&
            depth < k_max_depth) {
          add_function(*helper, depth + 1);
        }
        if (!body.is_operation("=") || part != body.parts.data()) {
          add_expression(*part);
        }
      }
    }
  }

  void add_header(const python::Statement& statement) {
    for (const Expression& given : statement.body.arguments()) {
      const Expression& declared = given.is_operation("=") ? given.parts[0] : given;
      if (statement.keyword == "@") {
        if (given.key().ends_with("_options")) {
          m_call.options.push_back(value_of(&given.parts[1], given.key()));
        }
      } else if (declared.is_operation(":")) {
        const Expression& annotation = declared.parts[1];
        m_call.parameters.push_back({.name = declared.parts[0].text,
                                     .declared = value_of(&annotation, ""),
                                     .lengths = value_of(annotation.argument(0, "shape"), "")});
      } else {
        m_call.parameters.push_back({.name = declared.text});
      }
    }
  }

  bool is_pyptos(const Expression& call) const {
    const Expression& callee = call.parts[0];
    return m_script.text(call.span).starts_with(m_prefix) ||
           (callee.kind == Syntax::attribute && m_values.tensor(callee.parts.data()));
  }

  void add_expression(const Expression& expression) {
    if (expression.kind == Syntax::call && !is_pyptos(expression) && !m_values.tensor(&expression)) {
      // Settings are looked for one helper deep.
      const python::Function* helper = m_script.helper_called(expression);
      if ((helper == nullptr || !m_kernel.holds(helper->call_line)) &&
          !is_listed("builtins", expression.text)) {
        m_call.steps.push_back({.at = extent(expression)});
      }
    } else if (expression.kind == Syntax::call ||
               (expression.is_operation("=") && expression.parts[0].kind == Syntax::subscript) ||
               (expression.kind != Syntax::name && m_values.tensor(&expression))) {
      add_step(expression);
    }
  }

  int add_step(const Expression& expression) {
    if (const auto known = m_steps.find(&expression); known != m_steps.end()) {
      return known->second;
    }
    const python::Statement& statement = *m_script.statement_at(expression.line);
    Step step{
        .at = extent(expression),
        .statement = extent_of(m_script, {m_script.span_of_line(statement.line).begin + statement.indent,
                                          m_script.span_of_line(statement.last_line).end})};
    expression.kind == Syntax::call ? read_call(expression, step) : read_operator(expression, step);
    step.result = m_values.tensor(&expression) ? value_of(&expression, "") : Value();

    const bool is_product = is_listed("products", step.name);
    const std::vector<TileInForce> tiles = step.name.starts_with("set_")
                                               ? std::vector<TileInForce>(1)
                                               : tiles_at("set_vec_tile_shapes", expression.line);
    const std::vector<TileInForce> cubes =
        is_product ? tiles_at("set_cube_tile_shapes", expression.line) : std::vector<TileInForce>(1);
    const int index = static_cast<int>(m_call.steps.size());
    for (const TileInForce& tile : is_product ? cubes : tiles) {
      step.vector_tile = is_product ? tiles[0] : tile;
      step.cube_tile = is_product ? tile : cubes[0];
      m_call.steps.push_back(step);
    }
    return m_steps[&expression] = index;
  }

  /// At least one.
  std::vector<TileInForce> tiles_at(std::string_view setter, int line) {
    std::vector<TileInForce> tiles;
    for (const Expression* use : m_script.settings_at(setter, line)) {
      if (use->kind != Syntax::call) {
        continue;
      }
      TileInForce& tile = tiles.emplace_back(TileInForce{.setter = add_step(*use)});
      for (const Value& sizes : m_call.step(tile.setter)->arguments) {
        if (sizes.name != "enable_split_k") {
          auto& numbers = tile.sizes.emplace_back();
          for (const Value& size : sizes.items) {
            numbers.push_back(size.kind == Value::Kind::integer ? std::max<std::int64_t>(size.integer, 0)
                                                                : k_unknown);
          }
        }
      }
    }
    tiles.resize(std::max<std::size_t>(tiles.size(), 1));
    return tiles;
  }

  void read_call(const Expression& call, Step& step) const {
    step.name = to_lower(call.text);
    const Expression* object = call.parts[0].kind == Syntax::attribute ? call.parts[0].parts.data() : nullptr;
    std::vector<std::string> names = operations()["parameters"][step.name].strings();
    if (names.empty()) {
      names = {"input", "other"};
    }
    if (is_listed("variadic", names[0]) && !m_values.tensor(object)) {
      step.arguments.push_back(positional_arguments(call, names[0]));
    } else {
      for (int position = 0; const std::string& name : names) {
        if (const Expression* given = m_values.argument(call, position++, name)) {
          step.arguments.push_back(given->is_unpacking() ? Value{.name = name}
                                                         : value_of(given, given == object ? "self" : name));
        }
      }
    }
    for (const Expression& given : call.arguments()) {
      if (!given.key().empty() && step.argument(given.key()) == nullptr) {
        step.arguments.push_back(entry_of(given, 0));
      } else if (given.is_unpacking() && step.name.ends_with("_options")) {
        std::ranges::move(value_of(&given.parts[1], "").items, std::back_inserter(step.arguments));
      }
    }
  }

  Value positional_arguments(const Expression& call, const std::string& name) const {
    Value list{.kind = Value::Kind::list, .name = name};
    for (const Expression& given : call.arguments()) {
      if (given.is_unpacking()) {
        return call.arguments().size() == 1 ? value_of(&given.parts[1], name) : Value{.name = name};
      }
      if (given.key().empty()) {
        list.items.push_back(value_of(&given, ""));
      }
    }
    return list;
  }

  void read_operator(const Expression& operation, Step& step) const {
    const bool is_write = operation.is_operation("=");
    if (is_write || operation.kind == Syntax::subscript) {
      const Expression& subscript = is_write ? operation.parts[0] : operation;
      Value key{.kind = Value::Kind::list, .name = "key"};
      for (const Expression& index : subscript.arguments()) {
        key.items.push_back(value_of(&index, ""));
      }
      step.name = is_write ? "setitem" : "getitem";
      step.arguments = {value_of(subscript.parts.data(), "self"),
                        subscript.arguments().size() == 1 ? value_of(&subscript.parts[1], "key") : key};
      if (is_write) {
        step.arguments.push_back(value_of(&operation.parts[1], "value"));
      }
      return;
    }
    const bool is_in_place = operation.text.ends_with('=');
    const bool is_reflected = !m_values.tensor(operation.parts.data());
    step.arguments = {value_of(&operation.parts[is_reflected ? 1 : 0], "self"),
                      value_of(&operation.parts[is_reflected ? 0 : 1], "other")};
    step.name = is_in_place ? "i" : is_reflected ? "r" : "";
    step.name += operations()["operators"][replace_all(operation.text, "=", "")].str();
  }

  /// `name=value` or `key: value`
  Value entry_of(const Expression& entry, int depth) const {
    Value value = value_of(&entry.parts[1], value_of(entry.parts.data(), "", depth).text, depth);
    value.name = entry.key().empty() ? value.name : entry.key();
    value.key_at = extent(entry.parts[0]);
    return value;
  }

  Value value_of(const Expression* use, std::string_view name, int depth = 0) const {
    Value value{.name = std::string(name)};
    if (use == nullptr || use->kind == Syntax::nothing) {
      value.kind = Value::Kind::none;
      return value;
    }
    const Expression& definition = *m_values.resolved(use);
    value.origin = {extent(*use)};
    if (const auto tensor = m_values.tensor(use)) {
      value.kind = Value::Kind::tensor;
      value.shape = tensor->shape;
      value.dtype = tensor->dtype == graph::Dtype::unknown ? "" : name_of(tensor->dtype);
      value.is_nz = tensor->is_nz;
      value.is_dynamic = tensor->is_dynamic;
      const auto producer = m_steps.find(&definition);
      value.producer = producer != m_steps.end() ? producer->second : -1;
      return value;
    }
    if (&definition != use) {
      value.origin.push_back(extent(definition));
    }
    read_scalar(definition, value);
    if (depth < k_max_depth) {
      read_items(definition, value, depth + 1);
    }
    return value;
  }

  void read_scalar(const Expression& definition, Value& value) const {
    const std::string& word = definition.text;
    value.text = word;
    value.is_literal = definition.parts.empty() || definition.parts[0].kind == Syntax::nothing;
    if (const auto integer = m_values.integer(&definition)) {
      value.kind = Value::Kind::integer;
      value.integer = *integer;
      value.text = std::to_string(*integer);
    } else if (definition.kind == Syntax::number || definition.kind == Syntax::string) {
      value.kind = definition.kind == Syntax::number ? Value::Kind::number : Value::Kind::text;
    } else if (word == "True" || word == "False" || word == "None") {
      value.kind = word == "None" ? Value::Kind::none : Value::Kind::flag;
      value.integer = word == "True" ? 1 : 0;
    } else if (const graph::Dtype dtype = m_values.dtype(&definition); dtype != graph::Dtype::unknown) {
      value.kind = Value::Kind::enumerator;
      value.text = "DT_" + std::string(name_of(dtype));
    } else if (definition.kind == Syntax::attribute && m_script.text(definition.span).starts_with(m_prefix)) {
      value.kind = Value::Kind::enumerator;
    } else {
      value.is_literal = false;
    }
  }

  void read_items(const Expression& definition, Value& value, int depth) const {
    const auto parts = std::span(definition.parts).first(std::min(definition.parts.size(), k_max_items));
    const auto hides_items = [](const Expression& part) { return part.is_unpacking() || part.is_ellipsis(); };
    if (definition.kind == Syntax::dict || definition.is_call("dict")) {
      value.kind = Value::Kind::dict;
      for (const Expression& entry : parts) {
        if (entry.is_operation(":") || entry.is_operation("=")) {
          value.items.push_back(entry_of(entry, depth));
        }
      }
    } else if (definition.is_operation(":") ||
               (definition.kind == Syntax::sequence && std::ranges::none_of(parts, hides_items))) {
      value.kind = definition.kind == Syntax::sequence ? Value::Kind::list : Value::Kind::slice;
      for (const Expression& item : parts) {
        value.items.push_back(value_of(&item, "", depth));
      }
    } else {
      for (const std::int64_t length : m_values.integers(&definition)) {
        value.kind = Value::Kind::list;
        value.items.push_back({.kind = length < 0 ? Value::Kind::other : Value::Kind::integer,
                               .text = std::to_string(length),
                               .integer = length});
      }
      return;
    }
    value.is_literal = true;
  }

  const python::Script& m_script;
  const python::Function& m_kernel;
  const std::function<bool()>& m_should_stop;
  Values m_values;
  std::string m_prefix;
  python::KernelCall m_call;
  std::map<const Expression*, int> m_steps;
};

}  // namespace

std::optional<python::KernelCall> read_kernel(const python::Script& script, const python::Function& kernel,
                                              const std::function<bool()>& should_stop) {
  return KernelReader(script, kernel, should_stop).read();
}

}  // namespace ptodiag::analyse
