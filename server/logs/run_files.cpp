#include "logs/run_files.hpp"

#include "logs/activity.hpp"
#include "logs/inventory.hpp"
#include "support/lists.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <tuple>

namespace ptodiag::logs {
namespace {

/// A log is rotated at 20 MiB, so a smaller one that is followed by another was ended by its process.
constexpr std::uint64_t k_rotated_bytes = std::uint64_t{19} << 20U;
/// Files of one run were last written within this time of each other.
constexpr std::int64_t k_same_run_ns = std::int64_t{120} * 1'000'000'000;

/// One process, or several whose lives overlap: the ranks of a distributed run, or a parent and its children.
struct Run {
  std::vector<NamedFile> files;
  std::string started;
  std::string ended;

  void add(const NamedFile& file, const std::string& written_until) {
    files.push_back(file);
    started = started.empty() ? file.name.started : std::min(started, file.name.started);
    ended = std::max(ended, written_until);
  }
};

std::string written_until(const NamedFile& file) {
  const auto last = file.name.is_log() && file.path.extension() == ".log"
                        ? last_record_before({file.path, {.offset = Fingerprint::of(file.path).size}})
                        : std::nullopt;
  return last ? std::max(last->time, file.name.started) : file.name.started;
}

/// In a container, run after run has the same pid, so a new log after a pause may open a new process.
std::vector<Run> split_into_processes(std::vector<NamedFile> files) {
  constexpr std::size_t k_to_the_second = 19;
  std::ranges::sort(files, {},
                    [](const NamedFile& file) { return std::tie(file.name.pid, file.name.started); });
  std::vector<Run> processes;
  bool is_log_complete = false;
  for (const NamedFile& file : files) {
    const bool is_main_log = file.name.prefix == "pypto-log";
    if (processes.empty() || processes.back().files.back().name.pid != file.name.pid ||
        (is_main_log && is_log_complete &&
         file.name.started.substr(0, k_to_the_second) > processes.back().ended.substr(0, k_to_the_second))) {
      processes.emplace_back();
      is_log_complete = false;
    }
    processes.back().add(file, written_until(file));
    is_log_complete =
        is_main_log ? file.path.extension() == ".log" && Fingerprint::of(file.path).size < k_rotated_bytes
                    : is_log_complete;
  }
  return processes;
}

/// Oldest first.
std::vector<Run> group_into_runs(std::vector<NamedFile> files) {
  std::vector<Run> processes = split_into_processes(std::move(files));
  std::ranges::sort(processes, {}, &Run::started);
  std::vector<Run> runs;
  for (const Run& process : processes) {
    if (runs.empty() || process.started > runs.back().ended) {
      runs.emplace_back();
    }
    for (const NamedFile& file : process.files) {
      runs.back().add(file, process.ended);
    }
  }
  return runs;
}

std::int64_t modified(const fs::path& path) {
  return Fingerprint::of(path).modified_ns;
}

bool are_contemporary(const fs::path& a, const fs::path& b) {
  return std::abs(modified(a) - modified(b)) < k_same_run_ns;
}

/// The newest run that has a file at `input`. For a console, that is the newest of all if it ended with it.
const Run* choose_run(const std::vector<Run>& runs, const fs::path& input) {
  const auto has_file = [](const Run& run, auto predicate) {
    return std::ranges::any_of(run.files, predicate);
  };
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    if (has_file(*run, [&](const NamedFile& file) {
          return is_within(file.path, input) || is_within(input, file.path);
        })) {
      return &*run;
    }
  }
  const bool is_its_console =
      !runs.empty() && is_named_as_console(input) &&
      has_file(runs.back(), [&](const NamedFile& file) { return are_contemporary(file.path, input); });
  return is_its_console ? &runs.back() : nullptr;
}

void take_files(Run run, RunFiles& files) {
  std::ranges::stable_sort(run.files, {}, [](const NamedFile& file) { return file.name.started; });
  for (const NamedFile& file : run.files) {
    (file.name.is_log() ? files.logs : files.outputs).push_back(file.path);
    add_once(files.pids, file.name.pid);
  }
}

void take_newest_consoles(const std::vector<fs::path>& consoles, RunFiles& files) {
  const auto newest = std::ranges::max_element(consoles, {}, modified);
  for (const fs::path& console : consoles) {
    if (are_contemporary(console, *newest)) {
      files.consoles.push_back(console);
    } else {
      files.older_runs.push_back(console.filename());
    }
  }
}

}  // namespace

std::vector<fs::path> RunFiles::text_files() const {
  std::vector<fs::path> all = logs;
  all.insert(all.end(), consoles.begin(), consoles.end());
  return all;
}

Result<RunFiles> find_run(const fs::path& input) {
  if (!is_folder(input)) {
    TRY(open_for_reading(input));
    if (Fingerprint::of(input).size == 0) {
      return bad_input(say("logs.empty_file", {{"path", input.string()}}));
    }
  }
  const fs::path path = absolute_path(input);
  TRY_ASSIGN(Inventory found, take_inventory(path));
  const std::vector<Run> runs = group_into_runs(std::move(found.named));
  const Run* chosen = choose_run(runs, path);

  RunFiles files{
      .root = found.root, .scripts = found.scripts, .binaries = found.binaries, .notes = found.notes};
  for (const Run& run : runs) {
    if (&run == chosen) {
      take_files(run, files);
    } else if (chosen != nullptr) {
      files.older_runs.push_back(fmt::format("pid {} ({})", run.files.front().name.pid, run.started));
    }
  }
  if (std::ranges::find(found.consoles, path) != found.consoles.end()) {
    files.consoles = {path};
  } else if (runs.empty() || chosen == &runs.back()) {
    take_newest_consoles(found.consoles, files);
  }
  if (chosen != nullptr || is_folder(path)) {
    files.outputs.insert(files.outputs.end(), found.outputs.begin(), found.outputs.end());
  }
  if (files.text_files().empty() && files.outputs.empty()) {
    files.notes.insert(files.notes.begin(), say("logs.nothing_found", {{"path", input.string()}}));
    for (const fs::path& archive : found.archives) {
      files.notes.push_back(
          say("logs.try_archive", {{"command", shell_line({"ptodiag", "diagnose", archive})}}));
    }
    return bad_input(sentences(files.notes));
  }
  return files;
}

}  // namespace ptodiag::logs
