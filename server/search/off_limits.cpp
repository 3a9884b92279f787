#include "search/off_limits.hpp"

#include "python/script.hpp"
#include "support/pattern.hpp"

namespace ptodiag::search {
namespace {

/// Outside a kernel, whether the line helps to judge one.
bool is_judge(const python::Script& script, const edits::Edit& edit) {
  static const Pattern check(
      R"((?m)^\s*(?:assert|raise)\b|allclose|assert_\w+\(|\.assert[A-Z]|\b(?i:[ra]tol|tolerance)\b|)"
      R"(\b(?:pytest|unittest)\.|\b(?:sys|os)\._?exit\(|^\s*(?i:golden|expected)\w*\s*=)");
  static const Pattern golden_function(R"((?i)golden|(?:\A|_)(?:ref|reference|expected)(?:_|\z))");
  static const Pattern test_file(R"((?:\A|/)(?:test_[^/]*|[^/]*_test)\.py\z)");
  const python::Function* function = script.function_at(edit.place.line);
  if (function != nullptr && function->is_kernel) {
    return false;
  }
  const python::Statement* statement = script.statement_at(edit.place.line);
  const std::string_view opening = script.line_text(statement != nullptr ? statement->line : edit.place.line);
  return check.found_in(opening) || check.found_in(edit.before) || check.found_in(edit.after) ||
         (function != nullptr &&
          (golden_function.found_in(function->name) ||
           (function->name.starts_with("test") && test_file.found_in(edit.place.file))));
}

}  // namespace

Text OffLimits::operator()(const edits::Patch& patch) {
  for (const auto& [path, content] : patch.originals()) {
    m_scripts.try_emplace(path, path, path.extension() == ".py" ? content : "");
  }
  for (const edits::Edit& edit : patch.edits()) {
    if (python::is_library_file(edit.place.file)) {
      return say("fix.installed", {{"place", edit.place.brief()}});
    }
    if (is_judge(m_scripts.at(edit.place.file), edit)) {
      return say("fix.judge", {{"place", edit.place.brief()}});
    }
  }
  return {};
}

}  // namespace ptodiag::search
