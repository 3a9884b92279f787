#include "run/run.hpp"

#include "codegen/locate.hpp"
#include "support/pattern.hpp"

#include <algorithm>

namespace ptodiag::run {
namespace {

template <typename T, typename Read>
const T& read_once(std::optional<T>& kept, Read read) {
  if (!kept) {
    kept = Result<T>(read()).value_or(T());
  }
  return *kept;
}

}  // namespace

std::vector<Text> Run::notes() const {
  std::vector<Text> all = files().notes;
  all.insert(all.end(), log().notes.begin(), log().notes.end());
  if (!trace().gaps.empty()) {
    all.push_back(say("rerun.agent_aside", {{"reason", trace().gaps.front()}}));
  }
  if (const auto spared = std::ranges::find(trace().calls, true, &python::KernelCall::was_spared);
      spared != trace().calls.end()) {
    all.push_back(say("size.spared", {{"kernel", spared->name}}));
  }
  return all;
}

const python::Trace& Run::trace() const {
  return read_once(m_trace, [&] { return python::Trace::read(files().root / k_trace_folder); });
}

const graph::Dumps& Run::dumps() const {
  return read_once(m_dumps, [&] { return graph::Dumps::scan(files().outputs); });
}

const graph::Dumps* Run::baseline() const {
  return m_capture.baseline ? &read_once(m_baseline, [&] { return graph::Dumps::scan(*m_capture.baseline); })
                            : nullptr;
}

const logs::RunFiles& Run::kernel_files() const {
  return read_once(m_kernel_files, [&] { return codegen::with_kernels_in(command().cwd, files()); });
}

const codegen::CompilerOutput& Run::compiler_output(const Context& context) const {
  return read_once(m_compiler_output, [&] { return codegen::read_compiler_output(files(), context); });
}

const device::DeviceReport& Run::device_report(const Context& context) const {
  return read_once(m_device_report, [&] { return device::read_device_report(files(), context); });
}

const print::PrintOutput& Run::print_output(const Context& context) const {
  return read_once(m_print_output, [&] { return print::read_print_output(files(), context); });
}

fs::path Run::as_it_ran(const fs::path& script) const {
  if (const fs::path traced = trace().copy_of(script); script.is_absolute() && is_file(traced)) {
    return traced;
  }
  const std::vector<fs::path> named = scripts_named_by(command());
  const auto copied = std::ranges::find(named, script.filename(), &fs::path::filename);
  const fs::path copy = files().root / script.filename();
  return copied != named.end() && *copied == script.lexically_normal() && is_file(copy) ? copy : script;
}

std::vector<fs::path> scripts_named_by(const process::Command& command) {
  static const Pattern script(R"re('([^']+\.py)['|:]|"([^"]+\.py)["|:]|([^\s'";&|=]+\.py)\b)re");
  static const Pattern change_of_folder(R"(\A\s*cd\s+([^\s;&|]+))");
  const auto moved = change_of_folder.search(command.shell);
  const fs::path cwd = fs::path(command.cwd) / (moved ? (*moved)[1] : "");
  const std::string line = command.str();
  std::vector<fs::path> scripts;
  for (const Match& match : script.search_all(line)) {
    scripts.push_back((cwd / (match.str(1) + match.str(2) + match.str(3))).lexically_normal());
  }
  return scripts;
}

}  // namespace ptodiag::run
