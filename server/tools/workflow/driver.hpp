#pragma once

#include "cases/progress.hpp"
#include "tools/framework/call.hpp"
#include "workflow/workflow.hpp"

#include <string>
#include <vector>

namespace ptodiag::tools {

/// The project's workflows and the built-in ones, each step's tool and arguments checked against the table.
Result<std::vector<workflow::Workflow>> checked_workflows(const Call& call);

/// Takes the next step of the call's open case, and stores the progress. A step that would run a command or
/// edit a file is passed over: those are asked for by name.
Result<cases::StepRecord> take_step(Call& call, const workflow::Workflow& workflow,
                                    cases::Progress& progress);

/// A step's arguments with the types that its tool takes.
Json arguments_of(const Call& call, const workflow::Step& step);

}  // namespace ptodiag::tools
