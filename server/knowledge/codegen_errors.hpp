#pragma once

#include "knowledge/taxonomy.hpp"
#include "support/text.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::knowledge {

/// CodeGen's assertions have hundreds of texts and few enumerators, so those with no rule go by the latter.
struct CodegenError {
  std::string enumerator;
  Category category = Category::other;
  Text rule;
};

/// From a name such as "GenCodeErr::TENSOR_NOT_FOUND".
std::optional<CodegenError> find_codegen_error(std::string_view code_name);

}  // namespace ptodiag::knowledge
