#pragma once

#include "support/files.hpp"
#include "support/json.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::jobs {

/// What a tool replied.
struct Answer {
  Json data;
  std::string text;
};

enum class JobState { running, done, failed, cancelled, interrupted };
constexpr auto enum_names(JobState) {
  return names("running", "done", "failed", "cancelled", "interrupted");
}

/// A call that outlasted its caller's patience.
struct JobStatus {
  std::string id;
  std::string tool;
  std::string started;
  JobState state = JobState::running;
  int seconds = 0;
  Text progress;
  Answer answer;  ///< When done.
  Text error;     ///< Why it failed. When cancelled or interrupted, what state it left, if that matters.
};

/// The right to update one record. A record that is still running when this goes away was interrupted.
class Ticket {
public:
  const std::string& id() const { return m_id; }
  Result<> update(const JobStatus& record) const;
  bool is_cancel_requested() const;

private:
  friend class Store;
  Ticket(fs::path folder, FileLock lock)
      : m_folder(std::move(folder)), m_id(m_folder.filename()), m_lock(std::move(lock)) {}

  fs::path m_folder;
  std::string m_id;
  FileLock m_lock;
};

/// The records of long calls. They are files, so that a handle outlives its server and works from any other
/// process of the same user, the command line included.
class Store {
public:
  explicit Store(const fs::path& home) : m_folder(home / "jobs") {}

  /// Stores `record` under a new id, and drops the records that ended more than a week ago.
  Result<Ticket> post(const JobStatus& record) const;

  Result<JobStatus> read(std::string_view id) const;

  /// Newest first.
  std::vector<JobStatus> running() const;

  /// The job's server notices within a moment.
  Result<> request_cancel(std::string_view id) const;

  /// For a call that has nobody to reply to. Each warning is taken once, by a later call.
  Result<> leave_warning(const Text& warning) const;
  std::vector<Text> take_warnings() const;

private:
  Result<fs::path> folder_of(std::string_view id) const;
  void drop_old_records() const;

  fs::path m_folder;
};

}  // namespace ptodiag::jobs
