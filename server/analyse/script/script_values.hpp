#pragma once

#include "analyse/script/operations.hpp"
#include "graph/types.hpp"
#include "python/script.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ptodiag::analyse {

using python::Expression;

/// A length that the script does not tell.
constexpr std::int64_t k_unknown = -1;

/// The kind of core that computes an expression.
enum class Core { none, vector, cube };

/// What a script tells about a tensor.
struct TensorValue {
  graph::Shape shape;  ///< Empty when even the rank is unknown.
  graph::Dtype dtype = graph::Dtype::unknown;
  bool is_nz = false;
  bool is_dynamic = false;  ///< Its annotation declares a dynamic axis.
  Core core = Core::none;   ///< For this very expression: a name computes nothing.
  int line = 0;             ///< Where it got its shape.

  /// "[64, ?]"
  std::string shape_text() const;
};

/// Works out numbers, dtypes and tensor shapes from a script's text. What it cannot be sure of is unknown.
/// Each function takes null, as for an argument that was left out.
class Values {
public:
  explicit Values(const python::Script& script) : m_script(script) {}

  /// Follows names to what was assigned to them.
  const Expression* resolved(const Expression* expression) const;

  std::optional<std::int64_t> integer(const Expression* expression) const;
  /// A list or tuple, with k_unknown for the items that are not known; empty for anything else.
  graph::Shape integers(const Expression* expression) const;
  /// A call's arguments, as integers().
  graph::Shape integer_arguments(const Expression& call) const;
  /// False when left out.
  std::optional<bool> flag(const Expression* expression) const;
  graph::Dtype dtype(const Expression* expression) const;
  /// Nothing unless it is known to be a tensor.
  std::optional<TensorValue> tensor(const Expression* expression) const;
  /// As tensor(), with every property unknown in place of nothing.
  TensorValue described(const Expression* expression) const {
    return tensor(expression).value_or(TensorValue());
  }

  /// The tensors among an operation's operands or a call's arguments; a method's object is the first.
  std::vector<const Expression*> tensor_operands(const Expression& expression) const;

  /// As Expression::argument(), counting `x.f(a)` as `pypto.f(x, a)`.
  const Expression* argument(const Expression& call, int position, std::string_view keyword) const;
  /// A and B of an expression that is_matmul().
  std::pair<const Expression*, const Expression*> matrices(const Expression& matmul) const;

private:
  /// Evaluates each expression once, and gives up on chains of definitions that would exhaust the stack.
  template <typename T, typename Compute>
  std::optional<T> remembered(std::map<const Expression*, std::optional<T>>& known,
                              const Expression* expression, Compute compute) const;

  std::optional<std::int64_t> compute_integer(const Expression& expression) const;
  std::optional<TensorValue> compute_tensor(const Expression& expression) const;
  std::optional<TensorValue> created(const Expression& call) const;
  std::optional<TensorValue> called(const Expression& call) const;
  TensorValue broadcast(const Expression& expression) const;
  TensorValue sliced(const TensorValue& whole, const Expression& subscript) const;
  TensorValue product(const Expression& matmul) const;

  const python::Script& m_script;
  mutable std::map<const Expression*, std::optional<std::int64_t>> m_integers;
  mutable std::map<const Expression*, std::optional<TensorValue>> m_tensors;
  mutable int m_depth = 0;
};

/// Whether it is a call of matmul or scaled_mm, or `a @ b`.
bool is_matmul(const Expression& expression);

/// "64, 128"
std::string comma_list(const graph::Shape& values);

}  // namespace ptodiag::analyse
