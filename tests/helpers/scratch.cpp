#include "helpers/scratch.hpp"

#include "support/identifiers.hpp"

namespace ptodiag::test {

Scratch::Scratch() : m_path(fs::temp_directory_path() / ("ptodiag-test-" + random_hex(12))) {
  fs::create_directories(m_path);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(m_path, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view content) const {
  must(write_file(m_path / name, content));
  return m_path / name;
}

std::string Scratch::read(const fs::path& name) const {
  return must(read_file(m_path / name));
}

fs::path source_root() {
  return PTODIAG_SOURCE_DIR;
}

fs::path ptodiag_binary() {
  return PTODIAG_BINARY;
}

}  // namespace ptodiag::test
