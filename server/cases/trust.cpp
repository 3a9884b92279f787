#include "cases/trust.hpp"

#include "support/environment.hpp"
#include "support/identifiers.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace ptodiag::cases {
namespace {

constexpr std::size_t k_salt_digits = 32;

/// The same for every way to its folder.
fs::path real_name(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(absolute_path(file).parent_path(), ignored) / file.filename();
}

fs::path trust_record(const fs::path& home, const fs::path& file) {
  return home / "trusted" / stable_hash(real_name(file).native());
}

/// A digest and not a copy, as a set-up script may hold secrets. The files' author cannot know the salt, and
/// so cannot prepare two contents with one digest.
std::string seal_of(const Settings& settings, const std::string& salt) {
  std::vector<fs::path> files{settings.file, settings.setup};
  files.insert(files.end(), settings.rules.begin(), settings.rules.end());
  files.insert(files.end(), settings.workflows.begin(), settings.workflows.end());
  std::string all = salt + real_name(settings.file).string();
  for (const fs::path& file : files) {
    const std::string content = read_file(file).value_or("");
    all += "\n" + std::to_string(content.size()) + "\n" + content;
  }
  return salt + to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::url())(all));
}

/// Its error says why the file is ignored.
Result<Settings> read_if_trusted(const fs::path& home, const fs::path& file) {
  const TextArgs facts{{"path", file.string()}, {"command", shell_line({"ptodiag", "trust", file})}};
  const auto seal = read_file(trust_record(home, file));
  if (!seal) {
    return bad_input(say("cases.not_trusted", facts));
  }
  auto settings = Settings::read(file);
  if (!settings || seal_of(*settings, seal->substr(0, k_salt_digits)) != *seal) {
    return bad_input(say("cases.changed_since_trusted", facts));
  }
  return settings;
}

}  // namespace

fs::path find_settings_file(const fs::path& folder) {
  if (const auto named = environment_variable("PTODIAG_SETTINGS")) {
    return absolute_path(*named);
  }
  for (fs::path at = absolute_path(folder);; at = at.parent_path()) {
    if (is_file(at / k_settings_name)) {
      return at / k_settings_name;
    }
    if (!at.has_relative_path()) {
      return {};
    }
  }
}

Result<Settings> trusted_settings(const fs::path& home, const std::vector<fs::path>& folders) {
  std::vector<Text> ignored;
  for (const fs::path& folder : folders) {
    const fs::path file = find_settings_file(folder);
    if (file.empty()) {
      continue;
    }
    if (!is_file(file)) {
      return bad_input(say("cases.no_such_file", {{"path", file.string()}}));
    }
    auto settings = read_if_trusted(home, file);
    if (settings) {
      settings->warnings.insert(settings->warnings.begin(), ignored.begin(), ignored.end());
      return settings;
    }
    add_once(ignored, settings.error().message);
  }
  return Settings{.warnings = ignored};
}

Result<Settings> trust(const fs::path& home, const fs::path& file) {
  TRY_ASSIGN(Settings settings, Settings::read(file));
  const fs::path record = trust_record(home, file);
  TRY(create_private_folder(record.parent_path()));
  TRY(write_file(record, seal_of(settings, random_hex(k_salt_digits))));
  return settings;
}

Result<> revoke_trust(const fs::path& home, const fs::path& file) {
  std::error_code error;
  fs::remove(trust_record(home, file), error);
  return error ? cannot_write(trust_record(home, file), error) : Result<>();
}

}  // namespace ptodiag::cases
