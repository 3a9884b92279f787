#pragma once

#include "support/context.hpp"
#include "support/files.hpp"

#include <cstdint>
#include <optional>

namespace ptodiag {

struct UnpackLimits {
  std::uint64_t bytes = std::uint64_t{32} << 30U;
  std::uint64_t files = 500'000;
};

/// "a/logs" for "a/logs.tar.gz"; nothing for a file that is not named as an archive is.
std::optional<fs::path> folder_named_after(const fs::path& archive);

/// Whether the file is a tar (plain, gzip, bzip2, xz or zstd) or zip archive, by its content.
bool is_archive(const fs::path& path);

/// Writes the archive's regular files under `folder`, and nothing anywhere else. An archive among them
/// becomes a folder, "<its name>.files". Symbolic links, devices, damaged, huge or deep inner archives, and
/// names that are too long or lead out of the folder are left out, and returned.
Result<std::vector<std::string>> unpack(const fs::path& archive, const fs::path& folder,
                                        const Context& context, const UnpackLimits& limits = {});

/// Writes the regular files under `folder` to a .tar.gz, with their paths from the folder above it.
Result<> pack(const fs::path& folder, const fs::path& archive);

/// Opens a text file for reading as bytes. A compressed one is first unpacked into a nameless
/// temporary. Of one that breaks off, the start is read, and `damage` says so.
Result<Descriptor> open_text(const fs::path& path, Text* damage = nullptr);

}  // namespace ptodiag
