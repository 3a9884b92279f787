#pragma once

#include "support/enums.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::graph {

/// Numbered as in the dumps. name_of() gives PyPTO's spelling without "DT_".
enum class Dtype {
  // clang-format off
  int4, int8, int16, int32, int64, fp8, fp16, fp32, bf16, hf4, hf8, uint8, uint16, uint32, uint64, boolean,
  fp64, fp8_e4m3, fp8_e5m2, fp8_e8m0, fp4_e2m1_x2, fp4_e1m2_x2, fp4_e2m1, fp4_e1m2, unknown,
  // clang-format on
};
constexpr auto enum_names(Dtype) {
  return names("INT4", "INT8", "INT16", "INT32", "INT64", "FP8", "FP16", "FP32", "BF16", "HF4", "HF8",
               "UINT8", "UINT16", "UINT32", "UINT64", "BOOL", "DOUBLE", "FP8E4M3", "FP8E5M2", "FP8E8M0",
               "FP4_E2M1X2", "FP4_E1M2X2", "FP4_E2M1", "FP4_E1M2", "UNKNOWN");
}

/// Of one element; 0 for an unknown type.
int bits_of(Dtype dtype);

/// In one 32-byte block, the unit of alignment on a core. Nothing for an unknown type.
std::optional<std::int64_t> elements_per_block(Dtype dtype);

/// Numbered as in the dumps. name_of() gives PyPTO's spelling without "MEM_".
enum class Memory {
  // clang-format off
  ub, l1, l0a, l0b, l0c, fix, fix_quant_pre, fix_relu_pre, fix_relu_post, fix_quant_post, fix_elt_antiq,
  fix_mte2_antiq, bt, l2, l3, ddr, host1, far1, far2, workspace, vector_reg, l0a_mx, l0b_mx, unknown,
  // clang-format on
};
constexpr auto enum_names(Memory) {
  return names("UB", "L1", "L0A", "L0B", "L0C", "FIX", "FIX_QUANT_PRE", "FIX_RELU_PRE", "FIX_RELU_POST",
               "FIX_QUANT_POST", "FIX_ELT_ANTIQ", "FIX_MTE2_ANTIQ", "BT", "L2", "L3", "DEVICE_DDR", "HOST1",
               "FAR1", "FAR2", "WORKSPACE", "VECTOR_REG", "L0AMX", "L0BMX", "UNKNOWN");
}

/// Whether it is one of a core's own buffers, which the compiler allocates.
bool is_on_chip(Memory memory);

/// One number an axis. In a shape, -1 is a size that is known only at run time.
using Shape = std::vector<std::int64_t>;

/// One expression an axis: "16", "sym_22_dim_0", "(i*16)".
using Extents = std::vector<std::string>;

/// Nothing unless every expression is a number.
std::optional<Shape> as_numbers(const Extents& values);

/// "16x128"
std::string shape_text(const Shape& shape);

/// "[16,0]"
std::string list_text(const Shape& values);
std::string list_text(const std::vector<int>& values);
std::string list_text(const Extents& values);

/// 0 when a size or the type is unknown. Saturates instead of overflowing.
std::int64_t bytes_of(const Shape& shape, Dtype dtype);

/// 0 when a size is unknown. Saturates instead of overflowing.
std::int64_t element_count(const Shape& shape);

/// `length` rounded up to a multiple of the positive `step`. An unknown length stays unknown.
std::int64_t padded_to(std::int64_t length, std::int64_t step);

}  // namespace ptodiag::graph
