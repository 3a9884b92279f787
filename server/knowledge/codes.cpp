#include "knowledge/codes.hpp"

#include "checkout/declarations.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace ptodiag::knowledge {
namespace {

constexpr unsigned k_no_code = 0xFFFFF;
constexpr unsigned k_last_codegen_code = 0x62010;

std::string spell(unsigned value) {
  return fmt::format("F{:05X}", value);
}

std::optional<unsigned> value_of(std::string_view printed) {
  const std::string lower = to_lower(trim(printed));
  std::string_view digits = lower;
  if (digits.starts_with("0x") && digits.size() <= 7) {
    digits.remove_prefix(2);
  } else if (digits.starts_with('f') && digits.size() == 6) {
    digits.remove_prefix(1);
  } else if (digits.starts_with('f') || digits.size() != 5) {
    return std::nullopt;
  }
  return parse_integer<unsigned>(digits, 16);
}

/// Pass and CodeGen codes were once decimal: a group of two digits, such as 62, then an index of three.
bool was_decimal(unsigned number) {
  const unsigned group = number / 1000;
  return ((group >= 40 && group <= 44) || (group >= 60 && group <= 63)) && number % 1000 < 100;
}

unsigned from_decimal(unsigned number) {
  return (number / 10000 * 0x10000) + (number / 1000 % 10 * 0x1000) + (number % 1000);
}

unsigned to_decimal(unsigned value) {
  return (value / 0x10000 * 10000) + (value / 0x1000 % 0x10 * 1000) + (value % 0x1000);
}

unsigned modernise(unsigned value) {
  if (was_decimal(value)) {
    return from_decimal(value);
  }
  // The manuals put an F before the decimal number. Up to F62010 that collides with a real code, which wins.
  const auto as_written = parse_integer<unsigned>(fmt::format("{:X}", value));
  if (value > k_last_codegen_code && as_written && *as_written <= to_decimal(k_last_codegen_code)) {
    return from_decimal(*as_written);
  }
  return value;
}

std::vector<Code> load_codes() {
  std::vector<Code> codes;
  const Yaml document = Yaml::built_in("knowledge/codes.yaml");
  for (const Yaml& group : document.children()) {
    for (const Yaml& run : group.children()) {
      unsigned value = value_of(run.key()).value();
      for (const std::string_view name : split(run.str(), ' ')) {
        codes.push_back({spell(value++), group.key(), std::string(name)});
      }
    }
  }
  return codes;
}

}  // namespace

const std::vector<Code>& known_codes() {
  static const std::vector<Code> codes = load_codes();
  return codes;
}

std::vector<Code> codes_of(const checkout::Checkout& checkout) {
  std::vector<Code> codes;
  for (checkout::Enumerator& declared : checkout::error_enumerators(checkout)) {
    const unsigned value = was_decimal(declared.value) ? from_decimal(declared.value) : declared.value;
    codes.push_back({spell(value), std::move(declared.enum_name), std::move(declared.name)});
  }
  return codes;
}

std::vector<Code> all_codes(const checkout::Checkout* checkout) {
  const std::vector<Code> declared = checkout != nullptr ? codes_of(*checkout) : std::vector<Code>();
  std::vector<Code> codes = declared;
  std::ranges::copy_if(known_codes(), std::back_inserter(codes), [&](const Code& known) {
    return std::ranges::count(declared, known.code, &Code::code) == 0;
  });
  return codes;
}

std::vector<Code> nearest_codes(const std::string& code, const std::vector<Code>& codes) {
  const auto is_related = [&](const Code& other) { return other.code[1] == code[1]; };
  const bool has_related = std::ranges::any_of(codes, is_related);
  std::vector<std::string> candidates;
  for (const Code& other : codes) {
    if (!has_related || is_related(other)) {
      candidates.push_back(other.code);
    }
  }
  std::vector<Code> nearest;
  for (const std::string& near : near_matches(code, candidates)) {
    nearest.push_back(*std::ranges::find(codes, near, &Code::code));
  }
  return nearest;
}

std::vector<Code> codes_named(std::string_view name, const std::vector<Code>& codes) {
  const std::string path = replace_all(trim(name), "::", ".");
  const std::vector<std::string_view> parts = split(path, '.');
  std::vector<Code> found;
  std::ranges::copy_if(codes, std::back_inserter(found), [&](const Code& code) {
    return !parts.empty() && code.name == parts.back() &&
           (parts.size() == 1 || code.enum_name == parts[parts.size() - 2]);
  });
  return found;
}

std::string canonical_code(std::string_view printed, std::string_view enum_name) {
  const auto value = value_of(printed);
  std::string by_number = value && *value != k_no_code ? spell(modernise(*value)) : std::string();
  if (enum_name.empty()) {
    return by_number;
  }
  // Enums reuse names, and no code has moved to another component.
  std::vector<Code> named = codes_named(enum_name);
  if (!by_number.empty()) {
    std::erase_if(named, [&](const Code& code) {
      return code.code[1] != by_number[1] || component_of_code(code.code) != component_of_code(by_number);
    });
  }
  return named.size() == 1 ? named.front().code : by_number;
}

std::string code_once_numbered(std::string_view printed) {
  const unsigned value = value_of(printed).value_or(0);
  if (value == 0x21001) {
    return "F2FFFF";
  }
  return value > 0x21001 && value <= 0x2100A ? spell(value - 1) : std::string(printed);
}

std::vector<std::string> other_spellings(std::string_view canonical) {
  const unsigned value = value_of(canonical).value_or(0);
  const unsigned decimal = to_decimal(value);
  if (!was_decimal(decimal) || from_decimal(decimal) != value) {
    return {};
  }
  std::vector<std::string> spellings = {spell(decimal)};
  if (const std::string manual = fmt::format("F{}", decimal); manual != canonical) {
    spellings.push_back(manual);
  }
  return spellings;
}

std::optional<Component> component_of_code(std::string_view canonical) {
  struct Range {
    unsigned first;
    unsigned last;
    Component component;
  };
  static constexpr std::array<Range, 13> k_ranges = {{
      {0x00000, 0x0FFFF, Component::frontend},
      {90000, 99999, Component::simulation},  // Still decimal, so printed as F15F90 to F1869F.
      {0x20000, 0x3FFFF, Component::frontend},
      {0x40000, 0x5FFFF, Component::pass},
      {0x60000, 0x6FFFF, Component::codegen},
      {0x70000, 0x8FFFF, Component::machine},
      {0x90000, 0x9FFFF, Component::simulation},
      {0xA0000, 0xAFFFF, Component::distributed},
      {0xB0000, 0xBFFFF, Component::verify},
      {0xC0000, 0xC2FFF, Component::vector},
      {0xC3000, 0xC5FFF, Component::matmul},
      {0xC6000, 0xC8FFF, Component::conv},
      {0xC9000, 0xC9FFF, Component::vector},
  }};
  const unsigned value = value_of(canonical).value_or(k_no_code);
  for (const Range& range : k_ranges) {
    if (value >= range.first && value <= range.last) {
      return range.component;
    }
  }
  return std::nullopt;
}

}  // namespace ptodiag::knowledge
