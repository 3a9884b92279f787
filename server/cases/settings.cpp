#include "cases/settings.hpp"

#include "support/environment.hpp"
#include "support/yaml.hpp"

namespace ptodiag::cases {
namespace {

fs::path resolve(const std::string& path, const fs::path& folder) {
  const auto home = environment_variable("HOME");
  if (home && path.starts_with("~/")) {
    return absolute_path(*home + path.substr(1));
  }
  return path.empty() ? fs::path() : absolute_path(folder / path);
}

Result<> require_file(const Yaml& node, const fs::path& path) {
  return is_file(path) ? Result<>() : node.mistake(say("cases.no_such_file", {{"path", path.string()}}));
}

Result<std::vector<fs::path>> existing_files(const Yaml& node, const fs::path& folder) {
  std::vector<fs::path> files;
  for (const std::string& name : node.strings()) {
    TRY(require_file(node, files.emplace_back(resolve(name, folder))));
  }
  return files;
}

}  // namespace

Result<Settings> Settings::read(const fs::path& file) {
  Warnings warnings;
  TRY_ASSIGN(const Yaml document, Yaml::load(file, warnings));
  if (document) {
    TRY(document.require_keys({}, {"source", "setup", "build", "python", "rules", "workflows"}));
  }
  for (const char* key : {"source", "setup", "build", "python"}) {
    if (document[key]) {
      TRY(document[key].require(Yaml::Kind::scalar));
    }
  }
  const fs::path folder = absolute_path(file).parent_path();
  Settings settings{.file = absolute_path(file),
                    .source = resolve(document["source"].str(), folder),
                    .source_line = document["source"].place().line,
                    .setup = resolve(document["setup"].str(), folder),
                    .build = document["build"].str(),
                    .python = document["python"].str()};
  if (settings.python.find('/') != std::string::npos) {
    settings.python = resolve(settings.python, folder);
    warnings.check(require_file(document["python"], settings.python));
  }
  if (!settings.setup.empty()) {
    warnings.check(require_file(document["setup"], settings.setup));
  }
  settings.warnings = warnings.all();
  TRY_ASSIGN(settings.rules, existing_files(document["rules"], folder));
  TRY_ASSIGN(settings.workflows, existing_files(document["workflows"], folder));
  return settings;
}

}  // namespace ptodiag::cases
