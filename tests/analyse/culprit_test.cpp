#include "analyse/analysers.hpp"
#include "analysed.hpp"
#include "helpers/generated_run.hpp"
#include "helpers/scratch.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <fstream>
#include <random>

namespace ptodiag::analyse {
namespace {

using graph::Function;
using graph::Op;
using graph::Tensor;
using knowledge::Category;
using knowledge::Fault;
using test::op_at;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The lines of the second subgraph's first ops.
constexpr int k_load = 200;
constexpr int k_exp = 201;
constexpr int k_add = 202;
constexpr int k_last_exp = 203;

Tensor& result_of(Function& function, int line) {
  return test::tensor_of(function, op_at(function, line).outputs.front());
}

void drop_operand(Function& function) {
  op_at(function, k_add).inputs.pop_back();
}

class Culprit : public testing::Test {
protected:
  void compile(const test::RunPlan& plan, Function kernel = test::generated_kernel(1)) {
    fs::remove_all(m_scratch / "output");
    m_compiled = test::write_run(m_scratch / "output", std::move(kernel), plan);
    m_fault = Fault::unknown;
    m_failure = {
        .component = plan.failing_pass.empty() ? knowledge::Component::codegen : knowledge::Component::pass,
        .pass = plan.failing_pass};
  }

  void fail_at(int line, Category category = Category::other, Fault fault = Fault::unknown) {
    const Op& op = op_at(m_compiled, line);
    m_failure.message = op.opcode + "[" + std::to_string(op.magic) + "] was rejected.";
    m_failure.category = category;
    m_fault = fault;
  }

  Finding trace() const {
    return analysed(m_failure, run::Run({.files = {.outputs = {m_scratch / "output"}}}), {trace_culprit},
                    {{.basis = Basis::rule, .suspect = {m_fault}}});
  }

  /// The files whose names start so.
  std::vector<fs::path> dumps(std::string_view prefix) const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(m_scratch.path())) {
      if (entry.path().filename().string().starts_with(prefix)) {
        found.push_back(entry.path());
      }
    }
    return found;
  }

  test::Scratch m_scratch;
  Function m_compiled;
  Failure m_failure;
  Fault m_fault = Fault::unknown;
};

/// A bug that any pass from `first` to `last` can have, but those in `not_in`, whose business such a change
/// is.
struct Bug {
  const char* name;
  test::RunPlan::Hook apply;
  const char* first = "AutoCast";
  const char* last = "CodegenPreproc";
  std::string_view not_in;
};

const std::vector<Bug>& bugs() {
  static const std::vector<Bug> k_bugs{
      {"extra_operand",
       [](Function& f) { op_at(f, k_last_exp).inputs.push_back(result_of(f, k_exp).magic); }},
      {"swapped_operands", [](Function& f) { std::ranges::reverse(op_at(f, k_add).inputs); },
       "MergeViewAssemble"},
      {"reads_own_output", [](Function& f) { op_at(f, k_add).inputs[0] = result_of(f, k_add).magic; }},
      {"lost_output", [](Function& f) { op_at(f, k_add).outputs.clear(); }},
      {"other_opcode", [](Function& f) { op_at(f, k_add).opcode = "MUL"; }, "MergeViewAssemble"},
      {"repeated_magic", [](Function& f) { op_at(f, k_add).magic = op_at(f, k_exp).magic; }},
      {"lost_attribute", [](Function& f) { op_at(f, k_add).attributes.clear(); }},
      {"other_attribute_value", [](Function& f) { op_at(f, k_add).attributes[0].value = "7"; },
       "MergeViewAssemble", "AssignMemoryType"},
      {"lost_transfer", [](Function& f) { op_at(f, k_load).transfer.reset(); }},
      {"view_beyond_source", [](Function& f) { op_at(f, k_load).transfer->offset[1] = "32"; }, "AutoCast",
       "IntraSubgraphAdapter"},
      {"halved_shape", [](Function& f) { result_of(f, k_add).shape[1] /= 2; }, "AutoCast", "CodegenPreproc",
       "PreGraphProcess CodegenPreproc"},
      {"lost_axis", [](Function& f) { result_of(f, k_add).shape.pop_back(); }},
      {"negative_offset", [](Function& f) { result_of(f, k_add).offset[0] = -8; }},
      {"shrunk_raw_tensor", [](Function& f) { result_of(f, k_add).raw_shape[1] = 8; }},
      {"scaled_raw_tensor", [](Function& f) { result_of(f, k_add).raw_shape[0] *= 64; }},
      {"dynamic_raw_tensor", [](Function& f) { result_of(f, k_add).raw_shape[0] = -1; }},
      {"bypassed_op",
       [](Function& f) {
         for (Op& op : f.ops) {
           std::ranges::replace(op.inputs, result_of(f, k_add).magic, result_of(f, k_exp).magic);
         }
       },
       "MergeViewAssemble"},
      {"live_buffer_reused", [](Function& f) { result_of(f, k_exp).mem_id = result_of(f, k_load).mem_id; },
       "SrcDstBufferMerge", "SrcDstBufferMerge"},
      {"scaled_valid_shape", [](Function& f) { result_of(f, k_add).valid_shape[1] = "128"; }, "AutoCast",
       "GenerateMoveOp"},
      {"lost_valid_shape", [](Function& f) { result_of(f, k_add).valid_shape.clear(); }},
      {"other_dtype", [](Function& f) { result_of(f, k_add).dtype = graph::Dtype::int32; }},
      {"other_format", [](Function& f) { result_of(f, k_add).is_nz = true; }, "AutoCast", "CodegenPreproc",
       "PreGraphProcess"},
      {"other_memory",
       [](Function& f) { result_of(f, k_add).memory = result_of(f, k_add).memory_to_be = graph::Memory::l1; },
       "AssignMemoryType"},
      {"lost_memory", [](Function& f) { result_of(f, k_add).memory = graph::Memory::unknown; },
       "AssignMemoryType"},
      {"subgraph_beyond_count", [](Function& f) { op_at(f, k_add).subgraph = 9; }, "GraphPartition",
       "InferDynShape"},
      {"op_in_other_subgraph", [](Function& f) { op_at(f, k_add).subgraph = 2; }, "GraphPartition",
       "InferDynShape"},
      {"lost_memory_id", [](Function& f) { result_of(f, k_add).mem_id = -1; }, "PreGraphProcess"},
      {"lost_alloc",
       [](Function& f) {
         std::erase_if(f.ops, [](const Op& op) { return op.is_alloc() && op.place.line == k_add; });
       },
       "AddAlloc", "AddAlloc"},
      {"reordered", [](Function& f) { std::swap(op_at(f, k_add), op_at(f, k_last_exp)); }, "OoOSchedule"},
      {"overlapping_buffers",
       [](Function& f) { result_of(f, k_exp).mem_range = result_of(f, k_load).mem_range; }, "OoOSchedule"},
      {"short_buffer",
       [](Function& f) { result_of(f, k_add).mem_range.end = result_of(f, k_add).mem_range.start + 32; },
       "OoOSchedule"},
      {"lost_sync",
       [](Function& f) {
         std::erase_if(f.ops, [](const Op& op) { return op.opcode == "SYNC_SRC" && op.place.line == k_add; });
       },
       "InsertSync"},
  };
  return k_bugs;
}

class InjectedBug : public Culprit, public testing::WithParamInterface<std::size_t> {};

TEST_P(InjectedBug, IsTracedToItsPass) {
  const Bug& bug = bugs()[GetParam()];
  const auto& passes = test::generated_passes();
  const auto position = [&](const char* pass) {
    return static_cast<std::size_t>(std::ranges::find(passes, pass) - passes.begin());
  };
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed * 100 + static_cast<unsigned>(GetParam()));
    std::size_t guilty = 0;
    do {
      guilty = position(bug.first) + random() % (position(bug.last) - position(bug.first) + 1);
    } while (contains(bug.not_in, passes[guilty]));
    // Scheduling removes the ALLOC ops, and with them the trace of a missing one.
    const std::size_t end =
        bug.last == std::string_view("AddAlloc") ? position("OoOSchedule") : passes.size();
    const std::size_t failing = guilty + 1 + random() % (end - guilty);
    compile({{{passes[guilty], bug.apply}}, failing < passes.size() ? passes[failing] : ""},
            test::generated_kernel(seed));
    if (seed % 2 == 0) {
      fail_at(contains(bug.name, "view") || contains(bug.name, "transfer") ? k_load : k_add);
    } else {
      m_failure.mode = FailureMode::crash;
    }

    const Finding finding = trace();
    EXPECT_EQ(finding.culprit_pass, passes[guilty])
        << "seed " << seed << ", noticed by " << finding.pass << ": " << finding.chain.state.text.en;
    EXPECT_EQ(finding.fault, Fault::compiler);
  }
}

INSTANTIATE_TEST_SUITE_P(, InjectedBug, testing::Range<std::size_t>(0, bugs().size()),
                         [](const auto& each) { return bugs()[each.param].name; });

TEST_F(Culprit, SoundGraphsBlameNobodyForAnErrorWhereverItIsRaised) {
  unsigned seed = 0;
  for (const std::string& pass : test::generated_passes()) {
    compile({.failing_pass = pass}, test::generated_kernel(++seed));
    fail_at(k_add);
    const Finding finding = trace();
    EXPECT_EQ(finding.culprit_pass, "") << finding.chain.state.text.en;
    EXPECT_THAT(finding.candidate_passes, Contains(pass));
    EXPECT_TRUE(finding.chain.state.is_established());
  }
}

TEST_F(Culprit, CitesBothDumpsAndDrawsTheChange) {
  compile({{{"DuplicateOp", drop_operand}}, "PadLocalBuffer"});
  fail_at(k_add);
  const Finding finding = trace();

  EXPECT_EQ(finding.confidence, Confidence::confirmed);
  EXPECT_THAT(finding.summary.en, HasSubstr("has 1 input instead of 2. PadLocalBuffer only runs into it."));
  ASSERT_EQ(finding.chain.state.evidence.size(), 2U);
  EXPECT_THAT(finding.chain.state.evidence[0].place.file, HasSubstr("After_002_MergeViewAssemble"));
  EXPECT_THAT(finding.chain.state.evidence[1].place.file, HasSubstr("After_003_DuplicateOp"));
  EXPECT_EQ(finding.chain.rule.evidence.at(0).place.file, "operand-count");
  EXPECT_EQ(finding.ops.at(0).user_line.brief(), "kernel.py:202");

  ASSERT_EQ(finding.pictures.size(), 2U);
  EXPECT_EQ(std::ranges::count(finding.pictures[0].edges, Picture::Mark::removed, &Picture::Edge::mark), 1);
  EXPECT_EQ(finding.pictures[1].nodes.at(0).mark, Picture::Mark::changed);
  EXPECT_EQ(finding.timeline.at(2).changed_graph, false);
  EXPECT_EQ(finding.timeline.at(3).changed_graph, true);
  EXPECT_FALSE(finding.timeline.back().is_finished);
  EXPECT_EQ(finding.timeline.back().changed_graph, std::nullopt);
}

TEST_F(Culprit, DamageThatWasRepairedAndRecursIsTheLaterPasses) {
  const auto shift = [](std::int64_t by) {
    return [by](Function& f) { result_of(f, k_add).offset[0] = by; };
  };
  compile({{{"AutoCast", shift(8)}, {"IntraSubgraphAdapter", shift(0)}, {"PreGraphProcess", shift(16)}},
           "AddAlloc"});
  fail_at(k_add);
  EXPECT_EQ(trace().culprit_pass, "PreGraphProcess");

  compile({{{"AutoCast", shift(8)}, {"IntraSubgraphAdapter", shift(0)}}, "AddAlloc"});
  fail_at(k_add);
  EXPECT_EQ(trace().culprit_pass, "");
}

TEST_F(Culprit, TwoUnrelatedFaultsAreBothCandidates) {
  const auto elsewhere = [](Function& f) { result_of(f, 302).offset[0] = 8; };
  compile({{{"AutoCast", elsewhere}, {"AxisCombine", drop_operand}}, "InferDynShape"});
  fail_at(k_add);
  const Finding finding = trace();
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_THAT(finding.candidate_passes, ElementsAre("AxisCombine", "AutoCast"));
}

TEST_F(Culprit, AGraphThatIsWrongFromTheStartIsTheUsers) {
  Function kernel = test::generated_kernel(1);
  result_of(kernel, k_add).shape[0] = 4;
  // A later pass builds on the mistake, and so breaks another invariant.
  compile({{{"DuplicateOp", [](Function& f) { result_of(f, k_add).raw_shape[0] = 2; }}}, "AxisCombine"},
          kernel);
  m_failure.mode = FailureMode::crash;
  const Finding finding = trace();
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_EQ(finding.fault, Fault::user);
  EXPECT_THAT(finding.chain.state.text.en, HasSubstr("before any pass ran"));
}

TEST_F(Culprit, AnOverflowIsTheUsersUnlessAPassInflatedThatBuffer) {
  const auto widen = [](int line, std::int64_t columns) {
    return test::RunPlan{
        {{"PadLocalBuffer", [=](Function& f) { result_of(f, line).raw_shape[1] = columns; }}}, "OoOSchedule"};
  };
  compile(widen(k_add, 8192));
  fail_at(k_add, Category::capacity, Fault::user);
  EXPECT_EQ(trace().culprit_pass, "PadLocalBuffer");

  compile(widen(302, 8192));
  fail_at(k_add, Category::capacity, Fault::user);
  EXPECT_EQ(trace().culprit_pass, "");

  compile({{{"DuplicateOp", drop_operand}}, "OoOSchedule"});
  fail_at(k_add, Category::capacity, Fault::user);
  const Finding finding = trace();
  EXPECT_EQ(finding.fault, Fault::user);
  EXPECT_THAT(finding.candidate_passes, IsEmpty());
  EXPECT_THAT(finding.chain.state.evidence.at(0).excerpt, HasSubstr("ADD"));
}

TEST_F(Culprit, OfALargeOverflowAllDumpsAreReadOnlyIfTheBufferIsNoLongerATile) {
  const auto trace_large = [&](const test::RunPlan& plan) {
    compile(plan);
    for (const fs::path& dump : dumps("After_")) {
      if (dump.parent_path().native().ends_with("ExpandFunction")) {
        m_scratch.write(dump, m_scratch.read(dump) + std::string(4 << 20, ' '));
      }
    }
    fail_at(k_add, Category::capacity, Fault::user);
    return trace();
  };
  const Finding own = trace_large({.failing_pass = "OoOSchedule"});
  EXPECT_EQ(own.fault, Fault::user);
  EXPECT_THAT(own.timeline, testing::Each(testing::Field(&PassStep::changed_graph, std::nullopt)));

  const auto widen = [](Function& f) { result_of(f, k_add).raw_shape[1] = 8192; };
  EXPECT_EQ(trace_large({{{"PadLocalBuffer", widen}}, "OoOSchedule"}).culprit_pass, "PadLocalBuffer");
}

TEST_F(Culprit, OnASoundGraphOnlyACrashIsThePassesOwn) {
  compile({.failing_pass = "AxisCombine"});
  for (const FailureMode manner :
       {FailureMode::error, FailureMode::crash, FailureMode::hang, FailureMode::killed}) {
    m_failure.mode = manner;
    EXPECT_EQ(trace().culprit_pass, manner == FailureMode::crash ? "AxisCombine" : "") << name_of(manner);
  }
}

TEST_F(Culprit, AHangIsBlamedOnABrokenInvariantButNotOnAMereChange) {
  compile({{{"AxisCombine", [](Function& f) { op_at(f, k_add).subgraph = -1; }}}, "PreGraphProcess"});
  m_failure.mode = FailureMode::hang;
  EXPECT_EQ(trace().culprit_pass, "AxisCombine");

  compile({{{"AxisCombine", [](Function& f) { op_at(f, k_add).attributes.clear(); }}}, "PreGraphProcess"});
  m_failure.mode = FailureMode::hang;
  EXPECT_EQ(trace().culprit_pass, "");
}

TEST_F(Culprit, NoCycleInTheDumpRulesNothingOut) {
  compile({.failing_pass = "GraphPartition"});
  fail_at(k_add, Category::cycle);
  EXPECT_THAT(trace().chain.state.text.en, HasSubstr("dependencies that dumps do not hold"));
}

TEST_F(Culprit, APassAnswersForACycleOrAnOpThatItWasNotGiven) {
  compile({.failing_pass = "AxisCombine"});
  fail_at(k_add, Category::cycle);
  EXPECT_EQ(trace().culprit_pass, "AxisCombine");

  m_failure.message = "BRCB[10900] has no input.";
  m_failure.category = Category::other;
  EXPECT_EQ(trace().culprit_pass, "AxisCombine");
  m_failure.category = Category::capacity;
  EXPECT_EQ(trace().culprit_pass, "");
}

TEST_F(Culprit, AFailedPostCheckIsThePassesOwnUnlessItWasGivenDamage) {
  const auto fail_post_check = [&](test::RunPlan plan) {
    plan.failing_pass = "PadLocalBuffer";
    compile(plan);
    fs::remove_all(dumps("Pass_11_PadLocalBuffer").at(0));
    m_failure.pass = "AxisCombine";
    fail_at(k_add);
    m_failure.cascade.emplace_back().message = "PostRun pass [AxisCombine] failed.";
  };
  fail_post_check({});
  EXPECT_EQ(trace().culprit_pass, "AxisCombine");
  m_failure.cascade.clear();
  EXPECT_EQ(trace().culprit_pass, "");

  fail_post_check({{{"DuplicateOp", drop_operand}}});
  EXPECT_EQ(trace().culprit_pass, "DuplicateOp");
}

TEST_F(Culprit, ACycleOfSubgraphsUnderTheUsersScopesConvictsNobody) {
  compile({{{"GraphPartition", [](Function& f) { f.ops.back().subgraph = 0; }}}, "NBufferMerge"});
  m_failure.category = Category::cycle;
  const fs::path text = dumps("After_006").at(0).replace_extension(".tifwkgr");
  const auto trace_with_scope = [&](int scope) {
    std::ofstream(text) << "Function kernel_PATH0_hiddenfunc_5[6] 77 DYNAMIC_LOOP_PATH TILE_GRAPH {\n"
                           "<8x64xDT_FP32 / 8x64xDT_FP32> %3@503#(0)MEM_UB::MEM_UB = !10101 TILE_EXP(g:0, s:"
                        << scope << ") %2@502#(0)MEM_UB::MEM_UB\n}\n";
    return trace();
  };
  EXPECT_EQ(trace_with_scope(-1).culprit_pass, "GraphPartition");
  const Finding finding = trace_with_scope(1);
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_THAT(finding.candidate_passes, ElementsAre("GraphPartition"));
}

TEST_F(Culprit, AnAttributeThatWasNeverSetPointsAtThePassThatSetsIt) {
  compile({.failing_pass = "NBufferMerge"});
  m_failure.message = "Operation doesn't have attribute IS_CUBE";
  m_failure.category = Category::missing_attribute;
  EXPECT_EQ(trace().culprit_pass, "GraphPartition");
}

TEST_F(Culprit, ATruncatedDumpIsReportedAndItsTwinUsed) {
  compile({{{"DuplicateOp", drop_operand}}, "PadLocalBuffer"});
  fail_at(k_add);
  fs::resize_file(dumps("After_003").at(0), 700);
  Finding finding = trace();
  EXPECT_EQ(finding.culprit_pass, "DuplicateOp");
  EXPECT_THAT(finding.missing.at(0).what.en, HasSubstr("is truncated"));

  fs::resize_file(dumps("Before_004").at(0), 800);
  finding = trace();
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_THAT(finding.candidate_passes, ElementsAre("DuplicateOp", "AssignMemoryType"));
}

TEST_F(Culprit, PassesThatLeftNoDumpAreNotTakenForUnchanged) {
  compile({{{"DuplicateOp", drop_operand}}, "PadLocalBuffer"});
  fail_at(k_add);
  for (const char* folder : {"Pass_03", "Pass_00"}) {
    fs::remove_all(dumps(folder).at(0));
  }
  EXPECT_EQ(trace().culprit_pass, "");
  EXPECT_THAT(trace().missing.at(0).what.en, HasSubstr("every pass"));

  for (const char* folder : {"Pass_01", "Pass_02"}) {
    fs::remove_all(dumps(folder).at(0));
  }
  EXPECT_EQ(trace().fault, Fault::unknown);
}

TEST_F(Culprit, DumpsOfAnotherCompilationAreNotUsed) {
  compile({{{"DuplicateOp", drop_operand}}, ""});
  m_fault = Fault::unknown;
  m_failure = {.component = knowledge::Component::pass, .pass = "AxisCombine"};
  m_failure.message =
      "cycle detected: /* /work/kernel.py:11:0 */\n<8x64xDT_FP32> %29@23#(-1)MEM_UB::MEM_UB = !10045 "
      "TILE_VIEW(g:-1, s:-1)";
  const Finding finding = trace();
  EXPECT_EQ(finding.culprit_pass, "");
  EXPECT_THAT(finding.missing.at(0).what.en, HasSubstr("Graph dumps"));
  EXPECT_EQ(finding.ops.at(0).opcode, "VIEW");
  EXPECT_EQ(finding.ops.at(0).user_line.brief(), "kernel.py:11");
}

}  // namespace
}  // namespace ptodiag::analyse
