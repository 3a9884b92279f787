#pragma once

#include "support/files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string_view>

namespace ptodiag {

inline void PrintTo(const Text& text, std::ostream* out) {
  *out << text.en;
}

namespace test {

/// A temporary folder that is removed with this object.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& path() const { return m_path; }
  fs::path operator/(const fs::path& name) const { return m_path / name; }

  /// Creates the file and its folders, and returns its path.
  fs::path write(const fs::path& name, std::string_view content) const;
  std::string read(const fs::path& name) const;

private:
  fs::path m_path;
};

/// The value of a Result that must have succeeded; otherwise the test fails with the error's message.
template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error(result.error().message.en);
  }
  if constexpr (!std::is_void_v<T>) {
    return std::move(*result);
  }
}

/// The English message of a Result that should have failed.
template <typename T>
std::string error_of(const Result<T>& result) {
  return result ? "(no error)" : result.error().message.en;
}

fs::path source_root();
fs::path ptodiag_binary();

}  // namespace test
}  // namespace ptodiag
