#include "codegen/compiler_output.hpp"

#include "codegen/names.hpp"
#include "support/lists.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>

namespace ptodiag::codegen {
namespace {

constexpr std::size_t k_max_errors = 500;
constexpr std::uint64_t k_whole_file_bytes = std::uint64_t{4} << 20U;

/// Newer clangs put the line number and a bar in front of the code that they echo.
std::string without_gutter(std::string_view echo) {
  static const Pattern gutter(R"(^\s*\d+ \| )");
  return std::string(trim(gutter.replace_all(echo, "")));
}

}  // namespace

bool CompilerOutputReader::read_diagnostic(const logs::LogLine& line) {
  static const Pattern diagnostic(
      R"((?:^|\s)(\S+?):(\d+):\d+: (?:fatal )?(error|warning|note): (.*)|^\s*(?:\S*(?:ld\.lld|bisheng): )?(?:fatal )?error: (.*))");
  static const Pattern symbol(R"((?:in (?:function )?'|undefined (?:hidden )?symbol: )(\w+_\d+)\b)");
  const auto match = diagnostic.search(line.text);
  if (!match) {
    return false;
  }
  const Place at{match->str(1), match->integer(2)};
  m_echoed = at;
  if ((*match)[3] == "warning") {
    m_is_in_error = false;
  } else if ((*match)[3] != "note") {
    m_is_in_error = m_output.errors.size() < k_max_errors;
    if (m_is_in_error) {
      Diagnostic error{.line = line, .message = match->str(4) + match->str(5), .at = at};
      error.kernel.file = std::exchange(m_including_kernel, {});
      if (const auto function = symbol.search(error.message)) {
        error.symbol = function->str(1);
      }
      m_output.errors.push_back(std::move(error));
    }
  }
  if (m_is_in_error && m_output.errors.back().kernel.line == 0 && KernelName::of_file(at.file)) {
    m_output.errors.back().kernel = at;
  }
  return true;
}

void CompilerOutputReader::read_verdict(const logs::LogLine& line) {
  static const Pattern target(R"(make(?:\[\d+\])?: \*\*\* \[(?:.*: )?(\S+\.o)\]|cce file: (\S+\.cpp))");
  static const Pattern status(
      R"((?:kernel compilation failed, ret|(?:CompileCCE|DoCompileCmd) failed\. errCode) = (\d+))");
  static const Pattern command(R"((?:compile cmd is:|compiling cmd start \*+)\s+(?:E\s+)?(\S[^'\n]*))");
  if (const auto failed = target.search(line.text)) {
    const std::string object = failed->str(1) + failed->str(2);
    if (m_output.make_error.empty() && !(*failed)[1].empty()) {
      m_output.make_error = line;
    }
    add_once(m_output.failed_objects, object);
  }
  if (const auto ret = status.search(line.text); ret && !m_output.wait_status) {
    m_output.wait_status = ret->integer(1);
  }
  const std::string two_lines = m_previous + "\n" + line.text;
  if (const auto words = command.search(two_lines); words && m_output.command.empty()) {
    m_output.command = {line.at, std::string(trim((*words)[1]))};
  }
}

void CompilerOutputReader::read(const logs::LogLine& line) {
  static const Pattern included(R"(In file included from (\S+?):\d+)");
  static const Pattern caret(R"(^[\s|~]*\^[\s~]*$)");
  if (const auto from = included.search(line.text)) {
    if (KernelName::of_file((*from)[1])) {
      m_including_kernel = from->str(1);
    }
  } else if (caret.found_in(line.text)) {
    if (m_is_in_error) {
      Diagnostic& error = m_output.errors.back();
      if (m_echoed == error.at) {
        error.source = without_gutter(m_previous);
      }
      if (m_echoed == error.kernel) {
        error.statement = without_gutter(m_previous);
      }
    }
  } else if (!read_diagnostic(line)) {
    read_verdict(line);
  }
  m_previous = line.text;
}

Result<CompilerOutput> read_compiler_output(const logs::RunFiles& files, const Context& context) {
  CompilerOutputReader reader;
  const auto read = [&](const logs::Record& record) {
    if (record.origin != logs::Origin::log || record.level == logs::Level::error ||
        contains(record.text, "error: ") || contains(record.text, ": *** ")) {
      std::ranges::for_each(logs::lines_of(record), [&](const logs::LogLine& line) { reader.read(line); });
    }
  };
  TRY(logs::read_records(files,
                         {"error: ", "note: ", "warning: ", "In file included from", ": *** [",
                          "compile cmd is:", "make -j", "kernel compilation failed", "failed. errCode"},
                         read, context, k_whole_file_bytes));
  return reader.output();
}

CompilerOutput parse_compiler_output(std::string_view text, const std::string& file) {
  CompilerOutputReader reader;
  std::ranges::for_each(logs::lines_of({.found_at = {file, 1}, .text = std::string(text)}),
                        [&](const logs::LogLine& line) { reader.read(line); });
  return reader.output();
}

}  // namespace ptodiag::codegen
