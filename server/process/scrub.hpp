#pragma once

#include "support/files.hpp"
#include "support/secrets.hpp"

// Only now are a run's secrets known. They are taken out of what it leaves, so that no later reader needs
// them.

namespace ptodiag::process {

/// Writes a run's output to a file, without the values that `redact` has learnt.
class ScrubbedOutput {
public:
  static Result<ScrubbedOutput> create(const fs::path& path, const Redactor& redact);

  /// False once writing has failed.
  bool append(std::string_view bytes);
  Result<> finish();

private:
  ScrubbedOutput(fs::path path, Descriptor file, const Redactor& redact)
      : m_path(std::move(path)), m_file(std::move(file)), m_redact(&redact) {}
  void write(std::string bytes);

  fs::path m_path;
  Descriptor m_file;
  const Redactor* m_redact;
  std::string m_pending;  ///< May be the start of a secret.
  Result<> m_written;
};

/// Takes those values out of each text file under `folder`. Follows no link.
Result<> scrub_folder(const fs::path& folder, const Redactor& redact);

}  // namespace ptodiag::process
