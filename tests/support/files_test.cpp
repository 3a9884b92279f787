#include "support/files.hpp"

#include "helpers/scratch.hpp"
#include "support/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include <thread>

namespace ptodiag {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

struct Member {
  std::string name;
  std::string content;
  std::string link;
};

class Files : public testing::Test {
protected:
  /// The name's ending chooses the format.
  fs::path pack(const std::string& name, const std::vector<Member>& members) {
    archive* const writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, name.c_str());
    archive_write_open_filename(writer, (scratch / name).c_str());
    for (const Member& member : members) {
      archive_entry* const entry = archive_entry_new();
      archive_entry_set_pathname(entry, member.name.c_str());
      archive_entry_set_mode(entry, (member.link.empty() ? S_IFREG : S_IFLNK) | 0644);
      archive_entry_set_symlink(entry, member.link.empty() ? nullptr : member.link.c_str());
      archive_entry_set_size(entry, std::ssize(member.content));
      archive_write_header(writer, entry);
      archive_write_data(writer, member.content.data(), member.content.size());
      archive_entry_free(entry);
    }
    archive_write_free(writer);
    return scratch / name;
  }

  test::Scratch scratch;
  Context context;
};

TEST_F(Files, WritingKeepsPermissionsAndFollowsALink) {
  const fs::path file = scratch.write("run.sh", "old");
  fs::permissions(file, fs::perms::owner_all);
  fs::create_symlink(file, scratch / "link");
  must(write_file(scratch / "link", "new"));
  EXPECT_EQ(scratch.read("run.sh"), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(list_folder(scratch.path()).size(), 2);
}

TEST_F(Files, AReaderSeesOneWholeVersionOfAFileThatIsBeingReplaced) {
  const fs::path file = scratch.write("state", "short");
  const std::jthread writer([&](const std::stop_token& stop) {
    for (bool is_long = true; !stop.stop_requested(); is_long = !is_long) {
      must(write_file(file, is_long ? "a longer version" : "short"));
    }
  });
  for (int round = 0; round < 20'000; ++round) {
    ASSERT_THAT(must(read_file(file)), testing::AnyOf("short", "a longer version"));
  }
}

TEST_F(Files, AFifoIsRefusedWithoutWaiting) {
  ASSERT_EQ(::mkfifo((scratch / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(error_of(read_file(scratch / "pipe")), HasSubstr("not a regular file"));
}

TEST_F(Files, ALockIsHeldUntilItsOwnerGoes) {
  {
    const FileLock held = must(FileLock::acquire(scratch / "lock"));
    EXPECT_FALSE(must(FileLock::try_acquire(scratch / "lock")));
    EXPECT_TRUE(FileLock::is_held(scratch / "lock"));
  }
  EXPECT_FALSE(FileLock::is_held(scratch / "lock"));
  EXPECT_TRUE(must(FileLock::try_acquire(scratch / "lock")));
  EXPECT_FALSE(FileLock::try_acquire(scratch / "no folder/lock"));
}

TEST_F(Files, AnArchiveWritesNothingOutsideItsFolder) {
  for (const char* name : {"a.tar.gz", "a.zip"}) {
    const fs::path packed = pack(
        name, {{"run/ok.log", "fine"}, {"../up.log", "x"}, {"run/link", "", ".."}, {"/rooted.log", "y"}});
    ASSERT_TRUE(is_archive(packed));
    EXPECT_THAT(must(unpack(packed, scratch / "out", context)),
                UnorderedElementsAre("../up.log", "run/link"));
    EXPECT_EQ(scratch.read("out/run/ok.log"), "fine");
    EXPECT_EQ(scratch.read("out/rooted.log"), "y");
    EXPECT_FALSE(fs::exists(scratch / "up.log"));
  }
}

TEST_F(Files, AnArchivePastALimitOrCutShortIsRefused) {
  const fs::path packed = pack("a.tar", {{"a", std::string(5000, 'x')}, {"b", "y"}, {"c", "z"}});
  EXPECT_THAT(error_of(unpack(packed, scratch / "out", context, {.bytes = 4000})),
              HasSubstr("more than the limit"));
  EXPECT_THAT(error_of(unpack(packed, scratch / "out", context, {.files = 2})),
              HasSubstr("more than the limit"));
  fs::resize_file(packed, 2000);
  EXPECT_THAT(error_of(unpack(packed, scratch / "out", context)), HasSubstr("Cannot unpack"));
}

TEST_F(Files, AnInnerArchiveThatIsTooLargeIsLeftOutWhole) {
  const std::string inner = must(read_file(pack("i.tar", {{"a", "x"}, {"b", "y"}, {"c", "z"}})));
  const fs::path outer = pack("o.tar", {{"i.tar", inner}, {"ok.log", "fine"}});
  EXPECT_THAT(must(unpack(outer, scratch / "few", context, {.files = 25})), UnorderedElementsAre("i.tar"));
  EXPECT_EQ(list_folder(scratch / "few").size(), 1);
  EXPECT_THAT(must(unpack(outer, scratch / "all", context)), testing::IsEmpty());
  EXPECT_EQ(scratch.read("all/i.tar.files/c"), "z");
}

TEST_F(Files, AnArchiveFromChineseWindowsKeepsItsFolders) {
  must(unpack(pack("a.tar", {{"\xB2\xE2\\logs\\a.log", "x"}, {"b", "y"}}), scratch / "out", context));
  EXPECT_EQ(scratch.read("out/\xB2\xE2/logs/a.log"), "x");
}

}  // namespace
}  // namespace ptodiag
