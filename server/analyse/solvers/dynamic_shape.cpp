#include "analyse/script/solver.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using Kind = Expression::Kind;

/// How much of a dynamic axis one turn of the suggested loop takes.
constexpr int k_block = 32;

/// The pieces of a loop over the dynamic axis of a tensor whose other axes are known.
class BlockLoop {
public:
  BlockLoop(const Scene& scene, std::string name, graph::Shape shape)
      : m_scene(scene), m_name(std::move(name)), m_shape(std::move(shape)) {}

  std::string header() const {
    return fmt::format("for block in {}(({} + {}) // {}):", m_scene.api("loop"), length(), k_block - 1,
                       k_block);
  }

  std::string offsets() const {
    return list(graph::Shape(m_shape.size(), 0), fmt::format("block * {}", k_block));
  }

  std::string view(std::string_view tensor) const {
    return fmt::format("{}({}, {}, {}, valid_shape={})", m_scene.api("view"), tensor,
                       list(m_shape, std::to_string(k_block)), offsets(),
                       list(m_shape, fmt::format("({} - block * {}).min({})", length(), k_block, k_block)));
  }

private:
  std::size_t axis() const { return std::ranges::find(m_shape, k_unknown) - m_shape.begin(); }
  std::string length() const { return fmt::format("{}.shape[{}]", m_name, axis()); }

  std::string list(const graph::Shape& numbers, const std::string& on_dynamic_axis) const {
    std::vector<std::string> items;
    for (const std::int64_t number : numbers) {
      items.push_back(items.size() == axis() ? on_dynamic_axis : std::to_string(number));
    }
    return "[" + join(items, ", ") + "]";
  }

  const Scene& m_scene;
  std::string m_name;
  graph::Shape m_shape;
};

/// Rewrites `out[:] = <elementwise ops on tensors of one shape>`, for which blocks give the same result.
void wrap_in_loop(const Scene& scene, const python::Statement& statement, const graph::Shape& shape,
                  const BlockLoop& loop, Solution& solution) {
  const Expression& body = statement.body;
  if (!body.is_operation("=") || !scene.text(body.parts[0]).ends_with("[:]") ||
      statement.line != statement.last_line) {
    return;
  }
  const Expression& value = body.parts[1];
  std::vector<const Expression*> tensors;
  for (const Expression* part : value.flattened()) {
    const auto tensor = scene.values.tensor(part);
    if ((tensor && tensor->shape != shape) || part->is_call("softmax") || part->is_call("transpose") ||
        is_matmul(*part)) {
      return;
    }
    if (tensor && part->kind == Kind::name) {
      tensors.push_back(part);
    }
  }
  const std::size_t begin = scene.script.span_of_line(statement.line).begin;
  const std::string indent(scene.script.text({begin, body.span.begin}));
  solution.replace(python::Span{body.span.begin, value.span.begin},
                   fmt::format("{}\n{}    {}(", loop.header(), indent, scene.api("assemble")));
  for (const Expression* tensor : tensors) {
    solution.replace(tensor->span, loop.view(tensor->text));
  }
  solution.replace(python::Span{value.span.end, value.span.end},
                   fmt::format(", {}, {})", loop.offsets(), body.parts[0].text));
}

std::optional<Solution> solve_dynamic_shape(const Scene& scene) {
  const python::Statement* statement = scene.script.statement_at(scene.line);
  Solution solution(scene);
  for (const Expression* op :
       statement != nullptr ? statement->body.flattened() : std::vector<const Expression*>()) {
    if (op->is_call("range") && statement->keyword == "for") {
      solution.state =
          say("fixes.symbolic_range", {{"line", op->line}, {"call", shorten(scene.text(*op), 80)}});
      solution.advise(op->line, say("fixes.use_loop", {{"call", scene.api("loop")}}));
      solution.replace(op->parts[0].span, scene.api("loop"));
      return solution;
    }
    for (const Expression* operand : scene.values.tensor_operands(*op)) {
      const TensorValue tensor = scene.values.described(operand);
      if (!tensor.is_dynamic || scene.values.described(op).core == Core::none) {
        continue;
      }
      const std::string name = scene.text(*operand);
      solution.state =
          say("fixes.dynamic_operand", {{"line", op->line}, {"name", name}, {"shape", tensor.shape_text()}});
      solution.blame(op->line, say("fixes.creates_op"));
      solution.blame(tensor.line, say("fixes.defines", {{"name", name}}));
      if (std::ranges::count(tensor.shape, k_unknown) == 1) {
        const BlockLoop loop(scene, name, tensor.shape);
        solution.advise(
            op->line, say("fixes.loop_over_blocks",
                          {{"loop", loop.header()}, {"view", loop.view(name)}, {"offsets", loop.offsets()}}));
        wrap_in_loop(scene, *statement, tensor.shape, loop, solution);
      }
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_dynamic_shape_solver({"dynamic-shape", solve_dynamic_shape});

}  // namespace
}  // namespace ptodiag::analyse
