#include "support/secret_names.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cctype>

namespace ptodiag {
namespace {

/// "X-Api-Key", "apiKey" and "API_KEY_2" all end in "_api_key".
std::string words_of_name(std::string_view name) {
  static const Pattern hump("([a-z])([A-Z])");
  static const Pattern separators("[^a-z]+");
  std::string words = separators.replace_all("_" + to_lower(hump.replace_all(name, "\\1_\\2")), "_");
  if (words.ends_with('_')) {
    words.pop_back();
  }
  return words;
}

/// A switch, a place where a secret is kept, or a stand-in for one.
bool is_no_credential(std::string_view value) {
  static const Pattern plain(R"((?i)\A(?:|[01]|true|false|yes|no|on|off|none|null|\*+|<.*>|\$\{?[a-z_]+\}?|)"
                             R"(\{\w*\}|%s|(?:~|\.\.?)?/[\w./-]*)\z)");
  static const Pattern base64(R"(\A/[A-Za-z0-9/]{30,}\z)");
  return plain.found_in(value) && !(base64.found_in(value) && looks_random(value));
}

bool always_names_a_secret(const std::string& words) {
  static const Pattern pattern(
      "(?:secret|passw(?:or)?d|passphrase|credentials?|authorization|cookie|sshpass|[a-z]_pwd|"
      "(?:api|access|secret|private|auth|app|license|signing|encryption|account)_?key|"
      "(?:api|access|auth|bearer|refresh|session|private|secret|security|hf|hub|gh|git[a-z]*)_?token|"
      "(?:db|sql|pg|redis|mongo|smtp|mail|ftp|ssh|proxy|user|admin|root|login|auth|registry)_?pass)\\z");
  return pattern.found_in(words);
}

/// As a variable's name, these are a secret's unless another word says otherwise.
bool usually_names_a_secret(const std::string& words) {
  static const Pattern ending("(?:token|_key|_pass|_sk|_ak|_pat)\\z|_(?:password|passwd|secret)_");
  return ending.found_in(words);
}

bool may_name_a_secret(const std::string& words) {
  static const Pattern word(
      "token\\z|_(?:key|pass|pwd|auth|pat|sk|ak|sig|signature)\\z|"
      "_(?:token|api_?key|passwd|password|secret)_");
  return word.found_in(words);
}

/// DUMP_PASS, EOS_TOKEN, tiling_key, TOKEN_FILE.
bool names_something_else(const std::string& words) {
  static const Pattern other(
      "_(?:dump|skip|print|enable|disable|stop|start|first|last|before|after|only|failed|culprit|run|check|"
      "verify|debug|compile|graph|pypto|pto)_(?:[a-z]+_)*pass\\z|\\A_pass_|"
      "_(?:eos|bos|pad|unk|sep|cls|mask|stop|start|end|per|num|max|min|next|first|last|new)_token\\z|"
      "_(?:tiling|cache|sort|hash|config|option|attr|func|function|kernel|graph|primary|public)_key\\z|"
      "_(?:file|path|dir|sock|url|name|type|mode|ids?|num|len|length|size|count|limit|user|username)\\z");
  return other.found_in(words);
}

}  // namespace

bool looks_random(std::string_view value) {
  static const Pattern run("[A-Za-z0-9]{8,}");
  static const Pattern word_like(
      R"(\A(?:0x[0-9a-fA-F]+|\d+|(?:[A-Z]{0,4}[a-z]{2,12}|Op|In|To|L\d[A-C]?|[A-Z]{2,4}\d{0,2})+\d{0,2})\z)");
  static const Pattern punctuated(R"(\A[^\s(\[]*\w[!@#$%^&][^\s(\[]{2,}\z)");
  const auto is_random = [](const Match& match) {
    const std::string_view part = match[0];
    const auto digits = std::ranges::count_if(part, [](char c) { return std::isdigit(c) != 0; });
    return part.size() >= 32 || ((digits >= 2 || part.size() >= 16) && !word_like.found_in(part));
  };
  return std::ranges::any_of(run.search_all(value), is_random) || punctuated.found_in(value);
}

bool is_secret_under(std::string_view name, std::string_view value) {
  static const Pattern hint(std::string("(?i)") + k_secret_name_hint);
  static const Pattern variable_or_option(R"(\A(?:[A-Z0-9_]+|--[\w-]*token)\z)");
  static const Pattern small_number(R"(\A\d{1,7}\z)");
  static const Pattern pass_names(R"(\A(?:(?:[A-Z][A-Za-z0-9]*[A-Z][a-z]+|OoO\w+),?)+\z)");
  if (!hint.found_in(name) || is_no_credential(value)) {
    return false;
  }
  const std::string words = words_of_name(name);
  if (always_names_a_secret(words)) {
    return true;
  }
  if (names_something_else(words) || small_number.found_in(value) ||
      (words.ends_with("_pass") && pass_names.found_in(value))) {
    return false;
  }
  return (variable_or_option.found_in(name) && usually_names_a_secret(words)) ||
         (may_name_a_secret(words) && looks_random(value));
}

}  // namespace ptodiag
