#include "analyse/script/solver.hpp"
#include "analyse/script/writes.hpp"
#include "analyse/solvers/operands.hpp"
#include "analyse/solvers/shapes.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace ptodiag::analyse {
namespace {

/// How much of a dynamic axis one turn of the suggested loop takes.
constexpr int k_block = 32;

std::string bracketed(const std::vector<std::string>& items) {
  return "[" + join(items, ", ") + "]";
}

/// The pieces of a loop over the one dynamic axis of a tensor.
class BlockLoop {
public:
  BlockLoop(const Scene& scene, const std::string& name, const graph::Shape& shape)
      : m_scene(scene),
        m_axis(std::ranges::find(shape, k_unknown) - shape.begin()),
        m_length(fmt::format("{}.shape[{}]", name, m_axis)),
        m_index(unused("block")) {}

  std::size_t axis() const { return m_axis; }

  std::string header() const {
    return fmt::format("for {} in {}(({} + {}) // {}):", m_index, api("loop"), m_length, k_block - 1,
                       k_block);
  }

  std::string offsets(std::size_t rank) const {
    std::vector<std::string> items(rank, "0");
    items.at(m_axis) = fmt::format("{} * {}", m_index, k_block);
    return bracketed(items);
  }

  std::string view(const std::string& tensor, std::size_t rank) const {
    std::vector<std::string> shape;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      shape.push_back(axis == m_axis ? std::to_string(k_block) : fmt::format("{}.shape[{}]", tensor, axis));
    }
    std::vector<std::string> valid = shape;
    valid.at(m_axis) = fmt::format("({} - {} * {}).min({})", m_length, m_index, k_block, k_block);
    return fmt::format("{}({}, {}, {}, valid_shape={})", api("view"), tensor, bracketed(shape), offsets(rank),
                       bracketed(valid));
  }

  std::string api(std::string_view name) const { return m_scene.api(name, m_scene.call.defined_at.file); }

  /// A name that the kernel does not use.
  std::string unused(std::string name) const {
    const std::vector<Code> body = body_of_kernel(m_scene);
    const auto has_it = [&](const Code& statement) {
      return std::ranges::count(statement.flattened(), name, &Code::text) > 0;
    };
    while (std::ranges::any_of(body, has_it)) {
      name += '_';
    }
    return name;
  }

private:
  const Scene& m_scene;
  std::size_t m_axis;
  std::string m_length;
  std::string m_index;
};

/// Tells whether code computes each index of an axis from that index alone, so that blocks give the same
/// result.
class AxisCheck {
public:
  AxisCheck(const Scene& scene, std::size_t axis, std::size_t rank)
      : m_scene(scene), m_axis(axis), m_rank(rank) {}

  bool passes(const std::vector<Code>& statements, int depth = 0) const {
    return !statements.empty() && std::ranges::all_of(statements, [&](const Code& body) {
      const std::string& keyword = body.statement().keyword;
      return keyword == "def" ||
             ((keyword.empty() || keyword == "return") && (depth == 0 || !write_of(body)) &&
              std::ranges::all_of(body.flattened(), [&](const Code& part) { return passes(part, depth); }));
    });
  }

private:
  static constexpr int k_max_depth = 4;

  bool is_other_axis(const Code& axis) const {
    const Value value = value_of(m_scene, axis);
    const auto index = axis_index(&value, m_rank);
    return index && *index != m_axis;
  }

  /// A matmul keeps the rows of its left operand apart, if its right one is a parameter without dynamic axes.
  bool is_by_rows(const Code& right) const {
    const Value weight = value_of(m_scene, right);
    return m_axis + 1 < m_rank && right->kind == Expression::Kind::name && !weight.shape.empty() &&
           weight.producer < 0 && std::ranges::count(weight.shape, k_unknown) == 0;
  }

  bool passes(const Code& code, int depth) const {
    const std::string& name = code->text;
    if (code->kind == Expression::Kind::attribute && name == "shape") {
      return code.parent()->kind == Expression::Kind::subscript && is_other_axis(code.parent().part(1));
    }
    if (code->kind == Expression::Kind::subscript) {
      const std::vector<Code> indices = code.arguments();
      const bool is_slice =
          std::ranges::any_of(indices, [](const Code& index) { return index->is_operation(":"); });
      return (!is_slice && value_of(m_scene, code.part(0)).kind != Value::Kind::tensor) ||
             (m_axis == 0 && !indices.empty() &&
              (indices[0].text() == ":" || (indices[0]->is_ellipsis() && indices.size() <= m_rank))) ||
             code.text().ends_with("[:]");
    }
    if (code->is_operation("@")) {
      return is_by_rows(code.part(1));
    }
    if (code->kind != Expression::Kind::call) {
      return true;
    }
    if (const std::vector<Code> helper = helper_called(m_scene, code); !helper.empty()) {
      return depth < k_max_depth && passes(helper, depth + 1);
    }
    const int shift = code.receiver().is_pypto() ? 0 : 1;
    if (const Yaml& position = operations()["axis_positions"][name]) {
      const Expression* axis = code->argument(parse_integer(position.str()).value_or(1) - shift, "dim");
      return axis != nullptr ? is_other_axis(code.with(axis)) : name != "concat" && m_axis + 1 < m_rank;
    }
    if (name == "matmul") {
      return code->argument(-1, "a_trans") == nullptr &&
             is_by_rows(code.with(code->argument(1 - shift, "mat2")));
    }
    const bool is_static = code.receiver().text() == "math" || name.starts_with("set_") || name == "float";
    const Value object = value_of(m_scene, shift == 0 ? code.part(1) : code.receiver());
    const bool reshapes_constant = is_listed("rearrangements", name) && object.producer < 0 &&
                                   !object.shape.empty() && std::ranges::count(object.shape, k_unknown) == 0;
    return is_static || reshapes_constant || is_listed("elementwise", name) ||
           is_listed("comparisons", name) || name == "cast" || name == "where" || name == "move" ||
           (name == "rms_norm" && m_axis + 1 < m_rank);
  }

  const Scene& m_scene;
  std::size_t m_axis;
  std::size_t m_rank;
};

/// Puts the kernel's statements, from the first that has a dynamic parameter, into the loop.
class LoopEdit {
public:
  LoopEdit(const Scene& scene, const BlockLoop& loop, const python::Parameter& walked)
      : m_scene(scene), m_loop(loop), m_walked(walked), m_body(body_of_kernel(scene)) {
    const auto has_dynamic = [&](const Code& statement) {
      return std::ranges::any_of(statement.flattened(),
                                 [&](const Code& part) { return dynamic(part) != nullptr; });
    };
    m_body.erase(m_body.begin(), std::ranges::find_if(m_body, has_dynamic));
  }

  /// Leaves `change` alone unless the loop is certain to compute the same.
  void add_to(Change& change) && {
    Change edited = change;
    if (!AxisCheck(m_scene, m_loop.axis(), m_walked.declared.shape.size()).passes(m_body) ||
        !std::ranges::all_of(m_body, [&](const Code& statement) { return edit(statement, edited); }) ||
        std::ranges::any_of(m_read, [&](const auto* read) { return m_written.contains(read); }) ||
        m_written.empty()) {
      return;
    }
    const python::Script& script = m_body[0].script();
    const python::Statement& first = m_body[0].statement();
    const std::string indent(script.line_text(first.line).substr(0, first.indent));
    const std::string step = indent.starts_with('\t') ? "\t" : "    ";
    std::string opening = indent + m_loop.header() + "\n";
    for (const python::Parameter* read : m_read) {
      opening += fmt::format("{}{}{} = {}\n", indent, step, block_of(*read),
                             m_loop.view(read->name, read->declared.shape.size()));
    }
    for (int line = first.line; line <= m_body.back().statement().last_line; ++line) {
      const std::size_t begin = script.span_of_line(line).begin;
      if (!trim(script.line_text(line)).empty()) {
        edited.replace(extent_of(script, {begin, begin}), std::exchange(opening, "") + step);
      }
    }
    change = edited;
  }

private:
  const python::Parameter* dynamic(const Code& code) const {
    const auto found = std::ranges::find(m_scene.call.parameters, code->text, &python::Parameter::name);
    const bool is_keyword =
        code.parent()->is_operation("=") && code.parent().parent() && code.parent().part(0) == code;
    return code->kind == Expression::Kind::name && found != m_scene.call.parameters.end() &&
                   found->declared.is_dynamic && !is_keyword
               ? &*found
               : nullptr;
  }

  std::string block_of(const python::Parameter& parameter) const {
    return m_loop.unused(parameter.name + "_block");
  }

  /// Dynamic on the same axis alone, and as long on it.
  bool is_like_walked(const python::Parameter& other) const {
    const graph::Shape& shape = other.declared.shape;
    const std::size_t axis = m_loop.axis();
    const auto length = [&](const python::Parameter& each) {
      return axis < each.given.shape.size() ? each.given.shape[axis] : 0;
    };
    return std::ranges::count(shape, k_unknown) == 1 && axis < shape.size() && shape[axis] == k_unknown &&
           shape.size() == m_walked.declared.shape.size() && length(other) == length(m_walked);
  }

  bool edit(const Code& statement, Change& change) {
    const auto write = write_of(statement);
    if (write) {
      const python::Parameter* target = dynamic(write->target);
      if (!write->is_whole || target == nullptr || !is_like_walked(*target)) {
        return false;
      }
      m_written.insert(target);
      const python::Script& script = statement.script();
      change.replace(extent_of(script, {statement->span.begin, write->source->span.begin}),
                     m_loop.api("assemble") + "(");
      change.replace(extent_of(script, {write->source->span.end, statement->span.end}),
                     fmt::format(", {}, {})", m_loop.offsets(target->declared.shape.size()), target->name));
    }
    for (const Code& part : (write ? write->source : statement).flattened()) {
      const python::Parameter* read = dynamic(part);
      if (read != nullptr && !is_like_walked(*read)) {
        return false;
      }
      if (read != nullptr) {
        m_read.insert(read);
        change.replace(part.extent(), block_of(*read));
      }
    }
    return true;
  }

  const Scene& m_scene;
  const BlockLoop& m_loop;
  const python::Parameter& m_walked;
  std::vector<Code> m_body;
  std::set<const python::Parameter*> m_read;
  std::set<const python::Parameter*> m_written;
};

/// The view that a loop already takes of a like tensor, taken of `tensor` too.
std::string view_like_others(const Scene& scene, const Step& user, const Value& tensor) {
  std::string text;
  for (const Step& step : scene.call.steps) {
    const std::vector<const Value*> viewed = step.tensors();
    const Extent& call = step.callers.size() > user.callers.size()
                             ? step.callers[step.callers.size() - user.callers.size() - 1]
                             : step.at;
    const Code code = Code::at(scene, call);
    if ((step.name != "view" && step.name != "getitem") || viewed.empty() ||
        viewed[0]->shape != tensor.shape || !code || call.file != user.at.file ||
        code.script().function_at(call.line) != code.script().function_at(user.at.line)) {
      continue;
    }
    // The first tensor that the call names is the one viewed.
    for (const Code& part : code.flattened()) {
      if (part->kind == Expression::Kind::name && value_of(scene, part).shape == tensor.shape) {
        text =
            code.text().replace(part->span.begin - code->span.begin, part.text().size(), scene.text(tensor));
        break;
      }
    }
  }
  return text;
}

std::optional<Solution> check_operands(const Scene& scene, const Step& step) {
  const std::vector<const Value*> operands = step.tensors();
  const auto found = std::ranges::find_if(operands, &Value::is_dynamic);
  if (found == operands.end() || core_of(step) == Core::none || write_of(step)) {
    return std::nullopt;
  }
  const Value& tensor = **found;
  const std::string name = name_in_code(scene, tensor);
  Solution solution(scene);
  solution.state =
      say("fixes.dynamic_operand", {{"line", step.at.line}, {"name", name}, {"shape", shape_text(tensor)}});
  solution.blame(step.at.place(), say("fixes.creates_op"));
  solution.blame(scene.maker_of(tensor).place(), say("fixes.defines", {{"name", name}}));
  const auto walked = std::ranges::find_if(scene.call.parameters, [&](const python::Parameter& parameter) {
    return parameter.declared.shape == tensor.shape && (parameter.name == name || !step.callers.empty());
  });
  if (const std::string view = view_like_others(scene, step, tensor); !view.empty()) {
    rewrite(solution, Code::of(scene, tensor), view);
  } else if (std::ranges::count(tensor.shape, k_unknown) == 1) {
    const std::string& whole = walked != scene.call.parameters.end() ? walked->name : name;
    const BlockLoop loop(scene, whole, tensor.shape);
    const std::size_t rank = tensor.shape.size();
    solution.advise(
        (step.callers.empty() ? step.at : step.callers.back()).place(),
        say("fixes.loop_over_blocks",
            {{"loop", loop.header()}, {"view", loop.view(whole, rank)}, {"offsets", loop.offsets(rank)}}));
    if (walked != scene.call.parameters.end()) {
      LoopEdit(scene, loop, *walked).add_to(solution);
    }
  }
  return solution;
}

/// The most that a length which ends a loop can be: the constant in its `min`, else the stride of its offset.
std::string bound_of(const Scene& scene, const Code& length, const Code& offset) {
  const auto resolved = [](const Code& code) { return code.definition() ? code.definition() : code; };
  const auto constant_among = [&](const std::vector<Code>& parts) {
    const auto found = std::ranges::find(parts, Value::Kind::integer,
                                         [&](const Code& part) { return value_of(scene, part).kind; });
    return found == parts.end() ? "" : found->text();
  };
  const Code start = resolved(offset);
  const Code end = resolved(length);
  const std::string stride = start->is_operation("*") ? constant_among({start.part(0), start.part(1)}) : "";
  std::string bound;
  for (const Code& part : end->is_call("min") ? end.arguments() : std::vector<Code>()) {
    const bool is_sum = part->is_operation("+") && part.part(0).text() == offset.text();
    bound = bound.empty() ? constant_among({is_sum ? part.part(1) : part}) : bound;
  }
  return !end->is_call("min") && !resolved(end.part(0))->is_call("min") ? "" : bound.empty() ? stride : bound;
}

/// A view or a slice whose length is known only at run time becomes a whole block with a valid shape.
std::optional<Solution> check_view(const Scene& scene, const Step& step) {
  const Code code = Code::at(scene, step.at);
  const bool is_slice = step.name == "getitem" && code->kind == Expression::Kind::subscript &&
                        scene.finding.facts.contains("symbolic_slice");
  const Value* given =
      step.name == "view" && step.argument("valid_shape") == nullptr ? step.argument("shape") : nullptr;
  if (!is_slice &&
      (given == nullptr || std::ranges::count(given->items, Value::Kind::symbol, &Value::kind) == 0)) {
    return std::nullopt;
  }
  Solution solution(scene);
  solution.state = say("fixes.symbolic_length",
                       {{"line", step.at.line}, {"code", shorten(code.text(), k_max_name_bytes * 2)}});
  solution.blame(step.at.place(), say("fixes.creates_op"));
  const std::string tensor = scene.text(*step.tensors().at(0));
  const Value* starts = step.argument("offsets");
  std::vector<std::string> shape;
  std::vector<std::string> offsets;
  std::vector<std::string> valid;
  for (std::size_t axis = 0; axis < step.tensors()[0]->shape.size(); ++axis) {
    const Code range = code.part(axis + 1);
    if (is_slice ? range && !range->is_operation(":")
                 : starts == nullptr || axis >= std::min(starts->items.size(), given->items.size())) {
      return solution;
    }
    const Code start = is_slice ? range.part(0) : Code::of(scene, starts->items[axis]);
    const Code end = is_slice ? range.part(1) : Code::of(scene, given->items[axis]);
    const std::string stop =
        end.text().empty() ? fmt::format("{}.shape[{}]", as_operand(tensor), axis) : end.text();
    offsets.push_back(start.text().empty() ? "0" : start.text());
    valid.push_back(is_slice && offsets.back() != "0" ? stop + " - " + start.operand() : stop);
    const Value length = is_slice ? value_of(scene, end) : given->items[axis];
    shape.push_back(length.kind == Value::Kind::symbol ? bound_of(scene, end, start) : valid.back());
  }
  if (std::ranges::count(shape, "") == 0) {
    rewrite(solution, code,
            fmt::format("{}({}, {}, {}, valid_shape={})", scene.api("view", step.at.file), tensor,
                        bracketed(shape), bracketed(offsets), bracketed(valid)));
  }
  return solution;
}

/// Only a reshape in place takes a dynamic axis.
std::optional<Solution> check_dynamic_reshape(const Scene& scene, const Step& step) {
  const Value* shape = step.name == "reshape" && scene.is_live ? step.argument("shape") : nullptr;
  const Value* in_place = step.argument("inplace");
  if (shape == nullptr || step.tensors().empty() || !step.tensors()[0]->is_dynamic ||
      (in_place != nullptr && in_place->integer != 0)) {
    return std::nullopt;
  }
  const Value& tensor = *step.tensors()[0];
  Solution solution(scene);
  solution.state =
      say("fixes.dynamic_operand",
          {{"line", step.at.line}, {"name", name_in_code(scene, tensor)}, {"shape", shape_text(tensor)}});
  solution.blame(step.at.place(), say("fixes.reshapes"));
  if (std::ranges::count(shape->items, -1, &Value::integer) == 0) {
    pass_argument(scene, step, "inplace", "True", solution);
  }
  return solution;
}

std::optional<Solution> solve_dynamic_shape(const Scene& scene) {
  for (const Step* step : scene.suspect_steps()) {
    for (const auto check : {check_view, check_dynamic_reshape, check_operands}) {
      if (auto solution = check(scene, *step)) {
        return solution;
      }
    }
  }
  return std::nullopt;
}

const Registration k_dynamic_shape_solver({.name = "dynamic-shape",
                                           .solve = solve_dynamic_shape,
                                           .examines_raise = true});

}  // namespace
}  // namespace ptodiag::analyse
