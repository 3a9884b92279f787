#include "analyse/analysers.hpp"
#include "analyse/script/read_kernel.hpp"
#include "analysed.hpp"
#include "helpers/scratch.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::analyse {
namespace {

using knowledge::Component;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A kernel and its failure. The decorator is line 2, the parameters line 3, and the body starts at line 4.
class Mistake {
public:
  /// In `parameters`, "x: [64, 64] FP32" stands for the whole annotation.
  Mistake(std::string_view parameters, const std::vector<std::string>& body,
          const std::string& options = "") {
    static const Pattern annotation(R"((\[[^\]]*\]) (\w+))");
    const std::string declared = annotation.replace_all(parameters, R"(pypto.Tensor(\1, pypto.DT_\2))");
    m_run.files.scripts = {
        m_folder.write("k.py", "import pypto\n@pypto.frontend.jit(" + options + ")\ndef kernel(" +
                                   replace_all(declared, ") NZ", ", format=pypto.TileOpFormat.TILEOP_NZ)") +
                                   "):\n    " + join(body, "\n    ") + "\nkernel(*tensors)\n")};
    finding.component = Component::frontend;
  }

  /// Replaces `from` throughout the script.
  Mistake& written_with(std::string_view from, std::string_view to) {
    m_folder.write("k.py", replace_all(test::must(read_text(m_run.files.scripts[0], 4096)), from, to));
    return *this;
  }

  /// The failure's traceback ends at `line`, in a script that was recorded on another machine.
  Mistake& raised_at(int line, std::string code = "") {
    finding.traceback = {{{"/elsewhere/k.py", line}, "", std::move(code)},
                         {{"/venv/site-packages/pypto/op/math.py", 9}, "add", ""}};
    return *this;
  }

  Mistake& in_pass(std::string pass, const std::string& detail = "") {
    finding.component = Component::pass;
    finding.pass = std::move(pass);
    finding.cascade = {{.message = detail}};
    return *this;
  }

  Mistake& crashes_in(const std::string& pass) {
    finding.mode = FailureMode::crash;
    earlier = {{.basis = Basis::elimination, .suspect = {knowledge::Fault::compiler, pass}}};
    return in_pass(pass).says("segment fault !!!");
  }

  Mistake& beside(const std::string& name, const std::string& text) {
    m_run.files.scripts.push_back(m_folder.write(name, text));
    return *this;
  }

  Mistake& without_script() {
    m_run.files.scripts.clear();
    return *this;
  }

  Mistake& says(const std::string& message) {
    static const auto book = test::must(knowledge::RuleBook::load());
    const auto match = book.match(message).value_or(knowledge::RuleMatch());
    finding.message = message;
    finding.facts = match.facts;
    finding.rule_id = match.rule != nullptr ? match.rule->id : "";
    finding.method = match.method;
    finding = analysed(finding, Run(m_run), {trace_user_code}, earlier, match.rule);
    return *this;
  }

  std::vector<int> lines() const {
    std::vector<int> numbers;
    std::ranges::transform(finding.user_code, std::back_inserter(numbers),
                           [](auto& l) { return l.place.line; });
    return numbers;
  }

  std::string fix() const { return finding.fixes.empty() ? "" : finding.fixes[0].text.en; }
  std::string state() const { return finding.chain.state.text.en; }

  /// The lines as the first fix leaves them, each after its number.
  std::string edits() const {
    std::vector<std::string> after;
    for (const Edit& edit : finding.fixes.empty() ? std::vector<Edit>() : finding.fixes[0].edits) {
      after.push_back(std::to_string(edit.place.line) + ": " + std::string(trim(edit.after)));
    }
    return join(after, "\n");
  }

  /// The values of the checklist's rows with that outcome.
  std::vector<std::string> checklist(std::string_view outcome = "BROKEN") const {
    std::vector<std::string> values;
    for (const std::vector<Text>& row : finding.details.at(0).table) {
      if (row[2].en == outcome) {
        values.push_back(row[1].en);
      }
    }
    return values;
  }

  Finding finding;
  Claims earlier;

private:
  test::Scratch m_folder;
  run::Capture m_run;
};

constexpr std::string_view k_vectors = "x: [256, 256] FP32, out: [256, 256] FP32";
constexpr std::string_view k_matrices = "a: [256, 512] FP16, b: [512, 256] FP16, out: [256, 256] FP32";
constexpr const char* k_tile = "pypto.set_vec_tile_shapes(32, 32)";
constexpr const char* k_cube = "pypto.set_cube_tile_shapes([64, 64], [64, 64], [64, 64])";
constexpr const char* k_product = "out[:] = pypto.matmul(a, b, pypto.DT_FP32)";
constexpr const char* k_ub_full = "Alloc tensor [4] size [262144] exceeds MEM_UB size [196608]!";

TEST(UserLine, IsTheBranchThatTestsATensor) {
  Mistake mistake(k_vectors,
                  {"if x.shape[0] > 4:", "    y = x * 2", "if pypto.sum(x, -1) > 1:", "    out[:] = y"});
  mistake.says("TypeError: Test condition must be a symbolic scalar or boolean, but got Tensor.");
  EXPECT_THAT(mistake.lines(), ElementsAre(6));
}

TEST(UserLine, IsTheOnlyLineOfAnImportedModuleThatSetsTheOption) {
  const auto lines_for = [](const std::string& module, const std::string& text) {
    return Mistake(k_vectors, {k_tile}, "pass_options=presets.FAST")
        .beside(module, text)
        .says("TypeError: set_pass_options() got an unexpected keyword argument 'reuse_mode'")
        .lines();
  };
  const std::string fast = "\n\n\n\n\n\nFAST = {'reuse_mode': 2}\n";
  EXPECT_THAT(lines_for("presets.py", fast), ElementsAre(7));
  EXPECT_THAT(lines_for("presets.py", fast + "SLOW = {'reuse_mode': 1}\n"), IsEmpty());
  EXPECT_THAT(lines_for("unrelated.py", fast), IsEmpty());
}

TEST(UserLine, IsTheStatementThatTheParserRejectsWithoutALine) {
  const auto lines_for = [](const std::string& message) {
    return Mistake(k_vectors, {"for i in pypto.loop(4):", "    for j in range(2):", "        break",
                               "    if i > 1:", "        break",
                               "for i, k in pypto.loop_unroll(8):", "    out[:] = x + bias",
                               "for i in pypto.loop_unroll(8):", "    import math", "return out"})
        .says(message)
        .lines();
  };
  const std::string rejected = "Unsupported syntax <class 'ast.";
  EXPECT_THAT(lines_for(rejected + "Break'>: break is not supported in pypto.loop"), ElementsAre(8));
  EXPECT_THAT(lines_for(rejected + "For'>: pypto.loop_unroll must unpack exactly two"), ElementsAre(11));
  EXPECT_THAT(lines_for(rejected + "Import'>"), ElementsAre(12));
  EXPECT_THAT(lines_for(rejected + "Return'>: return statement in entry point"), ElementsAre(13));
  EXPECT_THAT(lines_for("NameError: name 'bias' is not defined"), ElementsAre(10));
}

TEST(UserLine, ARemovedOptionIsNotTakenForAMisspellingOfItsOpposite) {
  Mistake mistake(k_vectors, {k_tile}, R"(pass_options={"pg_upper_bound": 9})");
  mistake.says("set_pass_options() got an unexpected keyword argument 'pg_upper_bound'");
  EXPECT_THAT(mistake.lines(), ElementsAre(2));
  EXPECT_EQ(mistake.edits(), "2: @pypto.frontend.jit(pass_options={})");
}

TEST(UserLine, IsTheInnermostFrameOutsideLibraries) {
  Mistake mistake(k_vectors, {k_tile, "out[:] = x + y"});
  EXPECT_THAT(mistake.raised_at(5).says("NameError: y").lines(), ElementsAre(5));
  EXPECT_EQ(mistake.finding.user_code[0].code, "out[:] = x + y");
}

TEST(UserLine, IsQuotedFromTheTracebackWhenTheScriptIsAbsentOrChanged) {
  Mistake absent(k_vectors, {"out[:] = x + x"});
  Mistake changed(k_vectors, {"out[:] = x + x"});
  for (Mistake* mistake : {&absent.without_script(), &changed}) {
    mistake->raised_at(4, "out[:] = x * x").says("op [MUL]tile shape not set");
    EXPECT_EQ(mistake->finding.user_code.at(0).code, "out[:] = x * x");
    EXPECT_EQ(mistake->edits(), "");
    EXPECT_THAT(mistake->finding.missing.at(0).what.en, HasSubstr("k.py"));
  }
}

TEST(UserLine, CorrectCodeIsNotChangedForACompilerBug) {
  Mistake mistake(k_vectors, {"pypto.set_vec_tile_shapes(64, 256)", "out[:] = x + x"});
  mistake.earlier = {{.basis = Basis::invariant, .suspect = {knowledge::Fault::compiler, "PadLocalBuffer"}}};
  mistake.earlier[0].ops = {{10001, "ADD", {"/elsewhere/k.py", 5}}};
  EXPECT_THAT(mistake.in_pass("OoOSchedule").says(k_ub_full).finding.fixes, IsEmpty());
  EXPECT_THAT(mistake.lines(), ElementsAre(5));

  Mistake crash(k_matrices, {k_cube, k_product}, R"(pass_options={"cube_nbuffer_setting": {-1: 2}})");
  EXPECT_THAT(crash.crashes_in("L1CopyInReuseMerge").finding.fixes, IsEmpty());
  EXPECT_THAT(crash.lines(), ElementsAre(2)) << "the option that the pass reads";
}

TEST(UserLine, LooksBeyondTheNeighboursLineThatAnOpBorrows) {
  Mistake mistake("x: [64, 8] FP32, total: [32, 8] FP32",
                  {k_tile, "y = x * 2", "pypto.atomic_add(y, [0, 0], total)"});
  mistake.earlier = {{.ops = {{1, "ATOMIC_RMW", {"/elsewhere/k.py", 5}}}}};
  EXPECT_EQ(mistake.says("Op[1] output shape[0]=32 less than input shape[0]=64").lines().at(0), 6);
}

TEST(UserLine, LiesInAHelperOfTheSameScript) {
  Mistake mistake(k_vectors, {"out[:] = doubled(x)"});
  mistake.written_with("kernel(*tensors)", "def doubled(a):\n    return a + a")
      .in_pass("ExpandFunction")
      .says("Operation: ADD. Tile shape size 0 is not matched the output shape size 2.");
  EXPECT_EQ(mistake.edits(), "6: pypto.set_vec_tile_shapes(64, 256)\n    return a + a");
}

TEST(UserLine, EndsInAHelperThatCallsItself) {
  Mistake mistake(k_vectors, {});
  mistake.written_with("kernel(*tensors)", "def again(a):\n    again(a)\n    return pypto.exp(a)");
  EXPECT_THAT(mistake.raised_at(7).says("op [EXP]tile shape not set").lines(), ElementsAre(7));
}

TEST(UserLine, IsKernelCodeUnderAnyNameForPypto) {
  Mistake mistake(k_vectors, {"out[:] = pypto.exp(x)"});
  mistake.written_with("@pypto.frontend.jit()", "").written_with("pypto.", "pt.");
  mistake.written_with("import pypto", "import torch, pypto as pt").raised_at(4);
  EXPECT_THAT(mistake.says("op [EXP]tile shape not set").edits(), HasSubstr("pt.set_vec_tile_shapes("));
}

TEST(VectorFix, ReadsAnnotationsInSquareBrackets) {
  Mistake mistake("x: pypto.Tensor[[8, 64], pypto.DT_FP32]", {"y = x + x"});
  EXPECT_THAT(mistake.says("op [ADD]tile shape not set").edits(), HasSubstr("set_vec_tile_shapes(8, 64)"));
}

TEST(VectorFix, ChangesTheBranchThatIsWrong) {
  Mistake mistake(k_vectors, {"if flat:", "    pypto.set_vec_tile_shapes(64)",
                              "else:", std::string("    ") + k_tile, "out[:] = x + x"});
  EXPECT_EQ(mistake.says("Tile shape size 1 is not matched the output shape size 2.").edits(),
            "5: pypto.set_vec_tile_shapes(256, 64)");
}

TEST(VectorFix, ShrinksATileThatIsSetElsewhere) {
  Mistake mistake(k_vectors, {"set_tile()", "out[:] = x + x"});
  mistake.in_pass("OoOSchedule", "op: ADD[9] | inputs: { } | outputs: { <256 x 256 x DT_FP32> }");
  EXPECT_THAT(mistake.says(k_ub_full).fix(), HasSubstr("set_vec_tile_shapes(64, 256)"));
}

TEST(VectorFix, FollowsTheCompiledDtypeAndAllOperands) {
  Mistake mistake("x: [256, 256] BF16, out: [256, 256] BF16",
                  {"COLS = 2 * 128", "pypto.set_vec_tile_shapes(128, COLS)", "y = x * x", "out[:] = y + x"});
  mistake
      .in_pass(
          "OoOSchedule",
          "op: MUL[7] | inputs: { <128 x 256 x DT_FP32> @1, <128 x 256 x DT_FP32> @2 } | outputs: { <128 x "
          "256 x DT_FP32> @3}")
      .says("OP MUL[7] in/output total size [262144] exceeds MEM_UB size [196608]!");
  EXPECT_EQ(
      mistake.state(),
      "Line 5 gives 128x256 tiles; AutoCast widens them from BF16 to FP32; MUL on line 6 then needs 262144 "
      "bytes of a 196608-byte UB.");
  EXPECT_EQ(mistake.edits(), "5: pypto.set_vec_tile_shapes(64, COLS)");
  EXPECT_THAT(mistake.lines(), ElementsAre(5, 6));
}

TEST(VectorFix, SplitsALongRowOnABlockBoundary) {
  Mistake mistake("x: [1, 65536] FP32, out: [1, 65536] FP32",
                  {"pypto.set_vec_tile_shapes(1, 65536)", "out[:] = x + x"});
  EXPECT_EQ(mistake.in_pass("OoOSchedule").says(k_ub_full).edits(), "4: pypto.set_vec_tile_shapes(1, 16384)");
}

TEST(VectorFix, WorksFromTheLogAlone) {
  Mistake mistake("", {});
  mistake.without_script()
      .in_pass("OoOSchedule",
               "op: COPY_IN[9] | inputs: { <64 x 2048 x DT_FP32> } | outputs: { <32 x 2048 x DT_FP32> }")
      .says(k_ub_full);
  EXPECT_THAT(mistake.fix(), HasSubstr("set_vec_tile_shapes(8, 2048)"));
}

TEST(VectorFix, SetsATileBeforeTheOpThatTheMessageNames) {
  Mistake mistake(k_matrices, {k_cube, "y = pypto.matmul(a, b, pypto.DT_FP32)", "out[:] = y + y"});
  mistake.in_pass("ExpandFunction")
      .says("Operation: ADD. Tile shape size 0 is not matched the output shape size 2.");
  EXPECT_EQ(mistake.edits(), "6: pypto.set_vec_tile_shapes(64, 256)\n    out[:] = y + y");
}

TEST(VectorFix, GivesATileTheTensorsRank) {
  const std::string message = "Tile shape size 1 is not matched the output shape size 2.";
  EXPECT_EQ(Mistake(k_vectors, {"pypto.set_vec_tile_shapes(64)", "out[:] = x + x"}).says(message).edits(),
            "4: pypto.set_vec_tile_shapes(256, 64)");
  EXPECT_EQ(Mistake("x: [64] FP32, out: [2, 32] FP32",
                    {"pypto.set_vec_tile_shapes(32)", "y = x + x", "out[:] = y.reshape([2, 32]) * 2"})
                .says(message)
                .edits(),
            "6: pypto.set_vec_tile_shapes(2, 32)\n    out[:] = y.reshape([2, 32]) * 2")
      << "line 5 still needs the old tile";
}

TEST(VectorFix, AlignsTheLastAxisForTheDtype) {
  Mistake mistake("x: [64, 128] FP16",
                  {"pypto.set_vec_tile_shapes(32,", "    20)", "y = pypto.sum(x, -1, True)"});
  EXPECT_EQ(mistake.raised_at(6).says("Reduce op: the tileShape of last axis need to 32Byte align!").edits(),
            "5: 32)");
}

TEST(OptionFix, UsesTheRangeInTheMessage) {
  Mistake mistake(k_vectors, {}, R"(pass_options={"vec_nbuffer_setting": {-3: 2}})");
  mistake.says(
      "pass.vec_nbuffer_setting: {{-3, 2}}\nits value doesn't within the value range. Range: {[-2, 9], [0, "
      "9]}");
  EXPECT_THAT(mistake.edits(), HasSubstr("{-1: 2}"));
  EXPECT_THAT(mistake.state(), AllOf(HasSubstr("-2"), HasSubstr("9")));
}

TEST(OptionFix, CorrectsASpelling) {
  Mistake mistake(k_vectors, {"pypto.set_pass_options(vec_nbufer_setting={})"});
  EXPECT_EQ(
      mistake.says("TypeError: set_pass_options() got an unexpected keyword argument 'vec_nbufer_setting'")
          .edits(),
      "4: pypto.set_pass_options(vec_nbuffer_setting={})");
}

TEST(ScopeFix, MatchesFlagsAndSeparatesCores) {
  EXPECT_EQ(
      Mistake(k_vectors, {"pypto.set_pass_options(sg_set_scope=(2, True, False))", "y = x + x",
                          "pypto.set_pass_options(sg_set_scope=2)", "out[:] = y + y"})
          .says("Op ADD[1]: scopeId=2 has conflicting allowParallelMerge or allowCrossScopeMerge settings.")
          .edits(),
      "6: pypto.set_pass_options(sg_set_scope=(2, True, False))");
  EXPECT_EQ(Mistake(k_matrices, {"pypto.set_pass_options(sg_set_scope=3)",
                                 "y = pypto.matmul(a, b, pypto.DT_FP32)", "out[:] = y.exp()"})
                .says("Cannot mix cube and vector op on a CV separate platform, scopeId=3")
                .edits(),
            "6: pypto.set_pass_options(sg_set_scope=-1)\n    out[:] = y.exp()");
}

TEST(CrashFix, FindsTheMistakeThatPyptoDidNotCheck) {
  EXPECT_THAT(
      Mistake(k_matrices, {R"(pypto.set_pass_options(cube_nbuffer_setting={"QK": 0}))", k_cube, k_product})
          .crashes_in("L1CopyInReuseMerge")
          .edits(),
      HasSubstr(R"({"QK": 1})"));
  EXPECT_THAT(Mistake(k_vectors, {k_tile, "y = pypto.reshape(x, [512, 256], inplace=True)"})
                  .crashes_in("ReplaceTensor")
                  .fix(),
              HasSubstr("[256, 256]"));
  EXPECT_THAT(Mistake("x: [64, 64] INT8", {"y = pypto.view(x, dtype=pypto.DT_FP32)"})
                  .crashes_in("InferMemoryConflict")
                  .edits(),
              HasSubstr("set_vec_tile_shapes(64, 64)"));
}

TEST(CrashFix, BlamesNoPassForTheUsersMistake) {
  Mistake mistake(k_matrices, {k_cube, k_product}, R"(pass_options={"cube_nbuffer_setting": {-1: 0}})");
  EXPECT_EQ(mistake.crashes_in("L1CopyInReuseMerge").finding.culprit_pass, "");
  EXPECT_EQ(mistake.finding.fault, knowledge::Fault::user);
}

TEST(CrashFix, KeepsTheCulpritUnlessTheMistakeIsCertain) {
  const auto culprit = [](const std::string& pass, const std::vector<std::string>& body) {
    return Mistake(k_vectors, body).crashes_in(pass).finding.culprit_pass;
  };
  const std::string flat = "    pypto.set_vec_tile_shapes(64)";
  EXPECT_EQ(culprit("AutoCast", {"y = x + x"}), "");
  EXPECT_EQ(culprit("GenerateMoveOp", {"y = x + x"}), "GenerateMoveOp") << "it had a tile to get this far";
  EXPECT_EQ(culprit("AutoCast", {"imported()", "y = x + x"}), "AutoCast");
  EXPECT_EQ(culprit("AutoCast", {"if a:", flat, "else:", flat, "y = x + x"}), "");
  EXPECT_EQ(culprit("AutoCast", {"if a:", std::string("    ") + k_tile, "else:", flat, "y = x + x"}),
            "AutoCast");
  EXPECT_EQ(culprit("AutoCast", {k_tile, "s = [4, 256]", "s[0] = 256", "y = x.reshape(s)"}), "AutoCast");
}

TEST(CrashFix, CountsTheElementsOfASlice) {
  const auto state_for = [](const std::string& indices) {
    return Mistake("x: [4, 8, 128] FP32", {"y = x[" + indices + "].reshape([7])"})
        .crashes_in("SplitReshape")
        .state();
  };
  EXPECT_THAT(state_for("..., 0:64"), HasSubstr("[4, 8, 64]"));
  EXPECT_THAT(state_for(":2, ..., 3"), HasSubstr("[2, 8]"));
  EXPECT_THAT(state_for("1:, ..."), HasSubstr("[3, 8, 128]"));
  EXPECT_EQ(state_for("None, 0:2"), "");
}

TEST(OperandFix, UsesOnlyCastsThatExist) {
  const auto assembled = [](const std::string& from, const std::string& to) {
    return Mistake("x: [8, 32] " + from + ", y: [8, 32] " + to, {k_tile, "pypto.assemble(x, [0, 0], y)"})
        .raised_at(5)
        .says("Assemble: src and dest requires same dtype")
        .fix();
  };
  EXPECT_THAT(assembled("BF16", "FP16"),
              HasSubstr("write pypto.cast(pypto.cast(x, pypto.DT_FP32), pypto.DT_FP16)."));
  EXPECT_THAT(assembled("INT8", "FP32"),
              HasSubstr("write pypto.cast(pypto.cast(x, pypto.DT_FP16), pypto.DT_FP32)."));
  EXPECT_THAT(assembled("UINT32", "FP32"), HasSubstr("declare x as pypto.DT_FP32"));
}

TEST(OperandFix, NamesOnlyADtypeThatTheOpTakes) {
  const auto fix_for = [](const std::string& dtype, const std::string& call, const std::string& opcode) {
    return Mistake("x: [8, 32] " + dtype, {k_tile, "y = pypto." + call})
        .raised_at(5)
        .says("Data type DT_" + dtype + " is not in supported types for op: " + opcode)
        .fix();
  };
  EXPECT_THAT(fix_for("INT64", "exp(x)", "Exp"), HasSubstr("DT_FP32"));
  EXPECT_THAT(fix_for("FP16", "bitwise_and(x, x)", "BITWISEAND"), HasSubstr("DT_INT32"));
  EXPECT_EQ(fix_for("FP16", "bitwise_left_shift(x, 1)", "BitwiseLeftShift"), "");
}

TEST(OperandFix, KeepsAnAxisOnlyWhereThatHelps) {
  const std::string message = "shape not support binary operation";
  EXPECT_EQ(
      Mistake(k_vectors, {k_tile, "s = x.amax(-1, False)", "y = x - s"}).raised_at(6).says(message).edits(),
      "5: s = x.amax(-1, True)");
  Mistake kept("x: [8, 32] FP32, z: [2, 8, 32] FP32", {k_tile, "s = pypto.amax(x, -1, True)", "y = z - s"});
  EXPECT_THAT(kept.raised_at(6).says(message).fix(), HasSubstr(".unsqueeze(0)"));
}

TEST(OperandFix, CastsToTheWiderTypeOrToTheDestination) {
  const std::string_view parameters = "x: [8, 32] FP32, h: [8, 32] FP16";
  EXPECT_EQ(Mistake(parameters, {k_tile, "y = (h * h) + x"})
                .raised_at(5)
                .says("Tensor data type inconsistent")
                .edits(),
            "5: y = pypto.cast((h * h), pypto.DT_FP32) + x");
  EXPECT_EQ(Mistake(parameters, {k_tile, "pypto.assemble(x, [0, 0], h)"})
                .raised_at(5)
                .says("Assemble: src and dest requires same dtype")
                .edits(),
            "5: pypto.assemble(pypto.cast(x, pypto.DT_FP16), [0, 0], h)");
}

TEST(OperandFix, NamesASupportedDtype) {
  Mistake mistake("x: [8, 32] INT64", {k_tile, "y = x + 1"});
  EXPECT_THAT(mistake.raised_at(5).says("Data type DT_INT64 is not in supported types for op: ADD").fix(),
              HasSubstr("declare x as pypto.DT_INT32"));
}

TEST(OperandFix, ExplainsShapesThatDoNotGoTogether) {
  const std::string message = "shape not support binary operation";
  EXPECT_THAT(Mistake(k_vectors, {k_tile, "y = x + x[:, :96]"}).raised_at(5).says(message).fix(),
              HasSubstr("axis 1 is 256 on one side and 96 on the other"));
  EXPECT_EQ(Mistake(k_vectors, {k_tile, "s = x.sum(-1)", "y = x / s"}).raised_at(6).says(message).edits(),
            "5: s = x.sum(-1, keepdim=True)");
  EXPECT_THAT(Mistake("x: [64, 8] FP32, total: [32, 8] FP32", {k_tile, "pypto.atomic_add(x, [0, 0], total)"})
                  .says("Op[1] output shape[0]=32 less than input shape[0]=64")
                  .fix(),
              HasSubstr("give total at least 64 elements on axis 0"));
}

TEST(OperandFix, WalksADynamicAxisOnlyWhereBlocksGiveTheSameResult) {
  const std::string_view parameters = "x: [pypto.DYNAMIC, 64] FP32, out: [pypto.DYNAMIC, 64] FP32";
  const std::string message = "Dynamic shape tensors are not allowed as operation operands.";
  EXPECT_THAT(Mistake(parameters, {k_tile, "out[:] = x * 2"}).raised_at(5).says(message).edits(),
              AllOf(HasSubstr("for block in pypto.loop((x.shape[0] + 31) // 32):"),
                    HasSubstr("pypto.view(x, [32, x.shape[1]], [block * 32, 0], valid_shape=")));
  Mistake reduction(parameters, {k_tile, "out[:] = x - pypto.sum(x, 0, True)"});
  EXPECT_EQ(reduction.raised_at(5).says(message).edits(), "");
  EXPECT_THAT(reduction.fix(), HasSubstr("pypto.loop"));
}

TEST(OperandFix, NamesTheParameterThatAnArgumentDoesNotMatch) {
  Mistake mistake(k_vectors, {k_tile});
  mistake.written_with("):", ") -> None:");
  mistake.raised_at(5).says("The dtype of 2nd input tensor torch.float16 does not match");
  EXPECT_THAT(mistake.state(), HasSubstr("passed as out"));
  EXPECT_THAT(mistake.lines(), ElementsAre(3, 5));
}

TEST(OperandFix, NamesBothEndsOfACycle) {
  Mistake mistake(k_vectors, {"s = pypto.full([32, 64], 1.0, pypto.DT_FP32)", "head = s[:16, :]",
                              "s[16:, :] = head.exp()"});
  EXPECT_THAT(mistake.says("cycle detected: /* /elsewhere/k.py:4:0 */").lines(), ElementsAre(6, 5, 4));
}

TEST(OperandFix, EvaluatesLongChainsInLinearTime) {
  std::vector<std::string> body(150, "x = x + x");
  body.emplace_back("y = x + h");
  EXPECT_THAT(Mistake("x: [8, 32] FP32, h: [8, 32] FP16", body)
                  .raised_at(154)
                  .says("Tensor data type inconsistent")
                  .fix(),
              HasSubstr("pypto.cast(h, pypto.DT_FP32)"));
}

// Reading this took minutes when each question about a name or a tile walked the whole kernel.
TEST(LongKernel, IsReadWithoutWalkingBackFromEachLine) {
  std::vector<std::string> body{"pypto.set_vec_tile_shapes(256, 256)"};
  for (int block = 0; block < 2500; ++block) {
    const std::string name = "y" + std::to_string(block);
    body.insert(body.end(),
                {name + " = x * 2", "if wide:", "    out[0:8, :] = " + name + " + x", "z = x.exp()"});
  }
  EXPECT_EQ(Mistake(k_vectors, body).in_pass("OoOSchedule").says(k_ub_full).edits(),
            "4: pypto.set_vec_tile_shapes(64, 256)");
}

TEST(LongKernel, IsGivenUpWhenTimeRunsOut) {
  const python::Script script("k.py", "def kernel(x):\n    pypto.exp(x)\n    pypto.abs(x)\n");
  int questions = 0;
  EXPECT_FALSE(read_kernel(script, script.functions().at(0), [&] { return ++questions > 2; }));
  EXPECT_EQ(read_kernel(script, script.functions().at(0), [] { return false; })
                .value_or(python::KernelCall())
                .steps.size(),
            2);
}

TEST(CubeFix, TransposesOnlyIntoTheDeclaredShape) {
  const auto mistake = [](const std::string& parameters, const std::string& product = k_product) {
    return Mistake(parameters, {k_cube, product})
        .raised_at(5)
        .says("Matrix K dimension mismatch, kSizeA: 32, kSizeB: 64")
        .finding.fixes;
  };
  const auto edit = [](const Fix& fix) {
    return fix.edits.empty() ? "" : std::string(trim(fix.edits[0].after));
  };
  const std::string operands = "a: [64, 32] FP16, b: [64, 128] FP16, out: ";
  EXPECT_EQ(edit(mistake(operands + "[32, 128] FP32").at(0)),
            "out[:] = pypto.matmul(a, b, pypto.DT_FP32, a_trans=True)");
  EXPECT_EQ(edit(mistake(operands + "[128, 32] FP32").at(0)),
            "out[:] = pypto.matmul(b, a, pypto.DT_FP32, a_trans=True)");
  EXPECT_EQ(edit(mistake(operands + "[64, 128] FP32").at(0)), "");
  EXPECT_EQ(edit(mistake(operands + "[32, 128] FP16", "out[:] = a @ b").at(0)),
            "out[:] = pypto.matmul(a, b, pypto.DT_FP16, a_trans=True)");

  const std::vector<Fix> both =
      mistake("a: [64, 32] FP16, b: [64, 32] FP16", "y = pypto.matmul(a, b, pypto.DT_FP32)");
  EXPECT_THAT(
      both, ElementsAre(testing::Field(&Fix::meaning, "a @ b.T"), testing::Field(&Fix::meaning, "a.T @ b")));
}

TEST(CubeFix, NeverNarrowsAnInput) {
  const auto edits_for = [](const std::string& a, const std::string& b) {
    return Mistake("a: [64, 64] " + a + ", b: [64, 64] " + b,
                   {k_cube, k_tile, "y = pypto.matmul(a, b, pypto.DT_FP32)"})
        .in_pass("PreGraphProcess")
        .says("A_MUL_B[10010] has unsupport input dtypes (L0A: " + a + ", L0B: " + b + ")")
        .edits();
  };
  EXPECT_EQ(edits_for("INT32", "FP16"), "");
  EXPECT_THAT(edits_for("BF16", "FP16"),
              HasSubstr("(pypto.cast(a, pypto.DT_FP32), pypto.cast(b, pypto.DT_FP32),"));
}

TEST(CubeFix, ShrinksTheTileForEachMemory) {
  const auto edit_for = [](const std::string& tile, const std::string& overflow) {
    return Mistake("a: [512, 4096] FP16, b: [4096, 512] FP16",
                   {"pypto.set_cube_tile_shapes(" + tile + ")", k_product})
        .in_pass("OoOSchedule")
        .says("Alloc tensor [1] size " + overflow + "!")
        .edits();
  };
  EXPECT_THAT(edit_for("[256, 256], [256, 256], [64, 64]", "[131072] exceeds MEM_L0A size [65536]"),
              HasSubstr("([128, 256], [256, 256], [64, 64])"));
  EXPECT_THAT(edit_for("[64, 64], [128, 128], [512, 512]", "[131072] exceeds MEM_L0B size [65536]"),
              HasSubstr("([64, 64], [128, 128], [256, 512])"));
  EXPECT_THAT(edit_for("[256, 256], [64, 64], [256, 256]", "[262144] exceeds MEM_L0C size [131072]"),
              HasSubstr("([128, 256], [64, 64], [256, 256])"));
  EXPECT_THAT(edit_for("[128, 128], [256, 2560], [64, 64]", "[655360] exceeds MEM_L1 size [524288]"),
              HasSubstr("([128, 128], [256, 1280], [64, 64])"));
}

TEST(CubeFix, TakesSizesThatTheScriptHidesFromTheLog) {
  Mistake mistake("a, b", {"pypto.set_cube_tile_shapes(config.m, config.k, config.n)", k_product});
  mistake.in_pass("OoOSchedule", R"(op: L1_TO_L0A[7] | outputs: { <256 x 256 x DT_FP16> @17"aL0Tensor"})")
      .says("Alloc tensor [24] size [131072] exceeds MEM_L0A size [65536]!");
  EXPECT_THAT(mistake.fix(), HasSubstr("m=[128, 256]"));
  EXPECT_EQ(mistake.edits(), "") << "a setting is not replaced at its use";
}

TEST(CubeFix, BelievesTheErrorOverASettingInAnotherBlock) {
  Mistake mistake(k_matrices, {"if fast:", std::string("    ") + k_cube, k_product});
  mistake.raised_at(6).says("Invalid tile values: kL0=0, kL1a=0, kL1b=0, mL0=0, mL1=0, nL0=0, nL1=0");
  EXPECT_THAT(mistake.edits(), testing::StartsWith("6: pypto.set_cube_tile_shapes("));
}

constexpr const char* k_l0a_full = "Alloc tensor [1] size [131072] exceeds MEM_L0A size [65536]!";

TEST(CubeFix, ChangesTheBranchThatIsWrong) {
  Mistake mistake(k_matrices, {"if big:", "    pypto.set_cube_tile_shapes([256, 256], [256, 256], [64, 64])",
                               "else:", std::string("    ") + k_cube, k_product});
  EXPECT_EQ(mistake.in_pass("OoOSchedule").says(k_l0a_full).edits(),
            "5: pypto.set_cube_tile_shapes([128, 256], [256, 256], [64, 64])");
}

TEST(CubeFix, LeavesUnpackedArgumentsAlone) {
  Mistake mistake(k_matrices, {"pypto.set_cube_tile_shapes(*TILES)", k_product});
  mistake.in_pass("OoOSchedule", R"(op: L1_TO_L0A[7] | outputs: { <256 x 256 x DT_FP16> @17"aL0Tensor"})");
  EXPECT_THAT(mistake.says(k_l0a_full).fix(), HasSubstr("m=[128, 256]"));
  EXPECT_EQ(mistake.edits(), "");
}

TEST(CubeFix, RepairsWhatWiderInputsBreak) {
  Mistake mistake("a: [64, 64] FP16, b: [64, 64] FP32", {k_cube, k_tile, "y = a.matmul(b, pypto.DT_FP16)"});
  mistake.in_pass("PreGraphProcess").says("A_MUL_B[10010] has unsupport input dtypes (L0A: FP16, L0B: FP32)");
  EXPECT_EQ(mistake.edits(),
            "6: y = pypto.cast(pypto.cast(a, pypto.DT_FP32).matmul(b, pypto.DT_FP32), pypto.DT_FP16)");
}

TEST(CubeFix, LeavesTheSchedulerRoom) {
  Mistake mistake(k_matrices, {"pypto.set_cube_tile_shapes([256, 256], [128, 128], [128, 128])", k_product});
  EXPECT_THAT(mistake.in_pass("OoOSchedule").says("Tensor[43] bufRefCount cannot less than 0.").edits(),
              HasSubstr("([128, 256], [128, 128], [128, 128])"));
}

// One test for each scenario of the table in docs/matmul.md.

TEST(MatmulScenario, Fc3000RanksDiffer) {
  Mistake mistake("a: [2, 64, 64] FP16, b: [64, 64] FP16", {k_cube, k_product});
  EXPECT_THAT(mistake.raised_at(5).says("Shape dimension mismatch: operand1=3, operand2=2").checklist(),
              ElementsAre("A [2, 64, 64], B [64, 64]"));
}

TEST(MatmulScenario, Fc3001MissingTranspose) {
  Mistake mistake("a: [64, 128] FP16, b: [96, 128] FP16", {k_cube, k_product});
  mistake.raised_at(5).says("Matrix K dimension mismatch, kSizeA: 128, kSizeB: 96");
  EXPECT_THAT(mistake.checklist(), ElementsAre("K(A)=128, K(B)=96"));
  EXPECT_EQ(mistake.edits(), "5: out[:] = pypto.matmul(a, b, pypto.DT_FP32, b_trans=True)");
}

TEST(MatmulScenario, Fc3001FromTheMessageAlone) {
  Mistake mistake("", {});
  mistake.without_script().says(
      "K-dimension valid shape mismatch. Got input valid shape: [SymbolicScalar(32), SymbolicScalar(64)], "
      "mat2 "
      "valid shape: [SymbolicScalar(64), SymbolicScalar(16)], a_trans: True, b_trans: False.");
  EXPECT_THAT(mistake.fix(), HasSubstr("a_trans=False"));
}

TEST(MatmulScenario, Fc3001BiasDtype) {
  Mistake mistake("a: [64, 64] BF16, b: [64, 64] BF16, c: [1, 64] BF16",
                  {k_cube, R"(y = pypto.matmul(a, b, pypto.DT_FP32, extend_params={"bias_tensor": c}))"});
  mistake.raised_at(5).says("When input tensor is DT_BF16 or DT_FP32, bias must be DT_FP32.");
  EXPECT_THAT(mistake.edits(),
              AllOf(HasSubstr("set_vec_tile_shapes(1, 64)"), HasSubstr("pypto.cast(c, pypto.DT_FP32)")));
}

TEST(MatmulScenario, Fc3002UnsupportedDtype) {
  Mistake mistake("a: [64, 64] INT32, b: [64, 64] INT32", {k_cube, k_product});
  mistake.in_pass("PreGraphProcess")
      .says("A_MUL_B[10010] has unsupport input dtypes (L0A: INT32, L0B: INT32)");
  EXPECT_THAT(mistake.checklist(), ElementsAre("A INT32, B INT32"));
  EXPECT_THAT(mistake.fix(), HasSubstr("INT8"));
}

TEST(MatmulScenario, Fc4000TileUnset) {
  Mistake mistake(k_matrices, {k_tile, k_product});
  mistake.raised_at(5).says("Invalid tile values: kL0=0, kL1a=0, kL1b=0, mL0=0, mL1=0, nL0=0, nL1=0");
  EXPECT_EQ(
      mistake.edits(),
      std::string("5: pypto.set_cube_tile_shapes([128, 128], [128, 128], [128, 128])\n    ") + k_product);
}

TEST(MatmulScenario, Fc4000L1IsNoMultipleOfL0) {
  Mistake mistake(k_matrices, {"pypto.set_cube_tile_shapes([64, 96], [64, 64], n=[64, 64])", k_product});
  mistake.raised_at(5).says("Invalid L1/L0 relation: mL0=64, mL1=96, require mL0 <= mL1 && mL1 % mL0 == 0");
  EXPECT_THAT(mistake.checklist(), ElementsAre("mL0=64, mL1=96"));
  EXPECT_EQ(mistake.edits(), "4: pypto.set_cube_tile_shapes([64, 128], [64, 64], n=[64, 64])");
}

TEST(MatmulScenario, Fc4001TileAlignmentFollowsTheDtype) {
  Mistake mistake(
      "a: [64, 128] INT8, b: [128, 64] INT8",
      {"pypto.set_cube_tile_shapes([64, 64], [16, 64], [32, 32])", "y = pypto.matmul(a, b, pypto.DT_INT32)"});
  EXPECT_THAT(mistake.raised_at(5).says("kL0 * sizeof(dtype) = 16 bytes, must be 32-byte aligned").edits(),
              HasSubstr("([64, 64], [32, 64], [32, 32])"));
}

TEST(MatmulScenario, Fc4001NzInnerAxis) {
  Mistake mistake("a: [40, 64] FP16 NZ, b: [64, 40] FP16 NZ", {k_cube, k_product});
  mistake.raised_at(3).says(
      "Current inner axis: 40, when input is NZ format, inner axis shape must be 32-byte aligned");
  EXPECT_THAT(mistake.fix(), AllOf(HasSubstr("[40, 64] to [48, 64]"), HasSubstr("[64, 40] to [64, 48]")));
}

TEST(MatmulScenario, Fc4002SplitKWithBias) {
  Mistake mistake(
      "a: [64, 64] FP16, b: [64, 64] FP16, c: [1, 64] FP32",
      {"pypto.set_cube_tile_shapes([64, 64], [64, 64], [64, 64], True)", R"(extras = {"bias_tensor": c})",
       "y = pypto.matmul(a, b, pypto.DT_FP32, extend_params=extras)"});
  EXPECT_THAT(mistake.raised_at(6).says("Fixpipe and bias cannot be used simultaneously with GM ACC").edits(),
              HasSubstr("[64, 64], False)"));
}

TEST(MatmulScenario, Fc5000EmptyOperand) {
  Mistake mistake(k_matrices, {k_cube, "b = pypto.Tensor()", k_product});
  mistake.raised_at(6).says("B Tensor cannot be null");
  EXPECT_EQ(mistake.finding.rule_id, "matmul-empty-operand");
  EXPECT_THAT(mistake.checklist("not known"), testing::Contains("A [256, 512], B ?"));
}

TEST(MatmulScenario, Fc5001AndFc5002ClearTheUsersValues) {
  Mistake mistake(k_matrices, {k_cube, k_product});
  mistake.finding.component = Component::matmul;
  EXPECT_THAT(mistake.raised_at(5).says("GmPartialSums' size mismatch kLoop.").checklist(), IsEmpty());
  EXPECT_THAT(mistake.checklist("not known"), IsEmpty());
  EXPECT_THAT(mistake.finding.fixes, IsEmpty());
}

}  // namespace
}  // namespace ptodiag::analyse
