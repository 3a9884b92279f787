#include "python/script.hpp"

#include "helpers/scratch.hpp"

#include <algorithm>
#include <random>

namespace ptodiag::python {
namespace {

const Script& sample() {
  static const Script script("k.py", R"(import pypto
ROWS, COLS = 32, 64  # set_vec_tile_shapes(1, 1)
def tiles():
    pypto.set_cube_tile_shapes([16, 16], [16, 16], [16, 16])
def tail(x):
    return x + 1
@pypto.frontend.jit(
    pass_options={"vec_nbuffer_setting": {-1: 2}},
)
def 核(x: pypto.Tensor([64, 64], pypto.DT_FP32), rows=4) -> None:
    """Not code: set_vec_tile_shapes(2, 2)
    def fake():"""
    pypto.set_vec_tile_shapes(ROWS,
                              COLS)
    tiles()
    for i in pypto.loop(2):
        pypto.set_vec_tile_shapes(8, 8)
        y = (x + 1) * \
            2
    tail(y)
def other():
    pass
)");
  return script;
}

std::string text_of(const Expression* expression) {
  return expression == nullptr ? "(null)" : std::string(sample().text(expression->span));
}

TEST(Script, JoinsLinesIntoStatements) {
  EXPECT_EQ(sample().statement_at(14)->line, 13);
  EXPECT_EQ(text_of(&sample().statement_at(19)->body.parts[1]), "(x + 1) * \\\n            2");
  EXPECT_EQ(sample().statement_at(99), nullptr);
}

TEST(Script, FindsKernelsWithTheirDecorators) {
  ASSERT_EQ(sample().functions().size(), 4);
  const Function& kernel = *sample().function_at(8);
  EXPECT_EQ(kernel.name, "核");
  EXPECT_TRUE(kernel.is_kernel);
  EXPECT_EQ(kernel.first_line, 7);
  EXPECT_EQ(kernel.last_line, 20);
  EXPECT_FALSE(sample().function_at(22)->is_kernel);
  EXPECT_EQ(sample().function_at(2), nullptr);
}

TEST(Script, ResolvesOnlyNamesThatAreCertain) {
  EXPECT_EQ(text_of(sample().definition("COLS", 13)), "64");
  EXPECT_EQ(text_of(sample().definition("x", 18)), "pypto.Tensor([64, 64], pypto.DT_FP32)");
  EXPECT_EQ(sample().definition("rows", 13), nullptr) << "a caller may pass another";
  EXPECT_EQ(sample().definition("i", 18), nullptr);
  EXPECT_EQ(sample().definition("y", 20), nullptr) << "assigned in a block that may not run";
  EXPECT_EQ(sample().definition("x", 22), nullptr) << "another function's";
}

TEST(Script, FindsTheSettingInForce) {
  const auto line_of = [](std::string_view word, int line) {
    const Expression* use = sample().setting_at(word, line);
    return use == nullptr ? 0 : use->line;
  };
  EXPECT_EQ(line_of("set_vec_tile_shapes", 18), 17);
  EXPECT_EQ(line_of("set_vec_tile_shapes", 20), 13) << "a loop's setting ends with it";
  EXPECT_EQ(line_of("set_vec_tile_shapes", 11), 0) << "comments and strings are not code";
  EXPECT_EQ(line_of("set_vec_tile_shapes", 6), 13) << "through the caller";
  EXPECT_EQ(line_of("set_cube_tile_shapes", 18), 4) << "through a helper";
  EXPECT_EQ(line_of("vec_nbuffer_setting", 18), 8);
}

/// The lines of the calls of `set` that may be in force on the last line.
std::vector<int> settings_at_end(const std::string& text) {
  const Script script("k.py", text);
  std::vector<int> lines;
  for (const Expression* use : script.settings_at("set", script.statements().back().line)) {
    lines.push_back(use->line);
  }
  return lines;
}

TEST(Script, FindsEverySettingThatBranchesLeavePossible) {
  using testing::ElementsAre;
  EXPECT_THAT(settings_at_end("set()\nset()\nif a:\n  set()\nop()"), ElementsAre(4, 2));
  EXPECT_THAT(settings_at_end("if a:\n  set()\nelse:\n  set()\nop()"), ElementsAre(4, 2));
  EXPECT_THAT(settings_at_end("set()\nif a:\n  set()\nelif b:\n  set()\nelse:\n  op()"), ElementsAre(1));
  EXPECT_THAT(settings_at_end("def f():\n  if a:\n    set()\n  else:\n    set()\nf()\nop()"),
              ElementsAre(5, 3));
}

/// What `s` holds on the first line that says "use".
std::string value_at_use(const std::string& text) {
  const Script script("k.py", text);
  const auto line = 1 + std::ranges::count(text.substr(0, text.find("use")), '\n');
  const Expression* value = script.definition("s", static_cast<int>(line));
  return value == nullptr ? "?" : std::string(script.text(value->span));
}

TEST(Script, ForgetsAValueThatMayHaveChanged) {
  for (const std::string change : {"s[0] = 2", "s[0] *= 2", "s.append(2)", "n = s.pop()", "del s[0]"}) {
    EXPECT_EQ(value_at_use("s = [1]\n" + change + "\nuse(s)"), "?") << change;
    EXPECT_EQ(value_at_use("s = [1]\nuse(s)\n" + change), "[1]") << change;
  }
  EXPECT_EQ(value_at_use("s = full()\ns[0:2] = x\nuse(s)"), "full()") << "a tensor keeps its shape";
  EXPECT_EQ(value_at_use("s = 1\ndef k():\n  use(s)\ns = 2"), "?");
  EXPECT_EQ(value_at_use("s = 1\ndef k():\n  use(s)\ndef f():\n  global s\n  s = 2"), "?");
  EXPECT_EQ(value_at_use("s = 1\ndef k():\n  use(s)\ndef f():\n  s = 2"), "1");
}

TEST(Script, TakesAHelpersParameterFromItsOnlyCall) {
  EXPECT_EQ(value_at_use("def f(a, s):\n  use(s)\nf(1, 2)"), "2");
  EXPECT_EQ(value_at_use("def f(a, s):\n  use(s)\nf(1, 2)\nf(1, 3)"), "?");
  EXPECT_EQ(value_at_use("def f(a, s):\n  use(s)\nf(*pair)"), "?");
}

TEST(Script, TellsAHiddenArgumentFromAnAbsentOne) {
  const Script script("k.py", "f(a, *rest, b, flag=1)\nf(a, **more)");
  const Expression& call = script.statement_at(1)->body;
  EXPECT_EQ(call.argument(0, "first")->text, "a");
  EXPECT_TRUE(call.argument(2, "third")->is_unpacking());
  EXPECT_EQ(call.argument(3, "flag")->text, "1");
  EXPECT_EQ(call.argument(-1, "absent"), nullptr);
  EXPECT_TRUE(script.statement_at(2)->body.argument(-1, "any")->is_unpacking());
}

TEST(Script, ReadsArgumentsByPositionOrKeyword) {
  const Script script("k.py", "f(a, (b,), dtype=g(1), flag=not x)\r\n");
  const Expression& call = script.statement_at(1)->body;
  EXPECT_EQ(call.argument(1, "second")->kind, Expression::Kind::sequence);
  EXPECT_EQ(script.text(call.argument(2, "dtype")->span), "g(1)");
  EXPECT_EQ(script.text(call.argument(-1, "flag")->span), "not x");
  EXPECT_EQ(call.argument(2, "absent"), nullptr);
}

TEST(Script, SurvivesAnyText) {
  EXPECT_EQ(Script("k.py", std::string(100000, '(')).statements().size(), 1);
  const std::string alphabet = "()[]{}\"'\\\n\n  =:,.-*@#1a";
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat.
  for (int round = 0; round < 2000; ++round) {
    std::string text = round % 2 == 0 ? "def " : "for ";
    for (int i = 0; i < 30; ++i) {
      text += alphabet[random() % alphabet.size()];
    }
    const Script script("k.py", text);
    for (const Statement& statement : script.statements()) {
      for (const Expression* part : statement.body.flattened()) {
        ASSERT_LE(part->span.begin, part->span.end) << text;
        ASSERT_LE(part->span.end, text.size()) << text;
      }
      script.definition("a", statement.line);
      script.setting_at("a", statement.line);
    }
  }
}

TEST(FindScript, TakesTheNamesakeWhoseFoldersAgree) {
  const test::Scratch folder;
  const std::vector<fs::path> nearby{folder.write("old/k.py", ""), folder.write("ops/k.py", "")};
  EXPECT_EQ(find_script("/another/machine/ops/k.py", nearby), nearby[1]);
  EXPECT_EQ(find_script(nearby[0], nearby), nearby[0]);
  EXPECT_EQ(find_script("/another/machine/j.py", nearby), std::nullopt);
  EXPECT_EQ(find_script(folder.write("notes.txt", ""), nearby), std::nullopt);
}

TEST(FindScript, TellsLibrariesFromTheUsersFiles) {
  EXPECT_TRUE(is_library_file("/opt/venv/lib/python3.10/site-packages/torch/_tensor.py"));
  EXPECT_TRUE(is_library_file("/work/pypto/python/pypto/op/matmul.py"));
  EXPECT_TRUE(is_library_file("<frozen runpy>"));
  EXPECT_FALSE(is_library_file("/work/pypto/examples/softmax.py"));
}

}  // namespace
}  // namespace ptodiag::python
