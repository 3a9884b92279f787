#include "cases/case.hpp"

#include "cases/document.hpp"
#include "cases/migration.hpp"
#include "cases/running.hpp"
#include "cases/stored_exhibits.hpp"
#include "logs/record_json.hpp"
#include "support/identifiers.hpp"
#include "support/pattern.hpp"

#include <algorithm>
#include <tuple>

namespace ptodiag::process {
PTODIAG_JSON_FIELDS(Inheritance, variables, secrets)
PTODIAG_JSON_FIELDS(Command, argv, shell, cwd, env, setup, timeout_seconds, inherited)
PTODIAG_JSON_FIELDS(Outcome, ending, status, seconds, bytes_used)
}  // namespace ptodiag::process

namespace ptodiag::run {
PTODIAG_JSON_FIELDS(Lead, edits, kind, gain, passes)
PTODIAG_JSON_FIELDS(Screening, tried, listed, leads)
}  // namespace ptodiag::run

namespace ptodiag::cases {

PTODIAG_JSON_FIELDS(Attempt, number, purpose, started, debug_settings, outcome, probe, means, result, stack,
                    failed_pass, temporary_dump, doubt, edits, originals, is_applied, screening, has_compared,
                    install)
PTODIAG_JSON_FIELDS(Origin, projects, connection)
PTODIAG_JSON_FIELDS(Manifest, id, created, origin, input, exit_code, subject, source, command, versions,
                    attempts, first_symptom, left_out, baseline)

namespace {

constexpr const char* k_manifest = "case.json";
/// Written once, so its time orders cases that were made in the same second.
constexpr const char* k_lock = "lock";

bool is_case_id(std::string_view text) {
  static const Pattern shape(R"(\A\d{8}-\d{6}-[0-9a-f]{8}\z)");
  return shape.found_in(text);
}

bool is_running_in(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder),
                             [](const fs::directory_entry& entry) { return is_running(entry.path()); });
}

bool belongs_to(const Manifest& manifest, const fs::path& project) {
  if (!manifest.command.empty() && project_of(manifest.command.cwd) == project) {
    return true;
  }
  if (manifest.origin.projects.empty()) {  // Stored without one, so only its input can tell.
    return manifest.command.empty() && marked_project_of(manifest.input).value_or(project) == project;
  }
  return std::ranges::any_of(manifest.origin.projects,
                             [&](const std::string& own) { return project_of(own) == project; });
}

}  // namespace

const Attempt* Manifest::subject_attempt() const {
  const auto found = std::ranges::find(attempts, subject, &Attempt::number);
  return found == attempts.end() ? nullptr : &*found;
}

void Attempt::describe(run::Capture& capture) const {
  capture.was_stopped = !outcome || outcome->was_stopped();
  capture.limit_notice = outcome ? outcome->limit_notice() : Text();
  capture.probe = probe;
  capture.stack = stack;
  capture.screening = screening;
}

const Attempt* Manifest::plain_attempt() const {
  const auto found = std::find_if(attempts.rbegin(), attempts.rend(), [&](const Attempt& attempt) {
    return attempt.number <= subject &&
           (attempt.purpose == Purpose::reproduce || attempt.purpose == Purpose::verify);
  });
  return found == attempts.rend() ? nullptr : &*found;
}

const Attempt* Manifest::proof() const {
  const auto found = std::find_if(attempts.rbegin(), attempts.rend(), [&](const Attempt& attempt) {
    return attempt.number > subject && !attempt.edits.empty() && attempt.has_passed();
  });
  return found == attempts.rend() ? nullptr : &*found;
}

bool Case::is_building() const {
  return is_running_in(builds_folder());
}

bool Case::is_in_use() const {
  return is_building() || is_running_in(attempt_folder(1).parent_path());
}

Result<Manifest> Case::manifest() const {
  return read_document_as<Manifest>(m_folder / k_manifest).map(with_probes_named);
}

Result<Manifest> Case::update(const std::function<void(Manifest&)>& change) const {
  TRY_ASSIGN(const FileLock lock, FileLock::acquire(m_folder / k_lock));
  TRY_ASSIGN(Manifest stored, manifest());
  change(stored);
  TRY(write_document(m_folder / k_manifest, stored));
  return stored;
}

Result<> remove_case(const Case& subject) {
  // Without its manifest the folder is no case, so a kill halfway leaves no damaged one.
  std::error_code error;
  if (!fs::is_symlink(subject.folder(), error)) {
    fs::remove(subject.folder() / k_manifest, error);
  }
  fs::remove_all(subject.folder(), error);
  return error ? cannot_write(subject.folder(), error) : Result<>();
}

Store Store::from_environment() {
  if (const auto home = environment_variable("PTODIAG_HOME")) {
    return Store(absolute_path(*home));
  }
  const std::string fallback = environment_variable("HOME").value_or(".") + "/.local/state";
  return Store(absolute_path(environment_variable("XDG_STATE_HOME").value_or(fallback)) / "ptodiag");
}

Store Store::seen_from(Origin origin) const {
  Store seen = *this;
  seen.m_origin = std::move(origin);
  return seen;
}

Result<Case> Store::create(Manifest manifest) const {
  manifest.id = time_now("%Y%m%d-%H%M%S-") + random_hex(8);
  manifest.created = time_now();
  manifest.origin = m_origin;
  Case created(manifest.id, m_home / "cases" / manifest.id);
  TRY(create_private_folder(created.folder()));
  TRY_ASSIGN(const FileLock lock, FileLock::acquire(created.folder() / k_lock));
  if (const auto written = write_document(created.folder() / k_manifest, manifest); !written) {
    std::ignore = remove_case(created);
    return Unexpected(written.error());
  }
  return created;
}

Result<Case> Store::last() const {
  std::optional<Case> of_project;
  std::optional<Case> of_others;
  for (const Case& each : list()) {
    const auto manifest = each.manifest();
    // One whose input is still being unpacked, or was until a kill, must not hide the one before it.
    if (manifest && manifest->input.empty() && manifest->command.empty()) {
      continue;
    }
    // A damaged one may be anyone's, and opening it says what is wrong.
    const bool is_ours =
        !manifest || m_origin.projects.empty() || belongs_to(*manifest, m_origin.projects.front());
    if (m_origin.connection.empty() ? is_ours
                                    : manifest && manifest->origin.connection == m_origin.connection) {
      return each;
    }
    if (std::optional<Case>& newest = is_ours ? of_project : of_others; !newest) {
      newest = each;
    }
  }
  if (of_project) {
    return *of_project;
  }
  return bad_input(of_others ? say("cases.last_is_elsewhere",
                                   {{"project", m_origin.projects.front()}, {"id", of_others->id()}})
                             : say("cases.no_such_case", {{"id", "last"}, {"home", m_home.string()}}));
}

Result<Case> Store::open(std::string_view id) const {
  if (id == "last") {
    return last();
  }
  if (is_case_id(id) && is_file(m_home / "cases" / id / k_manifest)) {
    return Case(std::string(id), m_home / "cases" / id);
  }
  return bad_input(say("cases.no_such_case", {{"id", id}, {"home", m_home.string()}}));
}

std::vector<Case> Store::list(Listing listing) const {
  std::vector<std::pair<std::int64_t, fs::path>> folders;
  for (const fs::directory_entry& entry : list_folder(m_home / "cases")) {
    if (is_case_id(entry.path().filename().native()) &&
        (listing == Listing::with_remains || is_file(entry.path() / k_manifest))) {
      folders.emplace_back(Fingerprint::of(entry.path() / k_lock).modified_ns, entry.path());
    }
  }
  std::ranges::sort(folders, std::greater());
  std::vector<Case> all;
  all.reserve(folders.size());
  for (const auto& [created, folder] : folders) {
    all.push_back(Case(folder.filename(), folder));
  }
  return all;
}

}  // namespace ptodiag::cases
