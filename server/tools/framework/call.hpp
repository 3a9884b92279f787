#pragma once

#include "cases/case.hpp"
#include "cases/investigation.hpp"
#include "cases/progress.hpp"
#include "cases/settings.hpp"
#include "support/context.hpp"
#include "support/json.hpp"
#include "support/secrets.hpp"
#include "tools/framework/tool.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ptodiag::tools {

using cases::Investigation;

/// A call worth making next. The text shows it as a command line, or on a server as a tool call.
struct NextCall {
  std::string tool;
  Json arguments;
};

struct Reply {
  Json data;         ///< An object with the tool's fields. invoke() adds `next` and keeps it within 8 KB.
  std::string text;  ///< The same for reading, able to stand alone. Left empty, it is made from `data`.
  std::vector<NextCall> next;
  std::vector<cases::Checkpoint> checkpoints;  ///< For a workflow's step to name. Shown as `checks`.
  int exit_status = 0;                         ///< 1 when the tool worked and its answer is no.
};

/// Where calls are served: fixed for the life of a process.
struct Workspace {
  cases::Store store;
  fs::path folder;  ///< Where relative paths start, and the last place to look for settings.
  Language language = Language::english;
  bool is_read_only = false;
  bool is_server = false;  ///< Its callers make tool calls, and may have no shell.

  static Workspace from_environment();
};

/// The language that `arguments` ask for, else the workspace's.
Language language_of(const Workspace& workspace, const Json& arguments);

/// One call of a tool: its validated arguments, and all that a handler may use.
class Call {
public:
  /// `table` has the tools that this one may delegate to and suggest.
  Call(std::span<const Tool> table, const Tool& tool, const Workspace& workspace, cases::Settings settings,
       Json arguments, Context& context);

  template <typename Value>
  bool has(const Argument<Value>& argument) const {
    return given(argument.name) != nullptr;
  }
  /// Empty, nothing, false or none when the argument was not given.
  std::string get(const Argument<std::string>& argument) const;
  std::optional<int> get(const Argument<int>& argument) const;
  bool get(const Argument<bool>& argument) const;
  Strings get(const Argument<Strings>& argument) const;
  template <NamedEnum Choice>
  std::optional<Choice> get(const Argument<Choice>& argument) const {
    return parse_enum<Choice>(get(Argument<std::string>{argument.name}));
  }
  const Json& arguments() const { return m_arguments; }

  std::span<const Tool> table() const { return m_table; }
  const Workspace& workspace() const { return m_workspace; }
  const cases::Settings& settings() const { return m_settings; }
  Context& context() const { return m_context; }
  /// False on a read-only server, and within a call of a tool that claims only to read.
  bool may_run() const;
  /// The open case's command, if this tool is one that runs it.
  const process::Command* command_run() const;
  Language language() const;
  /// `text` in the caller's language.
  const std::string& show(const Text& text) const { return text.in(language()); }
  /// Those that are not empty.
  std::vector<std::string> show_all(const std::vector<Text>& texts) const;

  /// The case named by `case`, or a new one for `path` or `text`. `source` and `exit_code` are stored in it.
  /// A `path` that names no file but a case counts as `case`, and the other way round.
  Result<Investigation*> investigation();

  /// Turns to a case that the handler made or changed, dropping what was loaded.
  Result<Investigation*> investigate(const cases::Case& subject);

  /// From `source`, the open case, the settings, or the folders around. Null when there is none.
  Result<const checkout::Checkout*> checkout();

  /// Runs another tool's handler on the open case, as a step of this call.
  Result<Reply> delegate(std::string_view tool, Json arguments = Json::object());

  /// This call with `changes`, of which a null removes an argument. It names the open case, and so makes no
  /// new one.
  NextCall again(const Json& changes) const;

  /// Knows the secrets in the arguments and in the open case's command. Every reply goes through it, but text
  /// must do so before it is cut.
  Redactor redactor() const;

  /// Deletes the case that investigation() made for an input that then proved unusable.
  void discard_new_case();

private:
  const Json* given(const char* name) const;
  Result<cases::Case> named_case();

  std::span<const Tool> m_table;
  const Tool& m_tool;
  const Workspace& m_workspace;
  cases::Settings m_settings;
  Json m_arguments;
  Context& m_context;
  struct Loaded;
  std::shared_ptr<Loaded> m_loaded;  ///< Shared with the calls that this one delegates.
};

}  // namespace ptodiag::tools
