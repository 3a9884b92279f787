#include "support/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>

namespace ptodiag {

Result<> pack(const fs::path& folder, const fs::path& archive) {
  const std::unique_ptr<struct archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                              archive_write_free);
  std::string packed;
  const auto append = [](struct archive*, void* text, const void* bytes, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_set_format_gnutar(writer.get());
  archive_write_add_filter_gzip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  bool is_whole = archive_write_open(writer.get(), &packed, nullptr, append, nullptr) == ARCHIVE_OK;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
    if (!is_whole || !file.is_regular_file()) {
      continue;
    }
    TRY_ASSIGN(const std::string content, read_file(file));
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.path().lexically_relative(folder.parent_path()).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644U);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    is_whole = archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN &&
               archive_write_data(writer.get(), content.data(), content.size()) == std::ssize(content);
  }
  if (archive_write_close(writer.get()) != ARCHIVE_OK || !is_whole) {
    return cannot_write(archive, {archive_errno(writer.get()), std::generic_category()});
  }
  return write_file(archive, packed);
}

}  // namespace ptodiag
