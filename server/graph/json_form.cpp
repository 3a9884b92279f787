#include "graph/json_form.hpp"

#include "graph/json_slices.hpp"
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

struct RawTensor {
  Shape shape;
  Dtype dtype = Dtype::unknown;
  bool is_nz = false;
  std::string symbol;
};

RawTensor read_raw_tensor(object fields) {
  RawTensor raw;
  for (const auto [key, value] : fields) {
    if (key == "datatype") {
      raw.dtype = json::enumerator<Dtype>(value);
    } else if (key == "rawshape") {
      raw.shape = json::integers(value);
    } else if (key == "format") {
      raw.is_nz = json::integer(value) == 1;
    } else if (key == "symbol") {
      raw.symbol = std::string_view(value);
    }
  }
  return raw;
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

/// The two changed numbers after 0.2.0.
Dtype with_fp8_swapped(Dtype dtype) {
  return dtype == Dtype::fp8_e4m3 ? Dtype::fp8_e5m2 : dtype == Dtype::fp8_e5m2 ? Dtype::fp8_e4m3 : dtype;
}

const std::vector<std::string_view> k_node_lists = {"operations", "tensors", "rawtensors"};

/// Gathers a function from documents that the parser does not keep.
class FunctionBuilder {
public:
  explicit FunctionBuilder(element document) {
    const object fields = document["functions"].at(0);
    m_function.name = std::string_view(fields["func_magicname"]);
    m_function.magic = json::small_integer(fields["funcmagic"]);
    m_function.level =
        static_cast<Function::Level>(std::clamp(json::small_integer(fields["graphtype"]), 0, 3));
    if (element count; fields["_total_subgraph_count"].get(count) == simdjson::SUCCESS) {
      m_function.subgraph_count = json::small_integer(count);
    }
    m_is_old = fields["_sg_pg_upperbound"].error() == simdjson::SUCCESS;
    for (const std::string_view list : k_node_lists) {
      // A list that is empty may be written as null.
      if (const element items = fields[list]; !items.is_null()) {
        add(list, items);
      }
    }
  }

  void add(std::string_view list, array items) {
    for (const element item : items) {
      if (list == "operations") {
        m_function.ops.push_back(read_op(item));
      } else if (list == "tensors") {
        m_function.tensors.push_back(read_tensor(item));
      } else {
        m_raw_tensors.emplace(json::small_integer(item["rawmagic"]), read_raw_tensor(item));
      }
    }
  }

  Function finish() && {
    for (Tensor& tensor : m_function.tensors) {
      if (const auto raw = m_raw_tensors.find(tensor.raw); raw != m_raw_tensors.end()) {
        tensor.raw_shape = raw->second.shape;
        tensor.dtype = m_is_old ? with_fp8_swapped(raw->second.dtype) : raw->second.dtype;
        tensor.is_nz = raw->second.is_nz;
        tensor.symbol = raw->second.symbol;
      }
    }
    return std::move(m_function);
  }

private:
  bool m_is_old = false;  ///< Written by 0.2.0 or earlier.
  Function m_function;
  std::unordered_map<int, RawTensor> m_raw_tensors;
};

}  // namespace

struct JsonReader::Parser {
  simdjson::dom::parser parser;
  std::string slice;

  Result<Function> read(std::string_view frame, const std::vector<SlicedDump::Slice>& slices) try {
    // A frame is small enough to be copied for its padding, and a whole text comes with it.
    FunctionBuilder builder(parser.parse(frame.data(), frame.size(), !slices.empty()));
    for (const auto& [list, items] : slices) {
      slice.reserve(items.size() + 2 * k_padding);
      builder.add(list, parser.parse(slice.assign("[").append(items).append("]")));
    }
    return std::move(builder).finish();
  } catch (const simdjson::simdjson_error& error) {
    return bad_input(error.what());
  }
};

static_assert(JsonReader::k_padding >= simdjson::SIMDJSON_PADDING);

JsonReader::JsonReader(std::size_t slice_bytes)
    : m_parser(std::make_unique<Parser>()), m_slice_bytes(slice_bytes) {}
JsonReader::JsonReader(JsonReader&&) noexcept = default;
JsonReader& JsonReader::operator=(JsonReader&&) noexcept = default;
JsonReader::~JsonReader() = default;

Result<Function> JsonReader::read(std::string_view text) {
  const SlicedDump sliced =
      text.size() > m_slice_bytes ? SlicedDump::of(text, k_node_lists, m_slice_bytes) : SlicedDump();
  if (!sliced.slices.empty()) {
    if (auto function = m_parser->read(sliced.frame, sliced.slices)) {
      return function;
    }
  }
  return m_parser->read(text, {});
}

}  // namespace ptodiag::graph
