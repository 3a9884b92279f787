#pragma once

#include "cases/manifest.hpp"
#include "support/files.hpp"

#include <functional>
#include <string>
#include <vector>

namespace ptodiag::cases {

constexpr const char* k_markdown_report = "report.md";
constexpr const char* k_html_report = "report.html";
constexpr const char* k_evidence = "evidence.json";
constexpr const char* k_diagnosis = "diagnosis.json";
constexpr const char* k_console = "console.txt";  ///< In each attempt's folder.

/// The folder of one investigation. Every file in it is replaced in one step, so it can be read at any time.
class Case {
public:
  const std::string& id() const { return m_id; }
  const fs::path& folder() const { return m_folder; }
  fs::path home() const { return m_folder.parent_path().parent_path(); }  ///< Of its store.
  fs::path attempt_folder(int number) const { return m_folder / "runs" / std::to_string(number); }
  /// Written by `shrink`, with the data files that it needs beside it.
  fs::path reproducer() const { return m_folder / "shrunk/reproduce.py"; }
  fs::path builds_folder() const { return m_folder / "builds"; }

  /// Whether a build, or anything at all, is being run for it now.
  bool is_building() const;
  bool is_in_use() const;

  Result<Manifest> manifest() const;

  /// Changes the stored manifest under a lock, and returns it.
  Result<Manifest> update(const std::function<void(Manifest&)>& change) const;

private:
  friend class Store;
  Case(std::string id, fs::path folder) : m_id(std::move(id)), m_folder(std::move(folder)) {}

  std::string m_id;
  fs::path m_folder;
};

/// Deletes a case's folder, and nothing that it refers to.
Result<> remove_case(const Case& subject);

/// All of a user's cases, private to that user.
class Store {
public:
  explicit Store(fs::path home) : m_home(std::move(home)) {}

  /// PTODIAG_HOME, else $XDG_STATE_HOME/ptodiag, else ~/.local/state/ptodiag.
  static Store from_environment();

  /// The same store for a caller at `origin`. Until then, a store takes every case for its caller's.
  Store seen_from(Origin origin) const;
  const Origin& origin() const { return m_origin; }

  /// Besides cases/, it holds cache/ and whatever else must outlive a call.
  const fs::path& home() const { return m_home; }
  fs::path cache() const { return m_home / "cache"; }

  /// Gives `manifest` its id, time and origin, and stores it.
  Result<Case> create(Manifest manifest) const;

  /// Takes an id, or "last": the newest case of the caller's connection, else of the caller's project.
  /// Nothing that is not shaped like an id reaches the file system.
  Result<Case> open(std::string_view id) const;

  enum class Listing {
    cases,
    with_remains,  ///< Also the folders that a kill left without a manifest.
  };
  /// Newest first.
  std::vector<Case> list(Listing listing = Listing::cases) const;

private:
  Result<Case> last() const;

  fs::path m_home;
  Origin m_origin;
};

}  // namespace ptodiag::cases
