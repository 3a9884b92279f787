#include "device/device_report.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "symbols/symbolizer.hpp"

#include <algorithm>
#include <set>

namespace ptodiag::device {
namespace {

/// A core's records number a handful; more are repeats.
constexpr std::size_t k_max_lines_a_core = 6;

/// The first group of `pattern` in `text`, or nothing.
std::string field(const Pattern& pattern, std::string_view text) {
  const auto match = pattern.search(text);
  return match ? match->str(1) : std::string();
}

template <typename T>
void fill_in(T& target, const T& value) {
  target = target == T() ? value : target;
}

void keep_line(CoreFault& fault, const logs::LogLine& line) {
  const auto is_same = [&](const logs::LogLine& kept) { return kept.text == line.text; };
  if (fault.lines.size() < k_max_lines_a_core && std::ranges::none_of(fault.lines, is_same)) {
    fault.lines.push_back(line);
  }
}

/// Adds what `other` knows and `fault` does not.
void merge(CoreFault& fault, const CoreFault& other) {
  fill_in(fault.core, other.core);
  fill_in(fault.site.pc_offset, other.site.pc_offset);
  fill_in(fault.site.symbol, other.site.symbol);
  fill_in(fault.site.symbol_offset, other.site.symbol_offset);
  fill_in(fault.site.error_code, other.site.error_code);
  fill_in(fault.site.error_text, other.site.error_text);
  fill_in(fault.source, other.source);
  fill_in(fault.instruction, other.instruction);
  fill_in(fault.raw_pc, other.raw_pc);
  for (const logs::LogLine& line : other.lines) {
    keep_line(fault, line);
  }
}

/// A console's lines name no process, or name it by rank where the log has its pid.
bool may_be_same(const CoreFault& a, const CoreFault& b) {
  const bool is_comparable = !a.process.empty() && !b.process.empty() && a.process[0] == b.process[0];
  return a.id == b.id && (!a.core || !b.core || a.core == b.core) &&
         (!is_comparable || a.process == b.process);
}

std::optional<codegen::Core> core_of_type(std::string_view type) {
  if (type == "0" || type == "1") {
    return type == "0" ? codegen::Core::cube : codegen::Core::vector;
  }
  return parse_enum<codegen::Core>(to_lower(type));
}

/// The PC, symbol and source that a line of the locator gives.
CoreFault read_position(const logs::LogLine& line) {
  static const Pattern offset(R"(fixedPCOffset=(0x[0-9a-fA-F]+))");
  static const Pattern symbol(R"(\bsymbol=(?:unknown\b|(\w+)))");
  static const Pattern symbol_offset(R"(\bsymbol=\w+(\+0x[0-9a-fA-F]+))");
  static const Pattern source(R"((?:\bsource|outerSrc)=(\S+?):(\d+))");
  static const Pattern instruction(R"(innerSrc=(\S+?):(\d+))");
  CoreFault position{.site = {parse_hex(field(offset, line.text)), field(symbol, line.text),
                              field(symbol_offset, line.text)},
                     .lines = {line}};
  if (const auto place = source.search(line.text)) {
    position.source = {place->str(1), place->integer(2)};
  }
  if (const auto place = instruction.search(line.text)) {
    position.instruction = {place->str(1), place->integer(2)};
  }
  return position;
}

}  // namespace

std::optional<bool> FaultSite::is_in_kernel() const {
  if (symbol.empty() || is_foreign) {
    return std::nullopt;
  }
  return symbol.starts_with("TENSOR_") || codegen::KernelName::of_symbol(symbol);
}

std::string FaultGroup::describe_cores() const {
  const bool has_one_process =
      std::ranges::count(cores, cores.front().process, &CoreFault::process) == std::ssize(cores);
  std::map<std::string, std::set<std::int64_t>> ids;
  for (const CoreFault& fault : cores) {
    if (fault.id) {
      const std::string process = has_one_process || fault.process.empty() ? "" : fault.process + " ";
      const std::string type = fault.core == codegen::Core::cube ? "AIC " : "AIV ";
      ids[process + (fault.core ? type : "")].insert(*fault.id);
    }
  }
  std::vector<std::string> parts;
  for (const auto& [label, numbers] : ids) {
    std::string list;
    for (const std::int64_t id : numbers) {
      const bool is_inside_run = numbers.contains(id - 1) && numbers.contains(id + 1);
      if (!is_inside_run) {
        const bool ends_run = numbers.contains(id - 1) && numbers.contains(id - 2);
        list.append(list.empty() ? "" : ends_run ? "-" : ",").append(std::to_string(id));
      }
    }
    parts.push_back(label + "coreId=" + list);
  }
  return join(parts, "; ");
}

void DeviceReportReader::read_task(const logs::LogLine& line) {
  static const Pattern retcode(R"((?:retcode: |error code is |runtime result = )([1-5]07\d{3})\b)");
  static const Pattern device(R"(device_?id: (\d+))");
  static const Pattern kernel(R"((?:kernelName(?::| =) |fault kernel_name=)(\w+))");
  if (const auto code = parse_integer(field(retcode, line.text))) {
    m_report.tasks.push_back(
        {.retcode = *code, .device = parse_integer(field(device, line.text)), .line = line});
  }
  fill_in(m_kernel, field(kernel, line.text));
  if (!m_report.tasks.empty()) {
    fill_in(m_report.tasks.back().kernel, field(kernel, line.text));
  }
}

void DeviceReportReader::read_runtime(const std::string& process, const logs::LogLine& line) {
  // The console wraps this message anywhere, so each part is looked for on its own.
  static const Pattern start(
      R"((?:there is an (?:exception of )?|the error is |error from )(?:fftsplus )?(aicore|aivec))");
  static const Pattern id(R"(core id is (\d+))");
  static const Pattern code(R"(error code = (0x[0-9a-f]+|\d+(?:, ?\d+\b)*))");
  static const Pattern extended_code(R"(errcode:\(([^)]*)\))");
  static const Pattern text(R"(errorStr: ?(.*?)[.\s]*(?:fixp_error\d|subErrType|\[FUNC:|$))");
  static const Pattern pc(R"((pc start: 0x[0-9a-f]+, current: 0x[0-9a-f]+))");
  const std::string kind = field(start, line.text);
  const auto core_id = parse_integer(field(id, line.text));
  const std::string error_text = field(text, line.text);
  const std::string error_code = field(code, line.text);
  if (kind.empty() && !core_id && error_text.empty()) {
    return;
  }
  if (!kind.empty() || m_reported.empty() || (core_id && m_reported.back().id) ||
      (!error_text.empty() && !m_reported.back().site.error_text.empty())) {
    m_reported.push_back({.process = process});
  }
  CoreFault part{.site = {.error_code = error_code, .error_text = error_text},
                 .raw_pc = field(pc, line.text),
                 .lines = {line}};
  if (!kind.empty()) {
    part.core = kind == "aivec" ? codegen::Core::vector : codegen::Core::cube;
  }
  CoreFault& fault = m_reported.back();
  merge(fault, part);
  fill_in(fault.id, core_id);
  // On A2 and A3, "error code = 0" is a fault whose bits are in the extended words.
  if (const std::string words = field(extended_code, line.text);
      !words.empty() && (fault.site.error_code.empty() || parse_hex(fault.site.error_code) == 0U)) {
    fault.site.error_code = words;
  }
}

CoreFault& DeviceReportReader::located(const std::string& process, int id,
                                       std::optional<codegen::Core> core) {
  const CoreFault wanted{.process = process, .id = id, .core = core};
  const auto found =
      std::ranges::find_if(m_located, [&](const CoreFault& known) { return may_be_same(known, wanted); });
  return found != m_located.end() ? *found : m_located.emplace_back(wanted);
}

void DeviceReportReader::read_locator(const std::string& process, const logs::LogLine& line) {
  static const Pattern core(R"(coreId=(\d+), coreType=(\w+))");
  static const Pattern error_register(R"(\b(?:AIC_ERR|[A-Z0-9]+_ERROR_T\d)_\d+=0x0*[1-9a-fA-F]\w*)");
  const auto match = core.search(line.text);
  if (!match) {
    return;
  }
  CoreFault& fault = located(process, match->integer(1), core_of_type((*match)[2]));
  merge(fault, read_position(line));
  for (const Match& set : error_register.search_all(line.text)) {
    if (!contains(fault.error_registers, set[0])) {
      fault.error_registers.append(fault.error_registers.empty() ? "" : " ").append(set[0]);
    }
  }
}

void DeviceReportReader::read_locator_group(const std::string& process, const logs::LogLine& line) {
  static const Pattern group(R"(\bGroup\[(\d+)\] )");
  static const Pattern member(R"(\{id=(\d+), ?type=(\w+)\})");
  const std::string number = field(group, line.text);
  if (number.empty()) {
    return;
  }
  CoreFault& summary = m_summaries[process + "/" + number];
  summary.process = process;
  merge(summary, read_position(line));
  for (const Match& core : member.search_all(line.text)) {
    merge(located(process, core.integer(1), core_of_type(core[2])), summary);
  }
}

void DeviceReportReader::read(const logs::Record& record) {
  static const Pattern console_pid(R"(\[PID: ?(\d+)\])");
  static const Pattern symbolized(R"(^\s*(\S+\.cpp):(\d+):\d+\s*$)");
  std::string pid = record.thread != 0 ? std::to_string(record.thread) : field(console_pid, record.text);
  std::string process = pid.empty() ? "" : "pid " + pid;
  process = record.rank.empty() ? process : record.rank_name();
  for (const logs::LogLine& line : logs::lines_of(record)) {
    read_task(line);
    read_runtime(process, line);
    read_locator(process, line);
    read_locator_group(process, line);
    if (const auto place = symbolized.search(line.text); place && codegen::KernelName::of_file((*place)[1])) {
      m_report.symbolized = {place->str(1), place->integer(2)};
    }
  }
}

DeviceReport DeviceReportReader::finish() && {
  std::vector<CoreFault> cores = std::move(m_located);
  const auto add = [&](const CoreFault& fault, auto is_same) {
    if (std::ranges::none_of(cores, is_same)) {
      cores.push_back(fault);
      return;
    }
    for (CoreFault& known : cores) {
      if (is_same(known)) {
        merge(known, fault);
      }
    }
  };
  for (const auto& entry : m_summaries) {
    const CoreFault& summary = entry.second;
    add(summary, [&](const CoreFault& known) {
      return known.process == summary.process && known.site.pc_offset == summary.site.pc_offset;
    });
  }
  for (const CoreFault& fault : m_reported) {
    add(fault, [&](const CoreFault& known) { return may_be_same(known, fault); });
  }
  static const Pattern ours("(?i)pypto|ast_main|TENSOR_|tile_?fwk|_PATH\\d");
  for (CoreFault& fault : cores) {
    fault.site.is_foreign = !m_kernel.empty() && !ours.found_in(m_kernel + fault.site.symbol);
    auto group = std::ranges::find(m_report.groups, fault.site, &FaultGroup::site);
    if (group == m_report.groups.end()) {
      group = m_report.groups.insert(group, {.site = fault.site});
    }
    group->cores.push_back(std::move(fault));
  }
  // When one core traps in a kernel, the others are often stopped as they wait in the framework.
  std::ranges::stable_sort(m_report.groups, std::greater(), [](const FaultGroup& group) {
    return std::pair(group.site.is_in_kernel() == true, group.cores.size());
  });
  std::ranges::stable_partition(m_report.tasks,
                                [](const FailedTask& task) { return task.device.has_value(); });
  return std::move(m_report);
}

Result<DeviceReport> read_device_report(const logs::RunFiles& files, const Context& context) {
  DeviceReportReader reader;
  TRY(logs::read_records(
      files,
      {"retcode: ", "kernelName", "kernel_name=", "error code is ", "runtime result = ", "there is an ",
       "the error is ", "core id is ", "errorStr:", "coreId=", "Group[",
       "_aic.cpp:", "_aiv.cpp:", "_main.cpp:"},
      [&](const logs::Record& record) { reader.read(record); }, context));
  return std::move(reader).finish();
}

std::optional<fs::path> find_binary(const std::vector<fs::path>& binaries, const FailedTask& task) {
  if (task.kernel.empty()) {
    return binaries.size() == 1 ? std::optional(binaries.front()) : std::nullopt;
  }
  // PyPTO_add_0_mix_aic is dumped as data-dump/<device>/PyPTO_add_0_host.o.
  static const Pattern core_suffix("(?:_mix)?_ai[cv]$");
  const Pattern file_name("^" + Pattern::quote(core_suffix.replace_all(task.kernel, "")) + "[_.]");
  std::optional<fs::path> found;
  for (const fs::path& binary : binaries) {
    const bool is_of_device = task.device && binary.parent_path().filename() == std::to_string(*task.device);
    if (file_name.found_in(binary.filename().native()) && (!found || is_of_device)) {
      found = binary;
    }
  }
  return found;
}

}  // namespace ptodiag::device
