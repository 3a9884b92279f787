#include "support/encoding.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

namespace ptodiag {
namespace {

constexpr std::string_view k_replacement = "\xEF\xBF\xBD";
constexpr std::string_view k_utf8_mark = "\xEF\xBB\xBF";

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

std::string convert(std::string_view bytes, const char* encoding, std::size_t unit) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return repair_utf8(bytes);
  }
  std::string converted;
  char* input = const_cast<char*>(bytes.data());
  for (std::size_t remaining = bytes.size(); remaining > 0;) {
    std::array<char, 4096> buffer{};
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const bool is_stuck =
        ::iconv(converter, &input, &remaining, &output, &room) == SIZE_MAX && errno != E2BIG;
    converted.append(buffer.data(), output);
    if (is_stuck) {
      converted += k_replacement;
      input += std::min(unit, remaining);
      remaining -= std::min(unit, remaining);
    }
  }
  ::iconv_close(converter);
  return converted;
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
  return verdict == Utf8::damaged ? repair_utf8(bytes) : convert(bytes, "GB18030", 1);
}

bool is_utf16(std::string_view head) {
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    return true;
  }
  const auto is_zero = [&](std::size_t i) { return head[i] == '\0'; };
  return head.size() >= 6 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) &&
         is_zero(0) == is_zero(4) && is_zero(1) == is_zero(3) && is_zero(1) == is_zero(5);
}

std::string decode_text(std::string_view bytes) {
  const bool is_big_endian = bytes.starts_with('\xFE') || bytes.starts_with('\0');
  std::string text =
      is_utf16(bytes) ? convert(bytes, is_big_endian ? "UTF-16BE" : "UTF-16LE", 2) : to_utf8(bytes);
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
  // CSI and OSC sequences, C1 controls, byte order marks, and the marks that reorder text on screen.
  static const Pattern invisible(
      R"(\x1B\[[0-?]*[ -/]*[@-~]|\x1B\][^\x07\x1B\n]*(?:\x07|\x1B\\)|[\x{80}-\x{9F}\x{FEFF}\x{202A}-\x{202E}\x{2066}-\x{2069}])");
  std::string text = invisible.replace_all(to_utf8(bytes), "");
  std::erase_if(text, is_control);
  return text;
}

}  // namespace ptodiag
