#pragma once

#include "logs/log_lines.hpp"
#include "support/text.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ptodiag::print {

/// What one print call showed of a tensor, on one core.
struct PrintedTensor {
  struct Element {
    std::int64_t index = 0;
    std::string value;  ///< As printed: a 64-bit integer does not fit a double.
  };

  int core = 0;
  std::string name;
  std::string shape;       ///< "64,512", from the AiCorePrintShape before it.
  std::int64_t begin = 0;  ///< The call asked for [begin, end).
  std::int64_t end = 0;
  std::vector<Element> elements;
  Place at;

  std::optional<double> lowest;  ///< Of the finite values.
  std::optional<double> highest;
  int nans = 0;
  int infinities = 0;

  std::int64_t lost() const { return std::max<std::int64_t>(end - begin - std::ssize(elements), 0); }
};

/// Any other record: AiCoreLogF's text, a shape, a warning.
struct PrintedText {
  int core = 0;
  logs::LogLine line;  ///< The record alone, without the logger's header.
};

struct PrintOutput {
  std::vector<PrintedTensor> tensors;
  std::vector<PrintedText> texts;
  std::vector<PrintedText> warnings;  ///< Overflow and staging.
  bool had_no_buffers = false;        ///< The host says that it set up none.

  bool empty() const { return tensors.empty() && texts.empty() && warnings.empty(); }
};

/// Reads records from the device's log (up to v9.1.0) and from the host's (later).
class PrintReader {
public:
  void read(const logs::Record& record);
  PrintOutput finish() && { return std::move(m_output); }

private:
  /// Cores interleave, and each process has its own.
  struct Stream {
    std::optional<std::size_t> tensor;  ///< The one that is being printed.
    std::string shape_name;
    std::string shape;
  };
  void read_line(const PrintedText& printed, Stream& stream);
  bool read_element(std::string_view text, int core, const Place& at, Stream& stream);

  PrintOutput m_output;
  std::map<std::string, Stream> m_streams;
};

Result<PrintOutput> read_print_output(const logs::RunFiles& files, const Context& context);

}  // namespace ptodiag::print
