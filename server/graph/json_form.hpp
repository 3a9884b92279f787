#pragma once

#include "graph/graph.hpp"
#include "support/result.hpp"

#include <memory>
#include <string_view>

namespace ptodiag::graph {

/// Reads JSON dumps. It keeps its buffers, which makes every read after the first cheaper.
class JsonReader {
public:
  /// How many readable bytes must follow the text in memory.
  static constexpr std::size_t k_padding = 128;

  /// A larger dump than `slice_bytes` is parsed in slices of about that size.
  explicit JsonReader(std::size_t slice_bytes = std::size_t{128} << 10U);
  JsonReader(JsonReader&&) noexcept;
  JsonReader& operator=(JsonReader&&) noexcept;
  ~JsonReader();

  /// The dump's first function. Keys that are unknown are ignored, and those that are absent keep their
  /// default.
  Result<Function> read(std::string_view text);

private:
  struct Parser;
  std::unique_ptr<Parser> m_parser;
  std::size_t m_slice_bytes;
};

}  // namespace ptodiag::graph
