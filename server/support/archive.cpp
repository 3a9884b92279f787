#include "support/archive.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <clocale>
#include <memory>

namespace ptodiag {
namespace {

/// A libarchive reader over a regular file.
class Reader {
public:
  enum class Content { files, one_stream };

  static Result<Reader> open(const fs::path& path, Content content) {
    TRY_ASSIGN(Descriptor file, open_for_reading(path));
    Reader reader(path, std::move(file));
    archive* const handle = reader.m_handle.get();
    archive_read_support_filter_gzip(handle);
    archive_read_support_filter_bzip2(handle);
    archive_read_support_filter_xz(handle);
    archive_read_support_filter_zstd(handle);
    if (content == Content::files) {
      archive_read_support_format_tar(handle);
      archive_read_support_format_zip(handle);
    } else {
      archive_read_support_format_raw(handle);
    }
    if (archive_read_open_fd(handle, reader.m_file.get(), k_block) != ARCHIVE_OK) {
      return reader.damage();
    }
    return reader;
  }

  /// Null after the last entry.
  Result<archive_entry*> next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(m_handle.get(), &entry);
    if (status < ARCHIVE_WARN) {
      return damage();
    }
    return status == ARCHIVE_EOF ? nullptr : entry;
  }

  /// Copies the current entry to `target`, which lies at `place`, taking its size from `budget`.
  Result<> copy_to(const Descriptor& target, const fs::path& place, std::uint64_t& budget) {
    std::string block(k_block, '\0');
    while (const la_ssize_t size = archive_read_data(m_handle.get(), block.data(), block.size())) {
      if (size < 0) {
        return damage();
      }
      if (static_cast<std::uint64_t>(size) > budget) {
        return too_large();
      }
      budget -= static_cast<std::uint64_t>(size);
      if (!write_all(target.get(), {block.data(), static_cast<std::size_t>(size)})) {
        return cannot_write(place);
      }
    }
    return {};
  }

  Unexpected too_large() const {
    return bad_input(say("support.archive_too_large", {{"path", m_path.string()}}));
  }

private:
  static constexpr std::size_t k_block = 1U << 16U;

  Reader(fs::path path, Descriptor file) : m_path(std::move(path)), m_file(std::move(file)) {}

  Unexpected damage() const {
    const char* reason = archive_error_string(m_handle.get());
    return bad_input(say("support.cannot_unpack",
                         {{"cause", m_path.string() + ": " + (reason != nullptr ? reason : "?")}}));
  }

  fs::path m_path;
  Descriptor m_file;
  std::unique_ptr<archive, decltype(&archive_read_free)> m_handle{archive_read_new(), archive_read_free};
};

/// libarchive gives no name at all for a zip entry that the thread's locale cannot spell.
class Utf8Locale {
public:
  Utf8Locale() : m_utf8(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), m_previous(::uselocale(m_utf8)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(m_previous);
    if (m_utf8 != nullptr) {
      ::freelocale(m_utf8);
    }
  }

private:
  locale_t m_utf8;
  locale_t m_previous;
};

Result<> extract(Reader& reader, archive_entry* entry, const fs::path& target, std::uint64_t& budget) {
  if (static_cast<std::uint64_t>(archive_entry_size(entry)) > budget) {
    return reader.too_large();
  }
  TRY(create_private_folder(target.parent_path()));
  const Descriptor file(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (!file) {
    return cannot_write(target);
  }
  TRY(reader.copy_to(file, target, budget));
  const timespec modified{.tv_sec = archive_entry_mtime(entry), .tv_nsec = 0};
  ::futimens(file.get(), std::array{modified, modified}.data());
  return {};
}

/// Where an entry of that name goes; nothing if that is not under `folder`, or the name is too long.
std::optional<fs::path> place_in(const fs::path& folder, const char* name) {
  const fs::path inside =
      fs::path(replace_all(name != nullptr ? name : "", "\\", "/")).relative_path().lexically_normal();
  const bool fits =
      std::ranges::all_of(inside, [](const fs::path& part) { return part.native().size() <= NAME_MAX; });
  return fits && inside.has_filename() && *inside.begin() != ".." ? std::optional(folder / inside)
                                                                  : std::nullopt;
}

bool link_again(const std::optional<fs::path>& existing, const fs::path& target) {
  return existing && create_private_folder(target.parent_path()) &&
         ::link(existing->c_str(), target.c_str()) == 0;
}

bool is_waiting_to_be_unpacked(const fs::path& file) {
  const auto folder = folder_named_after(file);
  return folder && list_folder(*folder).empty();
}

/// Unpacks an archive and the archives in it, all within one set of limits.
class Unpacker {
public:
  Unpacker(const Context& context, UnpackLimits limits) : m_context(context), m_left(limits) {}

  Result<> unpack(const fs::path& archive, const fs::path& folder, int depth) {
    constexpr int k_max_depth = 3;
    TRY_ASSIGN(const std::vector<fs::path> files, extract_all(archive, folder));
    for (const fs::path& file : files) {
      const bool is_alone = files.size() == 1;
      if (!(is_alone || is_waiting_to_be_unpacked(file)) || !is_archive(file)) {
        continue;
      }
      const fs::path inner_folder = file.native() + ".files";
      if (depth == k_max_depth) {
        m_left_out.push_back(file.lexically_relative(folder));
        continue;
      }
      if (is_alone) {
        TRY(unpack(file, inner_folder, depth + 1));
      } else if (!try_to_unpack(file, inner_folder, depth + 1)) {
        m_left_out.push_back(file.lexically_relative(folder));
      }
      ::unlink(file.c_str());
    }
    return m_context.check();
  }

  const std::vector<std::string>& left_out() const { return m_left_out; }

private:
  /// One archive among other files may be a data set, so it gets a tenth of the limits and fails alone.
  bool try_to_unpack(const fs::path& archive, const fs::path& folder, int depth) {
    const UnpackLimits kept{m_left.bytes - m_left.bytes / 10, m_left.files - m_left.files / 10};
    m_left = {m_left.bytes / 10, m_left.files / 10};
    const bool is_unpacked = unpack(archive, folder, depth).has_value();
    m_left = {m_left.bytes + kept.bytes, m_left.files + kept.files};
    if (std::error_code ignored; !is_unpacked) {
      fs::remove_all(folder, ignored);
    }
    return is_unpacked;
  }

  Result<std::vector<fs::path>> extract_all(const fs::path& archive, const fs::path& folder) {
    TRY_ASSIGN(Reader reader, Reader::open(archive, Reader::Content::files));
    TRY(create_private_folder(folder));
    for (std::vector<fs::path> files;; --m_left.files) {
      TRY(m_context.check());
      TRY_ASSIGN(archive_entry* const entry, reader.next());
      if (entry == nullptr) {
        return files;
      }
      if (m_left.files == 0) {
        return reader.too_large();
      }
      if (archive_entry_filetype(entry) == AE_IFDIR) {
        continue;
      }
      const char* const name = archive_entry_pathname(entry);
      const char* const same_as = archive_entry_hardlink(entry);
      const auto target = place_in(folder, name);
      if (target && same_as == nullptr && archive_entry_filetype(entry) == AE_IFREG) {
        TRY(extract(reader, entry, *target, m_left.bytes));
        files.push_back(*target);
      } else if (!target || !link_again(place_in(folder, same_as), *target)) {
        m_left_out.emplace_back(name != nullptr ? name : "");
      }
    }
  }

  const Utf8Locale m_locale;
  const Context& m_context;
  UnpackLimits m_left;
  std::vector<std::string> m_left_out;
};

Result<Descriptor> decompressed(const fs::path& path, Text* damage) {
  TRY_ASSIGN(Reader reader, Reader::open(path, Reader::Content::one_stream));
  TRY_ASSIGN(Descriptor plain, nameless_file());
  TRY(reader.next());
  std::uint64_t budget = UnpackLimits().bytes / 8;
  if (const auto copied = reader.copy_to(plain, temporary_folder(), budget); !copied) {
    if (size_of(plain) == 0) {
      return Unexpected(copied.error());
    }
    if (damage != nullptr) {
      *damage = sentences({copied.error().message, say("support.read_in_part", {{"bytes", size_of(plain)}})});
    }
  }
  return plain;
}

constexpr std::size_t k_head_bytes = 16U << 10U;

bool is_compressed(std::string_view head) {
  constexpr std::array<std::string_view, 4> k_marks = {"\x1F\x8B", "\3757zXZ", "\x28\xB5\x2F\xFD", "BZh"};
  return std::ranges::any_of(k_marks, [&](std::string_view mark) { return head.starts_with(mark); });
}

}  // namespace

std::optional<fs::path> folder_named_after(const fs::path& archive) {
  static const Pattern stem(R"((?i)\A(.+?)\.(?:zip|tgz|tar(?:\.(?:gz|bz2|xz|zst))?)\z)");
  const std::string name = archive.filename();
  const auto match = stem.search(name);
  return match ? std::optional(archive.parent_path() / match->str(1)) : std::nullopt;
}

bool is_archive(const fs::path& path) {
  auto reader = Reader::open(path, Reader::Content::files);
  return reader && reader->next().value_or(nullptr) != nullptr;
}

Result<std::vector<std::string>> unpack(const fs::path& archive, const fs::path& folder,
                                        const Context& context, const UnpackLimits& limits) {
  Unpacker unpacker(context, limits);
  TRY(unpacker.unpack(archive, folder, 1));
  return unpacker.left_out();
}

Result<Descriptor> open_text(const fs::path& path, Text* damage) {
  TRY_ASSIGN(Descriptor file, open_for_reading(path));
  std::string head = read_part(file, 0, k_head_bytes);
  if (is_compressed(head)) {
    TRY_ASSIGN(file, decompressed(path, damage));
    head = read_part(file, 0, k_head_bytes);
  }
  TRY(require_text(path, head));
  return file;
}

}  // namespace ptodiag
