#include "tools/call.hpp"

#include "cases/intake.hpp"
#include "support/strings.hpp"
#include "tools/arguments.hpp"
#include "tools/investigation.hpp"
#include "tools/table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ptodiag::tools {

struct Call::Loaded {
  std::unique_ptr<Investigation> investigation;
  std::optional<cases::Case> new_case;
  std::optional<source::Checkout> checkout;
  std::string source;  ///< The outermost call's argument.
};

Workspace Workspace::from_environment() {
  return {.store = cases::Store::from_environment(),
          .folder = absolute_path("."),
          .language = language_of_locale()};
}

Call::Call(const Workspace& workspace, cases::Settings settings, Json arguments, Context& context)
    : m_workspace(workspace),
      m_settings(std::move(settings)),
      m_arguments(std::move(arguments)),
      m_context(context),
      m_loaded(std::make_shared<Loaded>()) {
  m_loaded->source =
      string("source").empty() ? "" : absolute_path(workspace.folder / string("source")).string();
}

bool Call::has(std::string_view name) const {
  return m_arguments.contains(std::string(name));
}

std::string Call::string(std::string_view name) const {
  return m_arguments.value(std::string(name), "");
}

std::optional<int> Call::integer(std::string_view name) const {
  return has(name) ? std::optional(m_arguments.value(std::string(name), 0)) : std::nullopt;
}

bool Call::flag(std::string_view name) const {
  return m_arguments.value(std::string(name), false);
}

std::vector<std::string> Call::strings(std::string_view name) const {
  return m_arguments.value(std::string(name), std::vector<std::string>());
}

Language Call::language() const {
  return language_of(m_workspace, m_arguments);
}

Result<cases::Case> Call::named_case() {
  const cases::Store& store = m_workspace.store;
  const std::string name = string("case") + string("path");
  const int given = static_cast<int>(!string("case").empty()) + static_cast<int>(!string("path").empty()) +
                    static_cast<int>(has("text"));
  if (given != 1) {
    return bad_input(say(given == 0 ? "tools.no_input" : "tools.several_inputs"));
  }
  const fs::path path = m_workspace.folder / name;
  const bool is_path = !has("text") && (is_file(path) || is_folder(path));
  if (auto existing = store.open(name);
      !has("text") && (existing ? has("case") || !is_path : has("case") && !is_path)) {
    return existing;
  }
  if (path.extension() == ".py" && is_file(path)) {
    return bad_input(say("tools.script_as_input", {{"script", shell_line({name})}}));
  }
  TRY_ASSIGN(m_loaded->new_case, has("text") ? cases::open_pasted(store, string("text"))
                                             : cases::open_recorded(store, path, m_context));
  return *m_loaded->new_case;
}

Result<Investigation*> Call::investigation() {
  if (m_loaded->investigation) {
    return m_loaded->investigation.get();
  }
  TRY_ASSIGN(const cases::Case subject, named_case());
  if (has("exit_code")) {
    TRY_ASSIGN(const cases::Manifest stored, subject.manifest());
    if (stored.subject > 0 && stored.exit_code && stored.exit_code != integer("exit_code")) {
      return bad_input(say("tools.exit_code_known", {{"case", subject.id()}, {"status", *stored.exit_code}}));
    }
    TRY(subject.update([&](cases::Manifest& manifest) { manifest.exit_code = integer("exit_code"); }));
  }
  return investigate(subject);
}

Result<Investigation*> Call::investigate(const cases::Case& subject) {
  if (!m_loaded->source.empty()) {
    TRY(checkout());
    TRY(subject.update([&](cases::Manifest& manifest) { manifest.source = m_loaded->source; }));
  }
  TRY_ASSIGN(cases::Manifest manifest, subject.manifest());
  m_loaded->investigation =
      std::make_unique<Investigation>(subject, std::move(manifest), m_settings.rules, m_context);
  return m_loaded->investigation.get();
}

Result<const source::Checkout*> Call::checkout() {
  if (m_loaded->checkout) {
    return &*m_loaded->checkout;
  }
  Investigation* const open = m_loaded->investigation.get();
  fs::path root = m_loaded->source;
  if (root.empty()) {
    root = open != nullptr && is_folder(open->manifest().source) ? fs::path(open->manifest().source)
                                                                 : m_settings.source;
  }
  if (root.empty()) {
    std::vector<fs::path> hints = {m_workspace.folder};
    if (open != nullptr) {
      open->add_source_hints(hints);
    }
    root = source::Checkout::find(hints).value_or("");
  }
  if (root.empty()) {
    return nullptr;
  }
  TRY_ASSIGN(m_loaded->checkout, source::Checkout::open(root, m_workspace.store.home() / "cache"));
  return &*m_loaded->checkout;
}

Result<Reply> Call::delegate(std::string_view tool, Json arguments) {
  const Tool& callee = *find_tool(tool);
  arguments["lang"] = name_of(language());
  if (m_loaded->investigation && std::ranges::count(callee.parameters, "case", &Parameter::name) > 0) {
    arguments["case"] = m_loaded->investigation->subject().id();
  }
  TRY_ASSIGN(Json checked, check_arguments(callee, arguments));
  Call step(m_workspace, m_settings, std::move(checked), m_context);
  step.m_loaded = m_loaded;
  return callee.handler(step);
}

void Call::teach_secrets(Redactor& redact) const {
  redact.learn(join({shell_line(strings("env")), string("shell"), shell_line(strings("command"))}, " "));
  if (m_loaded->investigation) {
    const process::Command& command = m_loaded->investigation->manifest().command;
    redact.learn(command.env);
    redact.learn(command.str());
  }
}

void Call::discard_new_case() {
  if (const auto made = std::exchange(m_loaded->new_case, std::nullopt)) {
    m_loaded->investigation.reset();
    std::ignore = cases::remove_case(*made);
  }
}

}  // namespace ptodiag::tools
