#include "logs/prefix.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {
namespace {

/// The first group that takes part is the rank.
const Pattern& known_prefixes() {
  static const Pattern pattern(
      "\\A(?:" +
      join(
          {
              R"(\[(?:rank|default|RANK) ?(\d+)\]:? ?)",                                    // torchrun
              R"(\[(?:[\w.-]+@)?\d+,(\d+)\]<std(?:out|err)>: ?)",                           // Open MPI
              R"(\(\w+ rank=(\d+)[^()]*\) |\(\w+ (pid=\d+)[^()]*\) )",                      // vLLM, Ray
              R"(([A-Za-z][\w.-]*(?:-|_\w+_)\d+) +\|(?: |\z)|\[pod/([\w.-]+)/[\w.-]+\] )",  // docker compose,
                                                                                            // kubectl
              R"((?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)(?: \d\d[OE]\+?)? ?)",  // CI
              R"(\[(?:\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+(?:Z| GMT[+-][\d:]+)?|\d\d:\d\d:\d\d)\] ?)",
              R"(\d\d:\d\d:\d\d(?:  ?|\z))",                               // Jenkins
              R"([^\s:"]*\.(?:log|txt|out)(?:\.\d+)?(?::\d+:|-\d+-|:))",   // grep -r
              R"([^\s:"][^:"]*\.(?:log|txt|out)(?:\.\d+)?:\d+:| +\d+\t)",  // grep -rn, cat -n
              R"(>{1,2}(?: |\z)|\^C)",
          },
          "|") +
      ")");
  return pattern;
}

}  // namespace

Prefix read_prefix(std::string_view line) {
  if (const auto match = known_prefixes().search(line)) {
    Prefix prefix{(*match)[0].size()};
    for (std::size_t group = 1; group < match->size() && prefix.rank.empty(); ++group) {
      prefix.rank = replace_all((*match)[group], "=", " ");
    }
    return prefix;
  }
  // grep -n and srun -l, but not a date, a time, or a number that a compiler or PyPTO put before source text.
  static const Pattern number(R"(\A(?:\d+[:-]| {1,3}\d+: ))");
  static const Pattern date_or_time(R"(\A(?:\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d))");
  const auto numbered = number.search(line);
  return {numbered && !date_or_time.found_in(line) ? (*numbered)[0].size() : 0};
}

}  // namespace ptodiag::logs
