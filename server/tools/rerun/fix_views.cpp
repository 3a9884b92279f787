#include "tools/rerun/fix_views.hpp"

#include "support/strings.hpp"
#include "tools/diagnosis/views.hpp"
#include "tools/rerun/reruns.hpp"

#include <fmt/format.h>

namespace ptodiag::tools {
namespace {

constexpr std::size_t k_max_diff_bytes = 3000;

std::string shown_diff(const Call& call, const edits::Patch& patch, const fs::path& cwd) {
  return "\n" + shorten(call.redactor()(patch.diff(cwd)), k_max_diff_bytes) + "\n";
}

/// "tiles.py:12: ROWS = 32", and how many more lines it changes.
std::string gist_of(const std::vector<edits::Edit>& edits) {
  const edits::Edit& first = edits.front();
  return fmt::format("{}: {}{}", first.place.brief(), replace_all(trim(first.after), "\n", " "),
                     edits.size() > 1 ? fmt::format(" (+{})", edits.size() - 1) : "");
}

void show_trials(const Call& call, const search::FixOutcome& outcome, Reply& reply) {
  const Redactor redact = call.redactor();
  const bool are_worth_listing = !outcome.proven || outcome.trials.size() > 1;
  for (const search::Tried& tried : outcome.trials) {
    const std::string edit = shorten(redact(gist_of(tried.edits)), 140);
    const std::string why = shorten(redact(call.show(tried.why)), 160);
    Json& entry = reply.data["trials"].emplace_back(Json{{"edit", edit}, {"outcome", tried.gain}});
    if (!why.empty()) {
      entry["why"] = why;
    }
    if (are_worth_listing) {
      reply.text +=
          fmt::format("  {}  {}\n", call.show(say(fmt::format("fix.gain_{}", name_of(tried.gain)))), edit);
      reply.text += outcome.proven || why.empty() ? "" : "           " + why + "\n";
    }
  }
}

Text why_none(const search::FixOutcome& outcome) {
  if (!outcome.rivals.empty()) {
    return say("fix.rivals");
  }
  if (outcome.proof) {
    return say("fix.proof_failed", {{"why", outcome.proof->why}});
  }
  if (outcome.screened > 0) {
    return say("fix.none_screened", {{"count", outcome.screened}});
  }
  return say(outcome.trials.empty() ? "fix.no_candidate"
             : outcome.is_exhausted ? "fix.exhausted"
                                    : "fix.none_passed");
}

}  // namespace

Reply no_fix(const cases::Case& subject) {
  return {.data = {{"case", subject.id()},
                   {"result", "none"},
                   {"proof", nullptr},
                   {"applied", false},
                   {"patch", nullptr},
                   {"edits", Json::array()},
                   {"trials", Json::array()}},
          .exit_status = 1};
}

void show_search(const Call& call, const search::FixOutcome& outcome, const fs::path& cwd, Reply& reply) {
  show_trials(call, outcome, reply);
  reply.text += reply.text.empty() ? "" : "\n";
  if (outcome.proven) {
    return;
  }
  reply.data["why"] = call.show(why_none(outcome));
  reply.text += show_lines(call, {why_none(outcome)});
  for (const search::Route& rival : outcome.rivals) {
    const Text reasons = search::reasons_for(rival);
    reply.data["alternatives"].push_back(
        {{"text", call.show(reasons)}, {"edits", edits_json(rival.patch.edits())}});
    reply.text += "\n" + show_lines(call, {reasons}) + shown_diff(call, rival.patch, cwd);
  }
  if (outcome.furthest && outcome.rivals.empty()) {
    const Text remaining = outcome.remaining ? outcome.remaining->summary : outcome.proof->why;
    reply.data["unproven"] = {{"edits", edits_json(outcome.furthest->patch.edits())},
                              {"remaining", call.show(remaining)}};
    reply.text += show_lines(call, {say("fix.furthest")}) + shown_diff(call, outcome.furthest->patch, cwd);
    reply.text += outcome.remaining ? show_lines(call, {say("fix.remaining", {{"failure", remaining}})}) : "";
  }
}

Result<> show_proof(const Call& call, const cases::Case& subject, const cases::Attempt& proof,
                    const edits::Patch& patch, const fs::path& cwd, Reply& reply) {
  const fs::path file = subject.folder() / "fix.patch";
  TRY(write_file(file, patch.diff(cwd)));
  reply.data.update({{"result", "proven"},
                     {"proof", proof.has_compared ? "values" : "runs"},
                     {"why", call.show(proof.result)},
                     {"patch", file.string()},
                     {"patch_root", patch.root(cwd).string()},
                     {"edits", edits_json(proof.edits)}});
  reply.text += show_lines(call, {proof.means}) + shown_diff(call, patch, cwd) +
                show_lines(call, {proof.result, say("fix.patch_at", {{"path", file.string()},
                                                                     {"folder", patch.root(cwd).string()}})});
  reply.exit_status = 0;
  return {};
}

}  // namespace ptodiag::tools
