// Runs each fuzz target's seeds, and every input that once broke it, without the fuzzer.
#include "fuzz/targets.hpp"
#include "helpers/scratch.hpp"

#include <gtest/gtest.h>

namespace ptodiag::fuzz {

void PrintTo(const Target& target, std::ostream* out) {
  *out << target.name;
}

namespace {

class Replay : public testing::TestWithParam<Target> {};

TEST_P(Replay, KeepsItsPromisesOnEveryKeptInput) {
  const auto inputs = list_folder(test::source_root() / "tests/fuzz/inputs" / GetParam().name);
  EXPECT_FALSE(inputs.empty());
  for (const fs::path& input : inputs) {
    EXPECT_NO_THROW(GetParam().run(test::must(read_file(input)))) << input;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Replay, testing::ValuesIn(all_targets().begin(), all_targets().end()));

}  // namespace
}  // namespace ptodiag::fuzz
