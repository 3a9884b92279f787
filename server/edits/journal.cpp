#include "edits/journal.hpp"

#include "process/run.hpp"
#include "support/encoding.hpp"
#include "support/identifiers.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <optional>

namespace ptodiag::edits {
namespace {

constexpr int k_format = 1;
constexpr const char* k_index = "journal.json";
constexpr int k_undo_timeout_seconds = 60;

struct FileEntry {
  std::string path;
  std::string backup;             ///< A file in the journal's folder; empty if we created `path`.
  std::vector<std::string> ours;  ///< Hashes of the versions that hold nobody's work but the backup's.
  std::string first_copy;  ///< Of an earlier backup, if someone else changed the file between our edits.
};
PTODIAG_JSON_FIELDS(FileEntry, path, backup, ours, first_copy)

struct UndoEntry : process::Command {};
PTODIAG_JSON_FIELDS(UndoEntry, argv, shell, cwd, env, setup)

struct Index {
  int format = k_format;
  std::string scope;
  std::vector<FileEntry> files;
  std::vector<UndoEntry> undo;
  Text warning;
};
PTODIAG_JSON_FIELDS(Index, format, scope, files, undo, warning)

fs::path journals_folder(const fs::path& home, Lifetime lifetime) {
  return home / "journals" / (lifetime == Lifetime::call ? "active" : "kept");
}

Result<Index> read_index(const fs::path& folder) {
  TRY_ASSIGN(const std::string content, read_file(folder / k_index));
  auto index = parse_json_as<Index>(content);
  if (!index || index->format > k_format) {
    return failed(say("edits.unreadable", {{"path", folder.string()}}));
  }
  return index;
}

/// The record must reach the disk before the change does, or a power cut could leave only the change.
Result<> write_durably(const fs::path& path, std::string_view content) {
  return write_file(path, content, Durability::synced);
}

/// Empty for a file that is not there.
std::string hash_of(const fs::path& file) {
  const auto content = read_file(file);
  return content ? stable_hash(*content) : std::string();
}

Text run_undo(process::Command command) {
  command.timeout_seconds = k_undo_timeout_seconds;
  const auto ran = process::capture(command, Context());
  if (ran && ran->outcome.succeeded()) {
    return say("edits.undone", {{"command", command.str()}});
  }
  const Text reason = ran ? shorten(printable(trim(ran->err + ran->out)), 300) : ran.error().message;
  return say("edits.undo_failed", {{"command", command.str()}, {"reason", reason}});
}

/// Empty when the journal's call is at work, or has just finished.
Result<Text> restore_if_abandoned(const fs::path& home, const fs::path& folder) {
  TRY_ASSIGN(const Index index, read_index(folder));
  TRY_ASSIGN(std::optional<Journal> journal, Journal::try_open(home, index.scope, Lifetime::call));
  if (!journal || !is_file(folder / k_index)) {
    return Text();
  }
  std::ranges::for_each(journal->files(), remove_half_written);
  const auto done = journal->restore();
  if (!done) {
    return done.error().message;
  }
  const Text found = say("edits.abandoned", {{"scope", index.scope}, {"count", done->restored.size()}});
  return sentences({found, sentences(done->notes), index.warning});
}

}  // namespace

struct Journal::State {
  fs::path home;
  fs::path folder;
  Lifetime lifetime;
  FileLock lock;
  Descriptor scope_lock;
  Index index;

  Result<> save() const {
    if (index.files.empty() && index.undo.empty() && index.warning.empty()) {
      std::error_code ignored;
      fs::remove(folder / k_index, ignored);  // First, so that it never names a backup that is gone.
      fs::remove_all(folder, ignored);
      return {};
    }
    TRY(create_private_folder(folder));
    return write_durably(folder / k_index, dump_stored_json(index, 1));
  }

  /// Puts the backup where it outlives the journal.
  Result<fs::path> copy_out(const FileEntry& entry) const {
    fs::path copy = home / "originals" / entry.backup / fs::path(entry.path).filename();
    TRY_ASSIGN(const std::string original, read_file(folder / entry.backup));
    TRY(write_durably(copy, original));
    return copy;
  }

  /// Makes the file's present content what restore() brings back, unless it is ours already.
  Result<> back_up(FileEntry& entry) const {
    if (std::error_code error; !fs::exists(entry.path, error)) {
      return {};
    }
    TRY_ASSIGN(const std::string content, read_file(entry.path));
    if (std::ranges::count(entry.ours, stable_hash(content)) > 0) {
      return {};
    }
    if (!entry.backup.empty() && entry.first_copy.empty()) {
      TRY_ASSIGN(entry.first_copy, copy_out(entry));
    }
    const std::string backup = random_hex(12);
    TRY(create_private_folder(folder));
    TRY(write_durably(folder / backup, content));
    entry.backup = backup;
    entry.ours = {stable_hash(content)};
    return {};
  }

  Result<> put_back(const FileEntry& entry, Restoration& done) const {
    TRY_ASSIGN(const std::string original,
               entry.backup.empty() ? std::string() : read_file(folder / entry.backup));
    const std::string now = hash_of(entry.path);
    if (now == (entry.backup.empty() ? "" : stable_hash(original))) {
      return {};
    }
    if (std::ranges::count(entry.ours, now) == 0) {
      return keep_both(entry, done);
    }
    if (!entry.backup.empty()) {
      TRY(write_durably(entry.path, original));
    } else if (::unlink(entry.path.c_str()) != 0) {
      return cannot_write(entry.path);
    }
    done.restored.emplace_back(entry.path);
    if (!entry.first_copy.empty()) {
      done.notes.push_back(say("edits.changed_between", {{"path", entry.path}, {"copy", entry.first_copy}}));
    }
    return {};
  }

  Result<> keep_both(const FileEntry& entry, Restoration& done) const {
    done.conflicts.emplace_back(entry.path);
    if (entry.backup.empty()) {
      done.notes.push_back(say("edits.created_changed", {{"path", entry.path}}));
      return {};
    }
    TRY_ASSIGN(const fs::path copy, copy_out(entry));
    done.notes.push_back(say("edits.conflict", {{"path", entry.path}, {"copy", copy.string()}}));
    return {};
  }
};

Journal::Journal(std::unique_ptr<State> state) : m_state(std::move(state)) {}

Journal::Journal(Journal&&) noexcept = default;

Journal::~Journal() {
  if (m_state && m_state->lifetime == Lifetime::call) {
    try {
      static_cast<void>(restore());
    } catch (...) {  // NOLINT(bugprone-empty-catch): what fails stays on disk, and the next call reports it.
    }
  }
}

Result<std::optional<Journal>> Journal::try_open(const fs::path& home, const std::string& scope,
                                                 Lifetime lifetime) {
  const std::string name = stable_hash(scope);
  TRY(create_private_folder(home / "journals" / "locks"));
  TRY_ASSIGN(std::optional<FileLock> lock, FileLock::try_acquire(home / "journals" / "locks" / name));
  Descriptor scope_lock(scope.starts_with('/') ? ::open(scope.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                                               : -1);
  if (!lock || (scope_lock && ::flock(scope_lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) {
    return std::nullopt;
  }
  const fs::path folder = journals_folder(home, lifetime) / name;
  TRY_ASSIGN(Index index, is_file(folder / k_index) ? read_index(folder) : Index{.scope = scope});
  return Journal(std::make_unique<State>(
      State{home, folder, lifetime, std::move(*lock), std::move(scope_lock), std::move(index)}));
}

Result<Journal> Journal::open(const fs::path& home, const std::string& scope, Lifetime lifetime) {
  TRY_ASSIGN(std::optional<Journal> journal, try_open(home, scope, lifetime));
  if (!journal) {
    return failed(say("edits.busy", {{"scope", scope}}));
  }
  return std::move(*journal);
}

Result<> Journal::write(const fs::path& file, std::string_view content) {
  const fs::path path = absolute_path(file);
  std::vector<FileEntry>& entries = m_state->index.files;
  const auto known = std::ranges::find(entries, path.string(), &FileEntry::path);
  FileEntry entry = known == entries.end() ? FileEntry{.path = path} : *known;
  TRY(m_state->back_up(entry));
  entry.ours.push_back(stable_hash(content));
  (known == entries.end() ? entries.emplace_back() : *known) = std::move(entry);
  TRY(m_state->save());
  return write_durably(path, content);
}

Result<> Journal::undo_with(const process::Command& command) {
  m_state->index.undo.push_back({command});
  return m_state->save();
}

Result<> Journal::warn_if_abandoned(const Text& warning) {
  m_state->index.warning = warning;
  return m_state->save();
}

std::vector<fs::path> Journal::files() const {
  std::vector<fs::path> paths;
  paths.reserve(m_state->index.files.size());
  for (const FileEntry& entry : m_state->index.files) {
    paths.emplace_back(entry.path);
  }
  return paths;
}

Result<> Journal::commit() {
  m_state->index = {.scope = m_state->index.scope};
  return m_state->save();
}

Result<Restoration> Journal::restore() {
  Index& index = m_state->index;
  Restoration done;
  for (; !index.undo.empty(); index.undo.pop_back()) {
    done.notes.push_back(run_undo(index.undo.back()));
  }
  std::vector<Text> problems;
  std::erase_if(index.files, [&](const FileEntry& entry) {
    const Result<> result = m_state->put_back(entry, done);
    if (!result) {
      problems.push_back(result.error().message);
    }
    return result.has_value();
  });
  if (problems.empty()) {
    index.warning = {};
  }
  TRY(m_state->save());
  if (!problems.empty()) {
    problems.push_back(say("edits.not_restored", {{"path", m_state->folder.string()}}));
    return failed(sentences({sentences(problems), sentences(done.notes)}));
  }
  return done;
}

std::vector<Text> restore_abandoned(const fs::path& home) {
  std::vector<Text> notes;
  for (const fs::directory_entry& folder : list_folder(journals_folder(home, Lifetime::call))) {
    const Result<Text> note = restore_if_abandoned(home, folder.path());
    if (note ? !note->empty() : is_file(folder.path() / k_index)) {
      notes.push_back(note ? *note : note.error().message);
    }
  }
  return notes;
}

}  // namespace ptodiag::edits
