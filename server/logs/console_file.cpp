#include "logs/console_file.hpp"

#include "logs/line_reader.hpp"
#include "support/archive.hpp"
#include "support/pattern.hpp"

#include <algorithm>

namespace ptodiag::logs {
namespace {

bool has_extension_of_log(const fs::path& file) {
  static const Pattern name(R"((?i)\.(?:log|txt|out|err)(?:\.[\d_-]+)?(?:\.(?:gz|bz2|xz|zst))?\z)");
  return name.found_in(file.filename().native());
}

/// Or one that only counts, as a batch system's job.o1234 does.
bool has_no_extension(const fs::path& file) {
  static const Pattern name(R"(\A[^.]+(?:\.[oe]?[\d_-]+)?\z)");
  return name.found_in(file.filename().native());
}

/// Signs too common to look for in the whole of a file.
bool has_hint_at_an_end(const Descriptor& file) {
  static const Needles hints(
      {"retcode: ", "libtile_fwk", " !!!", "error: ", "[ERROR]", "pytest-", " W | ", "[Compiler Monitor]"});
  constexpr std::size_t k_window = 64U << 10U;
  return hints.found_in(read_part(file, 0, k_window)) || hints.found_in(read_tail(file, k_window));
}

bool has_sure_sign(const Descriptor& file) {
  static const Needles signs({"PYPTO(", "Traceback (most", "ErrCode: F", "Errcode: F", "fault !!!"});
  constexpr std::uint64_t k_reach = std::uint64_t{256} << 20U;
  const std::uint64_t size = size_of(file);
  LineReader reader(file, std::max(size, k_reach) - k_reach, size);
  return reader.skip_to(signs, [](std::string_view) { return true; }).has_value();
}

/// A program or a core dump may hold any of the signs.
bool is_binary(const Descriptor& file) {
  constexpr std::size_t k_head_bytes = 512;
  return read_part(file, 0, k_head_bytes).find('\0') != std::string::npos;
}

}  // namespace

bool is_named_as_console(const fs::path& file) {
  static const Pattern name(R"(\A(?:console|stdout|stderr|nohup)\b)");
  return name.found_in(file.filename().native());
}

Result<bool> reads_like_console(const fs::path& file) {
  if (is_named_as_console(file) || has_extension_of_log(file)) {
    TRY_ASSIGN(const Descriptor text, open_text(file));
    return has_hint_at_an_end(text) || has_sure_sign(text);
  }
  if (!has_no_extension(file)) {
    return false;
  }
  const auto text = open_text(file);
  return text && !is_binary(*text) && has_sure_sign(*text);
}

bool are_of_one_job(const fs::path& a, const fs::path& b) {
  // The second form is that of torchrun --log-dir.
  static const Pattern rank(R"((?i)((?:rank|worker(?:log)?|device|node)[-_.]?)\d+|/\d+/std(?:out|err)\.)");
  return rank.replace_all(a.native(), "\\1") == rank.replace_all(b.native(), "\\1");
}

}  // namespace ptodiag::logs
