#pragma once

#include "logs/record.hpp"
#include "logs/run_files.hpp"
#include "support/context.hpp"
#include "support/pattern.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::logs {

/// What is empty or 0 matches everything.
struct Query {
  Level level = Level::debug;  ///< The lowest. A console line is an error if it looks like one, else info.
  std::string module;
  std::string pass;  ///< Logged between this pass's start and its end, or under its tag.
  int pid = 0;       ///< Of the file's process, or the record's thread.
  std::optional<Pattern> pattern;
  int context = 0;  ///< Lines to give above and below.
};

struct Hit {
  Place place;
  std::string text;
  std::vector<std::string> above;
  std::vector<std::string> below;
};

/// Streams the matches, logs first and each file in order, until `take` returns false.
Result<> search(const RunFiles& files, const Query& query, const std::function<bool(const Hit&)>& take,
                const Context& context);

}  // namespace ptodiag::logs
