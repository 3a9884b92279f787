#include "python/script.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace ptodiag::python {
namespace {

using Kind = Expression::Kind;

bool mentions(const Expression& expression, std::string_view name) {
  return std::ranges::any_of(expression.flattened(), [&](const Expression* part) {
    return (part->kind == Kind::name || part->kind == Kind::attribute) && part->text == name;
  });
}

/// For each name outside the defs, the line of the statement that has it; 0 when it occurs more than once.
std::map<std::string_view, int> sole_mentions(const std::vector<Statement>& statements) {
  std::map<std::string_view, int> lines;
  for (const Statement& statement : statements) {
    for (const Expression* part : statement.body.flattened()) {
      if (part->kind == Kind::name && statement.keyword != "def") {
        const auto [entry, is_new] = lines.try_emplace(part->text);
        entry->second = is_new ? statement.line : 0;
      }
    }
  }
  return lines;
}

std::vector<Function> find_functions(const std::vector<Statement>& statements) {
  std::map<std::string_view, int> mention_lines = sole_mentions(statements);
  std::vector<Function> functions;
  for (std::size_t at = 0; at < statements.size(); ++at) {
    const Statement& def = statements[at];
    if (def.keyword != "def") {
      continue;
    }
    Function function{def.body.text, def.line, def.last_line};
    for (std::size_t i = at; i > 0 && statements[i - 1].keyword == "@"; --i) {
      function.first_line = statements[i - 1].line;
      function.is_kernel = function.is_kernel || mentions(statements[i - 1].body, "jit");
    }
    for (std::size_t i = at + 1; i < statements.size() && statements[i].indent > def.indent; ++i) {
      function.last_line = statements[i].last_line;
    }
    function.call_line = function.is_kernel ? 0 : mention_lines[def.body.text];
    functions.push_back(std::move(function));
  }
  return functions;
}

/// `name` or `name: annotation`, without a default value.
const Expression* declaration(const Expression* parameter) {
  return parameter->is_operation("=") ? parameter->parts.data() : parameter;
}

std::string_view parameter_name(const Expression& parameter) {
  const Expression& declared = *declaration(&parameter);
  return (declared.is_operation(":") ? declared.parts[0] : declared).text;
}

bool is_assignment(const Statement& statement) {
  return statement.keyword.empty() && statement.body.kind == Kind::operation &&
         statement.body.text.ends_with('=');
}

/// Whether it is `del name...` or `global name`, which the parser reads as a row of names.
bool applies_keyword(const Statement& statement, std::string_view keyword, std::string_view name) {
  const Expression& body = statement.body;
  return body.kind == Kind::sequence && !body.parts.empty() && body.parts[0].text == keyword &&
         mentions(body, name);
}

/// Whether it would change a list or a dict called `name` in place.
bool mutates(const Statement& statement, std::string_view name) {
  constexpr std::array<std::string_view, 9> k_mutators{"append", "clear",   "extend", "insert", "pop",
                                                       "remove", "reverse", "sort",   "update"};
  const Expression& body = statement.body;
  return (is_assignment(statement) && body.parts[0].kind == Kind::subscript && body.parts[0].text == name) ||
         applies_keyword(statement, "del", name) ||
         std::ranges::any_of(body.flattened(), [&](const Expression* part) {
           return part->kind == Kind::attribute && part->parts[0].text == name &&
                  std::ranges::count(k_mutators, part->text) > 0;
         });
}

/// Whether what its block sets ends with the block.
bool opens_scope(const Statement& header) {
  return header.keyword == "with" ||
         (header.keyword == "for" && (mentions(header.body, "loop") || mentions(header.body, "loop_unroll")));
}

/// Nothing unless the statement assigns to `name`; then its value, or null when that cannot be told.
std::optional<const Expression*> binding(const Statement& statement, std::string_view name) {
  const Expression& body = statement.body;
  const bool assigns = is_assignment(statement);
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

/// The indexes from `first` up to `end` that are listed under a name.
std::span<const std::size_t> indexes_between(const auto& by_name, std::string_view name, std::size_t first,
                                             std::size_t end) {
  const auto found = by_name.find(name);
  if (found == by_name.end() || end <= first) {
    return {};
  }
  return {std::ranges::lower_bound(found->second, first), std::ranges::lower_bound(found->second, end)};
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
  m_owners.assign(m_lines.size() + 2, -1);
  for (std::size_t index = 0; index < m_functions.size(); ++index) {
    const Function& function = m_functions[index];
    m_function_indexes.try_emplace(function.name, index);
    const auto end = std::min(static_cast<std::size_t>(function.last_line) + 1, m_owners.size());
    for (auto line = static_cast<std::size_t>(function.first_line); line < end; ++line) {
      m_owners[line] = static_cast<int>(index);
    }
  }
  m_block_ends.assign(m_statements.size(), m_statements.size());
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < m_statements.size(); ++index) {
    for (; !open.empty() && m_statements[open.back()].indent > m_statements[index].indent; open.pop_back()) {
      m_block_ends[open.back()] = index;
    }
    open.push_back(index);
    index_names(index);
  }
}

void Script::index_names(std::size_t index) {
  const Statement& statement = m_statements[index];
  std::set<std::string_view> names;
  for (const Expression* part : statement.body.flattened()) {
    if (part->kind == Kind::name || part->kind == Kind::attribute) {
      names.insert(part->text);
    }
  }
  for (const std::string_view name : names) {
    if (statement.keyword == "def" || binding(statement, name) ||
        applies_keyword(statement, "global", name)) {
      m_binders[std::string(name)].push_back(index);
    }
    if (mutates(statement, name)) {
      m_mutators[std::string(name)].push_back(index);
    }
  }
}

Span Script::span_of_line(int line) const {
  return line >= 1 && std::cmp_less_equal(line, m_lines.size()) ? m_lines[line - 1] : Span();
}

int Script::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(m_lines, offset, {}, &Span::begin) - m_lines.begin());
}

std::string_view Script::text(Span span) const {
  return std::string_view(m_text).substr(span.begin, span.end - span.begin);
}

std::string_view Script::alias_of(std::string_view module) const {
  for (const Statement& statement : m_statements) {
    for (const Expression* part : statement.keyword == "import" ? statement.body.flattened() : Uses()) {
      if (part->is_operation("as") && part->parts[0].text == module) {
        return part->parts[1].text;
      }
    }
  }
  return module;
}

const Function* Script::helper_called(const Expression& call) const {
  const auto found = call.kind == Kind::call ? m_function_indexes.find(call.text) : m_function_indexes.end();
  return found == m_function_indexes.end() || m_functions[found->second].is_kernel
             ? nullptr
             : &m_functions[found->second];
}

const Function* Script::function_at(int line) const {
  const int owner = line > 0 && std::cmp_less(line, m_owners.size()) ? m_owners[line] : -1;
  return owner < 0 ? nullptr : &m_functions[owner];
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

const Expression* Script::parameter_value(const Statement& def, int position) const {
  const Expression& declared = *declaration(&def.body.arguments()[position]);
  if (declared.is_operation(":") && !declared.parts[1].arguments().empty()) {
    return &declared.parts[1];
  }
  const Statement* caller = statement_at(function_at(def.line)->call_line);
  for (const Expression* call : caller != nullptr ? caller->body.flattened() : Uses()) {
    if (call->is_call(def.body.text) && call->parts[0].kind == Kind::name) {
      const Expression* passed = call->argument(position, parameter_name(declared));
      return passed != nullptr && !passed->is_unpacking() ? passed : nullptr;
    }
  }
  return nullptr;
}

bool Script::is_stale(std::string_view name, const Expression& value, const Statement& assignment,
                      int line) const {
  // A write into a tensor, which only an op or an annotation yields, leaves its shape alone.
  const bool may_be_container = value.kind == Kind::sequence || value.kind == Kind::dict ||
                                value.kind == Kind::name || value.kind == Kind::attribute;
  // A function may run at any time after a global is set.
  const bool is_global = function_at(assignment.line) == nullptr && function_at(line) != nullptr;
  const std::size_t first = is_global ? 0 : statements_through(assignment.line).size();
  const std::size_t end = is_global ? m_statements.size() : statements_through(line - 1).size();
  return (may_be_container && !indexes_between(m_mutators, name, first, end).empty()) ||
         std::ranges::any_of(indexes_between(m_binders, name, first, end), [&](std::size_t index) {
           const Statement& other = m_statements[index];
           return applies_keyword(other, "global", name) ||
                  (other.line > assignment.line && function_at(other.line) == nullptr &&
                   binding(other, name));
         });
}

const Expression* Script::definition(std::string_view name, int line) const {
  const std::size_t current = std::max<std::size_t>(statements_through(line).size(), 1) - 1;
  const std::span<const std::size_t> binders = indexes_between(m_binders, name, 0, current);
  for (auto index = binders.rbegin(); index != binders.rend(); ++index) {
    const Statement& statement = m_statements[*index];
    const bool always_runs = m_block_ends[*index] > current;
    auto value = binding(statement, name);
    if (statement.keyword == "def" && function_at(statement.line)->holds(line)) {
      const auto parameters = statement.body.arguments();
      if (const auto found = std::ranges::find(parameters, name, parameter_name); found != parameters.end()) {
        value = parameter_value(statement, static_cast<int>(found - parameters.begin()));
      }
    }
    const Function* owner = value ? function_at(statement.line) : nullptr;
    if (value && (owner == nullptr || owner->holds(line))) {
      return always_runs && *value != nullptr && !is_stale(name, **value, statement, line) ? *value : nullptr;
    }
  }
  return nullptr;
}

Script::Uses Script::last_uses(std::string_view word, const Statement& statement, bool follows_calls) const {
  Uses last;
  for (const Expression* part : statement.body.flattened()) {
    const Function* helper = follows_calls && statement.keyword != "def" ? helper_called(*part) : nullptr;
    if (part->is_use_of(word)) {
      last = {part};
    } else if (helper != nullptr) {
      const auto all = statements(helper);
      const auto body =
          std::ranges::find_if(all, [&](const Statement& inner) { return inner.indent > all[0].indent; });
      const Uses uses = settings_after(word, helper, all, body != all.end() ? body->indent : 0, false);
      last = uses.empty() ? last : uses;
    }
  }
  return last;
}

Script::Uses Script::settings_after(std::string_view word, const Function* function,
                                    std::span<const Statement> earlier, std::size_t indent,
                                    bool follows_calls) const {
  constexpr std::size_t k_max_branches = 8;
  Settings found;
  const auto append = [](Uses& all, std::span<const Expression* const> more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  // What the walk finds from each of these statements on holds for any later walk that comes to it.
  std::vector<std::tuple<const Statement*, std::size_t, std::size_t>> passed;
  Uses in_block;  // Of a closed block whose header is still to come.
  bool is_in_rival_branch = false;
  for (auto statement = earlier.rbegin();
       statement != earlier.rend() && (function == nullptr || function->holds(statement->line));
       ++statement) {
    const Uses uses =
        function_at(statement->line) == function ? last_uses(word, *statement, follows_calls) : Uses();
    if (statement->indent > indent) {
      append(in_block, uses);
      continue;
    }
    append(is_in_rival_branch || opens_scope(*statement) ? found.out_of_reach : found.possible,
           std::exchange(in_block, {}));
    const bool is_later_branch = statement->keyword == "else" || statement->keyword == "elif";
    if (const auto known = m_memo.settings.find({std::string(word), &*statement, function, follows_calls});
        known != m_memo.settings.end()) {
      append(found.possible, known->second.possible);
      append(found.out_of_reach, known->second.out_of_reach);
      break;
    }
    if (!is_later_branch) {
      passed.emplace_back(&*statement, found.possible.size(), found.out_of_reach.size());
    }
    if (!uses.empty()) {
      append(found.possible, uses);
      break;
    }
    is_in_rival_branch = is_later_branch && (is_in_rival_branch || statement->indent < indent);
    indent = statement->indent;
  }
  const auto from = [&](const Uses& all, std::size_t first) {
    const auto rest = std::span(all).subspan(first, std::min(all.size() - first, k_max_branches));
    return Uses(rest.begin(), rest.end());
  };
  for (const auto& [statement, possible, out_of_reach] : passed) {
    m_memo.settings[{std::string(word), statement, function, follows_calls}] = {
        from(found.possible, possible), from(found.out_of_reach, out_of_reach)};
  }
  // With no other, one that is out of reach is what the author meant.
  return from(found.possible.empty() ? found.out_of_reach : found.possible, 0);
}

int Script::first_caller(const Function& function) const {
  const auto [entry, is_new] = m_memo.first_callers.try_emplace(&function);
  if (is_new) {
    const auto call = std::ranges::find_if(m_statements, [&](const Statement& statement) {
      return !function.holds(statement.line) && !last_uses(function.name, statement, false).empty();
    });
    entry->second = call == m_statements.end() ? 0 : call->line;
  }
  return entry->second;
}

std::vector<const Expression*> Script::settings_at(std::string_view word, int line) const {
  constexpr int k_max_callers = 4;
  const auto settings_in = [&](const Function* function, int through) {
    const auto earlier = statements_through(through);
    return settings_after(word, function, earlier, earlier.empty() ? 0 : earlier.back().indent, true);
  };
  for (int depth = 0; depth <= k_max_callers; ++depth) {
    const Function* function = function_at(line);
    if (Uses uses = settings_in(function, line); !uses.empty() || function == nullptr) {
      return uses;
    }
    line = first_caller(*function);
    if (line == 0) {
      return settings_in(nullptr, function->first_line);
    }
  }
  return {};
}

const Expression* Script::setting_at(std::string_view word, int line) const {
  const Uses uses = settings_at(word, line);
  return uses.empty() ? nullptr : uses[0];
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
  std::pair<std::ptrdiff_t, std::ptrdiff_t> best_fit;
  for (const fs::path& file : nearby) {
    if (file.filename() != recorded.filename()) {
      continue;
    }
    const std::string own = "/" + file.string();
    const std::string shared = own.substr(own.size() - common_ending(own, "/" + recorded.string()));
    const std::pair fit(std::ranges::count(shared, '/'), -std::ranges::count(own, '/'));
    if (fit > best_fit) {
      best = file;
      best_fit = fit;
    } else if (fit == best_fit && best != file) {
      best.reset();
    }
  }
  return best;
}

bool is_library_file(std::string_view path) {
  static const Pattern library(
      R"(^<|(?:site|dist)-packages/|/lib/python\d|/pypto_pro/(?:language|runtime)/|(?:^|/)pypto/(?:(?:op|frontend|pil|ir|lib)/|)"
      R"((?:_\w+|config|converter|error|experimental|functions|operation|operator|runtime|symbolic_scalar|tensor)\.py))");
  return library.found_in(path);
}

}  // namespace ptodiag::python
