#pragma once

#include "support/result.hpp"
#include "tools/framework/call.hpp"

#include <optional>
#include <string>

namespace ptodiag::cli {

struct ServeOptions {
  std::optional<std::string> http;  ///< "[ADDR:]PORT"; stdio without it.
  bool is_read_only = false;
};

/// Serves MCP until the input ends or a signal arrives.
Result<> serve(tools::Workspace workspace, const ServeOptions& options);

struct InstallOptions {
  std::string host;
  bool is_project = false;  ///< Into the working folder's settings, not the user's.
  bool is_dry_run = false;
};

/// Registers the server and the skills with an assistant, and returns what was done.
Result<Text> install(const tools::Workspace& workspace, const InstallOptions& options);

struct TrustOptions {
  std::string path;  ///< The settings file, or a folder to look for it from.
  bool is_revoked = false;
};

/// Lets a project's settings take effect, and returns what they name.
Result<Text> trust(const tools::Workspace& workspace, const TrustOptions& options);

struct CleanOptions {
  std::optional<std::string> name;  ///< This case alone, whatever its age.
  int older_than_days = 14;
  bool is_dry_run = false;
};

/// Deletes the cases that were last used before then and are not running, and nothing else.
Result<Text> clean(const cases::Store& store, const CleanOptions& options);

/// This binary, with links resolved.
Result<fs::path> own_program();

}  // namespace ptodiag::cli
