#pragma once

#include "search/fix_search.hpp"
#include "tools/framework/call.hpp"

namespace ptodiag::tools {

/// `result: none` and nothing tried: where every reply of `fix` starts.
Reply no_fix(const cases::Case& subject);

/// Adds what was tried and, without a proof, why there is none. Diffs have their paths from `cwd`.
void show_search(const Call& call, const search::FixOutcome& outcome, const fs::path& cwd, Reply& reply);

/// Adds the edits that `proof` ran with, and writes them to the case as a patch.
Result<> show_proof(const Call& call, const cases::Case& subject, const cases::Attempt& proof,
                    const edits::Patch& patch, const fs::path& cwd, Reply& reply);

}  // namespace ptodiag::tools
