#include "python/trace.hpp"

#include "python/shared_json.hpp"
#include "support/json.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::python {

PTODIAG_JSON_FIELDS(Reader, at, kernel, callee, is_callee_own, joins)
PTODIAG_JSON_FIELDS(Value, kind, name, text, integer, items, shape, dtype, is_nz, is_dynamic, producer,
                    is_contiguous, device, origin, passed_as, is_literal, key_at, readers)
PTODIAG_JSON_FIELDS(TileInForce, sizes, setter)
PTODIAG_JSON_FIELDS(Step, name, at, statement, callers, caller_statements, arguments, vector_tile, cube_tile)
PTODIAG_JSON_FIELDS(Parameter, name, declared, lengths, given)
PTODIAG_JSON_FIELDS(Raised, type, message, stack, statement, variables, step)
PTODIAG_JSON_FIELDS(LineCount, file, line, times)
PTODIAG_JSON_FIELDS(KernelCall, name, defined_at, callers, test, helpers, parameters, options)

namespace {

const Value* value_named(const std::vector<Value>& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &Value::name);
  return found == values.end() ? nullptr : &*found;
}

void add_tensors(const std::vector<Value>& values, std::vector<const Value*>& tensors) {
  for (const Value& value : values) {
    if (value.kind == Value::Kind::tensor) {
      tensors.push_back(&value);
    }
    add_tensors(value.items, tensors);
  }
}

void add_to_call(const std::string& event, const Json& record, KernelCall& call) {
  if (event == "step") {
    call.steps.push_back(record.get<Step>());
  } else if (event == "result") {
    Step& step = call.steps.at(record.at("step").get<std::size_t>());
    read_field(record, "result", step.result);
    read_field(record, "tiles", step.tiles);
  } else if (event == "capture") {
    record.get_to(call.capture);
  } else if (event == "spared") {
    call.was_spared = true;
  } else if (event == "counts") {
    read_field(record, "lines", call.lines);
    for (std::size_t index = 0; const Json& times : record.at("steps")) {
      times.get_to(call.steps.at(index++).times);
    }
  } else if (event == "end") {
    read_field(record, "failure", call.failure);
    call.has_ended = true;
  }
}

/// `call` is the one that the record's file is about, once its first record has been read.
void add_record(const Json& record, Trace& trace, std::optional<KernelCall>& call) {
  const auto event = record.at("event").get<std::string>();
  if (event == "process") {
    read_field(record, "python", trace.python);
    read_field(record, "package", trace.package);
    read_field(record, "names", trace.names);
    read_field(record, "options", trace.options);
  } else if (event == "chip") {
    read_field(record, "name", trace.chip);
    read_field(record, "memories", trace.memories);
  } else if (event == "aside") {
    if (const auto reason = record.at("reason").get<std::string>();
        std::ranges::count(trace.gaps, reason) == 0) {
      trace.gaps.push_back(reason);
    }
  } else if (event == "call") {
    call = record.get<KernelCall>();
  } else if (call) {
    add_to_call(event, record, *call);
  } else {
    trace.values.add(event, record);
  }
}

}  // namespace

const Value* Value::item(std::string_view key) const {
  return value_named(items, key);
}

const Value* Step::argument(std::string_view parameter) const {
  return value_named(arguments, parameter);
}

std::vector<const Value*> Step::tensors() const {
  std::vector<const Value*> found;
  add_tensors(arguments, found);
  return found;
}

const Step* KernelCall::step(int index) const {
  return index >= 0 && std::cmp_less(index, steps.size()) ? &steps[static_cast<std::size_t>(index)] : nullptr;
}

Trace Trace::read(const fs::path& folder) {
  Trace trace{.folder = folder};
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const std::string content = read_file(entry.path()).value_or("");
    std::optional<KernelCall> call;
    for (const std::string_view line : split_lines(content)) {
      const auto record = parse_stored_json(line);
      if (!record) {
        break;
      }
      try {
        add_record(*record, trace, call);
      } catch (const std::exception&) {
        break;  // Later records count on this one.
      }
    }
    if (call) {
      trace.calls.push_back(std::move(*call));
    }
  }
  return trace;
}

}  // namespace ptodiag::python
