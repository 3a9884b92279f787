#include "checkout/format.hpp"
#include "checkout/site.hpp"
#include "fuzz/targets.hpp"
#include "python/script.hpp"
#include "report/markup.hpp"
#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::fuzz {
namespace {

bool is_utf8(std::string_view text) {
  return to_utf8(text) == text;
}

int line_count(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n')) + 1;
}

/// What is left of Markdown once its backslash escapes are taken out.
std::string unescaped_part(std::string_view markdown) {
  std::string rest;
  for (std::size_t at = 0; at < markdown.size(); ++at) {
    const bool is_escape = markdown[at] == '\\';
    at += is_escape ? 1 : 0;
    rest += is_escape && at < markdown.size() ? '.' : markdown.at(at);
  }
  return rest;
}

}  // namespace

void fuzz_encoding(std::string_view input) {
  promise(is_utf8(to_utf8(input)), "decoding gives UTF-8");
  const std::string shown = printable(input);
  promise(is_utf8(shown) && !contains(shown, "\x1B") && !contains(shown, "\xC2\x9B"),
          "no escape sequence reaches a terminal");
  promise(is_utf8(shorten(shown, 10)) && is_utf8(elide(shown, 20)), "text is cut between characters");
  promise(is_utf8(escape_bytes(input)) && unescape_bytes(escape_bytes(input)) == input,
          "stored bytes come back");
}

void fuzz_archive(std::string_view input) {
  const fs::path folder = fresh_folder();
  const fs::path archive = put(folder / "archive", input);
  const fs::path target = folder / "outer" / "unpacked";
  const UnpackLimits limits{.bytes = 1U << 20U, .files = 50};
  is_archive(archive);
  std::ignore = unpack(archive, target, Context(), limits);

  std::uint64_t bytes = 0;
  std::error_code too_deep;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; entry.increment(too_deep)) {
    if (entry->path() != archive && !entry->is_directory()) {
      promise(entry->path().string().starts_with(target.string() + "/"), "nothing is written outside");
      promise(!entry->is_symlink() && entry->is_regular_file(), "only regular files are made");
      bytes += entry->file_size();
    }
  }
  promise(bytes <= limits.bytes, "the size limit holds");
}

void fuzz_script(std::string_view input) {
  const python::Script script("kernel.py", to_utf8(input));
  for (const python::Statement& statement : script.statements()) {
    for (const python::Expression* part : statement.body.flattened()) {
      script.text(part->span);
      part->argument(0, "dim");
    }
  }
  for (int line = 0; line <= std::min(line_count(input) + 1, 40); ++line) {
    script.line_text(line);
    script.statement_at(line);
    script.statements(script.function_at(line));
    script.definition("x", line);
    script.setting_at("set_vec_tile_shapes", line);
  }
}

void fuzz_source(std::string_view input) {
  for (const std::string file : {"pass.cpp", "frontend.py"}) {
    const checkout::Outline outline(file, std::string(input));
    for (const checkout::Raiser& raiser : checkout::raisers_in(outline)) {
      checkout::describe(outline, file, raiser);
      checkout::fit(raiser.format, input);
    }
  }
  const checkout::Outline text("pass.cpp", std::string(input));
  promise(text.code().size() == input.size(), "blanking keeps every position");
  for (int line = 0; line <= std::min(line_count(input) + 1, 40); ++line) {
    promise(text.insertion_point(line).value_or(0) <= input.size(), "a statement starts inside the file");
  }
}

void fuzz_markup(std::string_view input) {
  static const Pattern markup(R"([`|\n\r]|<[^ =]|<=[^ ]|\]\(|&#|\A[#>])");
  const std::string text = printable(input);
  promise(!markup.found_in(unescaped_part(report::escape_markdown(text))), "text stays text in Markdown");
  promise(!contains(text, report::fence_for(text)), "text cannot close its fence");
  promise(report::escape_html(text).find_first_of("<>\"'") == std::string::npos, "text stays text in HTML");
}

}  // namespace ptodiag::fuzz
