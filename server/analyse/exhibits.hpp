#pragma once

#include "edits/edit.hpp"
#include "logs/record.hpp"
#include "support/place.hpp"
#include "support/text.hpp"

#include <optional>
#include <string>
#include <vector>

// What an analysis shows: evidence, lines, fixes, tables and pictures.
namespace ptodiag::analyse {

/// Where a statement comes from, with enough quoted for the report to outlive the file.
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

using edits::Edit;

struct Fix {
  Text text;  ///< Stands alone: the place, the change, and why it is enough.
  std::vector<Edit> edits;
  std::string command;  ///< To be run by the user, never by us.
  /// Names what the edited kernel computes, where the mistake can be read in several ways. Fixes with the
  /// same meaning are interchangeable.
  std::string meaning;
};

/// Further analysis under a heading of its own: a checklist, ranked causes, a pass's changes.
struct Detail {
  Text title;
  Text text;
  std::vector<std::vector<Text>> table;  ///< The first row holds the headings.
  std::vector<Citation> evidence;
  std::vector<std::vector<int>> heat;  ///< A heat map, by rows, from 0 to 100.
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

/// A log record as evidence.
Citation cite(const logs::Record& record);

/// Adds a sentence, and what shows it, to a link.
void extend(Link& link, const Text& sentence, const std::vector<Citation>& evidence = {});

}  // namespace ptodiag::analyse
