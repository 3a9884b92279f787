#include "rerun/attempt.hpp"

#include "cases/running.hpp"
#include "support/identifiers.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::rerun {
namespace {

/// Creating the folder is what claims the number, so that concurrent calls get different ones.
Result<int> claim_number(const cases::Case& subject) {
  TRY(create_private_folder(subject.attempt_folder(1).parent_path()));
  for (int number = 1;; ++number) {
    std::error_code error;
    if (fs::create_directory(subject.attempt_folder(number), error)) {
      return number;
    }
    if (error) {
      return cannot_write(subject.attempt_folder(number), error);
    }
  }
}

Result<> execute(const cases::Case& subject, const Plan& plan, Rerun& run, const Context& context) {
  TRY_ASSIGN(const FileLock running, cases::mark_running(run.folder));

  TRY_ASSIGN(const Launch prepared, prepare(subject, plan, run, context));
  const auto record = [&](cases::Manifest& manifest) {
    std::erase_if(manifest.attempts, [&](const auto& other) { return other.number == run.attempt.number; });
    manifest.attempts.push_back(run.attempt);
    std::ranges::sort(manifest.attempts, {}, &cases::Attempt::number);
    if (plan.purpose == cases::Purpose::reproduce) {
      make_subject(manifest, run);
      manifest.command = plan.command;
      manifest.versions = prepared.versions;
      manifest.first_symptom = {};
    }
  };
  TRY(subject.update(record));  // Now, so that what a killed ptodiag had captured can still be diagnosed.

  TRY(launch(prepared, plan, run, context));
  TRY(subject.update(record));
  return {};
}

}  // namespace

Result<Rerun> run_attempt(const cases::Case& subject, const Plan& plan, const Context& context) {
  TRY_ASSIGN(const cases::Manifest before, subject.manifest());
  TRY_ASSIGN(const int number, claim_number(subject));
  Rerun run{.attempt = {.number = number,
                        .purpose = plan.purpose,
                        .started = time_now(),
                        .probe = plan.probe,
                        .means = plan.means},
            .folder = subject.attempt_folder(number)};
  const Result<> executed = execute(subject, plan, run, context);
  if (executed) {
    return run;
  }
  if (Fingerprint::of(run.folder / k_console).size == 0) {
    TRY(subject.update([&](cases::Manifest& manifest) {
      auto attempts = std::move(manifest.attempts);
      std::erase_if(attempts, [&](const cases::Attempt& other) { return other.number == number; });
      if (manifest.subject == number) {
        manifest = before;
      }
      manifest.attempts = std::move(attempts);
    }));
    std::error_code ignored;
    fs::remove_all(run.folder, ignored);
  }
  return Unexpected(executed.error());
}

Result<> save_attempt(const cases::Case& subject, const Rerun& run) {
  TRY(subject.update([&](cases::Manifest& manifest) {
    std::ranges::replace_if(
        manifest.attempts, [&](const cases::Attempt& other) { return other.number == run.attempt.number; },
        run.attempt);
  }));
  return {};
}

Result<run::Run> read_run(const cases::Attempt& attempt, const fs::path& folder,
                          const process::Command& command, const Context& context) {
  TRY_ASSIGN(logs::RunFiles files, logs::find_run_of_command(folder));
  TRY_ASSIGN(logs::Digest log, logs::digest(files, context));
  run::Capture capture{.files = std::move(files),
                       .log = std::move(log),
                       .exit_code = attempt.outcome ? std::optional(attempt.outcome->status) : std::nullopt,
                       .command = command,
                       .doubt = attempt.doubt};
  attempt.describe(capture);
  return run::Run(std::move(capture));
}

void make_subject(cases::Manifest& manifest, const Rerun& run) {
  manifest.subject = run.attempt.number;
  manifest.input = run.folder;
  manifest.exit_code = run.attempt.outcome ? std::optional(run.attempt.outcome->status) : std::nullopt;
}

std::vector<std::string> profiles_of(const cases::Manifest& manifest) {
  std::string names = "pass";
  for (const cases::Attempt& attempt : manifest.attempts) {
    if (attempt.purpose == cases::Purpose::reproduce && attempt.debug_settings.contains(k_profile_setting)) {
      names = attempt.debug_settings.at(k_profile_setting);
    }
  }
  const std::vector<std::string_view> parts = split(names, ',');
  return {parts.begin(), parts.end()};
}

}  // namespace ptodiag::rerun
