#include "support/files.hpp"

#include "support/identifiers.hpp"
#include "support/strings.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <tuple>

namespace ptodiag {
namespace {

constexpr std::string_view k_temporary_prefix = ".ptodiag-";
constexpr std::size_t k_temporary_digits = 8;

/// Whether all that was written has been accepted. NFS tells of a full disk only at a close or a sync.
bool settle(const Descriptor& file, Durability durability) {
  if (durability == Durability::synced && ::fsync(file.get()) != 0 && errno != EINVAL && errno != ENOTSUP) {
    return false;
  }
  return ::close(::fcntl(file.get(), F_DUPFD_CLOEXEC, 0)) == 0;
}

}  // namespace

Descriptor::~Descriptor() {
  if (m_fd >= 0) {
    ::close(m_fd);
  }
}

Text describe_errno(const fs::path& path) {
  return path.string() + ": " + std::generic_category().message(errno);
}

Unexpected cannot_read(const fs::path& path, std::error_code reason) {
  return bad_input(say("support.cannot_read", {{"cause", path.string() + ": " + reason.message()}}));
}

Unexpected cannot_write(const fs::path& path, std::error_code reason) {
  return failed(say("support.cannot_write", {{"cause", path.string() + ": " + reason.message()}}));
}

Result<Descriptor> open_for_reading(const fs::path& path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) {
    return cannot_read(path);
  }
  if (!S_ISREG(status.st_mode)) {
    return bad_input(say("support.not_a_file", {{"path", path.string()}}));
  }
  return file;
}

std::size_t read_at(const Descriptor& file, std::uint64_t offset, char* buffer, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = ::pread(file.get(), buffer + done, size - done, static_cast<off_t>(offset + done));
    if (count > 0) {
      done += static_cast<std::size_t>(count);
    } else if (count == 0 || errno != EINTR) {
      break;
    }
  }
  return done;
}

std::string read_part(const Descriptor& file, std::uint64_t offset, std::size_t size) {
  std::string part(size, '\0');
  part.resize(read_at(file, offset, part.data(), size));
  return part;
}

std::string read_tail(const Descriptor& file, std::size_t size) {
  return read_part(file, std::max<std::uint64_t>(size_of(file), size) - size, size);
}

std::uint64_t size_of(const Descriptor& file) {
  struct stat status{};
  return ::fstat(file.get(), &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool write_all(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t count = ::write(fd, content.data(), content.size());
    if (count < 0 && errno != EINTR) {
      return false;
    }
    content.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

fs::path temporary_folder() {
  std::error_code error;
  const fs::path named = fs::temp_directory_path(error);
  return error ? fs::path("/tmp") : named;
}

Result<Descriptor> nameless_file(std::string_view content) {
  const fs::path folder = temporary_folder();
  std::string name = folder / "ptodiag-XXXXXX";
  Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file || ::unlink(name.c_str()) != 0 || !write_all(file.get(), content)) {
    return cannot_write(folder);
  }
  return file;
}

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  TRY_ASSIGN(const Descriptor file, open_for_reading(path));
  // Of the open file: the path may already name its replacement.
  const std::uint64_t size = size_of(file);
  if (size > max_bytes) {
    return bad_input(say("support.file_too_large", {{"path", path.string()}, {"limit", max_bytes}}));
  }
  errno = 0;
  std::string content = read_part(file, 0, size);
  if (content.size() < size && errno != 0) {
    return cannot_read(path);
  }
  return content;
}

Result<> write_file(const fs::path& path, std::string_view content, Durability durability) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(path, error);
  const fs::path& target = error ? path : resolved;
  fs::create_directories(target.parent_path(), error);

  const fs::path temporary =
      target.parent_path() / (std::string(k_temporary_prefix) + random_hex(k_temporary_digits));
  const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  struct stat old{};
  if (file && ::stat(target.c_str(), &old) == 0) {
    // Only root may, and root often edits others' files.
    std::ignore = ::fchown(file.get(), old.st_uid, old.st_gid);
    ::fchmod(file.get(), old.st_mode);
  }
  if (!file || !write_all(file.get(), content) || !settle(file, durability) ||
      ::rename(temporary.c_str(), target.c_str()) != 0) {
    const Unexpected cause = cannot_write(path);
    ::unlink(temporary.c_str());
    return cause;
  }
  if (durability == Durability::synced) {
    ::fsync(Descriptor(::open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
  }
  return {};
}

void remove_half_written(const fs::path& target) {
  for (const fs::directory_entry& entry : list_folder(target.parent_path())) {
    const std::string name = entry.path().filename();
    if (name.starts_with(k_temporary_prefix) &&
        name.size() == k_temporary_prefix.size() + k_temporary_digits &&
        parse_hex(name.substr(k_temporary_prefix.size()))) {
      ::unlink(entry.path().c_str());
    }
  }
}

Result<> create_private_folder(const fs::path& path) {
  if (is_folder(path)) {
    return {};
  }
  if (path.has_relative_path() && path.has_parent_path()) {
    TRY(create_private_folder(path.parent_path()));
  }
  if (::mkdir(path.c_str(), S_IRWXU) != 0 && (errno != EEXIST || !is_folder(path))) {
    return cannot_write(path);
  }
  return {};
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator();
       it.increment(error)) {
    entries.push_back(*it);
  }
  std::ranges::sort(entries, {},
                    [](const auto& entry) -> const std::string& { return entry.path().native(); });
  return entries;
}

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

fs::path absolute_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error).lexically_normal();
  if (error) {
    return path;
  }
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Fingerprint Fingerprint::of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    return {};
  }
  return {static_cast<std::uint64_t>(status.st_size),
          status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

Result<std::optional<FileLock>> FileLock::lock(const fs::path& path, int operation) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file) {
    return cannot_write(path);
  }
  while (::flock(file.get(), operation) != 0) {
    if (errno == EWOULDBLOCK) {
      return std::nullopt;
    }
    if (errno != EINTR) {
      return failed(say("support.cannot_lock", {{"cause", describe_errno(path)}}));
    }
  }
  return FileLock(std::move(file));
}

Result<FileLock> FileLock::acquire(const fs::path& path) {
  TRY_ASSIGN(std::optional<FileLock> held, lock(path, LOCK_EX));
  return std::move(*held);
}

Result<std::optional<FileLock>> FileLock::try_acquire(const fs::path& path) {
  return lock(path, LOCK_EX | LOCK_NB);
}

bool FileLock::is_held(const fs::path& path) {
  // Shared, so that two who ask do not take each other for its holder.
  const auto file = open_for_reading(path);
  return file && ::flock(file->get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace ptodiag
