#pragma once

#include "support/text.hpp"

#include <string_view>

// The prose of knowledge/explanations/, loaded only when asked for. What is not known is empty.

namespace ptodiag::knowledge {

struct CodeExplanation {
  Text rule;  ///< What the code says must hold. Empty for one that only names a component.
  Text advice;
};

struct PassExplanation {
  Text does;
  Text ensures;            ///< What holds of the graph when it has worked.
  Text workaround;         ///< Keeps a kernel away from its work, without disabling it.
  std::string avoided_by;  ///< The workaround as a call of PyPTO, where it is one: "set_pass_options(...)".
};

CodeExplanation explain_code(std::string_view canonical);
PassExplanation explain_pass(std::string_view name);
Text explain_option(std::string_view name);

}  // namespace ptodiag::knowledge
