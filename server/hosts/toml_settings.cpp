#include "hosts/registration.hpp"
#include "support/encoding.hpp"
#include "support/strings.hpp"

// toml++ 3.3 asserts, or with NDEBUG assumes, things that a file can break, such as that "[/" opens a key.
// Without either, it reports the mistake.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <sstream>

namespace ptodiag::hosts {
namespace {

Result<toml::table> parse_toml(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return bad_input(
        say("hosts.bad_toml", {{"line", error.source().begin.line}, {"reason", error.description()}}));
  }
}

std::string format(const toml::node& value) {
  std::ostringstream text;
  text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string new_table(const Launch& launch) {
  toml::array arguments;
  arguments.insert(arguments.cend(), launch.arguments.begin(), launch.arguments.end());
  std::string text = std::string("[mcp_servers.") + k_server_name + "]\n";
  text += "command = " + format(toml::value(launch.program)) + "\n";
  text += "args = " + format(arguments) + "\n";
  for (const auto& [name, value] : launch.environment) {
    text += "env." + name + " = " + format(toml::value(value)) + "\n";
  }
  return text;
}

/// The parser counts lines and characters from 1.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t offset = text.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0;
  for (; position.line > 1; --position.line) {
    offset = text.find('\n', offset) + 1;
  }
  for (; position.column > 1 && offset < text.size(); --position.column) {
    do {
      ++offset;
    } while (offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U);
  }
  return offset;
}

}  // namespace

Result<std::string> with_server_in_toml(const std::string& settings, const Launch& launch) {
  TRY_ASSIGN(const toml::table parsed, parse_toml(settings));
  const auto entry = parsed["mcp_servers"][k_server_name];
  std::string edited = settings;
  if (!entry) {
    const std::string separator = settings.empty() ? "" : settings.ends_with('\n') ? "\n" : "\n\n";
    edited += replace_all(separator + new_table(launch), "\n", contains(settings, "\r\n") ? "\r\n" : "\n");
  } else if (const auto* program = entry["command"].as_string();
             program != nullptr && is_stale(program->get(), launch)) {
    const std::size_t begin = offset_of(settings, program->source().begin);
    edited.replace(begin, offset_of(settings, program->source().end) - begin,
                   format(toml::value(launch.program)));
  }
  // TOML lets nothing be added to a table that was written inline.
  if (!parse_toml(edited)) {
    return bad_input(say("hosts.closed_table", {{"entry", new_table(launch)}}));
  }
  return edited;
}

}  // namespace ptodiag::hosts
