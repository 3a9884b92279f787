#pragma once

#include "support/environment.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

/// Keeps passwords, tokens and keys out of what is shown. It knows a secret by the name that it is given
/// under (API_TOKEN=..., --password ..., a URL's password, a bearer header), and then hides that value
/// anywhere.
class Redactor {
public:
  /// Starts with the secrets of our own environment.
  Redactor() { learn(current_environment()); }

  void learn(const Environment& variables);
  void learn(std::string_view command_line);

  std::string operator()(std::string_view text) const;

private:
  void remember(std::string_view value);

  std::vector<std::string> m_values;  ///< Longest first, as one may contain another.
};

}  // namespace ptodiag
