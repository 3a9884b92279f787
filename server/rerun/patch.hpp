#pragma once

#include "checkout/checkout.hpp"
#include "support/place.hpp"

#include <string>
#include <vector>

namespace ptodiag::rerun {

/// The diagnostic code to add to a checkout. A place's file may be a base name.
struct Instrumentation {
  std::string pass;            ///< Its RunOnFunction logs exceptions, and dumps the graph as it leaves.
  std::vector<Place> log_at;   ///< Each notes that it was reached.
  std::vector<Place> dump_at;  ///< The graph is dumped in front of these instead.
  std::string function;        ///< As its dumps name it.
  std::vector<int> watched;    ///< Ops of `function`. Each statement of the pass notes what it does to them.
};

/// Every line of the file keeps its number, so that a log of the instrumented build fits the user's source.
struct FilePatch {
  std::string file;  ///< From the checkout's root.
  std::string before;
  std::string after;
};

/// Works out the edits, and makes none.
Result<std::vector<FilePatch>> plan_patches(const checkout::Checkout& checkout,
                                            const Instrumentation& wanted);

/// As a unified diff. Unless `with_prelude`, it is only for reading: the helper code at the top of each file,
/// which is always the same, is left out.
std::string diff_of(const std::vector<FilePatch>& patches, bool with_prelude);

}  // namespace ptodiag::rerun
