#pragma once

#include "analyse/finding.hpp"

#include <array>

namespace ptodiag::report {

struct MarkStyle {
  const char* fill;
  const char* stroke;
  const char* sign;  ///< Starts the label, for readers who cannot tell the colours apart.
};

constexpr const char* k_ink = "#1f2328";

inline const MarkStyle& style_of(analyse::Picture::Mark mark) {
  static constexpr std::array<MarkStyle, enum_names(analyse::Picture::Mark{}).size()> k_styles{{
      {"#f6f8fa", "#6e7781", ""},
      {"#ddf4ff", "#0969da", "▶ "},
      {"#dafbe1", "#1a7f37", "＋ "},
      {"#ffebe9", "#cf222e", "－ "},
      {"#fff8c5", "#9a6700", "Δ "},
  }};
  return k_styles.at(static_cast<std::size_t>(mark));
}

}  // namespace ptodiag::report
