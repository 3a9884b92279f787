#include "cases/stored_diagnosis.hpp"

#include "cases/document.hpp"
#include "cases/stored_exhibits.hpp"
#include "logs/record_json.hpp"

#include <algorithm>
#include <ranges>

namespace ptodiag::triage {
PTODIAG_JSON_FIELDS(Missing, what, how, followup)
}

namespace ptodiag::cases {
namespace {

/// The stored keys, which stay as they are whatever becomes of the struct.
template <typename Finding, typename Visit>
void visit_stored(Finding& finding, Visit visit) {
  visit("component", finding.component);
  visit("category", finding.category);
  visit("manner", finding.mode);
  visit("is_unplaced", finding.is_unplaced);
  visit("code", finding.code);
  visit("masked_code", finding.masked_code);
  visit("pass", finding.pass);
  visit("function", finding.function);
  visit("message", finding.message);
  visit("raised_at", finding.raised_at);
  visit("root", finding.root);
  visit("cause", finding.cause);
  visit("cascade", finding.cascade);
  visit("generated_op", finding.generated_op);
  visit("traceback", finding.traceback);
  visit("tests", finding.tests);
  visit("peers", finding.peers);
  visit("is_fallout", finding.is_fallout);
  visit("rule_id", finding.rule_id);
  visit("facts", finding.facts);
  visit("summary", finding.summary);
  visit("fault", finding.fault);
  visit("confidence", finding.confidence);
  visit("culprit_pass", finding.culprit_pass);
  visit("candidate_passes", finding.candidate_passes);
  visit("ops", finding.ops);
  visit("user_code", finding.user_code);
  visit("chain", finding.chain);
  visit("fixes", finding.fixes);
  visit("details", finding.details);
  visit("pictures", finding.pictures);
  visit("timeline", finding.timeline);
  visit("missing", finding.missing);
  visit("analyser", finding.method.analyser);
}

Json stored_form(const analyse::Finding& finding) {
  Json json;
  visit_stored(finding, [&](const char* key, const auto& value) { json[key] = value; });
  return json;
}

analyse::Finding finding_from(const Json& json) {
  analyse::Finding finding;
  visit_stored(finding, [&](const char* key, auto& value) { read_field(json, key, value); });
  return finding;
}

}  // namespace

// "finding" is there whatever the verdict, and also holds what is said of the run as a whole.
void to_json(Json& json, const StoredDiagnosis& stored) {
  const analyse::Diagnosis& diagnosis = stored.diagnosis;
  Json first = stored_form(diagnosis.finding());
  first.update(
      {{"summary", diagnosis.summary}, {"missing", diagnosis.missing}, {"harmless", diagnosis.harmless}});
  json = {{"stamp", stored.stamp},
          {"subject", stored.subject},
          {"diagnosis", {{"verdict", diagnosis.verdict}, {"finding", std::move(first)}}}};
  for (const analyse::Finding& finding : diagnosis.findings | std::views::drop(1)) {
    json["diagnosis"]["other_findings"].push_back(stored_form(finding));
  }
}

void from_json(const Json& json, StoredDiagnosis& stored) {
  read_field(json, "stamp", stored.stamp);
  read_field(json, "subject", stored.subject);
  const Json& whole = json.at("diagnosis");
  const Json& first = whole.at("finding");
  analyse::Diagnosis& diagnosis = stored.diagnosis;
  read_field(whole, "verdict", diagnosis.verdict);
  read_field(first, "summary", diagnosis.summary);
  read_field(first, "missing", diagnosis.missing);
  read_field(first, "harmless", diagnosis.harmless);
  if (diagnosis.verdict == triage::Verdict::failed) {
    diagnosis.findings = {finding_from(first)};
    std::ranges::transform(whole.value("other_findings", Json::array()),
                           std::back_inserter(diagnosis.findings), finding_from);
  }
}

std::optional<StoredDiagnosis> load_diagnosis(const Case& subject) {
  auto stored = read_document_as<StoredDiagnosis>(subject.folder() / k_diagnosis);
  return stored ? std::optional(std::move(*stored)) : std::nullopt;
}

Result<> store_diagnosis(const Case& subject, const StoredDiagnosis& stored) {
  return write_document(subject.folder() / k_diagnosis, stored);
}

}  // namespace ptodiag::cases
