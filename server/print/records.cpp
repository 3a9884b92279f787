#include "print/records.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <cmath>

namespace ptodiag::print {
namespace {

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
  static const Pattern header(R"(^tensor (?:'(.*)'|data), range=\[(\d{1,15}), (\d{1,15})\))");
  static const Pattern shape(R"(^(.*?) ?shape=\[([-\d, ]+)\]$)");
  m_output.had_no_buffers = m_output.had_no_buffers || contains(record.text, "DumpAicoreLog: no buffers");
  const auto match = frame.search(record.text);
  if (!match || contains((*match)[3], "AICORE Print start!")) {
    return;
  }
  const int core = match->integer(1) + match->integer(2);
  const std::string_view text = trim(first_line((*match)[3]));
  const PrintedText printed{core,
                            {record.found_at, std::string(text.substr(0, text.find_last_not_of(" \"") + 1))}};
  Stream& stream = m_streams[record.rank + "/" + std::to_string(record.thread) + "/" + std::to_string(core)];
  if (const auto start = header.search(printed.line.text)) {
    const bool is_its_shape = stream.shape_name == (*start)[1] || stream.shape_name == "tensor";
    stream.tensor = m_output.tensors.size();
    m_output.tensors.push_back({.core = core,
                                .name = start->str(1),
                                .shape = is_its_shape ? std::exchange(stream.shape, {}) : "",
                                .begin = start->integer64(2),
                                .end = start->integer64(3),
                                .at = record.found_at});
  } else if (text.starts_with("[WARNING] ")) {
    m_output.warnings.push_back(printed);
  } else if (!read_element(printed.line.text, core, record.found_at, stream)) {
    if (const auto dimensions = shape.search(printed.line.text)) {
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
