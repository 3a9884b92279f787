#include "tools/framework/page.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::tools {

Page::Page(const Call& call, PageSize size)
    : m_call(call), m_size(size), m_offset(static_cast<std::size_t>(call.get(arg::k_offset).value_or(0))) {
  if (const auto limit = call.get(arg::k_limit)) {
    m_size.rows = std::clamp<std::size_t>(*limit, 1, size.max_rows);
  }
}

void Page::add(const std::function<Json()>& make_row) {
  if (m_total++ != end() || m_rows.size() >= m_size.rows) {
    return;
  }
  Json row = make_row();
  m_bytes += dump_json(row).size();
  if (m_bytes <= m_size.bytes || m_rows.empty()) {
    m_rows.push_back(std::move(row));
  }
}

std::vector<NextCall> Page::next_page() const {
  return has_more() ? std::vector{m_call.again({{"offset", end()}})} : std::vector<NextCall>();
}

}  // namespace ptodiag::tools
