#include "support/json.hpp"

#include "support/encoding.hpp"
#include "support/strings.hpp"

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

/// JavaScript writes "\ud83d" for an emoji that it has cut in two, and the parser refuses that.
std::string without_lone_surrogates(std::string_view json) {
  constexpr std::size_t k_length = 6;
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + k_length <= json.size() && to_lower(json.substr(at, 3)) == "\\ud" &&
           contains(second_digits, to_lower(json.substr(at + 3, 1))) && parse_hex(json.substr(at + 2, 4));
  };
  std::string whole(json);
  for (std::size_t at = json.find('\\'); at != std::string_view::npos; at = json.find('\\', at + 2)) {
    if (is_half(at, "89ab") && is_half(at + k_length, "cdef")) {
      at += k_length;
    } else if (is_half(at, "89abcdef")) {
      whole.replace(at, k_length, "\\ufffd");
    }
  }
  return whole;
}

}  // namespace

Result<Json> parse_json(std::string_view text) {
  constexpr int k_max_depth = 64;
  if (depth_of(text) > k_max_depth) {
    return bad_input(say("support.bad_json", {{"reason", "nested deeper than 64 levels"}}));
  }
  try {
    return Json::parse(without_lone_surrogates(text));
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
