#pragma once

// Slow to compile: include it only where JSON is read or written, and json_fwd.hpp elsewhere.

#include "support/json_fwd.hpp"
#include "support/place.hpp"
#include "support/result.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
/// Converts a struct to and from an object. A field that the object lacks keeps its default, so a
/// document stored by an earlier release still opens. Use it in the struct's namespace.
#define PTODIAG_JSON_FIELDS(Type, ...)                                         \
  inline void to_json(::ptodiag::Json& json, const Type& value) {              \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(PTODIAG_JSON_WRITE, __VA_ARGS__)) \
  }                                                                            \
  inline void from_json(const ::ptodiag::Json& json, Type& value) {            \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(PTODIAG_JSON_READ, __VA_ARGS__))  \
  }
#define PTODIAG_JSON_WRITE(field) json[#field] = value.field;
#define PTODIAG_JSON_READ(field) ::ptodiag::read_field(json, #field, value.field);
// NOLINTEND(bugprone-macro-parentheses)

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(ptodiag::Json& json, const std::optional<T>& value) {
    json = value ? ptodiag::Json(*value) : ptodiag::Json();
  }
  static void from_json(const ptodiag::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

template <ptodiag::NamedEnum Enum>
struct nlohmann::adl_serializer<Enum> {
  static void to_json(ptodiag::Json& json, Enum value) { json = ptodiag::name_of(value); }
  static void from_json(const ptodiag::Json& json, Enum& value) {
    value = ptodiag::parse_enum<Enum>(json.get<std::string>()).value_or(Enum{});
  }
};

namespace ptodiag {

template <typename T>
void read_field(const Json& object, const char* name, T& field) {
  if (const auto found = object.find(name); found != object.end()) {
    found->get_to(field);
  }
}

PTODIAG_JSON_FIELDS(Text, en, zh)
PTODIAG_JSON_FIELDS(Place, file, line)

/// Refuses nesting deeper than 64 levels, which would overflow the stack later. Half of a surrogate
/// pair becomes U+FFFD.
Result<Json> parse_json(std::string_view text);

/// Compact, or indented by `indent` spaces. Bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const Json& json, int indent = -1);

/// For what we read back ourselves: these two keep bytes that are not UTF-8, such as those of a GBK path.
std::string dump_stored_json(Json json, int indent = -1);
Result<Json> parse_stored_json(std::string_view text);

/// Replaces each string value, at any depth.
void map_strings(Json& json, const std::function<std::string(std::string_view)>& convert);

/// null for an empty string.
Json string_or_null(std::string_view text);

/// Parses stored JSON as a T; a value of the wrong type is an error like wrong syntax.
template <typename T>
Result<T> parse_json_as(std::string_view text) {
  TRY_ASSIGN(const Json json, parse_stored_json(text));
  try {
    return json.get<T>();
  } catch (const Json::exception& error) {
    return bad_input(say("support.bad_json", {{"reason", error.what()}}));
  }
}

}  // namespace ptodiag
