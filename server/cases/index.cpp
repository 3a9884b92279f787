#include "cases/index.hpp"

#include "cases/document.hpp"
#include "logs/record_json.hpp"
#include "support/identifiers.hpp"

namespace ptodiag {
PTODIAG_JSON_FIELDS(Fingerprint, size, modified_ns)
}

namespace ptodiag::logs {
PTODIAG_JSON_FIELDS(RunFiles, root, pids, logs, consoles, outputs, scripts, binaries, older_runs, notes)
PTODIAG_JSON_FIELDS(PassStart, pass, function, is_finished, record)
PTODIAG_JSON_FIELDS(Incident, record, pass, generated_op)
PTODIAG_JSON_FIELDS(Digest, errors, error_count, bytes, mentions_pypto, last_pass, last_generated_op, last_record,
                    console_tail, notes)
}  // namespace ptodiag::logs

namespace ptodiag::cases {

PTODIAG_JSON_FIELDS(Index, input, files, log, fingerprints)

namespace {

constexpr const char* k_index = "evidence.json";

std::vector<fs::path> watched_files(const logs::RunFiles& files) {
  std::vector<fs::path> watched = files.text_files();
  watched.insert(watched.end(), files.outputs.begin(), files.outputs.end());
  return watched;
}

}  // namespace

Result<Index> Index::build(std::string input, logs::RunFiles files, const Context& context) {
  Index index{.input = std::move(input), .files = std::move(files)};
  TRY_ASSIGN(index.log, logs::digest(index.files, context));
  for (const fs::path& file : watched_files(index.files)) {
    index.fingerprints.push_back(Fingerprint::of(file));
  }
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

std::string Index::stamp() const {
  return stable_hash(input + dump_json(fingerprints));
}

std::optional<Index> load_index(const Case& subject) {
  auto index = read_document_as<Index>(subject.folder() / k_index);
  return index ? std::optional(std::move(*index)) : std::nullopt;
}

Result<> store_index(const Case& subject, const Index& index) {
  return write_document(subject.folder() / k_index, index);
}

}  // namespace ptodiag::cases
