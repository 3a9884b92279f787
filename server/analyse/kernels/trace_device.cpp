#include "analyse/kernels/device_causes.hpp"
#include "analyse/kernels/kernel_evidence.hpp"
#include "analyse/script/platform.hpp"
#include "codegen/locate.hpp"
#include "device/device_codes.hpp"
#include "print/check.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <iterator>

namespace ptodiag::analyse {
namespace {

using device::DeviceReport;
using device::FaultGroup;
using device::FaultLocation;
using knowledge::Category;

constexpr std::size_t k_max_rows = 8;

void set_fact(Claim& claim, const std::string& name, const std::string& value) {
  if (!value.empty()) {
    claim.facts[name] = value;
  }
}

std::vector<Citation> cite_core(const FaultGroup& group) {
  std::vector<Citation> citations;
  std::ranges::transform(group.cores.front().lines, std::back_inserter(citations),
                         [](const logs::LogLine& line) { return cite(line); });
  return citations;
}

std::string position_of(const device::FaultSite& site) {
  std::vector<std::string> parts{site.symbol + site.symbol_offset,
                                 site.pc_offset ? "fixedPCOffset=" + hex(*site.pc_offset) : ""};
  std::erase(parts, "");
  return join(parts, ", ");
}

void describe_task(const device::FailedTask& task, const Finding& finding, Claim& claim) {
  claim.facts["retcode"] = task.retcode;
  set_fact(claim, "device_kernel", task.kernel);
  set_fact(claim, "device", task.device ? std::to_string(*task.device) : "");
  const Text meaning = device::describe_retcode(task.retcode);
  const TextArgs args{{"retcode", task.retcode}, {"meaning", meaning}};
  const Text sentence = meaning.empty() ? say("aicore.retcode", args) : say("aicore.retcode_meaning", args);
  const Text kernel = task.kernel.empty() ? Text() : say("aicore.task_kernel", {{"kernel", task.kernel}});
  extend(claim.adds.symptom, sentences({sentence, kernel}), {cite(task.line)});
  if (finding.fact("retcode") != std::to_string(task.retcode)) {
    claim.add_to_summary(sentence);
  }
}

void describe_fault(const FaultGroup& group, Claim& claim) {
  const device::FaultSite& site = group.site;
  set_fact(claim, "cores", shorten(group.describe_cores(), 200));
  set_fact(claim, "symbol", site.symbol);
  set_fact(claim, "pc_offset", site.pc_offset ? hex(*site.pc_offset) : "");
  set_fact(claim, "error_code", site.error_code);
  set_fact(claim, "error_text", shorten(site.error_text, 300));
  set_fact(claim, "error_registers", group.cores.front().error_registers);
  TextArgs args = claim.facts;
  args["position"] = position_of(site);
  args["meaning"] =
      site.error_text.empty() ? device::describe_error_code(site.error_code) : args["error_text"];

  Text where = args["position"].empty() ? Text() : say("aicore.stopped_at", args);
  if (const auto is_in_kernel = site.is_in_kernel()) {
    where = *is_in_kernel ? say("aicore.stopped_in_kernel", args) : say("aicore.stopped_in_framework", args);
  }
  if (site.pc_offset && site.symbol.empty() && !group.cores.front().lines.empty()) {
    where = say("aicore.stopped_at_unknown", args);
  }
  Text why = args["meaning"].empty() ? Text() : say("aicore.error_text", args);
  if (!site.error_code.empty()) {
    why = why.empty() ? say("aicore.error_code", args) : say("aicore.error_code_text", args);
  }
  if (!args["error_registers"].empty()) {
    why = sentences({why, say("aicore.registers", args)});
  }
  const Text cores = args["cores"].empty() ? Text() : say("aicore.cores", args);
  claim.add_to_summary(sentences({why, where}));
  const device::CoreFault& core = group.cores.front();
  const Text pc =
      site.pc_offset || core.raw_pc.empty() ? Text() : say("aicore.raw_pc", {{"pc", core.raw_pc}});
  const Text instruction =
      core.instruction.empty() ? Text() : say("aicore.instruction", {{"frame", core.instruction.brief()}});
  claim.says.trigger = {sentences({cores, why, pc, instruction}), cite_core(group)};
  extend(claim.adds.state, where.empty() ? why : where, cite_core(group));
}

void list_groups(const DeviceReport& report, Claim& claim) {
  Detail detail{
      .title = say("aicore.cores_title"),
      .table = {{say("aicore.column_cores"), say("aicore.column_position"), say("aicore.column_error")}}};
  for (std::size_t i = 0; i < std::min(report.groups.size(), k_max_rows); ++i) {
    const FaultGroup& group = report.groups[i];
    const std::string error =
        join({group.site.error_code, group.site.error_text, group.cores.front().error_registers}, " ");
    detail.table.push_back(
        {shorten(group.describe_cores(), 200), position_of(group.site), shorten(trim(error), 200)});
  }
  if (report.groups.size() > k_max_rows) {
    detail.text = say("aicore.more_groups", {{"count", report.groups.size() - k_max_rows}});
  }
  claim.details.push_back(std::move(detail));
  if (report.groups.size() > 1) {
    const FaultGroup& next = report.groups[1];
    const std::string position = position_of(next.site);
    extend(claim.adds.state,
           say("aicore.next_group",
               {{"cores", shorten(next.describe_cores(), 100)},
                {"position", position.empty() ? shorten(next.site.error_text, 200) : position}}),
           cite_core(next));
  }
}

void describe_location(const FaultLocation& location, Claim& claim) {
  if (!location.chain.empty()) {
    Detail detail{.title = say("aicore.chain_title"),
                  .table = {{say("aicore.column_function"), say("aicore.column_place")}},
                  .evidence = {{.kind = Citation::Kind::kernel, .place = {location.binary.string()}}}};
    for (const logs::Frame& frame : location.chain) {
      detail.table.push_back({frame.name(), frame.place.brief()});
    }
    extend(claim.adds.trigger, say("aicore.instruction", {{"frame", location.chain.front().brief()}}),
           detail.evidence);
    claim.details.push_back(std::move(detail));
  }
  if (!location.kernel) {
    return;
  }
  name_kernel(*location.kernel, claim);
  if (location.line.empty()) {
    name_busiest_lines(*location.kernel, claim);
    return;
  }
  const auto& file = location.kernel->file();
  const Text line = say("aicore.kernel_line", {{"line", location.line.brief()}});
  claim.add_to_summary(line);
  extend(claim.adds.state, line, {file ? cite(*file, location.line.line) : Citation()});
  if (location.op) {
    name_op(*location.op, claim);
  } else {
    note_missing_op(*location.kernel, "aicore", claim);
  }
}

/// The first read of UB in a cube kernel that may have trapped: at the faulting line if that is known.
std::optional<std::pair<codegen::KernelFile, print::PrintProblem>> find_ub_read(
    const Inquiry& inquiry, const FaultLocation& location) {
  const bool is_known = location.kernel && location.kernel->file();
  for (const fs::path& path : is_known ? std::vector{location.kernel->file()->path()}
                                       : codegen::list_kernels(inquiry.run.kernel_files())) {
    const auto file = codegen::KernelFile::read(path);
    if (!file || file->core() != codegen::Core::cube) {
      continue;
    }
    for (const print::PrintProblem& problem : print::check_kernel_prints(*file)) {
      if (problem.id == "ub_read_on_cube" && (location.line.empty() || location.line.line == problem.line)) {
        return std::pair(*file, problem);
      }
    }
  }
  return std::nullopt;
}

/// Returns whether a debugging print was found to be the cause.
bool explain_ub_read(const Inquiry& inquiry, const FaultGroup& group, const FaultLocation& location,
                     Claim& claim) {
  static const Pattern unreachable("MPU address|scalar to access the internal buffer");
  const bool fits = unreachable.found_in(group.site.error_text) || group.site.error_code == "271";
  if (!fits || group.cores.front().core == codegen::Core::vector) {
    return false;
  }
  const auto found = find_ub_read(inquiry, location);
  if (!found) {
    if (!location.op) {
      claim.fixes.push_back({.text = say("aicore.maybe_ub_read")});
    }
    return false;
  }
  const auto& [file, problem] = *found;
  const std::string place = Place{file.path().string(), problem.line}.brief();
  claim.add_to_summary(say("aicore.ub_read", {{"place", place}}));
  extend(claim.adds.state, say("aicore.ub_read", {{"place", place}}), {cite(file, problem.line)});
  claim.fixes.push_back({.text = sentences({place + ":", problem.text})});
  claim.suspect.fault = knowledge::Fault::user;
  claim.bearing = location.line.empty() ? Bearing::plausible : Bearing::direct;
  return true;
}

void list_causes(const DeviceReport& report, const FaultLocation& location, const Finding& finding,
                 Claim& claim) {
  const std::vector<DeviceCause> causes =
      rank_device_causes(report, location, finding.category == Category::timeout);
  Detail detail{
      .title = say("aicore.causes_title"),
      .text = say("aicore.causes_text"),
      .table = {{say("aicore.column_cause"), say("aicore.column_signs"), say("aicore.column_check")}}};
  for (const DeviceCause& cause : causes) {
    detail.table.push_back(
        {cause.name, cause.signs.empty() ? say("aicore.no_sign") : list_of(cause.signs), cause.check});
  }
  claim.details.push_back(std::move(detail));
  if (causes[0].weight > causes[1].weight) {
    claim.facts["likeliest_cause"] = causes[0].id;
  }
  claim.fixes.push_back({.text = causes[0].check});
  claim.fixes.push_back({.text = causes[1].check});
  if (!report.groups.empty() && release_of(finding) == knowledge::Release::master) {
    claim.fixes.push_back({.text = say("aicore.replay_script")});
  }
  claim.bearing = causes[0].weight > causes[1].weight ? Bearing::plausible : Bearing::weak;
}

void note_missing_position(const DeviceReport& report, const FaultLocation& location, Claim& claim) {
  const auto offset = report.groups.empty() ? std::nullopt : report.groups.front().site.pc_offset;
  if (!location.chain.empty() || !location.line.empty()) {
    return;
  }
  if (!offset) {
    claim.would_settle.push_back(
        {say("aicore.need_pc"), say("codegen.get_rerun", {{"profile", "aicore"}}), Followup::profile});
  } else if (location.obstacle.empty()) {
    claim.would_settle.push_back(
        {say("aicore.need_binary"), say("aicore.get_binary", {{"offset", hex(*offset)}})});
  } else {
    claim.would_settle.push_back({say("aicore.need_line"), location.obstacle});
  }
}

void trace_cores(const Inquiry& inquiry, const DeviceReport& report, Claim& claim) {
  const logs::RunFiles& files = inquiry.run.kernel_files();
  FaultLocation location;
  if (!report.groups.empty()) {
    const FaultGroup& group = report.groups.front();
    describe_fault(group, claim);
    list_groups(report, claim);
    if (group.site.is_foreign) {
      claim.add_to_summary(say("aicore.foreign_kernel"));
      claim.fixes.push_back({.text = say("aicore.ask_its_library")});
      return;
    }
    const auto binary = device::find_binary(
        files.binaries, report.tasks.empty() ? device::FailedTask() : report.tasks.front());
    if (auto located = device::locate_fault(group, binary.value_or(""), report.symbolized, files,
                                            inquiry.run.dumps(), inquiry.context)) {
      location = std::move(*located);
    }
    describe_location(location, claim);
    if (explain_ub_read(inquiry, group, location, claim)) {
      return;
    }
  }
  list_causes(report, location, inquiry.so_far, claim);
  note_missing_position(report, location, claim);
}

}  // namespace

void trace_device(const Inquiry& inquiry, Claim& claim) {
  const Finding& finding = inquiry.so_far;
  const DeviceReport& report = inquiry.run.device_report(inquiry.context);
  if (!report.tasks.empty()) {
    describe_task(report.tasks.front(), finding, claim);
  }

  // A rule that knows this very message goes before the causes that any fault may have.
  if (inquiry.rule != nullptr && !inquiry.rule->fixes.empty()) {
    claim.fixes = finding.fixes;
  }
  if (finding.fault == knowledge::Fault::environment) {
    extend(claim.adds.state, sentences({finding.summary, claim.adds.summary}),
           {cite(finding.cause.value_or(finding.root))});
  } else if (finding.component == knowledge::Component::aicore || finding.category == Category::timeout) {
    trace_cores(inquiry, report, claim);
  } else if (finding.root.logger == "AICPU") {
    extend(claim.adds.state, say("aicore.aicpu_said", {{"message", shorten(finding.root.message, 300)}}),
           {cite(finding.root)});
  } else if (finding.category == Category::device_exception) {
    claim.bearing = Bearing::weak;
    claim.would_settle.push_back({say("aicore.need_device_log"),
                                  say("codegen.get_rerun", {{"profile", "aicore"}}), Followup::profile});
    claim.fixes.push_back({.text = say("aicore.read_device_log")});
  }
}

}  // namespace ptodiag::analyse
