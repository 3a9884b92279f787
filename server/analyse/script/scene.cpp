#include "analyse/script/scene.hpp"

#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_quoted_bytes = 200;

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

Scene::Scene(const Finding& failure, const python::Script& user_script,
             const python::Function* failing_kernel, int failing_line)
    : finding(failure),
      script(user_script),
      kernel(failing_kernel),
      line(failing_line),
      values(user_script) {}

std::vector<const Expression*> Scene::expressions() const {
  std::vector<const Expression*> all;
  if (kernel != nullptr) {
    add_expressions(script, *kernel, 0, all);
  }
  return all;
}

bool Scene::calls_unseen_code() const {
  const std::string prefix = api("");
  const auto is_seen = [&](const Expression& call) {
    // Settings are looked for one helper deep.
    const python::Function* helper = script.helper_called(call);
    const Expression& callee = call.parts[0];
    return script.text(call.span).starts_with(prefix) || script.statement_at(call.line)->keyword == "def" ||
           (helper != nullptr && kernel->holds(helper->call_line)) ||
           (callee.kind == Expression::Kind::attribute ? values.tensor(callee.parts.data()).has_value()
                                                       : is_listed("builtins", callee.text));
  };
  return std::ranges::any_of(expressions(), [&](const Expression* part) {
    return part->kind == Expression::Kind::call && !is_seen(*part);
  });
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

std::string Scene::api(std::string_view name) const {
  return std::string(script.alias_of("pypto")).append(".").append(name);
}

std::string Scene::api(graph::Dtype dtype) const {
  return api("DT_" + std::string(name_of(dtype)));
}

std::int64_t Scene::capacity(std::string_view memory) const {
  const std::string size =
      finding.fact("memory") == memory ? finding.fact("limit") : operations()["memories"][memory].str();
  return parse_integer(size).value_or(0);
}

UserLine user_line(const python::Script& script, int line, const Text& why) {
  return {script.place(line), why, shorten(printable(trim(script.line_text(line))), k_max_quoted_bytes)};
}

void Solution::blame(int line, const Text& why) {
  if (line > 0) {
    lines.push_back(user_line(m_scene->script, line, why));
  }
}

void Solution::advise(int line, const Text& advice) {
  const bool is_same_line = std::exchange(m_advised_line, line) == line;
  m_advice.push_back(say(is_same_line ? "fixes.also"
                         : line > 0   ? "fixes.at"
                                      : "fixes.anywhere",
                         {{"place", m_scene->script.place(line).brief()}, {"advice", advice}}));
}

void Solution::replace(python::Span span, std::string text) {
  m_changes.push_back({span, std::move(text)});
}

void Solution::replace_argument(const Expression& given, std::string text) {
  m_is_editable = m_is_editable && !given.is_unpacking();
  replace(given.span, std::move(text));
}

void Solution::insert_before(int line, std::string_view statement) {
  const python::Statement* next = m_scene->script.statement_at(line);
  if (next == nullptr || next->keyword == "elif") {
    return;
  }
  const std::size_t begin = m_scene->script.span_of_line(next->line).begin;
  const std::string indent(m_scene->script.text({begin, begin + next->indent}));
  replace({begin, begin}, indent + std::string(statement) + "\n");
}

void Solution::set_argument(const Expression& call, const Expression* given, std::string_view keyword,
                            std::string_view value) {
  if (given != nullptr) {
    replace_argument(*given, std::string(value));
  } else {
    const std::size_t end = call.parts.back().span.end;
    replace({end, end}, ", " + std::string(keyword) + "=" + std::string(value));
  }
}

Fix Solution::fix() const {
  const python::Script& script = m_scene->script;
  // From the end backwards, so that a change leaves the offsets of those still to come alone.
  std::vector<Change> changes = m_is_editable ? m_changes : std::vector<Change>();
  std::ranges::sort(changes, std::greater(),
                    [](const Change& change) { return std::pair(change.span.begin, change.span.end); });
  std::map<int, std::string> changed;
  for (const auto& [span, text] : changes) {
    const auto line_at = [&](std::size_t offset) {
      return 1 + static_cast<int>(std::ranges::count(script.text({0, offset}), '\n'));
    };
    const int first = line_at(span.begin);
    for (int line = line_at(span.end); line >= first; --line) {
      const python::Span whole = script.span_of_line(line);
      const std::size_t begin = std::clamp(span.begin, whole.begin, whole.end);
      std::string& after = changed.try_emplace(line, script.text(whole)).first->second;
      after.replace(begin - whole.begin, std::min(span.end, whole.end) - begin, line == first ? text : "");
    }
  }
  Fix fix{.text = sentences(m_advice)};
  for (const auto& [line, after] : changed) {
    fix.edits.push_back({script.place(line), std::string(script.line_text(line)), after});
  }
  return fix;
}

}  // namespace ptodiag::analyse
