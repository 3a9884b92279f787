#include "hosts/json_settings.hpp"

#include "support/encoding.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <vector>

namespace ptodiag::hosts {
namespace {

/// A string, a word or a punctuation mark, by its place in the text.
struct Token {
  std::size_t begin = 0;
  std::size_t end = 0;
  char first = 0;
};

std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    at += text[at] == '\\' ? 1 : 0;
  }
  return std::min(at + 1, text.size());
}

/// Leaves out blanks, comments and a byte order mark. Whether the rest is JSON is for the parser to say.
std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  for (std::size_t at = text.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (contains(" \t\r\n", rest.substr(0, 1))) {
      ++at;
    } else if (rest.starts_with("//")) {
      at = text.find('\n', at);
    } else if (rest.starts_with("/*") && contains(rest.substr(2), "*/")) {
      at = text.find("*/", at + 2) + 2;
    } else {
      const std::size_t word_end = std::min(text.find_first_of("{}[]:,\"/ \t\r\n", at), text.size());
      tokens.push_back({at, rest[0] == '"' ? string_end(text, at) : std::max(word_end, at + 1), rest[0]});
      at = tokens.back().end;
    }
  }
  return tokens;
}

bool opens(const Token& token) {
  return token.first == '{' || token.first == '[';
}

bool closes(const Token& token) {
  return token.first == '}' || token.first == ']';
}

/// Strict JSON, with every token on its own line and column so that the parser's errors point at the file.
std::string strict_json(std::string_view text, const std::vector<Token>& tokens) {
  std::string strict(text);
  std::ranges::replace_if(strict, [](char c) { return c != '\n'; }, ' ');
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto [begin, end, first] = tokens[i];
    const bool is_trailing_comma =
        first == ',' && i > 0 && !opens(tokens[i - 1]) && i + 1 < tokens.size() && closes(tokens[i + 1]);
    if (!is_trailing_comma) {
      strict.replace(begin, end - begin, text.substr(begin, end - begin));
    }
  }
  return strict;
}

/// Edits text that parse_settings has accepted. Values are named by the index of their first token.
class Editor {
public:
  explicit Editor(std::string text) : m_text(std::move(text)), m_tokens(tokenize(m_text)) {
    m_line_end = contains(m_text, "\r\n") ? "\r\n" : "\n";
    m_indent_step = indent_at(1).empty() ? "  " : indent_at(1);
  }

  Result<std::string> set(std::span<const std::string> path, Json value) const {
    std::size_t at = 0;
    for (; !path.empty(); path = path.subspan(1)) {
      if (m_tokens[at].first != '{') {
        return bad_input(
            say("hosts.not_an_object", {{"key", m_text.substr(m_tokens[at - 2].begin, length(at - 2))}}));
      }
      const std::optional<std::size_t> found = find_member(at, path.front());
      if (!found) {
        for (std::size_t level = path.size() - 1; level > 0; --level) {
          value = Json::object({{path[level], value}});
        }
        return with_member(at, path.front(), value);
      }
      at = *found;
    }
    return m_text.substr(0, m_tokens[at].begin) + format(value, indent_at(at)) +
           m_text.substr(m_tokens[last_token(at)].end);
  }

private:
  std::size_t length(std::size_t token) const { return m_tokens[token].end - m_tokens[token].begin; }

  std::size_t last_token(std::size_t value) const {
    for (int depth = 0;; ++value) {
      depth += static_cast<int>(opens(m_tokens[value])) - static_cast<int>(closes(m_tokens[value]));
      if (depth == 0) {
        return value;
      }
    }
  }

  /// Of a repeated key the last counts, as it does for the hosts.
  std::optional<std::size_t> find_member(std::size_t object, const std::string& key) const {
    std::optional<std::size_t> found;
    for (std::size_t at = object + 1; !closes(m_tokens[at]);) {
      if (parse_json(m_text.substr(m_tokens[at].begin, length(at))) == Json(key)) {
        found = at + 2;
      }
      at = last_token(at + 2) + 1;
      at += m_tokens[at].first == ',' ? 1 : 0;
    }
    return found;
  }

  /// Adds it last, below any comment that follows the member before.
  std::string with_member(std::size_t object, const std::string& key, const Json& value) const {
    const std::size_t close = last_token(object);
    const Token& previous = m_tokens[close - 1];
    const std::string_view gap =
        std::string_view(m_text).substr(previous.end, m_tokens[close].begin - previous.end);
    const std::string_view comments = trim_end(gap);
    const std::string_view blanks = gap.substr(comments.size());
    const std::string indent = indent_at(object) + m_indent_step;

    std::string edited = m_text.substr(0, previous.end);
    edited += previous.first == '{' || previous.first == ',' ? "" : ",";
    edited += std::string(comments) + m_line_end + indent + dump_json(key) + ": " + format(value, indent);
    edited += contains(blanks, "\n") ? std::string(blanks) : m_line_end + indent_at(object);
    return edited + m_text.substr(m_tokens[close].begin);
  }

  /// Of the token's line.
  std::string indent_at(std::size_t token) const {
    const std::size_t line = m_text.rfind('\n', m_tokens[token].begin) + 1;
    return m_text.substr(line, m_text.find_first_not_of(" \t", line) - line);
  }

  std::string format(const Json& value, const std::string& indent) const {
    const std::string lines = value.dump(static_cast<int>(m_indent_step.size()), m_indent_step.front(), false,
                                         Json::error_handler_t::replace);
    return replace_all(lines, "\n", m_line_end + indent);
  }

  std::string m_text;
  std::vector<Token> m_tokens;
  std::string m_line_end;
  std::string m_indent_step;
};

}  // namespace

Result<Json> parse_settings(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  if (tokens.empty()) {
    return Json::object();
  }
  TRY_ASSIGN(Json settings, parse_json(strict_json(text, tokens)));
  if (!settings.is_object()) {
    return bad_input(say("hosts.no_settings"));
  }
  return settings;
}

Result<std::string> with_setting(std::string text, std::span<const std::string> path, const Json& value) {
  TRY(parse_settings(text));
  if (tokenize(text).empty()) {
    text += text.empty() || text.ends_with('\n') ? "{}\n" : "\n{}\n";
  }
  return Editor(std::move(text)).set(path, value);
}

}  // namespace ptodiag::hosts
