#pragma once

#include "python/script_syntax.hpp"
#include "support/files.hpp"
#include "support/place.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace ptodiag::python {

struct Function {
  std::string name;
  int first_line = 0;  ///< Of its first decorator.
  int last_line = 0;
  bool is_kernel = false;  ///< It has a `jit` decorator.
  int call_line = 0;       ///< Of the only statement that names a helper; otherwise 0.

  bool holds(int line) const { return first_line <= line && line <= last_line; }
};

/// A user's Python file, read but never run.
class Script {
public:
  Script() = default;
  Script(std::string path, std::string text);

  Place place(int line) const { return {m_path, line}; }
  /// Empty for a line that the file does not have.
  Span span_of_line(int line) const;
  int line_at(std::size_t offset) const;
  bool mentions(std::string_view words) const { return m_text.find(words) != std::string::npos; }
  std::string_view text(Span span) const;
  std::string_view line_text(int line) const { return text(span_of_line(line)); }
  /// What the script calls an imported module: "pt" after `import pypto as pt`.
  std::string_view alias_of(std::string_view module) const;

  const std::vector<Function>& functions() const { return m_functions; }
  /// The innermost; null at module level.
  const Function* function_at(int line) const;
  /// The function of this script, other than a kernel, that an expression calls; or null.
  const Function* helper_called(const Expression& call) const;
  const Statement* statement_at(int line) const;
  /// A function's statements with its decorators, or the whole file's for null.
  std::span<const Statement> statements(const Function* function = nullptr) const;

  /// What `name` holds as `line` starts: the value assigned, a parameter's annotation, or what a helper's
  /// only call passes. Null when that depends on a branch, a loop or a caller, or may have been changed
  /// since.
  const Expression* definition(std::string_view name, int line) const;

  /// The uses of `word` (see Expression::is_use_of) that may be the last to run before `line` ends: in its
  /// function, in one that this calls, in its caller, or at module level. Latest first; only branches make it
  /// more than one, and at most eight.
  std::vector<const Expression*> settings_at(std::string_view word, int line) const;
  /// The first of settings_at(), or null.
  const Expression* setting_at(std::string_view word, int line) const;

private:
  using Uses = std::vector<const Expression*>;

  void index_names(std::size_t index);
  int first_caller(const Function& function) const;
  std::span<const Statement> statements_through(int line) const;
  const Expression* parameter_value(const Statement& def, int position) const;
  bool is_stale(std::string_view name, const Expression& value, const Statement& assignment, int line) const;
  Uses last_uses(std::string_view word, const Statement& statement, bool follows_calls) const;
  /// Of those that run in `function`, for a statement at `indent` that would come after `earlier`.
  Uses settings_after(std::string_view word, const Function* function, std::span<const Statement> earlier,
                      std::size_t indent, bool follows_calls) const;

  std::string m_path;
  std::string m_text;
  std::vector<Span> m_lines;
  std::vector<Statement> m_statements;
  std::vector<Function> m_functions;

  // Indexes, which keep each question from walking the whole file.
  using StatementsByName = std::map<std::string, std::vector<std::size_t>, std::less<>>;
  std::vector<int> m_owners;              ///< By line: the innermost function's index, or -1.
  std::vector<std::size_t> m_block_ends;  ///< By statement: the next one that is indented less.
  StatementsByName m_binders;             ///< Those that may bind a name.
  StatementsByName m_mutators;            ///< Those that may change it in place.
  std::map<std::string, std::size_t, std::less<>> m_function_indexes;

  struct Settings {
    Uses possible;
    Uses out_of_reach;
  };
  /// Holds pointers into one Script, so a copy starts empty.
  struct Memo {
    Memo() = default;
    Memo(const Memo& /*other*/) {}
    Memo& operator=(const Memo& /*other*/) {  // NOLINT(cert-oop54-cpp)
      settings.clear();
      first_callers.clear();
      return *this;
    }
    ~Memo() = default;
    /// By word, by the statement that they reach, and by whether calls are followed.
    std::map<std::tuple<std::string, const Statement*, const Function*, bool>, Settings> settings;
    std::map<const Function*, int> first_callers;
  };
  mutable Memo m_memo;
};

/// The .py file at the path that a run recorded; when the run came from another machine, its namesake among
/// `nearby` whose folders agree best, and of those the outermost. Nothing when that leaves several.
std::optional<fs::path> find_script(const fs::path& recorded, const std::vector<fs::path>& nearby);

/// Whether a traceback's file belongs to Python, PyPTO or another installed package.
bool is_library_file(std::string_view path);

}  // namespace ptodiag::python
