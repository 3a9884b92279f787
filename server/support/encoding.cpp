#include "support/encoding.hpp"

#include "support/gbk_table.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag {
namespace {

constexpr std::string_view k_replacement = "\xEF\xBF\xBD";

/// The length of the UTF-8 character that `bytes` starts with, or 0 if it is malformed.
std::size_t utf8_length(std::string_view bytes) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  const unsigned char lead = byte(0);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) {
    return 0;
  }
  const bool is_overlong = (lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xF0 && byte(1) < 0x90);
  const bool is_no_character = (lead == 0xED && byte(1) > 0x9F) || (lead == 0xF4 && byte(1) > 0x8F);
  const bool continues =
      std::ranges::all_of(bytes.substr(1, length - 1), [](char c) { return (c & 0xC0) == 0x80; });
  return continues && !is_overlong && !is_no_character ? length : 0;
}

/// `bytes` with U+FFFD for each malformed byte.
std::string repair_utf8(std::string_view bytes) {
  std::string repaired;
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    repaired += length == 0 ? k_replacement : bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return repaired;
}

/// Not UTF-8 means more malformed bytes than well-formed wide characters: a line that was merely cut in the
/// middle of a character is still UTF-8.
enum class Utf8 { valid, damaged, no };

Utf8 judge_utf8(std::string_view bytes) {
  std::size_t malformed = 0;
  std::size_t wide = 0;
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    malformed += length == 0 ? 1 : 0;
    wide += length > 2 ? length : 0;
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return malformed == 0 ? Utf8::valid : (malformed < wide ? Utf8::damaged : Utf8::no);
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const unsigned trailing = character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xFF80U >> trailing) | (character >> (6 * trailing)));
  for (unsigned left = trailing; left-- > 0;) {
    text += static_cast<char>(0x80U | ((character >> (6 * left)) & 0x3FU));
  }
}

// These two do not use iconv: in a static binary it would load modules of the machine's own C library.

std::string from_gbk(std::string_view bytes) {
  const auto byte = [&](std::size_t i) {
    return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U;
  };
  const auto is_lead = [&](std::size_t i) { return byte(i) >= 0x81 && byte(i) <= 0xFE; };
  const auto is_digit = [&](std::size_t i) { return byte(i) >= '0' && byte(i) <= '9'; };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const unsigned trail = byte(at + 1);
    if (byte(at) < 0x80) {
      text += bytes[at];
    } else if (is_lead(at) && trail >= 0x40 && trail != 0x7F && trail != 0xFF) {
      append_utf8(text, gbk_table()[(byte(at) - 0x81) * 190 + trail - (trail < 0x7F ? 0x40 : 0x41)]);
      ++at;
    } else {
      // GB18030 adds four-byte characters, whose digits must not be left behind as if they were text.
      at += is_lead(at) && is_digit(at + 1) && is_lead(at + 2) && is_digit(at + 3) ? 3 : 0;
      text += k_replacement;
    }
  }
  return text;
}

/// At the even and at the odd offsets of the first bytes.
std::array<std::size_t, 2> count_zeros(std::string_view bytes) {
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < std::min(bytes.size(), k_sniffed_bytes); ++i) {
    zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
  }
  return zeros;
}

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  const auto unit = [&](std::size_t i) -> char32_t {
    const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[second ? i + 1 : i]); };
    return i + 1 < bytes.size() ? byte(!is_big_endian) * 0x100U + byte(is_big_endian) : 0xFFFD;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t character = unit(at);
    if ((character & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      character = 0x10000 + ((character - 0xD800) << 10U) + (unit(at) - 0xDC00);
    } else if ((character & 0xF800U) == 0xD800) {
      character = 0xFFFD;
    }
    append_utf8(text, character);
  }
  return text;
}

constexpr char32_t k_escape_base = 0x10FF00;

bool starts_with_escape(std::string_view text) {
  return (text.starts_with("\xF4\x8F\xBE") || text.starts_with("\xF4\x8F\xBF")) && utf8_length(text) == 4;
}

bool is_control(char c) {
  return (static_cast<unsigned char>(c) < 0x20 && c != '\t' && c != '\n') || c == '\x7F';
}

}  // namespace

std::string to_utf8(std::string_view bytes) {
  const Utf8 verdict = judge_utf8(bytes);
  if (verdict == Utf8::valid) {
    return std::string(bytes);
  }
  return verdict == Utf8::damaged ? repair_utf8(bytes) : from_gbk(bytes);
}

std::string escape_bytes(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t length = starts_with_escape(bytes) ? 0 : utf8_length(bytes);
    if (length == 0) {
      append_utf8(text, k_escape_base + static_cast<unsigned char>(bytes.front()));
    }
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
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

bool is_utf16(std::string_view head) {
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    return true;
  }
  // ASCII leaves a zero in every other byte, and NUL padding leaves them in all.
  const auto [even, odd] = count_zeros(head);
  return std::max(even, odd) > std::min(head.size(), k_sniffed_bytes) / 4 &&
         std::min(even, odd) <= std::max(even, odd) / 8;
}

bool ends_lines_with_cr(std::string_view text) {
  return !contains(trim_end(text), "\n") && contains(trim_end(text), "\r");
}

std::string decode_text(std::string_view bytes) {
  const auto [even, odd] = count_zeros(bytes);
  const bool is_big_endian = bytes.starts_with('\xFE') || (!bytes.starts_with('\xFF') && even > odd);
  std::string text = is_utf16(bytes) ? from_utf16(bytes, is_big_endian) : to_utf8(bytes);
  if (ends_lines_with_cr(text)) {
    std::ranges::replace(text, '\r', '\n');
  }
  return text.starts_with(k_utf8_mark) ? text.substr(k_utf8_mark.size()) : text;
}

Result<std::string> read_text(const fs::path& path, std::size_t max_bytes) {
  return read_file(path, max_bytes).map(decode_text);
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
