#pragma once

#include <span>

namespace ptodiag {

/// The character of each two-byte GBK code: a row for each first byte from 0x81 to 0xFE, with a column for
/// each second byte from 0x40 to 0xFE but 0x7F. cmake/GbkTable.cmake generates it.
std::span<const char32_t> gbk_table();

}  // namespace ptodiag
