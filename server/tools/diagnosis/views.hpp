#pragma once

#include "analyse/finding.hpp"
#include "tools/framework/call.hpp"

namespace ptodiag::tools {

/// The fields that classification alone can fill: component, code, category, pass, message and raising site.
Json classification_json(const Call& call, const triage::Failure& finding);

Json edits_json(const std::vector<analyse::Edit>& edits);

/// An entry of `findings`: enough to tell the failure from the others, and its tests.
Json brief_json(const triage::Failure& failure);

/// The public form of a diagnosis, as data and as a summary for the terminal, with the calls that would help
/// next.
Reply present(const Call& call, const cases::Manifest& manifest, const analyse::Diagnosis& diagnosis);

/// What the user should know about the input: files that could not be read, or that have changed since.
std::vector<Text> input_notes(Investigation& investigation);

/// Adds to the reply's `notes`, and to the end of its text.
void add_notes(const Call& call, const std::vector<Text>& notes, Reply& reply);

/// The fields of present()'s data.
std::vector<Field> diagnosis_fields();

}  // namespace ptodiag::tools
