#include "diagnosis/checkout/backtrace.hpp"

#include "kernel/symbolizer.hpp"
#include "process/run.hpp"
#include "source/install.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace ptodiag::diagnosis {
namespace {

constexpr std::size_t k_max_frames = 8;
constexpr std::size_t k_max_symbol_bytes = std::size_t{128} << 20U;
constexpr int k_timeout_seconds = 30;

/// The install that the run itself points to: by its traceback, its PYTHONPATH or its interpreter.
std::optional<source::Install> install_of(const Evidence& evidence, const Finding& finding) {
  std::vector<std::string> hints;
  for (const logs::PythonFrame& frame : finding.traceback) {
    if (frame.place.file.starts_with('/')) {
      hints.push_back(frame.place.file);
    }
  }
  const process::Command& command = evidence.command;
  if (const auto paths = command.env.find("PYTHONPATH"); paths != command.env.end()) {
    std::ranges::transform(split(paths->second, ':'), std::back_inserter(hints),
                           [&](std::string_view path) { return (fs::path(command.cwd) / path).string(); });
  }
  for (const std::string& hint : hints) {
    if (auto install = source::Install::find(hint)) {
      return install;
    }
  }
  const std::string word =
      command.argv.empty() ? command.shell.substr(0, command.shell.find(' ')) : command.argv.front();
  const auto program =
      word.empty() ? std::nullopt : process::find_program(word, current_environment(), command.cwd);
  return program ? source::Install::beside(*program) : std::nullopt;
}

/// What nm prints of the library's exported symbols.
std::string symbols_of(const fs::path& library, const Context& context) {
  const auto listed =
      process::capture({.argv = {"nm", "--dynamic", "--demangle", "--defined-only", library.string()},
                        .timeout_seconds = k_timeout_seconds},
                       context, k_max_symbol_bytes);
  return listed ? listed->out : std::string();
}

/// A frame's offset counts from its function, or from the library where that has no name.
std::optional<std::uint64_t> address_of(const logs::Frame& frame, std::string_view symbols) {
  const auto offset = parse_hex(frame.offset);
  if (!offset || frame.function.empty()) {
    return offset;
  }
  const std::size_t name = symbols.find(' ' + frame.function + '\n');
  if (name == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view line = symbols.substr(symbols.rfind('\n', name) + 1);
  const auto start = parse_hex(line.substr(0, line.find(' ')));
  return start ? std::optional(*start + *offset) : std::nullopt;
}

void resolve_in(const fs::path& library, bool is_crash, std::vector<logs::Frame>& stack,
                const Context& context) {
  const std::string symbols = symbols_of(library, context);
  std::vector<logs::Frame*> frames;
  std::vector<std::uint64_t> addresses;
  for (logs::Frame& frame : stack) {
    if (const auto address =
            frame.library == library.filename() ? address_of(frame, symbols) : std::nullopt) {
      // Only a crash's first frame holds the instruction itself; the others hold the one after a call.
      addresses.push_back(*address - (is_crash && &frame == &stack.front() ? 0 : 1));
      frames.push_back(&frame);
    }
  }
  const auto chains = kernel::symbolize(library, addresses, context);
  for (std::size_t i = 0; chains && i < std::min(chains->size(), frames.size()); ++i) {
    // Without debug information the symbolizer names the nearest symbol, which may be any function.
    if (const kernel::InlineChain& chain = (*chains)[i]; !chain.empty() && chain.back().place.line > 0) {
      frames[i]->function = chain.back().function;
      frames[i]->place = chain.back().place;
    }
  }
}

}  // namespace

std::vector<logs::Frame> resolved_stack(const Inquiry& inquiry, const Finding& finding) {
  if (!inquiry.evidence.stack.empty()) {
    return inquiry.evidence.stack;
  }
  std::vector<logs::Frame> stack = finding.root.backtrace;
  stack.resize(std::min(stack.size(), k_max_frames));
  const auto install = stack.empty() ? std::nullopt : install_of(inquiry.evidence, finding);
  if (!install || !kernel::find_symbolizer()) {
    return stack;
  }
  std::set<std::string> names;
  std::ranges::transform(stack, std::inserter(names, names.end()), &logs::Frame::library);
  const std::int64_t run_time = Fingerprint::of(finding.root.found_at.file).modified_ns;
  for (const std::string& name : names) {
    // A library that is newer than the log has been rebuilt since, and its addresses mean something else.
    const fs::path library = install->library(name);
    if (is_file(library) && Fingerprint::of(library).modified_ns <= run_time) {
      resolve_in(library, finding.manner == Manner::crash, stack, inquiry.context);
    }
  }
  return stack;
}

}  // namespace ptodiag::diagnosis
