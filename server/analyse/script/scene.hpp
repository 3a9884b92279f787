#pragma once

#include "analyse/finding.hpp"
#include "analyse/script/script_values.hpp"
#include "python/script.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// The part of the user's script in which a failure lies. Without a script it is empty, and a solver has only
/// the messages.
struct Scene {
  Scene(const Finding& failure, const python::Script& user_script, const python::Function* failing_kernel,
        int failing_line);

  const Finding& finding;
  const python::Script& script;
  const python::Function* kernel;
  int line;  ///< Of the failing op; 0 when nothing tells.
  Values values;
  std::string_view check;  ///< Which of the solver's checks the error is about; empty in an audit.

  /// The expressions that may be the failing op, in the order of evaluation: those of its statement; else
  /// those in the kernel that spell the opcode in the message; else all of the kernel's.
  std::vector<const Expression*> suspects() const;
  /// Those of the kernel, with its decorator and the helpers that are called from one place.
  std::vector<const Expression*> expressions() const;
  /// Whether the kernel calls something that the script does not show, and that may therefore set anything.
  bool calls_unseen_code() const;
  /// Whether it is written as the failing opcode would be.
  bool spells_opcode(const Expression& expression) const;
  /// The root error's message and the first few after it.
  std::string messages() const;

  std::string text(const Expression& expression) const;
  /// `name` as the script would write it: "pypto.cast".
  std::string api(std::string_view name) const;
  /// "pypto.DT_FP32"
  std::string api(graph::Dtype dtype) const;
  /// Of an on-chip memory, such as "UB", in bytes.
  std::int64_t capacity(std::string_view memory) const;
};

/// What a solver found: the mistake, in the user's own numbers, and the change that removes it.
class Solution {
public:
  explicit Solution(const Scene& scene) : m_scene(&scene) {}

  Text state;
  std::optional<Detail> detail;
  std::vector<Fix> candidates;  ///< For `fix` to try when fix() does not pass, best first.
  std::vector<UserLine> lines;  ///< Best first.

  void blame(int line, const Text& why);
  /// Adds a sentence to the fix, about `line` unless that is 0.
  void advise(int line, const Text& advice);
  void replace(python::Span span, std::string text);
  /// An argument that an unpacking hides cannot be replaced, which leaves the fix without any edit.
  void replace_argument(const Expression& given, std::string text);
  /// Adds a statement above the one at `line`, at its indent.
  void insert_before(int line, std::string_view statement);
  /// Passes `keyword=value` to a call, in place of the argument `given` if there is one.
  void set_argument(const Expression& call, const Expression* given, std::string_view keyword,
                    std::string_view value);

  /// Without text when there is no advice.
  Fix fix() const;

private:
  struct Change {
    python::Span span;
    std::string text;
  };

  const Scene* m_scene;
  std::vector<Text> m_advice;
  int m_advised_line = -1;
  std::vector<Change> m_changes;
  bool m_is_editable = true;
};

UserLine user_line(const python::Script& script, int line, const Text& why);

}  // namespace ptodiag::analyse
