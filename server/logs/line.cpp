#include "logs/line.hpp"

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

namespace ptodiag::logs {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// The length of the first added prefix of `text`, or 0. A rank that it names is put in `rank`.
std::size_t prefix_length(std::string_view text, std::string& rank) {
  static const Pattern prefix(
      R"(\A(?:)"
      R"(\[(?:rank|default|RANK) ?(\d+)\]:? ?|\[\d+,(\d+)\]<std(?:out|err)>: ?)"  // torchrun, mpirun
      R"(|\(\w+ pid=\d+\) |\d{4}-\d\d-\d\dT[\d:.]+Z(?: \d\d[OE]\+?)? ?)"          // Ray, CI
      R"(|\[\d{4}-\d\d-\d\d[T ][\d:.,]+Z?\] ?|\[\d\d:\d\d:\d\d\] ?)"
      R"(|[^\s:"]*\.(?:log|txt|out)(?:\.\d+)?(?::\d+:|-\d+-|:)|>(?: |\z)|\^C)"  // grep -r, quoting
      R"())");
  // grep -n and srun -l, but not a date, a time, or a number that a compiler or PyPTO put before source text.
  static const Pattern number(R"(\A\d+[:-])");
  static const Pattern date_or_time(R"(\A(?:\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d))");
  if (const auto match = prefix.search(text)) {
    rank = rank.empty() ? match->str(1) + match->str(2) : rank;
    return (*match)[0].size();
  }
  const auto numbered = number.search(text);
  return numbered && !date_or_time.found_in(text) ? (*numbered)[0].size() : 0;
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
  for (int i = 0; i < k_max_prefixes && !header_level(line.text); ++i) {
    const std::size_t length = prefix_length(line.text, line.rank);
    if (length == 0) {
      break;
    }
    line.text.erase(0, length);
  }
  if (trim_end(line.text).empty()) {
    line.text.clear();
  }
  return line;
}

std::string_view margin_of(std::string_view line) {
  const std::size_t width = line.find_first_not_of(" \t", line.starts_with("E ") ? 1 : 0);
  if (width == 0 || width == std::string_view::npos) {
    return {};
  }
  const std::string_view rest = line.substr(width);
  return header_level(rest) || rest.starts_with("Traceback (most recent call last)") ? line.substr(0, width)
                                                                                     : "";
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
                         time != std::string_view::npos && time + 2 < head.size() &&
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

}  // namespace ptodiag::logs
