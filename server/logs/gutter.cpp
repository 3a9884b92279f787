#include "logs/gutter.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {

void GroupGutter::remove_from(std::string& line) {
  static const Pattern gutter(R"(\A *(?:[+|] Exception Group |\| ?|\+-+\z|\+(?:-\+)?))");
  if (!m_is_inside && !contains(line, "+ Exception Group Traceback")) {
    return;
  }
  const auto match = gutter.search(line);
  // Python 3.11 draws no gutter beside the further lines of a message, so only a closing line ends the box.
  m_is_inside = match || !m_was_closed;
  m_was_closed = match && trim(line).starts_with("+--") && !contains(trim(line), " ");
  line.erase(0, match ? (*match)[0].size() : 0);
}

bool opens_group_member(std::string_view line) {
  static const Pattern separator(R"(\A-{16} \d+ -{16}\z)");
  return line.starts_with("--") && separator.found_in(line);
}

}  // namespace ptodiag::logs
