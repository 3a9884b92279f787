#pragma once

#include "cases/manifest.hpp"
#include "rerun/interpreter.hpp"

namespace ptodiag::rerun {

/// For Attempt::install: where Python and PyPTO are, their versions, and a stamp of PyPTO's libraries.
Environment record_install(const Interpreter& interpreter);

/// The interpreter that an attempt ran on; python3 if that is not known.
std::string python_of(const cases::Attempt& attempt);

/// The PyPTO that an attempt ran on, as it is now.
std::optional<python::Install> install_of(const cases::Attempt& attempt);

struct InstallChange {
  Text what;                ///< Empty when nothing has changed, or nothing is known.
  bool is_another = false;  ///< Not the same install with other contents, but one in another place.
};
InstallChange change_of_install(const cases::Attempt& earlier, const cases::Attempt& later);

}  // namespace ptodiag::rerun
