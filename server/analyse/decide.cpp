#include "analyse/decide.hpp"

#include "support/lists.hpp"

#include <algorithm>
#include <ranges>

namespace ptodiag::analyse {
namespace {

using knowledge::Fault;
using Standing = std::vector<const Claim*>;

constexpr std::size_t k_max_candidate_passes = 5;

/// Null when none qualifies.
template <typename Predicate>
const Claim* strongest(const Standing& claims, Predicate qualifies) {
  const Claim* best = nullptr;
  for (const Claim* claim : claims) {
    if (qualifies(*claim) && (best == nullptr || claim->basis > best->basis)) {
      best = claim;
    }
  }
  return best;
}

bool names_fault(const Claim& claim) {
  return claim.suspect.fault != Fault::unknown;
}

bool contradicts(const Claim& claim, const Suspect& suspect) {
  return names_fault(claim) && (claim.suspect.fault != suspect.fault ||
                                (!claim.suspect.pass.empty() && claim.suspect.pass != suspect.pass));
}

/// That of the verdict on the suspect, where there is more to it than a rule.
Confidence confidence_of(const Standing& standing, const Claim* prevailing) {
  const bool is_about_suspect =
      prevailing != nullptr && prevailing->bearing && prevailing->basis > Basis::rule;
  const Claim* const claim =
      is_about_suspect ? prevailing
                       : strongest(standing, [](const Claim& each) { return each.bearing.has_value(); });
  if (claim == nullptr || claim->bearing == Bearing::weak) {
    return Confidence::guess;
  }
  return claim->bearing == Bearing::direct && claim->basis >= Basis::invariant ? Confidence::confirmed
                                                                               : Confidence::likely;
}

Text summary_of(const Standing& standing) {
  const Claim* const said =
      strongest(standing, [](const Claim& claim) { return !claim.says.summary.empty(); });
  Text summary = said != nullptr ? said->says.summary : Text();
  for (const Claim* claim : standing) {
    summary = sentences({summary, claim->adds.summary});
  }
  return summary;
}

Link link_of(const Standing& standing, Link Chain::* which) {
  const Claim* const said =
      strongest(standing, [&](const Claim& claim) { return !(claim.says.*which).text.empty(); });
  Link link = said != nullptr ? said->says.*which : Link();
  for (const Claim* claim : standing) {
    extend(link, (claim->adds.*which).text, (claim->adds.*which).evidence);
  }
  return link.text.empty() ? Link() : link;
}

/// Strongest first. A rule's general advice gives way to any that was worked out for this failure,
/// and an untried edit to a proven one.
void gather_fixes(Standing standing, Finding& finding) {
  std::ranges::stable_sort(standing, std::greater(), [&](const Claim* claim) {
    return std::pair(names_fault(*claim) && claim->basis > Basis::rule, claim->basis);
  });
  const bool has_proven = std::ranges::any_of(standing, [](const Claim* claim) {
    return claim->basis == Basis::experiment && !claim->fixes.empty();
  });
  for (const Claim* claim : standing) {
    const bool is_superseded = has_proven && claim->basis < Basis::experiment;
    if (claim->basis > Basis::rule || finding.fixes.empty()) {
      for (const Fix& fix : claim->fixes) {
        (is_superseded && !fix.edits.empty() ? finding.candidates : finding.fixes).push_back(fix);
      }
    }
    std::ranges::copy(claim->candidates, std::back_inserter(finding.candidates));
  }
}

/// A later analyser has seen the ops and lines of the earlier ones, so its own replace them.
void gather_exhibits(const Claim& claim, Finding& finding) {
  const auto replace = [](auto& kept, const auto& found) {
    if (!found.empty()) {
      kept = found;
    }
  };
  replace(finding.function, claim.function);
  replace(finding.ops, claim.ops);
  replace(finding.user_code, claim.user_code);
  replace(finding.timeline, claim.timeline);
  std::ranges::copy(claim.details, std::back_inserter(finding.details));
  std::ranges::copy(claim.pictures, std::back_inserter(finding.pictures));
  for (const auto& [name, value] : claim.facts) {
    finding.facts[name] = value;
  }
}

}  // namespace

Finding decide(const Failure& failure, std::span<const Claim> claims) {
  Finding finding{failure};
  Standing standing;
  for (const Claim& claim : claims) {
    gather_exhibits(claim, finding);
    standing.push_back(&claim);
  }
  const Claim* const prevailing = strongest(standing, names_fault);
  const Suspect suspect = prevailing != nullptr ? prevailing->suspect : Suspect();
  std::erase_if(standing, [&](const Claim* claim) { return contradicts(*claim, suspect); });

  finding.fault = suspect.fault;
  finding.culprit_pass = suspect.pass;
  finding.confidence = confidence_of(standing, prevailing);
  finding.summary = summary_of(standing);
  for (const auto which : {&Chain::symptom, &Chain::trigger, &Chain::state, &Chain::rule}) {
    finding.chain.*which = link_of(standing, which);
  }
  const bool is_settled =
      !suspect.pass.empty() || (suspect.fault == Fault::user && prevailing->basis > Basis::rule);
  // Advice on how to choose among candidates is of no use once the culprit is known.
  Standing advising = standing;
  std::erase_if(advising, [&](const Claim* claim) {
    return is_settled && !names_fault(*claim) && !claim->suspect.candidates.empty();
  });
  gather_fixes(std::move(advising), finding);
  for (const Claim* claim : standing) {
    std::ranges::copy(claim->would_settle, std::back_inserter(finding.missing));
    for (const std::string& pass : is_settled ? std::vector<std::string>() : claim->suspect.candidates) {
      add_once(finding.candidate_passes, pass, k_max_candidate_passes);
    }
  }
  return finding;
}

}  // namespace ptodiag::analyse
