#include "analyse/analysers.hpp"
#include "analyse/script/sources.hpp"
#include "analyse/values/leads.hpp"
#include "analyse/values/symptom.hpp"
#include "support/strings.hpp"
#include "triage/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_suspect_lines = 3;

int percent_of(const run::Lead& lead) {
  return std::min(static_cast<int>(lead.gain * 100), 99);
}

void suspect_line(UserLine line, Claim& claim) {
  if (claim.user_code.size() < k_max_suspect_lines &&
      std::ranges::count(claim.user_code, line.place, &UserLine::place) == 0) {
    claim.user_code.push_back(std::move(line));
  }
}

Detail picture_of(const python::Comparison& mismatch) {
  const python::ErrorShape& error = *mismatch.error;
  const Text worst = say("values.worst", {{"index", fmt::format("{}", error.worst.index)},
                                          {"actual", error.worst.actual},
                                          {"expected", error.worst.expected}});
  return {.title = say("values.heat_title"),
          .text = sentences({say("values.heat_legend"), error.worst.actual.empty() ? Text() : worst}),
          .heat = error.heat};
}

void follow_leads(const run::Screening& screening, const Sources& sources, Claim& claim) {
  for (const run::Lead& lead : screening.leads) {
    const Place& place = lead.edits.front().place;
    if (lead.passes && claim.fixes.empty()) {
      claim.basis = Basis::experiment;
      claim.bearing = Bearing::direct;
      claim.fixes.push_back(fix_of(lead));
      claim.add_to_summary(say("values.mended_at", {{"place", place.brief()}}));
    } else {
      claim.candidates.push_back(fix_of(lead));
    }
    // Once an edit passes, a line that merely helps is no suspect.
    if (lead.passes || claim.fixes.empty()) {
      suspect_line(sources.line(place, lead.passes ? say("values.is_mended_by_edit")
                                                   : say("values.is_improved_by_edit",
                                                         {{"percent", percent_of(lead)}})),
                   claim);
    }
  }
  if (claim.fixes.empty() && screening.tried > 0) {
    claim.add_to_summary(
        say("values.no_edit_found", {{"tried", screening.tried}, {"listed", screening.listed}}));
  }
}

/// The tensor graph is wrong already, so no pass has a part in it.
Claim blame_kernel(const python::Comparison& mismatch, const Inquiry& inquiry) {
  const Sources sources(inquiry.run.trace());
  const Text shape = describe_mismatch(mismatch);
  Claim claim{.basis = Basis::measurement,
              .bearing = Bearing::plausible,
              .suspect = {knowledge::Fault::user},
              .details = {picture_of(mismatch)}};
  claim.says.summary = shape;
  if (const python::OpValues* op = first_non_finite(mismatch)) {
    const Text where = op->loop.empty() ? op->place.brief() : op->place.brief() + " (" + op->loop + ")";
    claim.add_to_summary(say("values.first_non_finite", {{"opcode", op->opcode}, {"place", where}}));
    suspect_line(sources.line(op->place, say("values.makes_non_finite")), claim);
  }
  if (const auto& screening = inquiry.run.screening(); screening && inquiry.is_first) {
    const std::vector<UserLine> measured = std::exchange(claim.user_code, {});
    follow_leads(*screening, sources, claim);
    const bool is_mended = !claim.fixes.empty();
    claim.user_code.insert(claim.user_code.begin() + (is_mended ? 1 : 0), measured.begin(), measured.end());
    for (UserLine& line : std::exchange(claim.user_code, {})) {
      suspect_line(std::move(line), claim);
    }
  }
  for (const python::Extent& write : mismatch.writes) {
    suspect_line(sources.line(write.place(), say("values.writes", {{"output", mismatch.output}})), claim);
  }
  if (claim.fixes.empty()) {
    claim.fixes = {{usual_causes(telling_symptom(*mismatch.error))}, {say("values.look_at_ops")}};
  }

  claim.says.state.text =
      say(mismatch.has_reference ? "values.wrong_before_passes" : "values.wrong_by_itself");
  for (const UserLine& line : claim.user_code) {
    claim.says.state.evidence.push_back({Citation::Kind::script, line.place, line.code, line.place.line});
  }
  if (!mismatch.at.file.empty()) {
    const UserLine check = sources.line(mismatch.at.place(), say("values.compares"));
    claim.says.trigger = {say("values.compared_at", {{"place", check.place.brief()}}),
                          {{Citation::Kind::script, check.place, check.code, check.place.line}}};
    suspect_line(check, claim);
  }
  return claim;
}

Claim blame_pass(const python::ComputedCall& call, const Finding& finding) {
  const std::span<const python::PassValues> changed = call.lasting_changes();
  const python::PassValues& first = changed.front();
  const TextArgs args{
      {"kernel", call.kernel}, {"pass", first.pass()}, {"changed", first.changed}, {"all", first.compared}};
  Claim claim{
      .basis = Basis::measurement, .bearing = Bearing::plausible, .suspect = {knowledge::Fault::compiler}};
  // With no sound pass before it, any earlier one may have done it.
  const bool is_singled_out = changed.size() < call.passes.size();
  claim.suspect.pass = is_singled_out ? first.pass() : "";
  claim.says.summary = say(is_singled_out ? "values.changed_by_pass" : "values.changed_by_then", args);
  claim.says.state = {claim.says.summary, {cite(finding.root)}};
  claim.fixes = {{say("values.report_pass", args)}};
  Detail table{.title = say("values.passes_title"),
               .table = {{"Pass", say("values.compared"), say("values.changed")}}};
  for (const python::PassValues& after : call.passes) {
    table.table.push_back({after.pass(), after.compared, after.changed});
  }
  claim.details = {std::move(table)};
  return claim;
}

}  // namespace

Fix fix_of(const run::Lead& lead) {
  const Edit& first = lead.edits.front();
  const TextArgs args{{"text", shorten(trim(first_line(first.after)), 160)}, {"percent", percent_of(lead)}};
  const bool is_moved = lead.edits.size() > 1 || trim(first.before) == trim(first.after);
  return {sentences({first.place.brief() + ":", say("values.slip_" + lead.kind),
                     say(lead.passes ? "values.then_passes" : "values.then_closer", args),
                     say(is_moved ? "values.change_as_shown" : "values.write", args)}),
          lead.edits};
}

Claims trace_values(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  if (!inquiry.run.trace().values.were_asked_for) {
    const char* const how =
        inquiry.run.command().empty() ? "values.get_from_command" : "values.get_from_case";
    return {{.would_settle = {{say("values.need_values"), say(how), Followup::values}}}};
  }
  if (const python::ComputedCall* call = triage::miscompiled_call_of(inquiry.run, finding)) {
    return {blame_pass(*call, finding)};
  }
  if (const python::Comparison* mismatch = triage::mismatch_of(inquiry.run, finding)) {
    return {blame_kernel(*mismatch, inquiry)};
  }
  Claim claim{.basis = Basis::measurement,
              .suspect = {knowledge::Fault::user},
              .fixes = {{say("values.use_known_check")}}};
  claim.says.summary = say("values.unseen_check");
  return {claim};
}

}  // namespace ptodiag::analyse
