#include "python/script_syntax.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace ptodiag::python {
namespace {

using Kind = Expression::Kind;

/// Longer statements are tables of data. Leaving them unparsed bounds the depth of every tree.
constexpr std::size_t k_max_tokens = 1000;

/// Whether `word` is in a list whose words each stand between spaces.
bool is_among(std::string_view word, std::string_view words) {
  return !word.empty() && contains(words, " " + std::string(word) + " ");
}

struct Token {
  Kind kind = Kind::nothing;  ///< A name, a number, a string, or an operation for any punctuation.
  std::string_view text;
  Span span;
  int line = 0;
};

class Lexer {
public:
  explicit Lexer(std::string_view text) : m_text(text) {}

  /// Empty at the end of the text.
  std::vector<Token> logical_line() {
    std::vector<Token> tokens;
    int depth = 0;
    while (m_at < m_text.size()) {
      const char next = m_text[m_at];
      if (next == '\n' && depth <= 0 && !tokens.empty()) {
        break;
      }
      if (next == '#') {
        advance_to(m_text.find('\n', m_at));
      } else if (next == '\\') {
        advance_to(std::min(m_text.find('\n', m_at), m_text.size()) + 1);
      } else if (std::isspace(static_cast<unsigned char>(next)) != 0) {
        advance_to(m_at + 1);
      } else {
        tokens.push_back(token());
        depth +=
            static_cast<int>(contains("([{", {&next, 1})) - static_cast<int>(contains(")]}", {&next, 1}));
      }
    }
    return tokens;
  }

  int line() const { return m_line; }

private:
  void advance_to(std::size_t offset) {
    for (; m_at < std::min(offset, m_text.size()); ++m_at) {
      m_line += static_cast<int>(m_text[m_at] == '\n');
    }
  }

  Token token() {
    const std::string_view rest = m_text.substr(m_at);
    const bool is_number = rest[0] >= '0' && rest[0] <= '9';
    std::size_t size = std::ranges::find_if(rest,
                                            [&](unsigned char c) {
                                              return std::isalnum(c) == 0 && c != '_' && c < 0x80 &&
                                                     (c != '.' || !is_number);
                                            }) -
                       rest.begin();
    if (is_number && rest[size - 1] == 'e' && rest.substr(size).starts_with('-') && !rest.starts_with("0x")) {
      size = std::min(rest.find_first_not_of("0123456789", size + 1), rest.size());
    }
    Token token{is_number ? Kind::number : Kind::name, rest.substr(0, size), {}, m_line};
    if (size <= 2 && size < rest.size() && (rest[size] == '"' || rest[size] == '\'')) {
      token.kind = Kind::string;
      size += read_string(rest.substr(size), token.text);
    } else if (size == 0) {
      size = is_among(rest.substr(0, 2), " ** // << >> <= >= == != -> := += -= *= /= %= |= &= ") ? 2 : 1;
      token.kind = Kind::operation;
      token.text = rest.substr(0, size);
    }
    token.span = {m_at, std::min(m_at + size, m_text.size())};
    advance_to(token.span.end);
    return token;
  }

  /// Returns the length of the literal that opens `rest`. An unclosed one ends with its line.
  static std::size_t read_string(std::string_view rest, std::string_view& content) {
    const std::string_view quote = rest.substr(0, rest.starts_with(std::string(3, rest[0])) ? 3 : 1);
    std::size_t at = quote.size();
    while (at < rest.size() && !rest.substr(at).starts_with(quote) &&
           (quote.size() > 1 || rest[at] != '\n')) {
      at += rest[at] == '\\' ? 2 : 1;
    }
    content = rest.substr(quote.size(), at - quote.size());
    return at < rest.size() && rest[at] != '\n' ? at + quote.size() : at;
  }

  std::string_view m_text;
  std::size_t m_at = 0;
  int m_line = 1;
};

/// Binary operators, loosest first.
constexpr std::array<std::string_view, 9> k_operators{" = += -= *= /= %= |= &= ",
                                                      " : ",
                                                      " if else for in as is not and or -> := ",
                                                      " < > <= >= == != ",
                                                      " | ^ & << >> ",
                                                      " + - ",
                                                      " * / // % @ ",
                                                      "",
                                                      " ** "};
constexpr int k_assignment = 0;
constexpr int k_unary = 7;

class Parser {
public:
  explicit Parser(std::span<const Token> tokens) : m_tokens(tokens) {}

  Expression statement() {
    std::vector<Expression> items = items_before("", k_assignment + 1);
    if (items.empty()) {
      return {};
    }
    Expression left =
        items.size() == 1
            ? std::move(items[0])
            : Expression{Kind::sequence, "", {items[0].span.begin, m_end}, items[0].line, std::move(items)};
    if (precedence() != k_assignment) {
      return left;
    }
    const Token symbol = take();
    return joined(std::move(left), symbol, statement());
  }

private:
  std::string_view peek() const {
    return m_tokens.empty() || m_tokens[0].kind == Kind::string ? "" : m_tokens[0].text;
  }

  Token take() {
    const Token token = m_tokens[0];
    m_tokens = m_tokens.subspan(1);
    m_end = token.span.end;
    return token;
  }

  /// Of the next token; negative unless it is a binary operator.
  int precedence() const {
    const auto found = std::ranges::find_if(k_operators, [&](auto level) { return is_among(peek(), level); });
    return found == k_operators.end() ? -1 : static_cast<int>(found - k_operators.begin());
  }

  Expression joined(Expression left, const Token& symbol, Expression right) const {
    const bool is_unary = left.kind == Kind::nothing;
    Expression whole{Kind::operation,
                     std::string(symbol.text),
                     {is_unary ? symbol.span.begin : left.span.begin, m_end},
                     is_unary ? symbol.line : left.line,
                     {}};
    whole.parts.push_back(std::move(left));
    whole.parts.push_back(std::move(right));
    return whole;
  }

  /// Up to and including `closer`; without one, up to an assignment.
  std::vector<Expression> items_before(std::string_view closer, int loosest = k_assignment) {
    std::vector<Expression> items;
    while (!m_tokens.empty() && (!closer.empty() || precedence() != k_assignment)) {
      if (Expression item = expression(loosest); item.kind != Kind::nothing) {
        items.push_back(std::move(item));
      } else if (take().text == closer) {
        break;
      }
    }
    return items;
  }

  Expression expression(int loosest) {
    Expression left = operand();
    for (int level = precedence(); level >= loosest; level = precedence()) {
      const Token symbol = take();
      Expression right = expression(level + 1);
      left = joined(std::move(left), symbol, std::move(right));
    }
    return left;
  }

  Expression operand() {
    if (is_among(peek(), " - + ~ * ** not ")) {
      const Token symbol = take();
      return joined({}, symbol, expression(k_unary));
    }
    Expression value = atom();
    while (value.kind != Kind::nothing && is_among(peek(), " . ( [ ")) {
      const std::string_view opener = take().text;
      Expression outer{Kind::attribute, "", value.span, value.line, {}};
      if (opener == ".") {
        outer.text = m_tokens.empty() ? "" : take().text;
      } else {
        outer.kind = opener == "(" ? Kind::call : Kind::subscript;
        outer.text = value.text;
        outer.parts = items_before(opener == "(" ? ")" : "]");
      }
      outer.span.end = m_end;
      outer.parts.insert(outer.parts.begin(), std::move(value));
      value = std::move(outer);
    }
    return value;
  }

  Expression atom() {
    if (m_tokens.empty() || precedence() >= 0 || is_among(peek(), " , ) ] } ")) {
      return {};
    }
    const std::string_view opener = peek();
    const Token token = take();
    Expression value{token.kind == Kind::operation ? Kind::name : token.kind,
                     std::string(token.text),
                     token.span,
                     token.line,
                     {}};
    if (is_among(opener, " ( [ { ")) {
      value.kind = opener == "{" ? Kind::dict : Kind::sequence;
      value.parts = items_before(opener == "(" ? ")" : opener == "[" ? "]" : "}");
      const Token* closer = m_tokens.data() - 1;
      if (opener == "(" && value.parts.size() == 1 && (closer - 1)->text != ",") {
        value = Expression(std::move(value.parts[0]));
      }
      value.span = {token.span.begin, m_end};
    }
    return value;
  }

  std::span<const Token> m_tokens;
  std::size_t m_end = 0;  ///< Of the last token taken.
};

void flatten(const Expression& expression, std::vector<const Expression*>& all) {
  for (const Expression& part : expression.parts) {
    flatten(part, all);
  }
  all.push_back(&expression);
}

}  // namespace

std::span<const Expression> Expression::arguments() const {
  return kind == Kind::call || kind == Kind::subscript ? std::span(parts).subspan(1)
                                                       : std::span<const Expression>();
}

const Expression* Expression::argument(int position, std::string_view keyword) const {
  const Expression* unpacking = nullptr;
  for (const Expression& given : arguments()) {
    if (given.is_unpacking()) {
      unpacking = position >= 0 || given.text == "**" ? &given : unpacking;
      position = -1;
    } else if (given.is_operation("=") ? given.key() == keyword : position-- == 0) {
      return given.is_operation("=") ? &given.parts[1] : &given;
    }
  }
  return unpacking;
}

std::string_view Expression::key() const {
  const bool has_key = (is_operation("=") && parts[0].kind == Kind::name) ||
                       (is_operation(":") && parts[0].kind == Kind::string);
  return has_key ? std::string_view(parts[0].text) : "";
}

bool Expression::is_use_of(std::string_view word) const {
  return kind == Kind::call || kind == Kind::attribute ? text == word : !word.empty() && key() == word;
}

std::vector<const Expression*> Expression::flattened() const {
  std::vector<const Expression*> all;
  flatten(*this, all);
  return all;
}

std::vector<Statement> parse_python(std::string_view text) {
  std::vector<Statement> statements;
  Lexer lexer(text);
  for (auto line = lexer.logical_line(); !line.empty(); line = lexer.logical_line()) {
    std::span<const Token> tokens = line;
    const std::size_t start = tokens[0].span.begin;
    Statement statement{.line = tokens[0].line,
                        .last_line = lexer.line(),
                        .indent = start - (text.substr(0, start).rfind('\n') + 1)};
    if (tokens[0].kind != Kind::string &&
        is_among(tokens[0].text, " @ def class for while if elif else with return import from ")) {
      statement.keyword = tokens[0].text;
      tokens = tokens.subspan(1);
    }
    if (!tokens.empty() && tokens.back().kind == Kind::operation && tokens.back().text == ":") {
      tokens = tokens.first(tokens.size() - 1);
    }
    if (tokens.size() <= k_max_tokens) {
      statement.body = Parser(tokens).statement();
    }
    if (statement.body.is_operation("->")) {
      statement.body = Expression(std::move(statement.body.parts[0]));
    }
    statements.push_back(std::move(statement));
  }
  return statements;
}

}  // namespace ptodiag::python
