#pragma once

#include "support/lists.hpp"
#include "support/result.hpp"

#include <vector>

namespace ptodiag {

/// Mistakes in a user's file that do not keep it from working. They are shown, and the call goes on.
class Warnings {
public:
  /// Keeps the message of a result that failed.
  void check(const Result<>& result) {
    if (!result) {
      add_once(m_messages, result.error().message);
    }
  }

  const std::vector<Text>& all() const { return m_messages; }

private:
  std::vector<Text> m_messages;
};

}  // namespace ptodiag
