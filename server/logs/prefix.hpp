#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ptodiag::logs {

/// What a launcher, a CI system, grep or a person's quoting put before a line.
struct Prefix {
  std::size_t length = 0;  ///< 0 when there is none.
  std::string rank;        ///< The process that it names: a number, "pid 12" or a container's name.
};

/// The first of them, if it has a form that we know.
Prefix read_prefix(std::string_view line);

}  // namespace ptodiag::logs
