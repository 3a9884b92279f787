#include "analyse/values/task_races.hpp"

#include "graph/describe.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace ptodiag::analyse {
namespace {

/// The batch that it is sent to the device in, and its id there. Batches run one after another.
using Task = std::pair<std::int64_t, std::int64_t>;
using Successors = std::map<Task, std::vector<Task>>;

struct TaskWrite {
  Task task;
  std::string_view buffer;  ///< Its address.
  std::string_view layout;  ///< Its raw shape.
  graph::Shape offset;
  graph::Shape shape;

  auto target() const { return std::tie(task.first, buffer, layout); }
};

/// A CSV file with no commas in its cells.
class Table {
public:
  using Row = std::vector<std::string_view>;

  explicit Table(const fs::path& path) : m_text(read_file(path).value_or("")) {
    // A last line without its line feed was cut off.
    for (const std::string_view line :
         split_lines(std::string_view(m_text).substr(0, m_text.rfind('\n') + 1))) {
      (m_header.empty() ? m_header : m_rows.emplace_back()) = split(line, ',');
    }
  }
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  const std::vector<Row>& rows() const { return m_rows; }
  /// The cell of a column, and those after it.
  std::span<const std::string_view> from(const Row& row, std::string_view column) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(m_header, column) - m_header.begin());
    return std::span(row).subspan(std::min(index, row.size()));
  }
  std::string_view cell(const Row& row, std::string_view column) const {
    return from(row, column).empty() ? "" : from(row, column).front();
  }
  Task task(const Row& row, std::string_view id) const {
    return {parse_integer<std::int64_t>(cell(row, "seqNo")).value_or(-1),
            parse_integer<std::int64_t>(id).value_or(-1)};
  }

private:
  std::string m_text;
  Row m_header;
  std::vector<Row> m_rows;
};

/// "[16;64]"
graph::Shape parse_lengths(std::string_view cell) {
  graph::Shape lengths;
  for (const std::string_view length :
       split(cell.substr(std::min(cell.find_first_not_of("\"["), cell.size())), ';')) {
    lengths.push_back(parse_integer<std::int64_t>(length.substr(0, length.find(']'))).value_or(0));
  }
  return lengths;
}

Successors successors_in(const Table& topology) {
  Successors all;
  for (const Table::Row& row : topology.rows()) {
    std::vector<Task>& next = all[topology.task(row, topology.cell(row, "taskId"))];
    for (const std::string_view id : topology.from(row, "successors")) {
      next.push_back(topology.task(row, id));
    }
  }
  return all;
}

/// By their target, and then by where they begin.
std::vector<TaskWrite> writes_in(const Table& accesses) {
  std::vector<TaskWrite> writes;
  for (const Table::Row& row : accesses.rows()) {
    const auto cell = [&](std::string_view column) { return accesses.cell(row, column); };
    TaskWrite write{accesses.task(row, cell("taskId")), cell("base"), cell("rawShape"),
                    parse_lengths(cell("offset")), parse_lengths(cell("shape"))};
    if (cell("accessType") == "W" && cell("allConcrete") == "1" && !write.shape.empty() &&
        write.offset.size() == write.shape.size()) {
      writes.push_back(std::move(write));
    }
  }
  std::ranges::stable_sort(writes, {},
                           [](const TaskWrite& write) { return std::pair(write.target(), write.offset[0]); });
  return writes;
}

bool overlap(const TaskWrite& one, const TaskWrite& other) {
  bool does = one.shape.size() == other.shape.size();
  for (std::size_t axis = 0; does && axis < one.shape.size(); ++axis) {
    does = std::max(one.offset[axis], other.offset[axis]) <
           std::min(one.offset[axis] + one.shape[axis], other.offset[axis] + other.shape[axis]);
  }
  return does;
}

/// Also true where a task on the way was not recorded, since nothing then shows that `to` does not wait.
bool may_lead_to(const Successors& successors, const Task& from, const Task& to) {
  std::set<Task> seen{from};
  std::vector<Task> open{from};
  for (std::size_t i = 0; i < open.size(); ++i) {
    const auto next = successors.find(open[i]);
    if (open[i] == to || next == successors.end()) {
      return true;
    }
    std::ranges::copy_if(next->second, std::back_inserter(open),
                         [&](const Task& task) { return task.second >= 0 && seen.insert(task).second; });
  }
  return false;
}

Text find_race(const std::vector<TaskWrite>& writes, const Successors& successors, const Context& context) {
  for (auto one = writes.begin(); one != writes.end() && !context.stop_requested(); ++one) {
    for (auto other = one + 1; other != writes.end() && other->target() == one->target() &&
                               other->offset[0] - one->offset[0] < one->shape[0];
         ++other) {
      if (overlap(*one, *other) && !may_lead_to(successors, one->task, other->task) &&
          !may_lead_to(successors, other->task, one->task)) {
        const auto part = [](const TaskWrite& write) {
          return say("values.part",
                     {{"shape", graph::list_text(write.shape)}, {"offset", graph::list_text(write.offset)}});
        };
        return say("values.task_race", {{"tensor", graph::list_text(parse_lengths(one->layout))},
                                        {"one", part(*one)},
                                        {"other", part(*other)}});
      }
    }
  }
  return {};
}

}  // namespace

Text check_task_races(const run::Run& run, const Context& context) {
  std::size_t checked = 0;
  bool was_simulated = false;
  for (const fs::path& folder : run.files().outputs) {
    const Table accesses(folder / "dep_verify_dump/mem_rawtensor_access.csv");
    const std::vector<TaskWrite> writes = writes_in(accesses);
    const Successors successors =
        writes.empty() ? Successors() : successors_in(Table(folder / "dyn_topo.txt"));
    if (Text race = find_race(writes, successors, context); !race.empty()) {
      return race;
    }
    was_simulated = was_simulated || is_file(folder / "dyn_topo.txt");
    checked += successors.empty() ? 0 : writes.size();
  }
  return was_simulated
             ? say(checked == 0 ? "values.no_task_records" : "values.no_task_race", {{"count", checked}})
             : Text();
}

}  // namespace ptodiag::analyse
