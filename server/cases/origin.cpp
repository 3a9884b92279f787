#include "cases/origin.hpp"

#include "cases/settings.hpp"
#include "support/environment.hpp"

namespace ptodiag::cases {
namespace {

fs::path without_links(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(absolute_path(path), error);
  return error ? absolute_path(path) : real;
}

}  // namespace

bool holds_home_folder(const fs::path& folder) {
  return is_within(without_links(environment_variable("HOME").value_or("/")), without_links(folder));
}

std::optional<fs::path> marked_project_of(const fs::path& path) {
  for (fs::path at = without_links(path); at.has_relative_path() && !holds_home_folder(at);
       at = at.parent_path()) {
    if (is_file(at / k_settings_name) || is_folder(at / ".git") || is_file(at / ".git")) {
      return at;
    }
  }
  return std::nullopt;
}

fs::path project_of(const fs::path& path) {
  return marked_project_of(path).value_or(
      without_links(is_file(path) ? absolute_path(path).parent_path() : path));
}

}  // namespace ptodiag::cases
