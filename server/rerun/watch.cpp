#include "rerun/watch.hpp"

#include "support/json.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::rerun {
namespace {

constexpr std::size_t k_max_changes = 8;
constexpr std::size_t k_max_fields = 4;

/// The watched ops, as a statement left them.
struct Moment {
  std::string place;  ///< "-" as the pass begins.
  Json ops;
};

/// Of the last function that was watched.
std::vector<Moment> read_moments(std::string_view trace) {
  static const Pattern note(R"((?m)^@ops (\S+) (.*)$)");
  std::vector<Moment> moments;
  for (const Match& match : note.search_all(trace)) {
    if (match[1] == "-") {
      moments.clear();
    }
    if (auto ops = parse_json(match[2]); ops && ops->is_object()) {
      moments.push_back({match.str(1), std::move(*ops)});
    }
  }
  return moments;
}

/// "ioperands.offset", for a difference at /ioperands/0/offset/1.
std::vector<std::string> changed_fields(const Json& before, const Json& after) {
  static const Pattern names(R"(\A/([A-Za-z]\w*)(?:/\d+)?(?:/([A-Za-z]\w*))?)");
  std::vector<std::string> fields;
  for (const Json& difference : Json::diff(before, after)) {
    const std::string path = difference.value("path", "");
    if (const auto match = names.search(path)) {
      add_once(fields, match->str(1) + ((*match)[2].empty() ? "" : "." + match->str(2)), k_max_fields);
    }
  }
  return fields;
}

}  // namespace

Text describe_watched(std::string_view trace, const std::vector<int>& watched) {
  const std::vector<Moment> moments = read_moments(trace);
  for (const int magic : watched) {
    std::vector<Text> changes;
    for (std::size_t i = 1; i < moments.size(); ++i) {
      const Json before = moments[i - 1].ops.value(std::to_string(magic), Json());
      const Json after = moments[i].ops.value(std::to_string(magic), Json());
      if (before != after) {
        add_once(changes,
                 say(before.is_null()  ? "rerun.watch_made"
                     : after.is_null() ? "rerun.watch_removed"
                                       : "rerun.watch_changed",
                     {{"place", moments[i].place}, {"fields", join(changed_fields(before, after), ", ")}}),
                 k_max_changes);
      }
    }
    if (!changes.empty()) {
      return sentences({say("rerun.watched", {{"op", magic}}), sentences(changes)});
    }
  }
  return {};
}

}  // namespace ptodiag::rerun
