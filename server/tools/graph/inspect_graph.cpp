#include "cases/investigation.hpp"
#include "graph/reader.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/graph/views.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ptodiag::tools {

namespace arg {
enum class View { passes, node, history, diff, checks, buffers };
constexpr auto enum_names(View) {
  return names("passes", "node", "history", "diff", "checks", "buffers");
}

constexpr Argument<View> k_view{"view"};
constexpr Argument<graph::Side> k_side{"side"};
constexpr Argument<std::string> k_node{"node"};
constexpr Argument<std::string> k_function{"function"};
constexpr Argument<std::string> k_graph{"graph"};
}  // namespace arg

namespace {

using arg::View;
using graph::Node;

/// "a, b, c", shortened: for an error that lists what there is to choose from.
template <typename Items, typename Name>
std::string choices_of(const Items& items, Name name) {
  constexpr std::size_t k_max_bytes = 1200;
  std::vector<std::string> all;
  for (const auto& item : items) {
    all.push_back(std::invoke(name, item));
  }
  return shorten(join(all, ", "), k_max_bytes);
}

/// "10016" and "!10016" are ops and "%36" is a tensor, as in text dumps. No op has a number below 10000.
Result<Node> parse_node(std::string_view text) {
  constexpr int k_first_op_magic = 10000;
  const bool has_sigil = text.starts_with('%') || text.starts_with('!');
  const auto magic = parse_integer(text.substr(has_sigil ? 1 : 0));
  if (!magic) {
    return bad_input(say("inspect_graph.bad_node", {{"node", text}}));
  }
  return text.starts_with('%') || (!has_sigil && *magic < k_first_op_magic) ? Node::tensor(*magic)
                                                                            : Node::op(*magic);
}

Result<const graph::FunctionDumps*> choose_function(const Call& call, Investigation& investigation) {
  TRY_ASSIGN(const run::Run* run, investigation.run());
  const graph::Dumps* dumps = &run->dumps();
  if (dumps->functions().empty()) {
    TRY(investigation.run_on_disk());
    return bad_input(say("inspect_graph.no_dumps"));
  }
  if (!call.has(arg::k_function)) {
    TRY_ASSIGN(const triage::Triage triaged, investigation.triage(nullptr));
    return dumps->failing_function(triaged.first().function);
  }
  if (const graph::FunctionDumps* named = dumps->function(call.get(arg::k_function))) {
    return named;
  }
  return bad_input(say("inspect_graph.no_function",
                       {{"name", call.get(arg::k_function)},
                        {"choices", choices_of(dumps->functions(), &graph::FunctionDumps::name)}}));
}

/// One call's look at one function.
class Inspector {
public:
  Inspector(const Call& call, const graph::FunctionDumps& function, Page& page)
      : m_call(call), m_function(function), m_page(page) {}

  Result<> list(View view) {
    switch (view) {
      case View::passes:
        return note(list_passes(m_function, m_call.context(), m_page));
      case View::history:
        return history();
      case View::diff:
        return diff();
      case View::checks:
        return checks();
      default:
        return node(view == View::buffers);
    }
  }

  const fs::path& dump() const { return m_dump; }
  const std::vector<Text>& notes() const { return m_notes; }

private:
  /// By default the graph that the failure was met in; of a named pass, its result if it has one.
  Result<graph::DumpPoint> moment() const {
    graph::DumpPoint chosen = graph::DumpPoint::last_of(m_function);
    if (m_call.has(arg::k_pass)) {
      const graph::PassDumps* pass = m_function.pass(m_call.get(arg::k_pass));
      if (pass == nullptr) {
        return bad_input(say("inspect_graph.no_pass",
                             {{"name", m_call.get(arg::k_pass)},
                              {"function", m_function.name},
                              {"choices", choices_of(m_function.passes, &graph::PassDumps::name)}}));
      }
      chosen.pass_index = static_cast<std::size_t>(pass - m_function.passes.data());
      chosen.side = pass->after.empty() ? graph::Side::before : graph::Side::after;
    }
    chosen.side = m_call.get(arg::k_side).value_or(chosen.side);
    return chosen;
  }

  Result<graph::State> load(const graph::DumpPoint& at) {
    TRY_ASSIGN(graph::State state, graph::load_state(at));
    const graph::LoadedGraph& first = state.pieces.front();
    m_dump = first.path;
    if (first.path != first.dump->path()) {
      m_notes.push_back(say("inspect_graph.text_instead", {{"path", first.dump->path().string()}}));
    }
    return state;
  }

  Result<> note(Result<std::vector<Text>> unreadable) {
    constexpr std::size_t k_max_notes = 2;
    TRY(unreadable);
    std::copy_n(unreadable->begin(), std::min(unreadable->size(), k_max_notes), std::back_inserter(m_notes));
    return {};
  }

  /// The graph that was asked for, as the snapshot at `at` has it.
  Result<const graph::Dump*> named_graph(const graph::DumpPoint& at) const {
    const std::string name =
        (parse_integer(m_call.get(arg::k_graph)) ? "leaf" : "") + m_call.get(arg::k_graph);
    const graph::Snapshot& snapshot = at.pass().on(at.side);
    const auto found = std::ranges::find(snapshot, name, &graph::Dump::part_name);
    if (found == snapshot.end()) {
      return bad_input(
          say("inspect_graph.no_graph", {{"name", name},
                                         {"pass", at.pass().name},
                                         {"choices", choices_of(snapshot, &graph::Dump::part_name)}}));
    }
    return &*found;
  }

  Result<int> leaf_to_follow() const {
    if (!m_call.has(arg::k_graph) || m_call.get(arg::k_graph) == "main") {
      return graph::k_main;
    }
    return named_graph(graph::DumpPoint::last_of(m_function)).map([](const graph::Dump* dump) {
      return dump->leaf;
    });
  }

  Result<> history() {
    TRY_ASSIGN(const Node subject, parse_node(m_call.get(arg::k_node)));
    TRY_ASSIGN(const int leaf, leaf_to_follow());
    TRY(note(list_history(m_function, {leaf, subject}, m_call.context(), m_page)));
    if (m_page.total() == 0) {
      m_notes.push_back(say("inspect_graph.no_history", {{"node", m_call.get(arg::k_node)}}));
    }
    return {};
  }

  Result<> diff() {
    TRY_ASSIGN(const graph::DumpPoint at, moment());
    TRY_ASSIGN(const graph::State before, load({&m_function, at.pass_index, graph::Side::before}));
    TRY_ASSIGN(const graph::State after, load({&m_function, at.pass_index, graph::Side::after}));
    if (before.pieces.front().graph->function().form != after.pieces.front().graph->function().form) {
      return bad_input(sentences({sentences(m_notes), say("inspect_graph.forms_differ")}));
    }
    list_changes(before, after, m_page);
    return {};
  }

  Result<> checks() {
    TRY_ASSIGN(const graph::DumpPoint at, moment());
    TRY_ASSIGN(const graph::State state, load(at));
    list_violations(state, m_call.language(), m_page);
    if (state.is_sound()) {
      m_notes.push_back(say("inspect_graph.sound"));
    }
    return {};
  }

  /// The graphs to look for a node in: the one that was asked for, else the leaves or the main graph.
  Result<std::vector<graph::LoadedGraph>> pieces() {
    TRY_ASSIGN(const graph::DumpPoint at, moment());
    if (!m_call.has(arg::k_graph)) {
      TRY_ASSIGN(graph::State state, load(at));
      return std::move(state.pieces);
    }
    TRY_ASSIGN(const graph::Dump* found, named_graph(at));
    TRY_ASSIGN(graph::Graph read, graph::read_graph(found->path()));
    return std::vector<graph::LoadedGraph>{
        {found, found->path(), std::make_shared<graph::Graph>(std::move(read))}};
  }

  Result<> node(bool wants_buffers) {
    TRY_ASSIGN(const Node subject, parse_node(m_call.get(arg::k_node)));
    TRY_ASSIGN(std::vector<graph::LoadedGraph> homes, pieces());
    const fs::path searched = homes.front().path;
    std::erase_if(homes, [&](const graph::LoadedGraph& piece) { return !piece.graph->has(subject); });
    if (homes.empty()) {
      return bad_input(say("inspect_graph.no_node",
                           {{"node", m_call.get(arg::k_node)}, {"file", searched.filename().string()}}));
    }
    if (homes.size() > 1) {
      const auto name = [](const graph::LoadedGraph& piece) { return piece.dump->part_name(); };
      m_notes.push_back(
          say("inspect_graph.several_graphs", {{"choices", shorten(choices_of(homes, name), 200)}}));
    }
    const graph::Graph& home = *homes.front().graph;
    m_dump = homes.front().path;
    if (!wants_buffers) {
      list_node(home, subject, m_page);
      return {};
    }
    if (!subject.is_op()) {
      return bad_input(say("inspect_graph.needs_op"));
    }
    list_live_buffers(home, *home.op(subject.magic), m_page);
    if (std::ranges::all_of(home.tensors(),
                            [](const graph::Tensor& each) { return each.mem_range.empty(); })) {
      m_notes.push_back(say("inspect_graph.unscheduled"));
    }
    return {};
  }

  const Call& m_call;
  const graph::FunctionDumps& m_function;
  Page& m_page;
  fs::path m_dump;
  std::vector<Text> m_notes;
};

/// The next page, or else the view that usually follows.
std::vector<NextCall> next_calls(const Call& call, View view, const Page& page) {
  if (page.has_more()) {
    return page.next_page();
  }
  Json changes = {{"offset", nullptr}};
  if (view == View::node) {
    changes["view"] = View::history;
  } else if (view == View::passes && !page.rows().empty()) {
    const auto breaker =
        std::ranges::find_if(page.rows(), [](const Json& row) { return row.contains("breaks"); });
    changes["view"] = View::checks;
    if (breaker != page.rows().end()) {
      changes.update(breaker->value("seen_at", Json{{"pass", breaker->at("pass")}}));
    }
  } else if (view == View::checks && page.total() > 0 && call.has(arg::k_pass) &&
             call.get(arg::k_side) != graph::Side::before) {
    changes["view"] = View::diff;
  } else {
    return {};
  }
  return {call.again(changes)};
}

Result<Reply> inspect_graph(Call& call) {
  const View implied =
      call.has(arg::k_node) ? View::node : (call.has(arg::k_pass) ? View::diff : View::passes);
  const View view = call.get(arg::k_view).value_or(implied);
  TRY_ASSIGN(Investigation* const investigation, call.investigation());
  TRY_ASSIGN(const graph::FunctionDumps* function, choose_function(call, *investigation));

  Page page(call, {.rows = 50});
  Inspector inspector(call, *function, page);
  TRY(inspector.list(view));

  return Reply{.data = {{"case", investigation->subject().id()},
                        {"view", name_of(view)},
                        {"function", function->name},
                        {"dump", string_or_null(inspector.dump().filename().string())},
                        {"total", page.total()},
                        {"rows", page.rows()},
                        {"notes", call.show_all(inspector.notes())}},
               .next = next_calls(call, view, page)};
}

}  // namespace

Tool inspect_graph_tool() {
  return {.name = "inspect_graph",
          .description =
              "Look into graph dumps: what each pass changed or broke, a node's neighbours or history, "
              "a pass's diff, invariant checks, live buffers at an op.",
          .parameters = {arg::k_case, arg::k_view, arg::k_node, arg::k_pass, arg::k_side, arg::k_function,
                         arg::k_graph, arg::k_source, arg::k_offset, arg::k_limit},
          .fields = {{"case", "string"}, {"dump", "string?"}, {"total", "integer"}, {"rows", "array"}},
          .handler = inspect_graph};
}

}  // namespace ptodiag::tools
