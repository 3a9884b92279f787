#include "logs/line.hpp"

#include "logs/prefix.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {
namespace {

/// What a browser makes of indentation.
constexpr std::string_view k_no_break_space = "\xC2\xA0";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

std::optional<Level> level_of_letter(char letter) {
  const std::size_t index = std::string_view("DIWE").find(letter == 'F' ? 'E' : letter);
  return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<Level>(index));
}

}  // namespace

Line clean_line(std::string_view raw) {
  constexpr int k_max_prefixes = 6;
  // A progress bar returns to the start of its line, and the next message is written over it.
  Line line{.text = printable(raw.substr(trim_end(raw).rfind('\r') + 1))};
  if (contains(line.text, k_no_break_space)) {
    line.text = replace_all(line.text, k_no_break_space, " ");
  }
  for (int i = 0; i < k_max_prefixes && !header_level(line.text); ++i) {
    Prefix prefix = read_prefix(line.text);
    if (prefix.length == 0) {
      break;
    }
    line.text.erase(0, prefix.length);
    // A rank says more than the container or the worker that it runs in.
    if (line.rank.empty() || (!is_digit(line.rank.front()) && parse_integer(prefix.rank))) {
      line.rank = std::move(prefix.rank);
    }
  }
  if (trim_end(line.text).empty()) {
    line.text.clear();
  }
  return line;
}

std::optional<Level> header_level(std::string_view line) {
  // "2026-03-16 10:02:24.711 E | ...", from old releases and the Python side.
  constexpr std::size_t k_letter = 24;
  if (line.size() > k_letter + 2 && is_digit(line[0]) && line[4] == '-' &&
      line.substr(k_letter + 1, 2) == " |") {
    return level_of_letter(line[k_letter]);
  }
  // "[ERROR] PYPTO(123):2026-..." and "[INFO] RUNTIME(123,python):2026-...".
  const std::string_view head = line.substr(0, 80);
  const std::size_t close = head.find("] ");
  const std::size_t open = head.find('(');
  const std::size_t time = head.find("):");
  const bool is_header = head.starts_with('[') && close < 10 && open > close && open < close + 24 &&
                         open < time && time != std::string_view::npos && time + 2 < head.size() &&
                         is_digit(head[open + 1]) && is_digit(head[time + 2]);
  if (!is_header) {
    return std::nullopt;
  }
  return head.starts_with("[EVENT") ? Level::info : level_of_letter(head[1]);
}

std::string_view read_header(std::string_view text, Record& record) {
  static const Pattern header(
      R"(\A(?:\[[A-Z ]+\] (\w+)\((\d+)[^)]*\):)?(\d{4}-\d\d-\d\d)[ -]([\d:.]+) (?:[DIWEF] \| ?)?)"
      R"((?:\[([^\s\]:]+):(\d+)\])?(?:\[([A-Z_]+)\])?(?::|\[tid:\d+\] |\d+ )?)");
  const auto level = header_level(text);
  const auto match = level ? header.search(text.substr(0, 300)) : std::nullopt;
  if (!match) {
    return text;
  }
  record.origin = Origin::log;
  record.level = *level;
  record.logger = (*match)[1].empty() ? "PYPTO" : match->str(1);
  record.thread = match->integer(2);
  record.time = match->str(3) + " " + match->str(4);
  record.site = {match->str(5), match->integer(6)};
  record.module = match->str(7);
  return text.substr((*match)[0].size());
}

std::uint64_t signature_of(std::string_view text) {
  std::uint64_t hash = 0;
  bool is_in_number = false;
  for (const char c : text) {
    is_in_number = is_digit(c) || (is_in_number && (c == 'x' || (c >= 'a' && c <= 'f')));
    hash = is_in_number ? hash : hash * 131 + static_cast<unsigned char>(c);
  }
  return hash;
}

bool looks_like_error(std::string_view line) {
  static const Pattern pattern(
      R"(\berror:|\[E(?:rror|RROR)\]|\*\*\* |retcode:|errorStr:|error code|\AE[A-Z0-9]\d{4}\b|Err[Cc]ode: F)"
      R"(|No such file or directory|command not found|Permission denied|: Failure\z|\A\s*(?:Not equal to tolerance|Mismatched elements:|Tensor-likes are not )|\A(?:F[0-9A-F]{5}|[125]07\d{3})\z)"
      R"(|\[  FAILED  \])");
  return pattern.found_in(line);
}

bool opens_message(std::string_view line) {
  static const Pattern pattern(
      R"(\A(?:Traceback \(most|During handling of|The above exception|Caught exception:|\$ |make(?:\[\d+\])?: )"
      R"(|\[E(?:rror|RROR)\]|\[Compiler Monitor\]|[-=_]{5,} |(?:ERROR|INTERNAL BUG) \S+:\d+:\d+: |terminate called)"
      R"(|(?:Aborted|Segmentation fault|Killed)(?: +\(core dumped\))?\z)"
      R"(|(?:segment fault|floating point exception) !!!|##\[|\[(?: RUN      |       OK |  (?:PASSED|FAILED)  |  SKIPPED |[-=]{10})\] )"
      R"(|=+ .* in [\d.]+s.* =+\z|\d+ (?:passed|failed|errors?)\b.* in [\d.]+s|[-=]{70}\z)"
      R"(|_+ \S.* _+\z|\S+\.py(?:::\S|:\d+: [\w.]+(?:Error|Exception): )|Exception (?:ignored|in thread) |\.+ *\[ *\d+%\]))");
  return header_level(line) || pattern.found_in(line);
}

}  // namespace ptodiag::logs
