#include "support/secrets.hpp"

#include "support/pattern.hpp"
#include "support/secret_names.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

namespace ptodiag {
namespace {

constexpr std::string_view k_mask = "<redacted>";

/// Parts of one text.
using Spans = std::vector<std::string_view>;

/// Secrets that need no name. Each is its pattern's group 1.
void add_secrets_by_shape(std::string_view text, Spans& found) {
  static const std::array shapes{
      Pattern(R"(://[^\s/:@]*:([^\s/<]+)@)"),
      Pattern(R"(https?://([\w-]{20,})@)"),
      Pattern(R"((?i)\bbearer +([\w.~+/=-]*\d[\w.~+/=-]{6,}|[\w.~+/=-]{16,}))"),
      Pattern(R"((?im)^[ <>]*(?:set-)?cookie: *([^\s<].*))"),
      Pattern(R"(\b(?:curl\b.* (?:-u|--user)[ =]['"]?[^\s:]+:|sshpass +-p *['"]?|mysql\b.* -p)([^\s'"<]+))"),
      Pattern(R"((?:密码|口令|密钥|令牌) *[:：=] *([!-;=-~]{4,}))"),
      Pattern(
          R"(\b(hf_[A-Za-z0-9]{30,}|(?:sk|glpat|xox[abprs]|pypi)-[\w-]{20,}|(?:gh[pousr]|github_pat)_\w{20,}|)"
          R"(A[KS]IA[A-Z0-9]{16}|AIza[\w-]{35}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*))"),
      Pattern(R"(PRIVATE KEY-----(?:\s|\\n)*([A-Za-z0-9+/=\s\\]{16,}))")};
  for (const Pattern& shape : shapes) {
    for (const Match& match : shape.search_all(text)) {
      found.push_back(match[1]);
    }
  }
}

/// `token = next(tokens)` and `password=args.password` are code, and "the token expired" is prose.
bool is_literal(std::string_view name, std::string_view link, std::string_view bare) {
  static const Pattern expression(R"(\A[A-Za-z_][\w.]*[(\[]|\A[a-z_]+(?:\.[a-z_]+)+\z|\A(?:str|bytes)\z)");
  if (expression.found_in(bare) || to_lower(bare) == to_lower(name)) {
    return false;
  }
  return !trim(link).empty() || (name.starts_with("--") && !bare.starts_with('-')) || looks_random(bare);
}

/// NAME=x, 'name': 'x', ["name"] = "x", ('NAME', 'x'), --name x, <name>x</name> and the like.
void add_secrets_by_name(std::string_view text, Spans& found) {
  static const Pattern name(std::string(R"((?i)[\w-]*(?:)") + k_secret_name_hint + R"()[\w-]*)");
  static const Pattern value(
      R"re(\A((?:\\*["']\]?)?[ \t]*(?:: *str *=|=>|:=|[:=：])[ \t]*|\] *= *|\\*["'], *|>| +)(?:b?\\*(["']))?)re"
      R"re((?i:(?:bearer|basic|token) +)?)re");
  static const Pattern bare(R"(\A[^\s'"<\\]*[^\s'"<\\,;)}\]])");
  static const Pattern next_field(R"([&,;][\w.-]+=)");
  constexpr std::size_t k_longest = 4096;
  for (const Match& named : name.search_all(text)) {
    std::string_view rest = text.substr(named[0].data() + named[0].size() - text.data(), k_longest);
    const auto start = value.search(rest);
    if (!start) {
      continue;
    }
    rest.remove_prefix((*start)[0].size());
    const std::string_view link = (*start)[1];
    std::string_view given;
    if (const std::string_view quote = (*start)[2]; !quote.empty()) {
      given = first_line(rest.substr(0, rest.find(quote)));
      given = given.substr(0, given.find_last_not_of('\\') + 1);
    } else if (const auto word = bare.search(rest)) {
      const auto next = next_field.search((*word)[0]);
      given = next ? rest.substr(0, (*next)[0].data() - rest.data()) : (*word)[0];
    }
    // A list of names, as in ['password', 'user'], gives none of them a value.
    const bool is_listed = contains(link, ",") && !named[0].starts_with("--") && !looks_random(given);
    const bool is_quoted = !(*start)[2].empty() && !trim(link).empty();
    if (!is_listed && (is_quoted || is_literal(named[0], link, given)) && is_secret_under(named[0], given)) {
      found.push_back(given);
    }
  }
}

Spans secrets_in(std::string_view text) {
  Spans found;
  add_secrets_by_shape(text, found);
  add_secrets_by_name(text, found);
  return found;
}

Spans secrets_of_variable(std::string_view name, std::string_view value) {
  Spans found = secrets_in(value);
  if (is_secret_under(name, value)) {
    found.push_back(value);
  }
  return found;
}

std::string masked(std::string_view text, Spans hidden) {
  std::ranges::sort(hidden, {}, [](std::string_view span) { return span.data(); });
  std::string shown;
  const char* done = text.data();
  for (const std::string_view span : hidden) {
    if (span.data() >= done) {
      shown.append(done, span.data()).append(k_mask);
    }
    done = std::max(done, span.data() + span.size());
  }
  return shown.append(done, text.data() + text.size());
}

/// Where `part` stands in `text`, without overlaps.
std::vector<std::size_t> offsets_of(std::string_view part, std::string_view text) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0;
       const void* hit = ::memmem(text.data() + at, text.size() - at, part.data(), part.size());
       at += part.size()) {
    offsets.push_back(at = static_cast<const char*>(hit) - text.data());
  }
  return offsets;
}

void add_occurrences(std::string_view text, std::string_view secret, Spans& found) {
  constexpr std::size_t k_telling = 10;  // So many bytes do not occur by chance.
  const bool is_random = secret.size() >= k_telling && looks_random(secret) && !contains(secret, ":");
  if (!is_random) {
    const auto is_in_word = [&](std::size_t at) {
      return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    for (const std::size_t at : offsets_of(secret, text)) {
      if (secret.size() >= k_telling || (!is_in_word(at - 1) && !is_in_word(at + secret.size()))) {
        found.push_back(text.substr(at, secret.size()));
      }
    }
    return;
  }
  // By either end, as PyPTO's logger cuts a long message anywhere.
  for (const std::size_t at : offsets_of(secret.substr(0, k_telling), text)) {
    found.emplace_back(text.begin() + at, std::ranges::mismatch(text.substr(at), secret).in1);
  }
  for (const std::size_t at : offsets_of(secret.substr(secret.size() - k_telling), text)) {
    const std::string_view before = text.substr(0, at + k_telling);
    found.push_back(before.substr(before.size() - common_ending(before, secret)));
  }
}

/// Hides what shorten() or elide() left of `secret` on either side of their "...".
void hide_remnants(std::string& text, std::string_view secret) {
  constexpr std::string_view k_cut = "...";
  constexpr std::size_t k_shortest_remnant = 4;
  for (std::size_t cut = text.find(k_cut); cut != std::string::npos; cut = text.find(k_cut, cut + 1)) {
    for (std::size_t size = secret.size() - 1; size >= k_shortest_remnant; --size) {
      if (std::string_view(text)
              .substr(cut + k_cut.size())
              .starts_with(secret.substr(secret.size() - size))) {
        text.replace(cut + k_cut.size(), size, k_mask);
      }
      if (std::string_view(text).substr(0, cut).ends_with(secret.substr(0, size))) {
        text.replace(cut - size, size, k_mask);
        cut = cut - size + k_mask.size();
      }
    }
  }
}

}  // namespace

bool is_secret(std::string_view name, std::string_view value) {
  return !secrets_of_variable(name, value).empty();
}

void Redactor::remember(std::string_view value) {
  // Hiding "1" or "262144" everywhere would garble the evidence. Beside their names, these are still hidden.
  static const Pattern too_common(R"(\A(?:.{0,5}|\d{0,7})\z)");
  const bool is_in_paths = contains(m_places, value) && !looks_random(value);
  if (!too_common.found_in(value) && !is_in_paths && std::ranges::find(m_values, value) == m_values.end()) {
    m_values.emplace_back(value);
    std::ranges::sort(m_values, std::greater(), &std::string::size);
  }
}

void Redactor::learn(const Environment& variables) {
  for (const char* name : {"HOME", "PWD", "PATH"}) {
    m_places += variables.contains(name) ? variables.at(name) + ":" : "";
  }
  for (const auto& [name, value] : variables) {
    for (const std::string_view secret : secrets_of_variable(name, value)) {
      remember(secret);
      remember(replace_all(replace_all(secret, "\\", "\\\\"), "\n", "\\n"));  // As Python's repr() prints it.
    }
  }
}

void Redactor::learn(std::string_view command_line) {
  for (const std::string_view secret : secrets_in(command_line)) {
    remember(secret);
  }
}

bool Redactor::hide_values(std::string& text) const {
  Spans found;
  for (const std::string& value : m_values) {
    add_occurrences(text, value, found);
  }
  if (!found.empty()) {
    text = masked(text, found);
  }
  return !found.empty();
}

std::size_t Redactor::open_ending(std::string_view text) const {
  std::size_t size = m_values.empty() ? 0 : std::min(text.size(), m_values.front().size());
  const auto starts_so = [&](const std::string& value) {
    return value.starts_with(text.substr(text.size() - size));
  };
  while (size > 0 && std::ranges::none_of(m_values, starts_so)) {
    --size;
  }
  return size;
}

std::string Redactor::operator()(std::string_view text) const {
  Spans found = secrets_in(text);
  for (const std::string& value : m_values) {
    add_occurrences(text, value, found);
  }
  std::string shown = masked(text, std::move(found));
  for (const std::string& value : m_values) {
    hide_remnants(shown, value);
  }
  return shown;
}

}  // namespace ptodiag
