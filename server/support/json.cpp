#include "support/json.hpp"

#include <stdexcept>

namespace ptodiag {

Result<Json> parse_json(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t, const Json&) {
    constexpr int k_max_depth = 64;
    if (depth > k_max_depth) {
      throw std::length_error("nested deeper than 64 levels");
    }
    return true;
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const std::exception& error) {
    return bad_input(say("support.bad_json", {{"reason", error.what()}}));
  }
}

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json string_or_null(std::string_view text) {
  return text.empty() ? Json() : Json(text);
}

}  // namespace ptodiag
