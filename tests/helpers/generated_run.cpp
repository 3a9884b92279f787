#include "helpers/generated_run.hpp"

#include "support/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <random>

namespace ptodiag::test {
namespace {

using graph::Function;
using graph::Memory;
using graph::Op;
using graph::Tensor;

constexpr int k_subgraphs = 3;

int subgraph_of(const Op& op) {
  return op.place.line / 100 - 1;
}

int add_tensor(Function& function, std::int64_t rows, const char* symbol = "") {
  const int magic = static_cast<int>(function.tensors.size()) + 1;
  function.tensors.push_back({.magic = magic,
                              .shape = {rows, 64},
                              .offset = {0, 0},
                              .valid_shape = {std::to_string(rows), "64"},
                              .raw = magic + 500,
                              .raw_shape = {rows, 64},
                              .dtype = graph::Dtype::fp32,
                              .symbol = symbol});
  return magic;
}

void for_each_buffer(Function& function, const std::function<void(Tensor&)>& change) {
  for (Tensor& tensor : function.tensors) {
    if (tensor.memory == Memory::ub) {
      change(tensor);
    }
  }
}

/// Puts what `make` returns before each op that has a result.
void insert_before_writers(Function& function, const std::function<std::vector<Op>(const Op&)>& make) {
  std::vector<Op> ops;
  int magic = std::ranges::max(function.ops, {}, &Op::magic).magic;
  for (const Op& op : function.ops) {
    for (Op& inserted : !op.outputs.empty() ? make(op) : std::vector<Op>()) {
      inserted.magic = ++magic;
      inserted.place.line = op.place.line;
      ops.push_back(inserted);
    }
    ops.push_back(op);
  }
  function.ops = ops;
}

void generate_moves(Function& function) {
  for (Op& op : function.ops) {
    if (op.opcode != "VIEW" && op.opcode != "ASSEMBLE") {
      continue;
    }
    op.opcode = op.opcode == "VIEW" ? "COPY_IN" : "COPY_OUT";
    if (op.transfer) {
      op.transfer->dynamic_offset.clear();
      op.transfer->shape = op.transfer->raw_shape = op.transfer->valid_shape;
    }
  }
}

void run_tile_pass(const std::string& pass, Function& function) {
  if (pass == "ExpandFunction") {
    function.level = Function::Level::tile;
    std::ranges::for_each(function.ops, [](Op& op) { op.magic += 100; });
  } else if (pass == "AssignMemoryType") {
    for (Tensor& tensor : function.tensors) {
      tensor.memory = tensor.memory_to_be = tensor.symbol.empty() ? Memory::ub : Memory::ddr;
    }
  } else if (pass == "GraphPartition") {
    function.subgraph_count = k_subgraphs;
    std::ranges::for_each(function.ops, [](Op& op) { op.subgraph = subgraph_of(op); });
  } else if (pass == "GenerateMoveOp") {
    generate_moves(function);
  } else if (pass == "PreGraphProcess") {
    for_each_buffer(function, [](Tensor& tensor) { tensor.mem_id = tensor.raw; });
  }
}

void run_block_pass(const std::string& pass, Function& function) {
  if (pass == "AddAlloc") {
    insert_before_writers(function, [](const Op& op) {
      return op.opcode == "COPY_OUT" ? std::vector<Op>()
                                     : std::vector<Op>{{.opcode = "UB_ALLOC", .outputs = op.outputs}};
    });
  } else if (pass == "OoOSchedule") {
    std::erase_if(function.ops, [](const Op& op) { return op.is_alloc(); });
    for_each_buffer(function, [](Tensor& tensor) {
      tensor.mem_range = {tensor.magic * 8192, (tensor.magic + 1) * 8192};
    });
  } else if (pass == "InsertSync") {
    insert_before_writers(function, [](const Op& op) {
      const char* const pipes = op.opcode == "COPY_OUT" ? "1,5" : "4,1";
      const graph::Attribute event{"sync", fmt::format("[{},{}]", pipes, op.place.line % 100)};
      return std::vector<Op>{{.opcode = "SYNC_SRC", .attributes = {event}},
                             {.opcode = "SYNC_DST", .attributes = {event}}};
    });
  } else if (pass == "CodegenPreproc") {
    for_each_buffer(function, [](Tensor& tensor) { tensor.need_alloc = true; });
  }
}

void run_pass(const std::string& pass, Function& function) {
  run_tile_pass(pass, function);
  run_block_pass(pass, function);
}

Json scalars(const graph::Extents& values) {
  Json list = Json::array();
  for (const std::string& value : values) {
    list.push_back({0, std::stoll(value)});
  }
  return list;
}

Json attr_of(const Op& op) {
  const graph::Transfer& transfer = *op.transfer;
  const bool is_copy = op.opcode.starts_with("COPY");
  Json attr = is_copy ? Json::array({op.opcode == "COPY_OUT" ? 1 : 0}) : Json::array();
  attr.push_back(static_cast<int>(transfer.memory));
  const auto append = [&](const graph::Extents& values, bool is_counted, bool is_plain = false) {
    if (is_counted) {
      attr.push_back(values.size());
    }
    for (const Json& scalar : scalars(values)) {
      if (is_copy) {
        attr.push_back(1);
      }
      attr.push_back(is_plain ? scalar[1] : scalar);
    }
  };
  append(transfer.offset, true, !is_copy);
  append(is_copy ? transfer.shape : transfer.dynamic_offset, !is_copy);
  append(transfer.raw_shape, false);
  append(transfer.valid_shape, true);
  return attr;
}

Json json_of(const Op& op) {
  Json json = {{"opmagic", op.magic},
               {"opcode", op.opcode},
               {"ioperands", op.inputs},
               {"ooperands", op.outputs},
               {"subgraphid", op.subgraph}};
  if (!op.place.empty()) {
    json.update({{"file", op.place.file}, {"line", op.place.line}});
  }
  if (op.transfer) {
    json["attr"] = attr_of(op);
  }
  for (const auto& [name, text] : op.attributes) {
    const Json value = Json::parse(text);
    if (name == "sync") {
      json["sync_queue"] = {{"pipe_id", value[0]}, {"trig_pipe", value[1]}, {"event_id", value[2]}};
    } else {
      json["op_attr"][name] = value;
    }
  }
  return json;
}

std::string dump_of(const Function& function) {
  Json json = {{"func_magicname", function.name},
               {"funcmagic", function.magic},
               {"graphtype", static_cast<int>(function.level)},
               {"_total_subgraph_count", function.subgraph_count}};
  for (const Op& op : function.ops) {
    json["operations"].push_back(json_of(op));
  }
  for (const Tensor& tensor : function.tensors) {
    json["tensors"].push_back(
        {{"magic", tensor.magic},
         {"rawtensor", tensor.raw},
         {"shape", tensor.shape},
         {"offset", tensor.offset},
         {"dynvalidshape", scalars(tensor.valid_shape)},
         {"nodetype", static_cast<int>(tensor.role)},
         {"mem_id", tensor.mem_id},
         {"mem_range", {tensor.mem_range.start, tensor.mem_range.end}},
         {"need_alloc", tensor.need_alloc},
         {"mem_type",
          {{"asis", static_cast<int>(tensor.memory)}, {"tobe", static_cast<int>(tensor.memory_to_be)}}}});
    json["rawtensors"].push_back({{"rawmagic", tensor.raw},
                                  {"rawshape", tensor.raw_shape},
                                  {"datatype", static_cast<int>(tensor.dtype)},
                                  {"format", tensor.is_nz ? 1 : 0},
                                  {"symbol", tensor.symbol}});
  }
  return Json{{"functions", Json::array({json})}}.dump(1);
}

/// What follows the function's name in each file's name, and its content.
std::map<std::string, std::string> snapshot_of(const Function& function, bool is_split) {
  std::map<std::string, std::string> files{{".json", dump_of(function)}};
  for (int subgraph = 0; is_split && subgraph < k_subgraphs; ++subgraph) {
    files[fmt::format("_LEAF_program_id_{:02}_77{}.json", subgraph, subgraph)] =
        dump_of(leaf_of(function, subgraph));
  }
  return files;
}

}  // namespace

const std::vector<std::string>& generated_passes() {
  static const std::vector<std::string> k_passes{
      "AutoCast",          "ExpandFunction",   "MergeViewAssemble",
      "DuplicateOp",       "AssignMemoryType", "ProcessAtomic",
      "GraphPartition",    "NBufferMerge",     "IntraSubgraphAdapter",
      "GenerateMoveOp",    "AxisCombine",      "PadLocalBuffer",
      "PreGraphProcess",   "InferDynShape",    "SubgraphToFunction",
      "SrcDstBufferMerge", "AddAlloc",         "OoOSchedule",
      "RemoveAlloc",       "InsertSync",       "CodegenPreproc"};
  return k_passes;
}

Function generated_kernel(unsigned seed) {
  std::mt19937 random(seed);
  const std::int64_t rows = 8 << (random() % 3);
  const graph::Transfer whole{.memory = Memory::ub,
                              .offset = {"0", "0"},
                              .dynamic_offset = {"0", "0"},
                              .valid_shape = {std::to_string(rows), "64"}};
  Function function{.name = "kernel_PATH0_hiddenfunc_5", .magic = 6};
  int stored = add_tensor(function, rows, "x");
  for (int subgraph = 0; subgraph < k_subgraphs; ++subgraph) {
    int line = 100 * (subgraph + 1);
    std::vector<int> results;
    const auto add_op = [&](const char* opcode, std::vector<int> inputs, const char* symbol = "") -> Op& {
      results.push_back(add_tensor(function, rows, symbol));
      return function.ops.emplace_back(Op{.magic = 10000 + static_cast<int>(function.ops.size()),
                                          .opcode = opcode,
                                          .inputs = std::move(inputs),
                                          .outputs = {results.back()},
                                          .place = {"/work/kernel.py", line++}});
    };
    add_op("VIEW", {stored}).transfer = whole;
    for (std::size_t count = 3 + random() % 4, i = 0; i < count; ++i) {
      const bool is_binary = i == 1 || (i > 2 && random() % 2 == 0);
      const int other = results[random() % std::max<std::size_t>(results.size() - 1, 1)];
      Op& op = is_binary ? add_op("ADD", {results.back(), other}) : add_op("EXP", {results.back()});
      op.attributes = {{"precision_type", "0"}};
    }
    add_op("ASSEMBLE", {results.back()}, "stored").transfer = whole;
    stored = results.back();
  }
  function.tensors.front().role = Tensor::Role::incast;
  function.tensors.back().role = Tensor::Role::outcast;
  return function;
}

Op& op_at(Function& function, int line) {
  const auto found = std::ranges::find(function.ops, Place{"/work/kernel.py", line}, &Op::place);
  return function.ops.at(static_cast<std::size_t>(found - function.ops.begin()));
}

Tensor& tensor_of(Function& function, int magic) {
  const auto found = std::ranges::find(function.tensors, magic, &Tensor::magic);
  return function.tensors.at(static_cast<std::size_t>(found - function.tensors.begin()));
}

Function leaf_of(const Function& function, int subgraph) {
  Function leaf = function;
  leaf.magic = 11 + subgraph;
  leaf.level = Function::Level::leaf;
  std::erase_if(leaf.ops, [&](const Op& op) { return subgraph_of(op) != subgraph; });
  std::erase_if(leaf.tensors, [&](const Tensor& tensor) {
    return std::ranges::none_of(leaf.ops, [&](const Op& op) {
      return std::ranges::count(op.inputs, tensor.magic) + std::ranges::count(op.outputs, tensor.magic) > 0;
    });
  });
  return leaf;
}

Function compiled_up_to(Function function, const std::string& pass) {
  for (const std::string& next : generated_passes()) {
    run_pass(next, function);
    if (next == pass) {
      break;
    }
  }
  return function;
}

Function write_run(const fs::path& output, Function function, const RunPlan& plan) {
  bool is_split = false;
  auto snapshot = snapshot_of(function, is_split);
  int number = 0;
  for (const std::string& pass : generated_passes()) {
    const fs::path folder =
        output / "computation_graph/Strategy_00_PVC2_OOO" / fmt::format("Pass_{:02}_{}", number, pass);
    fs::create_directories(folder);
    const auto write = [&](const char* side) {
      for (const auto& [ending, content] : snapshot) {
        std::ofstream(folder / fmt::format("{}_{:03}_{}_{}{}", side, number, pass, function.name, ending))
            << content;
      }
    };
    write("Before");
    if (pass == plan.failing_pass) {
      break;
    }
    const Function given = function;
    run_pass(pass, function);
    if (const auto hook = plan.after.find(pass); hook != plan.after.end()) {
      hook->second(function);
    }
    is_split = is_split || pass == "SubgraphToFunction";
    if (function.ops != given.ops || function.tensors != given.tensors || pass == "SubgraphToFunction") {
      snapshot = snapshot_of(function, is_split);
    }
    write("After");
    ++number;
  }
  return function;
}

}  // namespace ptodiag::test
