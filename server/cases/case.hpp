#pragma once

#include "cases/manifest.hpp"
#include "support/files.hpp"

#include <functional>
#include <string>
#include <vector>

namespace ptodiag::cases {

/// The folder of one investigation. Every file in it is replaced in one step, so it can be read at any time.
class Case {
public:
  const std::string& id() const { return m_id; }
  const fs::path& folder() const { return m_folder; }
  fs::path attempt_folder(int number) const { return m_folder / "runs" / std::to_string(number); }

  Result<Manifest> manifest() const;

  /// Changes the stored manifest under a lock, and returns it.
  Result<Manifest> update(const std::function<void(Manifest&)>& change) const;

private:
  friend class Store;
  Case(std::string id, fs::path folder) : m_id(std::move(id)), m_folder(std::move(folder)) {}

  std::string m_id;
  fs::path m_folder;
};

/// All of a user's cases, private to that user.
class Store {
public:
  explicit Store(fs::path home) : m_home(std::move(home)) {}

  /// PTODIAG_HOME, else $XDG_STATE_HOME/ptodiag, else ~/.local/state/ptodiag.
  static Store from_environment();

  /// Besides cases/, it holds cache/ and whatever else must outlive a call.
  const fs::path& home() const { return m_home; }

  /// Gives `manifest` its id and time, and stores it.
  Result<Case> create(Manifest manifest) const;

  /// Takes an id, or "last" for the newest case. Nothing that is not shaped like an id reaches the file
  /// system.
  Result<Case> open(std::string_view id) const;

  /// Newest first.
  std::vector<Case> list() const;

private:
  fs::path m_home;
};

}  // namespace ptodiag::cases
