#pragma once

#include "knowledge/rules.hpp"
#include "run/run.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace ptodiag::triage {

/// An error with the rule that it matches.
struct JudgedError {
  const logs::Incident* incident = nullptr;
  knowledge::RuleMatch match;  ///< Without a rule when none matches.

  const logs::Record& record() const { return incident->record; }
  knowledge::Role role() const { return match.rule != nullptr ? match.rule->role : knowledge::Role::root; }
};
using Errors = std::vector<JudgedError>;

/// `circumstances` are words for the rules' `where`; docs/extending.md lists them.
JudgedError judge(const logs::Incident& incident, const knowledge::RuleBook& rules,
                  std::string_view circumstances);

/// Whether Python raised it with PyPTO nowhere on the stack.
bool is_own_python(const logs::Record& record);

bool is_logged_by_pypto(const JudgedError& error);

/// A traceback or a dying process's last words, on the console.
bool is_thrown(const JudgedError& error);

bool can_be_root(const JudgedError& error);

/// Whether one of `errors` repeats the first line of `record`'s message.
bool quotes(const Errors& errors, const logs::Record& record);

/// Whether their messages differ in numbers at most.
bool are_alike(const logs::Record& first, const logs::Record& second);

/// "rank 3", "pid 4711", or else the console's name.
std::string process_of(const logs::Record& record);

/// Python's wrapper puts a general F0 code on any exception, even one from deep in a pass or CodeGen.
bool has_wrappers_code(const logs::Record& record);

/// A record's message, after its Python class if that says something.
std::string message_of(const logs::Record& record);

}  // namespace ptodiag::triage
