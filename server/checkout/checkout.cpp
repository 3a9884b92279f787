#include "checkout/checkout.hpp"

#include "support/encoding.hpp"
#include "support/identifiers.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace ptodiag::checkout {
namespace {

constexpr std::string_view k_passes_folder = "framework/src/passes";
constexpr std::array k_indexed_folders = {"framework/src", "framework/include", "python/pypto", "python/src",
                                          "docs"};
constexpr std::array k_indexed_extensions = {".cpp", ".cc", ".h", ".hpp", ".py", ".md"};
constexpr std::size_t k_max_source_bytes = std::size_t{8} << 20U;

bool is_checkout(const fs::path& folder) {
  return is_folder(folder / k_passes_folder);
}

// The file list has a line "file" for each file, and "folder<TAB>time" for each folder. A folder's time
// changes when an entry comes or goes, so the list is checked without reading any folder.

std::string time_of(const fs::path& folder) {
  std::error_code ignored;
  return std::to_string(fs::last_write_time(folder, ignored).time_since_epoch().count());
}

void list_files(const fs::path& root, const std::string& folder, std::string& list) {
  list += folder + '\t' + time_of(root / folder) + '\n';
  for (const fs::directory_entry& entry : list_folder(root / folder)) {
    const std::string name = folder + '/' + entry.path().filename().string();
    std::error_code ignored;
    if (name.find_first_of("\t\n") != std::string::npos || name.ends_with("__pycache__")) {
      continue;
    }
    if (entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
      list_files(root, name, list);
    } else if (std::ranges::any_of(k_indexed_extensions,
                                   [&](const char* end) { return name.ends_with(end); })) {
      list += name + '\n';
    }
  }
}

bool is_current(const fs::path& root, std::string_view list) {
  return contains(list, "\t") && std::ranges::all_of(split_lines(list), [&](std::string_view line) {
           const std::size_t tab = line.find('\t');
           return tab == std::string_view::npos ||
                  time_of(root / line.substr(0, tab)) == line.substr(tab + 1);
         });
}

std::string_view folder_of(std::string_view file) {
  return file.substr(0, file.rfind('/') + 1);
}

std::string with_extension(std::string_view file, std::string_view extension) {
  return std::string(file.substr(0, file.rfind('.'))).append(extension);
}

/// A pass is registered under its class's name.
std::string declared_pass(std::string_view header) {
  static const Pattern declaration(R"(class (\w+)\s*(?:final\s*)?:\s*public Pass\b)");
  const auto found = declaration.search(header);
  return found ? found->str(1) : std::string();
}

}  // namespace

Checkout::Checkout(fs::path root, fs::path cache) : m_root(std::move(root)), m_cache(std::move(cache)) {
  std::string list = read_file(cache_file("files")).value_or("");
  if (!is_current(m_root, list)) {
    list.clear();
    for (const char* folder : k_indexed_folders) {
      list_files(m_root, folder, list);
    }
    std::ignore = write_file(cache_file("files"), list);  // Without a cache we are only slower.
  }
  for (const std::string_view line : split_lines(list)) {
    if (!contains(line, "\t")) {
      m_files.emplace_back(line);
    }
  }
  std::ranges::sort(m_files);
}

Result<Checkout> Checkout::open(const fs::path& root, const fs::path& cache_folder) {
  const auto found = is_folder(root) ? find({root}) : std::nullopt;
  if (!found) {
    return bad_input(say("source.not_a_checkout", {{"path", root.string()}}));
  }
  return Checkout(*found, cache_folder / ("checkout-" + stable_hash(found->string())));
}

std::optional<fs::path> Checkout::find(const std::vector<fs::path>& hints) {
  for (const fs::path& hint : hints) {
    for (fs::path folder = hint.empty() ? hint : absolute_path(hint); folder.has_relative_path();
         folder = folder.parent_path()) {
      if (folder.has_filename() && is_checkout(folder)) {
        return folder;
      }
    }
  }
  return std::nullopt;
}

std::string Checkout::version() const {
  static const Pattern version(R"re((?m)^version\s*=\s*"([^"]+)")re");
  const std::string project = read("pyproject.toml");
  const auto found = version.search(project);
  return found ? found->str(1) : std::string();
}

std::vector<std::string> Checkout::files_named(std::string_view path) const {
  const std::string ending = '/' + std::string(path.substr(path.rfind('/') + 1));
  std::vector<std::string> found;
  std::ranges::copy_if(m_files, std::back_inserter(found),
                       [&](const std::string& file) { return file.ends_with(ending); });
  std::ranges::sort(found, [&](const std::string& a, const std::string& b) {
    return std::pair(common_ending(b, path), a) < std::pair(common_ending(a, path), b);
  });
  return found;
}

std::vector<std::string> Checkout::pass_files(std::string_view pass) const {
  const auto entry = std::ranges::find_if(m_files, [&](const std::string& file) {
    return file.starts_with(k_passes_folder) && file.ends_with(".h") && contains(file, "_graph_pass/") &&
           declared_pass(read(file)) == pass;
  });
  if (pass.empty() || entry == m_files.end()) {
    return {};
  }
  // The pass's own headers: those it includes from its folder or below, but for other passes, and its
  // checker.
  static const Pattern include(R"re(#include\s+"([^"]+)")re");
  std::vector<std::string> headers = {*entry};
  std::vector<std::string> sources;
  for (std::size_t i = 0; i < headers.size(); ++i) {
    const std::string source = with_extension(headers[i], ".cpp");
    if (std::ranges::binary_search(m_files, source)) {
      sources.push_back(source);
    }
    const std::string text = read(headers[i]) + read(source);
    for (const Match& included : include.search_all(text)) {
      for (const std::string& header : files_named(included[1])) {
        const bool is_own = header.starts_with(folder_of(*entry)) || header.ends_with("_checker.h");
        if (!is_own || std::ranges::count(headers, header) > 0) {
          continue;
        }
        if (const std::string other = declared_pass(read(header)); other.empty() || other == pass) {
          headers.push_back(header);
        }
      }
    }
  }
  return sources;
}

std::string Checkout::read(std::string_view file) const {
  return read_text(m_root / file, k_max_source_bytes).value_or("");
}

std::vector<std::string> Checkout::working_files(std::string_view pass) const {
  std::vector<std::string> files = pass_files(pass);
  const std::string stem = files.empty() ? "" : "/" + fs::path(files.front()).stem().string() + "_";
  for (const std::string& file : m_files) {
    if (!stem.empty() && contains(file, stem) && file.ends_with(".cpp")) {
      add_once(files, file);
    }
  }
  std::erase_if(files, [](const std::string& file) { return contains(file, "_checker"); });
  return files;
}

}  // namespace ptodiag::checkout
