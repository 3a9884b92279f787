#include "print/edits.hpp"

#include "checkout/code_text.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::print {

Result<edits::Journal> open_print_journal(const fs::path& home) {
  return edits::Journal::open(home, "AICore print", edits::Lifetime::kept);
}

Result<int> add_print(const codegen::KernelFile& kernel, int after_line, std::string_view code,
                      edits::Journal& journal) {
  const std::string mark = " // added by ptodiag";
  if (kernel.body_start() == 0 || after_line < kernel.body_start() || after_line >= kernel.body_end()) {
    return bad_input(
        say("print.outside_body",
            {{"line", after_line}, {"first", kernel.body_start()}, {"last", kernel.body_end() - 1}}));
  }
  std::string statement = checkout::on_one_line(code);
  statement += statement.ends_with(';') ? "" : ";";
  std::vector<std::string> lines = kernel.lines();
  lines.insert(lines.begin() + after_line, statement + mark);

  // AiCorePrintShape exists only if the TileOp headers come first.
  const auto includes = [](std::string_view header) {
    return
        [header](const std::string& line) { return line.starts_with("#include") && contains(line, header); };
  };
  const bool has_header = std::ranges::any_of(lines, includes("aicore_print.h"));
  if (!has_header) {
    const auto last_include = std::find_if(lines.rend() - kernel.body_start(), lines.rend(), includes(""));
    lines.insert(last_include.base(), "#include \"tilefwk/aicore_print.h\"" + mark);
  }
  TRY(journal.write(kernel.path(), join(lines, "\n") + "\n"));
  return after_line + (has_header ? 1 : 2);
}

}  // namespace ptodiag::print
