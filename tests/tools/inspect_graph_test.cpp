#include "helpers/generated_run.hpp"
#include "helpers/scratch.hpp"
#include "support/strings.hpp"
#include "tools/table.hpp"

namespace ptodiag::tools {
namespace {

using test::must;
using testing::HasSubstr;
using tools::Reply;

class InspectGraph : public testing::Test {
protected:
  InspectGraph() {
    const auto drop_operand = [](graph::Function& function) { test::op_at(function, 202).inputs.pop_back(); };
    graph::Function last =
        test::write_run(m_scratch / "run/output/output_20260101_101010_000001_42_host",
                        test::generated_kernel(1), {{{"DuplicateOp", drop_operand}}, "InsertSync"});
    m_scratch.write("run/console.txt", "segment fault !!!\n");
    m_add = std::to_string(test::op_at(last, 202).magic);
  }

  Result<Reply> inspect(Json arguments) {
    arguments.emplace("case", (m_scratch / "run").string());
    return invoke(m_workspace, *find_tool("inspect_graph"), arguments, m_context);
  }

  Json rows(Json arguments) { return must(inspect(std::move(arguments))).data["rows"]; }

  test::Scratch m_scratch;
  tools::Workspace m_workspace{cases::Store(m_scratch / "home"), m_scratch.path()};
  Context m_context;
  std::string m_add;
};

TEST_F(InspectGraph, LeadsFromThePassesToTheChecksToTheChange) {
  const Reply passes = must(inspect(Json::object()));
  EXPECT_EQ(passes.data["rows"][3],
            (Json{{"pass", "DuplicateOp"}, {"changed", 1}, {"breaks", {"operand-count"}}}));
  EXPECT_EQ(passes.data["rows"].back(), (Json{{"pass", "InsertSync"}, {"unfinished", true}}));

  const Reply checks = must(inspect(passes.next.at(0).arguments));
  EXPECT_EQ(checks.data["rows"][0]["text"], "ADD " + m_add + " has 1 input instead of 2.");

  const Json changes = rows(checks.next.at(0).arguments);
  EXPECT_THAT(changes.at(0)["change"].get<std::string>(), HasSubstr("ADD " + m_add + " inputs: ["));
  EXPECT_EQ(changes.at(0)["unexpected"], true);
}

TEST_F(InspectGraph, ShowsANodeItsHistoryAndItsBuffers) {
  const Json node = rows({{"node", m_add}});
  EXPECT_EQ(node[0]["user_line"], "kernel.py:202");
  EXPECT_EQ(node[1]["fields"]["memory"], "UB");
  EXPECT_EQ(node.back()["relation"], "consumer");
  EXPECT_EQ(rows({{"node", m_add}, {"view", "history"}})[0],
            (Json{{"pass", "ExpandFunction"}, {"change", "+ ADD " + m_add}}));
  EXPECT_EQ(rows({{"node", "10000"}, {"view", "history"}}).back()["change"], "- VIEW 10000");

  const Json buffers = rows({{"node", m_add}, {"view", "buffers"}});
  EXPECT_EQ(buffers[0]["total_bytes"], buffers[1]["bytes"].get<std::size_t>() * (buffers.size() - 1));
}

TEST_F(InspectGraph, PagesAddUpToTheWhole) {
  Json paged = Json::array();
  for (std::vector<tools::NextCall> next{{"", {{"pass", "ExpandFunction"}, {"limit", 7}}}}; !next.empty();) {
    const Reply reply = must(inspect(next[0].arguments));
    paged.insert(paged.end(), reply.data["rows"].begin(), reply.data["rows"].end());
    next = reply.next;
  }
  EXPECT_GT(paged.size(), 7U);
  EXPECT_EQ(paged, rows({{"pass", "ExpandFunction"}, {"limit", 1000}}));
}

TEST_F(InspectGraph, SaysWhatThereIsToChooseFrom) {
  EXPECT_THAT(test::error_of(inspect({{"pass", "Nope"}})), HasSubstr("AutoCast, ExpandFunction"));
  EXPECT_THAT(test::error_of(inspect({{"function", "nope"}})), HasSubstr("kernel_PATH0_hiddenfunc_5"));
  EXPECT_THAT(test::error_of(inspect({{"node", m_add}, {"graph", "leaf9"}})), HasSubstr("main, leaf0"));
  EXPECT_THAT(test::error_of(inspect({{"node", "19999"}})), HasSubstr("history"));
  EXPECT_THAT(test::error_of(inspect({{"view", "history"}})), HasSubstr("needs node"));
  EXPECT_THAT(test::error_of(inspect({{"pass", "InsertSync"}})), HasSubstr("leaves no After dump"));
}

TEST_F(InspectGraph, AHistoryRefusesAGraphThatIsNotThere) {
  EXPECT_THAT(test::error_of(inspect({{"node", m_add}, {"view", "history"}, {"graph", "laef0"}})),
              HasSubstr("main, leaf0"));
  EXPECT_FALSE(rows({{"node", m_add}, {"view", "history"}, {"graph", "leaf0"}}).empty());
}

TEST_F(InspectGraph, LeadsToTheChecksWhenTheBreakersDumpsAreMissing) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(m_scratch / "run")) {
    if (entry.is_regular_file() && contains(entry.path().filename().native(), "DuplicateOp")) {
      fs::remove(entry.path());
    }
  }
  const Reply passes = must(inspect(Json::object()));
  EXPECT_EQ(rows(passes.next.at(0).arguments).at(0)["invariant"], "operand-count");
}

TEST_F(InspectGraph, SaysThatTheRunWasDeleted) {
  const Json id = must(inspect(Json::object())).data["case"];
  fs::remove_all(m_scratch / "run");
  EXPECT_THAT(test::error_of(inspect({{"case", id}})), HasSubstr("has been deleted"));
}

}  // namespace
}  // namespace ptodiag::tools
