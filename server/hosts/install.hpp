#pragma once

#include "hosts/registration.hpp"
#include "support/files.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::hosts {

/// Where one assistant keeps its servers and skills.
struct Host {
  Dialect dialect = Dialect::claude;
  fs::path settings;
  fs::path skills;

  /// For all of a user's projects. `environment` supplies HOME and each host's own variables.
  static Result<Host> of_user(std::string_view name, const Environment& environment);
  static Result<Host> of_project(std::string_view name, const fs::path& folder);
};

struct Change {
  fs::path file;
  std::string before;  ///< Empty for a new file.
  std::string after;
};

struct Plan {
  std::vector<Change> changes;  ///< None when the host has the server and the skills already.
  bool needs_entry_by_hand = false;
};

Result<Plan> plan_install(const Host& host, const ServerCommand& launch);

Result<> apply(const std::vector<Change>& changes);

}  // namespace ptodiag::hosts
