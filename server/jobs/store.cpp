#include "jobs/store.hpp"

#include "cases/document.hpp"
#include "cases/running.hpp"
#include "support/identifiers.hpp"
#include "support/pattern.hpp"

#include <algorithm>
#include <chrono>

namespace ptodiag::jobs {

PTODIAG_JSON_FIELDS(Answer, data, text)
PTODIAG_JSON_FIELDS(JobStatus, tool, started, state, seconds, progress, answer, error)

namespace {

constexpr const char* k_record = "job.json";
constexpr const char* k_warnings = "warnings";
constexpr const char* k_cancel_mark = "cancel";
constexpr std::chrono::days k_kept_for{7};

bool is_job_id(std::string_view text) {
  static const Pattern shape(R"(\Ajob-[0-9a-f]{16}\z)");
  return shape.found_in(text);
}

}  // namespace

Result<> Ticket::update(const JobStatus& record) const {
  return cases::write_document(m_folder / k_record, record);
}

bool Ticket::is_cancel_requested() const {
  return is_file(m_folder / k_cancel_mark);
}

Result<Ticket> Store::post(const JobStatus& record) const {
  drop_old_records();
  const fs::path folder = m_folder / ("job-" + random_hex(16));
  TRY_ASSIGN(FileLock lock, cases::mark_running(folder));
  Ticket ticket(folder, std::move(lock));
  TRY(ticket.update(record));
  return ticket;
}

Result<JobStatus> Store::read(std::string_view id) const {
  TRY_ASSIGN(const fs::path folder, folder_of(id));
  // Asked first: an owner writes its last record before it lets go.
  const bool is_owned = cases::is_running(folder);
  TRY_ASSIGN(JobStatus record, cases::read_document_as<JobStatus>(folder / k_record));
  record.id = id;
  if (record.state == JobState::running && !is_owned) {
    record.state = JobState::interrupted;
  }
  return record;
}

std::vector<JobStatus> Store::running() const {
  std::vector<JobStatus> records;
  for (const fs::directory_entry& entry : list_folder(m_folder)) {
    if (auto record = read(entry.path().filename().native()); record && record->state == JobState::running) {
      records.push_back(std::move(*record));
    }
  }
  std::ranges::sort(records, std::greater(), &JobStatus::started);
  return records;
}

Result<> Store::request_cancel(std::string_view id) const {
  TRY_ASSIGN(const fs::path folder, folder_of(id));
  return write_file(folder / k_cancel_mark, "");
}

Result<> Store::leave_warning(const Text& warning) const {
  TRY(create_private_folder(m_folder / k_warnings));
  return cases::write_document(m_folder / k_warnings / (random_hex(16) + ".json"), warning);
}

std::vector<Text> Store::take_warnings() const {
  std::vector<Text> warnings;
  for (const fs::directory_entry& entry : list_folder(m_folder / k_warnings)) {
    const auto warning = cases::read_document_as<Text>(entry.path());
    // Of concurrent takers, only one removes it. Any other file is still being written.
    if (std::error_code ignored;
        warning && entry.path().extension() == ".json" && fs::remove(entry.path(), ignored)) {
      warnings.push_back(*warning);
    }
  }
  return warnings;
}

Result<fs::path> Store::folder_of(std::string_view id) const {
  if (!is_job_id(id) || !is_file(m_folder / id / k_record)) {
    return bad_input(say("jobs.no_such_job", {{"id", id}}));
  }
  return m_folder / id;
}

void Store::drop_old_records() const {
  for (const fs::directory_entry& entry : list_folder(m_folder)) {
    std::error_code error;
    const auto written = fs::last_write_time(entry.path() / k_record, error);
    if (!error && fs::file_time_type::clock::now() - written > k_kept_for &&
        !cases::is_running(entry.path())) {
      fs::remove_all(entry.path(), error);
    }
  }
}

}  // namespace ptodiag::jobs
