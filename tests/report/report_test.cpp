#include "report/report.hpp"

#include "helpers/scratch.hpp"
#include "report/checks.hpp"
#include "report/markup.hpp"
#include "support/strings.hpp"

namespace ptodiag::report {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reports : public testing::Test {
protected:
  Reports() {
    const analyse::Link link{"because", {{.place = {"a.log", 3}, .excerpt = "the line"}}};
    result.findings[0].chain = {link, link, link, link};
    result.findings[0].fixes = {{.text = "kernel.py:4: use 64"}};
  }

  Report write(Format format = Format::markdown, Language language = Language::english) {
    return write_report({manifest, evidence, result, notes}, format, language);
  }

  cases::Manifest manifest{.id = "id"};
  run::Run evidence;
  analyse::Diagnosis result{.verdict = triage::Verdict::failed, .findings = {{}}};
  CallerNotes notes;
};

TEST_F(Reports, PassAllThreeChecksInBothLanguagesAndForAnyVerdict) {
  for (const auto verdict : {triage::Verdict::failed, triage::Verdict::ok}) {
    result.verdict = verdict;
    result.summary = "summary";
    for (const Language language : {Language::english, Language::chinese}) {
      EXPECT_THAT(write(Format::markdown, language).checks,
                  testing::Each(testing::Field(&cases::Checkpoint::is_passed, true)));
    }
  }
  EXPECT_THAT(write(Format::html, Language::chinese).content, HasSubstr("<h2>4. 原因分析</h2>"));
}

TEST_F(Reports, TheFormatCheckSeesAMissingSectionEvenIfALogQuotesItsHeading) {
  const std::string broken =
      replace_all(write().content, "## 5. Fix suggestions", "```\n## 5. Fix suggestions\n```");
  EXPECT_THAT(check_format(broken, Language::english).missing.en, HasSubstr("Fix suggestions"));
}

TEST_F(Reports, ALinkWithoutEvidenceAndAVagueFixFailTheirChecks) {
  result.findings[0].chain.state.evidence.clear();
  result.findings[0].fixes = {{.text = "Check your tile shapes."}};
  const Report report = write();
  EXPECT_EQ(report.checks[1].missing,
            Text("No evidence for: Abnormal state.", "以下环节没有证据：状态异常。"));
  EXPECT_FALSE(report.checks[2].is_passed);
  EXPECT_THAT(report.content, HasSubstr("There is no evidence for this link."));
}

TEST_F(Reports, ACallersNotesAreMarkedAndChecked) {
  notes = {.analysis = "I think so", .fixes = {"be careful"}};
  const Report report = write();
  EXPECT_THAT(report.content, HasSubstr("(not ptodiag's)\n\nI think so"));
  EXPECT_THAT(report.content, HasSubstr("*From the caller:* be careful"));
  EXPECT_THAT(report.checks[1].missing.en, HasSubstr("cites no evidence"));
  EXPECT_THAT(report.checks[2].missing.en, HasSubstr("be careful"));
}

TEST_F(Reports, ACallersFixMustNameSomethingReal) {
  const auto passes = [&](const std::string& fix) {
    notes.fixes = {fix};
    return write().checks[2].is_passed;
  };
  for (const char* vague :
       {"do better 2", "do_better()", "x=1", "improve other.py:3", "--harder", "改小到 2"}) {
    EXPECT_FALSE(passes(vague)) << vague;
  }
  for (const char* concrete : {"把kernel.py第 4 行改为 32", "call pypto.set_vec_tile_shapes(32, 32)",
                               "lower vec_nbuffer_setting to 1", "pip install pypto==0.2.0"}) {
    EXPECT_TRUE(passes(concrete)) << concrete;
  }
  notes.evidence = {{.place = {"/src/other.py", 3}, .excerpt = "rows = 512"}};
  EXPECT_TRUE(passes("use 64 rows at other.py:3"));
}

TEST_F(Reports, ANumberDoesNotMakeAdviceAFix) {
  result.findings[0].fixes = {{.text = "do better 2"}};
  EXPECT_FALSE(write().checks[2].is_passed);
}

TEST_F(Reports, LogTextStaysText) {
  const std::string hostile = "<b>x</b> `a` | [l](u) \x1B[2J\n## 9. Fake\n```";
  result.summary = hostile;
  result.findings[0].chain.symptom.evidence[0].excerpt = hostile;
  const std::string markdown = write().content;
  EXPECT_THAT(markdown, HasSubstr(R"(\<b>x\</b> \`a\` \| [l]\(u) ## 9. Fake \`\`\`)"));
  EXPECT_THAT(markdown, HasSubstr("````text\n<b>x</b> `a` | [l](u) \n## 9. Fake\n```\n````\n"));
  EXPECT_THAT(write(Format::html).content,
              testing::AllOf(Not(HasSubstr("<b>x")), Not(HasSubstr("\x1B")), HasSubstr("&#60;b&#62;x")));
  EXPECT_EQ(escape_markdown("set_tile(a[0] * 2) __init__"), R"(set_tile(a[0] * 2) \_\_init\_\_)");
}

TEST_F(Reports, SecretsOfTheCommandAreHiddenEverywhere) {
  manifest.command = {.argv = {"python", "k.py", "--token", "abcdef123"},
                      .env = {{"MY_SECRET", "swordfish"}}};
  result.findings[0].chain.symptom.evidence[0].excerpt = "got abcdef123 and swordfish";
  EXPECT_THAT(write().content, testing::AllOf(Not(HasSubstr("abcdef123")), Not(HasSubstr("swordfish")),
                                              HasSubstr("k.py --token")));
}

TEST_F(Reports, AProbeKeepsFirstSymptomMeansAndEvidenceApart) {
  manifest.first_symptom = "silence";
  manifest.attempts = {{.number = 2,
                        .purpose = cases::Purpose::probe,
                        .means = "gdb",
                        .result = "a throw",
                        .temporary_dump = "half.json"}};
  EXPECT_THAT(write().content, HasSubstr("| First symptom | silence |\n| Extra means | gdb |\n| Final "
                                         "evidence | a throw |\n| Temporary dump | half.json"));
}

}  // namespace
}  // namespace ptodiag::report
