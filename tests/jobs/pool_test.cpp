#include "jobs/pool.hpp"

#include "helpers/scratch.hpp"

#include <cstdlib>
#include <thread>

namespace ptodiag::jobs {
namespace {

using namespace std::chrono_literals;
using test::error_of;
using test::must;
using testing::HasSubstr;

/// Works until it is stopped or `is_released` is set.
Work waiting(const std::atomic<bool>& is_released, bool runs_command = false) {
  return {"wait", runs_command, [&](Context& context) -> Result<Answer> {
            context.report("waiting");
            while (!is_released) {
              TRY(context.check());
              std::this_thread::sleep_for(1ms);
            }
            return Answer{{{"count", 3}}, "three"};
          }};
}

class Jobs : public testing::Test {
protected:
  JobStatus ended(const std::string& id) const {
    const auto deadline = Clock::now() + 30s;
    while (must(store.read(id)).state == JobState::running && Clock::now() < deadline) {
      std::this_thread::sleep_for(5ms);
    }
    return must(store.read(id));
  }

  std::string post(Work work) { return must(runner.post(must(runner.start(std::move(work))))); }

  test::Scratch home;
  Store store{home.path()};
  std::atomic<bool> is_released = false;
  Pool runner{store, {.calls = 3, .commands = 1}};
};

TEST_F(Jobs, APostedJobLeavesItsAnswerOnTheBoard) {
  const std::string id = post(waiting(is_released));
  ASSERT_EQ(store.running().size(), 1);
  EXPECT_EQ(store.running()[0].id, id);
  is_released = true;
  const JobStatus record = ended(id);
  EXPECT_EQ(record.state, JobState::done);
  EXPECT_EQ(record.answer.data["count"], 3);
  EXPECT_EQ(record.progress, Text("waiting"));
  EXPECT_TRUE(store.running().empty());
}

TEST_F(Jobs, AFailureKeepsItsReason) {
  const JobStatus record = ended(post({"fail", false, [](Context&) { return failed({"no", "否"}); }}));
  EXPECT_EQ(record.state, JobState::failed);
  EXPECT_EQ(record.error.zh, "否");
}

TEST_F(Jobs, AnyoneWithTheBoardCanCancel) {
  const std::string id = post(waiting(is_released));
  must(Store(home.path()).request_cancel(id));
  EXPECT_EQ(ended(id).state, JobState::cancelled);
}

TEST_F(Jobs, StoppingInterruptsAndRefuses) {
  const std::string id = post(waiting(is_released));
  runner.stop();
  EXPECT_EQ(ended(id).state, JobState::interrupted);
  EXPECT_THAT(error_of(runner.start(waiting(is_released))), HasSubstr("stopping"));
}

TEST_F(Jobs, ARecordWithoutItsOwnerWasInterrupted) {
  std::optional<Ticket> ticket = must(store.post({.tool = "wait"}));
  const std::string id = ticket->id();
  EXPECT_EQ(must(store.read(id)).state, JobState::running);
  ticket.reset();
  EXPECT_EQ(must(store.read(id)).state, JobState::interrupted);
}

TEST_F(Jobs, CommandsAndCallsAreBoundedApart) {
  const auto command = must(runner.start(waiting(is_released, true)));
  EXPECT_THAT(error_of(runner.start(waiting(is_released, true))), HasSubstr("running 1 commands"));
  must(runner.start(waiting(is_released)));
  must(runner.start(waiting(is_released)));
  EXPECT_THAT(error_of(runner.start(waiting(is_released))), HasSubstr("working on 3 calls"));
  command->cancel();
  ASSERT_TRUE(command->ends_within(30s));
  EXPECT_TRUE(runner.start(waiting(is_released, true)));
}

TEST_F(Jobs, OldRecordsGoUnlessTheyStillRun) {
  const Ticket live = must(store.post({}));
  const std::string old = must(store.post({})).id();
  for (const std::string& id : {live.id(), old}) {
    fs::last_write_time(home / "jobs" / id / "job.json", fs::file_time_type::clock::now() - 24h * 8);
  }
  must(store.post({}));
  EXPECT_TRUE(store.read(live.id()));
  EXPECT_THAT(error_of(store.read(old)), HasSubstr("kept for a week"));
}

TEST_F(Jobs, AnIdIsNeverAPath) {
  const std::string id = must(store.post({})).id();
  EXPECT_FALSE(store.read("../jobs/" + id));
  EXPECT_FALSE(store.request_cancel((home / "jobs" / id).string()));
}

TEST(Limits, PatienceComesFromTheEnvironment) {
  ::setenv("PTODIAG_PATIENCE", "3", 1);
  EXPECT_EQ(must(Limits::from_environment()).patience, 3s);
  EXPECT_EQ(must(Limits::from_environment()).longest_poll(), 2s);
  ::setenv("PTODIAG_PATIENCE", "soon", 1);
  EXPECT_THAT(error_of(Limits::from_environment()), HasSubstr("PTODIAG_PATIENCE"));
  ::unsetenv("PTODIAG_PATIENCE");
  EXPECT_EQ(must(Limits::from_environment()).patience, 45s);
}

/// Works until it is stopped, and then gives `ending`.
Work ending_with(Result<Answer> ending) {
  return {"probe", true, [ending = std::move(ending)](Context& context) {
            while (!context.stop_requested()) {
              std::this_thread::sleep_for(1ms);
            }
            return ending;
          }};
}

TEST_F(Jobs, AStoppedJobKeepsWhatItHadToTell) {
  const Unexpected stopped(Error{Error::Kind::cancelled, say("support.cancelled")}.leaving("Rebuild."));
  for (const Result<Answer>& ending :
       {Result<Answer>(stopped), Result<Answer>(Answer{{{"notes", {"Rebuild."}}}})}) {
    const std::string id = post(ending_with(ending));
    must(store.request_cancel(id));
    EXPECT_EQ(ended(id).error, Text("Rebuild."));
  }
  const std::string id = post(ending_with(stopped));
  runner.stop();
  EXPECT_EQ(ended(id).error, Text("Rebuild."));
}

}  // namespace
}  // namespace ptodiag::jobs
