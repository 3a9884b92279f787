#include "cases/index.hpp"

#include "cases/document.hpp"
#include "logs/record_json.hpp"
#include "support/identifiers.hpp"

#include <algorithm>

namespace ptodiag {
PTODIAG_JSON_FIELDS(Fingerprint, size, modified_ns)
}

namespace ptodiag::logs {
PTODIAG_JSON_FIELDS(RunFiles, root, pids, logs, consoles, verifier_logs, outputs, scripts, binaries,
                    older_runs, notes)
PTODIAG_JSON_FIELDS(PassStart, pass, function, is_finished, record)
PTODIAG_JSON_FIELDS(Incident, record, pass, generated_op)
PTODIAG_JSON_FIELDS(TestTally, passed, failed, errors, skipped, xfailed, xpassed, deselected)
PTODIAG_JSON_FIELDS(Digest, errors, error_count, bytes, mentions_pypto, last_pass, last_generated_op,
                    last_record, console_tail, tests, last_summary, unfinished_test, mentions_cost_model,
                    notes)
}  // namespace ptodiag::logs

namespace ptodiag::cases {

PTODIAG_JSON_FIELDS(Index, input, files, log, heads, fingerprints)

namespace {

std::vector<fs::path> watched_files(const logs::RunFiles& files) {
  std::vector<fs::path> watched = files.text_files();
  watched.insert(watched.end(), files.outputs.begin(), files.outputs.end());
  return watched;
}

std::string head_of(const fs::path& path, std::uint64_t indexed_size) {
  constexpr std::uint64_t k_head_bytes = 4096;
  const auto file = open_for_reading(path);
  return stable_hash(file ? read_part(*file, 0, std::min(indexed_size, k_head_bytes)) : "");
}

}  // namespace

Result<Index> Index::build(std::string input, logs::RunFiles files, const Context& context) {
  Index index{.input = std::move(input), .files = std::move(files)};
  // First, so that what a live run adds while it is being read counts as a change.
  for (const fs::path& file : watched_files(index.files)) {
    index.fingerprints.push_back(Fingerprint::of(file));
  }
  for (const fs::path& file : index.files.text_files()) {
    index.heads.push_back(head_of(file, index.fingerprints[index.heads.size()].size));
  }
  TRY_ASSIGN(index.log, logs::digest(index.files, context));
  return index;
}

std::optional<fs::path> Index::changed_file() const {
  const std::vector<fs::path> watched = watched_files(files);
  for (std::size_t i = 0; i < watched.size(); ++i) {
    if (i >= fingerprints.size() || Fingerprint::of(watched[i]) != fingerprints[i]) {
      return watched[i];
    }
  }
  return std::nullopt;
}

bool Index::lost_file() const {
  const std::vector<fs::path> watched = watched_files(files);
  for (std::size_t i = 0; i < std::min(watched.size(), fingerprints.size()); ++i) {
    const Fingerprint now = Fingerprint::of(watched[i]);
    const Fingerprint& then = fingerprints[i];
    const bool is_rewritten =
        i < heads.size() && (now.size < then.size || head_of(watched[i], then.size) != heads[i]);
    if (now != then && (now == Fingerprint() || is_rewritten)) {
      return true;
    }
  }
  return false;
}

std::string Index::stamp() const {
  return stable_hash(input + dump_json(fingerprints));
}

std::optional<Index> load_index(const Case& subject) {
  auto index = read_document_as<Index>(subject.folder() / k_evidence);
  if (!index) {
    return std::nullopt;
  }
  index->log.set_marks();
  return std::move(*index);
}

Result<> store_index(const Case& subject, const Index& index) {
  return write_document(subject.folder() / k_evidence, index);
}

}  // namespace ptodiag::cases
