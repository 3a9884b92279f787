#include "print/records.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cmath>

namespace ptodiag::print {
namespace {

/// A line of 512 bytes, less its terminator and a last line break.
constexpr std::size_t k_max_record_bytes = 510;

void count(double value, PrintedTensor& tensor) {
  if (std::isnan(value)) {
    ++tensor.nans;
  } else if (std::isinf(value)) {
    ++tensor.infinities;
  } else {
    tensor.lowest = std::min(tensor.lowest.value_or(value), value);
    tensor.highest = std::max(tensor.highest.value_or(value), value);
  }
}

}  // namespace

bool PrintReader::read_element(std::string_view text, int core, const Place& at, Stream& stream) {
  // Up to 0.2.0 an element is a bare number.
  static const Pattern element(R"(^(?:(.*)\[(\d{1,15})\] )?(\S+)$)");
  const auto match = element.search(text);
  const auto value = match ? parse_double((*match)[3]) : std::nullopt;
  if (!match || !value) {
    return false;
  }
  const bool is_named = !(*match)[2].empty();
  const PrintedTensor* open = stream.tensor ? &m_output.tensors[*stream.tensor] : nullptr;
  if (!is_named && (open == nullptr || open->lost() == 0)) {
    return false;
  }
  if (is_named && (open == nullptr || open->name != (*match)[1])) {
    // Its header was cut from the text.
    stream.tensor = m_output.tensors.size();
    m_output.tensors.push_back({.core = core, .name = match->str(1), .begin = match->integer64(2), .at = at});
  }
  PrintedTensor& tensor = m_output.tensors[stream.tensor.value_or(0)];
  const std::int64_t index = is_named ? match->integer64(2) : tensor.begin + std::ssize(tensor.elements);
  tensor.elements.push_back({index, match->str(3)});
  tensor.end = std::max(tensor.end, index + 1);
  count(*value, tensor);
  return true;
}

void PrintReader::read(const logs::Record& record) {
  static const Pattern frame(
      R"re((?s)(?:\[AICORE\]:? ?\[Core-(\d+)\]\(time:\d+\)|DumpAicoreLog "?core-(\d+)) (.*?)[\s"]*$)re");
  m_output.had_no_buffers = m_output.had_no_buffers || contains(record.text, "DumpAicoreLog: no buffers");
  const auto match = frame.search(record.text);
  if (!match || contains((*match)[3], "AICORE Print start!")) {
    return;
  }
  const int core = match->integer(1) + match->integer(2);
  Stream& stream = m_streams[record.rank + "/" + std::to_string(record.thread) + "/" + std::to_string(core)];
  // On master a tensor is one record, with a line for each element, which the host cuts at any byte.
  std::vector<std::string_view> lines = split_lines((*match)[3]);
  if (lines.size() > 1 && (*match)[3].size() >= k_max_record_bytes) {
    lines.pop_back();
  }
  for (Place at = record.found_at; const std::string_view line : lines) {
    const std::string_view text = trim(line.substr(0, line.find_last_not_of(" \"") + 1));
    // What follows a print of one line in a console is somebody else's.
    if (at == record.found_at) {
      read_line({core, {at, std::string(text)}}, stream);
    } else if (!read_element(text, core, at, stream)) {
      break;
    }
    ++at.line;
  }
}

void PrintReader::read_line(const PrintedText& printed, Stream& stream) {
  static const Pattern header(R"(^tensor (?:'(.*)'|data), range=\[(\d{1,15}), (\d{1,15})\))");
  static const Pattern shape(R"(^(.*?) ?shape=\[([-\d, ]+)\]$)");
  const int core = printed.core;
  const std::string& text = printed.line.text;
  if (const auto start = header.search(text)) {
    const bool is_its_shape = stream.shape_name == (*start)[1] || stream.shape_name == "tensor";
    stream.tensor = m_output.tensors.size();
    m_output.tensors.push_back({.core = core,
                                .name = start->str(1),
                                .shape = is_its_shape ? std::exchange(stream.shape, {}) : "",
                                .begin = start->integer64(2),
                                .end = start->integer64(3),
                                .at = printed.line.at});
  } else if (text.starts_with("[WARNING] ")) {
    m_output.warnings.push_back(printed);
  } else if (!read_element(text, core, printed.line.at, stream)) {
    if (const auto dimensions = shape.search(text)) {
      stream.shape_name = dimensions->str(1);
      stream.shape = dimensions->str(2);
    }
    m_output.texts.push_back(printed);
  }
}

Result<PrintOutput> read_print_output(const logs::RunFiles& files, const Context& context) {
  PrintReader reader;
  TRY(logs::read_records(
      files, {"DumpAicoreLog", "[Core-"}, [&](const logs::Record& record) { reader.read(record); }, context));
  return std::move(reader).finish();
}

}  // namespace ptodiag::print
