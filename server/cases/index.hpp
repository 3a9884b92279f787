#pragma once

#include "cases/case.hpp"
#include "logs/digest.hpp"
#include "logs/run_files.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::cases {

/// What was read from a run's files, kept so that later calls need not read them again. Stored as
/// evidence.json.
struct Index {
  std::string input;
  logs::RunFiles files;
  logs::Digest log;
  std::vector<std::string> heads;         ///< A hash of how each of files.text_files() begins.
  std::vector<Fingerprint> fingerprints;  ///< Of files.text_files(), then files.outputs.

  /// Reads the run's logs.
  static Result<Index> build(std::string input, logs::RunFiles files, const Context& context);

  /// The first of its files that has since changed or gone.
  std::optional<fs::path> changed_file() const;

  /// Whether one of them has gone, or was written anew and not merely added to.
  bool lost_file() const;

  /// Changes whenever the index does.
  std::string stamp() const;
};

/// Nothing when the case has none yet, or none that can be read.
std::optional<Index> load_index(const Case& subject);
Result<> store_index(const Case& subject, const Index& index);

}  // namespace ptodiag::cases
