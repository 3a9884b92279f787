#include "analyse/script/solution.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace ptodiag::analyse {
namespace {

Extent point(const std::string& file, int line, int column) {
  return {file, line, column, line, column, ""};
}

/// A kernel that lies in a test's file may be changed, and nothing else there.
bool is_in_test(const Scene& scene, const Extent& extent) {
  static const Pattern test_file(R"((?:\A|/)(?:test_[^/]*|[^/]*_test|conftest)\.py\z)");
  if (!test_file.found_in(extent.file)) {
    return false;
  }
  const python::Function* function = scene.sources.file(extent.file).function_at(extent.line);
  return extent.file != scene.call.defined_at.file ||
         (function != nullptr && !function->is_kernel && function->name.starts_with("test"));
}

bool holds(const std::vector<Value>& values, const Value& wanted) {
  return std::ranges::any_of(
      values, [&](const Value& value) { return &value == &wanted || holds(value.items, wanted); });
}

/// Lowers `end` to the first origin of `value` that one of `others` shares.
void stop_at_shared(const Value& value, const std::vector<Value>& others, std::size_t& end) {
  for (const Value& other : others) {
    for (std::size_t index = 0; index < end; ++index) {
      end = std::ranges::count(other.origin, value.origin[index]) > 0 ? index : end;
    }
    stop_at_shared(value, other.items, end);
  }
}

}  // namespace

const Extent* definition_of(const Scene& scene, const Value& value) {
  const auto user =
      std::ranges::find_if(scene.call.steps, [&](const Step& step) { return holds(step.arguments, value); });
  const std::string use = user == scene.call.steps.end() ? "jit" : user->name;
  const auto is_like_use = [&](const std::string& name) {
    return name == use ||
           ((use == "jit" || use.starts_with("set_")) && (name == "jit" || name.starts_with("set_")));
  };
  std::size_t end = value.origin.size();
  for (const Step& step : scene.call.steps) {
    if (!is_like_use(step.name)) {
      stop_at_shared(value, step.arguments, end);
    }
  }
  for (const python::Parameter& parameter : scene.call.parameters) {
    stop_at_shared(value, parameter.lengths.items, end);
  }
  for (const python::Reader& reader : value.readers) {
    if (!reader.callee.empty() && !reader.is_callee_own && !is_like_use(reader.callee) &&
        !is_listed("builtins", reader.callee)) {
      end = std::min(end, std::max<std::size_t>(reader.joins, 1));
    }
  }
  static const Pattern reference(R"(\A[A-Za-z_][\w.\[\]"']*\z)");
  const bool is_unfollowed =
      value.origin.size() == 1 && !value.is_literal && value.kind != Value::Kind::enumerator &&
      reference.found_in(value.origin[0].text) && !contains(value.origin[0].text, ".shape");
  return end == 0 || is_unfollowed ? nullptr : &value.origin[end - 1];
}

void Change::advise(const Place& place, const Text& advice) {
  const bool is_same_line = std::exchange(m_advised, place) == place;
  m_advice.push_back(say(is_same_line     ? "fixes.also"
                         : place.line > 0 ? "fixes.at"
                                          : "fixes.anywhere",
                         {{"place", place.brief()}, {"advice", advice}}));
}

void Change::import_module(const std::string& file, const std::string& name) {
  const python::Script& script = m_scene->sources.file(file);
  const python::Statement* first = nullptr;
  for (const python::Statement& statement : script.statements()) {
    const auto names_it = [&](const Expression* part) { return part->text == name; };
    if (statement.keyword == "import" && std::ranges::any_of(statement.body.flattened(), names_it)) {
      return;
    }
    const bool must_lead = statement.body.kind == Expression::Kind::string ||
                           contains(script.line_text(statement.line), "__future__");
    first = first != nullptr || must_lead ? first : &statement;
  }
  if (first != nullptr && m_imports.emplace(file, name).second) {
    const bool has_mark = script.line_text(first->line).starts_with(k_utf8_mark);
    const bool is_import = first->keyword == "import" || first->keyword == "from";
    replace(point(file, first->line, has_mark ? static_cast<int>(k_utf8_mark.size()) : 0),
            "import " + name + (is_import ? "\n" : "\n\n\n"));
  }
}

void Change::replace(const Extent& extent, std::string text) {
  if (contains(text, "pypto.") && extent.file.ends_with(".py")) {
    import_module(extent.file, "pypto");
  }
  m_is_editable = m_is_editable && extent.is_exact() && !is_in_test(*m_scene, extent) &&
                  m_scene->sources.file(extent.file).span_of_line(extent.end_line).end > 0;
  const auto earlier = std::ranges::find(m_replacements, extent, &Replacement::at);
  if (earlier == m_replacements.end() || extent.text.empty()) {
    m_replacements.push_back({extent, std::move(text)});
  } else {
    m_is_editable = m_is_editable && earlier->text == text;
  }
}

void Change::wrap(const Extent& extent, std::string before, std::string after) {
  replace(point(extent.file, extent.line, extent.column), std::move(before));
  m_replacements.back().order = {1, -extent.end_line, -extent.end_column};
  m_replacements.insert(m_replacements.begin(), {point(extent.file, extent.end_line, extent.end_column),
                                                 std::move(after),
                                                 {-1, -extent.line, -extent.column}});
  m_is_editable = m_is_editable && extent.is_exact();
}

void Change::set(const Value& value, std::string text) {
  const Extent* definition = definition_of(*m_scene, value);
  if (definition == nullptr) {
    m_is_editable = false;
    return;
  }
  replace(*definition, std::move(text));
  std::vector<Text> others;
  for (const python::Reader& reader : value.readers) {
    const bool is_served = std::cmp_less_equal(reader.joins, definition - value.origin.data());
    if (is_served && !reader.kernel.empty() && reader.kernel != m_scene->call.name &&
        std::ranges::count(others, Text(reader.kernel)) == 0) {
      others.emplace_back(reader.kernel);
    }
  }
  const Text note =
      say("fixes.shared_definition", {{"place", definition->place().brief()}, {"others", list_of(others)}});
  if (!others.empty() && std::ranges::count(m_notes, note) == 0) {
    m_notes.push_back(note);
  }
}

void Change::set_argument(const Step& call, std::string_view keyword, std::string text) {
  if (const Value* given = call.argument(keyword); given != nullptr && !given->origin.empty()) {
    set(*given, std::move(text));
    return;
  }
  // After the last argument, which a comma or a comment may follow.
  const python::Script& script = m_scene->sources.file(call.at.file);
  const python::Span whole = span_of(script, call.at);
  const std::vector<python::Statement> parsed = python::parse_python(script.text(whole));
  if (parsed.size() != 1 || parsed[0].body.kind != Expression::Kind::call) {
    m_is_editable = false;
    return;
  }
  const auto given = parsed[0].body.arguments();
  const std::size_t end = given.empty() ? whole.end - 1 : whole.begin + given.back().span.end;
  replace(extent_of(script, {end, end}), (given.empty() ? "" : ", ") + std::string(keyword) + "=" + text);
}

void Change::insert_before(const Extent& statement, std::string_view text) {
  const std::string_view line = m_scene->sources.file(statement.file).line_text(statement.line);
  const std::string indent(line.substr(0, static_cast<std::size_t>(statement.column)));
  m_is_editable = m_is_editable && statement.is_exact() && !statement.text.starts_with("elif ");
  // After `if ready:` or a semicolon, it has to stay on the line.
  replace(point(statement.file, statement.line, statement.column),
          std::string(text) + (trim(indent).empty() ? "\n" + indent : "; "));
}

void Change::insert_after(const Extent& statement, std::string_view text) {
  const python::Script& script = m_scene->sources.file(statement.file);
  const std::string indent(
      script.line_text(statement.line).substr(0, static_cast<std::size_t>(statement.column)));
  const std::string_view last = script.line_text(statement.end_line);
  const std::string_view rest = trim(last.substr(std::min<std::size_t>(statement.end_column, last.size())));
  if (trim(indent).empty() && !rest.starts_with(';')) {
    replace(point(statement.file, statement.end_line, static_cast<int>(last.size())),
            "\n" + indent + std::string(text));
  } else {
    replace(point(statement.file, statement.end_line, statement.end_column), "; " + std::string(text));
  }
}

Fix Change::fix() const {
  // From the end backwards, so that a replacement leaves the columns of those still to come alone.
  std::vector<Replacement> replacements = m_is_editable ? m_replacements : std::vector<Replacement>();
  std::ranges::stable_sort(replacements, {}, [](const Replacement& each) {
    return std::tie(each.at.line, each.at.column, each.at.end_line, each.at.end_column, each.order);
  });
  std::ranges::reverse(replacements);
  std::map<std::pair<std::string, int>, std::string> changed;
  for (const auto& [at, text, order] : replacements) {
    for (int line = at.line; line <= at.end_line; ++line) {
      const std::string_view whole = m_scene->sources.file(at.file).line_text(line);
      std::string& after = changed.try_emplace({at.file, line}, whole).first->second;
      const std::size_t begin = std::min<std::size_t>(line == at.line ? at.column : 0, after.size());
      after.replace(begin, line == at.end_line ? at.end_column - begin : std::string::npos,
                    line == at.line ? text : "");
    }
  }
  Fix fix{.text = sentences({sentences(m_advice), sentences(m_notes)}), .meaning = meaning};
  for (const auto& [where, after] : changed) {
    const std::string_view before = m_scene->sources.file(where.first).line_text(where.second);
    const std::size_t mark = before.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0;
    fix.edits.push_back({{where.first, where.second}, std::string(before.substr(mark)), after.substr(mark)});
  }
  return fix;
}

void Change::replace(python::Span span, std::string text) {
  replace(extent_of(m_scene->script, span), std::move(text));
}

void Change::replace_argument(const Expression& given, std::string text) {
  m_is_editable = m_is_editable && !given.is_unpacking();
  replace(given.span, std::move(text));
}

void Change::insert_before(int line, std::string_view statement) {
  const python::Statement* next = m_scene->script.statement_at(line);
  if (next != nullptr && next->keyword != "elif") {
    insert_before(point(m_scene->place.file, next->line, static_cast<int>(next->indent)), statement);
  }
}

void Change::set_argument(const Expression& call, const Expression* given, std::string_view keyword,
                          std::string_view value) {
  if (given != nullptr) {
    replace_argument(*given, std::string(value));
  } else {
    const std::size_t end = call.parts.back().span.end;
    replace(python::Span{end, end}, ", " + std::string(keyword) + "=" + std::string(value));
  }
}

void Solution::blame(const Place& place, const Text& why) {
  if (place.line > 0) {
    lines.push_back(scene().sources.line(place, why));
  }
}

}  // namespace ptodiag::analyse
