#include "graph/types.hpp"

#include "support/strings.hpp"

#include <array>
#include <limits>

namespace ptodiag::graph {
namespace {

template <typename Number>
std::string join_numbers(const std::vector<Number>& values, char separator) {
  std::string text;
  for (const Number value : values) {
    if (!text.empty()) {
      text += separator;
    }
    text += std::to_string(value);
  }
  return text;
}

}  // namespace

int bits_of(Dtype dtype) {
  constexpr std::array k_bits{4,  8,  16, 32, 64, 8, 16, 32, 16, 4, 8, 8, 16,
                              32, 64, 8,  64, 8,  8, 8,  8,  8,  4, 4, 0};
  static_assert(k_bits.size() == enum_names(Dtype{}).size());
  return k_bits.at(static_cast<std::size_t>(dtype));
}

std::optional<std::int64_t> elements_per_block(Dtype dtype) {
  constexpr std::int64_t k_block_bits = 256;
  return dtype == Dtype::unknown ? std::nullopt : std::optional(k_block_bits / bits_of(dtype));
}

bool is_on_chip(Memory memory) {
  return memory <= Memory::bt || memory == Memory::l0a_mx || memory == Memory::l0b_mx;
}

std::optional<Shape> as_numbers(const Extents& values) {
  Shape numbers;
  for (const std::string& value : values) {
    const auto number = parse_integer<std::int64_t>(value);
    if (!number) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

std::string shape_text(const Shape& shape) {
  return join_numbers(shape, 'x');
}

std::string list_text(const Shape& values) {
  return "[" + join_numbers(values, ',') + "]";
}

std::string list_text(const std::vector<int>& values) {
  return "[" + join_numbers(values, ',') + "]";
}

std::string list_text(const Extents& values) {
  return "[" + join(values, ",") + "]";
}

std::int64_t bytes_of(const Shape& shape, Dtype dtype) {
  std::int64_t bits = bits_of(dtype);
  for (const std::int64_t size : shape) {
    if (size < 0) {
      return 0;
    }
    if (__builtin_mul_overflow(bits, size, &bits)) {
      return std::numeric_limits<std::int64_t>::max() / 8;
    }
  }
  return bits / 8 + (bits % 8 == 0 ? 0 : 1);
}

std::int64_t element_count(const Shape& shape) {
  return bytes_of(shape, Dtype::int8);
}

std::int64_t padded_to(std::int64_t length, std::int64_t step) {
  return length < 0 ? length : (length + step - 1) / step * step;
}

}  // namespace ptodiag::graph
