// Which files of a folder or an archive are taken for the run.

#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RunFolder : public Terminal {
protected:
  /// Diagnoses the folder `in`, after `lines` have filled it. $log is the example's log.
  Json diagnose_after(const std::string& lines) const {
    return json("log=$(echo $PWD/run/logs/debug/plog/*); rm -rf in; mkdir in; (cd in; " + lines +
                "); ptodiag diagnose in --json");
  }
};

TEST_F(RunFolder, RanksStayOneRunWhenTheirLogsAreCompressedOrRenamed) {
  const std::string ranks =
      "for pid in 500 501 502; do cp $log pypto-log-${pid}_20200101000000$pid.log; done; ";
  for (const std::string change : {"true", "gzip *", "bzip2 *", "for f in *; do mv $f $f.1; done"}) {
    EXPECT_THAT(diagnose_after(ranks + change)["finding"]["processes"],
                ElementsAre("pid 500", "pid 501", "pid 502"))
        << change;
  }
}

TEST_F(RunFolder, ContainersThatShareAPidAreToldApartByTheirFoldersAndACopyIsNot) {
  const Json result = diagnose_after(
      "for n in 1 2; do mkdir -p n$n/plog; cp $log n$n/plog/pypto-log-7_2020010100000000$n.log; done; cp -r "
      "n1 old");
  EXPECT_THAT(result["finding"]["processes"], ElementsAre("n1 pid 7", "n2 pid 7"));
}

TEST_F(RunFolder, TheRankThatFailedFirstIsKeptThoughItsPeersTimedOutMuchLater) {
  scratch.write("late",
                "Traceback (most recent call last):\n  File \"k.py\", line 3, in <module>\n"
                "RuntimeError: Timed out waiting 1800000ms for recv operation to complete\n");
  const auto after = [&](const std::string& early, const std::string& late) {
    return diagnose_after("mkdir -p {.,attempt_0}/{0,2}; cp ../run/console.txt " + early +
                          "; touch -d '30 min ago' " + early + "; cp ../late " + late);
  };
  EXPECT_EQ(after("rank2.log", "rank0.log")["finding"]["code"], "F40005");
  EXPECT_EQ(after("attempt_0/2/stderr.log", "attempt_0/0/stderr.log")["finding"]["code"], "F40005");
  const Json two_runs = after("0/stderr.log", "2/stderr.log");
  EXPECT_EQ(two_runs["finding"]["category"], "timeout");
  EXPECT_THAT(two_runs["notes"].dump(), HasSubstr("0/stderr.log"));
}

TEST_F(RunFolder, SavedOutputIsFoundWhateverItsNameAndWhereverItsError) {
  for (const std::string name : {"报错日志", "OUT.TXT", "job.o1234", "ci.log"}) {
    const Json result = diagnose_after("{ seq 90000; cat ../run/console.txt; seq 90000; } > " + name +
                                       "; { cat /bin/true; echo 'Traceback (most'; } > core; cp "
                                       "../run/console.txt README; echo '#!/bin/grep ErrCode: F' > check");
    EXPECT_EQ(result["finding"]["code"], "F40005") << name;
    EXPECT_THAT(json("ptodiag collect-logs last --json")["consoles"], ElementsAre(name));
  }
  EXPECT_EQ(diagnose_after("cp ../run/console.txt only.text")["finding"]["code"], "F40005");
}

TEST_F(RunFolder, ArchivesAreUnpackedInsideAnArchiveAndNamedInsideAFolder) {
  const Json folder =
      diagnose_after("cp ../run/console.txt .; tar czf logs.tgz -C ../run logs; ln -s gone output");
  EXPECT_THAT(folder["notes"].dump(), testing::AllOf(HasSubstr("in/logs.tgz"), HasSubstr("in/output")));

  const Json packed = json(
      "rm in/output; seq 900000 > n; tar cz n | head -c 900000 > in/cut.tgz; tar cf a.tar in;"
      "python3 -m zipfile -c b.zip a.tar n; ptodiag collect-logs b.zip --json");
  EXPECT_EQ(packed["logs"].size(), 1);
  EXPECT_THAT(packed["notes"], ElementsAre(HasSubstr("in/cut.tgz")));
}

TEST_F(RunFolder, ANameTooLongForLinuxCostsOnlyItsOwnFile) {
  const Json result = json(
      "python3 -m zipfile -c a.zip run; python3 -c \"import zipfile as z; "
      "z.ZipFile('a.zip', 'a').writestr('说' * 90, '')\"; ptodiag diagnose a.zip --json");
  EXPECT_EQ(result["finding"]["code"], "F40005");
  EXPECT_THAT(result["notes"].dump(), HasSubstr("说说"));
}

}  // namespace
}  // namespace ptodiag::test
