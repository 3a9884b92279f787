#include "rerun/switches.hpp"

#include "support/encoding.hpp"
#include "support/json.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"
#include "support/yaml.hpp"

namespace ptodiag::rerun {

Switches Switches::of(const std::vector<std::string>& profiles, const fs::path& attempt_folder) {
  static const Yaml table = Yaml::built_in("knowledge/profiles.yaml");
  Switches switches;
  const auto add = [&](const Yaml& profile) {
    for (const auto& [key, values] : {std::pair{"env", &switches.env}, std::pair{"config", &switches.config},
                                      std::pair{"shared", &switches.shared}}) {
      for (const Yaml& entry : profile[key].children()) {
        (*values)[entry.key()] = replace_all(entry.str(), "{attempt}", attempt_folder.native());
      }
    }
  };
  add(table["always"]);
  for (const std::string& name : profiles) {
    add(table[name]);
  }
  return switches;
}

Result<Environment> write_config_copy(const fs::path& original, const Environment& values,
                                      const fs::path& copy) {
  TRY_ASSIGN(const std::string content, read_text(original));
  auto config = parse_json(content);
  if (!config) {
    return bad_input(
        say("rerun.bad_config", {{"path", original.string()}, {"reason", config.error().message}}));
  }
  const Json schema =
      parse_json(read_file(original.parent_path() / "tile_fwk_config_schema.json").value_or(""))
          .value_or(Json::object());
  Environment changed;
  for (const auto& [key, value] : values) {
    const Json::json_pointer maximum("/properties/" + replace_all(key, ".", "/properties/") + "/maximum");
    if (schema.contains(maximum) && schema[maximum] < parse_integer(value).value_or(0)) {
      return bad_input(say("rerun.mode_too_new", {{"key", key}, {"value", value}}));
    }
    const Json::json_pointer pointer("/" + replace_all(key, ".", "/"));
    if (config->contains(value.starts_with('{') ? pointer.parent_pointer() : pointer)) {
      TRY_ASSIGN((*config)[pointer], parse_json(value));
      changed.emplace(key, value);
    }
  }
  TRY(write_file(copy, dump_json(*config, 2) + "\n"));
  return changed;
}

}  // namespace ptodiag::rerun
