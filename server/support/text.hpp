#pragma once

#include "support/enums.hpp"

#include <concepts>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag {

enum class Language { english, chinese };
constexpr auto enum_names(Language) {
  return names("en", "zh");
}

/// Chinese when LC_ALL, LC_MESSAGES or LANG says so, else English.
Language language_of_locale();

/// Plain text (never markup) in both languages, so that a stored result can be shown in either.
/// Names and numbers read the same in both and convert implicitly.
struct Text {
  std::string en;
  std::string zh;

  Text() = default;
  Text(std::string english, std::string chinese) : en(std::move(english)), zh(std::move(chinese)) {}
  Text(std::string neutral) : en(neutral), zh(std::move(neutral)) {}
  Text(std::string_view neutral) : en(neutral), zh(neutral) {}
  Text(const char* neutral) : en(neutral), zh(neutral) {}
  Text(std::integral auto number) : Text(std::to_string(number)) {}

  const std::string& in(Language language) const { return language == Language::chinese ? zh : en; }
  bool empty() const { return en.empty(); }
  bool operator==(const Text&) const = default;
};

using TextArgs = std::map<std::string, Text, std::less<>>;

/// Replaces each `{name}` that `args` has, and each `{name|case|cases}` by the word that suits that count.
/// Other braces stay, and the inserted values are not scanned again.
Text fill(const Text& pattern, const TextArgs& args);

/// The message `file.key` from knowledge/messages/<file>.yaml, filled with `args`.
Text say(std::string_view id, const TextArgs& args = {});

/// Every message of knowledge/messages/<file>.yaml, by key.
const TextArgs& messages_of(std::string_view file);

/// "a, b, c", with each language's comma.
Text list_of(const std::vector<Text>& items);

/// Whole sentences, one after another. Empty ones are left out.
Text sentences(const std::vector<Text>& items);

}  // namespace ptodiag
