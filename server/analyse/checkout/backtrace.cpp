#include "analyse/checkout/backtrace.hpp"

#include "process/run.hpp"
#include "python/install.hpp"
#include "support/strings.hpp"
#include "symbols/host_frames.hpp"
#include "symbols/symbolizer.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::analyse {
namespace {

constexpr std::size_t k_max_frames = 8;

/// The install that the run itself points to: by its traceback, its PYTHONPATH or its interpreter.
std::optional<python::Install> install_of(const Run& run, const Finding& finding) {
  std::vector<std::string> hints;
  for (const logs::PythonFrame& frame : finding.traceback) {
    if (frame.place.file.starts_with('/')) {
      hints.push_back(frame.place.file);
    }
  }
  const process::Command& command = run.command();
  if (const auto paths = command.env.find("PYTHONPATH"); paths != command.env.end()) {
    std::ranges::transform(split(paths->second, ':'), std::back_inserter(hints),
                           [&](std::string_view path) { return (fs::path(command.cwd) / path).string(); });
  }
  for (const std::string& hint : hints) {
    if (auto install = python::Install::find(hint)) {
      return install;
    }
  }
  const std::string word =
      command.argv.empty() ? command.shell.substr(0, command.shell.find(' ')) : command.argv.front();
  const auto program =
      word.empty() ? std::nullopt : process::find_program(word, current_environment(), command.cwd);
  return program ? python::Install::beside(*program) : std::nullopt;
}

}  // namespace

std::vector<logs::Frame> resolved_stack(const Inquiry& inquiry, const Finding& finding) {
  if (!inquiry.run.stack().empty()) {
    return inquiry.run.stack();
  }
  std::vector<logs::Frame> stack = finding.root.backtrace;
  stack.resize(std::min(stack.size(), k_max_frames));
  const auto install = stack.empty() ? std::nullopt : install_of(inquiry.run, finding);
  if (!install || !symbols::find_symbolizer()) {
    return stack;
  }
  std::set<std::string> names;
  std::ranges::transform(stack, std::inserter(names, names.end()), &logs::Frame::library);
  const std::int64_t run_time = Fingerprint::of(finding.root.found_at.file).modified_ns;
  for (const std::string& name : names) {
    // A library that is newer than the log has been rebuilt since, and its addresses mean something else.
    const fs::path library = install->library(name);
    if (is_file(library) && Fingerprint::of(library).modified_ns <= run_time) {
      symbols::resolve_frames(library, finding.mode == FailureMode::crash, stack, inquiry.context);
    }
  }
  return stack;
}

}  // namespace ptodiag::analyse
