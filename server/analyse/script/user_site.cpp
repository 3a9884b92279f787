#include "analyse/script/user_site.hpp"

#include "analyse/script/scene.hpp"
#include "logs/console_file.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace ptodiag::analyse {
namespace {

using python::Function;
using python::Script;

constexpr std::size_t k_max_searched = 32;
constexpr std::size_t k_max_script_bytes = std::size_t{1} << 20U;

/// A line that the evidence points to.
struct Lead {
  Place place;
  std::string code;  ///< As the run printed it, if it did.
  Text why;
  bool is_caller = false;
  bool is_from_graph = false;
  bool is_after_tracing =
      false;  ///< The kernel's own lines had all run, so at most a `with` is on the stack.
};

void add_frames(const std::vector<logs::PythonFrame>& traceback, std::vector<Lead>& leads) {
  bool is_caller = false;
  for (auto frame = traceback.rbegin(); frame != traceback.rend(); ++frame) {
    // PyPTO 0.2 blames line 1 for whatever fails after parsing.
    const bool is_placeholder = frame->place.line == 1 && frame->function.empty();
    if (!is_placeholder && !python::is_library_file(frame->place.file)) {
      leads.push_back(
          {frame->place, frame->code, say(is_caller ? "fixes.leads_there" : "fixes.raises"), is_caller});
      is_caller = true;
    }
  }
}

/// Best first.
std::vector<Lead> leads_of(const Run& run, const Finding& finding) {
  std::vector<Lead> leads;
  static const Pattern in_message(R"((?:/\* |location: )(\S[^*\n]*?\.py):(\d+))");
  for (const Match& match : in_message.search_all(finding.message)) {
    leads.push_back({{match.str(1), match.integer(2)}, "", say("fixes.creates_op")});
  }
  // pypto_pro: "  --> /ops/add.py:21:14", then " 21 |     pl.store(tile_c, out)".
  static const Pattern arrow(R"(--> (\S[^\n]*?\.py):(\d{1,7}):\d+\n(?:[ |]*\n *\d+ \| *([^\n]*))?)");
  if (const auto match = arrow.search(finding.root.text)) {
    leads.push_back({{match->str(1), match->integer(2)}, match->str(3), say("fixes.raises")});
  }
  for (const SuspectOp& op : finding.ops) {
    leads.push_back({op.user_line, "", say("fixes.creates", {{"opcode", op.opcode}}), false, true});
  }
  // PyPTO 0.2 names the line in a diagnostic of its own, and not in the traceback that follows.
  for (const logs::Incident& incident : run.log().errors) {
    const logs::Record& record = incident.record;
    if (record.traceback.size() == 1 && !record.message.empty() &&
        contains(finding.root.text, first_line(record.message)) &&
        std::ranges::any_of(finding.traceback, [&](const auto& frame) {
          return frame.place.file == record.traceback[0].place.file;
        })) {
      add_frames(record.traceback, leads);
      break;
    }
  }
  add_frames(finding.traceback, leads);
  for (Lead& lead : leads) {
    if (const auto quoting = std::ranges::find(finding.traceback, lead.place, &logs::PythonFrame::place);
        lead.code.empty() && !lead.is_from_graph && quoting != finding.traceback.end()) {
      lead.code = quoting->code;
    }
    lead.is_after_tracing =
        !lead.code.empty() && (!finding.pass.empty() || finding.root.marks.jit_compiled());
  }
  std::erase_if(leads, [](const Lead& lead) {
    return lead.place.line <= 0 || lead.place.line > static_cast<int>(k_max_script_bytes) ||
           python::is_library_file(lead.place.file);
  });
  return leads;
}

std::vector<fs::path> nearby_scripts(const Run& run) {
  std::vector<fs::path> scripts = run::scripts_named_by(run.command());
  // What lies in a rerun's own folder are the copies of those.
  return scripts.empty() ? run.files().scripts : scripts;
}

/// The kernel that the statement at `line` calls.
const Function* kernel_called(const Script& script, int line) {
  const python::Statement* statement = script.statement_at(line);
  for (const Function& function : script.functions()) {
    if (function.is_kernel && statement != nullptr && !function.holds(line) &&
        std::ranges::any_of(statement->body.flattened(),
                            [&](auto* part) { return part->is_call(function.name); })) {
      return &function;
    }
  }
  return nullptr;
}

/// Whether the compiled function bears a name, a kernel's or a loop's, that the script never uses.
bool is_of_another_script(const Finding& finding, const Script& script) {
  static const Pattern stem(R"(\A(\w+?)_(?:PATH\d|Unroll\d|loop_|\d+\z))");
  const auto named = finding.function.starts_with("TENSOR_") ? std::nullopt : stem.search(finding.function);
  const std::string name = named ? named->str(1) : finding.fact("kernel_function");
  return !script.mentions(name);
}

/// Finds the kernel when no line of it is known: the one that the compiled function is named after, else the
/// only one there is.
void find_kernel(const std::vector<Script>& scripts, const Finding& finding, UserSite& site) {
  std::vector<std::pair<const Script*, const Function*>> kernels;
  for (const Script& script : scripts) {
    for (const Function& function : script.functions()) {
      if (function.is_kernel) {
        kernels.emplace_back(&script, &function);
      }
    }
  }
  const auto likeness = [&](const auto& kernel) {
    const std::string& name = kernel.second->name;
    return name == finding.fact("kernel_function") || finding.function.starts_with(name) ||
                   finding.function.starts_with("TENSOR_" + name)
               ? name.size()
               : 0;
  };
  const auto best = std::ranges::max_element(kernels, {}, likeness);
  if (best != kernels.end() &&
      (likeness(*best) > 0 || (kernels.size() == 1 && !is_of_another_script(finding, *best->first)))) {
    site.is_guess = likeness(*best) == 0;
    site.script = *best->first;
    site.kernel_line = best->second->first_line;
  }
}

/// Whether the input is text that was saved somewhere, and not the folder that the program ran in.
bool is_loose_text(const logs::RunFiles& files) {
  return files.logs.empty() && files.outputs.empty() && !files.consoles.empty() &&
         std::ranges::none_of(files.consoles, logs::is_named_as_console);
}

/// The call that this failure ended, of those that failed.
const KernelCall* failing_call(const python::Trace& trace, const Finding& finding,
                               const std::vector<Lead>& leads) {
  const auto likeness = [&](const KernelCall& call) {
    const auto is_its_test = [&](const std::string& test) {
      return !call.test.empty() && (call.test.ends_with(test) || test.ends_with(call.test));
    };
    const auto is_its_line = [&](const Lead& lead) {
      const auto is_at = [&](const Extent& at) { return at.place().brief() == lead.place.brief(); };
      return std::ranges::any_of(call.steps, is_at, &Step::at) || std::ranges::any_of(call.callers, is_at) ||
             (call.failure && std::ranges::any_of(call.failure->stack, is_at));
    };
    const bool is_of_other_test =
        !call.test.empty() && !finding.tests.empty() && std::ranges::none_of(finding.tests, is_its_test);
    const bool has_message = call.failure && contains(call.failure->message, first_line(finding.message));
    // The message of a failed pass is in the log alone.
    const bool may_be_pass = call.failure ? call.failure->stack.empty() && !finding.pass.empty()
                                          : finding.mode != FailureMode::error || !finding.pass.empty();
    const int signs = static_cast<int>(std::ranges::count_if(leads, is_its_line)) + (has_message ? 4 : 0) +
                      (may_be_pass ? 1 : 0) + (contains(finding.function, call.name) ? 1 : 0);
    return call.succeeded() || is_of_other_test ? 0 : signs;
  };
  const auto best = std::ranges::max_element(trace.calls, {}, likeness);
  return best != trace.calls.end() && likeness(*best) > 0 ? &*best : nullptr;
}

UserSite live_site(const KernelCall& call, const std::vector<Lead>& leads, const Sources& sources) {
  UserSite site{.call = &call};
  for (const Extent& frame : call.failure ? call.failure->stack : std::vector<Extent>()) {
    const bool is_caller = !site.failing.empty();
    (is_caller ? site.callers : site.failing)
        .push_back(sources.line(frame.place(), say(is_caller ? "fixes.leads_there" : "fixes.raises")));
  }
  if (site.failing.empty()) {
    site.is_approximate = true;
    for (const Lead& lead : leads) {
      const auto step = std::ranges::find_if(call.steps, [&](const Step& each) {
        return each.at.place().base_name() == lead.place.base_name() && each.at.line <= lead.place.line &&
               lead.place.line <= std::max(each.at.line, each.at.end_line);
      });
      if (step != call.steps.end() && !lead.is_caller) {
        site.failing.push_back(sources.line({step->at.file, lead.place.line}, lead.why));
      }
    }
  }
  if (!call.callers.empty()) {
    site.callers.push_back(
        sources.line(call.callers[0].place(), say("fixes.calls_kernel", {{"name", call.name}})));
  }
  const Place place = site.failing.empty() ? call.defined_at.place() : site.failing[0].place;
  site.script = sources.file(place.file);
  site.line = site.failing.empty() ? 0 : place.line;
  site.kernel_line = place.line;
  return site;
}

class SiteFinder {
public:
  explicit SiteFinder(const Run& run) : m_run(run), m_nearby(nearby_scripts(run)) {}

  void follow(const Lead& lead) {
    const Script* script = unchanged_script(lead);
    const Function* called = script != nullptr ? kernel_called(*script, lead.place.line) : nullptr;
    const bool is_outside_kernel =
        lead.is_after_tracing && (script == nullptr || !is_kernel_code(*script, lead.place.line));
    const Text why = called != nullptr   ? say("fixes.calls_kernel", {{"name", called->name}})
                     : is_outside_kernel ? say("fixes.leads_there")
                                         : lead.why;
    (lead.is_caller || called != nullptr || is_outside_kernel ? m_site.callers : m_site.failing)
        .push_back(script != nullptr ? user_line(*script, lead.place.line, why)
                                     : UserLine{lead.place, why, lead.code});
    if (script == nullptr || m_site.kernel_line > 0 || (lead.is_caller && called == nullptr)) {
      return;
    }
    // A line outside any function, or in one that uses no PyPTO, is where Python noticed; the kernel is
    // elsewhere.
    if (called != nullptr || is_kernel_code(*script, lead.place.line)) {
      m_site.script = *script;
      m_site.is_approximate = lead.is_from_graph;
      m_site.line = called != nullptr ? 0 : lead.place.line;
      m_site.kernel_line = called != nullptr ? called->first_line : lead.place.line;
    }
  }

  UserSite finish(const Finding& finding) && {
    // PyPTO 0.2 names the kernel's file, where it has no line to give.
    const fs::path named = finding.fact("kernel_file");
    if (m_site.kernel_line == 0 && (m_site.missing.empty() || !named.empty())) {
      std::vector<Script> scripts;
      std::set<fs::path> seen;
      for (const fs::path& file : named.empty() ? m_nearby : std::vector{named}) {
        const bool is_new = seen.size() < k_max_searched && seen.insert(file).second;
        if (auto script = is_new ? load(file) : std::nullopt) {
          scripts.push_back(std::move(*script));
        }
      }
      find_kernel(scripts, finding, m_site);
      m_site.is_guess = m_site.is_guess && is_loose_text(m_run.files());
    }
    for (const fs::path& file : m_nearby | std::views::take(k_max_searched)) {
      const bool is_named =
          file != m_site.script.place(0).file && m_site.script.mentions(file.stem().string());
      if (auto module = is_named ? load(file) : std::nullopt) {
        m_site.modules.push_back(std::move(*module));
      }
    }
    // A call that PyPTO has no such name or parameter for can be mended from its own line.
    if (m_site.kernel_line == 0 && finding.method.solver == "call" && !m_site.failing.empty()) {
      const UserLine& line = m_site.failing[0];
      m_site.script = {line.place.file,
                       std::string(static_cast<std::size_t>(line.place.line - 1), '\n') + line.code};
      m_site.line = line.place.line;
      m_site.is_quoted = true;
    }
    return std::move(m_site);
  }

private:
  std::optional<Script> load(const fs::path& recorded) const {
    // pytest prints paths from where it ran.
    const fs::path in_place = (fs::path(m_run.command().cwd) / recorded).lexically_normal();
    const auto file =
        python::find_script(in_place.is_absolute() && is_file(in_place) ? in_place : recorded, m_nearby);
    if (!file || is_in_other_folder(*file, recorded)) {
      return std::nullopt;
    }
    auto text = read_text(m_run.as_it_ran(*file), k_max_script_bytes);
    return text ? std::optional(Script(file->string(), std::move(*text))) : std::nullopt;
  }

  /// A script may be copied beside the console, but v1/kernel.py is not v2/kernel.py.
  bool is_in_other_folder(const fs::path& file, const fs::path& recorded) const {
    const fs::path folder = file.parent_path();
    const logs::RunFiles& files = m_run.files();
    return recorded.has_parent_path() && folder.filename() != recorded.parent_path().filename() &&
           !files.root.empty() && folder != files.root && is_within(folder, files.root) &&
           std::ranges::count(files.consoles, folder, &fs::path::parent_path) == 0;
  }

  static bool is_kernel_code(const Script& script, int line) {
    const Function* function = script.function_at(line);
    const std::string prefix = std::string(script.alias_of("pypto")) + ".";
    const auto uses_pypto = [&](const Expression* part) {
      return script.text(part->span).starts_with(prefix);
    };
    return function != nullptr &&
           (function->is_kernel ||
            std::ranges::any_of(script.statements(function), [&](const auto& statement) {
              return std::ranges::any_of(statement.body.flattened(), uses_pypto);
            }));
  }

  /// Null, with a note of it, when the script is absent or no longer reads as the run quoted it.
  const Script* unchanged_script(const Lead& lead) {
    const auto [entry, is_new] = m_scripts.try_emplace(lead.place.file);
    std::optional<Script>& script = entry->second;
    if (is_new) {
      script = load(lead.place.file);
    }
    const bool has_changed =
        script && !contains(script->line_text(lead.place.line), trim(first_line(lead.code)));
    if (m_site.missing.empty() && !lead.is_caller && (!script || has_changed)) {
      const TextArgs args{{"file", lead.place.base_name()}};
      m_site.missing.push_back(
          has_changed ? Missing{say("fixes.script_changed", args), say("fixes.run_again")}
                      : Missing{say("fixes.script_absent", args), say("fixes.copy_script", args)});
    }
    if (has_changed) {
      script.reset();
    }
    return script ? &*script : nullptr;
  }

  const Run& m_run;
  std::vector<fs::path> m_nearby;
  std::map<std::string, std::optional<Script>> m_scripts;
  UserSite m_site;
};

}  // namespace

UserSite find_user_site(const Run& run, const Finding& finding, const Sources& sources) {
  const std::vector<Lead> leads = leads_of(run, finding);
  if (const KernelCall* call = failing_call(run.trace(), finding, leads)) {
    return live_site(*call, leads, sources);
  }
  SiteFinder finder(run);
  for (const Lead& lead : leads) {
    finder.follow(lead);
  }
  return std::move(finder).finish(finding);
}

}  // namespace ptodiag::analyse
