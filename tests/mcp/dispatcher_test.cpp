#include "mcp/dispatcher.hpp"

#include "cases/trust.hpp"
#include "helpers/scratch.hpp"
#include "mcp/stdio.hpp"
#include "support/strings.hpp"
#include "tools/table.hpp"

#include <fcntl.h>

#include <set>
#include <thread>

namespace ptodiag::mcp {
namespace {

using namespace std::chrono_literals;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* k_modern = "2026-07-28";

Json legacy(const std::string& method, Json params = Json::object(), Json id = 1) {
  return {{"jsonrpc", "2.0"}, {"id", std::move(id)}, {"method", method}, {"params", std::move(params)}};
}

Json modern(const std::string& method, Json params = Json::object(), const std::string& version = k_modern) {
  params["_meta"]["io.modelcontextprotocol/protocolVersion"] = version;
  params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = Json::object();
  return legacy(method, std::move(params));
}

Json notification(const std::string& method, Json params = Json::object()) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
}

Json call_of(const std::string& tool, Json arguments = Json::object()) {
  return {{"name", tool}, {"arguments", std::move(arguments)}};
}

std::string text_of(const Json& reply) {
  return reply.at("result").at("content").at(0).at("text");
}

/// A dispatcher with made-up tools: `echo`, and `slow`, which runs until it is released.
class Protocol : public testing::Test {
protected:
  std::vector<tools::Tool> made_up_tools() {
    static constexpr tools::Argument<std::string> k_text{"text", {.is_required = true}};
    const auto echo = [](tools::Call& call) { return tools::Reply{{{"word", call.get(k_text)}}}; };
    const auto slow = [this](tools::Call& call) -> Result<tools::Reply> {
      call.context().report({"working", "进行中"});
      while (!is_released) {
        if (call.context().stop_requested() && !is_released) {
          return Unexpected(call.context().check().error().leaving(advice_when_stopped));
        }
        std::this_thread::sleep_for(1ms);
      }
      return tools::Reply{{{"word", "finally"}}, "finally", {{"status", {{"limit", 7}}}}};
    };
    return {*tools::find_tool("status"),
            {.name = "echo", .parameters = {k_text}, .handler = echo},
            {.name = "slow", .effect = tools::Effect::runs, .handler = slow}};
  }

  void restart(jobs::Limits limits) { server.emplace(workspace, made_up_tools(), limits); }
  void SetUp() override { restart({.commands = 2}); }

  Response send(const Json& message, const Headers* headers = nullptr) {
    return server->receive(dump_json(message), headers);
  }

  /// Null when there is no reply.
  static Json reply_to(const Response& response, const Channel& channel = {}) {
    const std::string reply = response.await ? response.await(channel) : response.message;
    return reply.empty() ? Json() : must(parse_json(reply));
  }

  Json ask(const Json& message, const Headers* headers = nullptr) { return reply_to(send(message, headers)); }

  /// The HTTP status and the JSON-RPC code, which is 0 for a result.
  std::pair<int, int> outcome(const Json& message, const Headers& headers) {
    const Response response = send(message, &headers);
    return {response.http_status, reply_to(response).value("/error/code"_json_pointer, 0)};
  }

  Json initialize(const std::string& version) {
    return ask(legacy("initialize", {{"protocolVersion", version}}))["result"];
  }

  Headers open_session() {
    const Headers none;
    return {.session_id =
                send(legacy("initialize", {{"protocolVersion", "2025-11-25"}}), &none).new_session_id};
  }

  test::Scratch home;
  tools::Workspace workspace{cases::Store(home.path()), home.path()};
  std::atomic<bool> is_released = false;
  Text advice_when_stopped;
  std::optional<Dispatcher> server;
};

TEST_F(Protocol, TheHandshakeEchoesALegacyRevisionOrOffersTheLast) {
  for (const char* version : {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"}) {
    EXPECT_EQ(initialize(version)["protocolVersion"], version);
  }
  EXPECT_EQ(initialize("1999-01-01")["protocolVersion"], "2025-11-25");
  EXPECT_EQ(initialize(k_modern)["protocolVersion"], "2025-11-25");
  EXPECT_EQ(ask(legacy("ping"))["result"], Json::object());
}

TEST_F(Protocol, FeaturesFollowTheRevision) {
  const auto features = [&](const std::string& version) {
    initialize(version);
    const Json tool = ask(legacy("tools/list"))["result"]["tools"][1];
    const Json result = ask(legacy("tools/call", call_of("echo", {{"text", "hi"}})))["result"];
    EXPECT_FALSE(result.contains("resultType"));
    return std::vector{tool.contains("annotations"), tool.contains("outputSchema"),
                       result.contains("structuredContent")};
  };
  EXPECT_THAT(features("2024-11-05"), ElementsAre(false, false, false));
  EXPECT_THAT(features("2025-03-26"), ElementsAre(true, false, false));
  EXPECT_THAT(features("2025-06-18"), ElementsAre(true, true, true));
}

TEST_F(Protocol, AModernRequestOwesNothingToAnEarlierHandshake) {
  initialize("2024-11-05");
  const Json result = ask(modern("tools/call", call_of("echo", {{"text", "hi"}})))["result"];
  EXPECT_EQ(result["structuredContent"]["word"], "hi");
  EXPECT_EQ(result["resultType"], "complete");
  EXPECT_EQ(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "ptodiag");
  EXPECT_EQ(ask(modern("server/discover"))["result"]["supportedVersions"][0], k_modern);
  EXPECT_EQ(ask(modern("resources/list"))["result"]["ttlMs"], 0);
  EXPECT_GT(ask(modern("tools/list"))["result"]["ttlMs"], 0);
}

TEST_F(Protocol, MalformedMessagesGetTheirCodesAndNoUnreadableId) {
  for (const auto& [text, code] : std::vector<std::pair<std::string, int>>{
           {"{", -32700},
           {"\"\xff\"", -32700},
           {std::string(1000, '['), -32700},
           {"7", -32600},
           {"[]", -32600},
           {R"({"method":"ping"})", -32600},
           {R"({"jsonrpc":"2.0","id":null,"method":"ping"})", -32600},
           {R"({"jsonrpc":"2.0","id":1.5,"method":"ping"})", -32600},
           {R"({"jsonrpc":"2.0","method":"ping","params":[]})", -32600}}) {
    const Json reply = reply_to(server->receive(text, nullptr));
    EXPECT_EQ(reply["error"]["code"], code) << text;
    EXPECT_FALSE(reply.contains("id")) << text;
  }
}

TEST_F(Protocol, NotificationsAndResponsesGetNoReply) {
  for (const Json& message :
       {notification("notifications/initialized"), notification("tools/call", call_of("slow")),
        notification("notifications/cancelled", {{"requestId", Json::object()}}),
        Json{{"jsonrpc", "2.0"}, {"id", 1}, {"result", Json::object()}}}) {
    EXPECT_EQ(send(message).http_status, 202);
    EXPECT_TRUE(ask(message).is_null());
  }
}

TEST_F(Protocol, ModernHeadersMustAgreeWithTheBody) {
  const Json call = modern("tools/call", call_of("status"));
  EXPECT_EQ(outcome(call, {k_modern, "tools/call", "status", "ignored"}), std::pair(200, 0));
  EXPECT_EQ(outcome(call, {k_modern, "tools/call", "=?base64?c3RhdHVz?="}), std::pair(200, 0));
  for (const Headers& wrong : std::vector<Headers>{{std::nullopt, "tools/call", "status"},
                                                   {"2025-11-25", "tools/call", "status"},
                                                   {k_modern, std::nullopt, "status"},
                                                   {k_modern, "Tools/Call", "status"},
                                                   {k_modern, "tools/call"},
                                                   {k_modern, "tools/call", "echo"},
                                                   {k_modern, "tools/call", "=?base64?c3RhdHVz!?="}}) {
    EXPECT_EQ(outcome(call, wrong), std::pair(400, -32020));
  }
  EXPECT_EQ(outcome(modern("prompts/get", {{"name", "工具a"}}),
                    {k_modern, "prompts/get", "=?base64?5bel5YW3YQ==?="}),
            std::pair(200, -32602));
  EXPECT_EQ(outcome(legacy("tools/list"), {k_modern, "tools/list"}), std::pair(400, -32602));
  EXPECT_EQ(outcome(modern("tools/list", {}, "2099-01-01"), {"2099-01-01", "tools/list"}),
            std::pair(400, -32022));
}

TEST_F(Protocol, EachEraHasItsOwnWayToSayNotFound) {
  EXPECT_EQ(outcome(modern("ping"), {k_modern, "ping"}), std::pair(404, -32601));
  EXPECT_EQ(outcome(modern("initialize"), {k_modern, "initialize"}), std::pair(404, -32601));
  EXPECT_EQ(outcome(legacy("nope"), {}), std::pair(200, -32601));
  EXPECT_EQ(ask(modern("resources/read", {{"uri", "a:b"}}))["error"]["code"], -32602);
  EXPECT_EQ(ask(legacy("resources/read", {{"uri", "a:b"}}))["error"]["code"], -32002);
}

TEST_F(Protocol, OnlyOneRevisionTakesBatches) {
  const Json batch = {legacy("ping"), notification("notifications/initialized"),
                      legacy("tools/call", call_of("echo", {{"text", "hi"}}), "b"), 5};
  EXPECT_EQ(ask(batch)["error"]["code"], -32600);
  initialize("2025-03-26");
  const Json replies = ask(batch);
  ASSERT_EQ(replies.size(), 3);
  EXPECT_EQ(replies[1]["id"], "b");
  EXPECT_THAT(text_of(replies[1]), HasSubstr("hi"));
  EXPECT_EQ(replies[2]["error"]["code"], -32600);
}

TEST_F(Protocol, AnErrorSaysHowToCorrectTheCall) {
  EXPECT_THAT(ask(modern("tools/call", call_of("ecko")))["error"]["message"],
              HasSubstr("status, echo, slow"));
  EXPECT_EQ(ask(modern("tools/call", call_of("echo", 5)))["error"]["code"], -32602);
  const Json reply = ask(modern("tools/call", call_of("echo")));
  EXPECT_EQ(reply["result"]["isError"], true);
  EXPECT_FALSE(reply["result"].contains("structuredContent"));
  EXPECT_THAT(text_of(reply), HasSubstr("text"));
}

TEST_F(Protocol, ProgressComesInTheCallersLanguageAndOnlyWhenAskedFor) {
  std::vector<Json> heard;
  int ticks = 0;
  const Channel channel{[&](std::string_view message) { heard.push_back(must(parse_json(message))); },
                        [&] {
                          is_released = !heard.empty() || ++ticks > 20;
                          return true;
                        }};
  reply_to(send(modern("tools/call", call_of("slow"))), channel);
  EXPECT_TRUE(heard.empty());

  is_released = false;
  ticks = -300;
  Json params = call_of("slow", {{"lang", "zh"}});
  params["_meta"]["progressToken"] = 9;
  reply_to(send(modern("tools/call", params)), channel);
  ASSERT_EQ(heard.size(), 1);
  EXPECT_EQ(heard[0]["params"], Json({{"progressToken", 9}, {"progress", 1}, {"message", "进行中"}}));
}

TEST_F(Protocol, ACancellationSilencesJustItsRequest) {
  const Response by_number = send(legacy("tools/call", call_of("slow"), 1));
  const Response by_name = send(legacy("tools/call", call_of("slow"), "1"));
  send(notification("notifications/cancelled", {{"requestId", 1}}));
  EXPECT_TRUE(reply_to(by_number).is_null());
  is_released = true;
  EXPECT_THAT(text_of(reply_to(by_name)), HasSubstr("finally"));
}

TEST_F(Protocol, TheNextCallTellsWhatACancelledOneLeftBehind) {
  advice_when_stopped = "Rebuild.";
  const Response slow = send(legacy("tools/call", call_of("slow"), 7));
  send(notification("notifications/cancelled", {{"requestId", 7}}));
  EXPECT_TRUE(reply_to(slow).is_null());
  restart({});  // Waits for its end.
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("status")))),
              HasSubstr("slow was cancelled. Rebuild."));
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("status")))), Not(HasSubstr("Rebuild.")));
}

TEST_F(Protocol, StatusTellsWhatAnInterruptedJobLeftBehind) {
  advice_when_stopped = "Rebuild.";
  restart({.patience = 300ms});
  const Json id = ask(modern("tools/call", call_of("slow")))["result"]["structuredContent"]["job"]["id"];
  restart({});
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("status", {{"job", id}})))), HasSubstr("Rebuild."));
}

TEST_F(Protocol, AReadOnlyPromptHasNoStepThatEdits) {
  home.write("w.yaml",
             "name: team\nsteps:\n  - {id: a, tool: aicore_print, arguments: {action: add}}\n"
             "  - {id: b, tool: aicore_print, arguments: {action: read}}\n");
  test::must(cases::trust(workspace.store.home(), home.write("ptodiag.yaml", "workflows: [w.yaml]\n")));
  workspace.is_read_only = true;
  restart({});
  EXPECT_THAT(dump_json(ask(modern("prompts/get", {{"name", "team"}}))),
              testing::AllOf(HasSubstr("action=read"), Not(HasSubstr("action=add"))));
}

TEST_F(Protocol, HangingUpCancelsOnlyInTheModernEra) {
  const Headers headers{k_modern, "tools/call", "slow"};
  EXPECT_TRUE(
      reply_to(send(modern("tools/call", call_of("slow")), &headers), {.is_open = [] { return false; }})
          .is_null());

  const Headers session = open_session();
  const auto closed = [&] { return !(is_released = true); };
  EXPECT_THAT(text_of(reply_to(send(legacy("tools/call", call_of("slow")), &session), {.is_open = closed})),
              HasSubstr("finally"));
}

TEST_F(Protocol, SessionsKeepClientsApartAndEnd) {
  const Headers mine = open_session();
  const Headers other = open_session();
  const Response kept = send(legacy("tools/call", call_of("slow")), &mine);
  const Response dropped = send(legacy("tools/call", call_of("slow")), &other);
  EXPECT_EQ(server->end_session(other).http_status, 200);
  EXPECT_TRUE(reply_to(dropped).is_null());
  is_released = true;
  EXPECT_THAT(text_of(reply_to(kept)), HasSubstr("finally"));
  EXPECT_EQ(outcome(legacy("ping"), other).first, 404);
  EXPECT_EQ(server->end_session(other).http_status, 404);
  EXPECT_EQ(server->end_session({}).http_status, 405);
}

TEST(Sessions, TheLongestUnusedMakesRoom) {
  Sessions sessions;
  const std::string busy = sessions.open(k_last_legacy);
  const std::string idle = sessions.open(k_last_legacy);
  for (std::size_t i = 0; i < Sessions::k_capacity; ++i) {
    ASSERT_TRUE(sessions.find(busy));
    sessions.open(k_last_legacy);
  }
  EXPECT_FALSE(sessions.find(idle));
}

TEST_F(Protocol, BusyCommandsLeaveRoomForOtherCalls) {
  const std::vector<Response> running = {send(modern("tools/call", call_of("slow"))),
                                         send(modern("tools/call", call_of("slow")))};
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("slow")))), HasSubstr("already running 2 commands"));
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("echo", {{"text", "hi"}})))), HasSubstr("hi"));
  server->stop();
  EXPECT_EQ(reply_to(running[0])["result"]["isError"], true) << "a caller hears that the server stopped";
}

TEST_F(Protocol, AHandleLeadsToTheResultEvenAfterARestart) {
  restart({.patience = 1ms});
  const Json handle = ask(modern("tools/call", call_of("slow")))["result"]["structuredContent"];
  EXPECT_EQ(handle["job"]["state"], "running");
  const Json poll = handle["next"][0];
  is_released = true;
  restart({});
  const Json reply = ask(modern("tools/call", call_of(poll["tool"], poll["arguments"])));
  const Json& data = reply["result"]["structuredContent"];
  EXPECT_EQ(data["job"]["state"], "done");
  EXPECT_EQ(data["job"]["result"]["word"], "finally");
  EXPECT_THAT(text_of(reply), HasSubstr("finally"));
}

TEST_F(Protocol, StatusCancelsAHandle) {
  restart({.patience = 3s});
  const Json id = ask(modern("tools/call", call_of("slow")))["result"]["structuredContent"]["job"]["id"];
  EXPECT_EQ(ask(modern("tools/call", call_of("status")))["result"]["structuredContent"]["jobs"][0]["id"], id);
  EXPECT_THAT(text_of(ask(modern("tools/call", call_of("status", {{"job", id}, {"cancel", true}})))),
              HasSubstr("was cancelled"));
}

TEST_F(Protocol, LinesAreFramedWhateverTheirSizeAndEnd) {
  const fs::path input = home.write(
      "in", dump_json(legacy("ping", {}, 1)) + "\r\n\n" + std::string(k_max_message_bytes + 9, 'x') + "\n" +
                dump_json(legacy("tools/call", call_of("slow"), 2)) + "\n" +
                dump_json(notification("notifications/cancelled", {{"requestId", 2}})) + "\n" +
                dump_json(legacy("tools/call", call_of("echo", {{"text", "a\nb"}}), 3)));
  const Descriptor output(::open((home / "out").c_str(), O_WRONLY | O_CREAT, 0600));
  serve_lines(*server, must(open_for_reading(input)).get(), output.get(), StopSignal());
  EXPECT_THAT(split_lines(home.read("out")),
              ElementsAre(HasSubstr(R"("id":1)"), HasSubstr("larger than"), HasSubstr(R"("id":3)")));
}

TEST_F(Protocol, TheRealToolListIsSmallAndLeavesRoomForAHandle) {
  server.emplace(workspace, tools::offered_tools(workspace), jobs::Limits());
  const std::string reply = send(modern("tools/list")).message;
  const Json listed = must(parse_json(reply))["result"]["tools"];
  std::string sizes;
  for (const Json& tool : listed) {
    sizes += dump_json(tool["name"]) + " " + std::to_string(dump_json(tool).size()) + "\n";
    const Json& schema = tool["outputSchema"];
    EXPECT_FALSE(schema.contains("required") || schema.contains("additionalProperties")) << tool["name"];
    EXPECT_EQ(schema["properties"].contains("job"), tool["name"] == "status") << tool["name"];
  }
  EXPECT_EQ(listed[0]["name"], "status") << "some hosts try the first tool with no arguments";
  EXPECT_LT(reply.size(), 20'000) << sizes;
}

/// A case of pasted text, diagnosed with the real tools.
class Cases : public Protocol {
protected:
  void SetUp() override {
    server.emplace(workspace, tools::offered_tools(workspace), jobs::Limits());
    const std::string text =
        "Traceback (most recent call last):\n  File \"k.py\", line 1, in f\nValueError: hunter2-hunter2\n";
    result = ask(modern("tools/call", call_of("diagnose", {{"text", text}})))["result"];
    id = result["structuredContent"]["case"];
  }

  Json read(const std::string& rest) {
    return ask(modern("resources/read", {{"uri", "ptodiag://cases/" + rest}}));
  }

  Json result;
  std::string id;
};

TEST_F(Cases, AResultLinksToItsReport) {
  EXPECT_EQ(result["content"][1]["uri"], "ptodiag://cases/" + id + "/report.md");
  EXPECT_EQ(read(id + "/report.md")["result"]["contents"][0]["text"],
            must(read_file(result["structuredContent"]["report"].get<std::string>())));
  const Json html = ask(modern("tools/call", call_of("report", {{"case", id}, {"format", "html"}})));
  EXPECT_EQ(html["result"]["content"][1]["uri"], "ptodiag://cases/" + id + "/report.html");
}

TEST_F(Cases, AUriReachesOnlyTheOfferedFilesOfACase) {
  const fs::path folder = must(workspace.store.open(id)).folder();
  fs::remove(folder / "report.html");
  fs::create_symlink(home.write("private", "mine"), folder / "report.html");
  for (const std::string& rest :
       {id + "/case.json", id + "/../" + id + "/report.md", "../cases/" + id + "/report.md",
        id + "/report.md/", id + "%2Freport.md", id + "/report.html", id, std::string()}) {
    EXPECT_EQ(read(rest)["error"]["data"]["uri"], "ptodiag://cases/" + rest);
  }
}

TEST_F(Cases, ResourcesAndStatusHideTheSecretsOfTheCommand) {
  must(must(workspace.store.open(id)).update([](cases::Manifest& manifest) {
    manifest.command.argv = {"run", "--password", "hunter2-hunter2"};
  }));
  for (const char* format : {"markdown", "html"}) {
    ask(modern("tools/call", call_of("report", {{"case", id}, {"format", format}})));
  }
  for (const char* file : {"/report.md", "/report.html", "/diagnosis.json", "/evidence.json"}) {
    EXPECT_THAT(dump_json(read(id + file)),
                testing::AllOf(HasSubstr("ValueError"), Not(HasSubstr("hunter2"))))
        << file;
  }
  EXPECT_THAT(dump_json(ask(modern("tools/call", call_of("status")))),
              testing::AllOf(HasSubstr(id), Not(HasSubstr("hunter2"))));
}

TEST_F(Cases, ResourcesComeInPages) {
  for (int i = 0; i < 30; ++i) {
    must(write_file(must(workspace.store.create({})).folder() / "report.md", "x"));
  }
  std::set<std::string> uris;
  int pages = 0;
  for (Json params = Json::object(); pages == 0 || params["cursor"].is_string(); ++pages) {
    Json page = ask(modern("resources/list", params))["result"];
    for (const Json& resource : page["resources"]) {
      EXPECT_TRUE(uris.insert(resource["uri"]).second);
    }
    params["cursor"] = page["nextCursor"];
  }
  EXPECT_EQ(pages, 2);
  EXPECT_EQ(uris.size(), 33);
  EXPECT_EQ(ask(modern("resources/list", {{"cursor", "x"}}))["error"]["code"], -32602);
}

TEST_F(Cases, StatusTellsALiveRunFromOneWhoseOwnerDied) {
  const cases::Case subject = must(workspace.store.open(id));
  const auto entry = [&] {
    return ask(modern("tools/call", call_of("status")))["result"]["structuredContent"]["cases"][0];
  };
  EXPECT_EQ(entry()["state"], "diagnosed");
  EXPECT_EQ(entry()["verdict"], "failed");
  must(subject.update([](cases::Manifest& manifest) { manifest.attempts.push_back({.number = 1}); }));
  must(create_private_folder(subject.attempt_folder(1)));
  {
    const FileLock owner = must(FileLock::acquire(subject.attempt_folder(1) / "running.lock"));
    EXPECT_EQ(entry()["state"], "running");
  }
  EXPECT_EQ(entry()["state"], "interrupted");
  must(write_file(subject.folder() / "case.json", "{"));
  EXPECT_EQ(entry()["state"], "unreadable");
}

TEST_F(Cases, EveryWorkflowIsAPrompt) {
  const Json prompts = ask(modern("prompts/list"))["result"]["prompts"];
  ASSERT_FALSE(prompts.empty());
  for (const Json& prompt : prompts) {
    const Json params = {{"name", prompt["name"]}, {"arguments", {{"input", "run/"}, {"lang", "zh"}}}};
    EXPECT_THAT(ask(modern("prompts/get", params))["result"]["messages"][0]["content"]["text"],
                testing::AllOf(HasSubstr("run/"), HasSubstr("检查点")));
  }
  EXPECT_THAT(ask(modern("prompts/get", {{"name", "nope"}}))["error"]["message"], HasSubstr("pass-error"));
}

}  // namespace
}  // namespace ptodiag::mcp
