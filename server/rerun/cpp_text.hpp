#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::rerun {

/// Just enough understanding of a C++ file to add statements to it. Positions are byte offsets.
class CppText {
public:
  explicit CppText(std::string_view source);

  /// The source with its comments, literals and preprocessor lines blanked out.
  const std::string& code() const { return m_code; }

  int line_of(std::size_t position) const;
  std::optional<std::size_t> closing_brace(std::size_t opening) const;

  /// The start of the whole statement that `line` begins in, where another can be put in front of it. Nothing
  /// outside a function, and for an else or a catch.
  std::optional<std::size_t> statement_at(int line) const;

private:
  std::string m_code;
};

}  // namespace ptodiag::rerun
