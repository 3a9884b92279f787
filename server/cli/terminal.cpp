#include "cli/terminal.hpp"

#include "jobs/pool.hpp"
#include "support/encoding.hpp"
#include "support/secrets.hpp"
#include "support/strings.hpp"
#include "tools/table.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <mutex>

namespace ptodiag::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Quick calls show nothing. On a terminal one line is rewritten; elsewhere a line is added now and then.
class ProgressLine {
public:
  explicit ProgressLine(Language language) : m_language(language) {}

  void show(const Text& progress) {
    const std::scoped_lock lock(m_mutex);
    if (Clock::now() < m_quiet_until) {
      return;
    }
    m_quiet_until = Clock::now() + (m_is_terminal ? 100ms : 5000ms);
    const std::string line = Redactor()(printable(first_line(progress.in(m_language))));
    write_all(STDERR_FILENO, m_is_terminal ? k_erase + shorten(line, 76) : line + "\n");
    m_is_shown = m_is_terminal;
  }

  void clear() const { write_all(STDERR_FILENO, m_is_shown ? k_erase : ""); }

private:
  static constexpr const char* k_erase = "\r\x1B[K";

  Language m_language;
  bool m_is_terminal = ::isatty(STDERR_FILENO) != 0;
  bool m_is_shown = false;
  Clock::time_point m_quiet_until = Clock::now() + 500ms;
  std::mutex m_mutex;
};

std::atomic<Context*> g_context;
volatile std::sig_atomic_t g_timed_out = 0;

void on_signal(int number) {
  g_timed_out = g_timed_out | static_cast<int>(number == SIGALRM);
  if (Context* const context = g_context) {
    number == SIGINT ? context->interrupt() : context->cancel();
  }
}

/// The first line stands out, on a terminal that wants it.
std::string emphasised(const std::string& text) {
  const bool wants_colour = ::isatty(STDOUT_FILENO) != 0 && !environment_variable("NO_COLOR") &&
                            environment_variable("TERM") != "dumb";
  const std::string_view head = first_line(text);
  return wants_colour ? "\x1B[1m" + std::string(head) + "\x1B[0m" + text.substr(head.size()) : text;
}

int print(std::string_view text, int status) {
  return write_all(STDOUT_FILENO, text) ? status : 1;
}

}  // namespace

int conclude(const Result<Text>& result, Language language) {
  if (result) {
    return print(result->empty() ? "" : std::string(trim_end(printable(result->in(language)))) + "\n", 0);
  }
  write_all(STDERR_FILENO, "ptodiag: " + printable(result.error().message.in(language)) + "\n");
  return result.error().kind == Error::Kind::bad_input ? 2 : 1;
}

int run_tool(const tools::Workspace& workspace, const tools::Tool& tool, const Json& arguments, bool as_json,
             int timeout_seconds) {
  const Language language = tools::language_of(workspace, arguments);
  ProgressLine progress(language);
  Context context([&](const Text& text) { progress.show(text); });
  g_context = &context;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) {
    // What nohup has made us ignore stays ignored.
    if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP) {
      std::signal(number, SIG_IGN);
    }
  }
  ::alarm(static_cast<unsigned>(timeout_seconds));
  const Result<tools::Reply> reply = tools::invoke(workspace, tool, arguments, context);
  g_context = nullptr;
  progress.clear();

  if (!reply) {
    const Text timed_out =
        sentences({say("cli.timed_out", {{"seconds", timeout_seconds}}), jobs::aftermath_of(reply.error())});
    return conclude(g_timed_out != 0 ? failed(timed_out) : Unexpected(reply.error()), language);
  }
  const bool has_headline = reply->data.contains("verdict") && reply->data.contains("schema");
  const std::string text =
      as_json ? dump_json(reply->data, 2) + "\n" : (has_headline ? emphasised(reply->text) : reply->text);
  return print(text, reply->exit_status);
}

}  // namespace ptodiag::cli
