#pragma once

#include "analyse/finding.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

/// What a claim rests on, weakest first.
enum class Basis {
  background,   ///< What holds for any such failure.
  rule,         ///< What its message usually means.
  elimination,  ///< The graph that the pass was given is sound, so what remains is the pass.
  source,       ///< A reading of the user's script, or of PyPTO's source.
  invariant,    ///< Something that every healthy graph keeps is broken.
  measurement,  ///< A compiler, a device or the live process pointed to the place.
  experiment,   ///< The command was run again to test it.
};

/// How closely the basis is tied to this failure.
enum class Bearing { weak, plausible, direct };

struct Suspect {
  knowledge::Fault fault = knowledge::Fault::unknown;
  std::string pass;                     ///< Whose bug it is, when the fault is the compiler's.
  std::vector<std::string> candidates;  ///< Passes that the evidence cannot tell apart.
};

/// The summary and the links of the chain. A claim fills those that it knows something about.
struct Account : Chain {
  Text summary;
};

/// What one analyser holds to be true of a failure, on one basis.
struct Claim {
  Basis basis = Basis::background;
  std::optional<Bearing> bearing;  ///< Nothing for a claim that has no say in the confidence.
  Suspect suspect;

  Account says;  ///< In place of what weaker claims say.
  Account adds;  ///< After whatever is said.
  std::vector<Fix> fixes;
  std::vector<Fix> candidates;
  std::vector<Missing> would_settle;

  // These stand even if the claim is overruled.
  std::string function;
  TextArgs facts;
  std::vector<SuspectOp> ops;
  std::vector<UserLine> user_code;
  std::vector<Detail> details;
  std::vector<Picture> pictures;
  std::vector<PassStep> timeline;

  void add_to_summary(const Text& sentence) { adds.summary = sentences({adds.summary, sentence}); }
};

using Claims = std::vector<Claim>;

}  // namespace ptodiag::analyse
