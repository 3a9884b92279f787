#pragma once

#include <string>

namespace ptodiag {

/// A line of a file. The path is as it was recorded, so it may be a base name or belong to another machine.
struct Place {
  std::string file;
  int line = 0;  ///< From 1; 0 for the file as a whole.

  bool empty() const { return file.empty(); }
  std::string base_name() const { return file.substr(file.rfind('/') + 1); }
  std::string str() const { return line > 0 ? file + ":" + std::to_string(line) : file; }
  /// "kernel.py:12"
  std::string brief() const { return Place{base_name(), line}.str(); }
  bool operator==(const Place&) const = default;
};

}  // namespace ptodiag
