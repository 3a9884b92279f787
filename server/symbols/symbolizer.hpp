#pragma once

#include "logs/record.hpp"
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

/// llvm-symbolizer on PATH, else the newest llvm-symbolizer-N there.
std::optional<fs::path> find_symbolizer();

/// One chain for each address, which is an offset into `object`. Function names are complete.
Result<std::vector<InlineChain>> symbolize(const fs::path& object,
                                           const std::vector<std::uint64_t>& addresses,
                                           const Context& context);

/// Reads what llvm-symbolizer prints.
std::vector<InlineChain> parse_symbolizer_output(std::string_view output);

}  // namespace ptodiag::symbols
