#pragma once

#include "analyse/script/scene.hpp"

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// One way to mend a mistake: advice, and the edits that carry it out, in any of the user's files. If one
/// edit cannot be made, as in a test or where a place is not exact, the advice stands without any.
class Change {
public:
  explicit Change(const Scene& scene) : m_scene(&scene) {}

  std::string meaning;  ///< See Fix::meaning.

  /// Adds a sentence to the fix, about `place` unless its line is 0.
  void advise(const Place& place, const Text& advice);
  void replace(const Extent& extent, std::string text);
  /// Puts text on both sides of an expression. Edits within it, and later wraps of it, go inside.
  void wrap(const Extent& extent, std::string before, std::string after);
  /// Unless the file has it. replace() does this for PyPTO.
  void import_module(const std::string& file, const std::string& name);
  /// Leaves the advice without edits.
  void give_up_edits() { m_is_editable = false; }
  /// Writes `text` at definition_of(`value`), and says which other kernels that serves.
  void set(const Value& value, std::string text);
  /// Sets the argument if the call gives it, and otherwise adds `keyword=text`.
  void set_argument(const Step& call, std::string_view keyword, std::string text);
  /// `statement` is Step::statement or Raised::statement, and `text` a simple statement.
  void insert_before(const Extent& statement, std::string_view text);
  void insert_after(const Extent& statement, std::string_view text);

  /// Without text when there is no advice.
  Fix fix() const;

  // By the syntax of Scene::script.
  void advise(int line, const Text& advice) { advise(m_scene->script.place(line), advice); }
  void replace(python::Span span, std::string text);
  void replace_argument(const Expression& given, std::string text);
  void insert_before(int line, std::string_view statement);
  void set_argument(const Expression& call, const Expression* given, std::string_view keyword,
                    std::string_view value);

protected:
  const Scene& scene() const { return *m_scene; }

private:
  struct Replacement {
    Extent at;
    std::string text;
    std::array<int, 3> order{};  ///< Among insertions at one point.
  };

  const Scene* m_scene;
  std::vector<Text> m_advice;
  std::optional<Place> m_advised;
  std::vector<Text> m_notes;
  std::vector<Replacement> m_replacements;
  std::set<std::pair<std::string, std::string>> m_imports;
  bool m_is_editable = true;
};

/// What a solver found: the mistake, in the user's own numbers, and the best change that removes it.
class Solution : public Change {
public:
  using Change::Change;

  Text state;
  std::optional<Detail> detail;
  std::vector<UserLine> lines;  ///< Best first.
  /// For `fix` to try next, best first. One with a meaning of its own is shown to the user as well.
  std::vector<Change> alternatives;

  /// Does nothing for line 0.
  void blame(const Place& place, const Text& why);
  void blame(int line, const Text& why) { blame(scene().script.place(line), why); }
};

/// Where a value can be changed without changing anything else that it gives a meaning to: the last of its
/// origins that serves only uses like this one. Null when that would put a literal in place of a setting
/// whose definition is not known.
const Extent* definition_of(const Scene& scene, const Value& value);

}  // namespace ptodiag::analyse
