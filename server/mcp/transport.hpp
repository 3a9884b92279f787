#pragma once

// The seam between the transports, which only frame messages, and the dispatcher, which understands them.

#include "support/files.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ptodiag::mcp {

constexpr std::size_t k_max_message_bytes = std::size_t{8} << 20U;

/// What HTTP carries beside a message.
struct Headers {
  std::optional<std::string> protocol_version;
  std::optional<std::string> method;
  std::optional<std::string> name;
  std::optional<std::string> session_id;
};

/// The way back to a client that waits for a reply.
struct Channel {
  std::function<void(std::string_view notification)> notify = [](std::string_view) {};
  std::function<bool()> is_open = [] { return true; };
};

struct Response {
  int http_status = 200;
  std::string message;  ///< Empty when there is nothing to say.
  /// For work that takes time, instead of `message`: blocks until it can return the message, or nothing for
  /// a request that was cancelled. Call it once, on any thread.
  std::function<std::string(const Channel&)> await;
  std::string new_session_id;
};

/// Safe to call from many threads. No function throws, or blocks for long.
class Handler {
public:
  virtual ~Handler() = default;

  /// `headers` is null on stdio.
  virtual Response receive(std::string_view message, const Headers* headers) = 0;
  /// HTTP's DELETE.
  virtual Response end_session(const Headers& headers) = 0;
  /// The reply to something that the transport will not take in.
  virtual std::string refusal(const Text& reason) const = 0;
  /// Cancels all work, so that every `await` returns soon.
  virtual void stop() = 0;
};

/// Tells a transport to stop serving.
class StopSignal {
public:
  StopSignal();

  /// Async-signal-safe.
  void raise() const;
  /// Waits until the signal is raised or `other` is readable, for at most `milliseconds` if not negative.
  /// Returns whether it is raised.
  bool wait(int other = -1, int milliseconds = -1) const;
  /// Readable once the signal is raised.
  int descriptor() const { return m_event.get(); }

private:
  Descriptor m_event;
};

}  // namespace ptodiag::mcp
