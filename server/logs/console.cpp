#include "logs/console.hpp"

#include "logs/handler.hpp"
#include "logs/message.hpp"
#include "logs/verifier_log.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <utility>

namespace ptodiag::logs {
namespace {

/// Of an endless recursion, keeps the outer frames and the innermost.
void push_frame(std::vector<PythonFrame>& frames, PythonFrame frame) {
  constexpr std::size_t k_max_frames = 200;
  frames.resize(std::min(frames.size(), k_max_frames));
  frames.push_back(std::move(frame));
}

/// Group 1 is the class.
const Pattern& exception_line() {
  static const Pattern pattern(R"(\A((?:[A-Za-z_]\w*\.)*[A-Z]\w*)(?:: ?|\n|\z))");
  return pattern;
}

/// An exception whose traceback was not pasted with it.
bool is_bare_exception(std::string_view line) {
  static const Pattern pattern(
      R"(\A(?:[A-Za-z_]\w*\.)*[A-Z]\w*(?:Error|Exception|ExceptionGroup): \S|\A(?:ASSERT|ASSERTION|CHECK) FAILED: )");
  return pattern.found_in(line);
}

bool is_pytest_error(std::string_view line) {
  return line.starts_with("E  ") || line == "E";
}

const Pattern& parser_diagnostic() {
  static const Pattern pattern(R"(\A(?:ERROR|INTERNAL BUG) (.+?):(\d+):\d+: )");
  return pattern;
}

bool is_crash(std::string_view line) {
  static const Pattern pattern(
      R"(\A(?:(?:segment fault|floating point exception|ops) !!!|Caught exception: |terminate called )"
      R"(|gmp: |(?:free|malloc|realloc|munmap_chunk)\(\): |double free or |corrupted (?:size|double)|\*\*\* (?:stack|buffer) ))"
      R"(|(?:\A|\d )(?:Segmentation fault|Aborted|Killed|Bus error|Floating point exception|Illegal instruction|段错误|已杀死|已放弃))"
      R"((?: *[(（]|  |\z)|Assertion [`'].*' failed\.|ERROR: AddressSanitizer|C\+\+ exception with description)"
      R"(|: running the test CRASHED |\Aworker '\w+' crashed while running )");
  return pattern.found_in(line);
}

/// faulthandler's first words, which pytest's dots may precede.
constexpr std::string_view k_fatal_python_error = "Fatal Python error: ";

const Pattern& gtest_failure() {
  static const Pattern pattern(R"(\A(?:(.+):(\d+)|unknown file): Failure(?:\n|\z))");
  return pattern;
}

Record to_exception(const Entry& entry, std::vector<PythonFrame> frames, const fs::path& file) {
  Record record = to_record(entry, file);
  record.origin = Origin::exception;
  record.level = Level::error;
  record.traceback = std::move(frames);
  record.backtrace.clear();
  std::string_view body = entry.text;
  // PyPTO's diagnostic leaves out the class, and "Errcode: " only looks like one.
  if (const auto match = exception_line().search(body); match && to_lower((*match)[1]) != "errcode") {
    record.exception = (*match)[1].substr((*match)[1].rfind('.') + 1);
    body.remove_prefix((*match)[0].size());
  }
  read_message(body, record);
  return record;
}

/// pytest leaves out the class of a failed assert.
std::string with_assertion_class(const std::string& text) {
  return text.starts_with("assert ") ? "AssertionError: " + text : text;
}

}  // namespace

template <typename Predicate>
void ConsoleParser::extend(Entry& entry, Predicate continues) {
  const auto is_other_ranks = [&](const Line& line) {
    return !entry.rank.empty() && !line.rank.empty() && line.rank != entry.rank;
  };
  for (const Line* line = m_reader.peek_past(is_other_ranks);
       line != nullptr && line->rank == entry.rank && entry.text.size() < k_max_entry_bytes &&
       continues(line->text);
       line = m_reader.peek_past(is_other_ranks)) {
    entry.text.append("\n").append(line->text);
    m_reader.advance();
  }
}

/// Nothing marks the end of an exception's message, so it runs on until something else plainly begins.
void ConsoleParser::extend_message(Entry& entry) {
  static const Pattern one_line(
      R"(\A(?:(?:Key|Name|Attribute|ModuleNotFound|ZeroDivision|FileNotFound|Permission)Error|KeyboardInterrupt)\b)");
  if (one_line.found_in(entry.text)) {
    return;
  }
  // A failed comparison of arrays prints paragraphs, and pybind11 ends with one: "Invoked with: ...".
  int blank_lines = entry.text.starts_with("AssertionError")    ? 2
                    : contains(entry.text, "(): incompatible ") ? 1
                                                                : 0;
  extend(entry, [&](std::string_view line) {
    return line.empty() ? blank_lines-- > 0
                        : !opens_message(line) && !is_crash(line) && !contains(line, k_fatal_python_error);
  });
}

Record ConsoleParser::exception(const Entry& entry, std::vector<PythonFrame> frames) {
  Record record = to_exception(entry, std::move(frames), m_file);
  record.is_chained = m_chained_ranks.erase(entry.rank) > 0;
  record.is_group_member = std::exchange(m_expects_group_member, false);
  return record;
}

Record ConsoleParser::read_traceback(Entry entry) {
  std::vector<PythonFrame> frames;
  if (const Line* next = m_reader.peek();
      next != nullptr && next->rank.empty() && read_python_frame(next->text)) {
    entry.rank.clear();  // Only the first line of what the process printed was marked.
  }
  // Another process, or a logger's thread, may write into the middle of it.
  const auto is_foreign = [&](const Line& line) {
    return line.rank != entry.rank || header_level(line.text);
  };
  // Once a paste has lost its indentation, only an exception's name ends the frames.
  bool is_indented = true;
  const auto is_code = [&](std::string_view line) {
    return line.starts_with(' ') || line == "..." || line.empty() ||
           (!is_indented && !exception_line().found_in(line) && !opens_message(line) &&
            !looks_like_error(line) && !is_crash(line));
  };
  const Line* last = m_reader.peek_past(is_foreign);
  for (; last != nullptr; last = m_reader.peek_past(is_foreign)) {
    if (auto frame = read_python_frame(last->text)) {
      push_frame(frames, std::move(*frame));
      is_indented = last->text.starts_with(' ');
    } else if (!is_code(last->text)) {
      break;
    } else if (!frames.empty() && frames.back().code.empty()) {
      frames.back().code = trim(last->text);
    }
    m_reader.advance();
  }
  if (last != nullptr && exception_line().found_in(last->text)) {
    entry = *m_reader.next();
    extend_message(entry);
  }
  const Handler handler = handler_of(frames, m_previous_line);
  Record record = exception(entry, std::move(frames));
  record.handler = handler;
  record.loose_lines = count_loose_lines(entry.text);
  return record;
}

void ConsoleParser::note_pytest_frame(std::string_view line) {
  static const Pattern frame(R"(\A(\S.*\.py):(\d+):(?: in (\S+)| ?)\z)");
  if (line.starts_with('_') && !line.starts_with("_ _ ")) {
    m_frames.clear();  // Another test's heading.
  } else if (line.starts_with(' ') && line.find_first_not_of(" ^~") != std::string_view::npos) {
    m_last_code = trim(line);
  } else if (const auto match = contains(line, ".py:") ? frame.search(line) : std::nullopt) {
    const Line* code = (*match)[3].empty() ? nullptr : m_reader.peek();
    push_frame(m_frames, {.place = {match->str(1), match->integer(2)},
                          .function = match->str(3),
                          .code = std::string(code != nullptr ? trim(code->text) : "")});
  }
}

Record ConsoleParser::read_pytest_error(Entry entry) {
  const std::size_t margin = entry.text.find_first_not_of(' ', 1);
  // With --tb=line, only the first line has the "E".
  extend(entry, [](std::string_view line) { return is_pytest_error(line) || line.starts_with("    "); });
  std::string text;
  for (const std::string_view line : split_lines(entry.text)) {
    text.append(line.substr(std::min({margin, line.find_first_not_of(' ', 1), line.size()}))).append("\n");
  }
  entry.text = with_assertion_class(text);

  // The long style names the raising line last, "test_x.py:12: RuntimeError", and so does --tb=line.
  static const Pattern raised_at(R"(\A(\S.*?\.py):(\d+): (?:([A-Z]\w+)\z|[\w.]+: |assert ))");
  extend(entry, [](std::string_view line) { return line.empty(); });
  const Line* after = m_reader.peek();
  if (const auto match = after != nullptr ? raised_at.search(after->text) : std::nullopt) {
    m_frames.push_back({.place = {match->str(1), match->integer(2)}});
    // Of a statement that spans lines, the last one listed is not the one named.
    if (!(*match)[3].empty() && m_last_code.ends_with("()")) {
      m_frames.back().code = m_last_code;
    }
  }
  Record record = exception(entry, std::exchange(m_frames, {}));
  record.test_part = record.exception.empty() ? TestPart::none : TestPart::report;
  return record;
}

Record ConsoleParser::read_parser_diagnostic(Entry entry) {
  static const Pattern listing(R"(\A\s*(?:(\d+) \|(.*)|\^+\s*)\z)");
  extend(entry, [](std::string_view line) { return !line.empty() && !opens_message(line); });
  const Match head = *parser_diagnostic().search(entry.text);
  PythonFrame frame{.place = {head.str(1), head.integer(2)}};
  Entry message = entry;
  message.text.clear();
  for (const std::string_view line : split_lines(std::string_view(entry.text).substr(head[0].size()))) {
    const auto source = listing.search(line);
    if (!source) {
      message.text.append(line).append("\n");
    } else if (source->integer(1) == frame.place.line) {
      frame.code = trim((*source)[2]);
    }
  }
  // An error that the parser cannot place is put on line 1.
  Record record = exception(message, frame.place.line > 1 ? std::vector{frame} : std::vector<PythonFrame>());
  record.text = to_record(entry, m_file).text;
  record.exception = record.exception.empty() ? "ParserError" : record.exception;
  return record;
}

/// It has the exception's message, and its class only when the parser wrapped it.
Record ConsoleParser::read_echo(Entry entry) {
  Entry quoted = entry;
  quoted.text.erase(0, (*echo_prefix().search(entry.text))[0].size());
  if (!is_bare_exception(quoted.text)) {
    quoted.text.insert(0, "ParserError: ");
  }
  const std::size_t first_line_size = quoted.text.size();
  extend_message(quoted);
  entry.text.append(quoted.text, first_line_size);
  Record record = to_exception(quoted, {}, m_file);
  record.text = to_record(entry, m_file).text;
  record.loose_lines = count_loose_lines(quoted.text);
  return record;
}

Record ConsoleParser::read_crash(Entry entry) {
  const bool is_quoted = entry.text.starts_with("Caught exception: '");
  const bool is_from_gtest = contains(entry.text, "C++ exception with description");
  extend(entry, [&](std::string_view line) {
    if (is_from_gtest) {
      return !contains(entry.text, "thrown in") && !line.empty() && !opens_message(line);
    }
    if (is_quoted) {
      return !entry.text.ends_with('\'') && !opens_message(line);
    }
    return read_frame(line) || line.starts_with("  ") || line.starts_with("Current thread") ||
           (contains(entry.text, "what():") && !line.empty() && !opens_message(line));
  });
  Record record = to_record(entry, m_file);
  record.origin = record.code.empty() && record.site.empty() ? Origin::crash : Origin::exception;
  record.level = Level::error;
  record.test_part = is_from_gtest ? TestPart::report : TestPart::none;
  return record;
}

/// faulthandler lists the stack of every thread, innermost frame first.
Record ConsoleParser::read_fatal_python_error(Entry entry) {
  static const Pattern thread(R"(\A(?:Current thread|Thread|Stack) .*\(most recent call first\))");
  entry.text.erase(0, entry.text.find(k_fatal_python_error));
  Record record = to_record(entry, m_file);
  extend(entry, [](std::string_view line) {
    return line.empty() || line.starts_with("  ") || line.starts_with("Extension modules:") ||
           thread.found_in(line);
  });
  bool is_current = false;
  for (const std::string_view line : split_lines(entry.text)) {
    if (thread.found_in(line)) {
      is_current = !line.starts_with("Thread");
    } else if (auto frame = is_current ? read_python_frame(line) : std::nullopt) {
      record.traceback.push_back(std::move(*frame));
    }
  }
  std::ranges::reverse(record.traceback);
  record.origin = Origin::crash;
  record.level = Level::error;
  return record;
}

/// "test_sum.cpp:42: Failure", and then the values that were compared or the exception that was thrown.
Record ConsoleParser::read_gtest_failure(Entry entry) {
  const Line* next = m_reader.peek();
  if (next != nullptr && contains(next->text, "C++ exception with description")) {
    return read_crash(*m_reader.next());
  }
  extend(entry, [](std::string_view line) {
    return !line.empty() && !opens_message(line) && !gtest_failure().found_in(line);
  });
  const Match head = *gtest_failure().search(entry.text);
  Record record = to_record(entry, m_file);
  read_message(std::string_view(entry.text).substr(head[0].size()), record);
  if (const Place place{head.str(1), head.integer(2)}; !place.empty()) {
    record.traceback = {{.place = place}};
  }
  record.origin = Origin::exception;
  record.level = Level::error;
  record.test_part = TestPart::report;
  return record;
}

Record ConsoleParser::read_tool_error(Entry entry) {
  static const Pattern diagnostic(R"(:\d+(?::\d+)?: (?:fatal )?error: )");
  static const Pattern detail(R"(\A(?:\s+\S|\s*\^|>>> |kernelName = |\S+:\d+:\d+: note: ))");
  // A compiler quotes the source line, which need not be indented; PyPTO puts the message under the code.
  bool takes_next = diagnostic.found_in(entry.text) || contains(entry.text, " FAILED: ");
  const bool is_assertion = contains(entry.text, "ode: F");
  extend(entry, [&](std::string_view line) {
    const bool is_own = std::exchange(takes_next, contains(line, ": note: ")) || is_assertion;
    return detail.found_in(line) ||
           (is_own && !line.empty() && !opens_message(line) && !looks_like_error(line));
  });
  return to_record(entry, m_file);
}

std::optional<Record> ConsoleParser::feed(Entry entry) {
  std::string line = entry.text;
  std::optional<Record> error = read_error(std::move(entry));
  m_reader.resume();
  m_output_lines += error || line.empty() || opens_message(line) ? 0 : 1;
  m_previous_line = error ? "" : std::move(line);
  return error;
}

std::optional<Record> ConsoleParser::read_error(Entry entry) {
  entry.text.resize(trim_end(entry.text).size());
  const std::string_view line = entry.text;
  if (line.starts_with("Traceback (most recent call last)")) {
    return read_traceback(std::move(entry));
  }
  if (line.starts_with("During handling of the above") ||
      line.starts_with("The above exception was the direct")) {
    m_chained_ranks.insert(entry.rank);
  } else if (opens_group_member(line)) {
    m_expects_group_member = true;
  } else if (auto logged = read_verifier_error(entry, m_file)) {
    return logged;
  } else if (gtest_failure().found_in(line)) {
    return read_gtest_failure(std::move(entry));
  } else if (is_pytest_error(line)) {
    return read_pytest_error(std::move(entry));
  } else if (parser_diagnostic().found_in(line)) {
    return read_parser_diagnostic(std::move(entry));
  } else if (contains(line, "Record function ") && echo_prefix().found_in(line)) {
    return read_echo(std::move(entry));
  } else if (contains(line, k_fatal_python_error)) {
    return read_fatal_python_error(std::move(entry));
  } else if (is_crash(line)) {
    return read_crash(std::move(entry));
  } else if (is_bare_exception(line)) {
    extend_message(entry);
    return exception(entry, std::exchange(m_frames, {}));
  } else if (line.starts_with("FAILED ") || line.starts_with("ERROR ")) {
    // Python's logging and test runners repeat, cut short, what is read elsewhere.
  } else if (looks_like_error(line) || contains(line, "[WARNING] ")) {
    return read_tool_error(std::move(entry));
  } else if (auto frame = read_python_frame(line)) {
    // A syntax error, or a traceback pasted without its first line.
    push_frame(m_frames, std::move(*frame));
  } else {
    note_pytest_frame(line);
  }
  return std::nullopt;
}

std::optional<Record> read_lone_exception(Entry entry, const fs::path& file) {
  entry.text = with_assertion_class(entry.text);
  return exception_line().found_in(entry.text) ? std::optional(to_exception(entry, {}, file)) : std::nullopt;
}

}  // namespace ptodiag::logs
