#include "analyse/decide.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using knowledge::Fault;

Claim claiming(Basis basis, const Suspect& suspect, const char* words, Bearing bearing = Bearing::plausible) {
  Claim claim{.basis = basis, .bearing = bearing, .suspect = suspect, .fixes = {{.text = words}}};
  claim.says.summary = words;
  claim.says.state = {words, {{.place = {words}}}};
  return claim;
}

TEST(Decide, TheStrongestBasisPrevailsInAnyOrder) {
  Claims claims{claiming(Basis::rule, {Fault::user}, "rule"),
                claiming(Basis::elimination, {Fault::compiler, "Late"}, "crash"),
                claiming(Basis::invariant, {Fault::compiler, "Early"}, "damage")};
  do {
    const Finding finding = decide({}, claims);
    EXPECT_EQ(finding.culprit_pass, "Early");
    EXPECT_EQ(finding.summary.en, "damage");
    EXPECT_EQ(finding.chain.state.evidence.size(), 1);
    EXPECT_EQ(finding.fixes.size(), 1);
  } while (std::ranges::next_permutation(claims, {}, &Claim::basis).found);
}

TEST(Decide, AMistakeInTheScriptClearsAPassThatCrashedOnIt) {
  Claim crash = claiming(Basis::elimination, {Fault::compiler, "ExpandFunction"}, "crash");
  crash.add_to_summary("The pass has a bug.");
  crash.pictures = {{.title = "scene"}};
  const Finding finding = decide({}, Claims{crash, claiming(Basis::source, {Fault::user}, "tile")});
  EXPECT_EQ(finding.fault, Fault::user);
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_EQ(finding.summary.en, "tile");
  EXPECT_EQ(finding.pictures.size(), 1) << "an overruled claim keeps its exhibits";
}

TEST(Decide, OnlyADirectInvariantMeasurementOrExperimentConfirms) {
  const auto confidence = [](Basis basis, Bearing bearing) {
    return decide({}, Claims{claiming(basis, {Fault::user}, "x", bearing)}).confidence;
  };
  EXPECT_EQ(decide({}, {}).confidence, Confidence::guess);
  EXPECT_EQ(confidence(Basis::experiment, Bearing::weak), Confidence::guess);
  EXPECT_EQ(confidence(Basis::source, Bearing::direct), Confidence::likely);
  EXPECT_EQ(confidence(Basis::invariant, Bearing::plausible), Confidence::likely);
  EXPECT_EQ(confidence(Basis::invariant, Bearing::direct), Confidence::confirmed);
  EXPECT_EQ(confidence(Basis::experiment, Bearing::direct), Confidence::confirmed);
}

TEST(Decide, AnExactPlaceDoesNotConfirmALooselyTiedCulprit) {
  const Claims claims{claiming(Basis::measurement, {}, "line", Bearing::direct),
                      claiming(Basis::invariant, {Fault::compiler, "Early"}, "damage")};
  const Finding finding = decide({}, claims);
  EXPECT_EQ(finding.confidence, Confidence::likely);
  EXPECT_EQ(finding.fixes.at(0).text.en, "damage");
}

TEST(Decide, ARulesAdviceGivesWayToAComputedFix) {
  Claims claims{claiming(Basis::rule, {Fault::user}, "advice")};
  EXPECT_EQ(decide({}, claims).fixes.at(0).text.en, "advice");
  claims.push_back(claiming(Basis::source, {Fault::user}, "edit"));
  EXPECT_THAT(decide({}, claims).fixes, testing::ElementsAre(testing::Field(&Fix::text, Text("edit"))));
}

TEST(Decide, CandidatesStandUntilTheFaultIsSettled) {
  Claims claims{claiming(Basis::rule, {Fault::user}, "rule"),
                claiming(Basis::invariant, {.candidates = {"A", "B", "A"}}, "tie")};
  EXPECT_THAT(decide({}, claims).candidate_passes, testing::ElementsAre("A", "B"));
  claims.push_back(claiming(Basis::source, {Fault::user}, "tile"));
  EXPECT_THAT(decide({}, claims).candidate_passes, testing::IsEmpty());
  EXPECT_THAT(decide({}, claims).fixes, testing::ElementsAre(testing::Field(&Fix::text, Text("tile"))));
}

}  // namespace

}  // namespace ptodiag::analyse
