#include "cases/status.hpp"

#include "jobs/pool.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/framework/call.hpp"
#include "tools/framework/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <thread>

namespace ptodiag::tools {

namespace arg {
constexpr Argument<std::string> k_job{"job"};
constexpr Argument<int> k_wait{"wait"};
constexpr Argument<bool> k_cancel{"cancel"};
}  // namespace arg

namespace {

using namespace std::chrono_literals;
using cases::CaseState;

constexpr PageSize k_cases_page{.rows = 12, .max_rows = 12};
constexpr int k_suggested_wait = 30;

Text describe(const jobs::JobStatus& job) {
  const TextArgs facts = {
      {"tool", job.tool}, {"id", job.id}, {"seconds", job.seconds}, {"reason", job.error}};
  switch (job.state) {
    case jobs::JobState::running:
      return sentences({say("jobs.running", facts), job.progress});
    case jobs::JobState::done:
      return say("jobs.done", facts);
    case jobs::JobState::failed:
      return say("jobs.failed", facts);
    case jobs::JobState::cancelled:
      return sentences({say("jobs.cancelled", facts), job.error});
    case jobs::JobState::interrupted:
      break;
  }
  return sentences({say("jobs.interrupted", facts), job.error});
}

Json job_entry(const Call& call, const jobs::JobStatus& job) {
  return {{"id", job.id},           {"tool", job.tool},       {"state", job.state},
          {"started", job.started}, {"seconds", job.seconds}, {"summary", call.show(describe(job))}};
}

Result<jobs::JobStatus> poll(const Call& call, const jobs::Store& store) {
  const std::string id = call.get(arg::k_job);
  TRY_ASSIGN(jobs::JobStatus job, store.read(id));
  const bool is_cancelling = call.get(arg::k_cancel) && job.state == jobs::JobState::running;
  if (is_cancelling) {
    TRY(store.request_cancel(id));
  }
  TRY_ASSIGN(const jobs::Limits limits, jobs::Limits::from_environment());
  const std::chrono::seconds wanted(call.get(arg::k_wait).value_or(is_cancelling ? k_suggested_wait : 0));
  const auto deadline = jobs::Clock::now() + std::min<jobs::Clock::duration>(wanted, limits.longest_poll());
  while (job.state == jobs::JobState::running && jobs::Clock::now() < deadline) {
    call.context().report(describe(job));
    TRY(call.context().check());
    std::this_thread::sleep_for(100ms);
    TRY_ASSIGN(job, store.read(id));
  }
  return job;
}

Result<Reply> show_job(const Call& call, const jobs::Store& store) {
  TRY_ASSIGN(const jobs::JobStatus job, poll(call, store));
  if (job.state == jobs::JobState::failed) {
    return failed(describe(job));
  }
  Reply reply{{{"job", job_entry(call, job)}}, call.show(describe(job))};
  if (job.state == jobs::JobState::done) {
    Json result = job.answer.data;
    reply.data["next"] = result.value("next", Json::array());  // The answer's text names them already.
    result.erase("next");
    reply.data["job"]["result"] = std::move(result);
    reply.text += "\n\n" + job.answer.text;
  } else if (job.state == jobs::JobState::running) {
    reply.next = {{"status", {{"job", job.id}, {"wait", k_suggested_wait}}}};
  } else {
    reply.next = {{"status", Json::object()}};
  }
  return reply;
}

Json case_entry(const Call& call, const cases::Case& subject) {
  const cases::CaseStatus status = cases::status_of(subject, call.language());
  return {{"case", subject.id()},
          {"state", status.state},
          {"verdict", status.verdict},
          {"summary", status.summary}};
}

void add_case(Reply& reply, const Json& entry) {
  const auto field = [&](const char* name) { return entry.at(name).get<std::string>(); };
  const auto state = entry.at("state").get<CaseState>();
  reply.data["cases"].push_back(entry);
  reply.text += fmt::format("{}  {:12}  {}\n", field("case"),
                            field(state == CaseState::diagnosed ? "verdict" : "state"),
                            replace_all(field("summary"), "\n", " "));
  const bool awaits_diagnosis =
      entry.at("verdict").is_null() && (state == CaseState::undiagnosed || state == CaseState::interrupted);
  if (awaits_diagnosis && reply.next.empty()) {
    reply.next.push_back({"diagnose", {{"case", field("case")}}});
  }
}

Reply show_all(const Call& call, const jobs::Store& store) {
  Page page(call, k_cases_page);
  for (const cases::Case& subject : call.workspace().store.list()) {
    page.add([&] { return case_entry(call, subject); });
  }
  Reply reply{{{"jobs", Json::array()}, {"cases", Json::array()}, {"total", page.total()}}};
  for (const jobs::JobStatus& job : store.running()) {
    reply.data["jobs"].push_back(job_entry(call, job));
    reply.text += call.show(describe(job)) + "\n";
  }
  const TextArgs counts = {{"shown", page.rows().size()}, {"total", page.total()}};
  reply.text += call.show(page.total() == 0 ? say("jobs.no_cases") : say("jobs.cases", counts)) + "\n";
  for (const Json& entry : page.rows()) {
    add_case(reply, entry);
  }
  std::ranges::move(page.next_page(), std::back_inserter(reply.next));
  return reply;
}

Result<Reply> status(const Call& call) {
  const jobs::Store store(call.workspace().store.home());
  // On the command line `job` is the positional argument, where people will also put a case.
  if (const auto subject = call.workspace().store.open(call.get(arg::k_job));
      subject && !call.get(arg::k_cancel)) {
    Reply reply;
    add_case(reply, case_entry(call, *subject));
    return reply;
  }
  if (call.has(arg::k_job)) {
    return show_job(call, store);
  }
  if (call.get(arg::k_cancel)) {
    return bad_input(say("jobs.needs_job"));
  }
  return show_all(call, store);
}

}  // namespace

Tool status_tool() {
  return {.name = "status",
          .description = "List cases and running jobs; or poll or cancel the job that a long call returned.",
          .parameters = {arg::k_job, arg::k_wait, arg::k_cancel, arg::k_offset, arg::k_limit},
          .fields = {{"job", "object"}, {"jobs", "array"}, {"cases", "array"}, {"total", "integer"}},
          .handler = status};
}

}  // namespace ptodiag::tools
