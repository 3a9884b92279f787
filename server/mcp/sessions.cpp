#include "mcp/sessions.hpp"

#include "support/identifiers.hpp"

#include <algorithm>

namespace ptodiag::mcp {

void Session::remember(const Json& request_id, const std::shared_ptr<jobs::Job>& job) {
  const std::scoped_lock lock(m_mutex);
  // A client that hangs up at once leaves a call that nobody awaits and forgets.
  std::erase_if(m_calls, [](const auto& call) { return call.second.use_count() == 1; });
  if (job) {
    m_calls.emplace(dump_json(request_id), job);
  }
}

void Session::forget(const std::shared_ptr<jobs::Job>& job) {
  const std::scoped_lock lock(m_mutex);
  std::erase_if(m_calls, [&](const auto& call) { return call.second == job; });
}

void Session::cancel(const Json& request_id) {
  const std::scoped_lock lock(m_mutex);
  for (auto [call, end] = m_calls.equal_range(dump_json(request_id)); call != end; ++call) {
    call->second->cancel();
  }
}

void Session::cancel_all() {
  const std::scoped_lock lock(m_mutex);
  for (const auto& [id, job] : m_calls) {
    job->cancel();
  }
}

std::string Sessions::open(Revision revision) {
  std::string id = random_hex(32);
  const std::scoped_lock lock(m_mutex);
  if (m_entries.size() >= k_capacity) {
    m_entries.erase(
        std::ranges::min_element(m_entries, {}, [](const auto& entry) { return entry.second.last_use; }));
  }
  m_entries.emplace(id, Entry{std::make_shared<Session>(revision), ++m_uses});
  return id;
}

std::shared_ptr<Session> Sessions::find(const std::string& id) {
  const std::scoped_lock lock(m_mutex);
  const auto found = m_entries.find(id);
  if (found == m_entries.end()) {
    return nullptr;
  }
  found->second.last_use = ++m_uses;
  return found->second.session;
}

bool Sessions::close(const std::string& id) {
  const std::scoped_lock lock(m_mutex);
  const auto closed = m_entries.extract(id);
  if (closed) {
    closed.mapped().session->cancel_all();
  }
  return !closed.empty();
}

}  // namespace ptodiag::mcp
