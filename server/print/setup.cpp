#include "print/setup.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::print {
namespace {

const Pattern& print_switch() {
  static const Pattern definition(R"((?m)^([ \t]*#[ \t]*define[ \t]+ENABLE_AICORE_PRINT[ \t]+)(\d+))");
  return definition;
}

std::optional<PrintSetup> read_headers(const fs::path& folder) {
  static const Pattern buffer_size(R"(PRINT_BUFFER_SIZE = (\d+);)");
  for (const char* name : {"aicore_print_base.h", "aicore_print.h"}) {
    const std::string text = read_file(folder / name).value_or("");
    const auto definition = print_switch().search(text);
    if (!definition) {
      continue;
    }
    PrintSetup setup{
        .header = folder / name,
        .is_enabled = definition->integer(2) != 0,
        .takes_names = contains(read_file(folder / "aicore_print.h").value_or(""), "char* name")};
    const std::string common = read_file(folder / "aicpu_common.h").value_or("");
    if (const auto size = buffer_size.search(common)) {
      setup.buffer_bytes = size->integer64(1);
    }
    return setup;
  }
  return std::nullopt;
}

}  // namespace

std::optional<PrintSetup> PrintSetup::of_checkout(const fs::path& root) {
  return read_headers(root / "framework/src/interface/machine/device/tilefwk");
}

std::optional<PrintSetup> PrintSetup::of_kernel(const codegen::KernelFile& kernel) {
  static const Pattern include(R"( -I(\S+/tilefwk) )");
  const auto folder = include.search(kernel.compile_command());
  return folder ? read_headers((*folder)[1]) : std::nullopt;
}

Result<> enable_print(const PrintSetup& setup, edits::Journal& journal) {
  if (setup.is_enabled) {
    return {};
  }
  TRY_ASSIGN(const std::string text, read_file(setup.header));
  return journal.write(setup.header, print_switch().replace_all(text, R"(\11)"));
}

}  // namespace ptodiag::print
