#include "cases/investigation.hpp"
#include "logs/search.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/page.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

constexpr int k_max_context = 10;

Result<logs::Query> query_of(const Call& call) {
  const bool is_narrowed = call.has("pattern") || call.has("module") || call.has("pass") || call.has("pid");
  logs::Query query{.level = parse_enum<logs::Level>(call.string("level"))
                                 .value_or(is_narrowed ? logs::Level::debug : logs::Level::error),
                    .module = call.string("module"),
                    .pass = call.string("pass"),
                    .pid = call.integer("pid").value_or(0),
                    .context = std::min(call.integer("context").value_or(0), k_max_context)};
  if (call.has("pattern")) {
    TRY_ASSIGN(query.pattern, Pattern::compile(call.string("pattern")));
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
  using Type = Parameter::Type;
  return {.name = "search_logs",
          .description = "Page through a case's log records and console lines. With no filter, its errors.",
          .parameters = {case_parameter(),
                         {.name = "pattern", .description = "RE2 regular expression"},
                         {.name = "level",
                          .description = "Lowest level",
                          .choices = {"debug", "info", "warn", "error"}},
                         {.name = "module", .description = "PASS, CODEGEN..."},
                         {.name = "pass", .description = "Logged while this pass ran"},
                         {.name = "pid", .type = Type::integer, .description = "Process or thread"},
                         {.name = "context", .type = Type::integer, .description = "Lines around, up to 10"},
                         source_parameter(),
                         offset_parameter(),
                         limit_parameter()},
          .fields = {{"case", "string"}, {"total", "integer?"}, {"matches", "array"}},
          .handler = search_logs};
}

}  // namespace ptodiag::tools
