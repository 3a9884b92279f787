#include "analyse/script/sources.hpp"

#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_quoted_bytes = 200;

}  // namespace

const python::Script& Sources::add(python::Script script) {
  const std::string path = script.place(0).file;
  return m_files.insert_or_assign(path, std::move(script)).first->second;
}

const python::Script& Sources::file(const std::string& path) const {
  const auto [entry, is_new] = m_files.try_emplace(path);
  if (is_new) {
    // As bytes, which is what columns count.
    entry->second = {path, m_trace->folder.empty() ? "" : read_file(m_trace->copy_of(path)).value_or("")};
  }
  return entry->second;
}

std::string Sources::text(const Extent& extent) const {
  const python::Script& script = file(extent.file);
  return std::string(script.text(span_of(script, extent)));
}

UserLine Sources::line(const Place& place, const Text& why) const {
  return user_line(file(place.file), place.line, why);
}

python::Span span_of(const python::Script& script, const Extent& extent) {
  const auto offset = [&](int line, int column) {
    const python::Span whole = script.span_of_line(line);
    return std::min(whole.begin + static_cast<std::size_t>(column), whole.end);
  };
  const std::size_t begin = offset(extent.line, extent.column);
  return {begin, std::max(begin, offset(extent.end_line, extent.end_column))};
}

Extent extent_of(const python::Script& script, python::Span span) {
  const int first = script.line_at(span.begin);
  const int last = script.line_at(span.end);
  return {script.place(0).file,
          first,
          static_cast<int>(span.begin - script.span_of_line(first).begin),
          last,
          static_cast<int>(span.end - script.span_of_line(last).begin),
          std::string(script.text(span).substr(0, k_max_quoted_bytes))};
}

UserLine user_line(const python::Script& script, int line, const Text& why) {
  const std::string code = replace_all(script.line_text(line), k_utf8_mark, "");
  return {script.place(line), why, shorten(printable(trim(code)), k_max_quoted_bytes)};
}

}  // namespace ptodiag::analyse
