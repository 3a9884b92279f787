#pragma once

#include "logs/record.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::kernel {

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

/// A demangled name without its return type, template arguments and parameters: "pto::TMATMUL".
std::string short_function_name(std::string_view demangled);

/// "pto::TMATMUL at pto_instr.hpp:661"
std::string brief(const logs::Frame& frame);

/// "0xd8"
std::string hex(std::uint64_t number);

/// Hex digits, with or without "0x".
std::optional<std::uint64_t> parse_hex(std::string_view text);

}  // namespace ptodiag::kernel
