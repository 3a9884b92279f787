#pragma once

#include "support/files.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {

/// A PyPTO source tree. The names of its files are relative to root().
class Checkout {
public:
  /// Fails when `root` is not one. Its index is kept under `cache_folder`.
  static Result<Checkout> open(const fs::path& root, const fs::path& cache_folder);

  /// The root of the checkout that one of `hints` is in.
  static std::optional<fs::path> find(const std::vector<fs::path>& hints);

  const fs::path& root() const { return m_root; }

  /// The package's version, such as "0.2.1". Many commits share one.
  std::string version() const;

  /// The sources of the framework and the Python package, and the docs, sorted. Tests are left out.
  const std::vector<std::string>& files() const { return m_files; }

  /// The files with the base name of `path`, those that share more of its folders first.
  std::vector<std::string> files_named(std::string_view path) const;

  /// The .cpp files of a registered pass and its checker; the one with RunOnFunction first. None if this
  /// version lacks the pass.
  std::vector<std::string> pass_files(std::string_view pass) const;
  /// Those that may change a graph: without the checker, and with any helper that is named after the pass, as
  /// merge_view_assemble_utils.cpp is.
  std::vector<std::string> working_files(std::string_view pass) const;

  /// A file's text; empty when it cannot be read.
  std::string read(std::string_view file) const;

  /// Where an index of this checkout may be kept.
  fs::path cache_file(std::string_view name) const { return m_cache / name; }

private:
  Checkout(fs::path root, fs::path cache);

  fs::path m_root;
  fs::path m_cache;
  std::vector<std::string> m_files;
};

}  // namespace ptodiag::checkout
