#include "support/needles.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace ptodiag {
namespace {

// The compiler's own vectors become NEON on aarch64, and SSE2 or AVX2 on x86-64.
using Narrow = signed char __attribute__((vector_size(16)));
using Wide = signed char __attribute__((vector_size(32)));

constexpr std::size_t k_stride = 256;

/// Whether some place in the stride at `at` has the needle's first and last byte, the right distance apart.
template <typename Lane>
[[gnu::always_inline]] inline bool may_start_in(const char* at, std::string_view needle) {
  const auto first = static_cast<signed char>(needle.front());
  const auto last = static_cast<signed char>(needle.back());
  Lane hits{};
#pragma GCC unroll 16
  for (std::size_t i = 0; i < k_stride; i += sizeof(Lane)) {
    Lane starts;
    Lane ends;
    std::memcpy(&starts, at + i, sizeof(Lane));
    std::memcpy(&ends, at + i + needle.size() - 1, sizeof(Lane));
    hits |= (starts == first) & (ends == last);
  }
  std::uint64_t any = 0;
#pragma GCC unroll 4
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof(Lane) / 8>>(hits)) {
    any |= word;
  }
  return any != 0;
}

template <typename Lane>
[[gnu::always_inline]] inline std::size_t find_any(std::string_view text,
                                                   const std::vector<std::string>& needles) {
  for (std::size_t at = 0; at < text.size(); at += k_stride) {
    std::size_t nearest = std::string_view::npos;
    for (const std::string& needle : needles) {
      const std::size_t reach = k_stride + needle.size() - 1;
      if (at + reach > text.size() || may_start_in<Lane>(text.data() + at, needle)) [[unlikely]] {
        nearest = std::min(nearest, text.substr(at, reach).find(needle));
      }
    }
    if (nearest != std::string_view::npos) {
      return at + nearest;
    }
  }
  return std::string_view::npos;
}

template <typename Lane>
[[gnu::always_inline]] inline std::size_t count_line_feeds(std::string_view text) {
  constexpr std::size_t k_block = 120 * sizeof(Lane);  // A lane's counters hold 127.
  std::size_t count = 0;
  for (; text.size() >= k_block; text.remove_prefix(k_block)) {
    Lane counters{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < k_block; i += sizeof(Lane)) {
      Lane bytes;
      std::memcpy(&bytes, text.data() + i, sizeof(Lane));
      counters -= bytes == '\n';
    }
    for (const unsigned char counter : std::bit_cast<std::array<unsigned char, sizeof(Lane)>>(counters)) {
      count += counter;
    }
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

#ifdef __x86_64__
#define PTODIAG_WIDE [[gnu::target("avx2")]]
bool has_wide_lanes() {
  return __builtin_cpu_supports("avx2") != 0;
}
#else
#define PTODIAG_WIDE
bool has_wide_lanes() {
  return false;
}
#endif

PTODIAG_WIDE std::size_t find_any_wide(std::string_view text, const std::vector<std::string>& needles) {
  return find_any<Wide>(text, needles);
}

PTODIAG_WIDE std::size_t count_line_feeds_wide(std::string_view text) {
  return count_line_feeds<Wide>(text);
}

}  // namespace

std::size_t Needles::find_in(std::string_view text) const {
  return has_wide_lanes() ? find_any_wide(text, m_needles) : find_any<Narrow>(text, m_needles);
}

std::size_t count_lines(std::string_view text) {
  return has_wide_lanes() ? count_line_feeds_wide(text) : count_line_feeds<Narrow>(text);
}

}  // namespace ptodiag
