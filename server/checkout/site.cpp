#include "checkout/site.hpp"

#include "checkout/code_text.hpp"
#include "checkout/format.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace ptodiag::checkout {
namespace {

constexpr std::size_t k_max_conditions = 2;

std::string_view inside_brackets(std::string_view code) {
  const std::size_t open = std::min(code.find('('), code.size() - 1);
  return code.substr(0, std::max(closing_bracket(code, open), open + 1)).substr(open + 1);
}

/// The condition among the arguments of CHECK(condition), CHECK(code, condition) and their like.
std::string_view asserted_code(std::string_view keyword, std::string_view rest) {
  if (keyword == "assert") {
    return first_argument(rest);
  }
  const std::string_view arguments = inside_brackets(rest);
  const std::string_view first = first_argument(arguments);
  return first.size() == arguments.size() || keyword.ends_with("_SPAN")
             ? first
             : first_argument(arguments.substr(first.size() + 1));
}

std::optional<Raiser> read_raiser(const Statement& statement, bool is_python) {
  static const Pattern cpp_raiser(
      R"(^(?:(?:if|else)\b[^"]*?\s)?(throw\b|[A-Z_]*(?:LOGE|ERROR|ASSERT|CHECK|UNREACHABLE)[A-Z_]*\b)[ (])");
  static const Pattern python_raiser(R"(^(raise|assert) )");
  const auto found = (is_python ? python_raiser : cpp_raiser).search(statement.code);
  if (!found || statement.block_end != 0) {
    return std::nullopt;
  }
  Raiser raiser{.statement = &statement, .keyword = found->str(1)};
  std::string_view rest = statement.code.substr((*found)[0].size() - 1);
  const bool is_assertion =
      raiser.keyword == "assert" || contains(raiser.keyword, "ASSERT") || contains(raiser.keyword, "CHECK");
  if (is_assertion) {
    const std::string_view condition = asserted_code(raiser.keyword, rest);
    raiser.asserted = statement.text_of(condition);
    rest.remove_prefix(static_cast<std::size_t>(condition.data() - rest.data()) + condition.size());
  }
  raiser.format = format_of(statement, statement.code.size() - rest.size(), is_python);
  return raiser;
}

/// The condition of an `if` or `else if`; empty for any other statement.
std::string test_of(const Statement& statement, bool is_python) {
  static const Pattern branch(R"(^(?:else\s+if|elif|if)\b)");
  const auto found = branch.search(statement.code);
  if (!found) {
    return {};
  }
  return statement.text_of(is_python ? statement.code.substr((*found)[0].size())
                                     : inside_brackets(statement.code));
}

/// The expression with its literals and brackets overwritten by letters, which leaves the outermost
/// operators.
std::string outermost(std::string expression) {
  static const Pattern literal(R"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')");
  for (const Match& found : literal.search_all(expression)) {
    std::fill_n(expression.begin() + (found[0].data() - expression.data()), found[0].size(), 'x');
  }
  for (std::size_t open = 0; (open = expression.find_first_of("([{", open)) != std::string::npos;) {
    const std::size_t size = std::min(closing_bracket(expression, open) + 1, expression.size()) - open;
    expression.replace(open, size, size, 'x');
  }
  return replace_all(expression, "->", "xx");
}

std::string negation(const std::string& condition, bool is_python) {
  static const Pattern term(R"(^(!|not )?[\w:.]+$)");
  static const Pattern comparison(
      R"(^([\w:.]+(?: [-+*/%] [\w:.]+)* )([=!<>]=|[<>]) -?[\w:.]+(?: [-+*/%] [\w:.]+)*$)");
  static const std::map<std::string_view, std::string_view> opposites = {
      {"==", "!="}, {"!=", "=="}, {"<", ">="}, {">=", "<"}, {">", "<="}, {"<=", ">"}};
  const std::string prefix = is_python ? "not " : "!";
  const std::string shape = outermost(condition);
  if (const auto found = term.search(shape)) {
    return (*found)[1].empty() ? prefix + condition : condition.substr((*found)[1].size());
  }
  if (const auto found = comparison.search(shape)) {
    return std::string(condition).replace((*found)[1].size(), (*found)[2].size(), opposites.at((*found)[2]));
  }
  return prefix + "(" + condition + ")";
}

bool leaves_block(const Statement* statement) {
  return statement != nullptr && (statement->starts_with("return") || statement->starts_with("continue"));
}

/// Innermost first: the branches that `start` is in, and an early exit that it has just got past.
std::vector<std::string> conditions_of(const Outline& outline, const Statement& start) {
  const bool is_python = outline.is_python();
  const Statement* function = outline.function_around(start);
  std::vector<std::string> conditions;
  for (const Statement* at = &start; at != function && conditions.size() < k_max_conditions;
       at = at->parent) {
    const std::string own = test_of(*at, is_python);
    const Statement* chain = at->starts_with("else") ? at->previous : at;
    if (!own.empty()) {
      conditions.push_back(own);
    } else if (chain != at && chain != nullptr && !test_of(*chain, is_python).empty()) {
      conditions.push_back(negation(test_of(*chain, is_python), is_python));
    }
    // An early exit that reports an error is a check of its own, and says nothing about this one.
    const Statement* exit = chain == nullptr ? nullptr : chain->previous;
    if (exit != nullptr && exit->starts_with("if") && leaves_block(exit->last_child) &&
        exit->last_child->previous == nullptr) {
      conditions.push_back(negation(test_of(*exit, is_python), is_python));
    }
  }
  conditions.resize(std::min(conditions.size(), k_max_conditions));
  return conditions;
}

std::string condition_of(const Outline& outline, const Raiser& raiser) {
  if (!raiser.asserted.empty() && to_lower(raiser.asserted) != "false" && raiser.asserted != "0") {
    return negation(raiser.asserted, outline.is_python());
  }
  std::vector<std::string> conditions = conditions_of(outline, *raiser.statement);
  std::ranges::reverse(conditions);
  for (std::string& condition : conditions) {
    const std::string shape = outermost(condition);
    if (conditions.size() > 1 && (contains(shape, "||") || contains(shape, " or "))) {
      condition.insert(0, "(").append(")");
    }
  }
  return join(conditions, outline.is_python() ? " and " : " && ");
}

std::vector<std::string> variables_of(std::string_view condition) {
  // A literal, or a name with its members. Only a path that starts with no constant, minus any call, is a
  // variable.
  static const Pattern token(R"("[^"]*"|'[^']*'|(?:\.|->)?\w+(?:(?:\.|->|::)\w+)*[(<]?)");
  static const Pattern variable(R"(^([A-Z0-9]*[a-z]\w*(?:(?:\.|->)\w+)*?)(?:(?:\.|->)\w+\()?$)");
  static const Pattern keyword(
      "^(?:nullptr|true|false|not|and|or|is|in|for|if|else|int|size_t|u?int\\d+_t|auto)$");
  std::vector<std::string> variables;
  for (const Match& word : token.search_all(condition)) {
    const auto found = variable.search(word[0]);
    if (found && !keyword.found_in((*found)[1])) {
      add_once(variables, found->str(1));
    }
  }
  return variables;
}

/// F, where `start` is under a test such as `F(x) != SUCCESS` or `!F(x)`, or of what `F(x)` returned.
std::string failed_callee(const Statement& start) {
  static const Pattern direct(
      R"((?s)^if \((?:(?:\w+(?:\.|->))*([\w:]+)\(.*\)\s*(?:!=\s*SUCCESS|==\s*FAILED)|!(\w+)\([^|]*\))\)$)");
  static const Pattern stored(R"(^if \((\w+) (?:!= SUCCESS|== FAILED|== nullptr|== -1)\)$)");
  static const Pattern assigned(R"((\w+) =\s*(?:\w+(?:\.|->))*([\w:]+)\()");
  const Statement* test = start.parent;
  if (test == nullptr || contains(test->code, "||") || contains(test->code, "&&")) {
    return {};
  }
  if (const auto call = direct.search(test->code)) {
    return call->str(1) + call->str(2);
  }
  const auto status = stored.search(test->code);
  for (const Statement* before = test->previous; status && before != nullptr && before->block_end == 0;
       before = before->previous) {
    if (const auto call = assigned.search(before->code); call && (*call)[1] == (*status)[1]) {
      return call->str(2);
    }
  }
  return {};
}

/// The first return or throw from `start` on, looking past the end of the branches that it is in.
std::string outcome_of(const Statement& start, bool is_python) {
  static const Pattern ending(
      R"(^(?:return\b[^;]*|(?:throw|raise)\b\s*[\w:.]*|abort\(\)|\w*ASSERT\([^()]*false\)))");
  const auto is_branch = [&](const Statement* block) {
    return block != nullptr && (block->starts_with("else") || !test_of(*block, is_python).empty());
  };
  for (const Statement* at = &start; at != nullptr;) {
    if (const auto found = ending.search(at->code)) {
      return at->text_of((*found)[0]);
    }
    if (at->starts_with("continue") || at->starts_with("break")) {
      break;
    }
    while (at->next == nullptr && is_branch(at->parent)) {
      at = at->parent;
    }
    at = at->next;
    if (at != nullptr && at->starts_with("if")) {
      break;  // What follows depends on more than this error.
    }
  }
  return {};
}

}  // namespace

std::vector<Raiser> raisers_in(const Outline& outline) {
  std::vector<Raiser> raisers;
  for (const Statement& statement : outline.statements()) {
    if (auto raiser = read_raiser(statement, outline.is_python())) {
      raisers.push_back(std::move(*raiser));
    }
  }
  return raisers;
}

Site describe(const Outline& outline, const std::string& file, const Raiser& raiser) {
  static const Pattern code_name(R"(\b\w*(?:Err|Error|ErrorCode|Scene)::[A-Z]\w+)");
  const Statement& statement = *raiser.statement;
  const Statement* function = outline.function_around(statement);
  const auto named = code_name.search(statement.code);
  Site site{
      .place = {file, statement.first_line},
      .function = function != nullptr ? outline.function_name(*function) : "",
      .condition = condition_of(outline, raiser),
      .code_name = named ? named->str(0) : "",
      .outcome = raiser.asserted.empty() ? outcome_of(statement, outline.is_python()) : "",
      .callee = failed_callee(statement),
      .is_assertion = !raiser.asserted.empty(),
      .format = raiser.format,
      .excerpt = outline.excerpt(statement.first_line - k_lines_before, statement.last_line + k_lines_after)};
  site.variables = variables_of(site.condition);
  return site;
}

}  // namespace ptodiag::checkout
