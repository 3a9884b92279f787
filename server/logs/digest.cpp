#include "logs/digest.hpp"

#include "logs/activity.hpp"
#include "logs/console.hpp"
#include "logs/console_errors.hpp"
#include "logs/entry.hpp"
#include "logs/log_name.hpp"
#include "logs/message.hpp"
#include "logs/sampler.hpp"
#include "logs/verifier_log.hpp"
#include "support/archive.hpp"
#include "support/parallel.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <deque>

namespace ptodiag::logs {
namespace {

constexpr std::size_t k_tail_lines = 8;
constexpr std::size_t k_max_incidents = 2000;
/// Looking up what the compiler was doing reads the log again, so only the errors at both ends get it.
constexpr std::size_t k_errors_with_activity = 24;

struct FileDigest {
  LogEnd end;
  std::optional<LogName> name;
  std::vector<Record> errors;
  std::size_t error_count = 0;
  std::vector<Record> tail;
  std::optional<Record> last_record;
  TestProgress tests;
  bool mentions_pypto = false;
  bool mentions_cost_model = false;
  Text problem;

  bool has_writer_of(const FileDigest& other) const {
    return has_name_of(other) && end.file.parent_path() == other.end.file.parent_path();
  }
  bool has_name_of(const FileDigest& other) const {
    return name && other.name && name->has_writer_of(*other.name);
  }
};

/// Print buffers report their faults inside records of any level.
bool is_noteworthy(const Entry& entry) {
  return entry.level == Level::error || contains(entry.text, "[WARNING] ");
}

void read_log(EntryReader& reader, FileDigest& digest, const Context& context) {
  // Needles are sifted by their two ends, and "[ERROR]" has those of every "[DEBUG]".
  static const Needles needles({"ERROR]", "WARNING]"});
  Sampler<Entry> logged;
  for (auto entry = reader.next_with(needles); entry && !context.stop_requested();
       entry = reader.next_with(needles)) {
    if (is_noteworthy(*entry)) {
      const bool ends_compiling = contains(entry->text, "Run pass <");
      logged.add(std::move(*entry));
      if (ends_compiling) {
        logged.start_round();
      }
    }
  }
  digest.error_count = logged.total();
  logged.drain_into(digest.errors, [&](const Entry& entry) { return logged_error(entry, digest.end.file); });
}

/// The monitor's warning about a slow stage is an error only if that compilation never finishes.
void note_slow_stage(const Entry& entry, std::optional<Entry>& unfinished) {
  static const Pattern finished(R"(Monitoring stopped|Compilation finished|\(completed\))");
  if (!contains(entry.text, "[Compiler Monitor]")) {
    return;
  }
  if (finished.found_in(entry.text)) {
    unfinished.reset();
  } else if (contains(entry.text, "** WARNING **") || contains(entry.text, "== WARNING ==")) {
    unfinished = entry;
  } else if (unfinished && contains(entry.text, "(processing)") && !contains(unfinished->text, "Stage")) {
    unfinished->text += " " + std::string(trim(entry.text));  // The warning about the total names no stage.
  }
}

void read_console(EntryReader& reader, FileDigest& digest, const Context& context) {
  static const Needles names({"pypto", "PyPTO", "PYPTO", "tile_fwk", "[Compiler Monitor]", "ErrCode: F",
                              "Errcode: F", " data view list "});
  ConsoleParser parser(reader, digest.end.file);
  ConsoleErrors errors(digest.end.file);
  std::deque<Entry> tail;
  std::optional<Entry> slow_stage;
  for (auto entry = reader.next(); entry && !context.stop_requested(); entry = reader.next()) {
    digest.mentions_pypto = digest.mentions_pypto || entry->level || names.found_in(entry->text);
    digest.mentions_cost_model = digest.mentions_cost_model || contains(entry->text, k_cost_model_folder);
    if (entry->level) {
      if (is_noteworthy(*entry)) {
        errors.add(std::move(*entry));
      }
      continue;
    }
    if (!trim(entry->text).empty()) {
      tail.push_back(*entry);
      tail.erase(tail.begin(), tail.end() - static_cast<std::ptrdiff_t>(std::min(tail.size(), k_tail_lines)));
    }
    note_slow_stage(*entry, slow_stage);
    if (auto error = errors.follow(*entry) ? std::nullopt : parser.feed(std::move(*entry))) {
      error->lines_after = -parser.output_lines();  // The total is added at the end.
      errors.add(std::move(*error));
    }
  }
  digest.errors = errors.finish();
  digest.error_count = errors.total();
  digest.tests = errors.progress();
  for (Record& error : digest.errors) {
    error.lines_after += error.logger.empty() ? parser.output_lines() : 0;
  }
  if (slow_stage) {
    digest.errors.push_back(to_record(*slow_stage, digest.end.file));
    digest.errors.back().level = Level::error;
    ++digest.error_count;
  }
  if (!is_verifier_log(digest.end.file)) {
    for (const Entry& entry : tail) {
      digest.tail.push_back(to_record(entry, digest.end.file));
    }
  }
}

FileDigest digest_file(const fs::path& path, const Context& context) {
  FileDigest digest{.end = {.file = path}, .name = LogName::of(path)};
  const auto file = open_text(path, &digest.problem);
  if (!file) {
    digest.problem = file.error().message;
    return digest;
  }
  EntryReader reader(LineReader(*file), kind_of(path));
  if (kind_of(path) == FileKind::log) {
    read_log(reader, digest, context);
  } else {
    read_console(reader, digest, context);
  }
  digest.end.position = {reader.offset(), reader.line()};
  digest.last_record = last_record_before(*file, digest.end);
  std::ranges::sort(digest.errors, {}, &Record::offset);
  return digest;
}

/// The files that one logger wrote up to `file`, oldest first.
std::vector<LogEnd> rotation_up_to(const std::vector<FileDigest>& files, const FileDigest& file) {
  std::vector<LogEnd> stretches;
  for (const FileDigest* other = files.data(); other != &file; ++other) {
    if (other->has_writer_of(file)) {
      stretches.push_back(other->end);
    }
  }
  stretches.push_back(file.end);
  return stretches;
}

void add_activity(Incident& incident, const std::vector<FileDigest>& files) {
  const Record& error = incident.record;
  const auto file = std::ranges::find_if(
      files, [&](const FileDigest& each) { return each.end.file == error.found_at.file; });
  std::vector<LogEnd> stretches = rotation_up_to(files, *file);
  stretches.back().position = {error.offset, error.found_at.line};
  Activity activity = activity_before(stretches, error.thread);
  incident.pass = std::move(activity.pass);
  incident.generated_op = std::move(activity.generated_op);
}

/// Containers give their processes the same pid, so those are called by the folder that sets them apart.
std::string name_among_namesakes(const FileDigest& file, const std::vector<FileDigest>& files) {
  const auto other = std::ranges::find_if(
      files, [&](const FileDigest& each) { return each.has_name_of(file) && !each.has_writer_of(file); });
  if (other == files.end() || file.name->prefix != "pypto-log") {  // CANN gives each device a folder.
    return {};
  }
  const fs::path folder = *std::ranges::mismatch(file.end.file, other->end.file).in1;
  return folder.string() + " pid " + std::to_string(file.name->pid);
}

void add_errors(Digest& digest, std::vector<FileDigest>& files) {
  for (FileDigest& file : files) {
    const std::string process = file.errors.empty() ? "" : name_among_namesakes(file, files);
    digest.error_count += file.error_count;
    for (Record& error : file.errors) {
      error.rank = error.rank.empty() ? process : error.rank;
      digest.errors.push_back({.record = std::move(error)});
    }
  }
  auto& errors = digest.errors;
  const auto consoles = std::ranges::stable_partition(errors, [](const Incident& incident) {
    return kind_of(incident.record.found_at.file) == FileKind::log;
  });
  std::ranges::stable_sort(
      errors.begin(), consoles.begin(), {},
      [](const Incident& incident) -> const std::string& { return incident.record.time; });
  if (errors.size() > k_max_incidents) {
    const auto middle_end = errors.end() - k_max_incidents / 2;
    const auto is_of_no_test = [](const Incident& incident) { return incident.record.test_line == 0; };
    errors.erase(std::remove_if(errors.begin() + k_max_incidents / 2, middle_end, is_of_no_test), middle_end);
  }
}

void add_activities(Digest& digest, const std::vector<FileDigest>& files) {
  std::vector<Incident*> logged;
  for (Incident& error : digest.errors) {
    if (error.record.logger == "PYPTO") {
      logged.push_back(&error);
    }
  }
  constexpr int k_max_tests = 16;
  const auto failures =
      static_cast<std::size_t>(std::clamp(digest.tests.value_or(TestTally()).failed, 1, k_max_tests));
  const std::size_t reach = k_errors_with_activity * failures;
  for (std::size_t i = 0; i < logged.size(); ++i) {
    if (i < reach || i + reach >= logged.size()) {
      add_activity(*logged[i], files);
    }
  }
}

void add_tests(Digest& digest, const TestProgress& tests) {
  if (tests.tally) {
    digest.tests = digest.tests.value_or(TestTally()) += *tests.tally;
    digest.last_summary = tests.last_summary;
  }
  if (!tests.unfinished_test.empty()) {
    digest.unfinished_test = tests.unfinished_test;
  }
  if (tests.unread_tests > 0) {
    digest.notes.push_back(say("logs.unread_tests", {{"count", tests.unread_tests}}));
  }
}

/// Where the compiler's log ends. Of several processes, prefers one that stopped inside a pass.
void add_ending(Digest& digest, const std::vector<FileDigest>& files) {
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const auto follows = [&](const FileDigest& later) { return later.has_writer_of(*file); };
    if (is_verifier_log(file->end.file) ||
        (file->name && (file->name->prefix != "pypto-log" || std::any_of(files.rbegin(), file, follows)))) {
      continue;
    }
    Activity activity = activity_before(rotation_up_to(files, *file), 0);
    const bool has_activity = digest.last_pass || digest.last_generated_op;
    if (!has_activity || (activity.pass && !activity.pass->is_finished)) {
      digest.last_pass = std::move(activity.pass);
      digest.last_generated_op = std::move(activity.generated_op);
      digest.last_record = file->last_record;
    }
  }
}

}  // namespace

void Digest::set_marks() {
  for (Incident& error : errors) {
    error.record.marks = marks_of(error.record);
  }
}

Result<Digest> digest(const RunFiles& files, const Context& context) {
  const std::vector<fs::path> paths = files.text_files();
  std::vector<FileDigest> parts(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) {
    context.report(say("logs.reading", {{"file", paths[i].filename().string()}}));
    parts[i] = digest_file(paths[i], context);
  });
  TRY(context.check());

  Digest whole;
  for (FileDigest& part : parts) {
    whole.bytes += part.end.position.offset;
    whole.mentions_pypto = whole.mentions_pypto || part.mentions_pypto;
    if (!part.tail.empty()) {
      whole.console_tail = std::move(part.tail);
    }
    whole.mentions_cost_model = whole.mentions_cost_model || part.mentions_cost_model;
    add_tests(whole, part.tests);
    if (!part.problem.empty()) {
      whole.notes.push_back(part.problem);
    }
  }
  add_errors(whole, parts);
  add_activities(whole, parts);
  add_ending(whole, parts);
  whole.set_marks();
  return whole;
}

}  // namespace ptodiag::logs
