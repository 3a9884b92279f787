#include "analyse/script/solver.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <ranges>

// PyPTO names no line for what it rejects before it evaluates a call, so these look for it in the kernel.

namespace ptodiag::analyse {
namespace {

std::string first_word(const Scene& scene, const python::Statement& statement) {
  static const Pattern word(R"(\A\s*(\w+))");
  const auto match = word.search(scene.script.line_text(statement.line));
  return match ? match->str(1) : std::string();
}

/// The word that begins a statement of that class in Python's ast module.
std::string keyword_of_node(std::string_view node) {
  if (node.starts_with("Async")) {
    return "async";
  }
  return node == "ImportFrom" ? "from" : node == "ClassDef" ? "class" : to_lower(node);
}

bool has_call(const python::Statement& statement, std::string_view name) {
  return std::ranges::any_of(statement.body.flattened(), [&](auto* part) { return part->is_call(name); });
}

/// Whether a pypto.loop encloses it. For break and continue, only the innermost loop counts.
bool is_in_kernel_loop(const Scene& scene, const python::Statement& inner, bool only_innermost) {
  std::size_t indent = inner.indent;
  for (const python::Statement& outer : scene.script.statements(scene.kernel) | std::views::reverse) {
    if (outer.line >= inner.line || outer.indent >= indent) {
      continue;
    }
    indent = outer.indent;
    const std::string word = first_word(scene, outer);
    if (word == "for" && (has_call(outer, "loop") || has_call(outer, "loop_unroll"))) {
      return true;
    }
    if (only_innermost && (word == "for" || word == "while")) {
      break;
    }
  }
  return false;
}

bool is_rejected(const Scene& scene, const python::Statement& statement, const std::string& keyword) {
  const std::string& message = scene.finding.message;
  if (first_word(scene, statement) != keyword) {
    return false;
  }
  if (contains(message, "in pypto.loop") && keyword != "for") {
    return is_in_kernel_loop(scene, statement, keyword != "return");
  }
  if (contains(message, "loop_unroll must unpack")) {
    const std::string_view text = scene.script.line_text(statement.line);
    return has_call(statement, "loop_unroll") &&
           std::ranges::count(text.substr(0, text.find(" in ")), ',') != 1;
  }
  return scene.script.function_at(statement.line) == scene.kernel;
}

std::optional<Solution> solve_statement(const Scene& scene) {
  const std::string node = scene.finding.fact("node");
  if (scene.kernel == nullptr || node.empty()) {
    return std::nullopt;
  }
  const std::string keyword = keyword_of_node(node);
  Solution solution(scene);
  for (const python::Statement& statement : scene.script.statements(scene.kernel)) {
    if (is_rejected(scene, statement, keyword)) {
      solution.blame(statement.line, say("fixes.has_statement", {{"keyword", keyword}}));
    }
  }
  return solution.lines.empty() ? std::nullopt : std::optional(solution);
}

std::optional<Solution> solve_name(const Scene& scene) {
  const std::string name = scene.finding.fact("name");
  for (const Expression* use : scene.suspects()) {
    if (use->kind == Expression::Kind::name && use->text == name) {
      Solution solution(scene);
      solution.blame(use->line, say("fixes.reads", {{"name", name}}));
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_statement_solver({"statement", solve_statement});
const Registration k_name_solver({"name", solve_name});

}  // namespace
}  // namespace ptodiag::analyse
