#include "analyse/values/task_races.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::analyse {
namespace {

using testing::HasSubstr;

/// Task 0 writes rows 0 to 15, and task 2 the 16 from `row`. Each of `edges` is "task,successors".
std::string races(int row, const std::vector<std::string>& edges) {
  const test::Scratch scratch;
  std::string topology = "seqNo,taskId,successors\n";
  for (const std::string& edge : edges) {
    topology += "0," + edge + "\n";
  }
  scratch.write("dyn_topo.txt", topology);
  scratch.write("dep_verify_dump/mem_rawtensor_access.csv",
                "seqNo,taskId,accessType,base,offset,shape,rawShape,allConcrete\n"
                "0,0,W,4096,[0;0],[16;64],[64;64],1\n"
                "0,1,R,4096,[0;0],[16;64],[64;64],1\n"
                "0,1,W,8192,[0;0],[16;64],[64;64],1\n"
                "0,2,W,4096,[" +
                    std::to_string(row) +
                    ";0],[16;64],[64;64],1\n"
                    "0,1,W,4096,[0;0],[16;64],[64;64],1");
  return check_task_races(run::Run({.files = {.outputs = {scratch.path()}}}), Context()).en;
}

TEST(TaskRaces, NeedAnOverlapAndNoOrder) {
  EXPECT_THAT(races(8, {"0,1", "1", "2"}), HasSubstr("[16,64] at [0,0] and [16,64] at [8,0]"));
  EXPECT_THAT(races(16, {"0,1", "1", "2"}), HasSubstr("No two tasks"));
  EXPECT_THAT(races(8, {"0,1", "1,2", "2"}), HasSubstr("No two tasks"));
  EXPECT_THAT(races(8, {"0", "1", "2,0"}), HasSubstr("No two tasks"));
}

TEST(TaskRaces, AreNotClaimedFromRecordsThatBreakOff) {
  EXPECT_THAT(races(8, {"0,1", "2"}), testing::Not(HasSubstr("But a device")));
  EXPECT_THAT(races(8, {}), HasSubstr("not checked"));
}

}  // namespace
}  // namespace ptodiag::analyse
