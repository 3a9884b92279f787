#include "analyse/solvers/tile_sizes.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using graph::Shape;

std::string resized(const std::string& written, const Value& size, std::int64_t wanted) {
  static const Pattern name("[A-Za-z]");
  static const Pattern capped(R"(\A(min\(.*, )(\d+)\)\z)");
  if (const auto cap = capped.search(written); cap && cap->integer64(2) == size.integer) {
    return fmt::format("{}{})", cap->str(1), wanted);
  }
  return name.found_in(written) && wanted < size.integer ? fmt::format("min({}, {})", written, wanted)
                                                         : std::to_string(wanted);
}

/// Whether a list is written out, and serves only tiles.
bool is_private(const Scene& scene, const Value& list) {
  return list.kind == Value::Kind::list &&
         std::ranges::none_of(list.items, [](const Value& item) { return item.origin.empty(); }) &&
         (list.origin.empty() || definition_of(scene, list) == &list.origin.back());
}

/// Spells out a list that cannot be changed where it is defined: `*tile` becomes `min(tile[0], 8), tile[1]`.
void spell_out(const Scene& scene, const Value& list, const Shape& wanted, Change& change) {
  if (list.origin.empty() || list.items.size() != wanted.size() || !scene.is_live) {
    change.give_up_edits();
    return;
  }
  Extent use = list.origin[0];
  static const Pattern simple(R"(\A[\w.]+(?:[\[(][^\[\]()]*[\])])*\z)");
  const std::string name = simple.found_in(use.text) ? scene.text(list) : "(" + scene.text(list) + ")";
  std::vector<std::string> items;
  for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
    const std::string item = fmt::format("{}[{}]", name, axis);
    const bool stays = wanted[axis] == k_unknown || wanted[axis] == list.items[axis].integer;
    items.push_back(stays ? item : resized(item, list.items[axis], wanted[axis]));
  }
  const bool is_starred =
      scene.sources.file(use.file).line_text(use.line).substr(0, use.column).ends_with('*');
  use.column -= is_starred ? 1 : 0;
  change.replace(use, is_starred ? join(items, ", ") : "[" + join(items, ", ") + "]");
}

/// Adds or removes leading sizes, so that the others keep their names.
void change_rank(const Scene& scene, const Value& list, const Shape& wanted, Change& change) {
  Extent gap = list.items[0].origin[0];
  const Extent& first_kept =
      list.items[list.items.size() - std::min(list.items.size(), wanted.size())].origin[0];
  const std::string_view lead = scene.sources.file(gap.file).line_text(gap.line).substr(0, gap.column);
  std::string added;
  for (std::size_t axis = 0; axis + list.items.size() < wanted.size(); ++axis) {
    added += std::to_string(wanted[axis]) + (trim(lead) == "-" ? "\n" + std::string(lead) : ", ");
  }
  gap = {gap.file, gap.line, gap.column, first_kept.line, first_kept.column, ""};
  change.replace(gap, added);
  if (const Extent& item = list.items[0].origin[0];
      list.items.size() == 1 && !list.origin.empty() && list.origin.back().text.ends_with(item.text + ",)")) {
    change.replace({item.file, item.end_line, item.end_column, item.end_line, item.end_column + 1, ","}, "");
  }
}

}  // namespace

Shape sizes_in(const Value& list) {
  Shape sizes;
  for (const Value& size : list.items) {
    sizes.push_back(size.kind == Value::Kind::integer ? std::max<std::int64_t>(size.integer, 0) : k_unknown);
  }
  return sizes;
}

bool is_tunable(const Scene& scene, const Value& size) {
  return size.is_literal && definition_of(scene, size) == &size.origin.back();
}

bool follows(const Scene& scene, const Value& size, const Value& leader) {
  const Extent* own = definition_of(scene, size);
  const Extent* led = definition_of(scene, leader);
  if (own == nullptr || led == nullptr) {
    return false;
  }
  const auto is_named = [&](const Extent& name) { return &name < led && contains(own->text, name.text); };
  return *own == *led || (!size.is_literal && std::ranges::any_of(leader.origin, is_named));
}

std::vector<Place> write_sizes(const Scene& scene, const Step& setter, const Value& list, const Shape& wanted,
                               Change& change) {
  if (!is_private(scene, list) || list.items.empty()) {
    spell_out(scene, list, wanted, change);
    return {};
  }
  std::vector<Place> places;
  std::vector<Extent> done;
  const auto note = [&](const Extent& at, const std::string& given, const std::string& legal) {
    places.push_back(at.place());
    if ((at.file != setter.at.file || at.line < setter.at.line || at.line > setter.at.end_line) &&
        std::ranges::count(done, at) == 0) {
      change.advise(at.place(), say("fixes.change", {{"given", given}, {"legal", legal}}));
    }
    done.push_back(at);
  };
  const bool keeps_rank = wanted.size() == list.items.size();
  if (!keeps_rank) {
    change_rank(scene, list, wanted, change);
    note(list.items[0].origin[0], "[" + comma_list(sizes_in(list)) + "]", "[" + comma_list(wanted) + "]");
  }
  const std::size_t kept = std::min(wanted.size(), list.items.size());
  for (std::size_t back = kept; back > 0; --back) {
    const Value& size = list.items[list.items.size() - back];
    const std::int64_t number = wanted[wanted.size() - back];
    if (number == k_unknown || (size.kind == Value::Kind::integer && size.integer == number)) {
      continue;
    }
    const Extent* definition = definition_of(scene, size);
    const Extent& at = definition != nullptr ? *definition : size.origin[0];
    const std::string written = scene.sources.text(at);
    const std::string text = resized(written, size, number);
    definition != nullptr || !text.starts_with("min(") ? change.set(size, text) : change.replace(at, text);
    if (keeps_rank) {
      note(at, written, text);
    }
  }
  return places;
}

void blame_tile(const std::vector<Place>& changed, const Step& setter, const Text& why, Solution& solution) {
  for (const Place& place : changed) {
    const bool is_at_setter =
        place.file == setter.at.file && setter.at.line <= place.line && place.line <= setter.at.end_line;
    solution.blame(is_at_setter ? Place() : place, say("fixes.defines_tile"));
  }
  solution.blame(setter.at.place(), why);
}

}  // namespace ptodiag::analyse
