#include "support/encoding.hpp"

#include "support/pattern.hpp"

#include <utf8/cpp17.h>

#include <algorithm>
#include <iterator>

namespace ptodiag {
namespace {

constexpr char32_t k_escape_base = 0x10FF00;

bool starts_with_escape(std::string_view text) {
  return (text.starts_with("\xF4\x8F\xBE") || text.starts_with("\xF4\x8F\xBF")) && text.size() >= 4;
}

bool is_control(char c) {
  return (static_cast<unsigned char>(c) < 0x20 && c != '\t' && c != '\n') || c == '\x7F';
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  return utf8::replace_invalid(bytes);
}

std::string escape_bytes(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::string_view next = bytes.substr(0, 4);  // The longest that a character is.
    const std::string_view kept = next.substr(0, starts_with_escape(next) ? 0 : utf8::find_invalid(next));
    if (kept.empty()) {
      utf8::append(k_escape_base + static_cast<unsigned char>(next.front()), std::back_inserter(text));
    }
    text += kept;
    bytes.remove_prefix(std::max<std::size_t>(kept.size(), 1));
  }
  return text;
}

std::string unescape_bytes(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  while (!text.empty()) {
    const bool is_escape = starts_with_escape(text);
    bytes += is_escape ? static_cast<char>((text[2] & 0x3) << 6 | (text[3] & 0x3F)) : text.front();
    text.remove_prefix(is_escape ? 4 : 1);
  }
  return bytes;
}

Result<> require_text(const fs::path& path, std::string_view head) {
  std::size_t gaps = 0;
  for (std::size_t at = 1; at < head.size(); ++at) {
    gaps += head[at] == '\0' && head[at - 1] != '\0' ? 1 : 0;
  }
  if (gaps > 1 + head.size() / 8) {
    return bad_input(say("support.not_utf8", {{"path", path.string()}}));
  }
  return {};
}

Result<std::string> read_text(const fs::path& path, std::size_t max_bytes) {
  TRY_ASSIGN(const std::string bytes, read_file(path, max_bytes));
  TRY(require_text(path, bytes));
  return to_utf8(std::string_view(bytes).substr(bytes.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0));
}

std::string printable(std::string_view bytes) {
  if (std::ranges::all_of(bytes,
                          [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_control(c); })) {
    return std::string(bytes);
  }
  // CSI, character set and OSC sequences, C1 controls, byte order marks, and the marks that reorder text on
  // screen.
  static const Pattern invisible(
      R"(\x1B\[[0-?]*[ -/]*[@-~]|\x1B[()][0-9A-Z]|\x1B\][^\x07\x1B\n]*(?:\x07|\x1B\\)|[\x{80}-\x{9F}\x{FEFF}\x{202A}-\x{202E}\x{2066}-\x{2069}])");
  std::string text = invisible.replace_all(to_utf8(bytes), "");
  std::erase_if(text, is_control);
  return text;
}

}  // namespace ptodiag
