#pragma once

#include "logs/record.hpp"
#include "process/run.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::symbols {

/// The calls that were inlined at one address, innermost first. Empty when the object knows nothing of it.
using InlineChain = std::vector<logs::Frame>;

/// Names the llvm-symbolizer to use, as it does for LLVM's own tools.
constexpr const char* k_symbolizer_variable = "LLVM_SYMBOLIZER_PATH";

/// That one; else llvm-symbolizer on PATH, the newest llvm-symbolizer-N there, or the one in CANN's compiler.
std::optional<fs::path> find_symbolizer(const Environment& environment = current_environment());

/// One chain for each address, which is an offset into `object`. Function names are complete.
Result<std::vector<InlineChain>> symbolize(const fs::path& object,
                                           const std::vector<std::uint64_t>& addresses,
                                           const Context& context, const fs::path& symbolizer = {});

/// Reads what llvm-symbolizer prints.
std::vector<InlineChain> parse_symbolizer_output(std::string_view output);

}  // namespace ptodiag::symbols
