#pragma once

#include "jobs/store.hpp"
#include "jobs/tasks.hpp"
#include "support/context.hpp"

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace ptodiag::jobs {

using Clock = std::chrono::steady_clock;

struct Limits {
  /// How long a caller is kept waiting before it gets a handle. Most hosts give up after 60 s.
  std::chrono::milliseconds patience = std::chrono::seconds(45);
  std::size_t calls = 64;    ///< At once.
  std::size_t commands = 4;  ///< Of those calls, how many may run a user's command.

  /// With the patience of PTODIAG_PATIENCE, in seconds.
  static Result<Limits> from_environment();

  /// The longest that a poll may wait, so that it never needs a handle itself.
  std::chrono::milliseconds longest_poll() const { return patience * 2 / 3; }
};

struct Work {
  std::string tool;
  bool runs_command = false;
  std::function<Result<Answer>(Context&)> perform;  ///< Must not throw.
};

/// What the error of stopped work says besides that it was stopped, such as that a build is still
/// instrumented.
Text aftermath_of(const Error& error);

/// One call, on its own thread. Safe to share between threads.
class Job {
public:
  explicit Job(Work work);

  bool runs_command() const { return m_work.runs_command; }
  Clock::duration age() const { return Clock::now() - m_start; }
  /// The latest that the work reported.
  Text progress() const;

  /// The caller no longer wants the result.
  void cancel();
  bool is_cancelled() const { return m_is_cancelled; }
  /// The server is going away: the work stops as for cancel(), but the caller is still owed a reply.
  void interrupt() { m_context.cancel(); }

  /// Whether it has ended, after waiting at most `time` for that.
  bool ends_within(Clock::duration time) const;
  /// Waits for the end.
  const Result<Answer>& result() const { return m_result.get(); }

  /// How it stands now.
  JobStatus record() const;

private:
  Work m_work;
  Clock::time_point m_start = Clock::now();
  std::string m_started;
  mutable std::mutex m_mutex;
  Text m_progress;
  std::atomic<bool> m_is_cancelled = false;
  Context m_context;
  std::shared_future<Result<Answer>> m_result;  ///< Last, because its destructor waits for the thread.
};

/// Runs a server's calls within its limits. Safe to share between threads.
class Pool {
public:
  Pool(Store store, Limits limits) : m_store(std::move(store)), m_limits(limits) {}
  ~Pool() { stop(); }

  const Limits& limits() const { return m_limits; }

  /// Fails when too many are running.
  Result<std::shared_ptr<Job>> start(Work work);

  /// Puts the job on the store, keeps its record fresh until it ends, and returns its id.
  Result<std::string> post(const std::shared_ptr<Job>& job);

  /// For a cancelled job that gets no reply: once it ends, leaves a warning on the store of what state it
  /// left.
  void abandon(const std::shared_ptr<Job>& job);

  /// Interrupts every job, and refuses new ones. The destructor waits for them to end.
  void stop();

private:
  Store m_store;
  Limits m_limits;
  std::mutex m_mutex;
  bool m_is_stopping = false;
  std::vector<std::shared_ptr<Job>> m_jobs;
  Tasks m_followers;
};

}  // namespace ptodiag::jobs
