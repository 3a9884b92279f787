#include "analyse/solvers/matmul_model.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ptodiag::analyse {
namespace {

using graph::Dtype;
using graph::Shape;
using Subject = MatmulCheck::Subject;
using Checks = std::vector<MatmulCheck>;

std::optional<bool> if_known(bool is_known, bool holds) {
  return is_known ? std::optional(holds) : std::nullopt;
}

std::string shown(std::int64_t value) {
  return comma_list({value});
}

std::string_view shown(Dtype dtype) {
  return dtype == Dtype::unknown ? "?" : name_of(dtype);
}

void check_shapes(const Matmul& matmul, Checks& checks) {
  const Shape& a = matmul.a.shape;
  const Shape& b = matmul.b.shape;
  bool agree = a.size() == b.size() && a.size() >= 2 && a.size() <= 4 &&
               std::ranges::count(a, 0) + std::ranges::count(b, 0) == 0;
  for (std::size_t axis = 0; agree && axis + 2 < a.size(); ++axis) {
    agree = a[axis] == b[axis] || std::min(a[axis], b[axis]) <= 1;
  }
  checks.push_back({Subject::ranks, say("matmul.ranks"),
                    fmt::format("A {}, B {}", matmul.a.shape_text(), matmul.b.shape_text()),
                    if_known(!a.empty() && !b.empty(), agree)});
  checks.push_back({Subject::k, say("matmul.k"),
                    fmt::format("K(A)={}{}, K(B)={}{}", shown(matmul.k_of_a),
                                matmul.a_trans.value_or(false) ? " (a_trans)" : "", shown(matmul.k_of_b),
                                matmul.b_trans.value_or(false) ? " (b_trans)" : ""),
                    if_known(std::min(matmul.k_of_a, matmul.k_of_b) >= 0, matmul.k_of_a == matmul.k_of_b)});

  constexpr std::int64_t k_max_nd_axis = 65535;
  for (const auto& [name, matrix] : {std::pair("A", matmul.a), std::pair("B", matmul.b)}) {
    const bool is_known = !matrix.shape.empty() && matrix.shape.back() >= 0 && matrix.dtype != Dtype::unknown;
    const bool allows_nz = matrix.dtype != Dtype::fp32 && matrix.dtype != Dtype::fp8_e5m2;
    checks.push_back({Subject::format, say(matrix.is_nz ? "matmul.nz" : "matmul.nd", {{"matrix", name}}),
                      fmt::format("{} {}", matrix.shape_text(), shown(matrix.dtype)),
                      if_known(is_known, matrix.is_nz ? allows_nz && padded_for_nz(matrix) == matrix.shape
                                                      : is_known && matrix.shape.back() <= k_max_nd_axis)});
  }
}

void check_dtypes(const Scene& scene, const Matmul& matmul, Checks& checks) {
  const Dtype input = matmul.a.dtype;
  const auto is_fp8 = [](Dtype dtype) { return dtype == Dtype::fp8_e4m3 || dtype == Dtype::fp8_e5m2; };
  const bool is_supported = !scene.chip.matmul_dtypes(name_of(input), "result").empty();
  checks.push_back(
      {Subject::inputs, say("matmul.inputs"), fmt::format("A {}, B {}", shown(input), shown(matmul.b.dtype)),
       if_known(input != Dtype::unknown && matmul.b.dtype != Dtype::unknown,
                is_supported && (input == matmul.b.dtype || (is_fp8(input) && is_fp8(matmul.b.dtype))))});

  const auto check_role = [&](Subject subject, std::string_view id, std::string_view role, Dtype dtype) {
    const std::vector<std::string> allowed = scene.chip.matmul_dtypes(name_of(input), role);
    checks.push_back(
        {subject, say(id, {{"allowed", is_supported ? join(allowed, "/") : "?"}}), std::string(shown(dtype)),
         if_known(is_supported && dtype != Dtype::unknown, std::ranges::count(allowed, name_of(dtype)) > 0)});
  };
  if (!matmul.has_scale) {
    check_role(Subject::result, "matmul.result", "result", matmul.result);
  }
  if (matmul.bias.given != nullptr) {
    check_role(Subject::bias_dtype, "matmul.bias_dtype", "bias", matmul.bias.dtype);
    const Shape& bias = matmul.bias.shape;
    const std::int64_t n = matmul.length(Matmul::n);
    checks.push_back({Subject::bias_shape, say("matmul.bias_shape"),
                      fmt::format("{}, N={}", matmul.bias.shape_text(), shown(n)),
                      if_known(!bias.empty() && std::ranges::min(bias) >= 0 && n >= 0,
                               bias.size() >= 2 && bias[bias.size() - 2] == 1 && bias.back() == n)});
  }
  if (matmul.splits_k) {
    const bool accumulates =
        matmul.result == Dtype::fp32 || matmul.result == Dtype::int32 || matmul.result == Dtype::unknown;
    checks.push_back({Subject::split_k, say("matmul.split_k"),
                      fmt::format("enable_split_k, {}{}{}{}", shown(matmul.result),
                                  matmul.bias.given != nullptr ? ", bias" : "",
                                  matmul.has_scale ? ", scale" : "", matmul.has_relu ? ", ReLU" : ""),
                      accumulates && matmul.bias.given == nullptr && !matmul.has_scale && !matmul.has_relu});
  }
}

void check_tile(const Scene& scene, const Matmul& matmul, Checks& checks) {
  TextArgs named_sizes;
  for (const auto& [axis, name] : {std::pair(Matmul::m, "m"), {Matmul::k, "k"}, {Matmul::n, "n"}}) {
    const Shape& sizes = matmul.tile.at(axis);
    const std::int64_t l0 = sizes[0];
    for (const int level : {0, 1}) {
      named_sizes[fmt::format("{}L{}", name, level)] =
          fmt::format("{}L{}={}", name, level, shown(sizes[level]));
    }
    const bool nests =
        l0 > 0 && std::ranges::all_of(sizes, [&](auto size) { return size > 0 && size % l0 == 0; });
    checks.push_back({Subject::tile, say("matmul.levels", {{"axis", name}}),
                      fmt::format("{0}L0={1}, {0}L1={2}", name, shown(l0),
                                  comma_list(Shape(sizes.begin() + 1, sizes.end()))),
                      if_known(std::ranges::min(sizes) >= 0, nests)});
    if (const std::int64_t step = matmul.alignment(axis); step > 1 && l0 != 0) {
      checks.push_back({Subject::tile, say("matmul.aligned", {{"axis", name}, {"step", step}}),
                        fmt::format("{}L0={}", name, shown(l0)), if_known(l0 > 0, l0 % step == 0)});
    }
  }
  for (const auto& [memory, content] : {std::pair("L0A", "{mL0} x {kL0}"),
                                        {"L0B", "{kL0} x {nL0}"},
                                        {"L0C", "{mL0} x {nL0}"},
                                        {"L1", "({mL1} + {nL1}) x {kL1}"},
                                        {"BT", "{nL0}"}}) {
    const std::int64_t bytes = matmul.bytes_in(memory);
    const std::int64_t limit = scene.capacity(memory);
    if (bytes > 0) {
      checks.push_back(
          {Subject::tile, say("matmul.fits", {{"content", fill(content, named_sizes)}, {"memory", memory}}),
           fmt::format("{} B {} {} B", bytes, bytes <= limit ? "<=" : ">", limit), bytes <= limit});
    }
  }
}

}  // namespace

std::vector<MatmulCheck> check_matmul(const Scene& scene, const Matmul& matmul) {
  Checks checks;
  check_shapes(matmul, checks);
  check_dtypes(scene, matmul, checks);
  check_tile(scene, matmul, checks);
  return checks;
}

}  // namespace ptodiag::analyse
