#include "analyse/solvers/matmul_repairs.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using graph::Shape;

/// One way to multiply the two operands.
struct Product {
  bool is_exchanged = false;
  bool a_trans = false;  ///< Of the operand that then comes first.
  bool b_trans = false;
  Shape shape;  ///< Its last two axes.
};

/// Those whose K agree: first those that change one flag, then both, then the order too.
std::vector<Product> possible_products(const Matmul& matmul) {
  std::vector<Product> products;
  const bool may_exchange = matmul.call != nullptr && matmul.call->name == "matmul" &&
                            matmul.call->arguments[0].name != "self" && matmul.bias.given == nullptr &&
                            !matmul.has_scale;
  for (const bool is_exchanged : {false, true}) {
    const Shape& a = (is_exchanged ? matmul.b : matmul.a).shape;
    const Shape& b = (is_exchanged ? matmul.a : matmul.b).shape;
    if (a.size() < 2 || b.size() < 2 || (is_exchanged && !may_exchange)) {
      break;
    }
    for (const auto& [flips_a, flips_b] :
         {std::pair(false, false), {false, true}, {true, false}, {true, true}}) {
      const bool a_trans = matmul.a_trans.value_or(false) != flips_a;
      const bool b_trans = matmul.b_trans.value_or(false) != flips_b;
      const auto axis = [](const Shape& shape, bool is_last) {
        return shape[shape.size() - (is_last ? 1 : 2)];
      };
      if (axis(a, !a_trans) == axis(b, b_trans) && axis(b, b_trans) > 0) {
        products.push_back({is_exchanged, a_trans, b_trans, {axis(a, a_trans), axis(b, !b_trans)}});
      }
    }
  }
  return products;
}

bool suits(const Product& product, const Shape& declared) {
  return declared.size() >= 2 && std::equal(product.shape.begin(), product.shape.end(), declared.end() - 2,
                                            [](auto length, auto wanted) {
                                              return length == wanted || std::min(length, wanted) < 0;
                                            });
}

/// Keeps those that give the shape of the destination; without one, of any other parameter, if some do.
void keep_declared(const Scene& scene, const Matmul& matmul, std::vector<Product>& products) {
  if (const Value* destination = destination_of(scene, matmul);
      destination != nullptr && !destination->shape.empty()) {
    std::erase_if(products, [&](const Product& product) { return !suits(product, destination->shape); });
    return;
  }
  const auto is_declared = [&](const Product& product) {
    return std::ranges::any_of(scene.call.parameters, [&](const python::Parameter& parameter) {
      const auto is = [&](const Matrix& matrix) {
        return matrix.given != nullptr && scene.parameter_of(*matrix.given) == &parameter;
      };
      return !is(matmul.a) && !is(matmul.b) &&
             suits(product, (scene.is_live ? parameter.given : parameter.declared).shape);
    });
  };
  const bool is_any_declared = std::ranges::any_of(products, is_declared);
  std::erase_if(products, [&](const Product& product) {
    return is_any_declared ? !is_declared(product) : product.is_exchanged;
  });
}

/// A flag that changes nothing but the K of a square operand, or an exchange, counts only if nothing less
/// will do.
void keep_nearest(const Matmul& matmul, std::vector<Product>& products) {
  const auto distance = [&](const Product& product) {
    return (product.is_exchanged ? 4 : 0) + (product.a_trans != matmul.a_trans.value_or(false) ? 1 : 0) +
           (product.b_trans != matmul.b_trans.value_or(false) ? 1 : 0);
  };
  const int least = products.empty() ? 0 : distance(std::ranges::min(products, {}, distance));
  std::erase_if(products, [&](const Product& product) { return distance(product) > least; });
}

void write_product(const Scene& scene, const Matmul& matmul, const Product& product, Change& change) {
  const auto name = [&](const Matrix& matrix, const char* otherwise) {
    return matrix.given != nullptr ? shorten(scene.text(*matrix.given), 40) : otherwise;
  };
  const std::string a = name(product.is_exchanged ? matmul.b : matmul.a, "A");
  const std::string b = name(product.is_exchanged ? matmul.a : matmul.b, "B");
  change.meaning = fmt::format("{}{} @ {}{}", a, product.a_trans ? ".T" : "", b, product.b_trans ? ".T" : "");
  const Step* call = matmul.call;
  if (product.is_exchanged) {
    change.advise(
        call->at.place(),
        say("matmul.exchange", {{"call", change.meaning}, {"shape", "[" + comma_list(product.shape) + "]"}}));
    for (const auto& [from, to] :
         {std::pair(matmul.a.given, matmul.b.given), {matmul.b.given, matmul.a.given}}) {
      change.replace(from->origin.empty() ? Extent() : from->origin[0], scene.text(*to));
    }
  }
  std::string flags;
  const bool is_operator = call != nullptr && call->argument("other") != nullptr;
  for (const auto& [keyword, was, is] : {std::tuple("a_trans", matmul.a_trans, product.a_trans),
                                         {"b_trans", matmul.b_trans, product.b_trans}}) {
    if (is != was.value_or(false)) {
      const char* value = is ? "True" : "False";
      change.advise(place_of(call), say("matmul.transpose", {{"keyword", keyword}, {"value", value}}));
      flags += fmt::format(", {}={}", keyword, value);
      if (call != nullptr && !is_operator) {
        change.set_argument(*call, keyword, value);
      }
    }
  }
  if (is_operator && matmul.b.dtype != graph::Dtype::unknown) {
    const graph::Dtype result = matmul.b.dtype == graph::Dtype::int8 ? graph::Dtype::int32 : matmul.b.dtype;
    change.replace(call->at, fmt::format("{}({}, {}, {}{})", scene.api("matmul", call->at.file),
                                         scene.text(*matmul.a.given), scene.text(*matmul.b.given),
                                         scene.api(result, call->at.file), flags));
  }
}

}  // namespace

const Value* destination_of(const Scene& scene, const Matmul& matmul) {
  if (matmul.call == nullptr) {
    return nullptr;
  }
  // The write comes after the failure, so only the statement's text shows it.
  static const Pattern write(R"(\A(\w+)(?:\[:\]\s*=|\.move\()\s*\z)");
  const Extent& statement = matmul.call->statement;
  const Extent& at = matmul.call->at;
  const std::string head =
      scene.sources.text({at.file, statement.line, statement.column, at.line, at.column, ""});
  const std::string tail =
      scene.sources.text({at.file, at.end_line, at.end_column, statement.end_line, statement.end_column, ""});
  const auto match = write.search(head);
  const auto parameter =
      std::ranges::find(scene.call.parameters, match ? match->str(1) : "", &python::Parameter::name);
  const std::string_view rest = trim(split(tail, '#')[0]);
  if (parameter == scene.call.parameters.end() || (!rest.empty() && rest != ")")) {
    return nullptr;
  }
  return scene.is_live ? &parameter->given : &parameter->declared;
}

void match_k(const Scene& scene, const Matmul& matmul, Solution& solution) {
  std::vector<Product> products = possible_products(matmul);
  keep_declared(scene, matmul, products);
  keep_nearest(matmul, products);
  for (const Product& product : products) {
    write_product(scene, matmul, product,
                  &product == products.data() ? solution : solution.alternatives.emplace_back(scene));
  }
  if (products.empty()) {
    solution.advise(place_of(matmul.call),
                    say("matmul.same_k", {{"a", matmul.k_of_a}, {"b", matmul.k_of_b}}));
  }
  solution.blame(place_of(matmul.call), say("matmul.multiplies"));
  blame_matrix(scene, matmul.a, "matmul.gives_shape", "A", solution);
  blame_matrix(scene, matmul.b, "matmul.gives_shape", "B", solution);
}

}  // namespace ptodiag::analyse
