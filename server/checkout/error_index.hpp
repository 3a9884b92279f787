#pragma once

#include "checkout/checkout.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {

/// A function is wanted as "Class::method" or by a free function's name, without namespaces. "::name" is
/// either.
bool is_named(std::string_view defined, std::string_view wanted);

/// Which of a checkout's files can print which messages, and define which functions. It is built on first
/// use, kept in the checkout's cache, and rebuilt when a source file changes. It names files only: every line
/// that is quoted is read from the file itself.
class ErrorIndex {
public:
  explicit ErrorIndex(const Checkout& checkout);

  /// The files with the format that fits `message` best.
  std::vector<std::string> files_printing(std::string_view message) const;

  std::vector<std::string> files_defining(std::string_view function) const;

private:
  std::string m_entries;
};

}  // namespace ptodiag::checkout
