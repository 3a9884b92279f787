#include "python/agent.hpp"

#include "helpers/scratch.hpp"
#include "process/run.hpp"
#include "python/trace.hpp"

namespace ptodiag::python {
namespace {

using test::must;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* k_observed_kernel = R"(import pypto
from sizes import TILE
@pypto.frontend.jit()
def kernel(a: pypto.Tensor([8, 64]), b: pypto.Tensor([8, 64], pypto.DT_FP16)):
    pypto.set_vec_tile_shapes(*TILE)
    for _ in range(3):
        y = pypto.cast(a, pypto.DT_FP32)
    y + b
kernel(pypto.Tensor([8, 64]), pypto.Tensor([8, 64], pypto.DT_FP16))
)";

class Agent : public testing::Test {
protected:
  Agent() {
    scratch.write("project/k.py", k_observed_kernel);
    scratch.write("project/sizes.py", "TILE = (4, 32)\n");
  }

  process::Captured run(const AgentTasks& tasks) {
    return must(process::capture(must(with_agent(command, tasks, scratch / "home", context)), context));
  }

  test::Scratch scratch;
  Context context;
  const std::string stand_in = test::source_root() / "tests/agent/stand_in";
  process::Command command{.argv = {"python3", "k.py"},
                           .cwd = scratch / "project",
                           .env = {{"PYTHONPATH", stand_in}, {"PYTHONDONTWRITEBYTECODE", "1"}}};
};

TEST_F(Agent, ItsTraceIsReadBack) {
  EXPECT_EQ(run({.trace = scratch / "trace"}).outcome.status, 1);
  const Trace trace = Trace::read(scratch / "trace");
  EXPECT_THAT(trace.gaps, IsEmpty());
  EXPECT_EQ(trace.memories.at("UB"), 1024);
  EXPECT_THAT(trace.names.at("pypto.add").value(), ElementsAre("input", "other"));
  const KernelCall& call = trace.calls.at(0);
  EXPECT_EQ(call.parameters.at(1).declared.dtype, "FP16");
  const Step& add = *call.step(call.failure.value().step);
  EXPECT_EQ(add.at.line, 8);
  const Step& cast = *call.step(add.argument("self")->producer);
  EXPECT_EQ(cast.times, 3);
  EXPECT_THAT(cast.result.shape, ElementsAre(8, 64));
  const Extent& rows = call.step(add.vector_tile.setter)->arguments.at(0).items.at(0).origin.back();
  EXPECT_EQ(must(read_file(trace.copy_of(rows.file))).substr(rows.column, 2), "4,");
}

TEST_F(Agent, ATraceCountsUpToItsFirstDamagedLine) {
  scratch.write("trace/call-1-1.jsonl", R"({"event":"call","name":"k"}
{"event":"step","name":"add"}
{"event":"result","step":7}
{"event":"step","na)");
  const Trace trace = Trace::read(scratch / "trace");
  EXPECT_EQ(trace.calls.at(0).steps.size(), 1);
  EXPECT_FALSE(trace.calls.at(0).has_ended);
}

TEST_F(Agent, APathThatIsNotUtf8KeepsItsBytes) {
  command.argv[1] = scratch.write("project/\xD0\xD0.py", k_observed_kernel);
  run({.trace = scratch / "trace"});
  EXPECT_EQ(Trace::read(scratch / "trace").calls.at(0).defined_at.file, command.argv[1]);
}

TEST_F(Agent, ItLoadsInACommandThatSetsItsOwnPath) {
  for (const process::Command& own :
       {process::Command{.shell = "true && A=1 PYTHONPATH=" + stand_in + " python3 -B k.py"},
        {.argv = {"env", "PYTHONPATH=" + stand_in, "python3", "-B", "k.py"}}}) {
    command = own;
    command.cwd = scratch / "project";
    fs::remove_all(scratch / "trace");
    run({.trace = scratch / "trace"});
    EXPECT_EQ(Trace::read(scratch / "trace").calls.size(), 1) << own.str();
  }
}

TEST_F(Agent, AnOverlayTellsWhatWasNotRead) {
  const fs::path unused = scratch.write("project/unused.py", "");
  const Overlay overlay = must(Overlay::create(
      scratch / "overlay", {{scratch / "project/sizes.py", "raise SystemExit(5)"}, {unused, "1"}}));
  EXPECT_EQ(run({.overlay = &overlay}).outcome.status, 5);
  EXPECT_THAT(overlay.unread(), ElementsAre(unused));
}

TEST_F(Agent, AWarmServerRunsProgramsUntilItGoes) {
  scratch.write("project/k.py", "import sys; print('ptodiag_agent.warm_server' in sys.modules)");
  auto server = must(WarmServer::start(command, scratch / "home", context));
  EXPECT_EQ(run({.server = server.get()}).out, "True\n");
  const fs::path socket = server->socket();
  server.reset();
  EXPECT_FALSE(fs::exists(socket.parent_path()));
}

}  // namespace
}  // namespace ptodiag::python
