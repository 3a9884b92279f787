#pragma once

#include "checkout/outline.hpp"

#include <string>
#include <string_view>

namespace ptodiag::checkout {

/// Stands in a format for a value, or a line break, that is put in at run time.
constexpr char k_hole = '\x01';

/// What a statement prints, from the literals in its code at or after `from`: a printf format, an f-string,
/// or pieces joined by << or +.
std::string format_of(const Statement& statement, std::size_t from, bool is_python);

/// How many characters of `message` the format's fixed text accounts for; 0 unless all of it is there, in
/// order. On its way to the user, the message may have gained lines, quotes or an exception's name.
std::size_t fit(std::string_view format, std::string_view message);

}  // namespace ptodiag::checkout
