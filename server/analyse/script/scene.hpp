#pragma once

#include "analyse/finding.hpp"
#include "analyse/script/script_values.hpp"
#include "analyse/script/sources.hpp"
#include "knowledge/api.hpp"
#include "knowledge/chips.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::analyse {

using python::KernelCall;
using python::Step;
using python::Value;

/// The kernel call in which a failure lies: as the agent saw it, else as read_kernel() reads it from the
/// script. Without either it is empty, and a solver has only the messages.
struct Scene {
  const Finding& finding;
  const python::Trace& trace;  ///< Empty for a recorded run.
  const knowledge::Api& names;
  knowledge::Chip chip;
  const Sources& sources;
  const KernelCall& call;
  bool is_live = false;  ///< The agent saw `call`.
  Place place;           ///< Of the failing statement. Where nothing tells its line, the kernel's file alone.
  std::string_view check;  ///< Which of the solver's checks the error is about; empty in an audit.

  /// The steps that may be the failing one, in order: the one that raised; else those of the failing
  /// statement; else those that create the opcode in the message; else all.
  std::vector<const Step*> suspect_steps() const;
  std::vector<const Step*> steps() const;
  /// Whether the kernel calls something that the script does not show, and that may therefore set anything.
  bool calls_unseen_code() const;
  bool creates_opcode(const Step& step) const;
  /// The kernel's parameter that a tensor is, or null.
  const python::Parameter* parameter_of(const Value& tensor) const;
  /// Where a tensor got its shape and dtype: a step or an annotation. Empty when that is not known.
  Extent maker_of(const Value& tensor) const;
  /// A value as it is written at its use. Empty for a default.
  std::string text(const Value& value) const;
  /// For a message's "line {line}": with the file, if that is not the kernel's.
  Text line_name(const Extent& at) const;
  /// The root error's message and the first few after it.
  std::string messages() const;

  /// `name` as `file` would write it, or else the failing one: "pypto.cast".
  std::string api(std::string_view name, const std::string& file = {}) const;
  /// "pypto.DT_FP32"
  std::string api(graph::Dtype dtype, const std::string& file = {}) const;
  /// Of an on-chip memory, such as "UB", in bytes.
  std::int64_t capacity(std::string_view memory) const;

  // The syntax of the failing file, for what is no step.
  const python::Script& script = sources.file(place.file);
  const python::Function* kernel = nullptr;
  int line = place.line;
  Values values{script};
  std::vector<const Expression*> suspects() const;
  std::vector<const Expression*> expressions() const;
  bool spells_opcode(const Expression& expression) const;
  std::string text(const Expression& expression) const;
};

/// The kind of core that computes a step.
Core core_of(const Step& step);

/// "[64, ?]"
std::string shape_text(const Value& tensor);

}  // namespace ptodiag::analyse
