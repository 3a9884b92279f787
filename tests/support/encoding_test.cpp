#include "support/encoding.hpp"

#include "helpers/scratch.hpp"
#include "support/archive.hpp"
#include "support/json.hpp"
#include "support/yaml.hpp"

namespace ptodiag {
namespace {

using namespace std::string_literals;

TEST(Utf8, ReplacesWhatIsMalformedAndKeepsTheTextAround) {
  EXPECT_EQ(to_utf8("\xE9kL0=16"), "\uFFFDkL0=16");
  EXPECT_EQ(to_utf8("算子\xE7\xAE"), "算子\uFFFD");
}

TEST(TextFile, LosesItsByteOrderMarkAndMayBePadded) {
  const test::Scratch folder;
  EXPECT_EQ(test::must(read_text(folder.write("marked", "\xEF\xBB\xBFok\r\n"))), "ok\r\n");
  const std::string hole(300, '\0');
  EXPECT_TRUE(open_text(folder.write("padded", hole + "one\n" + hole + "two\n" + hole)));
}

TEST(TextFile, InUtf16IsRefusedWithTheRemedy) {
  const test::Scratch folder;
  for (const std::string& bytes : {"\xFF\xFEo\0k\0a\0y\0"s, "\0o\0k\0a\0y"s}) {
    const fs::path file = folder.write("wide", bytes);
    EXPECT_THAT(test::error_of(read_text(file)), testing::HasSubstr("Save it as UTF-8"));
    EXPECT_THAT(test::error_of(open_text(file)), testing::HasSubstr("Save it as UTF-8"));
  }
}

TEST(TextFile, OfSettingsMayHaveGbkInCommentsButNotInValues) {
  const test::Scratch folder;
  Warnings warnings;
  EXPECT_TRUE(Yaml::load(folder.write("a.yaml", "# \xCB\xE3\nsetup: a.sh\n"), warnings));
  EXPECT_THAT(test::error_of(Yaml::load(folder.write("b.yaml", "a: 1\nsetup: \xCB\xE3.sh\n"), warnings)),
              testing::HasSubstr("b.yaml:2: this line is not UTF-8"));
}

TEST(StoredJson, SpellsAByteThatIsNotUtf8AsFormatOneDoes) {
  const std::string stored = "\"算/\U0010FFB2\U0010FFE2/\U0010FFF4\U0010FF8F\U0010FFBE\U0010FFB2\"\n";
  const std::string path = "算/\xB2\xE2/\U0010FFB2";
  EXPECT_EQ(test::must(parse_stored_json(stored)), path);
  EXPECT_EQ(dump_stored_json(path), stored);
}

TEST(ParsedJson, HasAReplacementForHalfOfASurrogatePair) {
  EXPECT_EQ(test::must(parse_json(R"(["\ud83d", "\uDE00x", "\ud83d\ud83d\ude00", "\\ud83d", "\ud7ff"])")),
            Json({"\uFFFD", "\uFFFDx", "\uFFFD\U0001F600", "\\ud83d", "\uD7FF"}));
  EXPECT_FALSE(parse_json(R"("\ud8zz")"));
}

}  // namespace
}  // namespace ptodiag
