// Which files of a folder or an archive are taken for the run.

#include "end_to_end/terminal.hpp"

namespace ptodiag::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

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

TEST_F(RunFolder, ACopyOfALogCountsOnceAndCanBeNamed) {
  const Json once = diagnose_after("cp $log .");
  for (const std::string copy :
       {"gzip -k *.log", "cp *.log $(ls).bak", "mkdir a b; cp *.log a; mv *.log b"}) {
    EXPECT_EQ(diagnose_after("cp $log .; " + copy)["summary"], once["summary"]) << copy;
    EXPECT_EQ(json("ptodiag collect-logs last --json")["logs"].size(), 1) << copy;
  }
  diagnose_after("mkdir -p logs plog; cp $log logs; cp $log plog");
  for (const std::string folder : {"logs", "plog"}) {
    EXPECT_THAT(json("ptodiag collect-logs in/" + folder + "/*.log --json")["logs"].dump(),
                HasSubstr(folder + "/pypto-log"));
  }
  diagnose_after("cp $log .; cp *.log $(ls).1");
  EXPECT_EQ(json("ptodiag collect-logs last --json")["logs"].size(), 2);
}

TEST_F(RunFolder, OutputThatEndedBeforeTheRunBeganIsPassedOver) {
  const auto with = [&](const std::string& name, const std::string& lines) {
    return diagnose_after("cp $log pypto-log-7_20200105000000000.log; cp ../run/console.txt " + name + "; " +
                          lines)["notes"]
        .dump();
  };
  for (const std::string name : {"console.txt", "notes"}) {
    EXPECT_THAT(with(name, "touch -d 2020-01-04 " + name), HasSubstr("such as " + name));
    EXPECT_THAT(json("ptodiag collect-logs last --json")["consoles"], IsEmpty());
  }
  EXPECT_EQ(with("console.txt", "touch -d 2020-01-06 console.txt"), "[]") << "the log was copied later";
  EXPECT_EQ(with("console.txt", "touch -d '2020-01-04 16:00' *"), "[]") << "it comes from another time zone";
}

TEST_F(RunFolder, AConsoleThatIsNamedBringsTheLogThatEndedWithIt) {
  diagnose_after(
      "cp -r ../run/* .; touch -d '1 hour ago' console.txt logs/*/*/*; echo > "
      "logs/pypto-log-9_20990101000000000.log");
  EXPECT_THAT(json("ptodiag collect-logs in/console.txt --json")["logs"], ElementsAre(HasSubstr("-4120_")));
}

TEST_F(RunFolder, ABackupOfTheScriptIsNotTakenForIt) {
  const Json result = diagnose_after("cp -r ../run/* .; mkdir backup; cp kernel.py backup");
  EXPECT_THAT(result.dump(), testing::AllOf(HasSubstr("in/kernel.py"), Not(HasSubstr("backup"))));
}

TEST_F(RunFolder, TheRankThatFailedFirstIsKeptThoughItsPeersTimedOutMuchLater) {
  scratch.write("late",
                "Traceback (most recent call last):\n  File \"k.py\", line 3, in <module>\n"
                "RuntimeError: Timed out waiting 1800000ms for recv operation to complete\n");
  const auto after = [&](const std::string& early, const std::string& late) {
    return diagnose_after("mkdir -p {.,attempt_0}/{0,2}; cp ../run/console.txt " + early +
                          "; touch -d '30 min ago' " + early + "; cp ../late " + late);
  };
  const Json one_job = after("rank2.log", "rank0.log");
  EXPECT_EQ(one_job["finding"]["code"], "F40005");
  EXPECT_THAT(one_job["notes"].dump(), HasSubstr("rank2.log ended well before rank0.log"));
  EXPECT_EQ(after("attempt_0/2/stderr.log", "attempt_0/0/stderr.log")["finding"]["code"], "F40005");
  const Json two_runs = after("0/stderr.log", "2/stderr.log");
  EXPECT_EQ(two_runs["finding"]["category"], "timeout");
  EXPECT_THAT(two_runs["notes"].dump(), HasSubstr("0/stderr.log"));
}

TEST_F(RunFolder, SavedOutputIsFoundWhateverItsNameAndWhereverItsError) {
  for (const std::string name : {"报错日志", "OUT.TXT", "job.o1234", "ci.log"}) {
    const Json result = diagnose_after(
        "{ seq 90000; cat ../run/console.txt; seq 90000; } > " + name +
        "; { cat /bin/true; echo 'Traceback (most'; } > core; cp "
        "../run/console.txt README; cp README Makefile; echo '#!/bin/grep ErrCode: F' > check");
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

TEST_F(RunFolder, AnArchiveIsNamedUnlessTheFolderBesideItHoldsTheRun) {
  const std::string packed = "cp ../run/console.txt .; tar czf logs.tgz -C ../run logs; ";
  EXPECT_THAT(diagnose_after(packed + "mkdir logs; touch logs/.keep")["notes"].dump(),
              HasSubstr("in/logs.tgz"));
  EXPECT_THAT(diagnose_after(packed + "tar xf logs.tgz")["notes"], IsEmpty());
}

TEST_F(RunFolder, AnArchiveThatLiesTooDeepIsNamed) {
  const Json result = json("tar cf 4.tar run/kernel.py; tar cf 3.tar 4.tar; tar cf 2.tar 3.tar; cp -r '" +
                           (source_root() / "examples/broken-graph").string() +
                           "' whole; tar cf 1.tar 2.tar whole; ptodiag diagnose 1.tar --json");
  EXPECT_THAT(result["notes"], ElementsAre(HasSubstr("4.tar")));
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
