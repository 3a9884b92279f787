#include "python/agent.hpp"

#include "process/run.hpp"
#include "support/json.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <tuple>

namespace ptodiag::python {
namespace {

constexpr std::string_view k_agent_sources = "server/agent/";
constexpr std::string_view k_path_assignment = "PYTHONPATH=";

/// Writes the agent once for each version of it. By the folder's name, its frames count as a library's.
Result<fs::path> install_agent(const fs::path& home) {
  std::vector<Resource> files = resources_under(k_agent_sources);
  std::erase_if(files, [](const Resource& file) { return !file.name.ends_with(".py"); });
  std::string all;
  for (const Resource& file : files) {
    all.append(file.content);
  }
  fs::path folder =
      absolute_path(home) / "agent" / fmt::format("{:016x}", std::hash<std::string>()(all)) / "site-packages";
  TRY(create_private_folder(folder));
  for (const Resource& file : files) {
    if (const fs::path path = folder / file.name.substr(k_agent_sources.size()); !is_file(path)) {
      TRY(write_file(path, file.content));
    }
  }
  return folder;
}

/// A command such as `PYTHONPATH=src pytest` would otherwise drop the agent.
void keep_on_path(const fs::path& agent, process::Command& command) {
  const bool is_env = !command.argv.empty() && fs::path(command.argv[0]).filename() == "env";
  for (std::string& word : command.argv) {
    if (is_env && word.starts_with(k_path_assignment)) {
      word.insert(k_path_assignment.size(), agent.string() + ":");
    }
  }
  static const Pattern assignment(R"((?:^|[;&|(\n]\s*|\bexport\s+|\benv\s+)(?:\w+=\S*\s+)*PYTHONPATH=)");
  const std::string line = command.shell;
  const std::vector<Match> found = assignment.search_all(line);
  for (auto match = found.rbegin(); match != found.rend(); ++match) {
    const auto end = static_cast<std::size_t>((*match)[0].data() - line.data()) + (*match)[0].size();
    command.shell.insert(end, shell_line({agent.string() + ":"}));
  }
}

/// The Python that a command most likely starts. A wrong guess only makes its programs start cold.
fs::path interpreter_of(const process::Command& command, const Environment& environment) {
  const std::string first =
      command.argv.empty() ? std::string(split(trim(command.shell), ' ')[0]) : command.argv[0];
  const auto find = [&](const std::string& name) {
    return process::find_program(name, environment, command.cwd).value_or("");
  };
  fs::path program = find(first);
  if (program.filename().string().starts_with("python")) {
    return program;
  }
  static const Pattern shebang(R"(\A#!(/\S*/python[\d.]*)\n)");
  const auto file = open_for_reading(program);
  const std::string start = file ? read_part(*file, 0, 256) : "";
  const auto named = shebang.search(start);
  return named ? fs::path(named->str(1)) : find("python3");
}

}  // namespace

Result<Overlay> Overlay::create(const fs::path& folder, const std::map<fs::path, std::string>& contents) {
  Overlay overlay;
  overlay.m_folder = absolute_path(folder);
  TRY(create_private_folder(overlay.m_folder));
  for (const auto& [original, content] : contents) {
    std::error_code error;
    const fs::path real = fs::canonical(original, error);
    if (error) {
      return cannot_read(original, error);
    }
    TRY(write_file(overlay.m_folder / "files" / real.relative_path(), content));
    overlay.m_originals.push_back(real);
  }
  return overlay;
}

std::vector<fs::path> Overlay::unread() const {
  std::vector<fs::path> files = m_originals;
  std::erase_if(files,
                [&](const fs::path& file) { return is_file(m_folder / "read" / file.relative_path()); });
  return files;
}

Result<> Screen::write(const fs::path& folder) const {
  Json plan = {{"paths", Json::array()}, {"test", test}, {"seconds", seconds}};
  for (const auto& [path, content] : variations) {
    TRY(write_file(folder / std::to_string(plan["paths"].size()), content));
    plan["paths"].push_back(path.string());
  }
  return write_file(folder / "plan.json", dump_json(plan));
}

Result<std::unique_ptr<WarmServer>> WarmServer::start(const process::Command& command, const fs::path& home,
                                                      const Context& context) {
  // Not under `home`, as a socket's path is short.
  std::string folder = temporary_folder() / "ptodiag-warm-XXXXXX";
  if (::mkdtemp(folder.data()) == nullptr) {
    return cannot_write(folder);
  }
  auto server = std::make_unique<WarmServer>(folder);
  TRY_ASSIGN(const Environment environment, process::environment_of(command, context));
  const process::Command serve = command.beside(
      {interpreter_of(command, environment), "-c",
       "import sys, ptodiag_agent.warm_server as server; server.serve(sys.argv[1])", server->socket()});
  TRY_ASSIGN(const process::Command loaded, with_agent(serve, {}, home, context));
  server->m_thread = std::thread([self = server.get(), loaded] {
    std::ignore = process::run(loaded, self->m_folder / "console.txt", self->m_lifetime);
    self->m_has_ended = true;
  });
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 5s;
  std::error_code ignored;
  while (!fs::exists(server->socket(), ignored) && !server->m_has_ended &&
         std::chrono::steady_clock::now() < deadline) {
    TRY(context.check());
    std::this_thread::sleep_for(5ms);
  }
  return server;
}

WarmServer::~WarmServer() {
  m_lifetime.cancel();
  if (m_thread.joinable()) {
    m_thread.join();
  }
  std::error_code ignored;
  fs::remove_all(m_folder, ignored);
}

Result<process::Command> with_agent(process::Command command, const AgentTasks& tasks, const fs::path& home,
                                    const Context& context) {
  TRY_ASSIGN(const fs::path agent, install_agent(home));
  TRY_ASSIGN(Environment given, process::environment_of(command, context));
  const std::string& path = given["PYTHONPATH"];
  command.env["PYTHONPATH"] = agent.string() + (path.empty() ? "" : ":" + path);
  keep_on_path(agent, command);
  if (!tasks.trace.empty()) {
    TRY(create_private_folder(tasks.trace));
    command.env["PTODIAG_TRACE"] = absolute_path(tasks.trace);
  }
  if (tasks.overlay != nullptr) {
    command.env["PTODIAG_OVERLAY"] = tasks.overlay->folder();
  }
  if (tasks.server != nullptr) {
    command.env["PTODIAG_WARM"] = tasks.server->socket();
  }
  if (tasks.is_quick) {
    command.env["PTODIAG_QUICK"] = "1";
  }
  if (!tasks.calculator.empty()) {
    command.env["PTODIAG_CALCULATOR"] = tasks.calculator;
    // So that a run in which no agent loads is not taken for one that needed no values.
    TRY(write_file(tasks.trace / "asked.jsonl", R"({"event": "values"})"));
  }
  if (!tasks.screen.empty()) {
    command.env["PTODIAG_SCREEN"] = tasks.screen;
  }
  return command;
}

}  // namespace ptodiag::python
