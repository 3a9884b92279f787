#include "logs/search.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/investigation.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

constexpr int k_default_limit = 20;
constexpr int k_max_context = 10;
constexpr std::size_t k_page_bytes = 6000;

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

Json hit_json(const logs::Hit& hit) {
  Json json = {{"at", hit.place.brief()}, {"text", shorten(hit.text, 700)}};
  for (const auto& [name, lines] : {std::pair{"above", &hit.above}, {"below", &hit.below}}) {
    for (const std::string& line : *lines) {
      json[name].push_back(shorten(line, 200));
    }
  }
  return json;
}

Result<Reply> search_logs(Call& call) {
  TRY_ASSIGN(const logs::Query query, query_of(call));
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const diagnosis::Evidence* evidence, investigation->evidence_on_disk());

  const int offset = call.integer("offset").value_or(0);
  const int limit = std::max(call.integer("limit").value_or(k_default_limit), 1);
  Json hits = Json::array();
  int seen = 0;
  std::size_t bytes = 0;
  bool has_more = false;
  const auto take = [&](const logs::Hit& hit) {
    if (seen++ < offset) {
      return true;
    }
    Json json = hit_json(hit);
    bytes += dump_json(json).size();
    has_more = std::ssize(hits) == limit || (bytes > k_page_bytes && !hits.empty());
    if (!has_more) {
      hits.push_back(std::move(json));
    }
    return !has_more;
  };
  TRY(logs::search(evidence->files, query, take, call.context()));

  const std::string& id = investigation->subject().id();
  Reply reply{
      .data = {
          {"case", id}, {"offset", offset}, {"total", has_more ? Json() : Json(seen)}, {"matches", hits}}};
  if (has_more) {
    Json arguments = call.arguments();
    arguments["case"] = id;
    arguments["offset"] = offset + std::ssize(hits);
    reply.next = {{"search_logs", std::move(arguments)}};
  }
  return reply;
}

}  // namespace

Tool search_logs_tool() {
  using Type = Parameter::Type;
  Tool tool{
      .name = "search_logs",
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
                     source_parameter()},
      .fields = {{"case", "string"}, {"total", "integer?"}, {"matches", "array"}},
      .handler = search_logs};
  std::ranges::copy(page_parameters(), std::back_inserter(tool.parameters));
  return tool;
}

}  // namespace ptodiag::tools
