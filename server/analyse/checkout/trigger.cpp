#include "analyse/checkout/trigger.hpp"

#include "analyse/checkout/backtrace.hpp"
#include "checkout/locator.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ptodiag::analyse {
namespace {

using How = checkout::Located::How;

constexpr std::size_t k_max_condition_bytes = 240;
constexpr int k_max_accessor_lines = 4;

Citation cite_source(const Place& place, const checkout::Excerpt& excerpt) {
  return {Citation::Kind::source, place, excerpt.text, excerpt.first_line};
}

Text name_of_site(const checkout::Site& site) {
  return site.function.empty()
             ? Text(site.place.brief())
             : say("source.site", {{"place", site.place.brief()}, {"function", site.function}});
}

Text describe_site(const checkout::Site& site, How how, const Place& reported) {
  const TextArgs args = {{"site", name_of_site(site)},
                         {"condition", shorten(site.condition, k_max_condition_bytes)},
                         {"variables", list_of({site.variables.begin(), site.variables.end()})},
                         {"outcome", site.outcome},
                         {"reported", reported.brief()}};
  return sentences({site.condition.empty() ? say("source.raises", args) : say("source.raises_when", args),
                    site.variables.empty() ? Text() : say("source.variables", args),
                    site.is_assertion      ? say("source.throws")
                    : site.outcome.empty() ? Text()
                                           : say("source.outcome", args),
                    how == How::moved        ? say("source.moved", args)
                    : how == How::by_message ? say("source.by_message")
                    : how == How::line_only  ? say("source.line_only")
                                             : Text()});
}

std::string trace_error(const Inquiry& inquiry, checkout::Locator& locator, Claim& claim) {
  const Finding& finding = inquiry.so_far;

  const Place reported = finding.raised_at;
  const checkout::Located located =
      locator.locate({reported, finding.root.site_function, finding.root.message});
  if (!located.site) {
    std::vector<Text> rivals;
    std::ranges::transform(located.rivals, std::back_inserter(rivals), &Place::brief);
    rivals.resize(std::min<std::size_t>(rivals.size(), 4));
    if (!rivals.empty() || (reported.line > 0 && finding.root.logger == "PYPTO")) {
      claim.would_settle.push_back(
          {rivals.empty() ? say("source.site_absent", {{"reported", reported.brief()}})
                          : say("source.site_ambiguous", {{"places", list_of(rivals)}}),
           reported.line > 0 ? say("source.use_matching_checkout") : say("source.use_log")});
    }
    return {};
  }
  const checkout::Site& site = *located.site;
  // Within a statement of several lines, mark the one that the run named.
  const bool is_as_reported = located.how == How::at_line || located.how == How::line_only;
  checkout::Site shown = site;
  shown.place.line = is_as_reported ? reported.line : site.place.line;
  claim.says.trigger = {describe_site(shown, located.how, reported),
                        {cite_source(shown.place, site.excerpt)}};
  claim.bearing = located.how == How::line_only ? std::nullopt : std::optional(Bearing::plausible);
  return site.format;
}

/// The innermost frame that is PyPTO's own, or its caller if it only reads a member: that crashes on a bad
/// object, which the caller chose.
bool trace_stack(checkout::Locator& locator, const std::vector<logs::Frame>& stack, const Finding& finding,
                 Claim& claim) {
  std::string callee;
  std::optional<checkout::Definition> accessor;
  std::optional<checkout::Definition> found;
  for (const logs::Frame& frame : stack) {
    const std::string name = frame.name();
    found = frame.is_pyptos() ? locator.define(name, frame.place, callee) : std::nullopt;
    if (found && (accessor || found->length > k_max_accessor_lines)) {
      break;
    }
    accessor = found ? std::exchange(found, std::nullopt) : accessor;
    callee = name;
  }
  if (!found && !accessor) {
    return false;
  }
  const checkout::Definition& shown = found ? *found : *accessor;
  const TextArgs args = {{"function", shown.name},
                         {"place", shown.place.brief()},
                         {"callee", accessor ? accessor->name : callee}};
  Text through;
  if (found && accessor && finding.mode == FailureMode::crash) {
    through = say("source.through_accessor", args);
  } else if (found && (accessor || callee.starts_with("npu::"))) {
    through = say("source.through_callee", args);
  }
  claim.says.trigger = {
      sentences({say(shown.has_line ? "source.stopped_at" : "source.stopped_in", args), through}),
      {cite_source(shown.place, shown.excerpt)}};
  return true;
}

/// Without a message or a stack, the run is known to have got as far as its pass and its last log line.
void trace_silence(const Inquiry& inquiry, checkout::Locator& locator, Claim& claim) {
  const Finding& finding = inquiry.so_far;

  const auto entry = finding.pass.empty() ? std::nullopt : locator.define(finding.pass + "::RunOnFunction");
  if (!entry) {
    return;
  }
  std::vector<Citation> evidence = {cite_source(entry->place, entry->excerpt)};
  Text text = say("source.stopped_in_pass", {{"pass", finding.pass}, {"place", entry->place.brief()}});
  if (const auto& last = inquiry.run.log().last_record;
      last && last->level != logs::Level::error && !last->site.empty()) {
    text = sentences({text, say("source.last_logged", {{"place", last->site.brief()}})});
    evidence.push_back(cite(*last));
  }
  claim.says.trigger = {text, evidence};
}

/// With no source to quote, a resolved frame still gives the line.
void name_resolved_frame(const std::vector<logs::Frame>& stack, const Finding& finding, Claim& claim) {
  const auto frame = std::ranges::find_if(stack, [](const logs::Frame& candidate) {
    return candidate.place.line > 0 && candidate.is_pyptos_function();
  });
  if (frame != stack.end() && finding.chain.symptom.is_established()) {
    const TextArgs args = {{"function", frame->name()}, {"place", frame->place.brief()}};
    claim.says.trigger = {say("source.stopped_at", args), {finding.chain.symptom.evidence.front()}};
  }
}

}  // namespace

std::string trace_trigger(const Inquiry& inquiry, Claim& claim) {
  const Finding& finding = inquiry.so_far;

  if (inquiry.checkout == nullptr) {
    if (finding.raised_at.empty()) {
      name_resolved_frame(resolved_stack(inquiry, finding), finding, claim);
    }
    return {};
  }
  checkout::Locator locator(*inquiry.checkout);
  if (finding.mode == FailureMode::error || !finding.raised_at.empty()) {
    std::string format = trace_error(inquiry, locator, claim);
    if (!finding.raised_at.empty() || !format.empty()) {
      return format;
    }
  }
  if (!trace_stack(locator, resolved_stack(inquiry, finding), finding, claim)) {
    trace_silence(inquiry, locator, claim);
  }
  return {};
}

}  // namespace ptodiag::analyse
