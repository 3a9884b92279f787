#include "support/json.hpp"

#include "support/encoding.hpp"

#include <algorithm>

namespace ptodiag {
namespace {

/// The parser's own hook for this takes quadratic time on a long list.
int depth_of(std::string_view json) {
  int deepest = 0;
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '"' || is_in_string) {
      is_in_string = is_in_string != (c == '"');
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      deepest = std::max(deepest, ++depth);
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
  return deepest;
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
  constexpr int k_max_depth = 64;
  if (depth_of(text) > k_max_depth) {
    return bad_input(say("support.bad_json", {{"reason", "nested deeper than 64 levels"}}));
  }
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    return bad_input(say("support.bad_json", {{"reason", error.what()}}));
  }
}

void map_strings(Json& json, const std::function<std::string(std::string_view)>& convert) {
  if (json.is_string()) {
    json = convert(json.get_ref<const std::string&>());
  } else if (json.is_structured()) {
    for (Json& item : json) {
      map_strings(item, convert);
    }
  }
}

std::string dump_stored_json(Json json, int indent) {
  map_strings(json, escape_bytes);
  return dump_json(json, indent) + "\n";
}

Result<Json> parse_stored_json(std::string_view text) {
  TRY_ASSIGN(Json json, parse_json(text));
  map_strings(json, unescape_bytes);
  return json;
}

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json string_or_null(std::string_view text) {
  return text.empty() ? Json() : Json(text);
}

}  // namespace ptodiag
