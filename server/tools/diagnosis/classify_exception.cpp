#include "cases/investigation.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/diagnosis/views.hpp"

namespace ptodiag::tools {
namespace {

Json first_lines(const Call& call, const std::vector<logs::Record>& records) {
  constexpr std::size_t k_shown = 12;
  const Redactor redact = call.redactor();
  Json lines = Json::array();
  for (const logs::Record& record : records) {
    if (lines.size() < k_shown) {
      lines.push_back(shorten(redact(first_line(record.message)), 160) +
                      (record.count > 1 ? " (x" + std::to_string(record.count) + ")" : ""));
    }
  }
  return lines;
}

Result<Reply> classify_exception(Call& call) {
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY(investigation->run());
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  TRY_ASSIGN(const triage::Triage classified, investigation->triage(checkout));
  const triage::Failure finding = classified.first();
  const std::string& id = investigation->subject().id();

  Json data = {{"case", id}, {"verdict", classified.verdict}};
  if (classified.verdict == triage::Verdict::failed) {
    data["finding"] = classification_json(call, finding);
    data["rule"] = string_or_null(finding.rule_id);
    data["found_at"] = string_or_null(finding.root.found_at.str());
    data["cascade"] = first_lines(call, finding.cascade);
    for (const triage::Failure& failure : classified.failures) {
      data["findings"].push_back(brief_json(failure));
    }
  } else {
    data["finding"] = nullptr;
    data["summary"] = call.show(classified.summary);
  }
  data["harmless"] = first_lines(call, classified.harmless);
  const bool is_settled = classified.verdict == triage::Verdict::ok || !finding.is_silent();
  return Reply{.data = std::move(data),
               .next = {{"analyze", {{"case", id}}}},
               .checkpoints = {{"root-found", is_settled, say("tools.no_root")}}};
}

}  // namespace

Tool classify_exception_tool() {
  return {
      .name = "classify_exception",
      .description =
          "Separate the root error from its cascade: component, code, category, running pass, raising line.",
      .parameters = {arg::k_case, arg::k_source, arg::k_exit_code},
      .fields = {{"case", "string"}, {"verdict", "string"}, {"finding", "object?"}, {"cascade", "array"}},
      .handler = classify_exception};
}

}  // namespace ptodiag::tools
