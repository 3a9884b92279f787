#pragma once

// What inspect_kernel and aicore_print share.

#include "codegen/kernel_file.hpp"
#include "graph/dumps.hpp"
#include "tools/framework/call.hpp"

#include <functional>

namespace ptodiag::tools {

/// The run that a call is about.
struct KernelRun {
  const Investigation* investigation = nullptr;  ///< Null for a call that names no case and no path.
  logs::RunFiles files;
  graph::Dumps dumps;
  /// The run's, narrowed by the call's `kernel`.
  std::vector<fs::path> kernels;

  /// From `case` or `path`; else the run around the file that `kernel` names; else the last case.
  static Result<KernelRun> of(Call& call);

  /// The one kernel that the call means.
  Result<codegen::KernelFile> only_kernel(const Call& call) const;

  /// `arguments`, with what names this run added.
  NextCall next(const Call& call, std::string tool, Json arguments) const;
};

namespace arg {
/// Read by KernelRun::of().
constexpr Argument<std::string> k_kernel{"kernel", {.is_path = true}};
constexpr Argument<int> k_line{"line"};
constexpr Argument<std::string> k_code{"code"};
}  // namespace arg

/// A reply with `summary`, `total`, and as `items` the page of `total` rows that the call asks for and that
/// fits. It names the call for the next page.
Reply page_of(const Call& call, const Text& summary, std::size_t total,
              const std::function<Json(std::size_t)>& row);

/// To milliseconds.
double rounded(double seconds);

}  // namespace ptodiag::tools
