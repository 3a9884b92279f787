#include "analyse/analysers.hpp"
#include "analyse/script/platform.hpp"
#include "analyse/script/read_kernel.hpp"
#include "analyse/script/solver.hpp"
#include "analyse/script/user_site.hpp"
#include "knowledge/options.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <chrono>

namespace ptodiag::analyse {
namespace {

using knowledge::Component;
using knowledge::Fault;

constexpr std::size_t k_max_user_lines = 3;

/// Whether the failure arose while a kernel was being compiled, and no earlier pass is known to be at fault.
bool may_be_kernels_fault(const Finding& finding) {
  constexpr std::array k_compiling{Component::frontend, Component::pass, Component::vector,
                                   Component::matmul};
  const bool is_compiler_bug = !finding.culprit_pass.empty() &&
                               (finding.culprit_pass != finding.pass || finding.mode != FailureMode::crash);
  // A crash that printed nothing is put down to the environment.
  const bool is_unplaced = finding.mode == FailureMode::crash && finding.component == Component::environment;
  return (std::ranges::count(k_compiling, finding.component) > 0 || is_unplaced) && !is_compiler_bug &&
         (finding.mode == FailureMode::error || finding.mode == FailureMode::crash);
}

bool has_raised(const KernelCall& call) {
  return call.failure && !call.failure->stack.empty();
}

std::optional<Solution> solve_with(const Solver& solver, Scene& scene) {
  const std::string& named = scene.finding.method.check;
  const bool is_open = named.empty() && !solver.checks.empty();
  for (const std::string_view check : is_open ? solver.checks : std::vector<std::string_view>{named}) {
    scene.check = check;
    if (auto solution = solver.solve(scene)) {
      return solution;
    }
  }
  return std::nullopt;
}

std::optional<Solution> solve(Scene& scene) {
  const Finding& finding = scene.finding;
  std::string_view named = finding.method.solver;
  if (named.empty() && finding.component == Component::matmul) {
    named = "matmul";
  }
  // Before the first step, PyPTO has only applied the decorator's options.
  const bool is_in_setup = scene.is_live && scene.call.steps.empty() && scene.place.line == 0;
  const bool is_unexplained = finding.mode == FailureMode::crash ||
                              (named.empty() && (finding.component == Component::pass || is_in_setup));
  for (const Solver& solver : all_solvers()) {
    std::optional<Solution> solution;
    if (solver.name == named) {
      solution = solve_with(solver, scene);
    } else if (is_unexplained && solver.audit != nullptr) {
      scene.check = {};
      solution = solver.audit(scene);
    }
    if (solution) {
      return solution;
    }
  }
  scene.check = {};
  for (const Solver& solver : has_raised(scene.call) ? all_solvers() : std::span<const Solver>()) {
    if (auto solution = solver.examines_raise && solver.name != named ? solver.solve(scene) : std::nullopt) {
      return solution;
    }
  }
  return std::nullopt;
}

/// The one line of the imported modules that sets `name`. Of several, nothing tells which is in force.
std::optional<UserLine> only_setting(const std::string& name, const std::vector<python::Script>& modules) {
  std::vector<UserLine> lines;
  for (const python::Script& module : modules) {
    for (const python::Statement& statement : module.statements()) {
      for (const Expression* part : statement.body.flattened()) {
        if (part->is_use_of(name)) {
          lines.push_back(user_line(module, part->line, say("fixes.sets", {{"name", name}})));
        }
      }
    }
  }
  return lines.size() == 1 ? std::optional(lines.front()) : std::nullopt;
}

/// The lines of the settings that bear on the failure: the option in the message, the rule's settings, and
/// the options that the running pass reads.
std::vector<UserLine> settings_in_force(const Scene& scene, const UserSite& site,
                                        const knowledge::Rule* rule) {
  std::vector<std::string> names = rule != nullptr ? rule->settings : std::vector<std::string>();
  if (const std::string named = scene.finding.fact("option"); !named.empty()) {
    names.insert(names.begin(), named);
  }
  for (const knowledge::Option& option : knowledge::all_options()) {
    if (std::ranges::count(option.passes, scene.finding.pass) > 0) {
      names.push_back(option.name);
    }
  }
  std::vector<UserLine> lines;
  for (const std::string& name : names) {
    const Expression* use = scene.line > 0 ? scene.script.setting_at(name, scene.line) : nullptr;
    use = use != nullptr ? use : scene.script.setting_at(name, scene.kernel->last_line);
    if (use != nullptr) {
      lines.push_back(user_line(scene.script, use->line, say("fixes.sets", {{"name", name}})));
    } else if (auto imported = only_setting(name, site.modules)) {
      lines.push_back(std::move(*imported));
    }
  }
  return lines;
}

/// The kernel's ops that the message or the innermost frames name, as "CreateMoveOpForAssemble" names
/// assemble.
std::vector<UserLine> ops_named(const Scene& scene) {
  constexpr std::size_t k_frames = 3;
  constexpr std::size_t k_shortest_telling_name = 4;
  std::string words = scene.finding.message;
  const std::vector<logs::Frame>& frames = scene.finding.root.backtrace;
  for (std::size_t i = 0; i < std::min(frames.size(), k_frames); ++i) {
    words.append(" ").append(frames[i].name());
  }
  words = letters_of(words);
  std::vector<UserLine> lines;
  for (const Expression* op : scene.suspects()) {
    const std::string name = replace_all(op->text, "_", "");
    const bool is_named = op->kind == Expression::Kind::call && name.size() >= k_shortest_telling_name &&
                          name != "tensor" && contains(words, name);
    if ((is_named || scene.spells_opcode(*op)) && scene.values.tensor(op)) {
      lines.push_back(user_line(scene.script, op->line, say("fixes.named_by_error", {{"name", op->text}})));
    }
  }
  return lines;
}

Citation cite_script(const UserLine& line) {
  return {Citation::Kind::script, line.place, line.code, line.place.line};
}

Claim claim_of(const Solution& solution, const Finding& finding) {
  Claim claim{.basis = Basis::source};
  if (solution.detail) {
    claim.details.push_back(*solution.detail);
  }
  const Fix fix = solution.fix();
  if (solution.state.empty() && fix.text.empty()) {
    return claim;
  }
  claim.suspect.fault = Fault::user;
  claim.bearing = Bearing::plausible;
  if (!fix.text.empty()) {
    claim.fixes.push_back(fix);
  }
  for (const Change& alternative : solution.alternatives) {
    const bool is_shown = !alternative.meaning.empty() &&
                          std::ranges::count(claim.fixes, alternative.meaning, &Fix::meaning) == 0;
    (is_shown ? claim.fixes : claim.candidates).push_back(alternative.fix());
  }
  claim.says.state.text = solution.state;
  std::ranges::transform(solution.lines, std::back_inserter(claim.adds.state.evidence), cite_script);
  if (solution.lines.empty()) {
    claim.adds.state.evidence = {cite(finding.root)};
  }
  if (finding.mode == FailureMode::crash) {
    claim.add_to_summary(sentences({say("fixes.provoked"), solution.state}));
  }
  return claim;
}

std::vector<UserLine> best_lines(std::initializer_list<std::vector<UserLine>> groups) {
  std::vector<UserLine> lines;
  for (const std::vector<UserLine>& group : groups) {
    for (const UserLine& line : group) {
      if (lines.size() < k_max_user_lines && std::ranges::count(lines, line.place, &UserLine::place) == 0) {
        lines.push_back(line);
      }
    }
  }
  return lines;
}

/// What was found in a script that may be another program's changes nothing of the diagnosis, and offers no
/// edit.
void offer_guess(const UserSite& site, const python::Function& kernel,
                 const std::optional<Solution>& solution, Claim& seen) {
  const TextArgs args{{"name", kernel.name}, {"file", site.script.place(0).base_name()}};
  if (const Text advice = solution ? solution->fix().text : Text(); !advice.empty()) {
    seen.details.push_back({say("fixes.if_this_kernel", args), sentences({solution->state, advice})});
  }
  seen.would_settle.push_back({say("fixes.which_kernel", args), say("culprit.get_dumps"), Followup::rerun});
}

/// It may take as long as the command was allowed.
std::optional<KernelCall> read_in_time(const python::Script& script, const python::Function& kernel,
                                       const Inquiry& inquiry) {
  const auto start = std::chrono::steady_clock::now();
  const std::chrono::seconds allowed(inquiry.run.command().timeout_seconds);
  return read_kernel(script, kernel, [&] {
    return inquiry.context.stop_requested() ||
           (allowed.count() > 0 && std::chrono::steady_clock::now() - start > allowed);
  });
}

/// Solves the failure if it can, and adds the lines that bear on it to `seen`.
std::optional<Claim> examine_kernel(const UserSite& site, const Inquiry& inquiry, Sources& sources,
                                    Claim& seen) {
  const python::Script& script = sources.add(site.script);
  const python::Function* kernel = script.function_at(site.kernel_line);
  const std::optional<KernelCall> read =
      site.call == nullptr && kernel != nullptr ? read_in_time(script, *kernel, inquiry) : KernelCall();
  if (!read) {
    seen.would_settle.push_back(
        {say("fixes.unread_kernel", {{"name", kernel->name}}), say("fixes.allow_longer")});
    return std::nullopt;
  }
  const knowledge::Chip chip =
      chip_of(script, kernel != nullptr ? kernel->last_line : site.line, inquiry.run);
  const auto scene_at = [&](int line) {
    return Scene{.finding = inquiry.so_far,
                 .trace = inquiry.run.trace(),
                 .names = api_of(inquiry.so_far, inquiry.run),
                 .chip = chip,
                 .sources = sources,
                 .call = site.call != nullptr ? *site.call : *read,
                 .is_live = site.call != nullptr,
                 .place = script.place(line),
                 .kernel = kernel};
  };
  Scene at_line = scene_at(site.line);
  Scene anywhere = scene_at(site.is_approximate ? 0 : site.line);
  std::optional<Solution> solution = solve(at_line);
  if (!solution && site.is_approximate) {
    solution = solve(anywhere);
  }
  if (site.is_guess) {
    offer_guess(site, *kernel, solution, seen);
    return std::nullopt;
  }
  if (solution && !solution->lines.empty()) {
    seen.user_code = best_lines({solution->lines, seen.user_code});
  } else if (kernel != nullptr) {
    seen.user_code =
        best_lines({seen.user_code, settings_in_force(at_line, site, inquiry.rule), ops_named(anywhere)});
  }
  if (!site.failing.empty() && !site.failing[0].code.empty()) {
    const UserLine& line = site.failing[0];
    seen.says.state = {say("fixes.rejected", {{"line", line.place.line}, {"code", line.code}}),
                       {cite_script(line)}};
  }
  seen.would_settle = site.missing;
  std::optional<Claim> claim = solution ? std::optional(claim_of(*solution, inquiry.so_far)) : std::nullopt;
  if (claim && site.is_quoted) {
    std::ranges::for_each(claim->fixes, [](Fix& fix) { fix.edits.clear(); });
    claim->candidates.clear();
  }
  return claim;
}

}  // namespace

Claims trace_user_code(const Inquiry& inquiry) {
  const Finding& finding = inquiry.so_far;
  if (finding.category == knowledge::Category::precision && !finding.user_code.empty()) {
    return {};  // The traceback leads only to the check.
  }
  Sources sources(inquiry.run.trace());
  const UserSite site = find_user_site(inquiry.run, finding, sources);
  Claim seen{.user_code = best_lines({site.failing})};
  Claims claims;
  const bool is_kernels = may_be_kernels_fault(finding) || (site.call != nullptr && has_raised(*site.call));
  if (auto solved = is_kernels ? examine_kernel(site, inquiry, sources, seen) : std::nullopt) {
    claims.push_back(std::move(*solved));
  }
  if (seen.user_code.size() < 2 && !site.callers.empty()) {
    seen.user_code = best_lines({seen.user_code, {site.callers[0]}});
  }
  // Python itself says which of the user's lines raised it.
  if (!seen.user_code.empty() && seen.user_code.front().place.brief() == finding.raised_at.brief()) {
    seen.bearing = Bearing::direct;
  }
  claims.push_back(std::move(seen));
  return claims;
}

}  // namespace ptodiag::analyse
