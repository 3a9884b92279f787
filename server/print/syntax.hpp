#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// As much of C++ as the arguments of a print call use.

namespace ptodiag::print {

struct CallSyntax {
  std::string function;
  std::vector<std::string> arguments;
  bool is_closed = false;  ///< Its brackets and quotes balance.
};

/// The calls of AiCoreLogF, AICORE_LOGx and AiCorePrint functions in `code`.
std::vector<CallSyntax> find_print_calls(std::string_view code);

/// "(__ubuf__ half*)tile.GetAddr()"
struct PointerCast {
  std::string address_space;  ///< "__ubuf__"; empty when the cast has none.
  std::string type;

  static std::optional<PointerCast> leading(std::string_view expression);
};

/// A decimal or hex literal.
std::optional<std::int64_t> parse_literal(std::string_view expression);

/// How many bytes a pointer lies past the aligned workspace, or past 0 for a literal. Its variables are
/// looked up among `definitions`. Nothing for an expression that is more than sums and casts.
std::optional<std::int64_t> pointer_offset(std::string_view expression, std::string_view definitions);

/// Of a type that print supports; 0 for any other.
int bytes_of_element(std::string_view type);

}  // namespace ptodiag::print
