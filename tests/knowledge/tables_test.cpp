#include "checkout/declarations.hpp"
#include "helpers/scratch.hpp"
#include "knowledge/callee_errors.hpp"
#include "knowledge/codes.hpp"
#include "knowledge/explanations.hpp"
#include "knowledge/options.hpp"
#include "knowledge/passes.hpp"
#include "support/environment.hpp"

namespace ptodiag::knowledge {
namespace {

using testing::Contains;
using testing::ElementsAre;

bool is_bilingual(const Text& text) {
  return !text.empty() && text.en != text.zh;
}

TEST(Codes, EverySpellingHasOneCanonicalForm) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {"F0F619", "F63001"}, {"F62014", "F6200E"}, {"F0F23E", "F6200E"}, {"F09C45", "F40005"},
      {"f6200e", "F6200E"}, {"62014", "F6200E"},  {"0xC", "F0000C"},    {"F62010", "F62010"},
      {"F0000C", "F0000C"}, {"F0FFFF", "F0FFFF"}, {"F1637F", "F1637F"}, {"F74008", "F74008"},
      {"FFFFFF", ""},       {"F4000", ""},        {"507015", ""},       {"", ""}};
  for (const auto& [printed, canonical] : spellings) {
    EXPECT_EQ(canonical_code(printed), canonical) << printed;
  }
  for (const Code& code : known_codes()) {
    EXPECT_EQ(canonical_code(code.code, code.full_name()), code.code);
    EXPECT_EQ(canonical_code(code.code), code.code);
  }
  EXPECT_THAT(other_spellings("F6200E"), ElementsAre("F0F23E", "F62014"));
}

TEST(Codes, TheEnumNameWinsWhereItIsUnambiguous) {
  EXPECT_EQ(canonical_code("F74007", "npu::tile_fwk::WsErr::WORKSPACE_ITER_INVALID"), "F74008");
  EXPECT_EQ(canonical_code("", "SYMBOL_NOT_FOUND"), "F6200E");
  EXPECT_EQ(canonical_code("FC4000", "ERR_CONFIG_TILE"), "FC4000");
  EXPECT_EQ(canonical_code("FA3005", "NULLPTR"), "FA3005");
  EXPECT_EQ(canonical_code("F40005", "errCode"), "F40005");
  EXPECT_EQ(canonical_code("", "ERR_CONFIG_TILE"), "");
}

TEST(Codes, RangesGiveTheComponent) {
  EXPECT_EQ(component_of_code("F0000C"), Component::frontend);
  EXPECT_EQ(component_of_code("F1637F"), Component::simulation);
  EXPECT_EQ(component_of_code("FC9001"), Component::vector);
  EXPECT_EQ(component_of_code("FC5002"), Component::matmul);
  EXPECT_EQ(component_of_code("F1FFFF"), std::nullopt);
  EXPECT_EQ(component_of_code(""), std::nullopt);
}

TEST(Explanations, CoverEveryPassOptionAndCompilerCodeInBothLanguages) {
  for (const Code& code : known_codes()) {
    const CodeExplanation explanation = explain_code(code.code);
    EXPECT_TRUE(is_bilingual(explanation.advice)) << code.code;
    if (std::string_view("46C").find(code.code[1]) != std::string_view::npos &&
        !code.code.ends_with("FFFF") && !code.code.starts_with("FC6")) {
      EXPECT_TRUE(is_bilingual(explanation.rule)) << code.code;
    }
  }
  for (const Pass& pass : all_passes()) {
    EXPECT_TRUE(is_bilingual(explain_pass(pass.name).does) && is_bilingual(explain_pass(pass.name).ensures))
        << pass.name;
    EXPECT_THAT(pass.needs, testing::Each(testing::Truly(is_pass)));
  }
  for (const Option& option : all_options()) {
    EXPECT_TRUE(is_bilingual(explain_option(option.name))) << option.name;
    EXPECT_THAT(option.passes, testing::Each(testing::Truly(is_pass)));
  }
}

TEST(Passes, AreKnownByNameAndByFile) {
  EXPECT_TRUE(is_pass("SplitK"));
  EXPECT_FALSE(is_pass("OoOScheduleState"));
  EXPECT_EQ(pass_of_file("schedule_state.cpp"), "OoOSchedule");
  EXPECT_EQ(pass_of_file("spill_buffer.cpp"), "OoOSchedule");
  EXPECT_EQ(pass_of_file("add_alloc.h"), "AddAlloc");
  EXPECT_EQ(pass_of_file("checker.cpp"), std::nullopt);
  EXPECT_EQ(pass_of_file(""), std::nullopt);
}

TEST(Options, AreFoundAsMessagesPrintThem) {
  for (const char* name : {"pass.vec_nbuffer_setting_by_label", "VEC_NBUFFER_SETTING", "vecNBufferSetting"}) {
    EXPECT_EQ(find_option(name), find_option("vec_nbuffer_setting")) << name;
  }
  EXPECT_EQ(find_option("mg_vec_parallel_lb")->valid_values().en, "1 to 48");
  EXPECT_EQ(find_option("nbuffer"), nullptr);
}

TEST(GeneralRules, SortTheManualsKeywords) {
  const RuleBook rules = test::must(RuleBook::load());
  const std::vector<std::pair<Category, std::vector<std::string>>> keywords = {
      {Category::config,
       {"vec_nbuffer_setting", "cube_l1_reuse_setting", "cube_nbuffer_setting", "sg_set_scope"}},
      {Category::constraint, {"constraint violated", "invalid parameter"}},
      {Category::missing_attribute,
       {"attribute not found", "missing attribute", "required attribute", "get attribute failed"}},
      {Category::cycle, {"cycle detected", "graph cycle", "topological sort failed", "circular dependency"}},
      {Category::out_of_range, {"index out of range", "invalid index"}},
      {Category::other, {"ProcessView failed.", "Run pass failed."}}};
  for (const auto& [category, messages] : keywords) {
    for (const std::string& message : messages) {
      EXPECT_EQ(name_of(category_of(message, rules)), name_of(category)) << message;
    }
  }
}

TEST(Tables, AgreeWithPyptosSource) {
  const auto root = environment_variable("PTODIAG_TEST_CHECKOUT");
  if (!root) {
    GTEST_SKIP() << "set PTODIAG_TEST_CHECKOUT to a checkout of PyPTO 883e7dfb0";
  }
  const test::Scratch scratch;
  const auto checkout = test::must(checkout::Checkout::open(*root, scratch.path()));
  const std::vector<Code> declared = codes_of(checkout);
  for (const Code& code : known_codes()) {
    EXPECT_THAT(declared, Contains(testing::FieldsAre(code.code, code.enum_name, code.name)));
  }
  std::vector<std::string> pipeline;
  for (const Pass& pass : all_passes()) {
    if (pass.strategy == "PVC2_OOO") {
      pipeline.push_back(pass.name);
      EXPECT_EQ(checkout.pass_files(pass.name).at(0), pass.files.front());
      EXPECT_THAT(pass.files, testing::IsSubsetOf(checkout.pass_files(pass.name))) << pass.name;
      EXPECT_EQ(checkout::needs_of(checkout, pass.name), pass.needs);
    }
  }
  EXPECT_EQ(checkout::pipeline(checkout), pipeline);
}

}  // namespace
}  // namespace ptodiag::knowledge
