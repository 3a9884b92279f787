#include "support/secrets.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag {
namespace {

constexpr std::string_view k_mask = "<redacted>";

// A name must end in the word: HF_TOKEN is a secret, and max_tokens and TOKENIZERS_PARALLELISM are not.
constexpr const char* k_secret_word =
    "(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|secret|private|auth)[_-]?key)";

/// Group 1 introduces the secret, and group 2 is its value.
const Pattern& named_secret() {
  static const Pattern pattern("(?i)(--(?:[a-z0-9]+[_-])*" + std::string(k_secret_word) +
                               "[= ]|(?-i:\\b(?:[A-Z0-9]+_)*(?:TOKEN|SECRET|PASSWORD|PASSWD|[A-Z]+_KEY))" +
                               R"((?-i:=)|\bauthorization: (?:bearer|basic) )('[^']+'|"[^"]+"|[^\s'"<]+))");
  return pattern;
}

const Pattern& url_password() {
  static const Pattern pattern(R"((://[^\s/:@]+:)([^\s/@<]+)@)");
  return pattern;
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

void Redactor::remember(std::string_view value) {
  // Hiding "1" or "true" everywhere would garble the evidence. Beside their names, short values are still
  // hidden.
  constexpr std::size_t k_shortest = 6;
  if (value.size() >= k_shortest && std::ranges::find(m_values, value) == m_values.end()) {
    m_values.emplace_back(value);
    std::ranges::sort(m_values, std::greater(), &std::string::size);
  }
}

void Redactor::learn(const Environment& variables) {
  static const Pattern secret_name("(?i)(?:" + std::string(k_secret_word) + "|_key|_pass|_sk)$");
  for (const auto& [name, value] : variables) {
    if (secret_name.found_in(name)) {
      remember(value);
    } else if (const auto url = url_password().search(value)) {
      remember((*url)[2]);
    }
  }
}

void Redactor::learn(std::string_view command_line) {
  for (const Pattern* pattern : {&named_secret(), &url_password()}) {
    for (const Match& match : pattern->search_all(command_line)) {
      const std::string_view value = match[2];
      const bool is_quoted = value.starts_with('\'') || value.starts_with('"');
      remember(is_quoted ? value.substr(1, value.size() - 2) : value);
    }
  }
}

std::string Redactor::operator()(std::string_view text) const {
  std::string shown(text);
  for (const std::string& value : m_values) {
    shown = replace_all(shown, value, k_mask);
    hide_remnants(shown, value);
  }
  shown = named_secret().replace_all(shown, "\\1" + std::string(k_mask));
  return url_password().replace_all(shown, "\\1" + std::string(k_mask) + "@");
}

}  // namespace ptodiag
