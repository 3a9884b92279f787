#include "tools/framework/call.hpp"

#include "cases/intake.hpp"
#include "cases/investigation.hpp"
#include "cases/secrets.hpp"
#include "support/strings.hpp"
#include "tools/framework/arguments.hpp"

#include <tuple>
#include <utility>

namespace ptodiag::tools {

struct Call::Loaded {
  std::unique_ptr<Investigation> investigation;
  std::optional<cases::Case> new_case;
  std::optional<checkout::Checkout> checkout;
  std::string source;  ///< The outermost call's argument.
  const Tool* outermost = nullptr;
};

Workspace Workspace::from_environment() {
  return {.store = cases::Store::from_environment().seen_from({.projects = {cases::project_of(".")}}),
          .folder = absolute_path("."),
          .language = language_of_locale()};
}

Language language_of(const Workspace& workspace, const Json& arguments) {
  const Json asked = arguments.is_object() ? arguments.value("lang", Json()) : Json();
  return parse_enum<Language>(asked.is_string() ? asked.get<std::string>() : "").value_or(workspace.language);
}

Call::Call(std::span<const Tool> table, const Tool& tool, const Workspace& workspace,
           cases::Settings settings, Json arguments, Context& context)
    : m_table(table),
      m_tool(tool),
      m_workspace(workspace),
      m_settings(std::move(settings)),
      m_arguments(std::move(arguments)),
      m_context(context),
      m_loaded(std::make_shared<Loaded>()) {
  m_loaded->outermost = &tool;
  m_loaded->source =
      get(arg::k_source).empty() ? "" : absolute_path(workspace.folder / get(arg::k_source)).string();
}

const Json* Call::given(const char* name) const {
  const auto found = m_arguments.find(name);
  return found == m_arguments.end() ? nullptr : &*found;
}

std::string Call::get(const Argument<std::string>& argument) const {
  return m_arguments.value(argument.name, "");
}

std::optional<int> Call::get(const Argument<int>& argument) const {
  return has(argument) ? std::optional(given(argument.name)->get<int>()) : std::nullopt;
}

bool Call::get(const Argument<bool>& argument) const {
  return m_arguments.value(argument.name, false);
}

Strings Call::get(const Argument<Strings>& argument) const {
  return m_arguments.value(argument.name, Strings());
}

bool Call::may_run() const {
  return !m_workspace.is_read_only && m_loaded->outermost->may_run();
}

const process::Command* Call::command_run() const {
  const Investigation* const open = m_loaded->investigation.get();
  const bool has_one = m_tool.effect == Effect::runs && open != nullptr && !open->manifest().command.empty();
  return has_one ? &open->manifest().command : nullptr;
}

Language Call::language() const {
  return language_of(m_workspace, m_arguments);
}

std::vector<std::string> Call::show_all(const std::vector<Text>& texts) const {
  std::vector<std::string> shown;
  for (const Text& text : texts) {
    if (!text.empty()) {
      shown.push_back(show(text));
    }
  }
  return shown;
}

Result<cases::Case> Call::named_case() {
  const cases::Store& store = m_workspace.store;
  const std::string name = get(arg::k_case) + get(arg::k_path);
  const int given = static_cast<int>(!get(arg::k_case).empty()) +
                    static_cast<int>(!get(arg::k_path).empty()) + static_cast<int>(has(arg::k_text));
  if (given != 1) {
    return bad_input(say(given == 0 ? "tools.no_input" : "tools.several_inputs"));
  }
  const fs::path path = m_workspace.folder / name;
  const bool is_path = !has(arg::k_text) && (is_file(path) || is_folder(path));
  const bool means_case = has(arg::k_case) || name == "last";
  if (auto existing = store.open(name);
      !has(arg::k_text) && (existing ? has(arg::k_case) || !is_path : means_case && !is_path)) {
    return existing;
  }
  if (path.extension() == ".py" && is_file(path)) {
    return bad_input(say("tools.script_as_input", {{"script", shell_line({name})}}));
  }
  TRY_ASSIGN(m_loaded->new_case, has(arg::k_text) ? cases::open_pasted(store, get(arg::k_text))
                                                  : cases::open_recorded(store, path, m_context));
  return *m_loaded->new_case;
}

Result<Investigation*> Call::investigation() {
  if (m_loaded->investigation) {
    return m_loaded->investigation.get();
  }
  TRY_ASSIGN(const cases::Case subject, named_case());
  if (has(arg::k_exit_code)) {
    TRY_ASSIGN(const cases::Manifest stored, subject.manifest());
    if (stored.subject > 0 && stored.exit_code && stored.exit_code != get(arg::k_exit_code)) {
      return bad_input(say("tools.exit_code_known", {{"case", subject.id()}, {"status", *stored.exit_code}}));
    }
    TRY(subject.update([&](cases::Manifest& manifest) { manifest.exit_code = get(arg::k_exit_code); }));
  }
  if (has(arg::k_baseline)) {
    TRY(cases::set_baseline(m_workspace.store, subject, get(arg::k_baseline), m_workspace.folder, m_context));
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

Result<const checkout::Checkout*> Call::checkout() {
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
    std::vector<fs::path> hints = {absolute_path(m_workspace.folder / get(arg::k_cwd))};
    if (open != nullptr) {
      open->add_source_hints(hints);
    }
    root = checkout::Checkout::find(hints).value_or("");
  }
  if (root.empty()) {
    return nullptr;
  }
  auto opened = checkout::Checkout::open(root, m_workspace.store.cache());
  if (!opened && m_loaded->source.empty() && root == m_settings.source) {
    const Place setting{m_settings.file, m_settings.source_line};
    opened.error().message = sentences({setting.str() + ":", opened.error().message});
  }
  TRY_ASSIGN(m_loaded->checkout, std::move(opened));
  return &*m_loaded->checkout;
}

Result<Reply> Call::delegate(std::string_view tool, Json arguments) {
  const Tool& callee = *find_tool(m_table, tool);
  arguments["lang"] = name_of(language());
  if (m_loaded->investigation && callee.takes("case")) {
    arguments["case"] = m_loaded->investigation->subject().id();
  }
  TRY_ASSIGN(Json checked, check_arguments(callee, arguments));
  Call step(m_table, callee, m_workspace, m_settings, std::move(checked), m_context);
  step.m_loaded = m_loaded;
  return callee.handler(step);
}

NextCall Call::again(const Json& changes) const {
  Json arguments = m_arguments;
  if (m_loaded->investigation) {
    arguments.merge_patch(
        {{"case", m_loaded->investigation->subject().id()}, {"path", nullptr}, {"text", nullptr}});
  }
  arguments.merge_patch(changes);
  return {m_tool.name, std::move(arguments)};
}

Redactor Call::redactor() const {
  Redactor redact =
      m_loaded->investigation ? cases::redactor_for(m_loaded->investigation->manifest()) : Redactor();
  redact.learn(join({shell_line(get(arg::k_env)), get(arg::k_shell), shell_line(get(arg::k_command))}, " "));
  return redact;
}

void Call::discard_new_case() {
  if (const auto made = std::exchange(m_loaded->new_case, std::nullopt)) {
    m_loaded->investigation.reset();
    std::ignore = cases::remove_case(*made);
  }
}

}  // namespace ptodiag::tools
