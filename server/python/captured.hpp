#pragma once

#include <string>

namespace ptodiag::python {

/// Source that the agent wrote, for a script that stands alone.
struct Captured {
  std::string script;
  std::string with_data;  ///< The same, loading the user's own tensors.
  std::string data;       ///< A file of tensors.
  std::string obstacle;   ///< In place of all those: what cannot be written.
};

}  // namespace ptodiag::python
