#include "graph/json_form.hpp"

#include "graph/json_values.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ptodiag::graph {
namespace {

using json::array;
using json::element;
using json::object;

void read_tiles(object tile, Op& op) {
  for (const auto [key, value] : tile) {
    if (key == "vec") {
      op.vec_tile = json::integers(value);
    } else if (key == "cube") {
      // Each size is written as two 32-bit halves, the low one first.
      const Shape halves = json::integers(value);
      if (std::ranges::any_of(halves, [](std::int64_t half) { return half != 0; })) {
        for (std::size_t i = 0; i < halves.size(); i += 2) {
          op.cube_tile.push_back(halves[i]);
        }
      }
    }
  }
}

/// Every op has a `sync_queue`, but only a sync op uses it.
void read_sync(object queue, Op& op) {
  if (op.opcode.find("SYNC") == std::string::npos) {
    return;
  }
  const Shape values{json::integer(queue["pipe_id"]), json::integer(queue["trig_pipe"]),
                     json::integer(queue["event_id"])};
  op.attributes.push_back({"sync", list_text(values)});
}

Op read_op(object fields) {
  Op op;
  std::optional<array> positional;
  std::optional<object> sync_queue;
  for (const auto [key, value] : fields) {
    if (key == "opmagic") {
      op.magic = json::small_integer(value);
    } else if (key == "opcode") {
      op.opcode = std::string_view(value);
    } else if (key == "ioperands") {
      op.inputs = json::integers<int>(value);
    } else if (key == "ooperands") {
      op.outputs = json::integers<int>(value);
    } else if (key == "subgraphid") {
      op.subgraph = json::small_integer(value);
    } else if (key == "file") {
      op.place.file = std::string_view(value);
    } else if (key == "line") {
      op.place.line = json::small_integer(value);
    } else if (key == "tile") {
      read_tiles(value, op);
    } else if (key == "attr" && value.is_array()) {
      positional = array(value);
    } else if (key == "sync_queue") {
      sync_queue = object(value);
    } else if (key == "op_attr") {
      for (const auto [name, attribute] : object(value)) {
        op.attributes.push_back({std::string(name), json::compact(attribute)});
      }
    }
  }
  if (positional && op.opcode == "CALL") {
    // The callee's hash; the arguments that follow it are most of a root's bytes.
    op.attributes.push_back({"attr", simdjson::minify(positional->at(0).value())});
  } else if (positional) {
    op.transfer = json::transfer(*positional);
    if (!op.transfer) {
      op.attributes.push_back({"attr", simdjson::minify(*positional)});
    }
  }
  if (sync_queue) {
    read_sync(*sync_queue, op);
  }
  std::ranges::sort(op.attributes, {}, &Attribute::name);
  return op;
}

void read_raw_tensor(object fields, Tensor& tensor) {
  for (const auto [key, value] : fields) {
    if (key == "datatype") {
      tensor.dtype = json::enumerator<Dtype>(value);
    } else if (key == "rawshape") {
      tensor.raw_shape = json::integers(value);
    } else if (key == "format") {
      tensor.is_nz = json::integer(value) == 1;
    } else if (key == "symbol") {
      tensor.symbol = std::string_view(value);
    }
  }
}

Tensor read_tensor(object fields) {
  Tensor tensor;
  for (const auto [key, value] : fields) {
    if (key == "magic") {
      tensor.magic = json::small_integer(value);
    } else if (key == "rawtensor") {
      tensor.raw = json::small_integer(value);
    } else if (key == "shape") {
      tensor.shape = json::integers(value);
    } else if (key == "offset") {
      tensor.offset = json::integers(value);
    } else if (key == "dynvalidshape") {
      tensor.valid_shape = json::extents(value);
    } else if (key == "dynoffset") {
      tensor.dynamic_offset = json::extents(value);
    } else if (key == "nodetype") {
      tensor.role = static_cast<Tensor::Role>(std::clamp(json::small_integer(value), 0, 2));
    } else if (key == "mem_id") {
      tensor.mem_id = json::small_integer(value);
    } else if (key == "mem_range") {
      tensor.mem_range = {json::integer(value.at(0)), json::integer(value.at(1))};
    } else if (key == "need_alloc") {
      tensor.need_alloc = bool(value);
    } else if (key == "mem_type") {
      for (const auto [which, memory] : object(value)) {
        (which == "asis" ? tensor.memory : tensor.memory_to_be) = json::enumerator<Memory>(memory);
      }
    }
  }
  return tensor;
}

/// A list that is empty may be written as null.
std::vector<object> objects(object fields, std::string_view key) {
  std::vector<object> items;
  if (const element list = fields[key]; !list.is_null()) {
    for (const element item : array(list)) {
      items.push_back(item);
    }
  }
  return items;
}

std::vector<Tensor> read_tensors(object fields) {
  std::unordered_map<int, object> raw_tensors;
  for (const object raw : objects(fields, "rawtensors")) {
    raw_tensors.emplace(json::small_integer(raw["rawmagic"]), raw);
  }
  const auto listed = objects(fields, "tensors");
  std::vector<Tensor> tensors;
  tensors.reserve(listed.size());
  for (const object each : listed) {
    Tensor& tensor = tensors.emplace_back(read_tensor(each));
    if (const auto raw = raw_tensors.find(tensor.raw); raw != raw_tensors.end()) {
      read_raw_tensor(raw->second, tensor);
    }
  }
  return tensors;
}

Function read_function(object fields) {
  Function function{
      .name = std::string(std::string_view(fields["func_magicname"])),
      .magic = json::small_integer(fields["funcmagic"]),
      .level = static_cast<Function::Level>(std::clamp(json::small_integer(fields["graphtype"]), 0, 3)),
      .tensors = read_tensors(fields),
  };
  if (element count; fields["_total_subgraph_count"].get(count) == simdjson::SUCCESS) {
    function.subgraph_count = json::small_integer(count);
  }
  const auto listed = objects(fields, "operations");
  function.ops.reserve(listed.size());
  for (const object each : listed) {
    function.ops.push_back(read_op(each));
  }
  return function;
}

}  // namespace

Result<Function> function_from_json(const element& document) {
  try {
    return read_function(document["functions"].at(0));
  } catch (const simdjson::simdjson_error& error) {
    return bad_input(error.what());
  }
}

}  // namespace ptodiag::graph
