#pragma once

// Brackets, literals and comments of C++ and Python, for readers that need no grammar.

#include <string>
#include <string_view>

namespace ptodiag::checkout {

/// Whether it can be part of a name.
bool is_word(char c);

/// 1 for an opening bracket, -1 for a closing one, else 0.
int bracket_step(char c);

/// `text`, at the same length, with comments, directives and the insides of literals blanked. Every quote is
/// `"`.
std::string blank_inert(std::string_view text, bool is_python = false);

/// C++ without its comments, on one line.
std::string on_one_line(std::string_view text);

// These two take blanked code.

/// The index of the bracket that closes the one at `open`, or code.size().
std::size_t closing_bracket(std::string_view code, std::size_t open);

/// Up to the first comma outside brackets.
std::string_view first_argument(std::string_view code);

}  // namespace ptodiag::checkout
