#include "graph/scalars.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag::graph {
namespace {

/// Dumps put every operation in brackets, so there is no precedence.
class Evaluator {
public:
  Evaluator(std::string_view text, const Scenario& scenario) : m_rest(text), m_scenario(scenario) {}

  std::optional<std::int64_t> whole() {
    const std::int64_t value = expression(0);
    return m_is_readable && trim(m_rest).empty() ? std::optional(value) : std::nullopt;
  }

private:
  static constexpr int k_max_depth = 200;
  /// Keeps every product within 64 bits.
  static constexpr std::int64_t k_largest = std::int64_t{1} << 31U;

  bool take(std::string_view token) {
    m_rest = trim(m_rest);
    const bool is_next = m_rest.starts_with(token);
    m_rest.remove_prefix(is_next ? token.size() : 0);
    return is_next;
  }

  std::int64_t expression(int depth) {
    std::int64_t value = operand(depth);
    for (bool goes_on = true; goes_on && m_is_readable;) {
      constexpr auto k_operators =
          names("+", "-", "*", "/", "%", "==", "!=", "<=", ">=", "<", ">", "&&", "||");
      const auto* const sign = std::ranges::find_if(k_operators, [&](auto token) { return take(token); });
      goes_on = sign != k_operators.end();
      value = goes_on ? apply(*sign, value, operand(depth)) : value;
    }
    return value;
  }

  std::int64_t apply(std::string_view sign, std::int64_t a, std::int64_t b) {
    const bool divides = sign == "/" || sign == "%";
    if (std::abs(a) > k_largest || std::abs(b) > k_largest || (divides && b == 0)) {
      m_is_readable = false;
      return 0;
    }
    if (divides || sign == "+" || sign == "-" || sign == "*") {
      return sign == "+" ? a + b : sign == "-" ? a - b : sign == "*" ? a * b : sign == "/" ? a / b : a % b;
    }
    const bool holds = sign == "&&"   ? a != 0 && b != 0
                       : sign == "||" ? a != 0 || b != 0
                       : a == b       ? sign.ends_with('=') && sign != "!="
                                      : sign == "!=" || sign.starts_with(a < b ? '<' : '>');
    return holds ? 1 : 0;
  }

  std::int64_t operand(int depth) {
    m_is_readable = m_is_readable && depth < k_max_depth;
    if (m_is_readable && take("(")) {
      const std::int64_t value = expression(depth + 1);
      m_is_readable = m_is_readable && take(")");
      return value;
    }
    if (m_is_readable && take("-")) {
      return -operand(depth + 1);
    }
    const auto* const end =
        std::ranges::find_if(m_rest, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
    const std::string_view word(m_rest.begin(), end);
    m_rest.remove_prefix(word.size());
    m_is_readable = m_is_readable && !word.empty();
    if (m_is_readable && take("(")) {
      return call(word, depth + 1);
    }
    return parse_integer<std::int64_t>(word).value_or(contains(word, "_dim_") ? m_scenario.length
                                                                              : m_scenario.index);
  }

  std::int64_t call(std::string_view name, int depth) {
    Shape given;
    for (bool goes_on = true; goes_on && m_is_readable; goes_on = take(",")) {
      given.push_back(expression(depth));
    }
    m_is_readable = m_is_readable && take(")");
    if (m_is_readable && (name == "RUNTIME_Min" || name == "RUNTIME_Max")) {
      return name == "RUNTIME_Min" ? std::ranges::min(given) : std::ranges::max(given);
    }
    if (name == "RUNTIME_GetViewValidShapeDim" && given.size() == 3) {  // The whole, the offset, the view.
      return std::max<std::int64_t>(std::min(apply("-", given[0], given[1]), given[2]), 0);
    }
    return m_scenario.length;
  }

  std::string_view m_rest;
  Scenario m_scenario;
  bool m_is_readable = true;
};

}  // namespace

std::optional<Shape> evaluate(const Extents& expressions, const Scenario& scenario) {
  Shape values;
  for (const std::string& expression : expressions) {
    const auto value = Evaluator(expression, scenario).whole();
    if (!value) {
      return std::nullopt;
    }
    values.push_back(*value);
  }
  return values;
}

}  // namespace ptodiag::graph
