#include "analysed.hpp"
#include "helpers/scratch.hpp"
#include "support/json.hpp"

namespace ptodiag::analyse {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Json extent(int line, int column, const std::string& text) {
  return {{"file", "/k.py"},
          {"line", line},
          {"column", column},
          {"end_line", line},
          {"end_column", column + std::ssize(text)},
          {"text", text}};
}

/// What `fix` would try on a kernel that `culprit` has miscompiled.
std::vector<Fix> workarounds_of(const std::string& culprit) {
  const test::Scratch scratch;
  const std::string setter = "pypto.set_vec_tile_shapes(ROWS)";
  scratch.write(".trace/sources/k.py", "import pypto\nROWS = 16\ndef kernel(x):\n    " + setter + "\n");
  const Json rows = {{"kind", "integer"},
                     {"integer", 16},
                     {"is_literal", true},
                     {"origin", {extent(4, 30, "ROWS"), extent(2, 7, "16")}}};
  const Json tile = {{"kind", "list"}, {"name", "shapes"}, {"items", Json::array({rows})}};
  scratch.write(
      ".trace/1.jsonl",
      dump_json({{"event", "call"}, {"name", "kernel"}, {"defined_at", extent(3, 0, "def kernel(x):")}}) +
          "\n" +
          dump_json({{"event", "step"},
                     {"name", "set_vec_tile_shapes"},
                     {"at", extent(4, 4, setter)},
                     {"statement", extent(4, 4, setter)},
                     {"arguments", Json::array({tile})}}) +
          "\n");
  const Run run({.files = {.root = scratch.path()}});
  return analysed({}, run, {find_workarounds}, {{.suspect = {knowledge::Fault::compiler, culprit}}})
      .candidates;
}

std::vector<std::string> edits_of(const std::vector<Fix>& fixes) {
  std::vector<std::string> lines;
  lines.reserve(fixes.size());
  for (const Fix& fix : fixes) {
    lines.push_back(fix.edits.at(0).after);
  }
  return lines;
}

TEST(Workarounds, ThePassOptionComesFirstAndTilesChangeAtTheirDefinition) {
  const std::vector<Fix> fixes = workarounds_of("NBufferMerge");
  ASSERT_THAT(edits_of(fixes),
              ElementsAre(HasSubstr("    pypto.set_pass_options(vec_nbuffer_setting={-1: 1})\n"), "ROWS = 32",
                          "ROWS = 8"));
  EXPECT_THAT(fixes[1].text.en, HasSubstr("only works round the bug in NBufferMerge"));
}

TEST(Workarounds, NeedACulprit) {
  EXPECT_THAT(edits_of(workarounds_of("MergeViewAssemble")), ElementsAre("ROWS = 32", "ROWS = 8"));
  EXPECT_THAT(workarounds_of(""), IsEmpty());
}

}  // namespace
}  // namespace ptodiag::analyse
