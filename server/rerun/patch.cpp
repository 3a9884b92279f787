#include "rerun/patch.hpp"

#include "checkout/code_text.hpp"
#include "checkout/outline.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/resources.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ptodiag::rerun {
namespace {

constexpr std::string_view k_marker = "ptodiag_probe::";

constexpr const char* k_open_wrapper =
    R"( ::ptodiag_probe::Pass ptodiagPass("{}", "{}", [&](const std::string& ptodiagPath) {{ )"
    R"({}.DumpJsonFile(ptodiagPath); }}); try {{)";
constexpr const char* k_open_watch = R"( ::ptodiag_probe::Watch ptodiagWatch({}, "{}", {{{}}});)";
constexpr const char* k_close_wrapper =
    R"(} catch (const std::exception& ptodiagError) { ptodiagPass.Caught(ptodiagError.what()); throw; })"
    R"( catch (...) { ptodiagPass.Caught("unknown exception"); throw; } )";

std::string_view prelude() {
  return resource("knowledge/probe/prelude.inc").content;
}

/// Whether it runs as a part of `function`, and not in a lambda or a local class.
bool is_part_of(const checkout::Statement& statement, const checkout::Statement* function) {
  static const Pattern control(
      R"(\A(?:\z|(?:else\s+)?(?:if|for|while|switch|catch)\b[^{]*\)\z|(?:else|do|try)\z))");
  const checkout::Statement* block = statement.parent;
  while (block != function && control.found_in(block->code)) {
    block = block->parent;
  }
  return block == function;
}

/// The insertions for a checkout's files, gathered before any is applied so that positions stay true.
class Editor {
public:
  explicit Editor(const checkout::Checkout& checkout) : m_checkout(checkout) {}

  /// Wraps each definition of RunOnFunction that `qualifier` stands in front of, and returns how many.
  Result<int> wrap(const std::string& file, const std::string& qualifier, const Instrumentation& wanted) {
    TRY_ASSIGN(File* const edited, load(file));
    const std::string& code = edited->outline.code();
    const Pattern definition(qualifier + R"(RunOnFunction\s*\([^(){};]*&\s*(\w+)\s*\)[\s\w]*\{)");
    int count = 0;
    for (const Match& match : definition.search_all(code)) {
      const auto start = static_cast<std::size_t>(match[0].data() - code.data());
      const std::size_t opening = start + match[0].size() - 1;
      if (const std::size_t closing = checkout::closing_bracket(code, opening); closing < code.size()) {
        const std::string_view above = std::string_view(edited->outline.text()).substr(0, start);
        const Place place{file, 1 + static_cast<int>(std::ranges::count(above, '\n'))};
        const std::string watch =
            fmt::format(k_open_watch, match[1], wanted.function, fmt::join(wanted.watched, ", "));
        edited->insertions[opening + 1].insert(
            0, fmt::format(k_open_wrapper, wanted.pass, place.brief(), match[1]) +
                   (wanted.watched.empty() ? "" : watch));
        edited->insertions[closing] = k_close_wrapper;
        ++count;
      }
    }
    return count;
  }

  /// `call` is completed with the place as its last argument.
  Result<> insert_call(const Place& place, std::string_view call) {
    const std::vector<std::string> files = m_checkout.files_named(place.file);
    if (files.empty()) {
      return bad_input(
          say("rerun.no_such_source", {{"file", place.file}, {"root", m_checkout.root().string()}}));
    }
    TRY_ASSIGN(File* const edited, load(files.front()));
    const auto position = edited->outline.insertion_point(place.line);
    if (!position) {
      return bad_input(say("rerun.no_statement", {{"place", Place{files.front(), place.line}.str()}}));
    }
    edited->insertions[*position].insert(0, fmt::format("::{}{}\"{}\"); ", k_marker, call, place.brief()));
    return {};
  }

  /// Has every statement of the file's functions tell the watch where it is.
  Result<> mark_statements(const std::string& file) {
    TRY_ASSIGN(File* const edited, load(file));
    const checkout::Outline& outline = edited->outline;
    const auto offset_of = [&](std::string_view code) {
      return static_cast<std::size_t>(code.data() - outline.code().data());
    };
    for (const checkout::Statement& statement : outline.statements()) {
      const checkout::Statement* const function = outline.function_around(statement);
      if (function == nullptr || contains(function->code, "constexpr") || !is_part_of(statement, function)) {
        continue;
      }
      if (statement.parent == function && statement.previous == nullptr) {
        edited->insertions[offset_of(function->body)] += fmt::format(" ::{}Frame ptodiagFrame;", k_marker);
      }
      if (outline.insertion_point(statement.first_line) == offset_of(statement.code)) {
        edited->insertions[offset_of(statement.code)] +=
            fmt::format("::{}Watch::At(\"{}\"); ", k_marker, Place{file, statement.first_line}.brief());
      }
    }
    return {};
  }

  std::vector<FilePatch> patches() const {
    std::vector<FilePatch> all;
    for (const auto& [name, file] : m_files) {
      std::string after = file.outline.text();
      for (const auto& [position, text] : file.insertions) {
        after.insert(position, text);
      }
      if (!file.insertions.empty()) {
        after.replace(0, after.starts_with(k_utf8_mark) ? k_utf8_mark.size() : 0, prelude());
        all.push_back({name, file.outline.text(), std::move(after)});
      }
    }
    return all;
  }

private:
  struct File {
    File(std::string_view name, std::string source) : outline(name, std::move(source)) {}

    checkout::Outline outline;
    std::map<std::size_t, std::string, std::greater<>> insertions;  ///< Last first.
  };

  Result<File*> load(const std::string& name) {
    if (!m_files.contains(name)) {
      TRY_ASSIGN(const std::string source, read_file(m_checkout.root() / name));
      if (contains(source, k_marker)) {
        return failed(say("rerun.already_instrumented", {{"path", (m_checkout.root() / name).string()}}));
      }
      m_files.try_emplace(name, name, source);
    }
    return &m_files.at(name);
  }

  const checkout::Checkout& m_checkout;
  std::map<std::string, File> m_files;
};

/// A pass is registered under its class's name. It may have two definitions, of which an option picks one.
Result<> wrap_pass(const checkout::Checkout& checkout, const Instrumentation& wanted, Editor& editor) {
  const std::string& pass = wanted.pass;
  const Pattern declaration(R"(\b(?:class|struct)\s+)" + Pattern::quote(pass) + R"(\b[^;{]*\bPass\b)");
  int wrapped = 0;
  for (const std::string& file : checkout.files()) {
    const std::string text = file.starts_with("framework/src/passes/") ? checkout.read(file) : "";
    if (const bool is_outside = contains(text, pass + "::RunOnFunction");
        is_outside || declaration.found_in(text)) {
      TRY_ASSIGN(const int count,
                 editor.wrap(file, is_outside ? R"(\b)" + Pattern::quote(pass) + "::" : "[^:]", wanted));
      wrapped += count;
    }
  }
  if (wrapped == 0) {
    return bad_input(say("rerun.no_such_pass", {{"pass", pass}, {"root", checkout.root().string()}}));
  }
  return {};
}

}  // namespace

Result<std::vector<FilePatch>> plan_patches(const checkout::Checkout& checkout,
                                            const Instrumentation& wanted) {
  Editor editor(checkout);
  TRY(wrap_pass(checkout, wanted, editor));
  for (const std::string& file :
       wanted.watched.empty() ? std::vector<std::string>() : checkout.working_files(wanted.pass)) {
    TRY(editor.mark_statements(file));
  }
  for (const Place& place : wanted.log_at) {
    TRY(editor.insert_call(place, R"(Note("reach", )"));
  }
  for (const Place& place : wanted.dump_at) {
    TRY(editor.insert_call(place, "Dump("));
  }
  return editor.patches();
}

std::string diff_of(const std::vector<FilePatch>& patches, bool with_prelude) {
  const std::vector<std::string_view> added = split_lines(prelude());
  std::string diff;
  for (const FilePatch& patch : patches) {
    diff += fmt::format("--- a/{0}\n+++ b/{0}\n", patch.file);
    if (with_prelude) {
      diff += fmt::format("@@ -0,0 +1,{} @@\n", added.size());
      for (const std::string_view line : added) {
        diff += fmt::format("+{}\n", line);
      }
    }
    const std::vector<std::string_view> before = split(patch.before, '\n');
    const std::vector<std::string_view> after =
        split(std::string_view(patch.after).substr(prelude().size()), '\n');
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i] != after[i]) {
        diff += fmt::format("@@ -{} +{} @@\n-{}\n+{}\n", i + 1, i + 1 + added.size(), before[i], after[i]);
      }
    }
  }
  return diff;
}

}  // namespace ptodiag::rerun
