#include "rerun/gdb_log.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace ptodiag::rerun {
namespace {

using Stack = std::vector<logs::Frame>;

struct Event {
  enum class Kind { thrown = 1, caught, terminate, signal, hang };  // As numbered in watch.gdb.
  Kind kind = Kind::signal;
  int passes = 0;  ///< How many had started.
  bool is_pass_unfinished = false;
  int thread = 0;
  std::string signal;
  std::vector<Stack> stacks;  ///< One, or every thread's for a hang outside the passes.
  int dump = 0;

  const Stack& stack() const { return stacks.front(); }
};

/// "#1  0x55d0 in ns::f(int) const (a=...) at f.cpp:12", or "... () from /lib/x.so".
std::optional<logs::Frame> parse_frame(std::string_view line) {
  static const Pattern shape(
      R"(\A#\d+ +(?:0x[0-9a-f]+ in )?(.+) \([^()]*\)(?: at (.+):(\d+)| from (?:.*/)?(.+))?\z)");
  const auto match = shape.search(line);
  if (!match) {
    return std::nullopt;
  }
  return logs::Frame{.library = match->str(4),
                     .function = (*match)[1] == "??" ? "" : shorten(printable((*match)[1]), 400),
                     .place = {printable((*match)[2]), match->integer(3)}};
}

std::vector<Event> parse_events(std::string_view log) {
  static const Pattern header(R"(\A@event ([1-5]) passes (\d+) unfinished (\d) thread (\d+))");
  static const Pattern received(R"(received signal (SIG\w+))");
  std::vector<Event> events;
  std::string signal;
  for (const std::string_view line : split_lines(log)) {
    if (const auto match = header.search(line)) {
      events.push_back({static_cast<Event::Kind>(match->integer(1)), match->integer(2),
                        match->integer(3) != 0, match->integer(4), std::exchange(signal, {})});
    } else if (const auto name = received.search(line)) {
      signal = name->str(1);
    } else if (events.empty()) {
      continue;
    } else if (line.starts_with("@dump ")) {
      events.back().dump = parse_integer(line.substr(6)).value_or(0);
    } else if (auto frame = parse_frame(line)) {
      if (events.back().stacks.empty() || line.starts_with("#0 ")) {
        events.back().stacks.emplace_back();
      }
      events.back().stacks.back().push_back(std::move(*frame));
    }
  }
  std::erase_if(events, [](const Event& event) { return event.stacks.empty(); });
  return events;
}

/// The C and C++ runtimes, and the operator by which PyPTO's assertions throw.
bool is_runtime_frame(const logs::Frame& frame) {
  static const Pattern library(R"(\Alib(?:c|stdc\+\+|gcc_s|pthread)[.-])");
  static const Pattern function(
      R"(\A(?:_|std::|npu::tile_fwk::Error::operator=|(?:raise|abort|start_thread|clone3?)\z))");
  return library.found_in(frame.library) || function.found_in(frame.function);
}

bool has_function(const Stack& stack, std::string_view part) {
  return std::ranges::any_of(stack, [&](const logs::Frame& frame) { return contains(frame.function, part); });
}

Stack own_frames(Stack stack) {
  std::erase_if(stack, is_runtime_frame);
  return stack;
}

bool is_in_python_binding(const Stack& frames) {
  return !frames.empty() &&
         (contains(frames[0].library, ".cpython-") || contains(frames[0].function, "pybind11::"));
}

/// Whether nothing dealt with the exception: it left its pass, or got as far as Python, a test runner or the
/// bottom of its thread. `later` is what followed the throw.
bool has_escaped(const Event& thrown, std::span<const Event> later) {
  const auto next = std::ranges::find_if(later, [&](const Event& event) {
    return event.kind == Event::Kind::thrown && event.thread == thrown.thread;
  });
  Stack handler;
  for (const Event& event : std::span(later.begin(), next)) {
    if (event.kind == Event::Kind::caught && event.thread == thrown.thread) {
      handler = own_frames(event.stack());
    }
  }
  if (is_in_python_binding(own_frames(thrown.stack()))) {
    return false;  // The binding ends an iteration by throwing.
  }
  return handler.size() <= 1 || is_in_python_binding(handler) || contains(handler[0].function, "testing::") ||
         (thrown.is_pass_unfinished && !has_function(handler, "Pass::Run"));
}

/// The last exception that escaped or, where that only passes on another thread's or a pass's, the original.
const Event* fatal_throw(std::span<const Event> events) {
  const Event* fatal = nullptr;
  for (std::size_t i = events.size(); i-- > 0;) {
    const Event& event = events[i];
    if (event.kind == Event::Kind::thrown && has_escaped(event, events.subspan(i + 1)) &&
        (fatal == nullptr || event.thread != fatal->thread || event.is_pass_unfinished)) {
      fatal = &event;
    }
  }
  return fatal;
}

FatalEvent describe(const Event& event, FatalEvent::Kind kind) {
  // Of several threads, the one that is deepest in PyPTO is at work, and the others wait for it.
  const Stack& stack = *std::ranges::max_element(event.stacks, {}, [](const Stack& frames) {
    return std::ranges::count_if(frames, &logs::Frame::is_pyptos);
  });
  const auto first = std::ranges::find_if_not(stack, is_runtime_frame);
  return {kind, event.signal, Stack(first == stack.end() ? stack.begin() : first, stack.end()), event.dump};
}

}  // namespace

std::optional<FatalEvent> find_fatal_event(std::string_view log) {
  static const Pattern exit(R"((?m)^@exit (\d+) passes (\d+))");
  std::vector<Event> events = parse_events(log);
  const auto ending = exit.search(log);
  if (events.empty() || (ending && ending->integer(1) == 0)) {
    return std::nullopt;
  }
  // The process survived whatever happened before its last pass started.
  const int passes = ending ? ending->integer(2) : events.back().passes;
  std::erase_if(events, [&](const Event& event) { return event.passes < passes; });

  // The first of these is the cause: a handler may turn SIGFPE into an abort, and terminate always does.
  const auto end =
      std::ranges::find_if(events, [](const Event& e) { return e.kind >= Event::Kind::terminate; });
  const std::span<const Event> before(events.begin(), end);
  if (end == events.end()) {
    const Event* thrown = fatal_throw(before);
    return thrown != nullptr ? std::optional(describe(*thrown, FatalEvent::Kind::thrown)) : std::nullopt;
  }
  if (end->kind != Event::Kind::terminate) {
    return describe(*end, end->kind == Event::Kind::hang ? FatalEvent::Kind::hang : FatalEvent::Kind::signal);
  }
  // A rethrow has lost the frames that raised the exception.
  const auto thrown = std::find_if(before.rbegin(), before.rend(), [&](const Event& event) {
    return event.kind == Event::Kind::thrown && event.thread == end->thread;
  });
  const bool is_uncaught = thrown != before.rend() && (has_function(end->stack(), "throw") ||
                                                       has_function(end->stack(), "call_terminate"));
  return describe(is_uncaught ? *thrown : *end, FatalEvent::Kind::thrown);
}

bool could_not_call(std::string_view log) {
  return contains(log, "Couldn't write extended state status");
}

}  // namespace ptodiag::rerun
