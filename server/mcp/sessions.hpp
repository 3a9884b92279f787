#pragma once

#include "jobs/pool.hpp"
#include "mcp/protocol.hpp"
#include "support/identifiers.hpp"

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace ptodiag::mcp {

/// What is remembered of one client: its revision, and the calls that it may still cancel. Request ids mean
/// something only here, because clients choose the same ones. Safe to share between threads.
class Session {
public:
  explicit Session(Revision revision) : m_revision(revision) {}

  /// For the cases that it makes to remember. Unlike its id, this grants nothing.
  const std::string& name() const { return m_name; }
  Revision revision() const { return m_revision; }
  void agree_on(Revision revision) { m_revision = revision; }

  /// Ignores a null job.
  void remember(const Json& request_id, const std::shared_ptr<jobs::Job>& job);
  void forget(const std::shared_ptr<jobs::Job>& job);
  /// Ignores an unknown id.
  void cancel(const Json& request_id);
  void cancel_all();

private:
  std::string m_name = random_hex(16);
  std::atomic<Revision> m_revision;
  std::mutex m_mutex;
  std::multimap<std::string, std::shared_ptr<jobs::Job>> m_calls;
};

/// The sessions of legacy HTTP clients. Few clients end theirs, so the one unused for longest makes room.
class Sessions {
public:
  static constexpr std::size_t k_capacity = 1024;

  /// Returns the new session's id.
  std::string open(Revision revision);
  /// Null when there is none.
  std::shared_ptr<Session> find(const std::string& id);
  /// Cancels its calls. False when there is none.
  bool close(const std::string& id);

private:
  struct Entry {
    std::shared_ptr<Session> session;
    std::uint64_t last_use = 0;
  };

  std::mutex m_mutex;
  std::map<std::string, Entry> m_entries;
  std::uint64_t m_uses = 0;
};

}  // namespace ptodiag::mcp
