#include "diagnosis/analysers.hpp"
#include "diagnosis/script/solvers.hpp"
#include "diagnosis/script/user_site.hpp"
#include "knowledge/options.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <array>

namespace ptodiag::diagnosis {
namespace {

using knowledge::Component;
using knowledge::Fault;
using knowledge::Solver;

constexpr std::size_t k_max_user_lines = 3;

struct Method {
  Solver solver;
  std::optional<Solution> (*solve)(const Scene&);
  /// Finds what is a mistake whatever the error says, and so may explain a crash or a pass's vague error.
  std::optional<Solution> (*audit)(const Scene&) = nullptr;
};

constexpr std::array k_methods{
    Method{Solver::option, solve_option, solve_option},
    Method{Solver::shape, solve_shape, solve_shape},
    Method{Solver::vector_tile, solve_vector_tile, audit_vector_tile},
    Method{Solver::vector_overflow, solve_vector_overflow},
    Method{Solver::matmul, solve_matmul},
    Method{Solver::crowded_buffers, solve_crowded_cube},
    Method{Solver::scope, solve_scope},
    Method{Solver::dtype, solve_dtype},
    Method{Solver::dynamic_shape, solve_dynamic_shape},
    Method{Solver::cycle, solve_cycle},
    Method{Solver::argument, solve_argument},
    Method{Solver::statement, solve_statement},
    Method{Solver::name, solve_name},
};

/// Whether the failure arose while a kernel was being compiled, and no earlier pass is known to be at fault.
bool may_be_kernels_fault(const Finding& finding) {
  constexpr std::array k_compiling{Component::frontend, Component::pass, Component::vector,
                                   Component::matmul};
  const bool is_compiler_bug = !finding.culprit_pass.empty() &&
                               (finding.culprit_pass != finding.pass || finding.manner != Manner::crash);
  // A crash that printed nothing is put down to the environment.
  const bool is_unplaced = finding.manner == Manner::crash && finding.component == Component::environment;
  return (std::ranges::count(k_compiling, finding.component) > 0 || is_unplaced) && !is_compiler_bug &&
         (finding.manner == Manner::error || finding.manner == Manner::crash);
}

std::optional<Solution> solve(const Scene& scene, const knowledge::Rule* rule) {
  std::optional<Solver> named = rule != nullptr ? rule->solver : std::nullopt;
  if (!named && scene.finding.component == Component::matmul) {
    named = Solver::matmul;
  }
  const bool is_unexplained =
      scene.finding.manner == Manner::crash || (!named && scene.finding.component == Component::pass);
  for (const Method& method : k_methods) {
    const auto look = method.solver == named ? method.solve : is_unexplained ? method.audit : nullptr;
    if (auto solution = look != nullptr ? look(scene) : std::nullopt) {
      return solution;
    }
  }
  return std::nullopt;
}

/// The lines of the settings that bear on the failure: the rule's, and the options that the running pass
/// reads.
std::vector<UserLine> settings_in_force(const Scene& scene, const knowledge::Rule* rule) {
  std::vector<std::string> names = rule != nullptr ? rule->settings : std::vector<std::string>();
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

void adopt(const Solution& solution, Finding& finding) {
  if (solution.detail) {
    finding.details.push_back(*solution.detail);
  }
  const Fix fix = solution.fix();
  if (solution.state.empty() && fix.text.empty()) {
    return;
  }
  if (!fix.text.empty()) {
    finding.fixes.insert(finding.fixes.begin(), fix);
  }
  Link& state = finding.chain.state;
  state.text = solution.state.empty() ? state.text : solution.state;
  for (const UserLine& line : solution.lines) {
    const auto is_cited = [&](const Citation& known) { return known.place == line.place; };
    if (std::ranges::none_of(state.evidence, is_cited)) {
      state.evidence.push_back(cite_script(line));
    }
  }
  if (state.evidence.empty()) {
    state.evidence.push_back(cite(finding.root));
  }
  if (finding.manner == Manner::crash) {
    finding.summary = sentences({finding.summary, say("fixes.provoked"), solution.state});
  }
  finding.fault = Fault::user;
  finding.culprit_pass.clear();
  finding.candidate_passes.clear();
  finding.confidence = std::max(finding.confidence, Confidence::likely);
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
                 const std::optional<Solution>& solution, Finding& finding) {
  const TextArgs args{{"name", kernel.name}, {"file", site.script.place(0).base_name()}};
  if (const Text advice = solution ? solution->fix().text : Text(); !advice.empty()) {
    finding.details.push_back({say("fixes.if_this_kernel", args), sentences({solution->state, advice})});
  }
  finding.missing.push_back({say("fixes.which_kernel", args), "ptodiag diagnose -- COMMAND"});
}

/// Solves the failure, or else adds the lines that bear on it.
void examine_kernel(const UserSite& site, const knowledge::Rule* rule, Finding& finding) {
  const python::Function* kernel = site.script.function_at(site.kernel_line);
  const Scene at_line(finding, site.script, kernel, site.line);
  const Scene anywhere(finding, site.script, kernel, site.is_approximate ? 0 : site.line);
  std::optional<Solution> solution = solve(at_line, rule);
  if (!solution && site.is_approximate) {
    solution = solve(anywhere, rule);
  }
  if (site.is_guess) {
    offer_guess(site, *kernel, solution, finding);
    return;
  }
  if (solution) {
    finding.user_code = best_lines({solution->lines, finding.user_code});
    adopt(*solution, finding);
  }
  if (kernel != nullptr && (!solution || solution->lines.empty())) {
    finding.user_code =
        best_lines({finding.user_code, settings_in_force(at_line, rule), ops_named(anywhere)});
  }
  if (finding.chain.state.text.empty() && !site.failing.empty() && !site.failing[0].code.empty()) {
    const UserLine& line = site.failing[0];
    finding.chain.state = {say("fixes.rejected", {{"line", line.place.line}, {"code", line.code}}),
                           {cite_script(line)}};
  }
  std::ranges::copy(site.missing, std::back_inserter(finding.missing));
}

}  // namespace

void trace_user_code(const Inquiry& inquiry, Finding& finding) {
  const UserSite site = find_user_site(inquiry.evidence, finding);
  finding.user_code = best_lines({finding.user_code, site.failing});
  if (may_be_kernels_fault(finding)) {
    examine_kernel(site, inquiry.rule, finding);
  }
  if (finding.user_code.size() < 2 && !site.callers.empty()) {
    finding.user_code = best_lines({finding.user_code, {site.callers[0]}});
  }
}

}  // namespace ptodiag::diagnosis
