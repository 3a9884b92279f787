#pragma once

#include "cases/case.hpp"
#include "edits/patch.hpp"

namespace ptodiag::rerun {

/// Notes in the attempt what it ran with, so that a later call can apply exactly that.
void note_patch(const edits::Patch& patch, cases::Attempt& attempt);

/// Fails if a file is no longer as it was when the attempt ran.
Result<edits::Patch> patch_of(const cases::Attempt& attempt);

/// Writes the attempt's edits to the user's files: all of them or, even after a kill, none.
Result<> apply_patch(const cases::Attempt& attempt, const cases::Case& subject);

}  // namespace ptodiag::rerun
