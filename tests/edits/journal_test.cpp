#include "edits/journal.hpp"

#include "helpers/scratch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace ptodiag::edits {
namespace {

using test::error_of;
using test::must;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Edits : public testing::Test {
protected:
  Journal open(Lifetime lifetime = Lifetime::call) const {
    return must(Journal::open(home, scratch / "tree", lifetime));
  }

  /// Does `work` in a process that is then killed.
  void abandon(const std::function<void(Journal&)>& work) const {
    const pid_t child = ::fork();
    if (child == 0) {
      Journal journal = open();
      work(journal);
      ::raise(SIGKILL);
    }
    ::waitpid(child, nullptr, 0);
  }

  std::string recover() const { return sentences(restore_abandoned(home)).en; }
  std::string content() const { return must(read_file(file)); }

  test::Scratch scratch;
  const fs::path home = scratch / "home";
  const std::string original = std::string("GBK \xd6\xd0\r\n") + '\0' + "no final newline";
  const fs::path file = scratch.write("tree/pass.cpp", original);
};

TEST_F(Edits, RestoresBytesAndPermissionsAndRemovesWhatItCreated) {
  fs::permissions(file, fs::perms::owner_all);
  Journal journal = open();
  must(journal.write(file, "first"));
  must(journal.write(file, "second"));
  must(journal.write(scratch / "tree/new.h", "new"));
  EXPECT_EQ(content(), "second");
  EXPECT_THAT(must(journal.restore()).restored, ElementsAre(file, scratch / "tree/new.h"));
  EXPECT_EQ(content(), original);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(list_folder(scratch / "tree").size(), 1);
  EXPECT_THAT(list_folder(home / "journals/active"), IsEmpty());
}

TEST_F(Edits, RestoresWhenTheCallEndsEarly) {
  must(open().write(file, "edited"));
  EXPECT_EQ(content(), original);
}

TEST_F(Edits, KeptEditsStayUntilAskedFor) {
  must(open(Lifetime::kept).write(file, "edited"));
  EXPECT_EQ(recover(), "");
  EXPECT_EQ(content(), "edited");
  Journal again = open(Lifetime::kept);
  EXPECT_THAT(again.files(), ElementsAre(file));
  must(again.restore());
  EXPECT_EQ(content(), original);
}

TEST_F(Edits, TheNextCallRestoresAfterAKill) {
  abandon([&](Journal& journal) {
    must(journal.warn_if_abandoned("Rebuild."));
    must(journal.undo_with({.argv = {"touch", scratch / "undone"}}));
    must(journal.write(file, "edited"));
  });
  ASSERT_EQ(content(), "edited");
  EXPECT_THAT(recover(), AllOf(HasSubstr("restored: 1"), HasSubstr("Rebuild.")));
  EXPECT_EQ(content(), original);
  EXPECT_TRUE(is_file(scratch / "undone"));
  EXPECT_EQ(recover(), "");
}

TEST_F(Edits, AKillBetweenTheRecordAndTheEditLeavesNothing) {
  abandon([&](Journal& journal) { must(journal.write(file, "edited")); });
  scratch.write(file, original);
  scratch.write("tree/.ptodiag-0123abcd", "edi");
  EXPECT_THAT(recover(), HasSubstr("restored: 0"));
  EXPECT_EQ(content(), original);
  EXPECT_EQ(list_folder(scratch / "tree").size(), 1);
}

TEST_F(Edits, KeepsBothVersionsWhenTheUserHasChangedTheFile) {
  abandon([&](Journal& journal) { must(journal.write(file, "edited")); });
  scratch.write(file, "edited, and then the user's work");
  const std::string said = recover();
  EXPECT_EQ(content(), "edited, and then the user's work");
  const fs::path copy = list_folder(home / "originals").at(0).path() / "pass.cpp";
  EXPECT_EQ(must(read_file(copy)), original);
  EXPECT_THAT(said, HasSubstr(copy.string()));
}

TEST_F(Edits, AFileThatChangedBetweenTwoEditsGoesBackToThatVersionAndTheFirstIsKept) {
  const fs::path kernel = scratch.write("kernel.cpp", "first");
  Journal journal = must(Journal::open(scratch / "home", "prints", Lifetime::kept));
  must(journal.write(kernel, "first + print"));
  scratch.write("kernel.cpp", "regenerated");
  must(journal.write(kernel, "regenerated + print"));
  const Restoration done = must(journal.restore());
  EXPECT_EQ(must(read_file(kernel)), "regenerated");
  const fs::path copy = list_folder(scratch / "home/originals").at(0).path() / "kernel.cpp";
  EXPECT_EQ(must(read_file(copy)), "first");
  EXPECT_THAT(done.notes.at(0).en, testing::HasSubstr(copy.string()));
}

TEST_F(Edits, RestoresAFileWhosePathIsNotUtf8) {
  const fs::path kernel = scratch.write("\xB2\xE2/kernel.cpp", "first");
  must(must(Journal::open(scratch / "home", "prints", Lifetime::kept)).write(kernel, "edited"));
  must(must(Journal::open(scratch / "home", "prints", Lifetime::kept)).restore());
  EXPECT_EQ(must(read_file(kernel)), "first");
}

TEST_F(Edits, ALiveJournalIsNeitherSharedNorRestored) {
  Journal journal = open();
  must(journal.write(file, "edited"));
  for (const fs::path& other_home : {home, scratch / "another user"}) {
    EXPECT_THAT(error_of(Journal::open(other_home, scratch / "tree", Lifetime::call)), HasSubstr("Another"));
  }
  EXPECT_EQ(recover(), "");
  EXPECT_EQ(content(), "edited");
}

TEST_F(Edits, AFailedUndoCommandIsHandedToTheUser) {
  Journal journal = open();
  must(journal.undo_with({.shell = "echo busy; false"}));
  EXPECT_THAT(sentences(must(journal.restore()).notes).en, HasSubstr("NOT put back (busy)"));
}

TEST_F(Edits, ADamagedJournalIsReportedAndKept) {
  abandon([&](Journal& journal) { must(journal.write(file, "edited")); });
  const fs::path folder = list_folder(home / "journals/active").at(0).path();
  scratch.write(folder / "journal.json", "{");
  EXPECT_THAT(recover(), HasSubstr(folder.string()));
  EXPECT_EQ(list_folder(folder).size(), 2);
}

}  // namespace
}  // namespace ptodiag::edits
