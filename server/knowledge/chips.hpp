#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {
class Yaml;
}

namespace ptodiag::knowledge {

/// A family of NPUs, from knowledge/chips.yaml.
class Chip {
public:
  /// By a SoC version or an architecture: "Ascend950", "910B2C", "DAV_3510". Any other is an A2.
  explicit Chip(std::string_view soc = {});

  /// Of an on-chip memory, such as "UB", in bytes.
  std::int64_t capacity(std::string_view memory) const;
  /// The dtypes that a matmul of `input` allows as its "result" or its "bias", the usual one first.
  std::vector<std::string> matmul_dtypes(std::string_view input, std::string_view role) const;

  bool operator==(const Chip&) const = default;

private:
  const Yaml* m_entry;
};

}  // namespace ptodiag::knowledge
