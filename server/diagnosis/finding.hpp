#pragma once

#include "knowledge/taxonomy.hpp"
#include "logs/record.hpp"
#include "support/place.hpp"
#include "support/text.hpp"

#include <optional>
#include <string>
#include <vector>

namespace ptodiag::diagnosis {

/// Where a claim comes from, with enough quoted for the report to outlive the file.
struct Citation {
  enum class Kind { log, source, script, graph, kernel, document, knowledge };
  Kind kind = Kind::log;
  Place place;          ///< For knowledge, the rule's or invariant's id.
  std::string excerpt;  ///< Verbatim; may be empty.
  int first_line = 0;   ///< Of the excerpt in its file, to number it and mark `place.line`. 0 for no numbers.
};
constexpr auto enum_names(Citation::Kind) {
  return names("log", "source", "script", "graph", "kernel", "document", "knowledge");
}

/// One link of the root-cause chain. Without evidence it counts as missing.
struct Link {
  Text text;
  std::vector<Citation> evidence;

  bool is_established() const { return !text.empty() && !evidence.empty(); }
};

struct Chain {
  Link symptom;  ///< What the run showed.
  Link trigger;  ///< The code that raised it, and on which condition.
  Link state;    ///< What was wrong in the graph, the kernel or the arguments.
  Link rule;     ///< The rule which that breaks.
};

struct UserLine {
  Place place;
  Text why;          ///< Completes "this line ...": "sets the tile".
  std::string code;  ///< Empty when the script is not at hand.
};

/// Replacing line `place.line`, which reads `before`, with `after` carries out a fix. `after` may span lines.
struct Edit {
  Place place;
  std::string before;
  std::string after;
};

struct Fix {
  Text text;  ///< Stands alone: the place, the change, and why it is enough.
  std::vector<Edit> edits;
  std::string command;  ///< To be run by the user, never by us.
};

/// A gap in the evidence, and the one command that would close it.
struct Missing {
  Text what;
  Text how;
};

/// Further analysis under a heading of its own: a checklist, ranked causes, a pass's changes.
struct Detail {
  Text title;
  Text text;
  std::vector<std::vector<Text>> table;  ///< The first row holds the headings.
  std::vector<Citation> evidence;
};

/// An op that the failure is about.
struct SuspectOp {
  int magic = 0;
  std::string opcode;
  Place user_line;  ///< Its own, or a neighbour's when a pass inserted it.
};

/// A small piece of a graph, ready to draw.
struct Picture {
  enum class Mark { none, focus, added, removed, changed };
  struct Node {
    std::string id;                  ///< Letters and digits.
    std::vector<std::string> label;  ///< Lines.
    bool is_op = false;
    Mark mark = Mark::none;
  };
  struct Edge {
    std::string from;
    std::string to;
    Mark mark = Mark::none;
  };
  Text title;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};
constexpr auto enum_names(Picture::Mark) {
  return names("none", "focus", "added", "removed", "changed");
}

/// One pass that the failing function went through.
struct PassStep {
  std::string name;
  bool is_finished = true;
  std::optional<bool> changed_graph;  ///< Unknown without both dumps.
};

enum class Confidence { guess, likely, confirmed };
constexpr auto enum_names(Confidence) {
  return names("guess", "likely", "confirmed");
}

using knowledge::Manner;

struct Finding {
  // From classify().
  knowledge::Component component = knowledge::Component::environment;
  knowledge::Category category = knowledge::Category::other;
  Manner manner = Manner::error;
  bool is_unplaced =
      false;             ///< Nothing shows the stage, so `component` is only that of the code that logged it.
  std::string code;      ///< As today's PyPTO prints it.
  std::string pass;      ///< The one that was running.
  std::string function;  ///< The one being compiled, as the dumps name it.
  std::string message;
  Place raised_at;
  logs::Record root;                  ///< Without text when the run died silently.
  std::optional<logs::Record> cause;  ///< Explains `root`; see knowledge::Role::cause.
  std::vector<logs::Record> cascade;  ///< The other errors, in order. The first few often add detail.
  std::vector<logs::Record> harmless;
  std::optional<logs::Record> generated_op;  ///< The "Gen OP IS" record, for a failure in CodeGen.
  std::vector<logs::PythonFrame> traceback;
  std::vector<std::string>
      peers;  ///< The ranks or processes that failed in the same way, the first one first.
  std::string rule_id;
  TextArgs facts;  ///< The rule's named groups, and what the analysers add.

  // From analyze().
  Text summary;
  knowledge::Fault fault = knowledge::Fault::unknown;
  Confidence confidence = Confidence::guess;
  std::string culprit_pass;
  std::vector<std::string> candidate_passes;  ///< When the evidence singles out none.
  std::vector<SuspectOp> ops;                 ///< Best first.
  std::vector<UserLine> user_code;            ///< At most three, best first.
  Chain chain;
  std::vector<Fix> fixes;
  std::vector<Detail> details;
  std::vector<Picture> pictures;  ///< One, or the same place before and after the culprit.
  std::vector<PassStep> timeline;
  std::vector<Missing> missing;

  /// A fact as text; empty when absent.
  std::string fact(std::string_view name) const {
    const auto found = facts.find(name);
    return found == facts.end() ? std::string() : found->second.en;
  }
};

enum class Verdict { inconclusive, ok, failed };
constexpr auto enum_names(Verdict) {
  return names("inconclusive", "ok", "failed");
}

struct Diagnosis {
  Verdict verdict = Verdict::inconclusive;
  /// Complete when the verdict is `failed`. Otherwise only its summary, missing and harmless are set.
  Finding finding;
};

/// A log record as evidence.
Citation cite(const logs::Record& record);

}  // namespace ptodiag::diagnosis
