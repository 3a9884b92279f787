#include "print/syntax.hpp"

#include "checkout/code_text.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::print {
namespace {

/// `code` is `text` blanked, and both start at the call's opening bracket.
void read_arguments(std::string_view text, std::string_view code, CallSyntax& call) {
  const std::size_t close = checkout::closing_bracket(code, 0);
  call.is_closed = close < code.size();
  for (std::size_t start = 1; start <= close;) {
    const std::size_t size = checkout::first_argument(code.substr(start, close - start)).size();
    call.arguments.push_back(checkout::on_one_line(text.substr(start, size)));
    start += size + 1;
  }
}

/// A pointer, and the size of what it points to, by which a sum is scaled.
struct Address {
  std::int64_t offset = 0;
  int stride = 1;
};

std::optional<Address> evaluate(std::string_view expression, std::string_view definitions, int depth) {
  constexpr int k_max_depth = 16;
  static const Pattern sum(R"(^(.+)\+\s*(\w+)$)");
  static const Pattern cast(R"(^(?:\([\w\s]+\*?\s*\)\s*|\w+_cast<[^<>]*>)([\w(].*)$)");
  static const Pattern identifier(R"(^[A-Za-z_]\w*$)");
  expression = trim(expression);
  if (depth > k_max_depth) {
    return std::nullopt;
  }
  if (const auto terms = sum.search(expression)) {
    const auto base = evaluate((*terms)[1], definitions, depth + 1);
    const auto step = parse_literal((*terms)[2]);
    return base && step ? std::optional(Address{base->offset + *step * base->stride, base->stride})
                        : std::nullopt;
  }
  if (const auto operand = cast.search(expression)) {
    const auto base = evaluate((*operand)[1], definitions, depth + 1);
    const auto pointer = PointerCast::leading(expression);
    const int stride = pointer ? std::max(bytes_of_element(pointer->type), 1) : 1;
    return base ? std::optional(Address{base->offset, stride}) : std::nullopt;
  }
  if (expression.starts_with('(') && expression.ends_with(')')) {
    return evaluate(expression.substr(1, expression.size() - 2), definitions, depth + 1);
  }
  if (expression.ends_with("->workspaceAddr") && !contains(expression, " ")) {
    return Address{};
  }
  if (identifier.found_in(expression)) {
    const auto values =
        Pattern(R"(\b)" + std::string(expression) + R"(\s*=([^;=]+);)").search_all(definitions);
    return values.empty() ? std::nullopt : evaluate(values.back()[1], definitions, depth + 1);
  }
  const auto literal = parse_literal(expression);
  return literal ? std::optional(Address{*literal}) : std::nullopt;
}

}  // namespace

std::vector<CallSyntax> find_print_calls(std::string_view code) {
  static const Pattern opening(R"(\b(AiCore\w+|AICORE_LOG\w)\s*(?:<[^<>]*>)?\()");
  const std::string blanked = checkout::blank_inert(code);
  std::vector<CallSyntax> calls;
  for (const Match& match : opening.search_all(blanked)) {
    const auto open = static_cast<std::size_t>(match[0].data() - blanked.data()) + match[0].size() - 1;
    read_arguments(code.substr(open), std::string_view(blanked).substr(open),
                   calls.emplace_back(CallSyntax{.function = match.str(1)}));
  }
  return calls;
}

std::optional<PointerCast> PointerCast::leading(std::string_view expression) {
  static const Pattern cast(
      R"(^(?:\w+_cast<|\(+)\s*(?:const\s+)?(__\w+__)?\s*(?:const\s+)?(\w+)\s*\*\s*[)>])");
  const auto match = cast.search(expression);
  return match ? std::optional(PointerCast{match->str(1), match->str(2)}) : std::nullopt;
}

std::optional<std::int64_t> parse_literal(std::string_view expression) {
  // Short enough that no sum of them overflows.
  static const Pattern literal(R"(^(?:0[xX]([0-9a-fA-F]{1,13})|(\d{1,15}))[uUlL]*$)");
  const auto match = literal.search(expression);
  if (!match) {
    return std::nullopt;
  }
  return (*match)[1].empty() ? match->integer64(2) : parse_integer<std::int64_t>((*match)[1], 16);
}

std::optional<std::int64_t> pointer_offset(std::string_view expression, std::string_view definitions) {
  const auto address = evaluate(expression, definitions, 0);
  return address ? std::optional(address->offset) : std::nullopt;
}

int bytes_of_element(std::string_view type) {
  static const Pattern sized(R"(^(?:u?int(8|16|32|64)|bfloat(16)|float(8)_e(?:4m3|5m2|8m0)|hifloat(8))_t$)");
  if (const auto match = sized.search(type)) {
    return (match->integer(1) + match->integer(2) + match->integer(3) + match->integer(4)) / 8;
  }
  if (type == "float" || type == "int") {
    return 4;
  }
  return type == "half" ? 2 : 0;
}

}  // namespace ptodiag::print
