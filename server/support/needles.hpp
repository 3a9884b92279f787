#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

/// A few strings to find at memory speed. Each must have two bytes or more.
class Needles {
public:
  explicit Needles(const std::vector<std::string_view>& needles)
      : m_needles(needles.begin(), needles.end()) {}

  bool empty() const { return m_needles.empty(); }

  /// Where the first of them starts, or npos.
  std::size_t find_in(std::string_view text) const;
  bool found_in(std::string_view text) const { return find_in(text) != std::string_view::npos; }

private:
  std::vector<std::string> m_needles;
};

std::size_t count_lines(std::string_view text);

}  // namespace ptodiag
