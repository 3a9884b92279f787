#include "analyse/script/script_values.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;
using Kind = Expression::Kind;

constexpr int k_max_depth = 200;

/// The index of an axis that may count from the end.
std::optional<std::size_t> axis_of(const Shape& shape, std::optional<std::int64_t> axis) {
  const std::int64_t rank = std::ssize(shape);
  return axis && *axis >= -rank && *axis < rank ? std::optional<std::size_t>((*axis + rank) % rank)
                                                : std::nullopt;
}

std::optional<std::int64_t> calculate(std::string_view symbol, std::int64_t left, std::int64_t right) {
  if (symbol == "+" || symbol == "-") {
    return symbol == "+" ? left + right : left - right;
  }
  if (symbol == "*") {
    return left * right;
  }
  return symbol == "//" && left >= 0 && right > 0 ? std::optional(left / right) : std::nullopt;
}

}  // namespace

bool is_matmul(const Expression& expression) {
  return expression.is_call("matmul") || expression.is_call("scaled_mm") || expression.is_operation("@");
}

std::string comma_list(const Shape& values) {
  std::vector<std::string> items;
  for (const std::int64_t value : values) {
    items.push_back(value < 0 ? "?" : std::to_string(value));
  }
  return join(items, ", ");
}

std::string TensorValue::shape_text() const {
  return shape.empty() ? "?" : "[" + comma_list(shape) + "]";
}

template <typename T, typename Compute>
std::optional<T> Values::remembered(std::map<const Expression*, std::optional<T>>& known,
                                    const Expression* expression, Compute compute) const {
  if (expression == nullptr || m_depth >= k_max_depth) {
    return std::nullopt;
  }
  const auto [entry, is_new] = known.try_emplace(expression);
  if (is_new) {
    ++m_depth;
    entry->second = (this->*compute)(*expression);
    --m_depth;
  }
  return entry->second;
}

const Expression* Values::resolved(const Expression* expression) const {
  // Helpers that call each other may pass a name round for ever.
  for (int step = 0; step < k_max_depth && expression != nullptr && expression->kind == Kind::name; ++step) {
    const Expression* value = m_script.definition(expression->text, expression->line);
    if (value == nullptr) {
      break;
    }
    expression = value;
  }
  return expression;
}

std::optional<std::int64_t> Values::integer(const Expression* expression) const {
  const auto value = remembered(m_integers, resolved(expression), &Values::compute_integer);
  // No length is longer, and the product of two that are not cannot overflow.
  return value && std::abs(*value) <= std::numeric_limits<std::int32_t>::max() ? value : std::nullopt;
}

std::optional<std::int64_t> Values::compute_integer(const Expression& expression) const {
  const std::vector<Expression>& parts = expression.parts;
  if (expression.kind == Kind::number) {
    return parse_integer<std::int64_t>(replace_all(expression.text, "_", ""));
  }
  if (expression.kind == Kind::operation) {
    const bool is_negation = parts[0].kind == Kind::nothing && expression.text == "-";
    const auto left = is_negation ? 0 : integer(parts.data());
    const auto right = integer(&parts[1]);
    return left && right ? calculate(expression.text, *left, *right) : std::nullopt;
  }
  if (expression.kind == Kind::subscript && parts.size() == 2) {
    const Shape list = integers(parts.data());
    const auto index = axis_of(list, integer(&parts[1]));
    return index && list[*index] >= 0 ? std::optional(list[*index]) : std::nullopt;
  }
  return std::nullopt;
}

Shape Values::integers(const Expression* expression) const {
  const Expression* list = resolved(expression);
  Shape values;
  if (list != nullptr && list->kind == Kind::attribute && list->text == "shape") {
    values = described(list->parts.data()).shape;
  } else if (list != nullptr && list->kind == Kind::sequence) {
    for (const Expression& item : list->parts) {
      if (item.is_ellipsis() || item.is_unpacking()) {
        return {};  // `...` and `*rest` stand for any number of items.
      }
      values.push_back(std::max(integer(&item).value_or(k_unknown), k_unknown));
    }
  }
  return values;
}

Shape Values::integer_arguments(const Expression& call) const {
  Shape values;
  for (const Expression& given : call.arguments()) {
    if (given.is_unpacking()) {
      return call.arguments().size() == 1 ? integers(&given.parts[1]) : Shape();
    }
    const auto value = integer(&given);
    values.push_back(value ? std::max<std::int64_t>(*value, 0) : k_unknown);
  }
  return values;
}

std::optional<bool> Values::flag(const Expression* expression) const {
  const std::string_view word =
      expression == nullptr ? "False" : std::string_view(resolved(expression)->text);
  return word == "True" || word == "False" ? std::optional(word == "True") : std::nullopt;
}

Dtype Values::dtype(const Expression* expression) const {
  const Expression* value = resolved(expression);
  if (value == nullptr) {
    return Dtype::unknown;
  }
  return value->kind == Kind::attribute && value->text == "dtype" ? described(value->parts.data()).dtype
                                                                  : parse_dtype(value->text);
}

std::optional<TensorValue> Values::tensor(const Expression* expression) const {
  const Expression* origin = resolved(expression);
  auto value = remembered(m_tensors, origin, &Values::compute_tensor);
  if (value && origin != expression) {
    value->core = Core::none;
  }
  return value;
}

std::vector<const Expression*> Values::tensor_operands(const Expression& expression) const {
  std::vector<const Expression*> operands;
  for (const Expression& part : expression.parts) {
    const bool is_callee = expression.kind == Kind::call && &part == expression.parts.data();
    const Expression* operand = &part;
    if (is_callee) {
      operand = part.kind == Kind::attribute ? part.parts.data() : nullptr;
    } else if (part.is_operation("=")) {
      operand = &part.parts[1];
    }
    if (tensor(operand)) {
      operands.push_back(operand);
    }
  }
  return operands;
}

const Expression* Values::argument(const Expression& call, int position, std::string_view keyword) const {
  const Expression* object =
      call.kind == Kind::call && call.parts[0].kind == Kind::attribute ? call.parts[0].parts.data() : nullptr;
  if (!tensor(object)) {
    return call.argument(position, keyword);
  }
  return position == 0 ? object : call.argument(position - 1, keyword);
}

std::pair<const Expression*, const Expression*> Values::matrices(const Expression& matmul) const {
  if (matmul.kind == Kind::operation) {
    return {matmul.parts.data(), &matmul.parts[1]};
  }
  return {argument(matmul, 0, "input"), argument(matmul, 1, "mat2")};
}

std::optional<TensorValue> Values::compute_tensor(const Expression& expression) const {
  if (is_matmul(expression)) {
    return product(expression);
  }
  if (expression.kind == Kind::call) {
    const auto fresh = created(expression);
    return fresh ? fresh : called(expression);
  }
  if (expression.kind == Kind::subscript && expression.text == "Tensor") {
    return created(expression);
  }
  if (expression.kind == Kind::subscript) {
    const auto whole = tensor(expression.parts.data());
    const bool takes_slice = std::ranges::any_of(
        expression.arguments(), [](const Expression& index) { return index.is_operation(":"); });
    return whole && takes_slice ? std::optional(sliced(*whole, expression)) : std::nullopt;
  }
  const bool is_arithmetic = expression.kind == Kind::operation && !expression.is_unpacking() &&
                             contains(" + - * / ** % += -= *= /= ", " " + expression.text + " ");
  return is_arithmetic && !tensor_operands(expression).empty() ? std::optional(broadcast(expression))
                                                               : std::nullopt;
}

std::optional<TensorValue> Values::created(const Expression& call) const {
  const bool is_declared = call.text == "Tensor" || call.text == "tensor";
  if ((!is_declared && call.text != "full") || m_script.text(call.span).starts_with("torch.")) {
    return std::nullopt;
  }
  const Expression* shape = resolved(call.argument(0, is_declared ? "shape" : "size"));
  const auto has = [&](const Expression* within, std::string_view word) {
    return within != nullptr && std::ranges::any_of(within->flattened(), [&](const Expression* part) {
             return contains(to_lower(m_script.text(resolved(part)->span)), word);
           });
  };
  return TensorValue{.shape = integers(shape),
                     .dtype = dtype(call.argument(is_declared ? 1 : 2, "dtype")),
                     .is_nz = has(&call, "tileop_nz"),
                     .is_dynamic = has(shape, ".dyn"),
                     .core = is_declared ? Core::none : Core::vector,
                     .line = call.line};
}

std::optional<TensorValue> Values::called(const Expression& call) const {
  const auto operands = tensor_operands(call);
  if (operands.empty() || call.parts[0].kind != Kind::attribute) {
    return std::nullopt;
  }
  if (is_listed("elementwise", call.text)) {
    return broadcast(call);
  }
  TensorValue result = described(operands[0]);
  Shape& shape = result.shape;
  result.core = Core::vector;
  result.line = call.line;
  if (call.text == "cast") {
    result.dtype = dtype(argument(call, 1, "dtype"));
  } else if (const Expression* viewed_as = call.argument(-1, "dtype");
             call.text == "view" && viewed_as != nullptr && !viewed_as->is_unpacking()) {
    result = {.shape = Shape(shape.size(), k_unknown), .dtype = dtype(viewed_as), .core = Core::vector};
  } else if (call.text == "view" || call.text == "reshape") {
    shape = integers(argument(call, 1, "shape"));
    result.core = Core::none;
    result.is_dynamic = false;
  } else if (call.text == "transpose") {
    const auto first = axis_of(shape, integer(argument(call, 1, "dim0")));
    const auto second = axis_of(shape, integer(argument(call, 2, "dim1")));
    first&& second ? std::swap(shape[*first], shape[*second]) : shape.clear();
  } else if (is_listed("reductions", call.text)) {
    const auto axis = axis_of(shape, integer(argument(call, 1, "dim")));
    const auto keeps_axis = flag(argument(call, 2, "keepdim"));
    if (!axis || !keeps_axis) {
      shape.clear();
    } else if (*keeps_axis) {
      shape[*axis] = 1;
    } else {
      shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(*axis));
    }
  } else {
    return TensorValue{.core = is_listed("moves", call.text) ? Core::none : Core::vector, .line = call.line};
  }
  return result;
}

TensorValue Values::broadcast(const Expression& expression) const {
  TensorValue result{.core = Core::vector, .line = expression.line};
  bool is_first = true;
  for (const Expression* operand : tensor_operands(expression)) {
    const TensorValue value = described(operand);
    if (std::exchange(is_first, false)) {
      result.shape = value.shape;
      result.dtype = value.dtype;
    } else if (value.shape.size() != result.shape.size()) {
      result.shape.clear();
    }
    for (std::size_t axis = 0; axis < result.shape.size(); ++axis) {
      result.shape[axis] = result.shape[axis] == 1 ? value.shape[axis] : result.shape[axis];
    }
  }
  return result;
}

TensorValue Values::sliced(const TensorValue& whole, const Expression& subscript) const {
  const auto indices = subscript.arguments();
  const Shape& lengths = whole.shape;
  TensorValue part{.dtype = whole.dtype, .is_nz = whole.is_nz, .line = subscript.line};
  const auto hides_rank = [&](const Expression& index) {
    return index.is_unpacking() || resolved(&index)->text == "None" || resolved(&index)->is_call("slice");
  };
  // The indices after `...` count from the last axis.
  const auto ellipsis = std::ranges::find_if(indices, &Expression::is_ellipsis);
  const auto leading = static_cast<std::size_t>(ellipsis - indices.begin());
  const std::size_t trailing = ellipsis == indices.end() ? 0 : indices.size() - leading - 1;
  if (leading + trailing > lengths.size() || std::ranges::any_of(indices, hides_rank)) {
    return part;
  }
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    const std::size_t from_end = lengths.size() - axis;
    if (axis >= leading && from_end > trailing) {
      part.shape.push_back(lengths[axis]);
    } else if (const Expression& index = indices[axis < leading ? axis : indices.size() - from_end];
               index.is_operation(":")) {
      const auto bound = [&](const Expression& given, std::int64_t otherwise) {
        return given.kind == Kind::nothing ? otherwise : integer(&given).value_or(k_unknown);
      };
      const std::int64_t begin = bound(index.parts[0], 0);
      const std::int64_t end = bound(index.parts[1], lengths[axis]);
      part.shape.push_back(begin >= 0 && end > begin ? end - begin : k_unknown);
    }
  }
  return part;
}

TensorValue Values::product(const Expression& matmul) const {
  const auto [left, right] = matrices(matmul);
  const Shape a = described(left).shape;
  const Shape b = described(right).shape;
  TensorValue result{
      .dtype = dtype(argument(matmul, 2, "out_dtype")), .core = Core::cube, .line = matmul.line};
  const auto a_trans = flag(matmul.argument(-1, "a_trans"));
  const auto b_trans = flag(matmul.argument(-1, "b_trans"));
  if (const std::size_t rank = a.size(); rank >= 2 && b.size() == rank && a_trans && b_trans) {
    for (std::size_t axis = 0; axis + 2 < rank; ++axis) {
      result.shape.push_back(a[axis] == 1 ? b[axis] : a[axis]);
    }
    result.shape.push_back(a[rank - (*a_trans ? 1 : 2)]);
    result.shape.push_back(b[rank - (*b_trans ? 2 : 1)]);
  }
  return result;
}

}  // namespace ptodiag::analyse
