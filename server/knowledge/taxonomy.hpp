#pragma once

#include "support/enums.hpp"

namespace ptodiag::knowledge {

/// The part of PyPTO that failed; `environment` when the failure is not PyPTO's.
enum class Component {
  environment,
  frontend,
  pass,
  codegen,
  machine,
  simulation,
  distributed,
  verify,
  vector,
  matmul,
  conv,
  aicore,
};
constexpr auto enum_names(Component) {
  return names("environment", "frontend", "pass", "codegen", "machine", "simulation", "distributed", "verify",
               "vector", "matmul", "conv", "aicore");
}

enum class Category {
  other,
  config,
  constraint,
  segfault,
  missing_attribute,
  cycle,
  out_of_range,
  capacity,
  undefined_symbol,
  stack_frame,
  dtype_mismatch,
  target_mismatch,
  link,
  device_exception,
  timeout,
  precision,
  environment,
};
constexpr auto enum_names(Category) {
  return names("other", "config", "constraint", "segfault", "missing-attribute", "cycle", "out-of-range",
               "capacity", "undefined-symbol", "stack-frame", "dtype-mismatch", "target-mismatch", "link",
               "device-exception", "timeout", "precision", "environment");
}

/// Whose mistake a failure is.
enum class Fault { unknown, user, compiler, environment };
constexpr auto enum_names(Fault) {
  return names("unknown", "user", "compiler", "environment");
}

/// What follows a failure into the generated kernels.
enum class KernelAnalyser {
  generation,  ///< CodeGen itself refused an op.
  build,       ///< bisheng, make or the linker failed.
  device,      ///< A task failed on the device.
  print,       ///< Print output was lost or refused.
  values,      ///< The program needs what its kernels compute.
};
constexpr auto enum_names(KernelAnalyser) {
  return names("generation", "build", "device", "print", "values");
}

/// How a run ended that failed.
enum class FailureMode {
  error,   ///< It reported an error.
  crash,   ///< A signal, an abort or an uncaught exception.
  hang,    ///< It ran out of time.
  killed,  ///< From outside.
};
constexpr auto enum_names(FailureMode) {
  return names("error", "crash", "hang", "killed");
}

}  // namespace ptodiag::knowledge
