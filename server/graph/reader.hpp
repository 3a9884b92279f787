#pragma once

#include "graph/graph.hpp"
#include "graph/json_form.hpp"
#include "support/files.hpp"

#include <memory>
#include <string_view>

namespace ptodiag::graph {

/// Turns dump files into graphs. It keeps its buffers, which makes every read after the first cheaper; use
/// one for each thread.
class Reader {
public:
  /// A .tifwkgr file as text, and any other as JSON; either may be compressed. A truncated dump is an error
  /// that says so.
  Result<Graph> read(const fs::path& path);

private:
  Result<std::string_view> load(const fs::path& path);

  std::unique_ptr<char[]> m_bytes;  ///< Not a string, which would write all of them first.
  std::size_t m_capacity = 0;
  JsonReader m_json;
};

inline Result<Graph> read_graph(const fs::path& path) {
  return Reader().read(path);
}

}  // namespace ptodiag::graph
