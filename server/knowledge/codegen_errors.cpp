#include "knowledge/codegen_errors.hpp"

#include "support/yaml.hpp"

#include <algorithm>

namespace ptodiag::knowledge {

std::optional<CodegenError> find_codegen_error(std::string_view code_name) {
  static const Yaml table = Yaml::built_in("knowledge/codegen-errors.yaml");
  const std::string enumerator(code_name.substr(code_name.rfind(':') + 1));
  for (const Yaml& kind : table.children()) {
    if (std::ranges::count(kind["enumerators"].strings(), enumerator) > 0) {
      return CodegenError{enumerator, parse_enum<Category>(kind.key()).value_or(Category::other),
                          kind["rule"].text()};
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::knowledge
