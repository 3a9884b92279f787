#include "analyse/analysers.hpp"

#include <algorithm>

namespace ptodiag::analyse {
namespace {

/// Some of PyPTO's checks reject legal graphs, so one that objects convicts nobody by itself.
Claim weigh_failed_check(const run::Observation& seen, const Finding& finding) {
  Claim claim{.basis = Basis::experiment};
  extend(claim.adds.state, seen.result, {{.place = seen.console}});
  if (seen.failed_pass == finding.culprit_pass) {
    claim.suspect = {knowledge::Fault::compiler, seen.failed_pass};
    claim.bearing = Bearing::direct;
  } else {
    claim.suspect.candidates = {seen.failed_pass};
  }
  return claim;
}

Claim weigh_stop(const run::Observation& seen) {
  Claim claim{.basis = Basis::experiment, .bearing = Bearing::plausible};
  extend(claim.adds.trigger, seen.result, {{.place = seen.console}});
  return claim;
}

Claim weigh_watch(const run::Observation& seen) {
  Claim claim{.basis = Basis::experiment};
  extend(claim.adds.state, seen.result, {{.place = seen.console}});
  return claim;
}

/// One instruction at a time, no pipe can overtake another. The user's code places no flags.
Claim weigh_serial_pass(const run::Observation& seen) {
  Claim claim{.basis = Basis::experiment,
              .bearing = Bearing::plausible,
              .suspect = {.fault = knowledge::Fault::compiler, .candidates = {"InsertSync"}},
              .fixes = {{say("diagnosis.find_synchronisation")}}};
  claim.add_to_summary(seen.result);
  extend(claim.adds.state, seen.result, {{.place = seen.console}});
  return claim;
}

/// A change that makes the command pass bears out a mistake of the user's. Of a compiler's bug it shows only
/// a way round. One patch mends all the failures, and is shown with the first.
Claim weigh_proof(const run::Proof& proof, const Inquiry& inquiry) {
  Claim claim{.basis = Basis::experiment};
  claim.fixes = {inquiry.is_first ? Fix{sentences({proof.reasons, proof.result}), proof.edits}
                                  : Fix{say("fix.covered")}};
  if (inquiry.so_far.fault == knowledge::Fault::user) {
    claim.suspect.fault = knowledge::Fault::user;
    claim.bearing = Bearing::direct;
    extend(claim.adds.state, say("fix.borne_out"), {{.place = proof.console}});
  }
  return claim;
}

}  // namespace

Claims weigh_probes(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  Claims claims;
  for (const run::Observation& seen : inquiry.run.observations()) {
    const bool is_same_pass = seen.failed_pass == finding.pass;
    if (seen.probe == run::Probe::single_commit) {
      claims.push_back(weigh_serial_pass(seen));
    } else if (seen.probe == run::Probe::watch) {
      if (seen.failed_pass == finding.culprit_pass && inquiry.is_first) {
        claims.push_back(weigh_watch(seen));
      }
    } else if (seen.probe == run::Probe::switches && !is_same_pass && !seen.failed_pass.empty()) {
      claims.push_back(weigh_failed_check(seen, finding));
    } else if (seen.probe != run::Probe::switches && is_same_pass) {
      claims.push_back(weigh_stop(seen));
    }
  }
  if (const auto& proof = inquiry.run.proof()) {
    claims.push_back(weigh_proof(*proof, inquiry));
  }
  return claims;
}

}  // namespace ptodiag::analyse
