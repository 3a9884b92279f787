#include "graph/provenance.hpp"

#include "helpers/generated_run.hpp"

#include <gmock/gmock.h>

namespace ptodiag::graph {
namespace {

using test::op_at;

/// out = a @ b, with K in one piece or in two.
Function product(bool is_split, const char* turns_right = "false") {
  Function function;
  const auto tensor = [&](Shape shape, Tensor::Role role = {}, const char* symbol = "") {
    const int magic = static_cast<int>(function.tensors.size());
    function.tensors.push_back(
        {.magic = magic, .role = role, .shape = std::move(shape), .offset = {0, 0}, .symbol = symbol});
    return magic;
  };
  const auto add = [&](const char* opcode, std::vector<int> inputs, int output) -> Op& {
    return function.ops.emplace_back(
        Op{.magic = 100 + output, .opcode = opcode, .inputs = std::move(inputs), .outputs = {output}});
  };
  const auto view = [&](int source, Shape shape, Extents offset) {
    const int part = tensor(std::move(shape));
    add("VIEW", {source}, part).transfer = {.offset = std::move(offset)};
    return part;
  };
  const int a = tensor({8, 8}, Tensor::Role::incast, "a");
  const int b = tensor({8, 8}, Tensor::Role::incast, "b");
  const int out = tensor({8, 8}, Tensor::Role::outcast, "out");
  if (!is_split) {
    add("A_MUL_B", {a, b}, out).attributes = {{"op_attr_trans_b", turns_right}};
    return function;
  }
  const int half = tensor({8, 8});
  add("A_MUL_B", {view(a, {8, 4}, {"0", "0"}), view(b, {4, 8}, {"0", "0"})}, half);
  add("A_MULACC_B", {view(a, {8, 4}, {"0", "4"}), view(b, {4, 8}, {"4", "0"}), half}, out);
  return function;
}

TEST(Provenance, SplittingKChangesNothingAndATransposeDoes) {
  const ProvenanceCheck split = compare_provenance(Graph(product(false)), Graph(product(true)));
  EXPECT_GT(split.compared, 0);
  EXPECT_FALSE(split.divergence);
  EXPECT_TRUE(compare_provenance(Graph(product(false, "true")), Graph(product(true))).divergence);
}

TEST(Provenance, EachKindOfSlipShowsInEveryKernel) {
  const std::vector<test::RunPlan::Hook> slips{
      [](Function& f) { op_at(f, 202).inputs[1] = op_at(f, 202).inputs[0]; },
      [](Function& f) { op_at(f, 201).opcode = "SQRT"; },
      [](Function& f) { op_at(f, 200).transfer->dynamic_offset[1] = "1"; },
      [](Function& f) { op_at(f, 200).transfer->valid_shape[0] = "1"; },
      [](Function& f) { op_at(f, 201).attributes.push_back({"SCALAR", "2"}); }};
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Function kernel = test::compiled_up_to(test::generated_kernel(seed), "ExpandFunction");
    EXPECT_FALSE(compare_provenance(Graph(kernel), Graph(test::compiled_up_to(test::generated_kernel(seed),
                                                                              "GenerateMoveOp")))
                     .divergence)
        << seed;
    for (const auto& slip : slips) {
      Function damaged = kernel;
      slip(damaged);
      EXPECT_TRUE(compare_provenance(Graph(kernel), Graph(damaged)).divergence)
          << seed << " " << &slip - slips.data();
    }
  }
}

TEST(Scalars, AreWorkedOutOrGivenUp) {
  const Scenario scenario{.index = 2, .length = 45};
  EXPECT_EQ(evaluate({"7", "RUNTIME_Min((RUNTIME_GetInputShapeDim(ARG_x,0)-(loop_idx_1*16)),16)"}, scenario),
            (Shape{7, 13}));
  for (const std::string& bad : {std::string("(1+"), std::string("(4/0)"), std::string(100'000, '(')}) {
    EXPECT_FALSE(evaluate({bad}, scenario)) << bad.substr(0, 9);
  }
}

}  // namespace
}  // namespace ptodiag::graph
