#pragma once

#include "codegen/names.hpp"
#include "logs/log_lines.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::device {

/// A task that the runtime says has failed.
struct FailedTask {
  int retcode = 0;
  std::optional<int> device;
  std::string kernel;  ///< "PyPTO_add_0_mix_aic"; empty for a task that is no AICore kernel.
  logs::LogLine line;
};

/// Where and how a core stopped. Cores that agree in this have the same fault.
struct FaultSite {
  std::optional<std::uint64_t> pc_offset;  ///< fixedPCOffset: into the dumped binary, not into the symbol.
  std::string symbol;
  std::string symbol_offset;  ///< "+0x530"
  std::string error_code;     ///< The runtime's: "271", "95, 263", or a mask in hex.
  std::string error_text;     ///< Its errorStr.

  bool is_foreign = false;  ///< The task ran a kernel that PyPTO's jit did not make.

  /// Whether the symbol is a generated kernel's, not the framework's. Nothing without a symbol of PyPTO's.
  std::optional<bool> is_in_kernel() const;
  bool operator==(const FaultSite&) const = default;
};

struct CoreFault {
  std::string process;  ///< Its rank or pid; empty when the line names neither.
  std::optional<int> id;
  std::optional<codegen::Core> core;
  FaultSite site;
  std::string error_registers;  ///< Those that are not zero: AIC_ERR_n, or the 950's MTE_ERROR_T0_n.
  Place source;                 ///< The kernel's line, where CANN has symbolized the PC itself.
  Place instruction;            ///< The innermost line that was inlined there.
  std::string raw_pc;           ///< As the runtime prints it, before the locator corrects it.
  std::vector<logs::LogLine> lines;
};

struct FaultGroup {
  FaultSite site;
  std::vector<CoreFault> cores;  ///< Never empty.

  /// "AIC coreId=3,4; AIV coreId=17", with the process in front when there are several.
  std::string describe_cores() const;
};

struct DeviceReport {
  std::vector<FailedTask> tasks;
  std::vector<FaultGroup> groups;  ///< Those in kernels first, then those with more cores.
  Place symbolized;                ///< A kernel's line in symbolizer output that the user included.
};

/// Reads the exception callback of each PyPTO version, CANN's runtime, and CANN's kernel_symbol_locator.
class DeviceReportReader {
public:
  void read(const logs::Record& record);
  DeviceReport finish() &&;

private:
  void read_task(const logs::LogLine& line);
  void read_runtime(const std::string& process, const logs::LogLine& line);
  void read_locator(const std::string& process, const logs::LogLine& line);
  void read_locator_group(const std::string& process, const logs::LogLine& line);
  CoreFault& located(const std::string& process, int id, std::optional<codegen::Core> core);

  DeviceReport m_report;
  std::string m_kernel;  ///< The first that a line names.
  std::vector<CoreFault> m_located;
  std::vector<CoreFault> m_reported;             ///< By the runtime, which numbers cores but has no symbols.
  std::map<std::string, CoreFault> m_summaries;  ///< CANN's own groups, by process and number.
};

Result<DeviceReport> read_device_report(const logs::RunFiles& files, const Context& context);

/// The binary that the runtime dumped for `task`. For a task that names no kernel, the only one there is.
std::optional<fs::path> find_binary(const std::vector<fs::path>& binaries, const FailedTask& task);

}  // namespace ptodiag::device
