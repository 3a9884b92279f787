#include "graph/json_values.hpp"

#include <array>
#include <utility>

namespace ptodiag::graph::json {
namespace {

/// Takes the items of a flat list in order.
class Cursor {
public:
  explicit Cursor(array items) : m_next(items.begin()), m_left(items.size()) {}

  std::size_t left() const { return m_left; }
  bool is_at_integer() const { return m_left > 0 && (*m_next).is_int64(); }
  bool is_at_list() const { return m_left > 0 && (*m_next).is_array(); }

  element take() {
    if (m_left == 0) {
      throw simdjson::simdjson_error(simdjson::INDEX_OUT_OF_BOUNDS);
    }
    --m_left;
    return *m_next++;
  }

private:
  array::iterator m_next;
  std::size_t m_left;
};

/// A scalar is a flattened prefix expression: 0 and a number, 1 and a name, or 2, an operator and its
/// operands.
void write_scalar(Cursor& items, std::string& text, int depth) {
  static constexpr std::array k_operators{
      "+",  "-", "!",  "+",           "-",           "*", "/",           "%",           "==", "!=", "<",
      "<=", ">", ">=", "RUNTIME_Min", "RUNTIME_Max", "",  "RUNTIME_Min", "RUNTIME_Max", "&&", "||"};
  constexpr std::size_t k_first_binary = 3;
  constexpr std::size_t k_first_named = 14;
  constexpr std::size_t k_call = 16;
  constexpr std::size_t k_last_counted = 18;
  constexpr int k_max_depth = 2000;

  const std::int64_t kind = integer(items.take());
  if (kind != 2) {
    text += compact(items.take());
    return;
  }
  const auto code = static_cast<std::size_t>(integer(items.take()));
  if (code >= k_operators.size() || depth > k_max_depth) {
    throw simdjson::simdjson_error(simdjson::NUMBER_OUT_OF_RANGE);
  }
  const bool is_unary = code < k_first_binary;
  const bool is_named = code >= k_first_named && code <= k_last_counted;
  std::int64_t count = is_named && code >= k_call ? integer(items.take()) : (is_unary ? 1 : 2);
  if (code == k_call && count > 0) {
    write_scalar(items, text, depth + 1);
    --count;
  }
  text += is_named ? k_operators.at(code) : "";
  text += '(';
  for (std::int64_t i = 0; i < count; ++i) {
    if (i > 0 || is_unary) {
      text += is_named ? "," : k_operators.at(code);
    }
    write_scalar(items, text, depth + 1);
  }
  text += ')';
}

std::string scalar(array expression) {
  std::string text;
  try {
    Cursor items(expression);
    write_scalar(items, text, 0);
  } catch (const simdjson::simdjson_error&) {
    // An operator of another version is no reason to give up the graph.
    return simdjson::minify(expression);
  }
  return text;
}

/// A count, then that many items, each read by `take_item`.
template <typename TakeItem>
bool take_counted(Cursor& items, Extents& values, TakeItem take_item) {
  if (!items.is_at_integer()) {
    return false;
  }
  const std::int64_t count = integer(items.take());
  for (std::int64_t i = 0; i < count; ++i) {
    if (!take_item(items, values)) {
      return false;
    }
  }
  return count >= 0;
}

bool take_number(Cursor& items, Extents& values) {
  if (!items.is_at_integer()) {
    return false;
  }
  values.push_back(std::to_string(integer(items.take())));
  return true;
}

bool take_scalar(Cursor& items, Extents& values) {
  if (!items.is_at_list()) {
    return false;
  }
  values.push_back(scalar(items.take()));
  return true;
}

/// 1 and a scalar, or 2 and the index of a parameter.
bool take_immediate(Cursor& items, Extents& values) {
  const std::int64_t kind = items.is_at_integer() ? integer(items.take()) : 0;
  if (kind == 2 && take_number(items, values)) {
    values.back() += "(index)";
    return true;
  }
  return kind == 1 && take_scalar(items, values);
}

std::optional<Transfer> view_transfer(Cursor items) {
  Transfer view{.memory = enumerator<Memory>(items.take())};
  const bool fits = take_counted(items, view.offset, take_number) &&
                    take_counted(items, view.dynamic_offset, take_scalar) &&
                    take_counted(items, view.valid_shape, take_scalar) && items.left() == 0;
  return fits ? std::optional(std::move(view)) : std::nullopt;
}

std::optional<Transfer> copy_transfer(Cursor items) {
  items.take();  // The direction, which the opcode tells too.
  if (!items.is_at_integer()) {
    return std::nullopt;
  }
  Transfer copy{.memory = enumerator<Memory>(items.take())};
  if (!take_counted(items, copy.offset, take_immediate)) {
    return std::nullopt;
  }
  // The shape and the raw shape have no counts: they run up to the counted valid shape that ends the list.
  for (Cursor rest = items; !take_counted(rest, copy.valid_shape, take_immediate) || rest.left() > 0;
       rest = items) {
    constexpr std::size_t k_max_axes = 32;
    copy.valid_shape.clear();
    if (copy.shape.size() > k_max_axes || !take_immediate(items, copy.shape)) {
      return std::nullopt;
    }
  }
  const std::size_t both = copy.shape.size();
  const std::size_t rank = both == copy.offset.size() ? both : (both + 1) / 2;
  copy.raw_shape.assign(copy.shape.begin() + static_cast<std::ptrdiff_t>(rank), copy.shape.end());
  copy.shape.resize(rank);
  return copy;
}

}  // namespace

Extents extents(array scalars) {
  Extents values;
  values.reserve(scalars.size());
  for (const element each : scalars) {
    values.push_back(scalar(each));
  }
  return values;
}

std::string compact(element value) {
  using Type = simdjson::dom::element_type;
  switch (value.type()) {
    case Type::STRING:
      return std::string(std::string_view(value));
    case Type::BOOL:
      return bool(value) ? "1" : "0";
    case Type::INT64:
    case Type::UINT64:
      return std::to_string(integer(value));
    case Type::ARRAY: {
      std::string text = "[";
      for (const element item : array(value)) {
        text += text.size() > 1 ? "," : "";
        text += compact(item);
      }
      return text + "]";
    }
    default:
      return simdjson::minify(value);
  }
}

std::optional<Transfer> transfer(array attr) {
  const Cursor items(attr);
  if (!items.is_at_integer()) {
    return std::nullopt;
  }
  auto view = view_transfer(items);
  return view ? std::move(view) : copy_transfer(items);
}

}  // namespace ptodiag::graph::json
