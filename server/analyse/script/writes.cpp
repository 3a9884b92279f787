#include "analyse/script/writes.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <set>

namespace ptodiag::analyse {
namespace {

bool is_open_slice(const Value& key) {
  return key.kind == Value::Kind::slice &&
         std::ranges::all_of(key.items, [](const Value& bound) { return bound.kind == Value::Kind::none; });
}

/// Axes of length 1 do not bear on the layout, and a negative length may be any.
bool has_same_layout(graph::Shape first, graph::Shape second) {
  if (first.size() != second.size()) {
    std::erase(first, 1);
    std::erase(second, 1);
  }
  return std::ranges::equal(first, second, [](auto a, auto b) { return a == b || a < 0 || b < 0; });
}

bool is_written_in(const Scene& scene, const std::vector<Code>& statements, std::string_view name,
                   int depth) {
  constexpr int k_max_helpers = 4;
  const auto is_it = [&](Code code) {
    // A view, a reshape or another name is the same memory.
    for (int step = 0; step < k_max_helpers * 2 && code && code.text() != name; ++step) {
      code = code->kind == Expression::Kind::name                  ? code.definition()
             : code->kind == Expression::Kind::subscript           ? code.part(0)
             : !code->is_call("view") && !code->is_call("reshape") ? Code()
             : code.receiver().is_pypto()                          ? code.part(1)
                                                                   : code.receiver();
    }
    return code.text() == name;
  };
  const auto writes_it = [&](const Code& code) {
    if (const auto write = write_of(code)) {
      return is_it(write->target) || (code->kind == Expression::Kind::call && !write->target);
    }
    if (code->kind != Expression::Kind::call) {
      return code->kind == Expression::Kind::operation && code->text.size() == 2 &&
             contains("+-*/", code->text.substr(0, 1)) && code->text.ends_with('=') && is_it(code.part(0));
    }
    const std::vector<Code> helper = helper_called(scene, code);
    if (helper.empty() && code.receiver()) {
      const bool is_in_place = code->text.ends_with('_') || is_listed("updates", code->text);
      return is_in_place && is_it(code.receiver().is_pypto() ? code.part(1) : code.receiver());
    }
    for (std::size_t index = 1; index < code->parts.size(); ++index) {
      const Code given = code.part(index);
      if (!is_it(given->is_operation("=") ? given.part(1) : given) || is_listed("builtins", code->text)) {
        continue;
      }
      Code own = helper.empty() ? Code() : given->is_operation("=") ? given : helper[0].part(index);
      while (own->kind == Expression::Kind::operation) {
        own = own.part(0);
      }
      if (!own || depth >= k_max_helpers ||
          is_written_in(scene, std::vector(helper.begin() + 1, helper.end()), own->text, depth + 1)) {
        return true;
      }
    }
    return false;
  };
  return statements.empty() || std::ranges::any_of(statements, [&](const Code& statement) {
           return std::ranges::any_of(statement.flattened(), writes_it);
         });
}

class Flow {
public:
  Flow(const Scene& scene, std::vector<Extent> callers) : m_scene(scene), m_callers(std::move(callers)) {}

  std::vector<Destination> from(const Code& code) && {
    follow(code, {}, 0);
    return std::move(m_found);
  }

private:
  static constexpr std::size_t k_max_followed = 256;

  void follow(const Code& code, Destination way, std::size_t depth) {
    if (!code || m_seen.size() >= k_max_followed || !m_seen.insert(&*code).second) {
      return;
    }
    Code user = code.parent();
    // Out of a keyword, a list of tensors, or the dot before a method.
    while (user.parent() && (user->is_operation("=") || user->kind == Expression::Kind::sequence ||
                             (user->kind == Expression::Kind::attribute && user.parent().part(0) == user))) {
      user = user.parent();
    }
    if (const auto write = write_of(user); write && write->source == code) {
      static_cast<WrittenCode&>(way) = *write;
      way.tensor = value_of(m_scene, write->target);
      m_found.push_back(std::move(way));
    } else if (!user && code.statement().keyword == "return" && depth < m_callers.size()) {
      follow(Code::at(m_scene, m_callers[depth]), way, depth + 1);
    } else if (user->kind == Expression::Kind::operation && !user.parent() && user->text.ends_with('=')) {
      way.is_direct = way.is_direct && user->text == "=";
      for (const Code& use : user.part(1).uses()) {
        follow(use, way, depth);
      }
    } else if (passes_on(user, way)) {
      follow(user, way, depth);
    }
  }

  bool passes_on(const Code& user, Destination& way) const {
    const std::string& name = user->text;
    const bool is_operator = user->kind == Expression::Kind::operation;
    const bool is_op = user->kind == Expression::Kind::call && user.receiver();
    const bool is_elementwise = is_operator ? contains(" + - * / ** % ", " " + name + " ")
                                            : is_op && (is_listed("elementwise", name) || name == "where");
    const auto may_be_tensor = [&](const Code& part) {
      const Value::Kind kind = value_of(m_scene, part).kind;
      return part->kind != Expression::Kind::nothing &&
             (kind == Value::Kind::tensor || kind == Value::Kind::other);
    };
    if (is_elementwise) {
      std::vector<Code> operands = is_operator ? std::vector{user.part(0), user.part(1)} : user.arguments();
      if (is_op && !user.receiver().is_pypto()) {
        operands.push_back(user.receiver());
      }
      way.is_direct = way.is_direct && std::ranges::count_if(operands, may_be_tensor) <= 1;
    } else if (is_op && name == "cast") {
      way.keeps_dtype = false;
    } else if (is_op && (is_listed("reductions", name) || is_listed("rearrangements", name))) {
      way.keeps_shape = false;
    } else {
      return false;
    }
    return true;
  }

  const Scene& m_scene;
  std::vector<Extent> m_callers;
  std::set<const Expression*> m_seen;
  std::vector<Destination> m_found;
};

}  // namespace

std::optional<Write> write_of(const Step& step) {
  const Value* spread = step.argument("args");
  const std::vector<Value>& given = spread != nullptr ? spread->items : step.arguments;
  Write write;
  if (step.name == "move" && given.size() >= 2) {
    write = {&given[1], given.data(), nullptr, true};
  } else if (given.size() < 3) {
    return std::nullopt;
  } else if (step.name == "setitem") {
    write = {&given[2], given.data(), &given[1], is_open_slice(given[1])};
  } else if (step.name == "assemble" && given[0].name == "self") {
    write = {&given[1], given.data(), &given[2]};
  } else if (step.name == "assemble" || step.name == "atomic_add") {
    write = {given.data(), &given[2], &given[1]};
  }
  const bool has_tensors = write.source != nullptr && write.source->kind == Value::Kind::tensor &&
                           write.target->kind == Value::Kind::tensor;
  return has_tensors ? std::optional(write) : std::nullopt;
}

std::optional<WrittenCode> write_of(const Code& code) {
  if (code->is_operation("=") && code.part(0)->kind == Expression::Kind::subscript) {
    return WrittenCode{code.part(1), code.part(0).part(0), code.part(0).text().ends_with("[:]")};
  }
  if (code->is_call("move") ||
      (code->is_call("assemble") && code.receiver() && !code.receiver().is_pypto())) {
    return WrittenCode{code.part(1), code.receiver(), code->text == "move"};
  }
  if (code->is_call("assemble") || code->is_call("atomic_add")) {
    return WrittenCode{code.with(code->argument(0, "src")), code.with(code->argument(2, "dst"))};
  }
  return std::nullopt;
}

std::vector<Destination> destinations_of(const Scene& scene, const Code& code, std::vector<Extent> callers) {
  return Flow(scene, std::move(callers)).from(code);
}

bool fits(const graph::Shape& shape, const std::vector<Destination>& destinations) {
  return shape.empty() || std::ranges::all_of(destinations, [&](const Destination& each) {
           const graph::Shape& room = each.tensor.shape;
           if (!each.keeps_shape || room.empty() || (!each.is_whole && shape.size() != room.size())) {
             return true;
           }
           if (each.is_whole && each.is_direct) {
             return has_same_layout(shape, room);
           }
           // It may yet be broadcast, or be one block of many.
           const auto suits = [&](std::int64_t length, std::int64_t limit) {
             return length == limit || length <= 1 || limit < 0 || (!each.is_whole && length < limit);
           };
           return shape.size() <= room.size() &&
                  std::equal(shape.rbegin(), shape.rend(), room.rbegin(), suits);
         });
}

bool may_be_written(const Scene& scene, std::string_view parameter) {
  return is_written_in(scene, body_of_kernel(scene), parameter, 0);
}

bool is_misshapen(const Write& write) {
  const graph::Shape& source = write.source->shape;
  const graph::Shape& target = write.target->shape;
  if (source.empty() || target.empty() || write.is_whole) {
    return !source.empty() && !target.empty() && !has_same_layout(source, target);
  }
  // A block may overhang, since only its valid shape is stored. It does not also leave a gap.
  bool overhangs = false;
  bool leaves_gap = false;
  const std::vector<Value>& offsets = write.offsets->items;
  for (std::size_t axis = 0; source.size() == target.size() && axis < std::min(source.size(), offsets.size());
       ++axis) {
    const Value& start = offsets[axis].items.empty() ? offsets[axis] : offsets[axis].items[0];
    const bool is_at_start = start.kind != Value::Kind::symbol && start.integer == 0;
    overhangs = overhangs || (is_at_start && target[axis] > 0 && source[axis] > target[axis]);
    leaves_gap = leaves_gap || (is_at_start && source[axis] < target[axis]);
  }
  return overhangs && leaves_gap && graph::element_count(source) == graph::element_count(target);
}

}  // namespace ptodiag::analyse
