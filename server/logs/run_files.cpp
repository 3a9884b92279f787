#include "logs/run_files.hpp"

#include "logs/activity.hpp"
#include "logs/console_file.hpp"
#include "logs/inventory.hpp"
#include "logs/verifier_log.hpp"
#include "support/archive.hpp"
#include "support/identifiers.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

namespace ptodiag::logs {
namespace {

/// A log is rotated at 20 MiB, so a smaller one that is followed by another was ended by its process.
constexpr std::uint64_t k_rotated_bytes = std::uint64_t{19} << 20U;
constexpr std::int64_t k_second_ns = 1'000'000'000;
/// Files of one run were last written within this time of each other.
constexpr std::int64_t k_same_run_ns = 120 * k_second_ns;
/// A rank may wait this long for a dead peer before it gives up.
constexpr std::int64_t k_same_job_ns = k_same_run_ns * 90;

std::int64_t modified(const fs::path& path) {
  return Fingerprint::of(path).modified_ns;
}

struct WrittenFile : NamedFile {
  std::string until;     ///< The time of its last record, or else of its name.
  bool is_last = false;  ///< A log too small to have been rotated.
};

/// One process, or several whose lives overlap: the ranks of a distributed run, or a parent and its children.
struct Cohort {
  std::vector<WrittenFile> files;
  std::string started;
  std::string ended;

  void add(const WrittenFile& file) {
    files.push_back(file);
    started = started.empty() ? file.name.started : std::min(started, file.name.started);
    ended = std::max(ended, file.until);
  }
};

/// Leaves closed the compressed logs of earlier days, which may be many. `newest` is the last change of any.
WrittenFile look_into(const NamedFile& named, std::int64_t newest) {
  WrittenFile file{named, named.name.started};
  if (!named.name.is_log() ||
      (named.path.extension() != ".log" && newest - modified(named.path) > k_same_job_ns)) {
    return file;
  }
  if (const auto text = open_text(named.path)) {
    const auto last = last_record_before(*text, {named.path, {.offset = size_of(*text)}});
    file.until = std::max(file.until, last ? last->time : "");
    file.is_last = size_of(*text) < k_rotated_bytes;
  }
  return file;
}

/// In a container, run after run has the same pid, so a new log after a pause may open a new process.
std::vector<Cohort> split_into_processes(std::vector<WrittenFile> files) {
  constexpr std::size_t k_to_the_second = 19;
  std::ranges::sort(files, {}, [](const WrittenFile& file) {
    return std::tie(file.name.pid, file.name.started, file.until);
  });
  std::vector<Cohort> processes;
  bool is_log_complete = false;
  for (const WrittenFile& file : files) {
    const bool is_main_log = file.name.prefix == "pypto-log";
    if (processes.empty() || processes.back().files.back().name.pid != file.name.pid ||
        (is_main_log && is_log_complete &&
         file.name.started.substr(0, k_to_the_second) > processes.back().ended.substr(0, k_to_the_second))) {
      processes.emplace_back();
      is_log_complete = false;
    }
    processes.back().add(file);
    is_log_complete = is_main_log ? file.is_last : is_log_complete;
  }
  return processes;
}

/// Oldest first.
std::vector<Cohort> group_into_runs(const std::vector<NamedFile>& named) {
  std::int64_t newest = 0;
  for (const NamedFile& file : named) {
    newest = std::max(newest, file.name.is_log() ? modified(file.path) : 0);
  }
  std::vector<WrittenFile> files(named.size());
  parallel_for(named.size(), [&](std::size_t i) { files[i] = look_into(named[i], newest); });
  std::vector<Cohort> processes = split_into_processes(std::move(files));
  std::ranges::sort(processes, {}, &Cohort::started);
  std::vector<Cohort> runs;
  for (const Cohort& process : processes) {
    if (runs.empty() || process.started > runs.back().ended) {
      runs.emplace_back();
    }
    for (const WrittenFile& file : process.files) {
      runs.back().add(file);
    }
  }
  return runs;
}

bool are_contemporary(const fs::path& a, const fs::path& b) {
  return std::abs(modified(a) - modified(b)) < k_same_run_ns;
}

/// The newest run that has a file at `input`, or for a console, the newest that ended with it.
const Cohort* choose_run(const std::vector<Cohort>& runs, const fs::path& input) {
  const auto newest_with = [&](auto is_wanted) -> const Cohort* {
    const auto found = std::find_if(runs.rbegin(), runs.rend(), [&](const Cohort& run) {
      return std::ranges::any_of(run.files, is_wanted, &NamedFile::path);
    });
    return found == runs.rend() ? nullptr : &*found;
  };
  const Cohort* named =
      newest_with([&](const fs::path& file) { return is_within(file, input) || is_within(input, file); });
  return named == nullptr && is_named_as_console(input)
             ? newest_with([&](const fs::path& file) { return are_contemporary(file, input); })
             : named;
}

/// A file that the user named is the run, whatever else was running then. This takes out of `run` the other
/// processes that have a log of their own: a forked child has none, and writes to its parent's.
std::vector<Cohort> split_off_other_jobs(Cohort& run, const fs::path& input) {
  const auto named =
      std::ranges::find_if(run.files, [&](const NamedFile& file) { return is_within(input, file.path); });
  std::map<int, Cohort> others;
  for (const WrittenFile& file : run.files) {
    if (file.name.prefix == "pypto-log") {
      others.try_emplace(file.name.pid);
    }
  }
  if (named == run.files.end() || others.erase(named->name.pid) == 0) {
    return {};
  }
  for (const WrittenFile& file : std::exchange(run, {}).files) {
    (others.contains(file.name.pid) ? others[file.name.pid] : run).add(file);
  }
  std::vector<Cohort> jobs;
  std::ranges::transform(others, std::back_inserter(jobs), [](const auto& job) { return job.second; });
  return jobs;
}

/// Whether the console is that of a later run, which left no logs.
bool is_of_later_run(const fs::path& console, const Cohort& run) {
  std::int64_t ended = 0;
  std::vector<std::string> names;
  for (const NamedFile& file : run.files) {
    ended = std::max(ended, modified(file.path));
    add_once(names,
             file.name.is_log() ? fmt::format("PYPTO({})", file.name.pid) : file.path.filename().string());
  }
  const std::int64_t pause = modified(console) - ended;
  if (pause < k_same_run_ns || !is_surely_console(console) ||
      ends_with_any(console, {names.begin(), names.end()})) {
    return false;
  }
  // It may have been saved by hand, or have waited for a process that hung.
  return pause > k_same_job_ns || !tells_of_pyptos_death(console);
}

void take_files(Cohort run, RunFiles& files) {
  std::ranges::stable_sort(run.files, {}, [](const NamedFile& file) { return file.name.started; });
  for (const NamedFile& file : run.files) {
    (file.name.is_log() ? files.logs : files.outputs).push_back(file.path);
    add_once(files.pids, file.name.pid);
  }
}

/// The names of logs are in the writer's time zone, and copying renews their files' times. So the run began
/// no earlier than the earlier of the two says.
std::int64_t earliest_start(const Cohort& run) {
  std::int64_t seconds = seconds_at(run.started);
  for (const NamedFile& file : run.files) {
    seconds = std::min(seconds, modified(file.path) / k_second_ns);
  }
  return std::max<std::int64_t>(seconds, 0) * k_second_ns;
}

void pass_over(const fs::path& console, RunFiles& files) {
  files.older_runs.push_back(console.lexically_proximate(files.root));
}

/// Leaves out those that were last written before the run began.
std::vector<fs::path> consoles_since(const Cohort& run, const std::vector<fs::path>& consoles,
                                     RunFiles& files) {
  const std::int64_t start = earliest_start(run);
  std::vector<fs::path> recent;
  for (const fs::path& console : consoles) {
    if (modified(console) < start - k_same_run_ns) {
      pass_over(console, files);
    } else {
      recent.push_back(console);
    }
  }
  return recent;
}

/// Those that ended with the newest, after those of its ranks that ended before it.
void take_newest_consoles(const std::vector<fs::path>& consoles, RunFiles& files) {
  const auto newest = std::ranges::max_element(consoles, {}, modified);
  std::vector<fs::path> ended_early;
  for (const fs::path& console : consoles) {
    if (are_contemporary(console, *newest)) {
      files.consoles.push_back(console);
    } else if (are_of_one_job(console, *newest) && modified(*newest) - modified(console) < k_same_job_ns) {
      ended_early.push_back(console);
    } else {
      pass_over(console, files);
    }
  }
  std::ranges::stable_sort(ended_early, {}, modified);
  if (!ended_early.empty()) {
    files.notes.push_back(
        say("logs.taken_for_rank", {{"early", ended_early.front().lexically_proximate(files.root).string()},
                                    {"late", newest->lexically_proximate(files.root).string()}}));
  }
  files.consoles.insert(files.consoles.begin(), ended_early.begin(), ended_early.end());
}

void pass_over(const Cohort& run, RunFiles& files) {
  files.older_runs.push_back(fmt::format("pid {} ({})", run.files.front().name.pid, run.started));
}

/// Takes the logs, output folders and consoles of the run that `input` stands for.
void take_run(const Inventory& found, const fs::path& input, bool may_hold_old_files, RunFiles& files) {
  std::vector<Cohort> runs = group_into_runs(found.named);
  // One command may run several programs in turn.
  for (; !may_hold_old_files && runs.size() > 1; runs.pop_back()) {
    for (const WrittenFile& file : runs.back().files) {
      runs.front().add(file);
    }
  }
  const Cohort* chosen = choose_run(runs, input);
  const bool names_console = std::ranges::count(found.consoles, input) > 0;
  if (names_console) {
    files.consoles = {input};
  } else if (runs.empty()) {
    take_newest_consoles(found.consoles, files);
  } else if (chosen == &runs.back()) {
    take_newest_consoles(consoles_since(*chosen, found.consoles, files), files);
  }
  if (chosen == nullptr) {
    files.outputs = is_folder(input) ? found.outputs : files.outputs;
    return;
  }

  Cohort run = *chosen;
  const std::vector<Cohort> other_jobs = split_off_other_jobs(run, input);
  const bool is_outdated =
      may_hold_old_files && !files.consoles.empty() && is_of_later_run(files.consoles.back(), run);
  const bool names_run =
      std::ranges::none_of(files.consoles, [&](const fs::path& file) { return is_within(file, input); });
  for (const Cohort& other : runs) {
    if (&other != chosen || (is_outdated && !names_run)) {
      pass_over(other, files);
    }
  }
  if (is_outdated && !names_run) {
    return;
  }
  for (const Cohort& job : other_jobs) {
    pass_over(job, files);
  }
  if (is_outdated || !other_jobs.empty()) {
    for (const fs::path& console : std::exchange(files.consoles, {})) {
      pass_over(console, files);
    }
  }
  take_files(std::move(run), files);
  files.outputs.insert(files.outputs.end(), found.outputs.begin(), found.outputs.end());
}

Result<RunFiles> find_files(const fs::path& input, bool may_hold_old_files) {
  if (!is_folder(input)) {
    TRY(open_for_reading(input));
    if (Fingerprint::of(input).size == 0) {
      return bad_input(say("logs.empty_file", {{"path", input.string()}}));
    }
  }
  const fs::path path = absolute_path(input);
  TRY_ASSIGN(const Inventory found, take_inventory(path));
  RunFiles files{
      .root = found.root, .scripts = found.scripts, .binaries = found.binaries, .notes = found.notes};
  take_run(found, path, may_hold_old_files, files);
  files.verifier_logs = find_verifier_logs(files.outputs);
  std::erase_if(files.consoles,
                [&](const fs::path& file) { return std::ranges::count(files.verifier_logs, file) > 0; });
  if (!files.logs.empty() && !files.outputs.empty()) {
    return files;
  }
  for (const fs::path& archive : found.archives) {
    files.notes.push_back(
        say("logs.try_archive", {{"command", shell_line({"ptodiag", "diagnose", archive})}}));
  }
  if (files.text_files().empty() && files.outputs.empty()) {
    files.notes.insert(files.notes.begin(), say("logs.nothing_found", {{"path", input.string()}}));
    return bad_input(sentences(files.notes));
  }
  return files;
}

}  // namespace

std::vector<fs::path> RunFiles::text_files() const {
  std::vector<fs::path> all = logs;
  all.insert(all.end(), consoles.begin(), consoles.end());
  all.insert(all.end(), verifier_logs.begin(), verifier_logs.end());
  return all;
}

Result<RunFiles> find_run(const fs::path& input) {
  return find_files(input, true);
}

Result<RunFiles> find_run_of_command(const fs::path& folder) {
  return find_files(folder, false);
}

}  // namespace ptodiag::logs
