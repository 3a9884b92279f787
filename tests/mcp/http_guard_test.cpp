#include "mcp/http_guard.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::mcp {
namespace {

using test::must;

/// The status for a good request with one header changed; 0 when it is let in.
int status_with(const std::string& name, const std::string& value, const std::string& address = "127.0.0.1") {
  RequestHead head{"POST",
                   "/mcp",
                   {{"host", "localhost:1"},
                    {"authorization", "Bearer sesame"},
                    {"content-type", "application/json"},
                    {"content-length", "2"}}};
  head.headers[name] = value;
  return HttpGuard({address}, "sesame").check(head).value_or(Rejection()).status;
}

TEST(Endpoint, IsLoopbackUnlessToldOtherwise) {
  EXPECT_EQ(must(Endpoint::parse("8765")).url(), "http://127.0.0.1:8765/mcp");
  EXPECT_EQ(must(Endpoint::parse("localhost:1")).url(), "http://127.0.0.1:1/mcp");
  EXPECT_EQ(must(Endpoint::parse("[::1]:1")).url(), "http://[::1]:1/mcp");
  EXPECT_FALSE(must(Endpoint::parse("0.0.0.0:1")).is_loopback());
  for (const char* wrong : {"", ":80", "65536", "-1", "name:80", "127.0.0.1", "127.0.0.1:", "::1:80"}) {
    EXPECT_FALSE(Endpoint::parse(wrong)) << wrong;
  }
}

TEST(HttpGuard, KnowsItsOwnNames) {
  for (const char* host : {"localhost", "LOCALHOST:80", "127.0.0.1:8765", "[::1]:8765"}) {
    EXPECT_EQ(status_with("host", host), 0) << host;
  }
  for (const char* host : {"", "a.example", "localhost.example", "127.0.0.1.example", "localhost@a.example",
                           "localhost, a.example", "192.0.2.1"}) {
    EXPECT_EQ(status_with("host", host), 403) << host;
  }
  EXPECT_EQ(status_with("host", "192.0.2.1:80", "0.0.0.0"), 0);
  EXPECT_EQ(status_with("host", "a.example", "0.0.0.0"), 403);
}

TEST(HttpGuard, LetsInOnlyLocalPages) {
  EXPECT_EQ(status_with("origin", "http://localhost:6274"), 0);
  for (const char* origin :
       {"", "null", "http://a.example", "http://localhost.example", "http://localhost:1@a.example"}) {
    EXPECT_EQ(status_with("origin", origin), 403) << origin;
  }
  EXPECT_EQ(status_with("origin", "http://192.0.2.1", "0.0.0.0"), 403);
}

TEST(HttpGuard, WantsTheWholeToken) {
  EXPECT_EQ(status_with("authorization", "bearer sesame"), 0);
  for (const char* given :
       {"", "Bearer", "Bearer ", "Bearer sesam", "Bearer sesamesesame", "Bearer Sesame", "sesame"}) {
    EXPECT_EQ(status_with("authorization", given), 401) << given;
  }
}

TEST(HttpGuard, WantsAPlainBodyOfKnownSize) {
  EXPECT_EQ(status_with("content-type", "Application/JSON; charset=utf-8"), 0);
  EXPECT_EQ(status_with("content-type", "multipart/form-data"), 415);
  EXPECT_EQ(status_with("content-encoding", "gzip"), 415);
  EXPECT_EQ(status_with("transfer-encoding", "chunked"), 411);
  EXPECT_EQ(status_with("content-length", "2, 2"), 411);
  EXPECT_EQ(status_with("content-length", "-2"), 411);
  EXPECT_EQ(status_with("content-length", "8388608"), 0);
  EXPECT_EQ(status_with("content-length", "8388609"), 413);
}

}  // namespace
}  // namespace ptodiag::mcp
