#pragma once

#include "support/text.hpp"

#include <tl/expected.hpp>

#include <utility>

namespace ptodiag {

struct Error {
  enum class Kind {
    bad_input,  ///< The call or its input is wrong; the caller can correct it.
    failed,     ///< The work could not be done.
    cancelled,
  };
  Kind kind = Kind::failed;
  Text message;    ///< Names the cause and, where there is one, the remedy.
  Text aftermath;  ///< The part of `message` that says what the work left behind, such as an edited file.

  /// This error, which also tells of `state`.
  Error leaving(const Text& state) const {
    return {kind, sentences({message, state}), sentences({aftermath, state})};
  }
};

template <typename T = void>
using Result = tl::expected<T, Error>;

using Unexpected = tl::unexpected<Error>;

inline Unexpected bad_input(Text message) {
  return Unexpected({Error::Kind::bad_input, std::move(message)});
}

inline Unexpected failed(Text message) {
  return Unexpected({Error::Kind::failed, std::move(message)});
}

}  // namespace ptodiag

/// Returns the error of a failed Result from the enclosing function.
#define TRY(expression)                                            \
  do {                                                             \
    if (auto&& try_result = (expression); !try_result) {           \
      return ::ptodiag::Unexpected(std::move(try_result.error())); \
    }                                                              \
  } while (false)

/// Like TRY, and on success moves the value into `target`: TRY_ASSIGN(const auto text, read_file(path));
#define TRY_ASSIGN(target, expression) \
  PTODIAG_TRY_ASSIGN(PTODIAG_JOIN(try_result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define PTODIAG_TRY_ASSIGN(result, target, expression)       \
  auto result = (expression);                                \
  if (!result) {                                             \
    return ::ptodiag::Unexpected(std::move(result.error())); \
  }                                                          \
  target = std::move(*result)
// NOLINTEND(bugprone-macro-parentheses)
#define PTODIAG_JOIN(a, b) PTODIAG_JOIN_EXPANDED(a, b)
#define PTODIAG_JOIN_EXPANDED(a, b) a##b
