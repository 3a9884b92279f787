#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

struct Variant {
  std::string name;
  std::string filter;  ///< A shell filter for the text.
};

void PrintTo(const Variant& variant, std::ostream* out) {
  *out << variant.filter;
}

class MessyText : public Terminal, public testing::WithParamInterface<Variant> {
protected:
  static Json essence(const Json& result) {
    const Json& finding = result["finding"];
    return {finding["component"], finding["code"],      finding["category"], finding["pass"],
            finding["message"],   finding["raised_at"], finding["fixes"]};
  }
};

TEST_P(MessyText, GivesTheSameDiagnosisAsALogAndAsAConsole) {
  for (const std::string keep : {"logs/debug/plog/*.log", "console.txt"}) {
    const std::string prepare = "rm -rf in; cp -r run in; cd in; f=$(echo " + keep +
                                "); find . -type f ! -name '*.py' ! -path ./$f -delete; ";
    const Json clean = json(prepare + "ptodiag diagnose . --json");
    ASSERT_EQ(clean["finding"]["code"], "F40005");
    const Json messy = json(prepare + "{ echo '# 算子'; cat $f; } | { " + GetParam().filter +
                            "; } > t; mv t $f; ptodiag diagnose . --json");
    EXPECT_EQ(essence(messy), essence(clean)) << keep;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Forms, MessyText,
    testing::Values(
        Variant{"Crlf", R"(sed 's/$/\r/')"}, Variant{"Bom", R"(printf '\xEF\xBB\xBF'; tail -n +2)"},
        Variant{"Gbk", "iconv -f UTF-8 -t GBK"}, Variant{"Colours", R"(sed 's/.*/\x1B[1;31m&\x1B[0m/')"},
        Variant{"Pytest", "sed 's/^/E   /'"}, Variant{"GrepN", "grep -n ''"},
        Variant{"GrepRn", "grep -Hn --label=wk/plog/a.log ''"}, Variant{"Rank", "sed 's/^/[rank3]: /'"},
        Variant{"TrailingSpaces", "sed 's/$/  /'"}, Variant{"ProgressBar", R"(sed 's/^/ 50%|##  |\r/')"},
        Variant{"Quoted", "sed 's/^/> > /'"}, Variant{"Indented", "sed 's/^/    /'"},
        Variant{"CiTimestamps", "sed 's/^/2026-07-08T03:41:17.2290114Z /'"},
        Variant{"CutLastLine", R"(cat; printf '[ERROR] PYPTO(4127):2026-09-01 09:3')"},
        Variant{"NulPadding", "head -c 300000 /dev/zero; cat; head -c 300000 /dev/zero"},
        Variant{"Tput", R"(sed 's/$/\x1B(B\x1B[m/')"},
        Variant{"NoBreakSpaces", R"(sed 's/^  /\xC2\xA0\xC2\xA0/')"}, Variant{"CatN", "cat -n"},
        Variant{"Jenkins", "sed 's/^/11:56:08  /'"}, Variant{"Compose", "sed 's/^/train-1  | /'"},
        Variant{"Ray", "sed 's/^/(Worker pid=12, ip=10.0.0.2) /'"},
        Variant{"UnknownPrefix", R"(awk '{print "<node7 t=" NR * 7 "> " $0}')"}, Variant{"Gzip", "gzip"},
        Variant{"DoubleSpaced", "sed G"}, Variant{"Unindented", "sed 's/^ *//'"},
        Variant{"PaddedTask", "sed 's/^/ 7: /'"}),
    [](const auto& instance) { return instance.param.name; });

TEST_F(Terminal, ReadsArchivesAndPathsWithSpacesAndChinese) {
  const Json expected = json("ptodiag diagnose run --json")["summary"];
  ASSERT_EQ(shell("mv run '第 1 次'; tar czf a.tar.gz '第 1 次'; tar cJf a.tar.xz '第 1 次'; python3 -m "
                  "zipfile -c a.zip '第 1 次'; python3 -m zipfile -c nested.zip a.tar.gz; "
                  "cp -r '第 1 次' $'\\xB2\\xE2'")
                .err,
            "");
  for (const std::string input :
       {"'第 1 次'", "a.tar.gz", "a.tar.xz", "a.zip", "nested.zip", R"($'\xB2\xE2')"}) {
    const Json result = json("ptodiag diagnose --json " + input);
    EXPECT_EQ(result["summary"], expected) << input;
    EXPECT_EQ(result["finding"]["user_code"][0]["line"], 11) << input;
  }
}

TEST_F(Terminal, AsksForUtf8WhenGivenUtf16) {
  ASSERT_EQ(shell("mkdir in; iconv -f UTF-8 -t UTF-16 run/console.txt > in/console.txt").err, "");
  for (const std::string input : {"in/console.txt", "in", "- < in/console.txt"}) {
    const auto result = shell("ptodiag diagnose " + input);
    EXPECT_THAT(result.out + result.err, testing::HasSubstr("Save it as UTF-8")) << input;
  }
}

TEST_F(Terminal, StandardInputIsNotHeldInMemory) {
  const std::string peak_megabytes =
      "python3 -c 'import os, sys; print(os.wait4(os.spawnvp(os.P_NOWAIT, \"ptodiag\", sys.argv[1:]), 0)[2]"
      ".ru_maxrss >> 10, file=sys.stderr)' ptodiag diagnose - 2>&1 > /dev/null | tail -1";
  const int small = std::stoi(shell("cat run/console.txt | " + peak_megabytes).out);
  const int large = std::stoi(
      shell("{ head -c 100M /dev/zero | tr '\\0' x; echo; cat run/console.txt; } | " + peak_megabytes).out);
  EXPECT_LT(large, small + 50);
  EXPECT_EQ(json("ptodiag analyze last --json")["finding"]["code"], "F40005");
}

TEST_F(Terminal, ALogIsNoTopicToExplain) {
  EXPECT_THAT(refusal("ptodiag explain \"$(seq 20000)\""), testing::HasSubstr("at most 16384 bytes"));
}

TEST_F(Terminal, TheErrorLinesAloneGiveTheRoot) {
  const Json found = json("grep -rn ERROR run/logs | ptodiag diagnose - --json")["finding"];
  EXPECT_EQ(found["code"], "F40005");
  EXPECT_EQ(found["pass"], "OoOSchedule");
}

TEST_F(Terminal, AnErrorThatGrepCutOffFromItsRestSaysSoAndNamesNoStage) {
  const std::string header = "[ERROR] PYPTO(7):2026-09-01 09:30:00.123 ";
  for (const std::string error :
       {"[error.h:62]:segment fault !!!",
        "[error.cpp:111]:ASSERT FAILED: ErrCode: F21007! Enum: FeError::NOT_EXIST"}) {
    scratch.write("cut.txt", header + error + "\n");
    const Json result = json("ptodiag diagnose cut.txt --json");
    EXPECT_EQ(result["finding"]["raised_at"], nullptr) << error;
    EXPECT_EQ(result["finding"]["unplaced"], true) << error;
    EXPECT_THAT(result["missing"][0]["how"], testing::HasSubstr("-A 100")) << error;
    EXPECT_THAT(result["summary"], testing::HasSubstr("do not show")) << error;
    EXPECT_THAT(report_of(result), testing::Not(testing::HasSubstr("frontend"))) << error;
  }
}

TEST_F(Terminal, AnUnindentedTracebackThatBreaksOffDoesNotSwallowTheNextError) {
  scratch.write("paste",
                "Traceback (most recent call last):\nFile \"k.py\", line 3, in <module>\nmain()\n"
                "/k/a.cpp:12:5: error: use of undeclared identifier 'sym_1'\n");
  EXPECT_THAT(json("ptodiag diagnose paste --json")["summary"], testing::HasSubstr("sym_1"));
}

TEST_F(Terminal, StandardInputMayBeCompressedOrAnArchive) {
  for (const std::string source : {"tar c run", "tar cz run", "python3 -m zipfile -c a.zip run; cat a.zip"}) {
    EXPECT_EQ(json(source + " | ptodiag diagnose - --json")["finding"]["user_code"][0]["line"], 11) << source;
    EXPECT_EQ(json("ptodiag analyze last --json")["finding"]["code"], "F40005") << source;
  }
  EXPECT_EQ(json("xz < run/console.txt | ptodiag diagnose - --json")["finding"]["code"], "F40005");
  EXPECT_THAT(refusal("seq 900000 | gzip | head -c -2000 | ptodiag diagnose -"),
              testing::StartsWith("2: ptodiag: Standard input is compressed"));
}

TEST_F(Terminal, ASlipInAWorkflowIsNotedAndTheWorkflowStillWorks) {
  EXPECT_EQ(json("ptodiag workflow list --json")["notes"], Json::array());
  scratch.write(
      "w.yaml",
      "name: w\ncomponents: [pass, vectr]\nsteps:\n  - id: a\n    tool: report\n    optional: maybe\n"
      "    arguments: html\n  - {id: b, tool: report, optional: False}\n  - {id: c, tool: report, optional: "
      "yes}\n");
  use_settings("workflows: [w.yaml]\n");
  const Json result = json("ptodiag diagnose run --json");
  EXPECT_EQ(result["workflow"], "w");
  EXPECT_THAT(result["notes"], testing::ElementsAre(testing::HasSubstr("w.yaml:2: \"vectr\" is not one of"),
                                                    testing::HasSubstr("w.yaml:6: \"maybe\""),
                                                    testing::HasSubstr("w.yaml:7: ")));
  EXPECT_THAT(shell("ptodiag workflow list").out, testing::HasSubstr("w.yaml:2: "));
}

TEST_F(Terminal, ASlipInTheSettingsIsNamedByItsLineAndStopsOnlyWhatNeedsIt) {
  use_settings("---\nsetup: gone.sh\n---\nbuild: make\n");
  EXPECT_THAT(json("ptodiag diagnose run --json")["warnings"],
              testing::ElementsAre(testing::HasSubstr("ptodiag.yaml:3: what follows"),
                                   testing::HasSubstr("ptodiag.yaml:2: ")));
  EXPECT_THAT(refusal("ptodiag diagnose -- true"), testing::HasSubstr("ptodiag.yaml:2: "));
}

TEST_F(Terminal, SortsOutRanksThatWroteLineByLineInTurn) {
  const Json result = json(
      R"(printf '[rank0]: %s\n' 'Traceback (most recent call last):' 'RuntimeError: Connection closed by peer' > all;)"
      R"(for r in 5 1 2 3 4; do sed "s/^/[rank$r]: /" run/console.txt > r$r; done;)"
      R"(paste -d '\n' r5 r1 r2 r3 r4 >> all; ptodiag diagnose all --json)");
  EXPECT_EQ(result["finding"]["code"], "F40005");
  EXPECT_EQ(result["finding"]["processes"], Json({"rank 5", "rank 1", "rank 2", "rank 3", "rank 4"}));
  EXPECT_THAT(result["summary"], testing::HasSubstr("rank 5 first"));
}

TEST_F(Terminal, AScriptThatMerelyLiesBesideALogIsNotBlamed) {
  const std::string diagnose = " > in/error.log; ptodiag diagnose in/error.log --json";
  scratch.write(
      "in/other.py",
      "import pypto\n@pypto.frontend.jit\ndef another(x: pypto.Tensor([512, 512], pypto.DT_FP32)):\n"
      "    pypto.set_vec_tile_shapes(256, 256)\n    y = pypto.add(x, x)\n");
  const Json unnamed = json("grep -rh -m1 ERROR run/logs" + diagnose);
  EXPECT_EQ(unnamed["finding"]["user_code"], Json::array());
  EXPECT_THAT(unnamed["missing"].dump(), testing::HasSubstr("only lies beside the log"));
  const Json named = json("cat run/logs/debug/plog/*" + diagnose);
  EXPECT_THAT(report_of(named), testing::Not(testing::HasSubstr("other.py")));
}

TEST_F(Terminal, SaysWhatItLeftOutOfAnArchiveOrCouldNotRead) {
  const Json packed = json("ln -s /etc run/link; tar czf a.tgz run; ptodiag diagnose a.tgz --json");
  EXPECT_THAT(packed["notes"].dump(), testing::HasSubstr("run/link"));
  EXPECT_THAT(refusal("mkdir in; mv a.tgz in; ptodiag diagnose in"), testing::HasSubstr("in/a.tgz"));

  const Json cut = json(
      "rm run/link; ln -s loop run/loop; mkfifo run/pipe.py; f=$(echo run/logs/debug/plog/*);"
      "{ cat $f; seq 900000; } | gzip | head -c -2000 > $f.gz; rm $f; ptodiag diagnose run --json");
  EXPECT_EQ(cut["finding"]["code"], "F40005");
  EXPECT_THAT(cut["notes"].dump(),
              testing::AllOf(testing::HasSubstr("run/loop"), testing::HasSubstr("pipe.py"),
                             testing::HasSubstr("Only its first")));
}

TEST_F(Terminal, ALogThatIsRotatedDuringTheCallStillGetsADiagnosis) {
  const std::string progress_lines = "((Reading [^ \n]+|Tracing the root cause)\n)*";  // Of a slow call.
  EXPECT_THAT(refusal("f=$(echo run/logs/debug/plog/*); cp $f kept; (while :; do cat kept > $f; done) & "
                      "for i in 1 2 3 4 5 6; do ptodiag diagnose run > /dev/null || failed=1; done; "
                      "kill $!; exit ${failed-0}"),
              testing::MatchesRegex("0: " + progress_lines));
}

TEST_F(Terminal, WhatAFaultLeavesHidesNoCaseAndIsCleaned) {
  const Json good = json("ptodiag diagnose run --json");
  EXPECT_THAT(refusal("ulimit -f 0; ptodiag diagnose run"), testing::HasSubstr("File too large"));
  scratch.write("home/cases/20990101-000000-00000001/case.json", R"({"format": 1})");
  scratch.write("home/cases/20990101-000000-00000001/lock", "");
  scratch.write("home/cases/20990101-000000-00000002/input/large.log", "x");
  scratch.write("elsewhere/case.json", R"({"format": 1})");
  fs::create_directory_symlink(scratch / "elsewhere", scratch / "home/cases/20990101-000000-00000003");
  EXPECT_EQ(json("ptodiag report last --json")["case"], good["case"]);
  EXPECT_EQ(shell("ptodiag clean --older-than 0 > /dev/null; ls home/cases elsewhere").out,
            "elsewhere:\ncase.json\n\nhome/cases:\n");
}

}  // namespace
}  // namespace ptodiag::test
