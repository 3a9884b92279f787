#include "graph/catalog.hpp"
#include "graph/checks.hpp"
#include "support/strings.hpp"

#include <deque>
#include <map>

namespace ptodiag::graph::checks {
namespace {

/// A core's pipes run side by side. Numbered as in a sync op.
enum class Pipe : std::size_t { vector = 1, cube = 2, mte1 = 3, mte2 = 4, mte3 = 5, fix = 10 };
constexpr std::size_t k_pipe_count = 16;

/// For each pipe, how many of its ops are known to have ended.
using Clock = std::array<int, k_pipe_count>;

/// Dumps do not give it. Nothing for an opcode that we do not know, which may run on the scalar unit.
std::optional<Pipe> pipe_of(const Inspection& at, const Op& op) {
  const OpKind kind = kind_of(op.opcode);
  const Tensor* source = at.input(op, 0);
  const Tensor* target = at.output(op);
  if (computes(kind)) {
    return kind == OpKind::matmul ? Pipe::cube : Pipe::vector;
  }
  if (kind != OpKind::copy || source == nullptr || target == nullptr) {
    return std::nullopt;
  }
  switch (source->memory) {
    case Memory::l0c:
      return Pipe::fix;
    case Memory::ddr:
      return Pipe::mte2;
    case Memory::ub:
      return Pipe::mte3;
    default:
      return op.opcode.starts_with("L1_TO_L0") ? std::optional(Pipe::mte1) : std::nullopt;
  }
}

struct Access {
  const Op* op = nullptr;
  const Tensor* tensor = nullptr;
  std::optional<Pipe> pipe;
  int tick = 0;
  bool is_write = false;

  bool overlaps(const Tensor& other) const {
    return tensor->memory == other.memory && tensor->mem_range.start < other.mem_range.end &&
           other.mem_range.start < tensor->mem_range.end;
  }
};

/// Plays a scheduled leaf through, op by op.
class Playback {
public:
  explicit Playback(Inspection& at) : m_at(at) {}

  void play(const Op& op) {
    if (const std::string* event = op.attribute("sync"); event != nullptr && op.opcode.starts_with("SYNC_")) {
      synchronise(*event, op.opcode == "SYNC_SRC");
    } else if (op.opcode == "BAR.ALL" || op.opcode.starts_with("CV_SYNC")) {
      std::ranges::for_each(m_clocks, [&](const Clock& other) { learn(m_clocks[0], other); });
      m_clocks.fill(m_clocks[0]);
    } else if (const OpKind kind = kind_of(op.opcode); !op.is_alloc() && kind != OpKind::view &&
                                                       kind != OpKind::assemble && op.opcode != "RESHAPE" &&
                                                       op.opcode != "VIEW_TYPE" && op.opcode != "NOP") {
      touch_operands(op);
    }
  }

private:
  static void learn(Clock& clock, const Clock& other) {
    std::ranges::transform(clock, other, clock.begin(), [](int a, int b) { return std::max(a, b); });
  }

  Clock& clock_of(std::size_t pipe) { return m_clocks.at(pipe % k_pipe_count); }

  /// `event` is "[from,to,id]".
  void synchronise(const std::string& event, bool is_signal) {
    const std::vector<std::string_view> parts = split(std::string_view(event).substr(1), ',');
    std::deque<Clock>& signals = m_signals[event];
    Clock& clock = clock_of(parse_integer<std::size_t>(parts.at(is_signal ? 0 : 1)).value_or(0));
    if (is_signal) {
      signals.push_back(clock);
    } else if (!signals.empty()) {
      learn(clock, signals.front());
      signals.pop_front();
    }
  }

  void touch_operands(const Op& op) {
    const std::optional<Pipe> pipe = pipe_of(m_at, op);
    const auto number = pipe ? static_cast<std::size_t>(*pipe) : 0;
    const int tick = ++clock_of(number).at(number);
    for (const bool is_write : {false, true}) {
      for (const int magic : is_write ? op.outputs : op.inputs) {
        const Tensor* tensor = m_at.graph.tensor(magic);
        if (tensor != nullptr && is_on_chip(tensor->memory) && !tensor->mem_range.empty()) {
          touch({&op, tensor, pipe, tick, is_write});
        }
      }
    }
  }

  void touch(const Access& access) {
    const Tensor& tensor = *access.tensor;
    const Access* last_write = nullptr;
    for (const Access& earlier : m_accesses) {
      if (earlier.overlaps(tensor) && earlier.op != access.op) {
        last_write = earlier.is_write ? &earlier : last_write;
        check_order(earlier, access);
      }
    }
    if (!access.is_write && access.pipe && last_write == nullptr) {
      m_at.report({Node::op(access.op->magic), Node::tensor(tensor.magic)}, "invariants.read_before_write");
    } else if (!access.is_write && access.pipe && last_write->tensor->mem_id != tensor.mem_id) {
      m_at.report({Node::op(access.op->magic), Node::op(last_write->op->magic)}, "invariants.overwritten");
    }
    // A write hides what other buffers held in its bytes, which keeps the list short.
    std::erase_if(m_accesses, [&](const Access& earlier) {
      return access.is_write && earlier.overlaps(tensor) && earlier.tensor->mem_id != tensor.mem_id &&
             earlier.tensor->mem_range.start >= tensor.mem_range.start &&
             earlier.tensor->mem_range.end <= tensor.mem_range.end;
    });
    m_accesses.push_back(access);
  }

  void check_order(const Access& earlier, const Access& later) {
    const bool are_parts_of_one =
        earlier.is_write && later.is_write && earlier.tensor->mem_id == later.tensor->mem_id;
    if (earlier.pipe && later.pipe && earlier.pipe != later.pipe && (earlier.is_write || later.is_write) &&
        !are_parts_of_one &&
        clock_of(static_cast<std::size_t>(*later.pipe)).at(static_cast<std::size_t>(*earlier.pipe)) <
            earlier.tick) {
      m_at.report({Node::op(later.op->magic), Node::op(earlier.op->magic)}, "invariants.race",
                  {{"memory", name_of(later.tensor->memory)}, {"start", later.tensor->mem_range.start}});
    }
  }

  Inspection& m_at;
  std::array<Clock, k_pipe_count> m_clocks{};
  std::map<std::string, std::deque<Clock>> m_signals;
  std::vector<Access> m_accesses;
};

}  // namespace

void hazards(Inspection& at) {
  // Where a leaf runs on both cores, one address names a buffer on each.
  if (at.is_leaf() && at.is_json() && !at.phase.has_mixed_cores) {
    Playback playback(at);
    std::ranges::for_each(at.graph.ops(), [&](const Op& op) { playback.play(op); });
  }
}

}  // namespace ptodiag::graph::checks
