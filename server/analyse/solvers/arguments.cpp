#include "analyse/script/solver.hpp"
#include "analyse/script/writes.hpp"
#include "analyse/solvers/signature.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

// Torch tensors that are not what a kernel declares.

namespace ptodiag::analyse {
namespace {

using graph::Shape;
using python::Parameter;

bool has_shape(const Shape& given, const Shape& declared) {
  return declared.empty() ||
         std::ranges::equal(given, declared, [](auto a, auto b) { return a == b || b < 0; });
}

bool is_taken(const Value& given, const Value& declared) {
  return has_shape(given.shape, declared.shape) && (declared.dtype.empty() || given.dtype == declared.dtype);
}

/// torch's name for a dtype.
std::string torch_word(const std::string& dtype, std::size_t spelling) {
  const std::vector<std::string> words = idioms()["torch_dtypes"][dtype].strings();
  return spelling < words.size() ? words[spelling] : "";
}

class ArgumentEdits {
public:
  ArgumentEdits(const Scene& scene, const Parameter& parameter)
      : m_scene(scene),
        m_parameter(parameter),
        m_given(parameter.given),
        m_declared(parameter.declared),
        m_code(Code::of(scene, parameter.given)),
        m_is_output(may_be_written(scene, parameter.name)) {}

  std::vector<Change> find() && {
    if (!is_taken(m_given, m_declared)) {
      swap();
    }
    if (!m_changes.empty()) {
      return std::move(m_changes);
    }
    if (!has_shape(m_given.shape, m_declared.shape)) {
      reshape();
    } else if (!is_taken(m_given, m_declared)) {
      convert();
    } else if (m_is_output) {
      // The kernel would fill a copy.
      m_changes.emplace_back(m_scene).advise(m_code.place(),
                                             say("fixes.contiguous_output", {{"name", m_parameter.name}}));
    } else {
      append(".contiguous()");
    }
    return std::move(m_changes);
  }

private:
  /// At the tensor's assignment if nothing else reads it, and otherwise in the call.
  void append(const std::string& suffix) {
    const Code definition = m_code.definition();
    const bool is_only_use =
        definition.uses() == std::vector{m_code} && definition.parent()->is_operation("=");
    const Code& code = is_only_use ? definition : m_code;
    if (code) {
      m_changes.push_back(rewriting(m_scene, code, code.operand() + suffix));
    }
  }

  void swap() {
    for (const Parameter& other : m_scene.call.parameters) {
      const Code code = Code::of(m_scene, other.given);
      if (other.given.kind == Value::Kind::tensor && code && m_code &&
          !is_taken(other.given, other.declared) && is_taken(other.given, m_declared) &&
          is_taken(m_given, other.declared)) {
        Change& change = m_changes.emplace_back(m_scene);
        change.meaning = other.name;
        change.advise(m_code.place(),
                      say("fixes.swap_arguments", {{"first", m_code.text()}, {"second", code.text()}}));
        change.replace(m_code.extent(), code.text());
        change.replace(code.extent(), m_code.text());
      }
    }
  }

  void reshape() {
    const Shape& given = m_given.shape;
    const Shape& declared = m_declared.shape;
    const auto without_ones = [](Shape shape) {
      std::erase(shape, 1);
      return shape;
    };
    Shape swapped = given;
    if (swapped.size() >= 2) {
      std::swap(swapped.back(), swapped[swapped.size() - 2]);
    }
    const Shape merged =
        given.empty()
            ? Shape()
            : Shape{graph::element_count(given) / std::max<std::int64_t>(given.back(), 1), given.back()};
    // A view of a contiguous tensor still is that tensor, so an output may be reshaped.
    if (m_is_output && !m_given.is_contiguous) {
      return;
    }
    if (given.size() > 2 && has_shape(merged, declared)) {
      append(".flatten(0, -2)");
    } else if (given.size() + 1 == declared.size() &&
               has_shape(without_ones(given), without_ones(declared))) {
      for (std::size_t axis = declared.size(); axis-- > 0 && m_changes.empty();) {
        Shape padded = given;
        padded.insert(padded.begin() + static_cast<std::ptrdiff_t>(axis), 1);
        has_shape(padded, declared) ? append(fmt::format(".unsqueeze({})", axis)) : void();
      }
    } else if (declared.size() == 1 && without_ones(given).size() == 1 &&
               has_shape(without_ones(given), declared)) {
      append(".reshape(-1)");
    } else if (!m_is_output && has_shape(swapped, declared)) {
      append(".transpose(-2, -1).contiguous()");
    }
  }

  /// Whichever of the two is narrower is widened, since nothing is lost that way.
  void convert() {
    const graph::Dtype given = parse_dtype(m_given.dtype);
    const graph::Dtype declared = parse_dtype(m_declared.dtype);
    if (m_is_output) {
      reallocate();
    } else if (holds_all(declared, given) && !torch_word(m_declared.dtype, 1).empty()) {
      append("." + torch_word(m_declared.dtype, 1) + "()");
    } else if (const Code annotation = Code::of(m_scene, m_declared); holds_all(given, declared)) {
      const Code dtype = annotation.with(annotation->argument(1, "dtype"));
      if (dtype.is_pypto()) {
        m_changes.push_back(rewriting(m_scene, dtype, m_scene.api(given, dtype.place().file)));
      }
    }
  }

  /// An output that is made for this call is made in the declared dtype.
  void reallocate() {
    const Code maker = m_code.definition() ? m_code.definition() : m_code;
    const std::string dtype = maker.receiver().text() + "." + torch_word(m_declared.dtype, 0);
    if (maker.receiver().text() != "torch" || dtype.ends_with('.') ||
        !(maker->text.starts_with("empty") || maker->text.starts_with("zeros"))) {
      return;
    }
    Change& change = m_changes.emplace_back(m_scene);
    change.advise(maker.place(),
                  say("fixes.pass_argument", {{"argument", "dtype=" + dtype}, {"name", maker->text}}));
    if (const Code given = maker.with(maker->argument(-1, "dtype"))) {
      change.replace(given->is_unpacking() ? Extent() : given.extent(), dtype);
    } else if (!maker.arguments().empty()) {
      change.wrap(maker.arguments().back().extent(), "", ", dtype=" + dtype);
    }
  }

  const Scene& m_scene;
  const Parameter& m_parameter;
  const Value& m_given;
  const Value& m_declared;
  Code m_code;
  bool m_is_output;
  std::vector<Change> m_changes;
};

const Parameter* rejected_parameter(const Scene& scene) {
  const std::vector<Parameter>& all = scene.call.parameters;
  const bool is_about_strides = scene.finding.facts.contains("strided");
  const auto found = std::ranges::find_if(all, [&](const Parameter& each) {
    return each.given.kind == Value::Kind::tensor &&
           (is_about_strides ? !each.given.is_contiguous : !is_taken(each.given, each.declared));
  });
  const std::size_t position = parse_integer<std::size_t>(scene.finding.fact("position")).value_or(0);
  return position >= 1 && position <= all.size()  ? &all[position - 1]
         : is_about_strides && found != all.end() ? &*found
                                                  : nullptr;
}

std::optional<Solution> solve_argument(const Scene& scene) {
  const Parameter* parameter = rejected_parameter(scene);
  if (parameter == nullptr || parameter->declared.origin.empty()) {
    return std::nullopt;
  }
  const Value& given = parameter->given;
  const Place declaration = parameter->declared.origin[0].place();
  const Place call = !given.origin.empty()        ? given.origin[0].place()
                     : scene.call.callers.empty() ? Place()
                                                  : scene.call.callers[0].place();
  const TextArgs args{{"line", declaration.line},
                      {"name", parameter->name},
                      {"annotation", scene.text(parameter->declared)},
                      {"shape", shape_text(given)},
                      {"dtype", given.dtype}};
  const bool is_seen = given.kind == Value::Kind::tensor;
  Solution solution(scene);
  if (is_seen && is_taken(given, parameter->declared) && !given.is_contiguous) {
    solution.state = say("fixes.not_contiguous", args);
  } else {
    solution.state =
        sentences({say("fixes.argument", args), is_seen ? say("fixes.argument_is", args) : Text()});
  }
  solution.blame(call, say("fixes.passes", args));
  solution.blame(declaration, say("fixes.defines", args));
  const bool is_explained = is_seen && (!is_taken(given, parameter->declared) || !given.is_contiguous);
  offer(solution, is_explained ? ArgumentEdits(scene, *parameter).find() : std::vector<Change>());
  if (solution.fix().text.empty()) {
    solution.advise(declaration, say("fixes.match_annotation", args));
  }
  return solution;
}

/// Names the setting, and offers no edit: the simulator computes no values, so it does not do what was asked
/// for.
std::optional<Solution> solve_run_mode(const Scene& scene) {
  for (const Value& group : scene.call.options) {
    if (const Value* mode = group.item("run_mode"); mode != nullptr && !mode->origin.empty()) {
      Solution solution(scene);
      solution.blame(mode->origin.back().place(), say("fixes.sets", {{"name", "run_mode"}}));
      solution.blame(scene.call.callers.empty() ? Place() : scene.call.callers[0].place(),
                     say("fixes.calls_kernel", {{"name", scene.call.name}}));
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_argument_solver({"argument", solve_argument});
const Registration k_run_mode_solver({"run-mode", solve_run_mode});

}  // namespace
}  // namespace ptodiag::analyse
