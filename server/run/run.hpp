#pragma once

#include "codegen/compiler_output.hpp"
#include "device/device_report.hpp"
#include "graph/dumps.hpp"
#include "logs/digest.hpp"
#include "print/records.hpp"
#include "process/command.hpp"
#include "python/trace.hpp"
#include "run/observation.hpp"

#include <optional>
#include <vector>

namespace ptodiag::run {

/// In a run's folder. Hidden, so that its copies of the sources are not read as the run's own files.
constexpr const char* k_trace_folder = ".trace";
constexpr const char* k_screen_folder = ".screen";

/// What was captured of one run of a PyPTO program, by us or by the user.
struct Capture {
  logs::RunFiles files;
  logs::Digest log;
  std::optional<int> exit_code;
  bool was_stopped = false;  ///< From outside, so its status says nothing about PyPTO.
  Text limit_notice;         ///< Which of our limits stopped it, if one did.
  Probe probe = Probe::none;
  process::Command command;                       ///< Empty for a recorded run.
  std::vector<logs::Frame> stack;                 ///< From a debugger, at the event that ended the run.
  std::vector<Observation> observations;          ///< What experiments on the same failure have shown.
  std::optional<std::vector<fs::path>> baseline;  ///< The output folders of a good run of the same kernel.
  std::optional<Screening> screening;
  std::optional<Proof> proof;
  Text doubt;  ///< How it fell short of the experiment that was asked for.
};

/// One run, which never changes and judges nothing. It reads each of its files on first use, and what is
/// read after a cancellation is empty.
class Run {
public:
  explicit Run(Capture capture = {}) : m_capture(std::move(capture)) {}

  const logs::RunFiles& files() const { return m_capture.files; }
  const logs::Digest& log() const { return m_capture.log; }
  std::optional<int> exit_code() const { return m_capture.exit_code; }
  bool was_stopped() const { return m_capture.was_stopped; }
  const Text& limit_notice() const { return m_capture.limit_notice; }
  Probe probe() const { return m_capture.probe; }
  const process::Command& command() const { return m_capture.command; }
  const std::vector<logs::Frame>& stack() const { return m_capture.stack; }
  const std::vector<Observation>& observations() const { return m_capture.observations; }
  const std::optional<Screening>& screening() const { return m_capture.screening; }
  const std::optional<Proof>& proof() const { return m_capture.proof; }
  const Text& doubt() const { return m_capture.doubt; }

  /// What could not be read, and why.
  std::vector<Text> notes() const;

  /// What the agent saw inside the processes. Empty for a run that we did not make.
  const python::Trace& trace() const;
  const graph::Dumps& dumps() const;
  /// Null without one.
  const graph::Dumps* baseline() const;

  /// files(), with the kernels that PyPTO generated in the working folder.
  const logs::RunFiles& kernel_files() const;
  const codegen::CompilerOutput& compiler_output(const Context& context) const;
  const device::DeviceReport& device_report(const Context& context) const;
  const print::PrintOutput& print_output(const Context& context) const;

  /// Where a script can be read as it was during the run: in the copy that a rerun kept, else in place.
  fs::path as_it_ran(const fs::path& script) const;

private:
  Capture m_capture;
  mutable std::optional<python::Trace> m_trace;
  mutable std::optional<graph::Dumps> m_dumps;
  mutable std::optional<graph::Dumps> m_baseline;
  mutable std::optional<logs::RunFiles> m_kernel_files;
  mutable std::optional<codegen::CompilerOutput> m_compiler_output;
  mutable std::optional<device::DeviceReport> m_device_report;
  mutable std::optional<print::PrintOutput> m_print_output;
};

/// The Python files that a command names. A rerun keeps a copy of the first of each base name.
std::vector<fs::path> scripts_named_by(const process::Command& command);

}  // namespace ptodiag::run
