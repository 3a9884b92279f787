#include "analyse/script/solver.hpp"
#include "analyse/script/writes.hpp"
#include "analyse/solvers/operands.hpp"
#include "analyse/solvers/shapes.hpp"
#include "analyse/solvers/signature.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

// Calls in torch's, NumPy's or Python's words, or misspelt, are said again in those of the installed PyPTO.

namespace ptodiag::analyse {
namespace {

/// A call; or an attribute or an operator, read as one.
struct Use {
  Code whole;
  std::string name;
  std::vector<Argument> arguments;  ///< A method's object is the first.
  bool is_method = false;
  std::string holder = "pypto";  ///< Of Trace::names.
};

bool is_foreign(const Code& module) {
  const std::vector<std::string> modules = idioms()["modules"].strings();
  return module->kind == Expression::Kind::attribute
             ? is_foreign(module.part(0))
             : module->kind == Expression::Kind::name && std::ranges::count(modules, module->text) > 0;
}

/// "pypto.frontend" for `pt.frontend`.
std::string holder_of(const Code& module) {
  return module->kind == Expression::Kind::attribute ? holder_of(module.part(0)) + "." + module->text
                                                     : "pypto";
}

std::optional<Use> use_at(const Scene& scene, const Code& code) {
  const bool is_called = code->kind == Expression::Kind::attribute &&
                         code.parent()->kind == Expression::Kind::call && code.parent().part(0) == code;
  Use use{.whole = is_called ? code.parent() : code, .name = code->text};
  std::vector<Code> given = use.whole.arguments();
  const Code object = use.whole->kind == Expression::Kind::attribute ? code.part(0) : use.whole.receiver();
  const std::vector<std::string> functions = idioms()["operators"][code->text].strings();
  const bool is_operator = code->kind == Expression::Kind::operation && !functions.empty();
  const bool is_named =
      use.whole->kind == Expression::Kind::call || use.whole->kind == Expression::Kind::attribute;
  if (!is_operator && (!is_named || (!object && !helper_called(scene, use.whole).empty()))) {
    return std::nullopt;
  }
  if (is_operator) {
    given = {code.part(0), code.part(1)};
    std::erase_if(given, [](const Code& part) { return part->kind == Expression::Kind::nothing; });
    use.name = functions.at(contains(value_of(scene, given[0]).dtype, "INT") ? 1 : 0);
  } else if (object.is_pypto()) {
    use.holder = holder_of(object);
  } else if (object && !is_foreign(object)) {
    use.is_method = true;
    given.insert(given.begin(), object);
  }
  for (const Code& argument : given) {
    use.arguments.push_back(Argument::of(scene, argument));
  }
  // The message may know what the text does not tell.
  if (use.is_method && use.arguments[0].value.kind == Value::Kind::other &&
      scene.finding.fact("class") == "Tensor") {
    use.arguments[0].value.kind = Value::Kind::tensor;
  }
  const auto has_tensor = [](const Argument& each) {
    return each.value.kind == Value::Kind::tensor ||
           std::ranges::count(each.value.items, Value::Kind::tensor, &Value::kind) > 0;
  };
  const bool is_about_pypto =
      object.is_pypto() ||
      (use.is_method ? has_tensor(use.arguments[0]) : std::ranges::any_of(use.arguments, has_tensor));
  return is_about_pypto ? std::optional(use) : std::nullopt;
}

/// The package's names that differ from `name` by a slip, under `holder`; or else are `name`, under another.
std::vector<std::string> names_like(const Scene& scene, const std::string& holder, const std::string& name) {
  std::vector<std::string> found;
  for (const auto& [known, parameters] : scene.names) {
    const std::size_t dot = known.rfind('.');
    const std::string_view last = std::string_view(known).substr(dot + 1);
    const bool is_here = std::string_view(known).substr(0, dot) == holder;
    const bool is_member = std::ranges::count(known, '.') > 1 && known.starts_with("pypto.");
    if (last == name ? is_member && !is_here
                     : is_here && (is_misspelling(name, last) || (is_member && last.ends_with("_" + name)))) {
      found.push_back(known);
    }
  }
  return found;
}

class Translator {
public:
  Translator(const Scene& scene, Use use)
      : m_scene(scene), m_use(std::move(use)), m_file(m_use.whole.place().file), m_replaced(m_use.whole) {
    // torch's `x.add_(y)` on a line of its own.
    if (m_use.is_method && m_use.name.ends_with('_') && !has("Tensor." + m_use.name) &&
        !idioms()["functions"][m_use.name] && !m_use.whole.parent() &&
        m_use.whole.statement().keyword.empty()) {
      m_use.name.pop_back();
      m_assignment = m_use.arguments[0].text + "[:] = ";
    }
  }

  std::vector<Change> changes() && {
    const std::string& name = m_use.name;
    if (m_use.whole->kind == Expression::Kind::call && m_use.is_method && m_use.arguments.size() == 1 &&
        has("Tensor." + name) && !m_scene.names.at("Tensor." + name)) {
      add(m_use.whole.part(0).text(), "");
    }
    permute();
    try_function(m_use.holder + "." + name);
    for (const Yaml& recipe : idioms()["recipes"].children()) {
      if (m_changes.empty() && recipe.key().starts_with(name + "(")) {
        try_recipe(recipe);
      }
    }
    for (const std::string& other :
         m_changes.empty() ? idioms()["functions"][name].strings() : std::vector<std::string>()) {
      try_function("pypto." + other);
    }
    if (m_changes.empty() && !has(m_use.holder + "." + name) && !name.ends_with('_')) {
      for (const std::string& other : names_like(m_scene, m_use.holder, name)) {
        try_function(other);
      }
    }
    return std::move(m_changes);
  }

private:
  bool has(const std::string& name) const { return m_scene.names.contains(name); }
  std::string api(const std::string& name) const {
    return m_scene.api(name.substr(name.find('.') + 1), m_file);
  }

  std::vector<Destination> ends() const {
    const auto& failure = m_scene.call.failure;
    return destinations_of(m_scene, m_replaced,
                           failure && !failure->stack.empty()
                               ? std::vector(failure->stack.begin() + 1, failure->stack.end())
                               : std::vector<Extent>());
  }

  void add(const std::string& text, const std::string& meaning) {
    if (text != m_replaced.text()) {
      m_changes.push_back(rewriting(m_scene, m_replaced, m_assignment + text, meaning));
    }
  }

  /// `x.T`, `x.permute(0, 2, 1)` and `transpose(x, [0, 2, 1])`, as swaps of two axes.
  void permute() {
    const std::string& name = m_use.name;
    if (m_use.arguments.empty()) {
      return;
    }
    const Argument& tensor = m_use.arguments[0];
    if (name == "mT" || ((name == "T" || name == "t") && tensor.value.shape.size() <= 2)) {
      const Code product = m_use.whole.parent();
      const bool is_left = product.part(1) == m_use.whole;
      const std::string flag = is_left ? "a_trans" : "b_trans";
      if (product->is_call("matmul") && product.receiver().is_pypto() &&
          product->argument(-1, flag) == nullptr) {
        Change& change = m_changes.emplace_back(m_scene);
        change.advise(product.place(),
                      say("fixes.transpose_by_flag", {{"name", tensor.text}, {"flag", flag}}));
        change.replace(m_use.whole.extent(), tensor.text);
        change.wrap(product.arguments().back().extent(), "", ", " + flag + "=True");
      }
      add(fmt::format("{}({}, -2, -1)", api("pypto.transpose"), tensor.text), "");
    }
    std::vector<Value> order;
    for (const Argument& each : std::span(m_use.arguments).subspan(1)) {
      each.value.kind == Value::Kind::list ? void(order = each.value.items) : order.push_back(each.value);
    }
    std::vector<std::int64_t> wanted;
    for (const Value& axis : order) {
      wanted.push_back(
          axis.kind == Value::Kind::integer ? (axis.integer + std::ssize(order)) % std::ssize(order) : -1);
    }
    std::vector<std::int64_t> axes(wanted.size());
    std::iota(axes.begin(), axes.end(), 0);
    const bool is_order = name == "permute" || (name == "transpose" && m_use.arguments.size() != 3);
    if (!is_order || axes.size() < 2 || !std::ranges::is_permutation(axes, wanted)) {
      return;
    }
    std::string text = tensor.text;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      if (const auto from = std::ranges::find(axes, wanted[axis]); *from != axes[axis]) {
        text = fmt::format("{}({}, {}, {})", api("pypto.transpose"), text, axis, from - axes.begin());
        std::swap(axes[axis], *from);
      }
    }
    add(text, "");
  }

  /// What a parameter that torch does without has to be. Empty when nothing tells.
  std::string supplied(const std::string& parameter, const std::string& function,
                       const std::vector<Argument>& fitted) const {
    const Value first = fitted.empty() ? Value() : fitted[0].value;
    const std::vector<Destination> found = ends();
    if (parameter == "dim") {
      graph::Shape reduced = first.shape;
      std::fill_n(reduced.rbegin(), reduced.empty() ? 0 : 1, 1);
      const bool is_last =
          function == "softmax" || graph::element_count(reduced) == 1 ||
          std::ranges::any_of(found, [&](const Destination& end) {
            return end.is_whole && end.is_direct && !reduced.empty() && end.tensor.shape == reduced;
          });
      return is_last ? "-1" : "";
    }
    if (!parameter.ends_with("dtype")) {
      return "";
    }
    std::vector<std::string> choices = m_scene.chip.matmul_dtypes(first.dtype, "result");
    const auto end = std::ranges::find_if(found, [&](const Destination& each) {
      return each.keeps_dtype && each.is_direct && std::ranges::count(choices, each.tensor.dtype) > 0;
    });
    return api("pypto.DT_" + (end != found.end() ? end->tensor.dtype
                              : choices.empty()  ? "FP32"
                                                 : choices[0]));
  }

  /// Takes in what picks the values from torch's pair. False when the indices are wanted.
  bool drop_indices(std::optional<Code>& names) {
    const Code user = m_use.whole.parent();
    const std::string picked = user.text().substr(std::min(user.text().size(), m_use.whole.text().size()));
    if (user.part(0) == m_use.whole &&
        (user->kind == Expression::Kind::attribute || user->kind == Expression::Kind::subscript)) {
      m_replaced = picked == ".values" || picked == "[0]" ? user : m_replaced;
      return picked != ".indices" && picked != "[1]";
    }
    if (user->is_operation("=") && user.part(0)->kind == Expression::Kind::sequence) {
      names = user.part(0);
      return user.part(0)->parts.size() == 2 && user.part(0).part(1)->text.starts_with('_');
    }
    return true;
  }

  void try_function(const std::string& known) {
    const std::string function = known.substr(known.rfind('.') + 1);
    const bool as_method = m_use.is_method && has("Tensor." + function);
    const auto entry = m_scene.names.find(as_method ? "Tensor." + function : known);
    if (entry == m_scene.names.end() || (!entry->second && function != "tensor")) {
      return;
    }
    const Signature signature(function, entry->second.value_or(std::vector<std::string>{"shape", "dtype"}));
    auto fitted = signature.fit(m_scene, m_use.arguments);
    std::optional<Code> pair;
    const std::vector<std::string> pairs = idioms()["pairs"].strings();
    const bool reduces = is_listed("reductions", function);
    if (!fitted || (reduces && std::ranges::count(pairs, m_use.name) > 0 && !drop_indices(pair))) {
      return;
    }
    for (const std::string& parameter : signature.missing(*fitted)) {
      fitted->push_back({.keyword = parameter, .text = supplied(parameter, function, *fitted)});
    }
    if (std::ranges::count(*fitted, "", &Argument::text) > 0 ||
        (reduces && !fits(reduced_shape(*fitted), ends()))) {
      return;
    }
    const std::size_t count = m_changes.size();
    write_call(as_method ? m_use.arguments[0].code.operand() + "." + function : api(known),
               std::span(*fitted).subspan(as_method ? 1 : 0), function);
    if (pair && m_changes.size() > count) {
      m_changes.back().replace(pair->extent(), pair->part(0).text());
    }
    m_replaced = m_use.whole;
  }

  static graph::Shape reduced_shape(const std::vector<Argument>& fitted) {
    graph::Shape shape = fitted[0].value.shape;
    const auto axis = axis_index(fitted.size() > 1 ? &fitted[1].value : nullptr, shape.size());
    if (!axis) {
      return {};
    }
    shape[*axis] = 1;
    return shape;
  }

  /// A call that spans lines keeps its layout where its arguments keep their order.
  void write_call(const std::string& callee, std::span<const Argument> arguments,
                  const std::string& meaning) {
    std::vector<std::string> words;
    std::ranges::transform(arguments, std::back_inserter(words), &Argument::written);
    const std::string text = callee + "(" + join(words, ", ") + ")";
    if (m_replaced != m_use.whole || m_use.whole->kind != Expression::Kind::call || !m_assignment.empty() ||
        !std::ranges::equal(arguments, m_use.whole.arguments(), {}, &Argument::code)) {
      add(text, meaning);
      return;
    }
    Change change(m_scene);
    change.meaning = meaning;
    change.advise(m_use.whole.place(), say("fixes.write", {{"call", text}}));
    words.insert(words.begin(), callee);
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (const Code part = m_use.whole.part(index);
          replace_all(part.text(), " ", "") != replace_all(words[index], " ", "")) {
        change.replace(part.extent(), words[index]);
      }
    }
    if (!change.fix().edits.empty()) {
      m_changes.push_back(std::move(change));
    }
  }

  void try_recipe(const Yaml& recipe) {
    static const Pattern needed(R"(pypto\.\w+)");
    static const Pattern parameter(R"(([^(), ][^(),]*)[,)])");
    std::vector<std::string> words;
    for (const Match& match : parameter.search_all(recipe.key())) {
      words.push_back(match.str(1));
    }
    const Signature signature(m_use.name, words);
    const auto fitted = signature.fit(m_scene, m_use.arguments);
    if (!fitted || !signature.missing(*fitted).empty() ||
        !std::ranges::all_of(needed.search_all(recipe.str()),
                             [&](const Match& name) { return has(name.str(0)); })) {
      return;
    }
    const std::string pattern = replace_all(recipe.str(), "pypto.", m_scene.api("", m_file));
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != '{') {
        text += pattern[at];
        continue;
      }
      const std::size_t end = pattern.find('}', at);
      const std::string name = pattern.substr(at + 1, end - at - 1);
      const auto given = std::ranges::find(*fitted, name, &Argument::parameter);
      const std::string value = given != fitted->end() ? given->text
                                : name == "shape"      ? shape_of(m_scene, m_use.arguments[0].code)
                                                       : signature.default_of(name);
      const std::string_view before = trim(text);
      const bool stands_alone = before.empty() == (end + 1 == pattern.size()) &&
                                (before.empty() || (contains("([,=", before.substr(before.size() - 1)) &&
                                                    contains(")],", pattern.substr(end + 1, 1))));
      text += stands_alone ? value : as_operand(value);
      at = end;
    }
    add(text, "");
  }

  const Scene& m_scene;
  Use m_use;
  std::string m_file;
  Code m_replaced;           ///< The use, and what goes with it.
  std::string m_assignment;  ///< Before the new text.
  std::vector<Change> m_changes;
};

/// `pypto.float32`, `CastMode.RINT` or `pypto.jit`, wherever the file has it.
std::vector<Change> rename(const Scene& scene, const Code& attribute) {
  const std::string holder = holder_of(attribute.part(0));
  const std::string dtype = "pypto.DT_" + dtype_spelt(attribute->text);
  std::vector<Change> changes;
  if (scene.names.contains(holder + "." + attribute->text)) {
    return changes;
  }
  // A dtype that is one letter from another is another dtype.
  const bool is_dtype = scene.names.contains(dtype);
  for (const std::string& known :
       is_dtype ? std::vector{dtype} : names_like(scene, holder, attribute->text)) {
    const std::string text = scene.api(known.substr(known.find('.') + 1), attribute.place().file);
    if (!is_dtype && contains(known, ".DT_")) {
      continue;
    }
    Change& change = changes.emplace_back(rewriting(scene, attribute, text, known));
    for (const python::Statement& statement : attribute.script().statements()) {
      for (const Code& other : attribute.with(&statement.body).flattened()) {
        if (other->kind == Expression::Kind::attribute && other.text() == attribute.text()) {
          change.replace(other.extent(), text);
        }
      }
    }
  }
  return changes;
}

/// `x[None, :]`
std::vector<Change> unsqueeze_for_none(const Scene& scene, const Code& subscript) {
  const std::vector<Code> indices = subscript.arguments();
  std::string text = subscript.part(0).operand();
  bool counts_from_end = false;
  for (std::int64_t axis = 0; const Code& index : indices) {
    counts_from_end = counts_from_end || index->is_ellipsis();
    if (index.text() == "None") {
      text += fmt::format(".unsqueeze({})", counts_from_end ? axis - std::ssize(indices) : axis);
    } else if (index.text() != ":" && !index->is_ellipsis()) {
      return {};
    }
    ++axis;
  }
  const bool is_changed = text != subscript.part(0).operand() &&
                          (!counts_from_end || std::ranges::count(indices, "None", &Code::text) == 1);
  return is_changed ? std::vector{rewriting(scene, subscript, text)} : std::vector<Change>();
}

/// `assemble` with its three arguments in another order.
std::vector<Change> reorder_assemble(const Scene& scene, const Code& call) {
  std::vector<Code> tensors = call.arguments();
  const auto offsets = std::ranges::find(tensors, Value::Kind::list,
                                         [&](const Code& each) { return value_of(scene, each).kind; });
  if (tensors.size() != 3 || offsets == tensors.end() || offsets == tensors.begin() + 1) {
    return {};
  }
  const Code place = *offsets;
  tensors.erase(offsets);
  const auto is_given = [&](const Code& tensor) {
    return tensor->kind == Expression::Kind::name && value_of(scene, tensor).producer < 0;
  };
  if (is_given(tensors[0]) == is_given(tensors[1])) {
    return {};
  }
  const std::size_t target = is_given(tensors[0]) ? 0 : 1;
  return {rewriting(scene, call,
                    fmt::format("{}({}, {}, {})", call.part(0).text(), tensors[1 - target].text(),
                                place.text(), tensors[target].text()))};
}

/// What raised; outside a kernel call, what the message names on the failing line.
Code failing_use(const Scene& scene) {
  if (scene.is_live) {
    return Code::raising(scene);
  }
  const python::Statement* statement = scene.script.statement_at(scene.line);
  const std::vector<Code> parts =
      Code(scene.script, statement != nullptr ? &statement->body : nullptr).flattened();
  for (const Code& part : parts) {
    if (part->kind == Expression::Kind::attribute && part->text == scene.finding.fact("name")) {
      return part;
    }
  }
  // "Full(): incompatible function arguments" names C++'s function, and the traceback Python's.
  for (const Code& part : parts) {
    if (part->kind == Expression::Kind::attribute && part.is_pypto() &&
        std::ranges::count(scene.finding.traceback, part->text, &logs::PythonFrame::function) > 0) {
      return part;
    }
  }
  return {};
}

/// What the package has under that name, or near it.
Text what_there_is(const Scene& scene, const Use& use) {
  const std::string known = (use.is_method ? "Tensor" : use.holder) + "." + use.name;
  if (const auto entry = scene.names.find(known); entry != scene.names.end() && entry->second) {
    return say("fixes.has_signature", {{"name", known}, {"parameters", join(*entry->second, ", ")}});
  }
  return scene.names.contains(known) ? Text() : say("fixes.has_no_name", {{"name", known}});
}

std::optional<Solution> solve_call(const Scene& scene) {
  const Code code = failing_use(scene);
  // PyPTO's own checks raise RuntimeError, once the call itself was right.
  const bool is_pythons = !scene.call.failure || scene.call.failure->type != "RuntimeError";
  const auto use = is_pythons ? use_at(scene, code) : std::nullopt;
  std::vector<Change> changes;
  if (is_pythons && code->kind == Expression::Kind::subscript) {
    changes = unsqueeze_for_none(scene, code);
  } else if (use && code->is_call("assemble") && !use->is_method) {
    changes = reorder_assemble(scene, code);
  } else if (use) {
    changes = Translator(scene, *use).changes();
  }
  const bool is_bare_name =
      (code->kind == Expression::Kind::attribute && !scene.is_live) || (use && use->whole == code);
  if (changes.empty() && is_bare_name && code.is_pypto()) {
    changes = rename(scene, code);
  }
  if (changes.empty() && (!use || scene.finding.method.solver != "call")) {
    return std::nullopt;
  }
  Solution solution(scene);
  const Code shown = use ? use->whole : code;
  solution.state =
      sentences({say("fixes.rejected_use",
                     {{"line", shown->line}, {"code", shorten(shown.text(), k_max_name_bytes * 2)}}),
                 use ? what_there_is(scene, *use) : Text()});
  solution.blame(shown.place(), say("fixes.raises"));
  offer(solution, std::move(changes));
  return solution;
}

const Registration k_call_solver({.name = "call", .solve = solve_call, .examines_raise = true});

}  // namespace
}  // namespace ptodiag::analyse
