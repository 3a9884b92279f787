#pragma once

#include "codegen/kernel_file.hpp"
#include "edits/journal.hpp"

#include <string_view>

namespace ptodiag::print {

/// The journal of every print call and switch that this user's ptodiag has added. They stay until it is
/// restored.
Result<edits::Journal> open_print_journal(const fs::path& home);

/// Puts `code` on a line of its own after `after_line`, and the print header among the includes. Returns the
/// line that the code is on.
Result<int> add_print(const codegen::KernelFile& kernel, int after_line, std::string_view code,
                      edits::Journal& journal);

}  // namespace ptodiag::print
