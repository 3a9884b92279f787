#pragma once

#include "checkout/checkout.hpp"
#include "diagnosis/evidence.hpp"
#include "diagnosis/finding.hpp"
#include "graph/dumps.hpp"
#include "knowledge/rules.hpp"

namespace ptodiag::diagnosis {

/// What an analyser may look at.
struct Inquiry {
  const Evidence& evidence;
  const graph::Dumps& dumps;
  const knowledge::Rule* rule;         ///< The one that classified the failure, if any did.
  const checkout::Checkout* checkout;  ///< Null without one.
  const Context& context;
  const knowledge::RuleBook* rules = nullptr;  ///< For the errors that a checkout shows behind this one.
};

// analyze() calls these in order on a classified Finding, whose summary, fault, symptom, state and rule
// already hold what the rule says. Each improves what it has evidence for, notes in `missing` what it lacked,
// and leaves a failure that is not its business alone.

/// CodeGen and device failures: from a diagnostic or a PC to the kernel's line and its op.
void trace_kernel(const Inquiry& inquiry, Finding& finding);

/// The ops that the error names, and the pass, if any, that damaged them.
void trace_culprit(const Inquiry& inquiry, Finding& finding);

/// The user's lines, and fixes computed from the values on them.
void trace_user_code(const Inquiry& inquiry, Finding& finding);

/// The raising site in PyPTO's source, the passage of its docs, and a culprit's files.
void trace_source(const Inquiry& inquiry, Finding& finding);

}  // namespace ptodiag::diagnosis
