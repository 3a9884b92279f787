#include "graph/reader.hpp"

#include "graph/json_form.hpp"
#include "graph/text_form.hpp"
#include "support/strings.hpp"

#include <simdjson.h>

#include <string>
#include <utility>

namespace ptodiag::graph {

struct Reader::Buffers {
  std::string bytes;
  simdjson::dom::parser parser;

  /// The file's content, followed in memory by the padding that simdjson reads into.
  Result<std::string_view> load(const fs::path& path) {
    TRY_ASSIGN(const Descriptor file, open_for_reading(path));
    const std::size_t size = Fingerprint::of(path).size;
    if (size > k_max_whole_file) {
      return bad_input(say("graph.too_large", {{"path", path.string()}, {"limit", k_max_whole_file >> 20U}}));
    }
    if (bytes.size() < size + simdjson::SIMDJSON_PADDING) {
      std::string().swap(bytes);
      bytes.resize(size + size / 8 + simdjson::SIMDJSON_PADDING);
    }
    return std::string_view(bytes.data(), read_at(file, 0, bytes.data(), size));
  }

  Result<Function> parse_json(std::string_view content) {
    simdjson::dom::element document;
    if (const auto error = parser.parse(content.data(), content.size(), false).get(document)) {
      return bad_input(simdjson::error_message(error));
    }
    return function_from_json(document);
  }
};

Reader::Reader() : m_buffers(std::make_unique<Buffers>()) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

Result<Graph> Reader::read(const fs::path& path) {
  TRY_ASSIGN(const std::string_view content, m_buffers->load(path));
  auto function =
      path.extension() == ".tifwkgr" ? function_from_text(content) : m_buffers->parse_json(content);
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
