#include "search/shrink.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::search {
namespace {

triage::Failure overflow(const std::string& memory, std::size_t tensor) {
  triage::Failure failure{.pass = "OoOSchedule"};
  failure.root.text = failure.message = "Alloc tensor [" + std::to_string(tensor) + "] exceeds MEM_" + memory;
  return failure;
}

/// Each script is the name of the memory that it overflows, padded to its size. "-" fails in none.
std::optional<Reproducer> shrunk(const std::vector<std::vector<std::string>>& cuts) {
  std::vector<Reproducer> starts;
  std::ranges::transform(cuts, std::back_inserter(starts),
                         [](const auto& each) { return Reproducer{each[0]}; });
  const ShrinkMeans means{
      [&](const Reproducer& start) { return cuts.at(static_cast<std::size_t>(&start - starts.data())); },
      [](const Reproducer& tried) {
        Seen seen;
        if (tried.script != "-") {
          seen.triage.failures = {
              overflow(tried.script.substr(0, tried.script.find('.')), tried.script.size())};
        }
        return seen;
      }};
  return test::must(shrink(overflow("L0A", 4321), starts, means));
}

TEST(Shrink, TakesTheSmallestWhoseNumbersAloneDiffer) {
  EXPECT_EQ(shrunk({{"L0A....", "L0A..", "L0A."}}).value().script, "L0A.");
}

TEST(Shrink, BacksOutOfADriftToAnotherError) {
  EXPECT_EQ(shrunk({{"L0A.....", "L0A....", "L0A...", "L0B..", "L0B."}}).value().script, "L0A...");
}

TEST(Shrink, TakesTheUsersTensorsOnlyWhenMadeUpOnesDoNotFail) {
  EXPECT_EQ(shrunk({{"-"}, {"L0A..", "L0A."}}).value().script, "L0A.");
  EXPECT_FALSE(shrunk({{"-"}, {"UB."}}));
}

}  // namespace
}  // namespace ptodiag::search
