#include "tools/table.hpp"

#include "helpers/scratch.hpp"

#include <stdexcept>

namespace ptodiag::tools {
namespace {

TEST(Invoke, AHandlerThatThrowsLeavesNoCaseAndTellsNoSecret) {
  const test::Scratch home;
  const tools::Workspace workspace{cases::Store(home.path()), home.path()};
  const tools::Tool tool{.name = "faulty",
                         .parameters = {tools::arg::k_text, tools::arg::k_shell},
                         .handler = [](tools::Call& call) -> Result<tools::Reply> {
                           TRY(call.investigation());
                           throw std::runtime_error("bad hunter2-hunter2");
                         }};
  Context context;
  const Json arguments = {{"text", "log"}, {"shell", "API_TOKEN=hunter2-hunter2 run"}};
  EXPECT_THAT(test::error_of(invoke(workspace, tool, arguments, context)),
              testing::HasSubstr("bad <redacted>"));
  EXPECT_TRUE(workspace.store.list().empty());
}

}  // namespace
}  // namespace ptodiag::tools
