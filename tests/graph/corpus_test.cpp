// Checks against recorded runs of PyPTO, which are not part of the project.

#include "graph/provenance.hpp"
#include "graph/reader.hpp"
#include "graph/trail.hpp"
#include "helpers/scratch.hpp"
#include "support/archive.hpp"
#include "support/environment.hpp"

#include <tuple>

namespace ptodiag::graph {
namespace {

using test::must;

class Corpus : public testing::TestWithParam<const char*> {
protected:
  void SetUp() override {
    if (!environment_variable("PTODIAG_TEST_CORPUS")) {
      GTEST_SKIP() << "PTODIAG_TEST_CORPUS does not name a corpus of recorded runs";
    }
  }

  /// Returns how many functions there were in the runs of this kind.
  static int for_each_function(const std::function<void(const FunctionDumps&)>& visit) {
    int count = 0;
    for (const auto& entry :
         list_folder(fs::path(*environment_variable("PTODIAG_TEST_CORPUS")) / GetParam())) {
      SCOPED_TRACE(entry.path().filename().string());
      const test::Scratch scratch;
      must(unpack(entry.path() / "run.tar.xz", scratch.path(), Context()));
      std::vector<fs::path> outputs;
      for (const auto& file : fs::recursive_directory_iterator(scratch.path())) {
        if (file.path().filename().string().starts_with("output_")) {
          outputs.push_back(file.path());
        }
      }
      const Dumps dumps = Dumps::scan(outputs);
      for (const FunctionDumps& function : dumps.functions()) {
        visit(function);
        ++count;
      }
    }
    return count;
  }
};

void expect_same_in_both_forms(const Dump& dump, Reader& reader) {
  const Graph json = must(reader.read(dump.json));
  const Graph text = must(reader.read(dump.text));
  ASSERT_EQ(json.ops().size(), text.ops().size()) << dump.text;
  const auto shared = [](const Op& op) {
    return std::tie(op.opcode, op.inputs, op.outputs, op.subgraph, op.place, op.transfer);
  };
  for (const Op& op : json.ops()) {
    const Op* twin = text.op(op.magic);
    ASSERT_TRUE(twin != nullptr && shared(op) == shared(*twin)) << op.label() << " in " << dump.text;
  }
}

void expect_healthy(const State& earlier, const State& later) {
  const std::string& pass = later.moment.pass().name;
  for (const LoadedGraph& piece : later.pieces) {
    for (const Violation& violation : *piece.violations) {
      // A user's mistake can be in the first dump, and stay.
      EXPECT_TRUE(earlier.breaks(*violation.invariant)) << pass << ": " << violation.text.en;
    }
  }
  diff(earlier, later, [&](const LoadedGraph&, Change&& change) {
    EXPECT_FALSE(change.is_unexpected_of(pass)) << pass << ": " << change.str();
  });
  if (later.piece(k_main) != nullptr && later.moment.phase().stage < Stage::prepared && later.is_sound()) {
    const auto odd =
        compare_provenance(*earlier.piece(k_main)->graph, *later.piece(k_main)->graph).divergence;
    EXPECT_FALSE(odd) << pass << " changes " << list_text(odd->index) << " of %" << odd->output;
  }
}

TEST_P(Corpus, DumpsAgreeInBothFormsAndOnlyCompilerBugsDamageThem) {
  const std::string_view kind = GetParam();
  Reader reader;
  const int functions = for_each_function([&](const FunctionDumps& function) {
    for (const PassDumps& pass : function.passes) {
      for (const Snapshot* snapshot : {&pass.before, &pass.after}) {
        for (const Dump& dump : *snapshot) {
          expect_same_in_both_forms(dump, reader);
        }
      }
    }
    State later;
    const auto visit = [&](const State& earlier) {
      EXPECT_TRUE(kind != "healthy" || earlier.is_sound()) << earlier.pieces.front().path;
      if (kind != "compiler" && !later.pieces.empty()) {
        expect_healthy(earlier, later);
      }
      later = earlier;
    };
    EXPECT_THAT(must(walk_back(function, visit, Context())), testing::IsEmpty());
  });
  EXPECT_GT(functions, 0);
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::Values("healthy", "user", "compiler"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace ptodiag::graph
