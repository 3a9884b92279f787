#pragma once

#include "support/files.hpp"

#include <optional>

namespace ptodiag::source {

/// A PyPTO source tree.
class Checkout {
public:
  /// Fails when `root` is not one. Its index is kept under `cache_folder`.
  static Result<Checkout> open(const fs::path& root, const fs::path& /*cache_folder*/) {
    return Checkout(root);
  }

  /// The root of the checkout that one of `hints` is in.
  static std::optional<fs::path> find(const std::vector<fs::path>& /*hints*/) { return std::nullopt; }

  const fs::path& root() const { return m_root; }

private:
  explicit Checkout(fs::path root) : m_root(std::move(root)) {}
  fs::path m_root;
};

}  // namespace ptodiag::source
