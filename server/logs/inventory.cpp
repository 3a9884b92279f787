#include "logs/inventory.hpp"

#include "logs/console_file.hpp"
#include "support/archive.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

namespace ptodiag::logs {
namespace {

constexpr int k_max_depth = 12;
constexpr std::size_t k_max_entries = 200'000;
constexpr std::size_t k_max_scripts = 2000;
constexpr std::size_t k_max_archives = 3;

bool is_layout_folder(const fs::path& folder) {
  static const Pattern name(
      R"(\A(?:logs?|debug|plog|device-\d+|wk|\d{14}|output(?:_\d{8}_.*)?|computation_graph)"
      R"(|Strategy_.*|Pass_\d+_.*|kernel_ai\w+|extra-info|data-dump)\z)");
  return name.found_in(folder.filename().native());
}

bool is_foreign_folder(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.starts_with('.') || name == "node_modules" || name == "site-packages" ||
         name == "__pycache__" || name == "__MACOSX";
}

bool is_part_of_output(const fs::path& folder) {
  static const Pattern name(R"(\A(?:computation_graph|Strategy_\d+_.*|Pass_\d+_.*|kernel_aicore)\z)");
  return name.found_in(folder.filename().native());
}

class Walker {
public:
  explicit Walker(fs::path input) : m_input(std::move(input)) {}

  Result<Inventory> run() {
    fs::path root = is_folder(m_input) ? m_input : m_input.parent_path();
    while (is_layout_folder(root) && root.has_relative_path()) {
      root = root.parent_path();
    }
    m_found.root = root;
    TRY(visit_folder(root, 0));
    if (m_found.consoles.empty()) {
      m_found.consoles = stands_for_its_one_file() ? m_other_files : find_hidden_consoles(m_other_files);
    }
    std::erase_if(m_found.archives, [&](const fs::path& archive) { return is_unpacked(archive); });
    m_found.archives.resize(std::min(m_found.archives.size(), k_max_archives));
    std::ranges::stable_sort(m_found.scripts, {},
                             [](const fs::path& script) { return std::ranges::count(script.native(), '/'); });
    return std::move(m_found);
  }

private:
  bool is_unpacked(const fs::path& archive) const {
    const auto is_of_it = [folder = folder_named_after(archive)](const fs::path& found) {
      return folder && is_within(found, *folder);
    };
    return std::ranges::any_of(m_found.named, is_of_it, &NamedFile::path) ||
           std::ranges::any_of(m_found.outputs, is_of_it) || std::ranges::any_of(m_found.consoles, is_of_it);
  }

  bool stands_for_its_one_file() const {
    return m_files_asked_for == 1 && m_found.named.empty() && m_found.outputs.empty() &&
           std::ranges::all_of(m_other_files,
                               [](const fs::path& file) { return is_file(file) && !is_archive(file); });
  }

  Result<> visit_folder(const fs::path& folder, int depth) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error || ::access(folder.c_str(), R_OK | X_OK) != 0) {
      note_if_asked_for(folder, cannot_read(folder).value().message);
      return {};
    }
    if (!m_visited.insert(real).second || depth > k_max_depth) {
      note_if_asked_for(folder, say(depth > k_max_depth ? "logs.too_deep" : "logs.seen_twice",
                                    {{"path", folder.string()}}));
      return {};
    }
    for (const fs::directory_entry& entry : list_folder(folder)) {
      if (++m_entries > k_max_entries) {
        return bad_input(say("logs.too_many_files", {{"path", m_input.string()}, {"limit", k_max_entries}}));
      }
      if (!entry.is_directory(error)) {
        visit_file(entry.path(), error);
      } else if (should_enter(entry.path())) {
        TRY(visit_folder(entry.path(), depth + 1));
      }
    }
    return {};
  }

  /// Also takes note of an output folder, which is not entered.
  bool should_enter(const fs::path& folder) {
    if (const auto name = LogName::of(folder)) {
      m_found.named.push_back({folder, *name});
      return false;
    }
    if (is_part_of_output(folder)) {
      add_once(m_found.outputs, folder.parent_path());
      return false;
    }
    const bool is_on_the_way =
        is_within(m_input, folder) || is_layout_folder(folder) || contains(folder.native(), "data-dump/");
    return is_on_the_way || (is_within(folder, m_input) && !is_foreign_folder(folder));
  }

  /// `error` is from looking at what the name leads to.
  void visit_file(const fs::path& file, std::error_code error) {
    const auto name = LogName::of(file);
    const bool is_asked_for = is_within(file, m_input);
    m_files_asked_for += is_asked_for ? 1 : 0;
    if (error == std::errc::too_many_symbolic_link_levels || (error && is_layout_folder(file))) {
      note_if_asked_for(file, cannot_read(file, error).value().message);
    } else if (name && name->is_log()) {
      if (is_readable(file)) {
        add_log({file, *name});
      }
    } else if (file == m_input) {
      m_found.consoles.push_back(file);
    } else if (file.extension() == ".py") {
      if (m_found.scripts.size() < k_max_scripts && is_readable(file)) {
        m_found.scripts.push_back(file);
      }
    } else if (file.extension() == ".o" && contains(file.native(), "data-dump/")) {
      m_found.binaries.push_back(file);
    } else if (is_asked_for && folder_named_after(file)) {
      m_found.archives.push_back(file);
    } else if (is_asked_for || is_named_as_console(file)) {
      visit_other_file(file);
    }
  }

  /// A log's name has its pid and its start to the millisecond, so another of that name is a copy, even
  /// with .gz or .bak after it. A number after it is logrotate's, and marks another part.
  void add_log(NamedFile log) {
    static const Pattern suffix(R"((\.log(?:\.\d+\b)?).*)");
    const auto merit = [&](const NamedFile& copy) {
      return std::pair(is_within(copy.path, m_input), Fingerprint::of(copy.path).size);
    };
    const auto [known, is_new] = m_log_places.try_emplace(
        suffix.replace_all(log.path.filename().native(), "\\1"), m_found.named.size());
    if (is_new) {
      m_found.named.push_back(std::move(log));
    } else if (NamedFile& first = m_found.named[known->second]; merit(log) > merit(first)) {
      first = std::move(log);
    }
  }

  void visit_other_file(const fs::path& file) {
    if (const Result<bool> is_taken = is_plainly_console(file); !is_taken) {
      m_found.notes.push_back(is_taken.error().message);
    } else {
      (*is_taken ? m_found.consoles : m_other_files).push_back(file);
    }
  }

  bool is_readable(const fs::path& file) {
    const auto opened = open_for_reading(file);
    if (!opened) {
      m_found.notes.push_back(opened.error().message);
    }
    return opened.has_value();
  }

  void note_if_asked_for(const fs::path& path, Text note) {
    if (is_within(path, m_input)) {
      m_found.notes.push_back(std::move(note));
    }
  }

  fs::path m_input;
  Inventory m_found;
  std::set<fs::path> m_visited;
  std::size_t m_entries = 0;
  std::size_t m_files_asked_for = 0;
  std::vector<fs::path> m_other_files;              ///< Taken for nothing so far.
  std::map<std::string, std::size_t> m_log_places;  ///< In `m_found.named`, by file name.
};

}  // namespace

Result<Inventory> take_inventory(const fs::path& input) {
  return Walker(input).run();
}

}  // namespace ptodiag::logs
