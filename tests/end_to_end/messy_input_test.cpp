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
        Variant{"Utf16", "iconv -f UTF-8 -t UTF-16"}, Variant{"Utf16BigEndian", "iconv -f UTF-8 -t UTF-16BE"},
        Variant{"Gbk", "iconv -f UTF-8 -t GBK"}, Variant{"Colours", R"(sed 's/.*/\x1B[1;31m&\x1B[0m/')"},
        Variant{"Pytest", "sed 's/^/E   /'"}, Variant{"GrepN", "grep -n ''"},
        Variant{"GrepRn", "grep -Hn --label=wk/plog/a.log ''"}, Variant{"Rank", "sed 's/^/[rank3]: /'"},
        Variant{"TrailingSpaces", "sed 's/$/  /'"}, Variant{"ProgressBar", R"(sed 's/^/ 50%|##  |\r/')"},
        Variant{"Quoted", "sed 's/^/> > /'"}, Variant{"Indented", "sed 's/^/    /'"},
        Variant{"CiTimestamps", "sed 's/^/2026-07-08T03:41:17.2290114Z /'"},
        Variant{"CutLastLine", R"(cat; printf '[ERROR] PYPTO(4127):2026-09-01 09:3')"},
        Variant{"NulPadding", "head -c 300000 /dev/zero; cat; head -c 300000 /dev/zero"},
        Variant{"Gzip", "gzip"}),
    [](const auto& instance) { return instance.param.name; });

TEST_F(Terminal, ReadsArchivesAndPathsWithSpacesAndChinese) {
  const Json expected = json("ptodiag diagnose run --json")["summary"];
  ASSERT_EQ(shell("mv run '第 1 次'; tar czf a.tar.gz '第 1 次'; tar cJf a.tar.xz '第 1 次'; python3 -m "
                  "zipfile -c a.zip '第 1 次'")
                .err,
            "");
  for (const std::string input : {"'第 1 次'", "a.tar.gz", "a.tar.xz", "a.zip"}) {
    const Json result = json("ptodiag diagnose --json " + input);
    EXPECT_EQ(result["summary"], expected) << input;
    EXPECT_EQ(result["finding"]["user_code"][0]["line"], 11) << input;
  }
}

}  // namespace
}  // namespace ptodiag::test
