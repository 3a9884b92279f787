#pragma once

#include "support/result.hpp"

#include <atomic>
#include <functional>

namespace ptodiag {

/// Carries progress out of a piece of work, and a request to stop into it. Safe to share between threads.
class Context {
public:
  using Listener = std::function<void(const Text& progress)>;

  explicit Context(Listener listener = {}) : m_listener(std::move(listener)) {}

  void report(const Text& progress) const {
    if (m_listener) {
      m_listener(progress);
    }
  }

  /// Stops the work for good. Async-signal-safe.
  void cancel() { m_stop = Stop::cancelled; }

  /// Ctrl-C: stops the work too, unless it absorbs the interrupt. Async-signal-safe.
  void interrupt() { m_stop = m_stop == Stop::none ? Stop::interrupted : Stop::cancelled; }

  /// Lets the work go on after an interrupt has ended its child process. A cancellation stays.
  void absorb_interrupt() {
    Stop expected = Stop::interrupted;
    m_stop.compare_exchange_strong(expected, Stop::none);
  }

  bool stop_requested() const { return m_stop != Stop::none; }

  /// For TRY between stages of long work.
  Result<> check() const {
    return stop_requested() ? Unexpected({Error::Kind::cancelled, say("support.cancelled")}) : Result<>();
  }

private:
  enum class Stop { none, interrupted, cancelled };

  Listener m_listener;
  std::atomic<Stop> m_stop = Stop::none;
};

}  // namespace ptodiag
