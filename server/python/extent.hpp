#pragma once

#include "support/place.hpp"

#include <string>

namespace ptodiag::python {

/// A piece of a user's file. Columns count bytes from 0. Where Python tells only the line, `end_line` is 0.
struct Extent {
  std::string file;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  std::string text;  ///< Its first 200 characters.

  bool is_exact() const { return end_line > 0; }
  Place place() const { return {file, line}; }
  bool operator==(const Extent&) const = default;
};

}  // namespace ptodiag::python
