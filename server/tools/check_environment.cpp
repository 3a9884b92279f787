#include "checkout/checkout.hpp"
#include "process/run.hpp"
#include "rerun/calculator.hpp"
#include "rerun/interpreter.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/call.hpp"

#include <algorithm>

namespace ptodiag::tools {
namespace {

enum class Status { ok, missing, warning };
constexpr auto enum_names(Status) {
  return names("ok", "missing", "warning");
}

struct Check {
  std::string name;
  Status status = Status::ok;
  std::string found;
  Text advice;  ///< What it costs, and the remedy.
};

Check presence(std::string name, std::string found, const Text& advice) {
  const bool is_there = !found.empty();
  return {std::move(name), is_there ? Status::ok : Status::missing, std::move(found),
          is_there ? Text() : advice};
}

std::string value_in(const Environment& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? std::string() : found->second;
}

std::string described(const std::string& version, const fs::path& path) {
  return version.empty() ? path.string() : version + " (" + path.string() + ")";
}

void check_python(const std::optional<rerun::Interpreter>& python, std::vector<Check>& checks) {
  if (!python) {
    checks.push_back(presence("python", "", say("environment.no_python")));
    return;
  }
  const auto version = [&](const std::string& package) { return value_in(python->versions, package); };
  checks.push_back({"python", Status::ok, described(version("python"), python->executable)});
  checks.push_back(presence("pypto",
                            python->pypto ? described(python->pypto->version, python->pypto->folder) : "",
                            say("environment.no_pypto")));
  checks.push_back(presence("torch", version("torch"), say("environment.no_torch")));
  checks.push_back(presence("torch_npu", version("torch_npu"), say("environment.no_torch_npu")));
}

/// Many commits share a version number, so the Python files that both have are compared too.
std::size_t count_differing_files(const checkout::Checkout& checkout, const python::Install& install) {
  constexpr std::string_view k_package = "python/pypto/";
  return static_cast<std::size_t>(std::ranges::count_if(checkout.files(), [&](const std::string& file) {
    const auto installed =
        file.starts_with(k_package) ? read_text(install.folder / file.substr(k_package.size())) : failed({});
    return installed && *installed != checkout.read(file);
  }));
}

Check check_checkout(const checkout::Checkout* checkout, const std::optional<python::Install>& install) {
  if (checkout == nullptr) {
    return presence("checkout", "", say("environment.no_checkout"));
  }
  Check check{"checkout", Status::ok, described(checkout->version(), checkout->root())};
  if (const std::size_t differing = install ? count_differing_files(*checkout, *install) : 0; differing > 0) {
    check.status = Status::warning;
    check.advice = say("environment.other_version",
                       {{"count", differing}, {"install", described(install->version, install->folder)}});
  }
  return check;
}

void check_cann(const Environment& environment, std::vector<Check>& checks) {
  const std::string home = value_in(environment, "ASCEND_HOME_PATH");
  if (!home.empty() && !is_folder(home)) {
    checks.push_back({"cann", Status::warning, home, say("environment.cann_gone")});
    return;
  }
  static const Pattern version(R"((?im)^version=(\S+))");
  const std::string info =
      home.empty() ? "" : read_text(fs::path(home) / "compiler/version.info").value_or("");
  const auto found = version.search(info);
  checks.push_back(presence("cann", described(found ? found->str(1) : "", home), say("environment.no_cann")));
  const std::string named = value_in(environment, "PTO_TILE_LIB_CODE_PATH");
  if (const fs::path isa = fs::path(named.empty() ? home : named) / "include/pto";
      isa.is_absolute() || !named.empty()) {
    checks.push_back(presence("pto-isa", is_folder(isa) ? isa.string() : "",
                              say("environment.no_isa", {{"path", isa.string()}})));
  }
}

void check_programs(const Environment& environment, std::vector<Check>& checks) {
  const auto program = [&](const std::string& name, const Text& advice) {
    checks.push_back(presence(name, process::find_program(name, environment).value_or("").string(), advice));
  };
  program("bisheng", say("environment.no_bisheng"));
  program("make", say("environment.no_make"));
  program("gdb", say("environment.no_gdb"));
  checks.push_back(presence("llvm-symbolizer", symbols::find_symbolizer(environment).value_or("").string(),
                            say("environment.no_symbolizer")));
}

/// The variables that hide or move what a diagnosis reads, in runs that the user makes without ptodiag.
void check_variables(const Environment& environment, std::vector<Check>& checks) {
  const auto warn_if = [&](const std::string& name, const auto& is_harmful, const Text& advice) {
    if (const std::string value = value_in(environment, name); !value.empty() && is_harmful(value)) {
      checks.push_back({name, Status::warning, shorten(value, 200), advice});
    }
  };
  const auto always = [](const std::string&) { return true; };
  warn_if(
      "ASCEND_GLOBAL_LOG_LEVEL",
      [](const std::string& level) { return parse_integer(level).value_or(0) > 1; },
      say("environment.log_level"));
  warn_if("ASCEND_MODULE_LOG_LEVEL", always, say("environment.module_log_level"));
  warn_if(
      "ASCEND_SLOG_PRINT_TO_STDOUT", [](const std::string& flag) { return flag == "1"; },
      say("environment.log_to_stdout"));
  warn_if(
      "ASCEND_HOST_LOG_FILE_NUM",
      [](const std::string& count) { return parse_integer(count).value_or(0) < 10; },
      say("environment.few_log_files"));
  warn_if("TILEFWK_CONFIG_PATH", always, say("environment.own_config"));
}

Result<Reply> check_environment(Call& call) {
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  const cases::Settings& settings = call.settings();
  const process::Command plain{.cwd = absolute_path(call.workspace().folder / call.get(arg::k_cwd))};
  if (!is_folder(plain.cwd)) {
    return bad_input(say("process.no_folder", {{"path", plain.cwd}}));
  }
  process::Command command = plain;
  std::vector<Check> checks;
  if (call.may_run()) {
    command.setup = settings.setup;
  } else if (!settings.setup.empty() || !settings.python.empty()) {
    checks.push_back({"setup", Status::warning, settings.setup.empty() ? settings.file : settings.setup,
                      say("tools.setup_withheld")});
  }
  const auto environment = process::environment_of(command, call.context());
  if (!environment) {
    checks.push_back({"setup", Status::warning, command.setup, environment.error().message});
  }
  const auto python = rerun::find_interpreter(environment ? command : plain,
                                              call.may_run() ? settings.python : "", call.context());
  TRY(call.context().check());
  check_python(python, checks);
  checks.push_back(check_checkout(checkout, python ? python->pypto : std::nullopt));
  const Text lacking = rerun::calculator_lacks(python, environment.value_or(current_environment()));
  checks.push_back(presence("check-values", lacking.empty() ? "cmake, make, c++" : "", lacking));
  for (const auto check : {check_cann, check_programs, check_variables}) {
    check(environment.value_or(current_environment()), checks);
  }

  Reply reply{.data = {{"checks", Json::array()}}};
  for (const Check& check : checks) {
    const std::string& advice = call.show(check.advice);
    reply.data["checks"].push_back({{"name", check.name},
                                    {"status", check.status},
                                    {"found", string_or_null(check.found)},
                                    {"advice", string_or_null(advice)}});
    const Text line = check.status == Status::ok
                          ? say("environment.ok", {{"name", check.name}, {"found", check.found}})
                      : check.status == Status::missing
                          ? say("environment.missing", {{"name", check.name}})
                          : say("environment.warning", {{"name", check.name}, {"found", check.found}});
    reply.text += call.show(line) + "\n" + (advice.empty() ? "" : "    " + advice + "\n");
  }
  return reply;
}

}  // namespace

Tool check_environment_tool() {
  return {.name = "check_environment",
          .description =
              "Find Python, PyPTO, a checkout, CANN, gdb and llvm-symbolizer, and variables that hide logs; "
              "says what each gap costs and its remedy.",
          .parameters = {arg::k_source, arg::k_cwd},
          .fields = {{"checks", "array"}},
          .effect = Effect::runs_settings,
          .handler = check_environment};
}

}  // namespace ptodiag::tools
