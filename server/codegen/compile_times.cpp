#include "codegen/compile_times.hpp"

#include "codegen/kernel_file.hpp"
#include "codegen/locate.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::codegen {
namespace {

constexpr std::size_t k_max_warnings = 5;

/// "1.2s", or "2min 5s (125s)" for a longer time.
constexpr std::string_view k_elapsed = R"(\s*(?:[\dhmins ]+\()?([\d.]+)s)";

double to_number(std::string_view text) {
  return parse_double(text).value_or(0);
}

/// When each top function's makefile was written, by the function's hash.
void date_makefiles(const fs::path& folder, std::map<std::string, std::int64_t>& dates) {
  static const Pattern makefile(R"(/Makefile_\d+_(\d+)\.compile$)");
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (const auto match = makefile.search(entry.path().native())) {
      dates[match->str(1)] = Fingerprint::of(entry.path()).modified_ns;
    }
  }
}

std::optional<double> seconds_until_built(const fs::path& kernel, std::int64_t started) {
  const std::int64_t ended = Fingerprint::of(fs::path(kernel).replace_extension(".o")).modified_ns;
  return started > 0 && ended > started ? std::optional(static_cast<double>(ended - started) / 1e9)
                                        : std::nullopt;
}

}  // namespace

FunctionTime& CompileTimesReader::function(std::string_view name, std::string_view hash) {
  auto found = std::ranges::find_if(m_times.functions, [&](const FunctionTime& known) {
    return hash.empty() || known.hash.empty() ? !name.empty() && known.function == name : known.hash == hash;
  });
  if (found == m_times.functions.end()) {
    found = m_times.functions.emplace(found);
  }
  found->function = name.empty() ? found->function : name;
  found->hash = hash.empty() ? found->hash : hash;
  return *found;
}

void CompileTimesReader::read_monitor(std::string_view line) {
  static const Pattern completed(R"((\w+) *\(completed\) \| Stage elapsed:)" + std::string(k_elapsed) +
                                 R"((?:.*Func:\[([^\]]+)\])?)");
  static const Pattern total("Total elapsed:" + std::string(k_elapsed));
  static const Pattern summary(R"(([A-Z]\w+)(?:\]:|:? ))" + std::string(k_elapsed));
  if (const auto stage = completed.search(line)) {
    m_completed[stage->str(1) + " " + stage->str(3)] = to_number((*stage)[2]);
    if (contains(line, "Function(parallel)") && !(*stage)[3].empty()) {
      if (FunctionTime& built = function((*stage)[3], ""); !built.seconds) {
        built.seconds = to_number((*stage)[2]);
        built.source = TimeSource::monitor;
      }
    }
  } else if (contains(line, "WARNING")) {
    add_once(m_times.warnings, std::string(line.substr(line.find("WARNING"))), k_max_warnings);
  } else if (contains(line, "by stage):") || contains(line, "(sum over") ||
             contains(line, "DetectedStage:") || trim(line).starts_with("Prepare ")) {
    const std::size_t start = contains(line, "DetectedStage:") ? line.find("DetectedStage:") : 0;
    for (const Match& part : summary.search_all(line.substr(start))) {
      m_summary[part.str(1)] = to_number(part[2]);
    }
  }
  if (const auto elapsed = total.search(line)) {
    m_times.total_seconds = std::max(m_times.total_seconds.value_or(0), to_number((*elapsed)[1]));
  }
}

void CompileTimesReader::read(const logs::Record& record) {
  static const Pattern named(R"(code for topFunc: ([^\s,]+), hash: (\d+))");
  static const Pattern build(
      R"(Top Function magic: (\d+), hash: (\d+): (?:Starting parallel compilation: (\d+) jobs, (\d+) tasks|.*finished in ([\d.]+) ms))");
  if (const auto top = named.search(record.text)) {
    function((*top)[1], (*top)[2]);
  } else if (const auto step = build.search(record.text)) {
    FunctionTime& built = function("", (*step)[2]);
    built.magic = step->integer(1);
    if ((*step)[5].empty()) {
      built.jobs = step->integer(3);
      built.kernels = step->integer(4);
    } else {
      built.seconds = to_number((*step)[5]) / 1000;
      built.source = TimeSource::log;
    }
  } else {
    for (const std::string_view line : split_lines(record.message)) {
      read_monitor(line);
    }
  }
}

CompileTimes CompileTimesReader::finish(const std::vector<fs::path>& kernels) && {
  std::map<std::string, std::int64_t> started;
  fs::path folder;
  for (const fs::path& kernel : kernels) {
    if (std::exchange(folder, kernel.parent_path()) != kernel.parent_path()) {
      date_makefiles(folder, started);
    }
    const KernelName name = KernelName::of_file(kernel.native()).value_or(KernelName());
    FunctionTime& built = function(name.function, name.hash);
    const auto seconds = seconds_until_built(kernel, started[name.hash]);
    if (seconds && (!built.seconds || (built.source == TimeSource::files && seconds > built.seconds))) {
      built.seconds = seconds;
      built.source = TimeSource::files;
    }
  }
  // A run that was cut short has no summary.
  std::map<std::string, double> stages;
  for (const auto& [key, seconds] : m_completed) {
    stages[key.substr(0, key.find(' '))] += seconds;
  }
  m_summary.merge(stages);
  for (const auto& [stage, seconds] : m_summary) {
    m_times.stages.push_back({stage, seconds});
  }
  std::ranges::stable_sort(m_times.stages, std::greater(), &StageTime::seconds);
  std::ranges::stable_sort(m_times.functions, std::greater(), &FunctionTime::seconds);
  return std::move(m_times);
}

Result<CompileTimes> read_compile_times(const logs::RunFiles& files, const Context& context) {
  CompileTimesReader reader;
  TRY(logs::read_records(
      files,
      {"[Compiler Monitor]", "(sum over", "  Prepare ",
       "DetectedStage:", "Top Function magic:", "code for topFunc:"},
      [&](const logs::Record& record) { reader.read(record); }, context));
  return std::move(reader).finish(list_kernels(files));
}

}  // namespace ptodiag::codegen
