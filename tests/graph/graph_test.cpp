#include "graph/buffers.hpp"
#include "graph/cycles.hpp"
#include "graph/describe.hpp"
#include "graph/history.hpp"
#include "graph/json_slices.hpp"
#include "graph/reader.hpp"
#include "graph/references.hpp"
#include "helpers/generated_run.hpp"
#include "helpers/scratch.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace ptodiag::graph {
namespace {

using test::must;
using test::op_at;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view k_json = R"({"functions": [{
 "func_magicname": "f_5", "funcmagic": 6, "graphtype": 1, "_total_subgraph_count": 1,
 "operations": [
  {"opmagic": 10001, "opcode": "COPY_IN", "ioperands": [8], "ooperands": [22], "subgraphid": 0,
   "attr": [0, 0, 2, 1, [2, 5, 1, "idx", 0, 16], 1, [0, 0], 2, 4, 2, 5, 1, [0, 32], 1, [0, 128], 2, 1, [0, 16], 1, [0, 128]]},
  {"opmagic": 10002, "opcode": "EXP", "ioperands": [22], "ooperands": [23], "subgraphid": 0, "file": "/a b/k.py", "line": 7,
   "op_attr": {"last_use": [0, 1], "IS_CUBE": false}, "tile": {"vec": [16, 128], "cube": [32, 0, 64, 0]}},
  {"opmagic": 10003, "opcode": "ASSEMBLE", "ioperands": [23], "ooperands": [9], "subgraphid": 0,
   "file": "/pypto/function.cpp", "line": 2146, "attr": [0, 2, 16, 0, 0, 0]}],
 "tensors": [
  {"magic": 8, "rawtensor": 7, "shape": [-1, 128], "offset": [0, 0], "nodetype": 1, "mem_type": {"asis": 15, "tobe": 15}},
  {"magic": 9, "rawtensor": 7, "shape": [-1, 128], "offset": [0, 0], "nodetype": 2, "mem_type": {"asis": 15, "tobe": 15}},
  {"magic": 22, "rawtensor": 17, "shape": [16, 128], "offset": [0, 0], "mem_type": {"asis": 0, "tobe": 0},
   "dynvalidshape": [[2, 17, 2, 2, 4, 1, "max_rows", 1, "idx", 0, 16], [0, 128]]},
  {"magic": 23, "rawtensor": 17, "shape": [8, 128], "offset": [8, 0], "mem_type": {"asis": 0, "tobe": 0},
   "mem_id": 17, "mem_range": [0, 8192], "need_alloc": true}],
 "rawtensors": [{"rawmagic": 7, "datatype": 7, "rawshape": [-1, 128], "symbol": "x"},
                {"rawmagic": 17, "datatype": 7, "rawshape": [16, 128]}]}]
})";

constexpr std::string_view k_text = R"(
-------------
Function f_5[6] 895457 DYNAMIC_LOOP_PATH TILE_GRAPH {
  RAWTENSOR[  0] <-1 x 128 x DT_FP32> @7"x"
  RAWTENSOR[  1] <16 x 128 x DT_FP32> @17

  INCAST[  0]  <-1x128xDT_FP32> %8@7#(0) fromSlot[36]
  OUTCAST[  0]  <-1 x 128 x DT_FP32> %9@7#(0) toSlot[37]

  <16x128xDT_FP32 / RUNTIME_Min((max_rows-idx), 16)x128xDT_FP32> %22@17#(0)MEM_UB::MEM_UB = !10001 TILE_COPY_IN(g:0, s:-1) %8@7#(0)MEM_DEVICE_DDR::MEM_DEVICE_DDR shape[4(index),5(index)],rawshape[ 32,128], from offset:[(idx*16),  0] to MEM_UB dynvalidshape:[ 16,128]
  /* /a b/k.py:7:0 */
  /* a comment */
  <8x128xDT_FP32> %23@17(8, 0)#(0)MEM_UB::MEM_UB, Token(t1) = !10002 TILE_EXP(g:0, s:3) %22@17#(0)MEM_UB::MEM_UB #IS_CUBE{0} #last_use{[0, 1]}
  /* /pypto/function.cpp:2146:0 */
  <-1x128xDT_FP32> %9@7#(0)MEM_DEVICE_DDR::MEM_DEVICE_DDR = !10003 TILE_ASSEMBLE(g:0, s:-1) %23@17(8, 0)#(0)MEM_UB::MEM_UB #tokens{t1} from MEM_UB to offset:[ 16,  0]
}
)";

TEST(Reader, ReadsTheSameInSlicesAsWhole) {
  const test::Scratch scratch;
  test::write_run(scratch.path(), test::generated_kernel(1), {});
  const std::string text = must(read_file(Dumps::scan({scratch.path()}).functions().at(0).last().at(0).json));
  const std::string padded = text + std::string(JsonReader::k_padding, ' ');
  const Function whole = must(JsonReader().read({padded.data(), text.size()}));
  for (const std::size_t bytes : {1, 900}) {
    const SlicedDump parts = SlicedDump::of(text, {"operations", "tensors"}, bytes);
    EXPECT_GT(parts.slices.size(), 2);
    EXPECT_THAT(parts.frame, testing::Not(HasSubstr("opmagic")));
    for (const SlicedDump::Slice& slice : parts.slices) {
      EXPECT_TRUE(parse_json("[" + std::string(slice.items) + "]")) << slice.items;
    }
    const Function sliced = must(JsonReader(bytes).read({padded.data(), text.size()}));
    EXPECT_TRUE(sliced.ops == whole.ops && sliced.tensors == whole.tensors);
    EXPECT_FALSE(JsonReader(bytes).read({padded.data(), text.size() / 2}));
  }
}

TEST(Reader, TakesAByteOrderMarkAndNulPadding) {
  const test::Scratch scratch;
  const std::string text = "\xEF\xBB\xBF" + std::string(k_json) + std::string(100, '\0');
  EXPECT_EQ(must(read_graph(scratch.write("f.json", text))).ops().size(), 3);
}

TEST(Reader, ReadsJson) {
  const test::Scratch scratch;
  const Graph graph = must(read_graph(scratch.write("f.json", k_json)));
  EXPECT_EQ(describe(graph, Node::op(10002)), "EXP 10002 (%22 16x128 FP32 UB) -> %23 8x128 FP32 UB");
  EXPECT_EQ(
      graph.op(10001)->transfer,
      (Transfer{Memory::ub, {"(idx*16)", "0"}, {}, {"4(index)", "5(index)"}, {"32", "128"}, {"16", "128"}}));
  EXPECT_EQ(*graph.op(10002)->attribute("last_use"), "[0,1]");
  EXPECT_THAT(graph.op(10002)->cube_tile, ElementsAre(32, 64));
  EXPECT_THAT(graph.tensor(22)->valid_shape, ElementsAre("RUNTIME_Min((max_rows-idx),16)", "128"));
  EXPECT_EQ(graph.tensor(23)->buffer_bytes(), 8192);
  EXPECT_TRUE(graph.tensor(23)->need_alloc);
  for (const Op& op : graph.ops()) {
    EXPECT_EQ(graph.user_line(op).str(), "/a b/k.py:7") << op.label();
  }
}

TEST(Reader, BothFormsGiveTheSameGraphButForWhatOnlyOneHolds) {
  const test::Scratch scratch;
  const Graph json = must(read_graph(scratch.write("f.json", k_json)));
  for (const std::string& content : {std::string(k_text), replace_all(k_text, "\n", "\r\n")}) {
    const Graph text = must(read_graph(scratch.write("f.tifwkgr", content)));
    std::vector<std::string> fields;
    diff(json, text, [&](Change&& change) { fields.push_back(change.field); });
    EXPECT_THAT(fields, ElementsAre("vec_tile", "cube_tile", "scope", "mem_id", "mem_range", "need_alloc"));
    EXPECT_EQ(text.op(10002)->place, json.op(10002)->place);
    EXPECT_EQ(text.function().level, Function::Level::tile);
  }
}

TEST(Reader, SaysWhatIsWrongWithAFile) {
  const test::Scratch scratch;
  EXPECT_THAT(test::error_of(read_graph(scratch.write("a.json", k_json.substr(0, 900)))),
              HasSubstr("truncated: it ends after 900"));
  EXPECT_THAT(test::error_of(read_graph(scratch.write("a.tifwkgr", k_text.substr(0, 900)))),
              HasSubstr("truncated"));
  EXPECT_THAT(test::error_of(read_graph(scratch.write("b.json", ""))), HasSubstr("truncated"));
  EXPECT_THAT(test::error_of(read_graph(scratch.write("c.json", "{\"version\": 1\n}"))),
              HasSubstr("not a graph dump"));
  EXPECT_THAT(test::error_of(read_graph(scratch.path())), HasSubstr(scratch.path().string()));
}

TEST(Reader, CorruptedDumpsAreRefusedOrCanBeChecked) {
  const test::Scratch scratch;
  constexpr std::string_view k_noise = "0123456789-[](),x%@#! \"";
  std::mt19937 random(7);
  Reader reader;
  int accepted = 0;
  for (int round = 0; round < 600; ++round) {
    std::string content(round % 2 == 0 ? k_json : k_text);
    for (int i = 0; i < 3; ++i) {
      content[random() % content.size()] = k_noise[random() % k_noise.size()];
    }
    const fs::path path = scratch.write(round % 2 == 0 ? "f.json" : "f.tifwkgr", content);
    if (const auto graph = reader.read(path)) {
      ++accepted;
      for (const Violation& violation : check(*graph, {Stage::ready})) {
        EXPECT_FALSE(describe(*graph, violation.nodes.at(0)).empty());
      }
    } else {
      EXPECT_THAT(graph.error().message.en, HasSubstr(path.string()));
    }
  }
  EXPECT_GT(accepted, 200);
}

TEST(Dumps, IndexesBothLayoutsByFunctionPassAndPart) {
  const test::Scratch scratch;
  for (const char* file :
       {"Pass_00_DynAttrToStatic/Before_000_DynAttrToStatic_k_x_5_ROOT.json",
        "Pass_00_AutoCast/Before_000_AutoCast_k_x_5.tifwkgr",
        "Pass_00_AutoCast/After_000_AutoCast_k_x_5.json", "Pass_00_AutoCast/After_000_AutoCast_k_x_5.tifwkgr",
        "Pass_00_AutoCast/After_000_AutoCast_TENSOR___entry___12.json",
        "Pass_31_OoOSchedule/After_031_OoOSchedule_k_x_5_Root_.tifwkgr",
        "Pass_31_OoOSchedule/After_031_OoOSchedule_k_x_5_LEAF_program_id_10_99.json",
        "Pass_31_OoOSchedule/After_031_OoOSchedule_k_x_5_LEAF_program_id_02_88.json",
        "Pass_31_OoOSchedule/After_031_OoOSchedule_k_x_5_LEAF_program_id_02_88_OoO_Memory_Trace.json"}) {
    scratch.write(fs::path("old") / file, "");
    const char* strategy = contains(file, "DynAttr") ? "Strategy_01_ExecuteGraph" : "Strategy_00_PVC2_OOO";
    scratch.write(fs::path("new/computation_graph") / strategy / file, "");
  }
  for (const char* layout : {"old", "new"}) {
    const Dumps dumps = Dumps::scan({scratch / layout, scratch / "absent"});
    EXPECT_EQ(dumps.file_count(), 8U);
    EXPECT_EQ(dumps.unfinished_pass()->pass, "DynAttrToStatic");
    const FunctionDumps& function = *dumps.failing_function();
    EXPECT_EQ(dumps.function("k_x_leaf0_11"), &function);
    EXPECT_EQ(function.passes.at(1).name, "OoOSchedule");
    std::vector<std::string> parts;
    for (const Dump& dump : function.pass("oooschedule")->after) {
      parts.push_back(dump.part_name() + dump.hash);
    }
    EXPECT_THAT(parts, ElementsAre("root", "leaf288", "leaf1099"));
  }
}

TEST(Invariants, NoneFiresOnGeneratedHealthyGraphs) {
  Phase phase;
  for (const std::string& pass : test::generated_passes()) {
    phase.stage = parse_enum<Stage>(pass).value_or(phase.stage);
    const Function whole = test::compiled_up_to(test::generated_kernel(3), pass);
    for (const Violation& violation :
         check(Graph(phase.stage >= Stage::split ? test::leaf_of(whole, 1) : whole), phase)) {
      ADD_FAILURE() << pass << ": " << violation.text.en;
    }
  }
}

TEST(Invariants, EachIsStatedAndCanFire) {
  struct Breach {
    std::string_view id;
    const char* pass;
    test::RunPlan::Hook apply;
  };
  const auto out = [](Function& f, int line = 202) -> Tensor& {
    return test::tensor_of(f, op_at(f, line).outputs[0]);
  };
  const std::vector<Breach> breaches{
      {"unique-magics", "ExpandFunction", [&](Function& f) { f.tensors.push_back(f.tensors[0]); }},
      {"op-cycle", "ExpandFunction", [&](Function& f) { op_at(f, 201).inputs = op_at(f, 203).outputs; }},
      {"operand-count", "ExpandFunction", [&](Function& f) { op_at(f, 200).inputs.push_back(1); }},
      {"has-producer", "ExpandFunction", [&](Function& f) { f.ops.pop_back(); }},
      {"has-transfer", "ExpandFunction", [&](Function& f) { op_at(f, 200).transfer->offset.pop_back(); }},
      {"window", "ExpandFunction", [&](Function& f) { out(f).offset[1] = 1; }},
      {"transfer-window", "ExpandFunction", [&](Function& f) { f.ops.back().transfer->offset[0] = "1"; }},
      {"valid-shape", "ExpandFunction", [&](Function& f) { op_at(f, 200).transfer->valid_shape.clear(); }},
      {"valid-shape-fits", "ExpandFunction", [&](Function& f) { out(f).valid_shape[1] = "65"; }},
      {"view-valid-shape", "ExpandFunction", [&](Function& f) { out(f, 200).valid_shape[0] = "1"; }},
      {"operand-shapes", "ExpandFunction", [&](Function& f) { op_at(f, 202).opcode = "A_MUL_B"; }},
      {"operand-dtypes", "ExpandFunction", [&](Function& f) { out(f).dtype = Dtype::bf16; }},
      {"attribute-values", "ExpandFunction",
       [&](Function& f) { op_at(f, 202).attributes = {{"last_use", "[0,1]"}}; }},
      {"has-memory", "AssignMemoryType", [&](Function& f) { out(f).memory_to_be = Memory::l1; }},
      {"operand-memory", "AssignMemoryType", [&](Function& f) { op_at(f, 201).inputs = {1}; }},
      {"lowered-atomics", "ProcessAtomic", [&](Function& f) { op_at(f, 202).opcode = "REDUCE_ACC"; }},
      {"subgraph-ids", "GraphPartition", [&](Function& f) { ++f.subgraph_count; }},
      {"subgraph-cycle", "GraphPartition", [&](Function& f) { f.ops.back().subgraph = 0; }},
      {"one-core", "GraphPartition", [&](Function& f) { op_at(f, 202).opcode = "A_MUL_B"; }},
      {"subgraph-boundary", "IntraSubgraphAdapter", [&](Function& f) { op_at(f, 200).subgraph = 0; }},
      {"lowered-moves", "GenerateMoveOp", [&](Function& f) { op_at(f, 200).opcode = "VIEW"; }},
      {"memory-path", "GenerateMoveOp", [&](Function& f) { out(f, 200).memory = Memory::l0c; }},
      {"memory-ids", "PreGraphProcess", [&](Function& f) { out(f).mem_id = -1; }},
      {"subgraph-order", "PreGraphProcess", [&](Function& f) { op_at(f, 200).subgraph = 2; }},
      {"buffer-reuse", "SubgraphToFunction", [&](Function& f) { out(f, 201).mem_id = out(f, 200).mem_id; }},
      {"alloc-ops", "AddAlloc", [&](Function& f) { std::ranges::reverse(f.ops); }},
      {"one-alloc", "AddAlloc", [&](Function& f) { out(f).mem_id = out(f, 201).mem_id; }},
      {"schedule-order", "OoOSchedule", [&](Function& f) { std::ranges::reverse(f.ops); }},
      {"addresses", "OoOSchedule", [&](Function& f) { out(f).mem_range = {}; }},
      {"no-alloc", "RemoveAlloc", [&](Function& f) { op_at(f, 201).opcode = "UB_ALLOC"; }},
      {"sync-pairs", "InsertSync",
       [&](Function& f) { std::erase_if(f.ops, [](const Op& op) { return op.opcode == "SYNC_DST"; }); }},
      {"hazards", "InsertSync",
       [&](Function& f) {
         std::erase_if(f.ops, [](const Op& op) { return op.opcode.starts_with("SYNC"); });
       }},
      {"need-alloc", "CodegenPreproc", [&](Function& f) { out(f).need_alloc = false; }},
  };
  for (const Invariant& invariant : all_invariants()) {
    const auto breach = std::ranges::find(breaches, invariant.id, &Breach::id);
    ASSERT_NE(breach, breaches.end()) << invariant.id;
    EXPECT_THAT(invariant.rule().zh, HasSubstr("。"));
    Function function = test::compiled_up_to(test::generated_kernel(3), breach->pass);
    breach->apply(function);
    const Stage stage = parse_enum<Stage>(breach->pass).value();
    const auto found = check(Graph(stage >= Stage::split ? test::leaf_of(function, 1) : function), {stage});
    EXPECT_THAT(found, Contains(testing::Field(&Violation::invariant, &invariant))) << invariant.id;
  }
}

TEST(Cycles, LongChainsAndWideTensorsStayLinear) {
  constexpr int k_ops = 50'000;
  Function chain;
  Function fan{.tensors = {{.magic = 0}}};
  for (int i = 0; i < k_ops; ++i) {
    chain.ops.push_back({.magic = i, .inputs = {i}, .outputs = {(i + 1) % k_ops}});
    chain.tensors.push_back({.magic = i});
    fan.ops.push_back({.magic = i, .subgraph = i});
    (i % 2 == 0 ? fan.ops.back().inputs : fan.ops.back().outputs).push_back(0);
  }
  EXPECT_EQ(find_op_cycle(Graph(chain)).size(), k_ops);
  EXPECT_THAT(find_op_cycle(Graph(fan)), IsEmpty());
  EXPECT_THAT(find_subgraph_cycle(Graph(fan)), IsEmpty());
}

TEST(Diff, GrowthUpToAnAlignedSizeIsPadding) {
  const auto is_unexpected = [](const Shape& from, const Shape& to) {
    const auto with = [](const Shape& shape) {
      return Graph({.tensors = {{.raw_shape = shape, .dtype = Dtype::fp32}}});
    };
    return diff_node(with(from), with(to), Node::tensor(0)).at(0).is_unexpected_of("PadLocalBuffer");
  };
  EXPECT_FALSE(is_unexpected({4096, 1}, {4096, 8}));
  EXPECT_FALSE(is_unexpected({3, 100}, {16, 128}));
  EXPECT_TRUE(is_unexpected({16, 128}, {16, 136}));
  EXPECT_TRUE(is_unexpected({16, 100}, {16, 96}));
}

TEST(Diff, ALatePassMayNameAnOffsetButNotMoveIt) {
  const auto is_unexpected = [](const Op& from, const Op& to, const char* pass) {
    return diff_node(Graph({.ops = {from}}), Graph({.ops = {to}}), Node::op(0)).at(0).is_unexpected_of(pass);
  };
  const auto copy = [](const char* offset) {
    return Op{.opcode = "COPY_IN", .transfer = Transfer{.offset = {offset}}};
  };
  EXPECT_FALSE(is_unexpected(copy("64"), copy("sym_3"), "InferDynShape"));
  EXPECT_TRUE(is_unexpected(copy("64"), copy("0"), "InferDynShape"));
  EXPECT_FALSE(is_unexpected(copy("64"), copy("0"), "PreGraphProcess"));
  const auto scaling = [](const char* by) { return Op{.opcode = "MULS", .attributes = {{"SCALAR", by}}}; };
  EXPECT_TRUE(is_unexpected(scaling("2"), scaling("3"), "OoOSchedule"));
}

TEST(Buffers, AreLiveFromTheirFirstUseToTheirLast) {
  Function function = test::compiled_up_to(test::generated_kernel(3), "AddAlloc");
  const Op add = op_at(function, 202);
  const Graph graph(function);
  std::set<int> live;
  for (const Buffer& buffer : live_buffers(graph, *graph.op(add.magic))) {
    live.insert(buffer.tensors.front()->magic);
  }
  EXPECT_EQ(live, (std::set{add.inputs[0], add.inputs[1], add.outputs[0]}));
}

class Compiled : public testing::Test {
protected:
  test::Scratch m_scratch;
  Function m_function = test::write_run(m_scratch.path(), test::generated_kernel(3), {});
  Dumps m_dumps = Dumps::scan({m_scratch.path()});
};

TEST_F(Compiled, NumbersInAnErrorResolveByTheWordBeforeThem) {
  const State state = must(load_state(DumpPoint::last_of(m_dumps.functions().at(0))));
  const Op add = op_at(m_function, 202);
  const Tensor sum = test::tensor_of(m_function, add.outputs[0]);
  const NodeId op{1, Node::op(add.magic)};
  const NodeId tensor{1, Node::tensor(sum.magic)};
  const auto resolve = [&](const char* text) {
    return References(fill(text, {{"op", add.magic},
                                  {"magic", sum.magic},
                                  {"raw", sum.raw},
                                  {"start", sum.mem_range.start},
                                  {"end", sum.mem_range.end}})
                          .en)
        .resolve(state);
  };
  EXPECT_THAT(resolve("ADD[{op}] Tensor[{raw}] is missing Alloc."), ElementsAre(op, tensor));
  EXPECT_THAT(resolve("op[{op}] output tensor[1] dim[0] overflow"), ElementsAre(op));
  EXPECT_THAT(resolve("Operation (opmagic: {op}) is not in any subgraph"), ElementsAre(op));
  EXPECT_THAT(resolve("Tensor[{magic}] bufRefCount"), ElementsAre(tensor));
  EXPECT_THAT(resolve("<buf_type=UB, range_start={start}, range_end={end}>"), ElementsAre(tensor));
  EXPECT_THAT(resolve("size [{op}] exceeds the limit {magic}"), IsEmpty());
  EXPECT_THAT(resolve("[FuncMagic:11][OpMagic:{op}]"), IsEmpty());
  EXPECT_THAT(resolve("MUL[{op}] in another leaf"), IsEmpty());
  EXPECT_EQ(References("Color [2] has cycle").resolve_subgraphs(state).at(0).leaf, 2);
  EXPECT_TRUE(References("GetLastUse error").mentions("last_use"));
  EXPECT_FALSE(References("the axis is wrong").mentions("op_attr_AXIS"));
}

TEST_F(Compiled, AWalkParsesOnlyWhatChangedAndListsANodesHistory) {
  History history({k_main, Node::tensor(op_at(m_function, 202).outputs[0])});
  std::vector<std::string> idle_passes;
  State later;
  const auto visit = [&](const State& earlier) {
    if (!later.pieces.empty()) {
      history.record(earlier, later);
      if (is_unchanged(earlier, later)) {
        idle_passes.push_back(pass_names(earlier, later));
      }
    }
    later = earlier;
  };
  EXPECT_THAT(must(walk_back(m_dumps.functions().at(0), visit, Context())), IsEmpty());
  EXPECT_THAT(idle_passes, testing::IsSupersetOf({"RemoveAlloc", "DuplicateOp"}));
  EXPECT_THAT(idle_passes, testing::Not(Contains("AddAlloc")));
  std::vector<std::string> events;
  for (const Event& event : history.events()) {
    events.push_back(event.pass + " " + event.change.field);
  }
  EXPECT_THAT(events,
              ElementsAre("ExpandFunction producers", "AssignMemoryType memory", "PreGraphProcess mem_id",
                          "OoOSchedule mem_range", "CodegenPreproc need_alloc"));
}

TEST_F(Compiled, AWalkStopsWhenCancelled) {
  Context context;
  context.cancel();
  EXPECT_EQ(walk_back(
                m_dumps.functions().at(0), [](const State&) {}, context)
                .error()
                .kind,
            Error::Kind::cancelled);
}

TEST(Reader, TheTwoFp8TypesChangedNumbersAfterVersion020) {
  const test::Scratch scratch;
  const std::string now = replace_all(k_json, R"("datatype": 7)", R"("datatype": 17)");
  const std::string then = replace_all(now, R"("rawtensors")", R"("_sg_pg_upperbound": 1, "rawtensors")");
  EXPECT_EQ(must(read_graph(scratch.write("now.json", now))).tensor(23)->dtype, Dtype::fp8_e4m3);
  EXPECT_EQ(must(read_graph(scratch.write("then.json", then))).tensor(23)->dtype, Dtype::fp8_e5m2);
}

}  // namespace
}  // namespace ptodiag::graph
