#include "source/script.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::source::python {
namespace {

using Kind = Expression::Kind;

/// `name(parameters)` of a def, without its return annotation.
const Expression& signature_of(const Statement& def) {
  return def.body.is_operation("->") ? def.body.parts[0] : def.body;
}

bool mentions(const Expression& expression, std::string_view name) {
  return std::ranges::any_of(expression.flattened(), [&](const Expression* part) {
    return (part->kind == Kind::name || part->kind == Kind::attribute) && part->text == name;
  });
}

std::vector<Function> find_functions(const std::vector<Statement>& statements) {
  std::vector<Function> functions;
  for (std::size_t at = 0; at < statements.size(); ++at) {
    const Statement& def = statements[at];
    if (def.keyword != "def") {
      continue;
    }
    Function function{signature_of(def).text, def.line, def.last_line};
    for (std::size_t i = at; i > 0 && statements[i - 1].keyword == "@"; --i) {
      function.first_line = statements[i - 1].line;
      function.is_kernel = function.is_kernel || mentions(statements[i - 1].body, "jit");
    }
    for (std::size_t i = at + 1; i < statements.size() && statements[i].indent > def.indent; ++i) {
      function.last_line = statements[i].last_line;
    }
    functions.push_back(std::move(function));
  }
  return functions;
}

/// Nothing unless the statement binds `name`; then its value, or null when that cannot be told.
std::optional<const Expression*> binding(const Statement& statement, std::string_view name) {
  if (statement.keyword == "def") {
    for (const Expression& parameter : signature_of(statement).arguments()) {
      const Expression& declared = parameter.is_operation("=") ? parameter.parts[0] : parameter;
      const bool is_annotated = declared.is_operation(":");
      if ((is_annotated ? declared.parts[0] : declared).text == name) {
        return is_annotated ? &declared.parts[1] : nullptr;
      }
    }
  }
  const Expression& body = statement.body;
  const bool assigns = statement.keyword.empty() && body.kind == Kind::operation && body.text.ends_with('=');
  if (!assigns && (statement.keyword != "for" || body.parts.empty())) {
    return std::nullopt;
  }
  const Expression& target = body.parts[0].is_operation(":") ? body.parts[0].parts[0] : body.parts[0];
  if (target.kind == Kind::subscript || target.kind == Kind::attribute ||
      !mentions(assigns || body.is_operation("in") ? target : body, name)) {
    return std::nullopt;
  }
  if (!body.is_operation("=")) {
    return nullptr;
  }
  const Expression& value = body.parts[1];
  if (target.kind == Kind::name) {
    return &value;
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(target.parts, name, &Expression::text) -
                                              target.parts.begin());
  return value.kind == Kind::sequence && index < value.parts.size() ? &value.parts[index] : nullptr;
}

}  // namespace

Script::Script(std::string path, std::string text)
    : m_path(std::move(path)),
      m_text(std::move(text)),
      m_statements(parse_python(m_text)),
      m_functions(find_functions(m_statements)) {
  for (const std::string_view line : split_lines(m_text)) {
    const auto begin = static_cast<std::size_t>(line.data() - m_text.data());
    m_lines.push_back({begin, begin + line.size()});
  }
}

Span Script::span_of_line(int line) const {
  return line >= 1 && std::cmp_less_equal(line, m_lines.size()) ? m_lines[line - 1] : Span();
}

std::string_view Script::text(Span span) const {
  return std::string_view(m_text).substr(span.begin, span.end - span.begin);
}

const Function* Script::function_at(int line) const {
  const auto found = std::find_if(m_functions.rbegin(), m_functions.rend(),
                                  [&](const Function& function) { return function.holds(line); });
  return found == m_functions.rend() ? nullptr : &*found;
}

std::span<const Statement> Script::statements_through(int line) const {
  return {m_statements.begin(), std::ranges::upper_bound(m_statements, line, {}, &Statement::line)};
}

const Statement* Script::statement_at(int line) const {
  const auto earlier = statements_through(line);
  return !earlier.empty() && line <= earlier.back().last_line ? &earlier.back() : nullptr;
}

std::span<const Statement> Script::statements(const Function* function) const {
  return function == nullptr ? std::span(m_statements)
                             : statements_through(function->last_line)
                                   .subspan(statements_through(function->first_line - 1).size());
}

const Expression* Script::definition(std::string_view name, int line) const {
  const auto earlier = statements_through(line);
  std::size_t indent = earlier.empty() ? 0 : earlier.back().indent;
  for (std::size_t i = earlier.size(); i > 1; --i) {
    const Statement& statement = earlier[i - 2];
    const bool always_runs = statement.indent <= indent;
    indent = std::min(indent, statement.indent);
    if (const auto value = binding(statement, name)) {
      const Function* owner = function_at(statement.line);
      if (owner == nullptr || owner->holds(line)) {
        return always_runs ? *value : nullptr;
      }
    }
  }
  return nullptr;
}

const Expression* Script::last_use(std::string_view word, const Statement& statement,
                                   bool follows_calls) const {
  const Expression* last = nullptr;
  for (const Expression* part : statement.body.flattened()) {
    if (part->is_use_of(word)) {
      last = part;
    } else if (follows_calls && part->kind == Kind::call && statement.keyword != "def") {
      const auto helper = std::ranges::find(m_functions, part->text, &Function::name);
      if (helper == m_functions.end() || helper->is_kernel) {
        continue;
      }
      for (const Statement& inner : statements(&*helper)) {
        const Expression* use = last_use(word, inner, false);
        last = use != nullptr ? use : last;
      }
    }
  }
  return last;
}

const Expression* Script::setting_within(std::string_view word, const Function* function, int line) const {
  const auto earlier = statements_through(line);
  const Expression* in_other_block = nullptr;
  std::size_t indent = earlier.empty() ? 0 : earlier.back().indent;
  for (auto statement = earlier.rbegin(); statement != earlier.rend(); ++statement) {
    const Expression* use =
        function_at(statement->line) == function ? last_use(word, *statement, true) : nullptr;
    if (use != nullptr && statement->indent <= indent) {
      return use;
    }
    in_other_block = in_other_block != nullptr ? in_other_block : use;
    indent = std::min(indent, statement->indent);
  }
  return in_other_block;
}

const Expression* Script::setting_at(std::string_view word, int line) const {
  constexpr int k_max_callers = 4;
  for (int depth = 0; depth <= k_max_callers; ++depth) {
    const Function* function = function_at(line);
    if (const Expression* use = setting_within(word, function, line)) {
      return use;
    }
    if (function == nullptr) {
      break;
    }
    const auto call = std::ranges::find_if(m_statements, [&](const Statement& statement) {
      return !function->holds(statement.line) && last_use(function->name, statement, false) != nullptr;
    });
    if (call == m_statements.end()) {
      return setting_within(word, nullptr, function->first_line);
    }
    line = call->line;
  }
  return nullptr;
}

std::optional<fs::path> find_script(const fs::path& recorded, const std::vector<fs::path>& nearby) {
  // The path comes from a log, and must not make a report quote just any file.
  if (recorded.extension() != ".py") {
    return std::nullopt;
  }
  if (recorded.is_absolute() && is_file(recorded)) {
    return recorded;
  }
  std::optional<fs::path> best;
  for (const fs::path& file : nearby) {
    if (file.filename() == recorded.filename() &&
        (!best || common_ending(file.native(), recorded.native()) >
                      common_ending(best->native(), recorded.native()))) {
      best = file;
    }
  }
  return best;
}

bool is_library_file(std::string_view path) {
  static const Pattern library(
      R"(^<|(?:site|dist)-packages/|/lib/python\d|(?:^|/)pypto/(?:(?:op|frontend|pil|ir|lib)/|)"
      R"((?:_\w+|config|converter|error|experimental|functions|operation|operator|runtime|symbolic_scalar|tensor)\.py))");
  return library.found_in(path);
}

}  // namespace ptodiag::source::python
