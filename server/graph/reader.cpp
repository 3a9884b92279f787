#include "graph/reader.hpp"

#include "graph/text_form.hpp"
#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <memory>
#include <utility>

namespace ptodiag::graph {

Result<std::string_view> Reader::load(const fs::path& path) {
  TRY_ASSIGN(const Descriptor file, open_text(path));
  const std::size_t size = size_of(file);
  if (size > k_max_whole_file) {
    return bad_input(say("graph.too_large", {{"path", path.string()}, {"limit", k_max_whole_file >> 20U}}));
  }
  if (m_capacity < size + JsonReader::k_padding) {
    m_capacity = 2 * size + JsonReader::k_padding;  // What is never touched takes no memory.
    m_bytes = std::make_unique_for_overwrite<char[]>(m_capacity);
  }
  std::string_view content(m_bytes.get(), read_at(file, 0, m_bytes.get(), size));
  content.remove_prefix(content.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0);
  return content.substr(0, content.find_last_not_of('\0') + 1);
}

Result<Graph> Reader::read(const fs::path& path) {
  TRY_ASSIGN(const std::string_view content, load(path));
  auto function =
      contains(path.filename().native(), ".tifwkgr") ? function_from_text(content) : m_json.read(content);
  if (function) {
    return Graph(std::move(*function));
  }
  // Both forms end with a brace in the first column.
  const bool is_cut = !trim_end(content).ends_with("\n}");
  return bad_input(
      say(is_cut ? "graph.truncated" : "graph.malformed",
          {{"path", path.string()}, {"bytes", content.size()}, {"reason", function.error().message}}));
}

}  // namespace ptodiag::graph
