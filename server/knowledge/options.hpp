#pragma once

#include "support/text.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {
class Checkout;
}

namespace ptodiag::knowledge {

/// One entry of knowledge/options.yaml.
struct Option {
  std::string name;
  std::string group;                    ///< The decorator's argument: "pass_options".
  std::optional<std::int64_t> minimum;  ///< Of the value, or of each value of a dict.
  std::optional<std::int64_t> maximum;
  /// Set for a dict. Its highest key is the kernel's last subgraph order, which only the error message tells.
  std::optional<std::int64_t> lowest_key;
  std::vector<std::string> choices;
  std::string default_value;        ///< As Python writes it.
  std::vector<std::string> passes;  ///< Those that read it.
  bool is_declared = false;         ///< By a checkout's schema, which then gave the group and the bounds,
  Text label;                       ///< and this description.

  /// "1 to 48", "at least 1", "one of ...". Empty when nothing bounds it.
  Text valid_values() const;
};

const std::vector<Option>& all_options();

/// Takes a name as messages print it, too: "pass.vec_nbuffer_setting_by_label", "VEC_NBUFFER_SETTING",
/// "vecNBufferSetting".
const Option* find_option(std::string_view name);

/// Like find_option(), with what the checkout's schema says, if there is one. That may know more options.
std::optional<Option> option_of(std::string_view name, const checkout::Checkout* checkout);

}  // namespace ptodiag::knowledge
