#pragma once

#include "process/command.hpp"
#include "support/files.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::edits {

enum class Lifetime {
  call,  ///< Undone when the Journal goes, or by restore_abandoned() if its process was killed.
  kept,  ///< In place across calls, until someone opens the journal again and calls restore().
};

struct Restoration {
  std::vector<fs::path> restored;
  /// Files that someone else changed after our edit. They are left as they are, and a note names the copy of
  /// the original.
  std::vector<fs::path> conflicts;
  std::vector<Text> notes;  ///< What the user must be told.
};

/// Changes to things that are the user's, each recorded on disk before it is made.
class Journal {
public:
  /// Opens, or goes on with, the journal of `scope`: any name for what is changed, such as "device 0". Fails
  /// while another call holds that scope. A scope that is a folder's absolute path is also held against other
  /// users. `home` is Store::home().
  static Result<Journal> open(const fs::path& home, const std::string& scope, Lifetime lifetime);
  /// The same, but nothing while the scope is held.
  static Result<std::optional<Journal>> try_open(const fs::path& home, const std::string& scope,
                                                 Lifetime lifetime);

  Journal(Journal&&) noexcept;
  Journal& operator=(Journal&&) = delete;
  ~Journal();

  /// Replaces or creates the file. restore() brings back the last content that was not ours.
  Result<> write(const fs::path& file, std::string_view content);

  /// For a change that is not to a file: record the command that reverts it, then make the change.
  Result<> undo_with(const process::Command& command);

  /// To be said along with the restoration if this call never gets to make it.
  Result<> warn_if_abandoned(const Text& warning);

  /// The files that are edited now.
  std::vector<fs::path> files() const;

  /// Makes the changes final: nothing will undo them.
  Result<> commit();

  /// Undoes everything. Restored files get a new time, so that a build notices them. A file that
  /// cannot be written stays in the journal, and is the error; a failed undo command is a note.
  Result<Restoration> restore();

private:
  struct State;
  explicit Journal(std::unique_ptr<State> state);

  std::unique_ptr<State> m_state;
};

/// Undoes what killed calls left behind, and returns what the user must be told. Costs one folder listing
/// when there is nothing to do.
std::vector<Text> restore_abandoned(const fs::path& home);

}  // namespace ptodiag::edits
