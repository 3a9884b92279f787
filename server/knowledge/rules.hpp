#pragma once

#include "knowledge/taxonomy.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/place.hpp"
#include "support/warnings.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::knowledge {

/// What a matching message is to the failure.
enum class Role {
  root,      ///< It can be the root error.
  cause,     ///< It explains a vaguer root error, as a compiler's diagnostic explains "compilation failed".
  cascade,   ///< It follows from an earlier error, and is the root only when there is nothing else.
  harmless,  ///< Healthy runs print it too.
  start,  ///< It keeps a command from starting, so it is harmless in a run that PyPTO got to write files for.
  fallout,   ///< An earlier error in the same process left PyPTO broken.
  mismatch,  ///< It fails the run, although the program goes on and may exit with status 0.
};
constexpr auto enum_names(Role) {
  return names("root", "cause", "cascade", "harmless", "start", "fallout", "mismatch");
}

/// The code that takes a failure further than its message does.
struct Method {
  std::optional<KernelAnalyser> analyser;
  std::string solver;  ///< Computes a fix from the user's own numbers. docs/fix.md describes each.
  std::string check;   ///< Which of that analyser's or solver's checks the message is about.
};

/// A message that must select a rule.
struct Example {
  std::string message;
  std::string context;  ///< For the rule's `where`.
  std::string stack;
};

/// One kind of message, from knowledge/rules/*.yaml or a project's own file. docs/extending.md has the
/// format. Texts may use the pattern's named groups as {placeholders}.
struct Rule {
  std::string id;
  Pattern match;           ///< Searched in a record's message; for a Python exception, in "Class: message".
  std::string_view words;  ///< As in PatternWords. They spare compiling `match`.
  std::optional<Pattern> where;  ///< Must also be found in the record's context; see RuleBook::match.
  std::optional<Pattern> stack;  ///< Must also be found in the record's frames.
  Role role = Role::root;
  std::optional<Category> category;
  std::optional<Component>
      component;                 ///< Where neither a running pass nor the code tells. A cause's always holds.
  std::string pass;              ///< The pass that prints it, for when nothing else tells.
  Fault fault = Fault::unknown;  ///< Whose mistake this usually is, unless the graphs show otherwise.
  std::optional<FailureMode> mode;  ///< For a message that tells of a hang or a kill.
  Text summary;                     ///< One sentence for the top of the report.
  Text state;                       ///< The abnormal state, as far as the message shows it.
  Text rule;                        ///< The rule that was broken.
  std::vector<Text> fixes;          ///< Used when no fix could be computed.
  Method method;
  std::vector<std::string> settings;  ///< The calls or options in the user's script that bear on it.
  std::vector<std::string> docs;      ///< Words that find the matching passage in a checkout's docs.
  std::vector<Example> examples;      ///< The tests try each.
  Place defined_at;
  bool is_built_in = true;
};

struct RuleMatch {
  const Rule* rule = nullptr;
  TextArgs facts;  ///< The pattern's named groups.
  Method method;
};

/// Rules in order of precedence: a project's own, then the built-in files by name.
class RuleBook {
public:
  static Result<RuleBook> load(const std::vector<fs::path>& project_files = {});

  /// Compiles the patterns of the catch-all rules, which nearly every run needs. For a thread of its own.
  static void prepare();

  /// The first rule that matches. `context` is the code, its enum name, the raising file and the traceback's
  /// outermost file, with spaces between. `stack` has a line for each frame: a Python frame's file, function
  /// and code, or a native one's function. A project's rule takes the facts and the method that it leaves
  /// open from the built-in rule for the same message.
  std::optional<RuleMatch> match(std::string_view message, std::string_view context = {},
                                 std::string_view stack = {}) const;
  const Rule* find(std::string_view id) const;
  const std::vector<const Rule*>& rules() const { return m_rules; }
  /// Likely slips in the project's rules, each with its file and line.
  const std::vector<Text>& warnings() const { return m_warnings.all(); }

private:
  Warnings m_warnings;
  std::shared_ptr<const std::vector<Rule>> m_project_rules;
  std::vector<const Rule*> m_rules;
};

}  // namespace ptodiag::knowledge
