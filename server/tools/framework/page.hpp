#pragma once

#include "tools/framework/call.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace ptodiag::tools {

struct PageSize {
  std::size_t rows = SIZE_MAX;      ///< When the call has no `limit`.
  std::size_t max_rows = SIZE_MAX;  ///< Whatever its `limit`.
  std::size_t bytes = 6000;         ///< The first row may exceed it.
};

/// The part of a list that a call's `offset` and `limit` ask for. Only the rows on it are made.
class Page {
public:
  Page(const Call& call, PageSize size);

  /// For each row of the list in turn. A caller that needs no total may stop once has_more().
  void add(const std::function<Json()>& make_row);

  const Json& rows() const { return m_rows; }
  std::size_t offset() const { return m_offset; }
  std::size_t total() const { return m_total; }
  bool has_more() const { return end() < m_total; }

  /// The call for the next page; none on the last.
  std::vector<NextCall> next_page() const;

private:
  std::size_t end() const { return m_offset + m_rows.size(); }

  const Call& m_call;
  PageSize m_size;
  std::size_t m_offset;
  std::size_t m_total = 0;
  std::size_t m_bytes = 0;
  Json m_rows = Json::array();
};

}  // namespace ptodiag::tools
