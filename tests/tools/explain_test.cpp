#include "cases/trust.hpp"
#include "helpers/made_up_checkout.hpp"
#include "tools/table.hpp"

namespace ptodiag::tools {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using tools::Reply;

class Knowledge : public testing::Test {
protected:
  Reply call(std::string_view tool, const Json& arguments) {
    Context context;
    return test::must(
        invoke({cases::Store(scratch / "home"), scratch.path()}, *find_tool(tool), arguments, context));
  }
  Json explain(const std::string& topic, Json arguments = Json::object()) {
    arguments["topic"] = topic;
    return call("explain", arguments).data;
  }
  Json with_checkout() const { return {{"source", test::write_checkout(scratch).string()}}; }

  /// Checks a set-up that the project's script describes, so that this machine's own does not matter.
  Json check(const std::string& setup, const std::string& name, const Json& arguments = Json::object()) {
    scratch.write("setup.sh", setup);
    test::must(cases::trust(scratch / "home", scratch.write("ptodiag.yaml", "setup: setup.sh\n")));
    const Json checks = call("check_environment", arguments).data["checks"];
    const auto found = std::ranges::find_if(checks, [&](const Json& entry) { return entry["name"] == name; });
    return found == checks.end() ? Json() : *found;
  }

  test::Scratch scratch;
};

TEST_F(Knowledge, ExplainsACodeInEverySpelling) {
  for (const char* topic : {"F62014", "f6200e", "F0F23E", "SYMBOL_NOT_FOUND",
                            "npu::tile_fwk::GenCodeErr::SYMBOL_NOT_FOUND", "Errcode: F0F23E!"}) {
    const Json explained = explain(topic);
    EXPECT_EQ(explained["name"], "F6200E") << topic;
    EXPECT_THAT(explained["summary"].get<std::string>(), HasSubstr("need_alloc")) << topic;
  }
  EXPECT_THAT(call("explain", {{"topic", "F40005"}, {"lang", "zh"}}).text, HasSubstr("处理建议：减小 tile"));
  EXPECT_EQ(explain("507015")["kind"], "retcode");
  EXPECT_THAT(explain("107003")["details"].value("advice", ""), HasSubstr("set_device"));
  EXPECT_EQ(explain("FFFFFF")["kind"], "code");
}

TEST_F(Knowledge, OffersNearMatches) {
  EXPECT_THAT(explain("F40009")["details"]["near_matches"][0].get<std::string>(), StartsWith("F4000"));
  EXPECT_EQ(explain("OoOSchedul")["details"]["near_matches"][0], "OoOSchedule");
  EXPECT_EQ(explain("ERR_CONFIG_TILE")["details"]["near_matches"],
            Json({"VectorErrorCode::ERR_CONFIG_TILE", "MatmulErrorCode::ERR_CONFIG_TILE"}));
  EXPECT_EQ(explain("ooo")["details"]["near_matches"][0], "OoOSchedule");
  EXPECT_EQ(explain("what is this?")["kind"], "unknown");
}

TEST_F(Knowledge, ExplainsAPassAndAnOptionWithoutACheckout) {
  const Json pass = explain("graph_partition")["details"];
  EXPECT_EQ(pass["previous_pass"], "ProcessAtomic");
  EXPECT_THAT(pass["needed_by"], testing::Contains("NBufferMerge"));
  EXPECT_THAT(pass["options"], testing::Contains("sg_set_scope"));
  EXPECT_EQ(explain("mg_vec_parallel_lb")["details"]["valid_values"], "1 to 48");
}

TEST_F(Knowledge, PrefersWhatTheCheckoutSays) {
  EXPECT_EQ(explain("FA700B")["details"]["component"], "distributed");
  EXPECT_EQ(explain("FA700B", with_checkout())["details"]["enum_names"][0], "BoardErr::NO_CARDS");
  EXPECT_EQ(explain("F40005", with_checkout())["details"]["docs"], "docs/trouble_shooting/pass.md:3");
  EXPECT_EQ(explain("mg_vec_parallel_lb", with_checkout())["details"]["valid_values"], "1 to 64");
  EXPECT_EQ(explain("tidiness", with_checkout())["summary"], "How tidy.");
  EXPECT_EQ(explain("TidyUp", with_checkout())["details"]["needed_by"], Json({"NBufferMerge"}));
}

TEST_F(Knowledge, PagesThroughAPassesErrorSites) {
  Json arguments = with_checkout();
  arguments.update({{"topic", "NBufferMerge"}, {"offset", 2}, {"limit", 1}});
  const Reply reply = call("explain", arguments);
  EXPECT_EQ(reply.data["details"]["error_sites"], Json({"n_buffer_merge.cpp:25 The groups form a cycle."}));
  EXPECT_EQ(reply.next.at(0).arguments["offset"], 3);
}

TEST_F(Knowledge, ChecksVariablesAndCann) {
  EXPECT_EQ(check("export ASCEND_GLOBAL_LOG_LEVEL=3", "ASCEND_GLOBAL_LOG_LEVEL")["status"], "warning");
  EXPECT_TRUE(check("export ASCEND_GLOBAL_LOG_LEVEL=1", "ASCEND_GLOBAL_LOG_LEVEL").is_null());
  EXPECT_EQ(check("export ASCEND_HOME_PATH=/no/such/cann", "cann")["status"], "warning");
  scratch.write("cann/compiler/version.info", "Version=8.5.0\n");
  const std::string cann =
      "unset PTO_TILE_LIB_CODE_PATH; export ASCEND_HOME_PATH=" + (scratch / "cann").string();
  EXPECT_THAT(check(cann, "cann")["found"].get<std::string>(), StartsWith("8.5.0"));
  EXPECT_EQ(check(cann, "pto-isa")["status"], "missing");
}

TEST_F(Knowledge, NoticesACheckoutThatIsNotTheInstalls) {
  if (check("", "python")["status"] != "ok") {
    GTEST_SKIP() << "needs python3";
  }
  scratch.write("site/pypto/__init__.py", "");
  scratch.write("site/torch/__init__.py", "open(__file__ + '.imported', 'w')\n");
  const std::string setup = "export PYTHONPATH=" + (scratch / "site").string();
  EXPECT_EQ(check(setup, "checkout", with_checkout())["status"], "ok");
  scratch.write("site/pypto/sides.py", "# another version\n");
  EXPECT_THAT(check(setup, "checkout", with_checkout())["advice"].get<std::string>(), HasSubstr("differ: 1"));
  EXPECT_FALSE(is_file(scratch / "site/torch/__init__.py.imported"));
}

}  // namespace
}  // namespace ptodiag::tools
