#include "jobs/pool.hpp"

#include "support/environment.hpp"
#include "support/identifiers.hpp"
#include "support/strings.hpp"

#include <malloc.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace ptodiag::jobs {

using namespace std::chrono_literals;

namespace {

Result<Answer> perform(const Work& work, Context& context) {
  Result<Answer> answer = work.perform(context);
#ifdef __GLIBC__
  ::malloc_trim(0);  // Else each thread's arena would stay as large as its largest call, for days.
#endif
  return answer;
}

std::vector<Text> notes_of(const Answer& answer) {
  std::vector<std::string> notes;
  read_field(answer.data, "notes", notes);
  return {notes.begin(), notes.end()};
}

void follow(Job& job, const Ticket& ticket) {
  // Nobody is there to hear of a failed write. The next may succeed; else the job reads as interrupted.
  Clock::time_point written = Clock::now();
  while (!job.ends_within(100ms)) {
    if (ticket.is_cancel_requested()) {
      job.cancel();
    }
    if (Clock::now() - written >= 1s) {
      std::ignore = ticket.update(job.record());
      written = Clock::now();
    }
  }
  std::ignore = ticket.update(job.record());
}

}  // namespace

Text aftermath_of(const Error& error) {
  return error.kind == Error::Kind::cancelled ? error.aftermath : error.message;
}

Result<Limits> Limits::from_environment() {
  Limits limits;
  if (const auto value = environment_variable("PTODIAG_PATIENCE")) {
    const std::optional<int> seconds = parse_integer(*value);
    if (!seconds || *seconds < 1) {
      return bad_input(say("jobs.bad_patience", {{"value", *value}}));
    }
    limits.patience = std::chrono::seconds(*seconds);
  }
  return limits;
}

Job::Job(Work work)
    : m_work(std::move(work)),
      m_started(time_now()),
      m_context([this](const Text& progress) {
        const std::scoped_lock lock(m_mutex);
        m_progress = progress;
      }),
      m_result(std::async(std::launch::async, [this] { return perform(m_work, m_context); })) {}

Text Job::progress() const {
  const std::scoped_lock lock(m_mutex);
  return m_progress;
}

void Job::cancel() {
  m_is_cancelled = true;
  m_context.cancel();
}

bool Job::ends_within(Clock::duration time) const {
  return m_result.wait_for(time) == std::future_status::ready;
}

JobStatus Job::record() const {
  JobStatus record{.tool = m_work.tool,
                   .started = m_started,
                   .seconds = static_cast<int>(age() / 1s),
                   .progress = progress()};
  if (!ends_within(0s)) {
    return record;
  }
  if (is_cancelled()) {
    record.state = JobState::cancelled;
    record.error = result() ? sentences(notes_of(*result())) : aftermath_of(result().error());
  } else if (result()) {
    record.state = JobState::done;
    record.answer = *result();
  } else if (result().error().kind == Error::Kind::cancelled) {
    record.state = JobState::interrupted;
    record.error = aftermath_of(result().error());
  } else {
    record.state = JobState::failed;
    record.error = result().error().message;
  }
  return record;
}

Result<std::shared_ptr<Job>> Pool::start(Work work) {
  const std::scoped_lock lock(m_mutex);
  std::erase_if(m_jobs, [](const auto& job) { return job->ends_within(0s); });
  if (m_is_stopping) {
    return failed(say("jobs.stopping"));
  }
  if (m_jobs.size() >= m_limits.calls) {
    return failed(say("jobs.too_many_calls", {{"limit", m_limits.calls}}));
  }
  const auto commands = static_cast<std::size_t>(std::ranges::count_if(m_jobs, &Job::runs_command));
  if (work.runs_command && commands >= m_limits.commands) {
    return failed(say("jobs.too_many_commands", {{"limit", m_limits.commands}}));
  }
  return m_jobs.emplace_back(std::make_shared<Job>(std::move(work)));
}

Result<std::string> Pool::post(const std::shared_ptr<Job>& job) {
  TRY_ASSIGN(Ticket posted, m_store.post(job->record()));
  auto ticket = std::make_shared<Ticket>(std::move(posted));
  m_followers.launch([job, ticket]() mutable { follow(*job, *std::exchange(ticket, nullptr)); });
  return ticket->id();
}

void Pool::abandon(const std::shared_ptr<Job>& job) {
  if (!job->runs_command()) {
    return;
  }
  m_followers.launch([this, job] {
    std::ignore = job->result();
    if (const JobStatus record = job->record(); !record.error.empty()) {
      std::ignore =
          m_store.leave_warning(sentences({say("jobs.abandoned", {{"tool", record.tool}}), record.error}));
    }
  });
}

void Pool::stop() {
  const std::scoped_lock lock(m_mutex);
  m_is_stopping = true;
  for (const auto& job : m_jobs) {
    job->interrupt();
  }
}

}  // namespace ptodiag::jobs
