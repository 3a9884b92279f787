#include "graph/trail.hpp"

#include "graph/catalog.hpp"
#include "graph/reader.hpp"
#include "support/parallel.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

namespace ptodiag::graph {
namespace {

/// The leaves where there are any, else the main graph.
std::vector<const Dump*> dumps_that_matter(const Snapshot& snapshot) {
  std::vector<const Dump*> dumps;
  for (const Dump& dump : snapshot) {
    if (dump.part == Dump::Part::leaf) {
      dumps.push_back(&dump);
    }
  }
  if (const Dump* whole = find_dump(snapshot); whole != nullptr && dumps.empty()) {
    dumps.push_back(whole);
  }
  return dumps;
}

bool have_same_content(const fs::path& left, const fs::path& right) {
  const std::uint64_t size = Fingerprint::of(left).size;
  if (size != Fingerprint::of(right).size) {
    return false;
  }
  const auto first = open_for_reading(left);
  const auto second = open_for_reading(right);
  constexpr std::size_t k_chunk = 32 << 10;
  std::array<char, k_chunk> one;
  std::array<char, k_chunk> other;
  for (std::uint64_t offset = 0; first && second && offset < size; offset += k_chunk) {
    if (std::string_view(one.data(), read_at(*first, offset, one.data(), k_chunk)) !=
        std::string_view(other.data(), read_at(*second, offset, other.data(), k_chunk))) {
      return false;
    }
  }
  return first && second;
}

/// Whether pass `index` ran right after the one before it in the list. Each strategy counts from 0.
bool follows_directly(const FunctionDumps& function, std::size_t index) {
  const int number = function.passes[index].number;
  return index > 0 && (number == 0 || number == function.passes[index - 1].number + 1);
}

std::uint64_t bytes_in(const Snapshot& snapshot) {
  std::uint64_t bytes = 0;
  for (const Dump* dump : dumps_that_matter(snapshot)) {
    bytes += Fingerprint::of(dump->path()).size;
  }
  return bytes;
}

/// Last first. A Before dump repeats the After dump before it, so it counts only where their sizes show that
/// one is damaged, or where something that was not dumped ran in between.
std::vector<DumpPoint> moments_of(const FunctionDumps& function) {
  std::vector<DumpPoint> moments;
  for (std::size_t index = function.passes.size(); index-- > 0;) {
    const PassDumps& pass = function.passes[index];
    if (!pass.after.empty()) {
      moments.push_back({&function, index, Side::after});
    }
    if (!pass.before.empty() && (moments.empty() || !follows_directly(function, index) ||
                                 bytes_in(pass.before) != bytes_in(function.passes[index - 1].after))) {
      moments.push_back({&function, index, Side::before});
    }
  }
  return moments;
}

std::shared_ptr<const std::vector<Violation>> checked(const Graph& graph, Phase phase) {
  return std::make_shared<const std::vector<Violation>>(check(graph, phase));
}

/// Reads and checks states a batch at a time, on several cores.
class Loader {
public:
  explicit Loader(bool reads_json) : m_reads_json(reads_json) {}

  /// `batch` starts with a state that is already loaded, for the next to share its graphs.
  void load(std::vector<State>& batch) {
    std::vector<Job> jobs = plan(batch);
    parallel_for(jobs.size(), [&](std::size_t i) { read(jobs[i]); });
    for (Job& job : jobs) {
      if (job.is_repeat) {
        job.piece->graph = job.twin->graph;
      } else if (job.problem) {
        m_problems.push_back(std::move(*job.problem));
      }
    }
    parallel_for(jobs.size(), [&](std::size_t i) {
      if (const Job& job = jobs[i]; job.is_repeat && job.is_new_phase && job.piece->graph) {
        job.piece->violations = checked(*job.piece->graph, job.phase);
      }
    });
    for (const Job& job : jobs) {
      if (job.is_repeat && !job.is_new_phase) {
        job.piece->violations = job.twin->violations;
      }
    }
  }

  /// With its files named, and none read.
  State outline(const DumpPoint& moment) const {
    State state{moment};
    for (const Dump* dump : dumps_that_matter(moment.pass().on(moment.side))) {
      state.pieces.push_back({dump, m_reads_json && !dump->json.empty() ? dump->json : dump->text});
    }
    return state;
  }

  std::vector<Text> take_problems() { return std::move(m_problems); }

private:
  struct Job {
    LoadedGraph* piece = nullptr;
    Phase phase;
    const LoadedGraph* twin = nullptr;  ///< The same part of the state before it in the batch.
    bool is_new_phase = false;
    bool is_repeat = false;
    std::optional<Text> problem;
  };

  static std::vector<Job> plan(std::vector<State>& batch) {
    std::vector<Job> jobs;
    for (std::size_t i = 1; i < batch.size(); ++i) {
      const Phase phase = batch[i].moment.phase();
      const bool is_new_phase = batch[i - 1].pieces.empty() || phase != batch[i - 1].moment.phase();
      for (LoadedGraph& piece : batch[i].pieces) {
        jobs.push_back({&piece, phase, batch[i - 1].piece(piece.leaf()), is_new_phase});
      }
    }
    return jobs;
  }

  void read(Job& job) {
    LoadedGraph& piece = *job.piece;
    if (piece.path.empty() || (m_reads_json && piece.dump->json.empty())) {
      job.problem = say("graph.lacks_form", {{"path", piece.dump->path().string()}});
      return;
    }
    job.is_repeat = job.twin != nullptr && have_same_content(piece.path, job.twin->path);
    if (job.is_repeat) {
      return;
    }
    Reader reader = borrow_reader();
    if (auto graph = reader.read(piece.path)) {
      piece.graph = std::make_shared<const Graph>(std::move(*graph));
      piece.violations = checked(*piece.graph, job.phase);
    } else {
      job.problem = std::move(graph.error().message);
    }
    const std::lock_guard lock(m_mutex);
    m_idle_readers.push_back(std::move(reader));
  }

  Reader borrow_reader() {
    const std::lock_guard lock(m_mutex);
    if (m_idle_readers.empty()) {
      return {};
    }
    Reader reader = std::move(m_idle_readers.back());
    m_idle_readers.pop_back();
    return reader;
  }

  bool m_reads_json;
  std::mutex m_mutex;
  std::vector<Reader> m_idle_readers;
  std::vector<Text> m_problems;
};

bool is_loaded(const State& state) {
  return !state.pieces.empty() &&
         std::ranges::all_of(state.pieces, [](const LoadedGraph& each) { return each.graph != nullptr; });
}

bool has_json(const FunctionDumps& function) {
  return std::ranges::any_of(function.passes, [](const PassDumps& pass) {
    return !pass.before.empty() && !pass.before.front().json.empty();
  });
}

}  // namespace

Phase DumpPoint::phase() const {
  Phase phase;
  for (std::size_t i = 0; i < function->passes.size(); ++i) {
    const std::string& name = function->passes[i].name;
    phase.has_mixed_cores = phase.has_mixed_cores || implies_mixed_cores(name);
    if (const auto reached = parse_enum<Stage>(name); reached && i < passes_done()) {
      phase.stage = std::max(phase.stage, *reached);
    }
  }
  return phase;
}

DumpPoint DumpPoint::last_of(const FunctionDumps& function) {
  return {&function, function.passes.size() - 1, function.is_unfinished() ? Side::before : Side::after};
}

const LoadedGraph* State::piece(int leaf) const {
  const auto found = std::ranges::lower_bound(pieces, leaf, {}, &LoadedGraph::leaf);
  return found == pieces.end() || found->leaf() != leaf ? nullptr : &*found;
}

const LoadedGraph* State::origin_of(int leaf) const {
  const LoadedGraph* same = piece(leaf);
  return same != nullptr ? same : piece(k_main);
}

bool State::breaks(const Invariant& invariant) const {
  return std::ranges::any_of(pieces, [&](const LoadedGraph& each) {
    return std::ranges::find(*each.violations, &invariant, &Violation::invariant) != each.violations->end();
  });
}

bool State::is_sound() const {
  return std::ranges::all_of(pieces, [](const LoadedGraph& each) { return each.violations->empty(); });
}

Result<State> load_state(const DumpPoint& moment) {
  std::vector<Text> problems;
  for (const bool reads_json : {true, false}) {
    Loader loader(reads_json);
    std::vector<State> batch{{}, loader.outline(moment)};
    loader.load(batch);
    if (is_loaded(batch.back())) {
      return std::move(batch.back());
    }
    if (problems.empty() && (!reads_json || has_json(*moment.function))) {
      problems = loader.take_problems();
    }
  }
  return bad_input(problems.empty() ? say("graph.not_dumped", {{"pass", moment.pass().name},
                                                               {"side", name_of(moment.side)},
                                                               {"function", moment.function->name}})
                                    : problems.front());
}

std::span<const PassDumps> passes_between(const DumpPoint& earlier, const DumpPoint& later) {
  return std::span(earlier.function->passes)
      .subspan(earlier.passes_done(), later.passes_done() - earlier.passes_done());
}

bool has_undumped_passes(const DumpPoint& earlier, const DumpPoint& later) {
  for (std::size_t index = earlier.pass_index + 1; index <= later.pass_index; ++index) {
    if (!follows_directly(*earlier.function, index)) {
      return true;
    }
  }
  return false;
}

void diff(const State& earlier, const State& later,
          const std::function<void(const LoadedGraph&, Change&&)>& visit) {
  for (const LoadedGraph& piece : later.pieces) {
    if (const LoadedGraph* origin = earlier.origin_of(piece.leaf());
        origin != nullptr && origin->graph != piece.graph) {
      diff(*origin->graph, *piece.graph, [&](Change&& change) { visit(piece, std::move(change)); });
    }
  }
}

bool is_unchanged(const State& earlier, const State& later) {
  return std::ranges::equal(earlier.pieces, later.pieces, {}, &LoadedGraph::graph, &LoadedGraph::graph);
}

Result<std::vector<Text>> walk_back(const FunctionDumps& function,
                                    const std::function<void(const State&)>& visit, const Context& context) {
  // A graph takes about as much memory as its JSON, and this keeps two cores busy on the largest.
  constexpr std::uint64_t k_batch_bytes = 64 << 20;
  const std::vector<DumpPoint> moments = moments_of(function);
  Loader loader(has_json(function));
  auto next = moments.begin();
  const auto load_after = [&](State loaded) {
    std::vector<State> batch{std::move(loaded)};
    for (std::uint64_t bytes = 0; next != moments.end() && bytes < k_batch_bytes; ++next) {
      batch.push_back(loader.outline(*next));
      bytes += bytes_in(next->pass().on(next->side));
    }
    loader.load(batch);
    return batch;
  };
  for (std::vector<State> batch = load_after({}); batch.size() > 1;) {
    TRY(context.check());
    // The next batch is read while this one is visited and freed.
    auto coming = std::async(next == moments.end() ? std::launch::deferred : std::launch::async, load_after,
                             batch.back());
    for (std::size_t i = 1; i < batch.size(); ++i) {
      if (is_loaded(batch[i])) {
        visit(batch[i]);
      }
    }
    batch.clear();
    batch = coming.get();
  }
  return loader.take_problems();
}

}  // namespace ptodiag::graph
