#pragma once

#include "logs/entry.hpp"
#include "logs/record.hpp"

#include <optional>
#include <string_view>

namespace ptodiag::logs {

/// Takes a message apart into `record`: its code, tag, raising site, backtrace, trailing Python frames, and
/// what remains. It reads the forms of every PyPTO release, in logs and in exceptions.
void read_message(std::string_view body, Record& record);

/// The entry with its header and message read.
Record to_record(const Entry& entry, const fs::path& file);

/// The same for a logger's error, without the site when that is only a handler's.
Record logged_error(const Entry& entry, const fs::path& file);

/// "libx.so(f(int)+0x1c) [0x7f...]"
std::optional<Frame> read_frame(std::string_view line);

/// `File "kernel.py", line 12, in main`
std::optional<PythonFrame> read_python_frame(std::string_view line);

}  // namespace ptodiag::logs
