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

/// Or one that only counts, as a batch system's job.o1234 does. README and Makefile are no output.
bool has_no_extension(const fs::path& file) {
  static const Pattern name(R"(\A[^.]+(?:\.[oe]?[\d_-]+)?\z)");
  static const Pattern of_project(R"(\A(?:[A-Z_]+|[A-Z][a-z]+file)(?:\.|\z))");
  return name.found_in(file.filename().native()) && !of_project.found_in(file.filename().native());
}

/// A script, a program or a core dump may hold any of the signs.
bool is_program(const Descriptor& file) {
  const std::string head = read_part(file, 0, 4);
  return head.starts_with("#!") || head.starts_with("\177ELF");
}

/// Looks at as much of the file's end as `budget` pays for.
bool has_sure_sign(const Descriptor& file, std::uint64_t& budget) {
  static const Needles signs({"PYPTO(", "Traceback (most", "ErrCode: F", "Errcode: F", "fault !!!"});
  const std::uint64_t size = size_of(file);
  const std::uint64_t reach = std::min(size, budget);
  budget -= reach;
  return LineReader(file, size - reach, size)
      .skip_to(signs, [](std::string_view) { return true; })
      .has_value();
}

}  // namespace

bool is_named_as_console(const fs::path& file) {
  static const Pattern name(R"(\A(?:console|stdout|stderr|nohup)\b)");
  return name.found_in(file.filename().native());
}

Result<bool> is_plainly_console(const fs::path& file) {
  static const Needles signs({"PYPTO(", "Traceback (most", "ErrCode: F", "Errcode: F",
                              "retcode: ", "libtile_fwk", " !!!", "error: ", "[ERROR]", "pytest-", " W | ",
                              "[Compiler Monitor]"});
  constexpr std::size_t k_window = 64U << 10U;
  if (!is_named_as_console(file) && !has_extension_of_log(file)) {
    return false;
  }
  TRY_ASSIGN(const Descriptor text, open_text(file));
  return is_named_as_console(file) || signs.found_in(read_part(text, 0, k_window)) ||
         signs.found_in(read_tail(text, k_window));
}

std::vector<fs::path> find_hidden_consoles(std::vector<fs::path> files) {
  std::erase_if(files,
                [](const fs::path& file) { return !has_extension_of_log(file) && !has_no_extension(file); });
  std::vector<std::pair<std::int64_t, fs::path>> by_age;
  by_age.reserve(files.size());
  for (fs::path& file : files) {
    by_age.emplace_back(-Fingerprint::of(file).modified_ns, std::move(file));
  }
  std::ranges::sort(by_age);
  std::vector<fs::path> found;
  std::uint64_t budget = k_max_whole_file;
  for (auto file = by_age.begin(); file != by_age.end() && budget > 0; ++file) {
    const auto text = open_text(file->second);
    if (text && !is_program(*text) && has_sure_sign(*text, budget)) {
      found.push_back(file->second);
    }
  }
  std::ranges::sort(found);
  return found;
}

bool ends_with_any(const fs::path& file, const std::vector<std::string_view>& needles) {
  const auto text = open_text(file);
  return text && Needles(needles).found_in(read_tail(*text, std::size_t{1} << 20U));
}

bool is_surely_console(const fs::path& file) {
  return is_named_as_console(file) || ends_with_any(file, {"PYPTO(", "Traceback (most", "pytest-"});
}

bool tells_of_pyptos_death(const fs::path& console) {
  return ends_with_any(console, {"ErrCode: F", "Errcode: F", "tile_fwk", " !!!", "[Compiler Monitor]",
                                 "KeyboardInterrupt", "Killed", "Terminated", "(core dumped)"});
}

bool are_of_one_job(const fs::path& a, const fs::path& b) {
  // The last form is that of torchrun --log-dir.
  static const Pattern rank(R"((?i)((?:rank|workerlog)[-_.]?|/attempt_\d+/)\d+)");
  return rank.replace_all(a.native(), "\\1") == rank.replace_all(b.native(), "\\1");
}

}  // namespace ptodiag::logs
