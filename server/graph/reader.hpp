#pragma once

#include "graph/graph.hpp"
#include "support/files.hpp"

#include <memory>
#include <string_view>

namespace ptodiag::graph {

/// Turns dump files into graphs. It keeps its buffers, which makes every read after the first cheaper; use
/// one for each thread.
class Reader {
public:
  Reader();
  Reader(Reader&&) noexcept;
  Reader& operator=(Reader&&) noexcept;
  ~Reader();

  /// A .tifwkgr file as text, and any other as JSON. A truncated dump is an error that says so.
  Result<Graph> read(const fs::path& path);

private:
  struct Buffers;
  std::unique_ptr<Buffers> m_buffers;
};

inline Result<Graph> read_graph(const fs::path& path) {
  return Reader().read(path);
}

}  // namespace ptodiag::graph
