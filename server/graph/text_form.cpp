#include "graph/text_form.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>
#include <utility>

namespace ptodiag::graph {
namespace {

constexpr auto k_npos = std::string_view::npos;

/// Removes `prefix`, and the spaces before it, if the text starts so.
bool skip(std::string_view& text, std::string_view prefix) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  if (rest.starts_with(prefix)) {
    text = rest.substr(prefix.size());
  }
  return rest.starts_with(prefix);
}

/// Removes and returns the text before `end`, and removes `end`.
std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
  return taken;
}

std::string_view take_word(std::string_view& text) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_word));
  text.remove_prefix(word.size());
  return word;
}

int take_integer(std::string_view& text) {
  return parse_integer(take_word(text)).value_or(-1);
}

/// Takes comma-separated expressions up to the bracket that closes one which was just skipped.
Extents take_list(std::string_view& text) {
  Extents items;
  std::size_t start = 0;
  std::size_t at = 0;
  for (int depth = 0; at < text.size() && depth >= 0; ++at) {
    const char c = text[at];
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    if ((c == ',' && depth == 0) || (depth < 0 && at > start)) {
      items.push_back(replace_all(text.substr(start, at - start), " ", ""));
      start = at + 1;
    }
  }
  text.remove_prefix(at);
  return items;
}

Memory take_memory(std::string_view& text) {
  return skip(text, "MEM_") ? parse_enum<Memory>(take_word(text)).value_or(Memory::unknown) : Memory::unknown;
}

/// The axes of "16 x sym_2_dim_1 x " or "16xsym_2_dim_1x". Without the spaces, an x may also be a letter of a
/// name: it ends an axis only after a digit or a bracket, and outside any brackets.
Extents split_axes(std::string_view text) {
  Extents axes;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const unsigned char previous = text[at - 1];
    depth += static_cast<int>(previous == '(') - static_cast<int>(previous == ')');
    const bool may_end =
        std::isdigit(previous) != 0 || previous == ')' || previous == ' ' || at + 1 == text.size();
    if (text[at] == 'x' && depth == 0 && may_end) {
      axes.push_back(replace_all(text.substr(start, at - start), " ", ""));
      start = at + 1;
    }
  }
  return axes;
}

/// "16x128xDT_FP32", optionally followed by " / " and the valid shape in the same form.
void read_type(std::string_view text, Tensor& tensor) {
  tensor.shape = as_numbers(split_axes(take_until(text, "DT_"))).value_or(Shape());
  tensor.dtype = parse_enum<Dtype>(take_word(text)).value_or(Dtype::unknown);
  if (skip(text, "/")) {
    tensor.valid_shape = split_axes(trim(text.substr(0, text.rfind("DT_"))));
    tensor.is_nz = text.ends_with("_NZ");
  }
}

/// [<type>] %magic@raw[(offset)][(dynamic offset)]#(subgraph)[MEM_asis::MEM_tobe]
std::optional<Tensor> take_tensor(std::string_view& text) {
  Tensor tensor;
  if (skip(text, "<")) {
    read_type(take_until(text, "> %"), tensor);
  } else if (!skip(text, "%")) {
    return std::nullopt;
  }
  tensor.magic = take_integer(text);
  skip(text, "@");
  tensor.raw = take_integer(text);
  while (text.starts_with('(') && skip(text, "(")) {
    Extents list = take_list(text);
    // An offset of zeros is left out, so a list of zeros is the dynamic one.
    const auto numbers = as_numbers(list);
    if (tensor.offset.empty() && numbers && *numbers != Shape(list.size())) {
      tensor.offset = *numbers;
    } else {
      tensor.dynamic_offset = std::move(list);
    }
  }
  if (skip(text, "#(")) {
    take_until(text, ")");
  }
  if (text.starts_with("MEM_")) {
    tensor.memory = take_memory(text);
    skip(text, "::");
    tensor.memory_to_be = take_memory(text);
    skip(text, "::IsDummy");
  }
  return tensor;
}

std::vector<Tensor> take_tensors(std::string_view& text, std::vector<int>& magics) {
  std::vector<Tensor> tensors;
  while (auto tensor = take_tensor(text)) {
    magics.push_back(tensor->magic);
    tensors.push_back(std::move(*tensor));
    skip(text, ",");
  }
  return tensors;
}

/// Labelled lists and a memory, in an order that depends on the kind of op.
Transfer read_transfer(std::string_view text) {
  static const std::map<std::string_view, Extents Transfer::*> k_lists{
      {"offset", &Transfer::offset},
      {"dynoffset", &Transfer::dynamic_offset},
      {"shape", &Transfer::shape},
      {"rawshape", &Transfer::raw_shape},
      {"dynvalidshape", &Transfer::valid_shape},
  };
  Transfer transfer;
  while (!text.empty()) {
    if (text.starts_with("MEM_")) {
      transfer.memory = take_memory(text);
    } else if (const auto list = k_lists.find(take_word(text)); list != k_lists.end()) {
      take_until(text, "[");
      transfer.*list->second = take_list(text);
    } else if (!text.empty()) {
      text.remove_prefix(1);
    }
  }
  return transfer;
}

/// What follows the inputs: the positional attribute, then each named one as " #name{value}".
void read_attributes(std::string_view text, Op& op) {
  if (skip(text, "#tokens{")) {
    take_until(text, "}");
  }
  if (const std::string_view positional = take_until(text, "#"); contains(positional, "offset:[")) {
    op.transfer = read_transfer(positional);
  }
  while (!text.empty()) {
    std::string_view named = take_until(text, " #");
    const std::string name(take_until(named, "{"));
    op.attributes.push_back({name, replace_all(named.substr(0, named.rfind('}')), ", ", ",")});
  }
  std::ranges::sort(op.attributes, {}, &Attribute::name);
}

/// Collects a function line by line. A tensor's type is written only where it is produced.
class Builder {
public:
  void add_line(std::string_view line) {
    if (skip(line, "/* ")) {
      read_place(line);
    } else if (skip(line, "RAWTENSOR[")) {
      read_raw_tensor(line);
    } else if (const bool is_incast = skip(line, "INCAST["); is_incast || skip(line, "OUTCAST[")) {
      take_until(line, "]");
      if (auto tensor = take_tensor(line)) {
        merge(*tensor).role = is_incast ? Tensor::Role::incast : Tensor::Role::outcast;
      }
    } else if (auto parsed = parse_op_line(line)) {
      for (const auto* operands : {&parsed->inputs, &parsed->outputs}) {
        std::ranges::for_each(*operands, [this](const Tensor& operand) { merge(operand); });
      }
      parsed->op.place = std::exchange(m_place, {});
      m_ops.push_back(std::move(parsed->op));
    }
  }

  void finish(Function& function) {
    function.ops = std::move(m_ops);
    for (auto& [magic, tensor] : m_tensors) {
      const Tensor& raw = m_raw_tensors[tensor.raw];
      tensor.raw_shape = raw.shape;
      tensor.dtype = raw.dtype;
      tensor.symbol = raw.symbol;
      if (tensor.offset.empty()) {
        tensor.offset.resize(tensor.shape.size());
      }
      function.tensors.push_back(std::move(tensor));
    }
  }

private:
  /// "file:line:column */" or "file:line */". Other comments have no such numbers.
  void read_place(std::string_view text) {
    text = text.substr(0, text.rfind(" */"));
    int line = 0;
    for (auto colon = text.rfind(':'); colon != k_npos; colon = text.rfind(':')) {
      const auto number = parse_integer(text.substr(colon + 1));
      if (!number) {
        break;
      }
      line = *number;
      text = text.substr(0, colon);
    }
    if (line > 0) {
      m_place = {std::string(text), line};
    }
  }

  /// `0] <32 x 128 x DT_FP32> @7"x"`
  void read_raw_tensor(std::string_view text) {
    Tensor raw;
    take_until(text, "<");
    read_type(take_until(text, "> @"), raw);
    const int magic = take_integer(text);
    raw.symbol = skip(text, "\"") ? take_until(text, "\"") : "";
    m_raw_tensors[magic] = std::move(raw);
  }

  Tensor& merge(const Tensor& mention) {
    Tensor& known = m_tensors.try_emplace(mention.magic, mention).first->second;
    if (known.shape.empty()) {
      known.shape = mention.shape;
      known.valid_shape = mention.valid_shape;
      known.is_nz = mention.is_nz;
    }
    if (known.memory == Memory::unknown && known.memory_to_be == Memory::unknown) {
      known.memory = mention.memory;
      known.memory_to_be = mention.memory_to_be;
    }
    return known;
  }

  std::vector<Op> m_ops;
  std::map<int, Tensor> m_tensors;
  std::unordered_map<int, Tensor> m_raw_tensors;
  Place m_place;
};

}  // namespace

std::optional<OpLine> parse_op_line(std::string_view line) {
  OpLine parsed;
  Op& op = parsed.op;
  parsed.outputs = take_tensors(line, op.outputs);
  while (skip(line, "Token(")) {
    take_until(line, ")");
    skip(line, ",");
  }
  skip(line, "=");
  if (!skip(line, "!") || !contains(line, "(g:")) {
    return std::nullopt;
  }
  op.magic = take_integer(line);
  skip(line, "TILE_");
  op.opcode = trim(take_until(line, "(g:"));
  op.subgraph = take_integer(line);
  if (skip(line, ", s:")) {
    op.scope = take_integer(line);
  }
  take_until(line, ")");
  parsed.inputs = take_tensors(line, op.inputs);
  read_attributes(line, op);
  return parsed;
}

Result<Function> function_from_text(std::string_view content) {
  std::string_view rest = trim(content);
  take_until(rest, "Function ");
  if (!rest.ends_with("\n}")) {
    return bad_input(say("graph.no_function"));
  }
  std::string_view header = take_until(rest, "\n");
  Function function{.name = std::string(take_until(header, "[")), .form = Function::Form::text};
  function.magic = take_integer(header);
  using Level = Function::Level;
  function.level = contains(header, "TENSOR_GRAPH")    ? Level::tensor
                   : contains(header, "TILE_GRAPH")    ? Level::tile
                   : contains(header, "EXECUTE_GRAPH") ? Level::root
                                                       : Level::leaf;
  Builder builder;
  while (!rest.empty()) {
    builder.add_line(trim(take_until(rest, "\n")));
  }
  builder.finish(function);
  return function;
}

}  // namespace ptodiag::graph
