#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {

/// Whole lines of a file.
struct Excerpt {
  int first_line = 0;
  std::string text;
};

/// A statement, or the header of a block such as `if (x)` or a function's signature.
struct Statement {
  std::string_view text;
  std::string_view code;  ///< `text` with comments and the insides of literals blanked; every quote is `"`.
  std::string_view body;  ///< In C++, the code between the braces of the block that it opens.
  int first_line = 0;
  int last_line = 0;
  int block_end = 0;  ///< The last line of the block that it opens; 0 if it opens none.
  const Statement* parent = nullptr;
  const Statement* previous = nullptr;  ///< In the same block.
  const Statement* next = nullptr;
  const Statement* last_child = nullptr;

  bool starts_with(std::string_view keyword) const;
  /// The part of `text` that corresponds to a part of `code`, on one line.
  std::string text_of(std::string_view part) const;
};

/// The statements and blocks of a C++ or Python file. It reads brackets and indentation, not grammar, so it
/// takes any version of PyPTO and any damage.
class Outline {
public:
  Outline(std::string_view file, std::string text);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  bool is_python() const { return m_is_python; }
  const std::string& text() const { return m_text; }
  /// Blanked as Statement::code is, and as long as the text.
  const std::string& code() const { return m_code; }
  const std::vector<Statement>& statements() const { return m_statements; }

  /// "Class::method" if `statement` is a function's header, else empty.
  std::string function_name(const Statement& statement) const;

  /// The header of the function that `statement` is in. In C++ a lambda does not count.
  const Statement* function_around(const Statement& statement) const;

  /// The offset in C++ at which a statement can be put in front of the one that `line` begins in. Nothing
  /// outside a function, and for an else or a catch.
  std::optional<std::size_t> insertion_point(int line) const;

  Excerpt excerpt(int first_line, int last_line) const;

private:
  bool m_is_python;
  std::string m_text;
  std::string m_code;
  std::vector<Statement> m_statements;
};

}  // namespace ptodiag::checkout
