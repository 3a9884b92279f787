#pragma once

#include "support/enums.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::codegen {

enum class Core { cube, vector };
constexpr auto enum_names(Core) {
  return names("aic", "aiv");
}

enum class Platform { a2_a3, ascend_950 };
constexpr auto enum_names(Platform) {
  return names("a2a3", "950");
}

/// What the name of a generated kernel, one subgraph of a top function, tells of it.
struct KernelName {
  std::string function;  ///< The top function with its magic, as the dumps name it.
  std::string hash;      ///< The top function's. Empty in the symbols of older versions.
  int subprogram = 0;
  std::optional<Core> core;  ///< Absent from a symbol.

  /// From <function>_<hash>_<subprogram>_<core>.cpp or .o, in any folder.
  static std::optional<KernelName> of_file(std::string_view path);
  /// From <function>[_<hash>]_<subprogram>_<key>. Nothing for a symbol of the framework.
  static std::optional<KernelName> of_symbol(std::string_view symbol);
  static std::optional<KernelName> of(std::string_view file_or_symbol);

  /// Whether the two agree in all that both of them tell.
  bool matches(const KernelName& other) const;
};

}  // namespace ptodiag::codegen
