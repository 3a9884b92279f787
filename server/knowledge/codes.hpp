#pragma once

#include "knowledge/taxonomy.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::checkout {
class Checkout;
}

namespace ptodiag::knowledge {

/// One enumerator of PyPTO's error enums.
struct Code {
  std::string code;       ///< "F40005"
  std::string enum_name;  ///< "TensorErr"
  std::string name;       ///< "TENSOR_MEMORY_ALLOCATION"

  std::string full_name() const { return enum_name + "::" + name; }
};

/// From knowledge/codes.yaml. Two may share a code.
const std::vector<Code>& known_codes();

/// All that a checkout declares.
std::vector<Code> codes_of(const checkout::Checkout& checkout);

/// The checkout's, if there is one, then the known ones whose numbers it does not use.
std::vector<Code> all_codes(const checkout::Checkout* checkout);

/// Those of `codes` that `code` may be a slip for, from its own component if that has any.
std::vector<Code> nearest_codes(const std::string& code, const std::vector<Code>& codes);

/// Those of `codes` that `name` can mean, with or without its enum and namespaces.
std::vector<Code> codes_named(std::string_view name, const std::vector<Code>& codes = known_codes());

/// The code as today's PyPTO prints it; empty for FFFFFF and for what is no code. Takes the decimal codes of
/// old versions (F0F619), the manuals' spelling (F62014), lower case, and bare or 0x digits. Codes have moved
/// between versions, so an `enum_name` that means one known code wins over `printed`.
std::string canonical_code(std::string_view printed, std::string_view enum_name = {});

/// Today's code for what `printed` meant up to 9.1.0, whose frontend codes were one higher.
std::string code_once_numbered(std::string_view printed);

/// The other ways in which versions and manuals write a canonical code.
std::vector<std::string> other_spellings(std::string_view canonical);

/// By the code's range. Nothing for F1FFFF, which any part may raise.
std::optional<Component> component_of_code(std::string_view canonical);

}  // namespace ptodiag::knowledge
