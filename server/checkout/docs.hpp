#pragma once

#include "checkout/checkout.hpp"
#include "checkout/outline.hpp"
#include "support/place.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::checkout {

/// Some lines of a checkout's Markdown docs.
struct Passage {
  Place place;  ///< The line that matched best.
  Excerpt excerpt;
};

/// A checkout's docs, read once for several searches.
class Docs {
public:
  explicit Docs(const Checkout& checkout);

  /// The section that has all of `words`, in its own text or in its page's title. Words in the title count
  /// most, then words in its heading; a list of constraints is preferred, and an example is not.
  std::optional<Passage> find(const std::vector<std::string>& words) const;

private:
  struct Page {
    std::string file;
    std::string text;
    std::string searched;  ///< The text without Markdown's backslashes.
  };
  std::vector<Page> m_pages;
};

}  // namespace ptodiag::checkout
