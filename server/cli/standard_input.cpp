#include "cli/standard_input.hpp"

#include "support/archive.hpp"
#include "support/encoding.hpp"

#include <unistd.h>

#include <array>

namespace ptodiag::cli {
namespace {

Unexpected too_much_input() {
  return bad_input(say("cli.too_much_input", {{"limit", k_max_whole_file >> 20U}}));
}

Result<std::string> piped_bytes() {
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  for (ssize_t size = 0; (size = ::read(STDIN_FILENO, block.data(), block.size())) > 0;) {
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() > k_max_whole_file) {
      return too_much_input();
    }
  }
  return bytes;
}

/// Unlike a file, text has no note to say that it broke off, so that is an error here.
Result<std::string> decompressed_text() {
  Text damage;
  const Result<Descriptor> plain = open_text(k_standard_input, &damage);
  if (!plain || !damage.empty()) {
    return bad_input(say("cli.damaged_input"));
  }
  const std::uint64_t size = size_of(*plain);
  return size > k_max_whole_file ? too_much_input() : Result<std::string>(read_part(*plain, 0, size));
}

}  // namespace

Result<std::optional<std::string>> read_standard_input() {
  TRY_ASSIGN(std::string bytes, piped_bytes());
  if (is_packed(bytes)) {
    // A pipe can be read only once, so a file takes its place.
    TRY_ASSIGN(const Descriptor packed, nameless_file(bytes));
    ::dup2(packed.get(), STDIN_FILENO);
    if (is_archive(k_standard_input)) {
      return std::nullopt;
    }
    TRY_ASSIGN(bytes, decompressed_text());
  }
  std::string text = decode_text(bytes);
  if (text.empty()) {
    return bad_input(say("cases.empty_text"));
  }
  return text;
}

}  // namespace ptodiag::cli
