#include "tools/framework/finish.hpp"

#include "cases/secrets.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"
#include "tools/framework/arguments.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::tools {
namespace {

struct Caps {
  std::size_t string_bytes;
  std::size_t items;
};

/// Paths, edits and next calls are useless once cut, so they stay whole.
void cut(Json& value, const Caps& caps) {
  static constexpr std::array<std::string_view, 6> k_kept = {"report", "patch", "file",
                                                             "before", "after", "next"};
  if (value.is_string()) {
    value = shorten(value.get_ref<const std::string&>(), caps.string_bytes);
  } else if (value.is_structured()) {
    if (value.is_array() && value.size() > caps.items) {
      value.get_ref<Json::array_t&>().resize(caps.items);
    }
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (value.is_array() || caps.items == 0 || std::ranges::count(k_kept, item.key()) == 0) {
        cut(*item, caps);
      }
    }
  }
}

void fit(Json& data) {
  static constexpr std::array<Caps, 8> k_ever_tighter = {
      {{1500, 50}, {700, 25}, {450, 12}, {300, 6}, {240, 3}, {160, 2}, {100, 1}, {200, 0}}};
  for (const Caps& caps : k_ever_tighter) {
    if (dump_json(data).size() <= k_max_reply_bytes) {
      return;
    }
    cut(data, caps);
    data["truncated"] = true;
  }
}

/// Data as an indented outline, without what is null or empty.
void outline(const Json& value, const std::string& label, const std::string& indent, std::string& text) {
  if (value.empty() || (value.is_string() && value.get_ref<const std::string&>().empty())) {
    return;
  }
  if (!value.is_structured()) {
    const std::string scalar = value.is_string() ? value.get<std::string>() : dump_json(value);
    text += indent + label + " " + replace_all(scalar, "\n", "\n" + indent + "    ") + "\n";
    return;
  }
  const std::size_t start = text.size();
  const bool is_item = label == "-";
  text += label.empty() || is_item ? "" : indent + label + "\n";
  for (auto item = value.begin(); item != value.end(); ++item) {
    outline(*item, value.is_array() ? "-" : item.key() + ":", label.empty() ? indent : indent + "  ", text);
  }
  if (is_item && text.size() > start) {
    text[start + indent.size()] = '-';
  }
}

}  // namespace

Reply finish(Reply reply, const std::vector<Text>& warnings, const Call& call) {
  const Redactor redact = call.redactor();
  const Language language = call.language();
  const auto spell = call.workspace().is_server ? tool_call : command_line;
  Json& data = reply.data = reply.data.is_null() ? Json::object() : std::move(reply.data);
  std::string text = std::move(reply.text);
  if (text.empty()) {
    Json shown = data;
    shown.erase("report");
    outline(shown, "", "", text);
  }
  text = std::string(trim_end(text)) + "\n";
  for (const Text& warning : warnings) {
    data["warnings"].push_back(warning.in(language));
    text.insert(0, warning.in(language) + "\n");
  }
  std::string ending;
  if (const process::Command* command = call.command_run()) {
    const std::string line = elide(redact(command->str()), 600);
    data["ran"] = {{"command", line}, {"cwd", command->cwd}};
    ending = say("tools.ran", {{"command", line}, {"folder", command->cwd}}).in(language) + "\n";
  }
  for (const cases::Checkpoint& check : reply.checkpoints) {
    data["checks"][check.name] = check.is_passed ? "passed" : check.missing.in(language);
    ending +=
        check.is_passed
            ? ""
            : say("tools.check_failed", {{"name", check.name}, {"missing", check.missing}}).in(language) +
                  "\n";
  }
  for (const NextCall& next : reply.next) {
    data["next"].push_back({{"tool", next.tool}, {"arguments", next.arguments}});
    ending += say("tools.next", {{"command", spell(*find_tool(call.table(), next.tool), next.arguments)}})
                  .in(language) +
              "\n";
  }
  if (const Json path = data.value("report", Json()); path.is_string()) {
    ending += say("tools.report_at", {{"path", path.get<std::string>()}}).in(language) + "\n";
  }
  cases::redact_strings(data, redact);
  fit(data);
  ending = shorten(redact(printable(ending)), k_max_reply_bytes / 2);
  reply.text = shorten(redact(printable(trim_end(text))), k_max_reply_bytes - ending.size() - 2) +
               (ending.empty() ? "\n" : "\n\n") + ending;
  return reply;
}

}  // namespace ptodiag::tools
