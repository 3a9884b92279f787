#pragma once

#include "support/environment.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

/// Whether an environment variable is, or holds, a password, a token or a key. Such a one is never stored.
bool is_secret(std::string_view name, std::string_view value);

/// Keeps passwords, tokens and keys out of what is shown or kept. It knows a secret by the name that it is
/// given under (API_TOKEN=..., "password": ..., a URL's password) or by its issuer's prefix, and hides the
/// values that it has learnt wherever they stand.
class Redactor {
public:
  /// Starts with the secrets of our own environment.
  Redactor() { learn(current_environment()); }

  void learn(const Environment& variables);
  void learn(std::string_view command_line);

  std::string operator()(std::string_view text) const;

  /// Hides the learnt values alone, which is quick enough for whole logs. Returns whether there were any.
  bool hide_values(std::string& text) const;
  bool knows_values() const { return !m_values.empty(); }
  /// How many bytes at the end of `text` are a learnt value, or the start of one.
  std::size_t open_ending(std::string_view text) const;

private:
  void remember(std::string_view value);

  std::vector<std::string> m_values;  ///< Longest first, as one may contain another.
  std::string m_places;  ///< Folders in use. A password that is a word in them is no secret there.
};

}  // namespace ptodiag
