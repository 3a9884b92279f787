#include "print/silence.hpp"

#include "codegen/locate.hpp"
#include "logs/scan.hpp"
#include "print/check.hpp"

#include <algorithm>

namespace ptodiag::print {
namespace {

Result<bool> has_info_records(const logs::RunFiles& files, const Context& context) {
  bool found = false;
  const auto stop = [&](const logs::Record& /*record*/) {
    found = true;
    return false;
  };
  for (const fs::path& file : files.text_files()) {
    TRY(found ? Result<>() : logs::scan(file, {"[INFO"}, stop, context));
  }
  return found;
}

}  // namespace

Result<std::vector<Text>> explain_silence(const logs::RunFiles& files, const PrintOutput& output,
                                          const Context& context) {
  std::vector<Text> reasons;
  std::optional<PrintSetup> setup;
  const std::vector<fs::path> kernels = codegen::list_kernels(files);
  bool has_call = false;
  for (auto path = kernels.begin(); path != kernels.end() && !has_call; ++path) {
    TRY_ASSIGN(const codegen::KernelFile kernel, codegen::KernelFile::read(*path));
    setup = PrintSetup::of_kernel(kernel);
    has_call = std::ranges::any_of(kernel.lines(), has_print_call);
  }
  TRY_ASSIGN(const bool has_info, has_info_records(files, context));
  if (setup && !setup->is_enabled) {
    reasons.push_back(say("print.silent_disabled", {{"header", setup->header.string()}}));
  }
  if (!kernels.empty() && !has_call) {
    reasons.push_back(say("print.silent_no_call"));
  }
  if (!has_info) {
    reasons.push_back(say("print.silent_level"));
  }
  if (output.had_no_buffers) {
    reasons.push_back(say("print.silent_no_buffers"));
  }
  if (!setup) {
    reasons.push_back(say("print.silent_maybe_disabled"));
  }
  reasons.push_back(say("print.silent_otherwise"));
  return reasons;
}

}  // namespace ptodiag::print
