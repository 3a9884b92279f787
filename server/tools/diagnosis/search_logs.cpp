#include "cases/investigation.hpp"
#include "logs/search.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/page.hpp"

#include <algorithm>

namespace ptodiag::tools {

namespace arg {
constexpr Argument<std::string> k_pattern{"pattern"};
constexpr Argument<std::string> k_module{"module"};
constexpr Argument<logs::Level> k_level{"level"};
constexpr Argument<int> k_pid{"pid"};
constexpr Argument<int> k_context{"context"};
}  // namespace arg

namespace {

constexpr int k_max_context = 10;

Result<logs::Query> query_of(const Call& call) {
  const bool is_narrowed =
      call.has(arg::k_pattern) || call.has(arg::k_module) || call.has(arg::k_pass) || call.has(arg::k_pid);
  logs::Query query{
      .level = call.get(arg::k_level).value_or(is_narrowed ? logs::Level::debug : logs::Level::error),
      .module = call.get(arg::k_module),
      .pass = call.get(arg::k_pass),
      .pid = call.get(arg::k_pid).value_or(0),
      .context = std::min(call.get(arg::k_context).value_or(0), k_max_context)};
  if (call.has(arg::k_pattern)) {
    TRY_ASSIGN(query.pattern, Pattern::compile(call.get(arg::k_pattern)));
  }
  return query;
}

Json hit_json(const logs::Hit& hit, const Redactor& redact) {
  Json json = {{"at", hit.place.brief()}, {"text", shorten(redact(hit.text), 700)}};
  for (const auto& [name, lines] : {std::pair{"above", &hit.above}, {"below", &hit.below}}) {
    for (const std::string& line : *lines) {
      json[name].push_back(shorten(redact(line), 200));
    }
  }
  return json;
}

Result<Reply> search_logs(Call& call) {
  TRY_ASSIGN(const logs::Query query, query_of(call));
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const run::Run* run, investigation->run_on_disk());

  const Redactor redact = call.redactor();
  Page page(call, {.rows = 20});
  const auto take = [&](const logs::Hit& hit) {
    page.add([&] { return hit_json(hit, redact); });
    return !page.has_more();
  };
  TRY(logs::search(run->files(), query, take, call.context()));
  return Reply{.data = {{"case", investigation->subject().id()},
                        {"offset", page.offset()},
                        {"total", page.has_more() ? Json() : Json(page.total())},
                        {"matches", page.rows()}},
               .next = page.next_page()};
}

}  // namespace

Tool search_logs_tool() {
  return {.name = "search_logs",
          .description = "Page through a case's log records and console lines. With no filter, its errors.",
          .parameters = {arg::k_case, arg::k_pattern, arg::k_level, arg::k_module, arg::k_pass, arg::k_pid,
                         arg::k_context, arg::k_source, arg::k_offset, arg::k_limit},
          .fields = {{"case", "string"}, {"total", "integer?"}, {"matches", "array"}},
          .handler = search_logs};
}

}  // namespace ptodiag::tools
