#pragma once

#include "logs/record.hpp"
#include "support/context.hpp"
#include "support/files.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace ptodiag::logs {

/// Returns whether to go on.
using RecordVisitor = std::function<bool(Record&&)>;

/// Streams the records of a log or console file that contain one of `needles` (each of two bytes or more), in
/// file order. With no needles, streams every record. A logger's record comes with its continuation lines;
/// any other line is a record of its own, with Origin::console. Their `text` is whole. A file that cannot be
/// read has none; the digest notes it.
Result<> scan(const fs::path& file, const std::vector<std::string_view>& needles, const RecordVisitor& visit,
              const Context& context);

}  // namespace ptodiag::logs
