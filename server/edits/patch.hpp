#pragma once

#include "edits/edit.hpp"
#include "support/files.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace ptodiag::edits {

/// Changes to the user's files, held in memory. Line ends and a byte order mark stay as they are.
class Patch {
public:
  /// This patch, and then `edits`, whose lines count in the files as this patch leaves them. Fails where a
  /// line does not read as an edit expects.
  Result<Patch> with(std::span<const Edit> edits) const;

  /// Each changed file, by its real path.
  std::map<fs::path, std::string> contents() const;
  /// The same, as they were read.
  std::map<fs::path, std::string> originals() const;
  /// All of it, by the lines of the originals.
  std::vector<Edit> edits() const;
  /// The line of the original that a line of the changed file comes from.
  Place original_of(const Place& place) const;
  /// The bytes that differ, to tell the smaller of two patches.
  std::size_t size() const;

  /// `folder`, or the nearest above it that holds every changed file.
  fs::path root(const fs::path& folder) const;
  /// A unified diff that `git apply` and `patch -p1` take in root(`folder`).
  std::string diff(const fs::path& folder) const;

private:
  struct File {
    using Lines = std::vector<std::string>;  ///< Each with its line end.
    Lines original;
    std::map<std::size_t, Lines> changed;  ///< What stands in place of the original's line of that index.

    std::span<const std::string> now(std::size_t index) const;
    /// The original's index for a line of the changed file, and its index within now(). Past the end if none.
    std::pair<std::size_t, std::size_t> locate(int line) const;
    bool replace(const Edit& edit);
    std::string hunks() const;
  };

  std::map<fs::path, File> m_files;
};

}  // namespace ptodiag::edits
