#include "process/scrub.hpp"

#include <fcntl.h>

namespace ptodiag::process {
namespace {

/// A file past the size that can be read whole is left: PyPTO's logs rotate long before that.
Result<> scrub_file(const fs::path& path, const Redactor& redact) {
  constexpr std::size_t k_sample = 4096;
  const auto file = open_for_reading(path);
  if (!file || read_part(*file, 0, k_sample).find('\0') != std::string::npos) {
    return {};
  }
  auto content = read_file(path);
  if (!content || !redact.hide_values(*content)) {
    return {};
  }
  std::error_code ignored;
  const fs::file_time_type written = fs::last_write_time(path, ignored);  // It orders a run's files.
  TRY(write_file(path, *content));
  fs::last_write_time(path, written, ignored);
  return {};
}

}  // namespace

Result<ScrubbedOutput> ScrubbedOutput::create(const fs::path& path, const Redactor& redact) {
  Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file) {
    return cannot_write(path);
  }
  return ScrubbedOutput(path, std::move(file), redact);
}

void ScrubbedOutput::write(std::string bytes) {
  m_redact->hide_values(bytes);
  if (m_written && !write_all(m_file.get(), bytes)) {
    m_written = cannot_write(m_path);
  }
}

bool ScrubbedOutput::append(std::string_view bytes) {
  m_pending += bytes;
  const std::size_t settled = m_pending.size() - m_redact->open_ending(m_pending);
  write(m_pending.substr(0, settled));
  m_pending.erase(0, settled);
  return m_written.has_value();
}

Result<> ScrubbedOutput::finish() {
  write(std::exchange(m_pending, {}));
  return m_written;
}

Result<> scrub_folder(const fs::path& folder, const Redactor& redact) {
  if (!redact.knows_values()) {
    return {};
  }
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (std::error_code ignored; !entry.is_symlink(ignored)) {
      TRY(entry.is_directory(ignored) ? scrub_folder(entry.path(), redact)
                                      : scrub_file(entry.path(), redact));
    }
  }
  return {};
}

}  // namespace ptodiag::process
