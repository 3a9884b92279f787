#include "analyse/script/solver.hpp"
#include "analyse/solvers/operands.hpp"
#include "analyse/solvers/signature.hpp"
#include "analyse/solvers/statements.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <ranges>
#include <set>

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
  if (first_word(scene, statement) != keyword) {
    return false;
  }
  if (scene.finding.facts.contains("keyword")) {
    return is_in_kernel_loop(scene, statement, keyword != "return");
  }
  if (scene.finding.facts.contains("unroll")) {
    const std::string_view text = scene.script.line_text(statement.line);
    return has_call(statement, "loop_unroll") &&
           std::ranges::count(text.substr(0, text.find(" in ")), ',') != 1;
  }
  return scene.script.function_at(statement.line) == scene.kernel;
}

/// `if tensor:` with one assignment to a branch selects, if the tensor has a single element.
void select_for_branch(const Scene& scene, const Code& test, Change& change) {
  const std::span<const python::Statement> all = test.script().statements();
  const auto header = std::ranges::find(all, test.statement().line, &python::Statement::line);
  const auto is_past = [&](const python::Statement& next) {
    return next.indent < header->indent ||
           (next.indent == header->indent && next.keyword != "elif" && next.keyword != "else");
  };
  const std::span<const python::Statement> rest(header + 1, std::find_if(header + 1, all.end(), is_past));
  const auto assignment = [&](std::size_t index) {
    const bool is_one =
        index < rest.size() && rest[index].keyword.empty() && rest[index].body.is_operation("=");
    return is_one ? test.with(&rest[index].body) : Code();
  };
  const Code target = assignment(0).part(0);
  const bool has_else =
      rest.size() == 3 && rest[1].keyword == "else" && assignment(2).part(0).text() == target.text();
  const bool is_selection = header->keyword == "if" && target &&
                            (has_else || (rest.size() == 1 && target->kind == Expression::Kind::name));
  const Value condition = value_of(scene, test);
  if (!is_selection || condition.dtype != "BOOL" || condition.shape.empty() ||
      graph::element_count(condition.shape) != 1) {
    change.advise(test.place(),
                  say("fixes.select_instead", {{"where", scene.api("where", test.place().file)}}));
    return;
  }
  const Code last = assignment(rest.size() - 1);
  const std::string text =
      fmt::format("{} = {}({}, {}, {})", target.text(), scene.api("where", test.place().file), test.text(),
                  assignment(0).part(1).text(), has_else ? last.part(1).text() : target.text());
  change.advise(test.place(), say("fixes.write", {{"call", text}}));
  change.replace(
      extent_of(test.script(), {span_of(test.script(), statement_extent(test)).begin, last->span.end}), text);
}

/// The `if` that failed, or where the run names no line, the kernel's first that tests a tensor.
const python::Statement* failing_branch(const Scene& scene) {
  const python::Statement* const named = scene.script.statement_at(scene.line);
  for (const python::Statement& statement :
       scene.script.statements(named != nullptr ? nullptr : scene.kernel)) {
    if (statement.keyword != "if" && statement.keyword != "elif") {
      continue;
    }
    const Expression& test = statement.body;
    const bool compares_tensor =
        test.kind == Expression::Kind::operation && !scene.values.tensor_operands(test).empty();
    if (named != nullptr ? &statement == named : compares_tensor || scene.values.tensor(&test)) {
      return &statement;
    }
  }
  return nullptr;
}

std::optional<Solution> check_branch(const Scene& scene) {
  const python::Statement* statement =
      scene.finding.facts.contains("tensor_test") ? failing_branch(scene) : nullptr;
  if (statement == nullptr) {
    return std::nullopt;
  }
  const Code test(scene.script, &statement->body);
  Solution solution(scene);
  solution.state =
      say("fixes.tensor_branch", {{"line", test->line}, {"code", shorten(test.text(), k_max_name_bytes)}});
  solution.blame(test.place(), say("fixes.has_statement", {{"keyword", statement->keyword}}));
  select_for_branch(scene, test, solution);
  return solution;
}

std::optional<Solution> solve_statement(const Scene& scene) {
  const bool is_return = scene.check == "return";
  const std::string node = is_return ? "Return" : scene.finding.fact("node");
  if (scene.kernel == nullptr || node.empty()) {
    return check_branch(scene);
  }
  const std::string keyword = keyword_of_node(node);
  Solution solution(scene);
  for (const python::Statement& statement : scene.script.statements(scene.kernel)) {
    if (is_rejected(scene, statement, keyword)) {
      solution.blame(statement.line, say("fixes.has_statement", {{"keyword", keyword}}));
    }
  }
  if (is_return) {
    write_for_return(scene, solution);
  }
  return solution.lines.empty() && solution.fix().text.empty() ? std::nullopt : std::optional(solution);
}

/// The names that the function of `use` has by then, and PyPTO's, that `use` may be a slip for.
std::vector<Change> meant_names(const Scene& scene, const Code& use) {
  std::set<std::string> known;
  const python::Function* function = use.script().function_at(use->line);
  for (const python::Statement& statement : use.script().statements()) {
    const python::Function* owner = use.script().function_at(statement.line);
    const bool is_visible = owner == nullptr || (owner->holds(use->line) && statement.line < use->line);
    for (const Code& part :
         function != nullptr && is_visible ? use.with(&statement.body).flattened() : std::vector<Code>()) {
      if (part->kind == Expression::Kind::name && part->text != use->text &&
          is_misspelling(use->text, part->text) &&
          std::isdigit(static_cast<unsigned char>(use->text.back())) == 0) {
        known.insert(part->text);
      }
    }
  }
  if (known.empty() && scene.names.contains("pypto." + use->text) && use->text != "math" &&
      use->text != "torch" && (use->text.starts_with("DT_") || use.parent()->is_call(use->text))) {
    known.insert(scene.api(use->text, use.place().file));
  }
  std::vector<Change> changes;
  for (const std::string& name : known) {
    changes.push_back(rewriting(scene, use, name, name));
  }
  if (use->text == "math" || use->text == "pypto") {
    Change& change = changes.emplace_back(scene);
    change.advise(use.script().place(1), say("fixes.add_import", {{"name", use->text}}));
    change.import_module(use.place().file, use->text);
  }
  return changes;
}

std::optional<Solution> solve_name(const Scene& scene) {
  const std::string name = scene.finding.fact("name");
  for (const Expression* use : scene.suspects()) {
    if (use->kind == Expression::Kind::name && use->text == name) {
      Solution solution(scene);
      solution.blame(use->line, say("fixes.reads", {{"name", name}}));
      if (scene.finding.facts.contains("undefined")) {
        offer(solution, meant_names(scene, Code(scene.script, use)));
      }
      return solution;
    }
  }
  return std::nullopt;
}

const Registration k_statement_solver({"statement", solve_statement, {"syntax", "return"}});
const Registration k_name_solver({"name", solve_name});

}  // namespace

Extent statement_extent(const Code& code) {
  const python::Statement& statement = *code.script().statement_at(code->line);
  const std::size_t begin = code.script().span_of_line(statement.line).begin + statement.indent;
  return extent_of(code.script(), {begin, statement.body.span.end});
}

}  // namespace ptodiag::analyse
