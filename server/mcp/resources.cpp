#include "mcp/resources.hpp"

#include "cases/secrets.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::mcp {
namespace {

constexpr std::string_view k_root = "ptodiag://cases/";
constexpr std::size_t k_cases_per_page = 25;
/// Clients read at most 10 MiB at once, and JSON's escapes add to a file's size.
constexpr std::size_t k_max_resource_bytes = std::size_t{4} << 20U;

struct Offer {
  std::string_view file;
  std::string_view media_type;
  std::string_view description;
};

/// Never case.json or a run's own output, which hold the command and its secrets as they were.
constexpr std::array<Offer, 4> k_offers = {{
    {cases::k_markdown_report, "text/markdown", "mcp.report"},
    {cases::k_html_report, "text/html", "mcp.report_html"},
    {cases::k_diagnosis, "application/json", "mcp.diagnosis"},
    {cases::k_evidence, "application/json", "mcp.evidence"},
}};

std::string name_in(std::string_view case_id, const Offer& offer) {
  return std::string(case_id) + "/" + std::string(offer.file);
}

Json describe(std::string_view case_id, const Offer& offer) {
  const std::string name = name_in(case_id, offer);
  return {{"uri", std::string(k_root) + name}, {"name", name}, {"mimeType", offer.media_type}};
}

/// A link could lead out of the case.
bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored));
}

/// Reports are redacted as they are written, and the JSON documents only here.
Result<std::string> content_of(const cases::Case& subject, const Offer& offer) {
  TRY_ASSIGN(std::string content, read_file(subject.folder() / offer.file, k_max_resource_bytes));
  if (!offer.file.ends_with(".json")) {
    return content;
  }
  TRY_ASSIGN(const cases::Manifest manifest, subject.manifest());
  TRY_ASSIGN(Json document, parse_json(content));
  cases::redact_strings(document, cases::redactor_for(manifest));
  return dump_json(document);
}

}  // namespace

Result<Json> list_resources(const tools::Workspace& workspace, const Request& request) {
  const std::vector<cases::Case> all = workspace.store.list();
  auto subject = all.begin();
  // A cursor names a case, and so stays right while new ones are made.
  if (!request.param("cursor").is_null()) {
    TRY_ASSIGN(const std::string cursor, request.string_param("cursor"));
    subject = std::ranges::find(all, cursor, &cases::Case::id);
    if (subject == all.end()) {
      return bad_input(say("mcp.bad_cursor"));
    }
  }
  Json page = {{"resources", Json::array()}};
  for (std::size_t count = 0; subject != all.end() && count < k_cases_per_page; ++subject, ++count) {
    for (const Offer& offer : k_offers) {
      if (is_plain_file(subject->folder() / offer.file)) {
        page["resources"].push_back(describe(subject->id(), offer));
        page["resources"].back()["description"] = say(offer.description).in(workspace.language);
      }
    }
  }
  if (subject != all.end()) {
    page["nextCursor"] = subject->id();
  }
  return page;
}

Result<Json> list_resource_templates(const tools::Workspace& workspace, const Request& /*request*/) {
  Json templates = Json::array();
  for (const Offer& offer : k_offers) {
    templates.push_back({{"uriTemplate", std::string(k_root) + name_in("{case}", offer)},
                         {"name", offer.file},
                         {"mimeType", offer.media_type},
                         {"description", say(offer.description).in(workspace.language)}});
  }
  return Json{{"resourceTemplates", std::move(templates)}};
}

Result<Json> read_resource(const tools::Workspace& workspace, const Request& request) {
  TRY_ASSIGN(const std::string uri, request.string_param("uri"));
  const std::vector<std::string_view> parts =
      split(uri.starts_with(k_root) ? std::string_view(uri).substr(k_root.size()) : "", '/');
  const auto* offer =
      parts.size() == 2 ? std::ranges::find(k_offers, parts[1], &Offer::file) : k_offers.end();
  if (offer == k_offers.end()) {
    return bad_input(say("mcp.no_such_resource"));
  }
  TRY_ASSIGN(const cases::Case subject, workspace.store.open(parts[0]));
  if (!is_plain_file(subject.folder() / offer->file)) {
    return bad_input(say("mcp.no_such_resource"));
  }
  const Result<std::string> content = content_of(subject, *offer);
  if (!content) {
    return failed(content.error().message);  // As bad input it would read as "not found".
  }
  return Json{
      {"contents", Json::array({{{"uri", uri}, {"mimeType", offer->media_type}, {"text", *content}}})}};
}

std::optional<Json> link_to_report(const Json& result) {
  if (!member(result, "case").is_string() || !member(result, "report").is_string()) {
    return std::nullopt;
  }
  const std::string file = fs::path(result["report"].get<std::string>()).filename();
  const auto* offer = std::ranges::find(k_offers, file, &Offer::file);
  if (offer == k_offers.end()) {
    return std::nullopt;
  }
  Json link = describe(result["case"].get<std::string>(), *offer);
  link["type"] = "resource_link";
  return link;
}

}  // namespace ptodiag::mcp
