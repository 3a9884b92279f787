#pragma once

#include <string>

namespace ptodiag::logs {

/// Takes off the box that Python draws around an exception group, which leaves ordinary tracebacks:
///
///       + Exception Group Traceback (most recent call last):   ->   Traceback (most recent call last):
///       | ExceptionGroup: two failed (2 sub-exceptions)        ->   ExceptionGroup: two failed ...
///       +-+---------------- 1 ----------------                 ->   ---------------- 1 ----------------
///         | KeyError: 'k'                                      ->   KeyError: 'k'
class GroupGutter {
public:
  void remove_from(std::string& line);

private:
  bool m_is_inside = false;
  bool m_was_closed = false;  ///< By the last line.
};

/// Whether a line without its gutter stands before a member of a group.
bool opens_group_member(std::string_view line);

}  // namespace ptodiag::logs
