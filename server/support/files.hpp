#pragma once

#include "support/result.hpp"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace ptodiag {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int fd) : m_fd(fd) {}
  Descriptor(Descriptor&& other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(m_fd, other.m_fd);
    return *this;
  }
  ~Descriptor();

  int get() const { return m_fd; }
  explicit operator bool() const { return m_fd >= 0; }

private:
  int m_fd = -1;
};

/// "<path>: <what errno says>".
Text describe_errno(const fs::path& path);

/// Both by default for the reason that errno gives.
Unexpected cannot_read(const fs::path& path, std::error_code reason = {errno, std::generic_category()});
Unexpected cannot_write(const fs::path& path, std::error_code reason = {errno, std::generic_category()});

/// Refuses anything but a regular file, so that a FIFO or a device cannot hang the reader.
Result<Descriptor> open_for_reading(const fs::path& path);

/// Fills `buffer` from `offset`, and returns how much was read: less only at the end of the file.
std::size_t read_at(const Descriptor& file, std::uint64_t offset, char* buffer, std::size_t size);

/// Up to `size` bytes from `offset`.
std::string read_part(const Descriptor& file, std::uint64_t offset, std::size_t size);

/// The last `size` bytes, or all of a shorter file.
std::string read_tail(const Descriptor& file, std::size_t size);

std::uint64_t size_of(const Descriptor& file);

/// False, with errno set, unless everything was written.
bool write_all(int fd, std::string_view content);

/// TMPDIR, else /tmp.
fs::path temporary_folder();

/// A temporary file that starts as `content`, and is gone when it is closed.
Result<Descriptor> nameless_file(std::string_view content = {});

constexpr std::size_t k_max_whole_file = std::size_t{512} << 20U;

/// The bytes of a regular file of at most `max_bytes`.
Result<std::string> read_file(const fs::path& path, std::size_t max_bytes = k_max_whole_file);

enum class Durability {
  cached,
  synced,  ///< On the disk before the call returns, so that it survives a power cut.
};

/// Replaces the file in one step, so a kill or a full disk leaves the old content. Keeps an existing file's
/// permissions, follows a symlink, and creates missing folders.
Result<> write_file(const fs::path& path, std::string_view content,
                    Durability durability = Durability::cached);

/// Removes the temporary file that a kill in the middle of write_file() leaves beside its target.
void remove_half_written(const fs::path& target);

/// Creates the folder and its missing parents, readable by their owner alone.
Result<> create_private_folder(const fs::path& path);

/// A folder's entries in name order; none if it cannot be read.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// Unlike their std::filesystem namesakes, these do not throw.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
fs::path absolute_path(const fs::path& path);

/// By their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Enough to notice that a file has changed. All zero for a file that does not exist.
struct Fingerprint {
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;

  static Fingerprint of(const fs::path& path);
  bool operator==(const Fingerprint&) const = default;
};

/// An exclusive lock between threads and processes, which the kernel releases when its holder dies.
class FileLock {
public:
  static Result<FileLock> acquire(const fs::path& path);
  /// Nothing, at once, when the lock is held.
  static Result<std::optional<FileLock>> try_acquire(const fs::path& path);
  static bool is_held(const fs::path& path);

private:
  explicit FileLock(Descriptor file) : m_file(std::move(file)) {}
  static Result<std::optional<FileLock>> lock(const fs::path& path, int operation);

  Descriptor m_file;
};

}  // namespace ptodiag
