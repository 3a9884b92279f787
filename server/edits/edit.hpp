#pragma once

#include "support/place.hpp"

#include <string>

namespace ptodiag::edits {

/// Replaces line `place.line`, which reads `before`, with `after`. That may span lines; empty, it deletes.
struct Edit {
  Place place;
  std::string before;
  std::string after;

  bool operator==(const Edit&) const = default;
};

}  // namespace ptodiag::edits
