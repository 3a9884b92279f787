#pragma once

#include "support/place.hpp"

#include <string>

namespace ptodiag::logs {

/// One frame of a native backtrace, innermost first.
struct Frame {
  std::string library;   ///< "libtile_fwk_interface.so"
  std::string function;  ///< Demangled; empty in a stripped library.
  std::string offset;    ///< "0x1c4", from the function or, without one, from the library.
  Place place;           ///< Known only from a debugger or a symbolizer.

  /// The function without its return type, template arguments and parameters: "pto::TMATMUL".
  std::string name() const;
  /// name() without PyPTO's own namespace.
  std::string short_name() const;
  /// "pto::TMATMUL at pto_instr.hpp:661"
  std::string brief() const;

  /// Whether the function is in PyPTO's namespace, which a template that was instantiated there is not.
  bool is_pyptos_function() const { return name().starts_with("npu::"); }
  /// Whether its function or its library is PyPTO's.
  bool is_pyptos() const;
};

}  // namespace ptodiag::logs
