#pragma once

#include "analyse/script/code.hpp"
#include "knowledge/api.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

using knowledge::idioms;

/// "FP32" for "float32", "DT_FLOAT32" or "half"'s like; else empty.
std::string dtype_spelt(std::string_view word);

/// Whether one slip of the hand turns `written` into `meant`. Short names are too often another function's.
bool is_misspelling(std::string_view written, std::string_view meant);

/// An argument, as it is written or as it should be.
struct Argument {
  Code code;            ///< With its keyword. Empty for one that is added.
  std::string keyword;  ///< Empty when it is passed by position.
  std::string text;
  Value value;
  std::string parameter;  ///< Once it is fitted.

  static Argument of(const Scene& scene, const Code& code);
  std::string written() const { return keyword.empty() ? text : keyword + "=" + text; }
};

/// A function's parameters, as Trace::names lists them. `name: value` takes only that value.
class Signature {
public:
  Signature(std::string function, const std::vector<std::string>& words);

  /// Gives each argument a parameter that it suits: under that one's name, in its order, with a dtype in
  /// PyPTO's words and lengths gathered in a list. Nothing when one is left over. Parameters may be left
  /// unfilled.
  std::optional<std::vector<Argument>> fit(const Scene& scene, std::vector<Argument> arguments) const;
  /// Those without a default that `fitted` leaves out.
  std::vector<std::string> missing(const std::vector<Argument>& fitted) const;
  /// Empty when it has none.
  std::string default_of(std::string_view parameter) const;

private:
  struct Parameter {
    std::string name;
    std::string fallback;
    std::string only_value;
    std::string takes;
    bool is_by_keyword = false;
    bool is_variadic = false;
  };
  class Fitting;

  std::vector<Parameter> m_parameters;
  bool m_takes_any_keyword = false;
};

}  // namespace ptodiag::analyse
