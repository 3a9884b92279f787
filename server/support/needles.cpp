#include "support/needles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace ptodiag {
namespace {

// The compiler's own vectors become SSE2 on x86-64 and NEON on aarch64, which every such CPU has.
using Lane = signed char __attribute__((vector_size(16)));
constexpr std::size_t k_lane = sizeof(Lane);
constexpr std::size_t k_stride = 8 * k_lane;

Lane load(const char* at) {
  Lane lane;
  std::memcpy(&lane, at, k_lane);
  return lane;
}

/// Whether some place in the stride at `at` has the needle's first and last byte, the right distance apart.
bool may_start_in(const char* at, std::string_view needle) {
  const auto first = static_cast<signed char>(needle.front());
  const auto last = static_cast<signed char>(needle.back());
  Lane hits{};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < k_stride; i += k_lane) {
    hits |= (load(at + i) == first) & (load(at + i + needle.size() - 1) == last);
  }
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(hits);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

std::size_t Needles::find_in(std::string_view text) const {
  for (std::size_t at = 0; at < text.size(); at += k_stride) {
    std::size_t nearest = std::string_view::npos;
    for (const std::string& needle : m_needles) {
      const std::size_t reach = k_stride + needle.size() - 1;
      if (at + reach > text.size() || may_start_in(text.data() + at, needle)) [[unlikely]] {
        nearest = std::min(nearest, text.substr(at, reach).find(needle));
      }
    }
    if (nearest != std::string_view::npos) {
      return at + nearest;
    }
  }
  return std::string_view::npos;
}

std::size_t count_lines(std::string_view text) {
  constexpr std::size_t k_block = 120 * k_lane;  // A lane's counters hold 127.
  std::size_t count = 0;
  for (; text.size() >= k_block; text.remove_prefix(k_block)) {
    Lane counters{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < k_block; i += k_lane) {
      counters -= load(text.data() + i) == '\n';
    }
    for (std::size_t i = 0; i < k_lane; ++i) {
      count += static_cast<unsigned char>(counters[i]);
    }
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

}  // namespace ptodiag
