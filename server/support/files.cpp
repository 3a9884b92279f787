#include "support/files.hpp"

#include "support/identifiers.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>

namespace ptodiag {
namespace {

Failure cannot_write(const fs::path& path) {
  return failure(say("support.cannot_write", {{"cause", describe_errno(path)}}));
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

Result<Descriptor> open_for_reading(const fs::path& path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) {
    return bad_input(say("support.cannot_read", {{"cause", describe_errno(path)}}));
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

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
  TRY_ASSIGN(const Descriptor file, open_for_reading(path));
  // Of the open file: the path may already name its replacement.
  const auto size = static_cast<std::uint64_t>(::lseek(file.get(), 0, SEEK_END));
  if (size > max_bytes) {
    return bad_input(say("support.file_too_large", {{"path", path.string()}, {"limit", max_bytes}}));
  }
  std::string content(size, '\0');
  content.resize(read_at(file, 0, content.data(), content.size()));
  return content;
}

Result<> write_file(const fs::path& path, std::string_view content) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(path, error);
  const fs::path& target = error ? path : resolved;
  fs::create_directories(target.parent_path(), error);

  const fs::path temporary = target.parent_path() / (".ptodiag-" + random_hex(8));
  const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  struct stat old{};
  if (file && ::stat(target.c_str(), &old) == 0) {
    std::ignore =
        ::fchown(file.get(), old.st_uid, old.st_gid);  // Only root may, and root often edits others' files.
    ::fchmod(file.get(), old.st_mode);
  }
  const bool is_replaced = file &&

                           write_all(file.get(), content) && ::rename(temporary.c_str(), target.c_str()) == 0;
  if (!is_replaced) {
    const Failure cause = cannot_write(path);
    ::unlink(temporary.c_str());
    return cause;
  }
  return {};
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

Fingerprint Fingerprint::of(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    return {};
  }
  return {static_cast<std::uint64_t>(status.st_size),
          status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

Result<FileLock> FileLock::lock(const fs::path& path, int operation) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file) {
    return cannot_write(path);
  }
  while (::flock(file.get(), operation) != 0) {
    if (errno != EINTR) {
      return failure(say("support.cannot_lock", {{"cause", describe_errno(path)}}));
    }
  }
  return FileLock(std::move(file));
}

Result<FileLock> FileLock::acquire(const fs::path& path) {
  return lock(path, LOCK_EX);
}

Result<FileLock> FileLock::try_acquire(const fs::path& path) {
  return lock(path, LOCK_EX | LOCK_NB);
}

}  // namespace ptodiag
