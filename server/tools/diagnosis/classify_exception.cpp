#include "investigation/investigation.hpp"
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
  TRY_ASSIGN(const diagnosis::Diagnosis classified, investigation->classify());
  const diagnosis::Finding& finding = classified.finding;
  const std::string& id = investigation->subject().id();

  Json data = {{"case", id}, {"verdict", classified.verdict}};
  if (classified.verdict == diagnosis::Verdict::failed) {
    data["finding"] = classification_json(call, finding);
    data["rule"] = string_or_null(finding.rule_id);
    data["found_at"] = string_or_null(finding.root.found_at.str());
    data["cascade"] = first_lines(call, finding.cascade);
  } else {
    data["finding"] = nullptr;
    data["summary"] = call.show(finding.summary);
  }
  data["harmless"] = first_lines(call, finding.harmless);
  const bool is_settled = classified.verdict == diagnosis::Verdict::ok || !finding.root.text.empty();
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
      .parameters = {case_parameter(), source_parameter(), exit_code_parameter()},
      .fields = {{"case", "string"}, {"verdict", "string"}, {"finding", "object?"}, {"cascade", "array"}},
      .handler = classify_exception};
}

}  // namespace ptodiag::tools
