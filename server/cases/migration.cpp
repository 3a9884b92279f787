#include "cases/migration.hpp"

#include "support/json.hpp"

#include <array>
#include <utility>

namespace ptodiag::cases {

Manifest with_probes_named(Manifest manifest) {
  static constexpr std::array k_stored_means{std::pair{"Reran with dumps", run::Probe::switches},
                                             std::pair{"Reran under gdb", run::Probe::gdb},
                                             std::pair{"Rebuilt with", run::Probe::instrument}};
  for (Attempt& attempt : manifest.attempts) {
    for (const auto& [opening, probe] : k_stored_means) {
      if (attempt.probe == run::Probe::none && attempt.means.en.starts_with(opening)) {
        attempt.probe = probe;
      }
    }
  }
  return manifest;
}

void relocate(Json& document, const fs::path& case_folder) {
  const std::string own = "/cases/" + case_folder.filename().string();
  if (!case_folder.native().ends_with(own)) {
    return;  // It is a job's.
  }
  map_strings(document, [&](std::string_view text) {
    const std::size_t found = text.starts_with('/') ? text.find(own) : std::string_view::npos;
    const bool is_path = found != std::string_view::npos && text.find('\n') == std::string_view::npos;
    return is_path ? case_folder.string().append(text.substr(found + own.size())) : std::string(text);
  });
}

}  // namespace ptodiag::cases
