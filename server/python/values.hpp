#pragma once

#include "python/captured.hpp"
#include "python/extent.hpp"
#include "support/enums.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

#include <optional>
#include <span>
#include <vector>

namespace ptodiag::python {

// What the agent measured in a run whose kernels were computed on the CPU.

/// The wrong elements of one output.
struct ErrorShape {
  struct Axis {
    std::int64_t wrong = 0;                         ///< The indices that have a wrong element.
    std::vector<std::array<std::int64_t, 2>> runs;  ///< The first few stretches of those: first and last.
  };
  struct Element {
    std::vector<std::int64_t> index;
    std::string actual;  ///< Empty without a reference.
    std::string expected;
  };

  std::vector<std::int64_t> shape;
  std::vector<Axis> axes;
  std::vector<std::vector<int>> heat;  ///< The percentage that is wrong. The last axis runs across.
  std::int64_t wrong = 0;
  std::int64_t non_finite = 0;
  std::int64_t unwritten = 0;  ///< They hold what they held before the call.
  Element worst;
  std::optional<double> factor;  ///< Each is its reference times this,
  std::optional<double> offset;  ///< or plus this.
  bool is_transposed = false;
  bool is_reordered = false;   ///< The right values, in other places.
  bool is_off_by_one = false;  ///< Whole numbers, none further off than that.
};

/// The result of one op in one turn of its loops.
struct OpValues {
  Place place;
  std::string opcode;
  std::string loop;  ///< "i=1, j=3"
  std::vector<std::int64_t> shape;
  std::string dtype;
  std::int64_t nan = 0;
  std::int64_t inf = 0;
  std::optional<double> min;  ///< Of the finite elements, like the next two.
  std::optional<double> max;
  std::optional<double> mean;
};

/// A turn of a loop that writes a block of the output.
struct Iteration {
  std::string loop;
  bool is_wrong = false;
};

/// A small edit of the code that an output depends on.
struct Variation {
  struct Line {
    Place place;
    std::string before;
    std::string after;
  };
  std::string kind;  ///< One of knowledge/values.yaml.
  double cost = 0;   ///< How unlikely it is in general, from 1 to 10.
  std::vector<Line> edits;
};

/// The program compared an output with a reference, or the agent found fault with one by itself.
struct Comparison {
  enum class Verdict {
    unknown,  ///< The program took a difference, and judged that in a way of its own.
    passed,
    failed,
  };

  std::string kernel;
  std::string output;  ///< Empty when the program compared something that it had made of it.
  std::string test;
  Extent at;  ///< Empty for the verifier's goldens.
  Verdict verdict = Verdict::unknown;
  bool has_reference = true;
  bool is_silent = false;  ///< No assertion is about it, so the exit status may not show it.
  double distance = 0;     ///< From 0 for equal values to 1.
  std::optional<ErrorShape> error;
  Captured check;  ///< On request: a statement that repeats it, for the end of a captured call.

  // Only of a process's first few errors.
  std::vector<OpValues> ops;  ///< In the order in which they ran; at most about 5,000.
  std::vector<Iteration> iterations;
  std::vector<Extent> writes;  ///< The statements that store into the output.
  std::vector<Variation> variations;
};
constexpr auto enum_names(Comparison::Verdict) {
  return names("unknown", "passed", "failed");
}

/// A kernel's values after one pass, against those of its tensor graph.
struct PassValues {
  std::string label;  ///< "Pass_04_ExpandFunction"
  std::int64_t compared = 0;
  std::int64_t changed = 0;  ///< By more than rounding explains.

  std::string pass() const { return label.substr(label.rfind('_') + 1); }
};

struct ComputedCall {
  std::string kernel;
  std::string test;
  std::vector<std::string> outputs;  ///< The arguments that it changed.
  std::vector<PassValues> passes;    ///< Those that were verified, in their order.

  /// The passes from which the values stay changed to the last. A change that a later pass takes back is a
  /// fault of the verifier's.
  std::span<const PassValues> lasting_changes() const;
};

/// Why values could not be had: a `call` that has no stand-in, or the verifier's `reason`.
struct Obstacle {
  std::string call;
  std::string kernel;
  std::string reason;
};

struct Values {
  bool were_asked_for = false;
  std::vector<ComputedCall> calls;
  std::vector<Comparison> comparisons;
  std::vector<Obstacle> obstacles;

  /// Takes a record of the trace, and ignores one that is not about values.
  void add(const std::string& event, const Json& record);
};

/// How the program fared with one variation.
struct Screened {
  enum class Outcome {
    breaks,  ///< The kernel no longer compiles, crashes or hangs.
    fails,
    moves_reference,  ///< It changes what the kernel is compared with.
    lucky,            ///< It passes, but not on other inputs.
    passes,
  };

  /// Empty when the screen did not come about.
  static std::vector<Screened> read(const fs::path& folder);

  int index = -1;  ///< -1 for the files as they are.
  Outcome outcome = Outcome::breaks;
  int checks_passed = 0;
  std::optional<double> distance;  ///< At the last comparison that it came to.
};
constexpr auto enum_names(Screened::Outcome) {
  return names("breaks", "fails", "moves-reference", "lucky", "passes");
}

}  // namespace ptodiag::python
