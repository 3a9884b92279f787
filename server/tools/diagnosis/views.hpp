#pragma once

#include "diagnosis/finding.hpp"
#include "tools/framework/call.hpp"

namespace ptodiag::tools {

/// The fields that classification alone can fill: component, code, category, pass, message and raising site.
Json classification_json(const Call& call, const diagnosis::Finding& finding);

/// The public form of a diagnosis, as data and as a summary for the terminal, with the calls that would help
/// next.
Reply present(const Call& call, const cases::Manifest& manifest, const diagnosis::Diagnosis& diagnosis);

/// What the user should know about the input: files that could not be read, or that have changed since.
std::vector<Text> input_notes(Investigation& investigation);

/// Adds to the reply's `notes`, and to the end of its text.
void add_notes(const Call& call, const std::vector<Text>& notes, Reply& reply);

/// The fields of present()'s data.
std::vector<Field> diagnosis_fields();

}  // namespace ptodiag::tools
