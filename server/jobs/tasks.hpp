#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace ptodiag::jobs {

/// Functions that each run on a thread of their own. The destructor waits for them.
class Tasks {
public:
  void launch(std::function<void()> task) {
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_running, has_ended);
    m_running.push_back(std::async(std::launch::async, std::move(task)));
  }

  /// Whether all have ended.
  bool is_idle() const {
    const std::scoped_lock lock(m_mutex);
    return std::ranges::all_of(m_running, has_ended);
  }

private:
  static bool has_ended(const std::future<void>& task) {
    return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  mutable std::mutex m_mutex;
  std::vector<std::future<void>> m_running;
};

}  // namespace ptodiag::jobs
