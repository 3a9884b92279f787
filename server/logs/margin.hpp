#pragma once

#include <string>
#include <string_view>

namespace ptodiag::logs {

/// Learns and removes a prefix of unknown form: whatever stands before a line that opens a message is taken
/// off the lines after it too, for as long as they have it. Its numbers may change from line to line.
class Margin {
public:
  void remove_from(std::string& line);

private:
  std::string m_text;
  bool m_has_seen_text = false;
  bool m_is_after_blank = true;
};

/// What stands before a logger's header, or the first line of a traceback, a crash or a test run. Empty for
/// any other line.
std::string_view margin_of(std::string_view line);

}  // namespace ptodiag::logs
