#include "logs/message.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {
namespace {

constexpr std::size_t k_max_text_bytes = 6000;
constexpr std::size_t k_max_frames = 64;

/// Of a long text, the start and then the lines that look like errors: a compiler may warn for pages first.
std::string abridge(std::string_view text) {
  if (text.size() <= k_max_text_bytes) {
    return std::string(text);
  }
  constexpr std::size_t k_max_error_bytes = k_max_text_bytes / 3;
  std::string errors;
  for (const std::string_view line :
       split_lines(text.substr(text.rfind('\n', k_max_text_bytes - k_max_error_bytes) + 1))) {
    if (line.data() != text.data() && errors.size() < k_max_error_bytes && looks_like_error(line)) {
      errors.append("\n").append(line);
    }
  }
  errors = shorten(errors, k_max_error_bytes);
  return shorten(text, k_max_text_bytes - (errors.empty() ? 0 : k_max_error_bytes)) + errors;
}

/// Removes a match of `pattern`, which is anchored, from the front of `body`.
std::optional<Match> take(std::string_view& body, const Pattern& pattern) {
  auto match = pattern.search(body);
  if (match) {
    body.remove_prefix((*match)[0].size());
  }
  return match;
}

/// An exception wraps the message in layers, each of which may bring a code. The innermost is the real one.
std::string_view read_prefixes(std::string_view body, Record& record) {
  static const Pattern wrapper(R"(\AFailed to (?:compile|call JIT|parse) function '[^']*'\.\s*\n)");
  static const Pattern code(
      R"(\A\s*(?:(?:ASSERT|CHECK) FAILED: |Caught exception: '?|.*C\+\+ exception with description "|\w+Error: |\w+ )*Err[Cc]ode: (F[0-9A-F]{5}))"
      R"((?:, (?:Failed to parse kernel function '\w+': )?(?:\w+\.)*(\w+): |[!,]? ?(?:Enum: (?:npu::tile_fwk::)?([\w:]+)\.?)?\s*))");
  static const Pattern tag(R"(\A\[(\w+)(?:\.(\w+)\]|\]\[(\w+)\](?:\[[A-Z]+\])?): ?)");
  for (bool is_wrapped = true; is_wrapped;) {
    is_wrapped = take(body, wrapper).has_value();
    if (const auto match = take(body, code)) {
      record.code = match->str(1);
      record.exception = (*match)[2].empty() ? record.exception : match->str(2);
      record.code_name = match->str(3);
      is_wrapped = true;
    }
  }
  static const Pattern bare_code(R"(\A(F[0-9A-F]{5})\s*\z)");
  if (const auto match = take(body, bare_code)) {
    record.code = match->str(1);
  }
  if (const auto match = take(body, tag)) {
    record.tag = match->str(1) + "." + match->str(2) + match->str(3);
  }
  return body;
}

/// Moves the frames among `body`'s lines to `record`, and returns the other lines.
std::string read_frames(std::string_view body, Record& record) {
  static const Pattern filler(
      R"(\A(?:location: :-1:-1|<(?:function|class|bound method|built-in) .*>|\.\.\.|\s*[~^]+)\s*\z)");
  std::string rest;
  bool expects_code = false;
  for (const std::string_view line : split_lines(body)) {
    const bool is_code = std::exchange(expects_code, false) && line.starts_with("    ");
    if (auto frame = read_frame(line)) {
      if (record.backtrace.size() < k_max_frames) {
        record.backtrace.push_back(std::move(*frame));
      }
    } else if (auto python = read_python_frame(line)) {
      record.traceback.push_back(std::move(*python));
      expects_code = true;
    } else if (is_code) {
      record.traceback.back().code = trim(line);
    } else if (record.backtrace.empty() && !filler.found_in(line)) {
      rest.append(trim_end(line)).append("\n");
    }
  }
  return rest;
}

}  // namespace

std::optional<Frame> read_frame(std::string_view line) {
  static const Pattern frame(
      R"(\A\s*(?:\S*/)?([^\s/(]+)\((.*?)(?:\+(0x[0-9a-f]+|0))?\) ?\[0x[0-9a-f]+\]'?\s*\z)");
  const auto match = contains(line, "[0x") ? frame.search(line) : std::nullopt;
  if (!match) {
    return std::nullopt;
  }
  return Frame{.library = match->str(1), .function = shorten((*match)[2], 600), .offset = match->str(3)};
}

std::optional<PythonFrame> read_python_frame(std::string_view line) {
  static const Pattern frame(R"re(\A\s*File "([^"]+)", line (\d+)(?:,? in ?(\S*))?)re");
  const auto match = frame.search(line);
  if (!match) {
    return std::nullopt;
  }
  return PythonFrame{.place = {match->str(1), match->integer(2)}, .function = match->str(3)};
}

void read_message(std::string_view body, Record& record) {
  static const Pattern site(R"(,? ?\bfunc ([^\s,]+), file ([^\s,]+), line (\d+))");
  const bool is_quoted = body.starts_with("Caught exception: '");
  std::string message = read_frames(read_prefixes(body, record), record);
  if (const auto match = site.search(message)) {
    record.site_function = match->str(1);
    record.site = {match->str(2), match->integer(3)};
    message.erase(static_cast<std::size_t>((*match)[0].data() - message.data()), (*match)[0].size());
  }
  std::string_view text = trim(message);
  text.remove_suffix(is_quoted && !record.code.empty() && text.ends_with('\'') ? 1 : 0);
  record.message = abridge(text);
}

Record to_record(const Entry& entry, const fs::path& file) {
  Record record{.level = looks_like_error(entry.text) ? Level::error : Level::info,
                .found_at = {file.string(), entry.line},
                .offset = entry.offset,
                .rank = entry.rank,
                .text = abridge(trim_end(entry.text))};
  read_message(read_header(entry.text, record), record);
  return record;
}

Record logged_error(const Entry& entry, const fs::path& file) {
  Record record = to_record(entry, file);
  if (record.site.base_name() == "error.h") {
    // The signal and terminate handlers log from there, which says nothing about where the fault was.
    record.site = {};
    record.origin = record.code.empty() ? Origin::crash : Origin::log;
  } else if (record.site.base_name() == "error.cpp" && record.site_function.empty()) {
    record.site = {};  // Every assertion logs from there, and this one has lost the line with its own site.
  }
  return record;
}

}  // namespace ptodiag::logs
