#include "codegen/names.hpp"

#include "support/pattern.hpp"

namespace ptodiag::codegen {

std::optional<KernelName> KernelName::of_file(std::string_view path) {
  static const Pattern file(R"(([^/\s]+_\d+)_(\d+)_(\d+)_(?:mix\d+_)?(ai[cv])[01x]?(?:_main)?\.(?:cpp|o)$)");
  const auto match = file.search(path);
  if (!match) {
    return std::nullopt;
  }
  return KernelName{match->str(1), match->str(2), match->integer(3), parse_enum<Core>((*match)[4])};
}

std::optional<KernelName> KernelName::of_symbol(std::string_view symbol) {
  static const Pattern leaf(R"(^([^/\s]+?_\d+)(?:_(\d{10,}))?_(\d{1,7})_\d+$)");
  const auto match = leaf.search(symbol);
  if (!match) {
    return std::nullopt;
  }
  return KernelName{match->str(1), match->str(2), match->integer(3), std::nullopt};
}

std::optional<KernelName> KernelName::of(std::string_view file_or_symbol) {
  const auto name = of_file(file_or_symbol);
  return name ? name : of_symbol(file_or_symbol);
}

bool KernelName::matches(const KernelName& other) const {
  return function == other.function && subprogram == other.subprogram &&
         (hash.empty() || other.hash.empty() || hash == other.hash) &&
         (!core || !other.core || core == other.core);
}

}  // namespace ptodiag::codegen
