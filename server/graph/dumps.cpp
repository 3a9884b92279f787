#include "graph/dumps.hpp"

#include "support/strings.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace ptodiag::graph {
namespace {

/// <Before|After>_<number>_<pass>_<function>[_ROOT|_Root_|_LEAF_program_id_<id>_<hash>].<json|tifwkgr>[.gz]
struct DumpName {
  Side side = Side::before;
  int number = 0;
  std::string_view pass;
  std::string_view function;
  Dump dump;
  bool is_text = false;
};

bool remove_suffix(std::string_view& text, std::string_view suffix) {
  const bool has_it = text.ends_with(suffix);
  text.remove_suffix(has_it ? suffix.size() : 0);
  return has_it;
}

std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('_'));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<DumpName> parse_name(std::string_view text) {
  DumpName name;
  remove_suffix(text, ".gz");
  name.is_text = remove_suffix(text, ".tifwkgr");
  if (!name.is_text && !remove_suffix(text, ".json")) {
    return std::nullopt;
  }
  const std::string_view side = take_field(text);
  const auto number = parse_integer(take_field(text));
  name.pass = take_field(text);
  if ((side != "Before" && side != "After") || !number || text.empty()) {
    return std::nullopt;
  }
  name.side = side == "Before" ? Side::before : Side::after;
  name.number = *number;

  constexpr std::string_view k_leaf = "_LEAF_program_id_";
  if (const auto at = text.rfind(k_leaf); at != std::string_view::npos) {
    std::string_view rest = text.substr(at + k_leaf.size());
    const auto id = parse_integer(take_field(rest));
    if (!id || !is_digits(rest)) {
      return std::nullopt;  // Something beside a leaf, such as the scheduler's memory trace.
    }
    name.dump = {.part = Dump::Part::leaf, .leaf = *id, .hash = std::string(rest)};
    text = text.substr(0, at);
  } else if (remove_suffix(text, "_ROOT") || remove_suffix(text, "_Root_")) {
    name.dump.part = Dump::Part::root;
  }
  name.function = text;
  return name;
}

/// The number that ends a function's name.
int serial_of(std::string_view function) {
  return parse_integer(function.substr(function.rfind('_') + 1)).value_or(0);
}

/// Gathers the dumps under one output folder.
class Collector {
public:
  explicit Collector(std::vector<Text>& problems) : m_problems(problems) {}

  void visit(const fs::path& folder, int depth) {
    constexpr int k_max_depth = 4;
    if (::access(folder.c_str(), R_OK | X_OK) != 0 && errno != ENOENT) {
      m_problems.push_back(cannot_read(folder).value().message);
    }
    const std::string strategy = folder.parent_path().filename();
    for (const auto& entry : list_folder(folder)) {
      const std::string_view path = entry.path().native();
      const std::string_view file = path.substr(path.rfind('/') + 1);
      if (auto name = parse_name(file)) {
        add(*name, strategy, entry.path());
      } else if (depth < k_max_depth && (file == "computation_graph" || file.starts_with("Strategy_") ||
                                         file.starts_with("Pass_"))) {
        if (std::error_code ignored; entry.is_directory(ignored)) {
          visit(entry.path(), depth + 1);
        }
      }
    }
  }

  std::size_t file_count() const { return m_file_count; }

  std::vector<FunctionDumps> finish() {
    std::vector<FunctionDumps> functions;
    for (auto& [name, passes] : m_functions) {
      FunctionDumps& function = functions.emplace_back(FunctionDumps{name});
      for (auto& [key, found] : passes) {
        PassDumps& pass = function.passes.emplace_back(PassDumps{std::get<2>(key), std::get<1>(key)});
        for (auto& [place, dump] : found) {
          (std::get<Side>(place) == Side::before ? pass.before : pass.after).push_back(std::move(dump));
        }
      }
      // The old layout has no folder for each strategy. The one that runs last starts again from 0, on a
      // function that already has its root.
      auto& order = function.passes;
      const auto late = std::ranges::find_if(order, [](const PassDumps& pass) {
        return pass.number == 0 && find_dump(pass.before, Dump::Part::root) != nullptr;
      });
      if (late != order.end()) {
        std::rotate(late, late + 1, order.end());
      }
    }
    std::ranges::sort(functions, {},
                      [](const FunctionDumps& each) { return std::pair(serial_of(each.name), each.name); });
    return functions;
  }

private:
  using PassKey = std::tuple<std::string, int, std::string>;  // Strategy folder, number, name.
  using DumpKey = std::tuple<Side, Dump::Part, int>;

  void add(const DumpName& name, const std::string& strategy, const fs::path& path) {
    auto& pass = m_functions[std::string(name.function)][{strategy, name.number, std::string(name.pass)}];
    const DumpKey key{name.side, name.dump.part, name.dump.leaf};
    Dump& dump = pass.try_emplace(key, name.dump).first->second;
    (name.is_text ? dump.text : dump.json) = path;
    ++m_file_count;
  }

  std::vector<Text>& m_problems;
  std::map<std::string, std::map<PassKey, std::map<DumpKey, Dump>>> m_functions;
  std::size_t m_file_count = 0;
};

/// The last function that `accepts`, preferring an unfinished one.
template <typename Predicate>
const FunctionDumps* choose(const std::vector<FunctionDumps>& functions, Predicate accepts) {
  const FunctionDumps* chosen = nullptr;
  for (const FunctionDumps& each : functions) {
    if (accepts(each) && (chosen == nullptr || each.is_unfinished() || !chosen->is_unfinished())) {
      chosen = &each;
    }
  }
  return chosen;
}

}  // namespace

std::string Dump::part_name() const {
  return part == Part::leaf ? "leaf" + std::to_string(leaf) : (part == Part::root ? "root" : "main");
}

const Dump* find_dump(const Snapshot& snapshot, Dump::Part part, int leaf) {
  const auto found = std::ranges::find_if(
      snapshot, [&](const Dump& dump) { return dump.part == part && dump.leaf == leaf; });
  return found == snapshot.end() ? nullptr : &*found;
}

const PassDumps* FunctionDumps::pass(std::string_view pass_name) const {
  const std::string wanted = to_lower(pass_name);
  const auto found = std::find_if(passes.rbegin(), passes.rend(),
                                  [&](const PassDumps& each) { return to_lower(each.name) == wanted; });
  return found == passes.rend() ? nullptr : &*found;
}

Dumps Dumps::scan(const std::vector<fs::path>& output_folders) {
  Dumps dumps;
  for (const fs::path& folder : output_folders) {
    Collector collector(dumps.m_problems);
    collector.visit(folder, 0);
    dumps.m_file_count += collector.file_count();
    for (FunctionDumps& function : collector.finish()) {
      dumps.m_functions.push_back(std::move(function));
    }
  }
  return dumps;
}

const FunctionDumps* Dumps::function(std::string_view name) const {
  if (const auto* exact = choose(m_functions, [&](const FunctionDumps& each) { return each.name == name; })) {
    return exact;
  }
  // "f_5" is the parent of "f_root_10" and "f_leaf0_11", and is "f" without its number.
  return choose(m_functions, [&](const FunctionDumps& each) {
    const std::string stem = each.name.substr(0, each.name.rfind('_'));
    return name == stem || name.starts_with(stem + "_leaf") || name.starts_with(stem + "_root");
  });
}

const FunctionDumps* Dumps::failing_function(std::string_view name) const {
  const FunctionDumps* named = function(name);
  return named != nullptr ? named : choose(m_functions, [](const FunctionDumps&) { return true; });
}

std::optional<UnfinishedPass> Dumps::unfinished_pass() const {
  const FunctionDumps* last = failing_function();
  if (last == nullptr || !last->is_unfinished()) {
    return std::nullopt;
  }
  return UnfinishedPass{last->passes.back().name, last->name, last->last().front().path()};
}

}  // namespace ptodiag::graph
