#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace ptodiag {

template <typename... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names(Names... spellings) {
  return {spellings...};
}

/// An enum that counts up from 0 and lists its public spellings beside its definition:
///   constexpr auto enum_names(Colour) { return names("red", "dark-blue"); }
template <typename Enum>
concept NamedEnum = requires(Enum value) { enum_names(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
constexpr std::optional<Enum> parse_enum(std::string_view name) {
  const auto spellings = enum_names(Enum{});
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    if (spellings[i] == name) {
      return static_cast<Enum>(i);
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag
