#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::python {

/// Bytes of a script: from `begin` up to `end`.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A Python expression. Whatever joins two things is an operation, so `=`, `:`, `in` and `if` are too.
struct Expression {
  enum class Kind {
    nothing,    ///< Left out, as the ends of `x[:]`.
    name,       ///< `text`
    number,     ///< `text`
    string,     ///< `text` is what stands between the quotes.
    sequence,   ///< A list or a tuple of `parts`.
    dict,       ///< `parts` are `:` operations.
    attribute,  ///< `parts[0].text`
    call,       ///< `parts[0](parts[1], ...)`; `text` is the callee's last name.
    subscript,  ///< `parts[0][parts[1], ...]`
    operation,  ///< `parts[0] text parts[1]`; a unary one has nothing on its left.
  };
  Kind kind = Kind::nothing;
  std::string text;
  Span span;
  int line = 0;
  std::vector<Expression> parts;

  bool is_operation(std::string_view symbol) const { return kind == Kind::operation && text == symbol; }
  bool is_call(std::string_view name) const { return kind == Kind::call && text == name; }
  /// `*items` or `**entries`
  bool is_unpacking() const {
    return (is_operation("*") || is_operation("**")) && parts[0].kind == Kind::nothing;
  }
  /// `...`, which reads as an attribute of a dot.
  bool is_ellipsis() const { return kind == Kind::attribute && text == "."; }

  /// What stands in the brackets of a call or a subscript.
  std::span<const Expression> arguments() const;
  /// A call's argument, whether it is passed by keyword or, unless `position` is negative, by position.
  /// Failing that, the unpacking that may hold it; null when it is certainly left out.
  const Expression* argument(int position, std::string_view keyword) const;
  /// The name in `name=value` or `"name": value`; otherwise empty.
  std::string_view key() const;
  /// Whether this is a call of `word`, an attribute of that name, or an entry with that key.
  bool is_use_of(std::string_view word) const;
  /// This and all within it, in the order of evaluation: the parts before the whole.
  std::vector<const Expression*> flattened() const;
};

/// One logical line.
struct Statement {
  std::string keyword;  ///< "def", "for", "@"...; empty for an assignment or an expression.
  Expression body;      ///< The rest, without a closing colon or a return annotation.
  int line = 0;
  int last_line = 0;
  std::size_t indent = 0;
};

/// Never fails: what is not Python becomes expressions that mean nothing.
std::vector<Statement> parse_python(std::string_view text);

}  // namespace ptodiag::python
