#pragma once

#include "analyse/claim.hpp"
#include "checkout/checkout.hpp"
#include "run/run.hpp"

namespace ptodiag::analyse {

using run::Run;

/// What an analyser may look at.
struct Inquiry {
  const Finding& so_far;  ///< The failure, and what would be decided from the earlier analysers' claims.
  const Run& run;
  const knowledge::Rule* rule;         ///< The one that classified the failure, if any did.
  const checkout::Checkout* checkout;  ///< Null without one.
  const Context& context;
  bool is_first = true;  ///< Of the run's failures.
};

/// Reads, and returns what it has evidence for: nothing for a failure that is not its business.
using Analyser = Claims (*)(const Inquiry& inquiry);

/// What the message, its code and its rule say.
Claims read_message(const Inquiry& inquiry);

/// CodeGen and device failures: from a diagnostic or a PC to the kernel's line and its op.
Claims trace_kernel(const Inquiry& inquiry);

/// Wrong values: the error's shape, whose fault it is, and the line. trace_kernel() calls it.
Claims trace_values(const Inquiry& inquiry);

/// A compile that ran out of time, memory or disk: the tile or the unrolling that makes the kernel so large.
Claims trace_slow_compile(const Inquiry& inquiry);

/// The ops that the error names, and the pass, if any, that damaged them.
Claims trace_culprit(const Inquiry& inquiry);

/// With a good run: the first pass whose output differs from it.
Claims compare_baseline(const Inquiry& inquiry);

/// The user's lines, and fixes computed from the values on them.
Claims trace_user_code(const Inquiry& inquiry);

/// For `fix` to try on a compiler's bug: edits that may keep the kernel away from it.
Claims find_workarounds(const Inquiry& inquiry);

/// The raising site in PyPTO's source, and the passage of its docs.
Claims trace_source(const Inquiry& inquiry);

/// What reruns with checks, a debugger, temporary code or edits have shown.
Claims weigh_probes(const Inquiry& inquiry);

/// The evidence that any failure of this kind should have, and that the run lacks.
Claims find_gaps(const Inquiry& inquiry);

}  // namespace ptodiag::analyse
