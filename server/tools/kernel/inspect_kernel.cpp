#include "cases/investigation.hpp"
#include "codegen/compile_times.hpp"
#include "device/fault_location.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/kernel/builds.hpp"
#include "tools/kernel/kernel_run.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace ptodiag::tools {

namespace arg {
enum class KernelAction { list, trace, symbolize, times, command, compile };
constexpr auto enum_names(KernelAction) {
  return names("list", "trace", "symbolize", "times", "command", "compile");
}

constexpr Argument<KernelAction> k_kernel_action{"action", {.is_required = true}};
constexpr Argument<std::string> k_address{"address"};
constexpr Argument<std::string> k_object{"object", {.is_path = true}};
}  // namespace arg

namespace {

constexpr const char* k_kernel_tool = "inspect_kernel";
constexpr std::size_t k_max_frames = 24;

Json op_json(const codegen::TracedOp& op) {
  return {{"kernel_line", string_or_null(op.kernel_line.brief())},
          {"code", shorten(op.statement, 300)},
          {"op", op.magic == 0 ? Json() : Json(op.magic)},
          {"opcode", string_or_null(op.opcode)},
          {"user_line", string_or_null(op.user_line.str())},
          {"inserted_by_pass", op.is_inserted},
          {"log_line", string_or_null(op.dump.at.brief())},
          {"dump", string_or_null(op.dump.text)},
          {"graph", string_or_null(op.leaf_dump.filename().string())}};
}

Json chain_json(const symbols::InlineChain& chain) {
  Json frames = Json::array();
  for (std::size_t i = 0; i < chain.size(); ++i) {
    // Of a very long chain, the innermost frames and the kernel's matter.
    if (i + 1 < k_max_frames || i + 1 == chain.size()) {
      frames.push_back(shorten(chain[i].brief(), 160));
    }
  }
  return frames;
}

/// The kernels with their lengths, longest first.
std::vector<std::pair<int, fs::path>> by_length(const std::vector<fs::path>& kernels) {
  std::vector<std::pair<int, fs::path>> sized;
  for (const fs::path& path : kernels) {
    sized.emplace_back(std::ranges::count(read_file(path).value_or(""), '\n'), path);
  }
  std::ranges::stable_sort(sized, std::greater(), [](const auto& entry) { return entry.first; });
  return sized;
}

Json kernel_json(const std::pair<int, fs::path>& sized) {
  const codegen::KernelName name =
      codegen::KernelName::of_file(sized.second.native()).value_or(codegen::KernelName());
  return {{"kernel", sized.second.filename().string()},
          {"core", name.core},
          {"subprogram", name.subprogram},
          {"lines", sized.first}};
}

Result<Reply> list(Call& call, const KernelRun& run) {
  const auto sized = by_length(run.kernels);
  const Text summary =
      sized.empty()
          ? say("kernel.none")
          : say("kernel.listed", {{"count", sized.size()}, {"path", sized[0].second.parent_path().string()}});
  return page_of(call, summary, sized.size(), [&](std::size_t i) { return kernel_json(sized[i]); });
}

Result<std::vector<codegen::TracedOp>> find_ops(Call& call, const KernelRun& run) {
  if (!trim(call.get(arg::k_code)).empty()) {
    return codegen::trace_call(trim(call.get(arg::k_code)), run.kernels, run.files, run.dumps,
                               call.context());
  }
  const auto line = call.get(arg::k_line);
  if (!line) {
    return bad_input(say("kernel.trace_what"));
  }
  TRY_ASSIGN(const codegen::KernelFile file, run.only_kernel(call));
  TRY_ASSIGN(const auto found,
             codegen::Kernel::open(file.path().native(), run.files, run.dumps, call.context()));
  return std::vector{found.op_at(*line).value_or(codegen::TracedOp{
      .kernel_line = {file.path().string(), *line}, .statement = std::string(file.line(*line))})};
}

Result<Reply> trace(Call& call, const KernelRun& run) {
  TRY_ASSIGN(const std::vector<codegen::TracedOp> ops, find_ops(call, run));
  Text summary = say("kernel.traced", {{"count", ops.size()}});
  if (!ops.empty() && std::ranges::all_of(ops, &Place::empty, &codegen::TracedOp::user_line)) {
    summary = sentences({summary, say("kernel.untraced")});
  }
  Reply reply = page_of(call, summary, ops.size(), [&](std::size_t i) { return op_json(ops[i]); });
  if (ops.size() == 1 && !ops[0].leaf_dump.empty() && run.investigation != nullptr) {
    Json arguments{{"node", std::to_string(ops[0].magic)}};
    if (const auto name = codegen::KernelName::of_file(ops[0].kernel_line.file)) {
      arguments.update({{"function", name->function}, {"graph", "leaf" + std::to_string(name->subprogram)}});
    }
    reply.next.push_back(run.next(call, "inspect_graph", std::move(arguments)));
  }
  return reply;
}

Json fault_json(const Call& call, const device::FaultGroup& group, const device::FaultLocation& location) {
  Json row{{"cores", string_or_null(shorten(group.describe_cores(), 300))},
           {"symbol", string_or_null(group.site.symbol)},
           {"in_kernel", location.line.empty() ? group.site.is_in_kernel() : true},
           {"address", group.site.pc_offset ? Json(hex(*group.site.pc_offset)) : Json()},
           {"error", string_or_null(trim(group.site.error_code + " " + shorten(group.site.error_text, 200)))},
           {"object", string_or_null(location.binary.string())},
           {"frames", chain_json(location.chain)},
           {"kernel_line", string_or_null(location.line.brief())},
           {"note", string_or_null(call.show(location.obstacle))}};
  if (location.op) {
    row.update(op_json(*location.op));
  }
  return row;
}

Result<Reply> symbolize(Call& call, const KernelRun& run) {
  TRY_ASSIGN(device::DeviceReport report, device::read_device_report(run.files, call.context()));
  if (call.has(arg::k_address)) {
    const auto address = parse_hex(call.get(arg::k_address));
    if (!address) {
      return bad_input(say("kernel.bad_address", {{"text", call.get(arg::k_address)}}));
    }
    report.groups = {{.site = {.pc_offset = address}, .cores = {{}}}};
  }
  const auto dumped =
      device::find_binary(run.files.binaries, report.tasks.empty() ? device::FailedTask() : report.tasks[0]);
  const fs::path binary = call.has(arg::k_object)
                              ? absolute_path(call.workspace().folder / call.get(arg::k_object))
                              : dumped.value_or("");
  if (report.groups.empty() || (binary.empty() && call.has(arg::k_address))) {
    return bad_input(report.groups.empty() ? say("kernel.no_pc") : say("kernel.no_binary"));
  }
  if (call.has(arg::k_object)) {
    TRY(open_for_reading(binary));
  }
  Result<> status;
  const auto row = [&](std::size_t i) {
    const auto location =
        device::locate_fault(report.groups[i], binary, {}, run.files, run.dumps, call.context());
    if (!location) {
      status = Unexpected(location.error());
    } else if (call.has(arg::k_address) && location->chain.empty()) {
      status = failed(location->obstacle);
    }
    return location ? fault_json(call, report.groups[i], *location) : Json();
  };
  const Text summary = sentences({say("kernel.faults", {{"count", report.groups.size()}}),
                                  binary.empty() ? say("kernel.no_binary") : Text()});
  Reply reply = page_of(call, summary, report.groups.size(), row);
  TRY(status);
  return reply;
}

Result<Reply> times(Call& call, const KernelRun& run) {
  constexpr std::size_t k_max_long_kernels = 8;
  TRY_ASSIGN(const codegen::CompileTimes times, codegen::read_compile_times(run.files, call.context()));
  auto sized = by_length(run.kernels);
  std::erase_if(sized, [](const auto& entry) { return entry.first <= codegen::k_long_kernel_lines; });
  const TextArgs args{{"count", sized.size()}, {"lines", codegen::k_long_kernel_lines}};
  const bool is_timed = !times.stages.empty() || (!times.functions.empty() && times.functions[0].seconds);
  const Text summary = sentences({is_timed ? say("kernel.timed") : say("kernel.untimed"),
                                  sized.empty() ? Text() : say("kernel.long_kernels", args)});
  Reply reply = page_of(call, summary, times.functions.size(), [&](std::size_t i) {
    const codegen::FunctionTime& function = times.functions[i];
    return Json{{"function", string_or_null(function.function)},
                {"magic", function.magic},
                {"seconds", function.seconds ? Json(rounded(*function.seconds)) : Json()},
                {"timed_by", function.seconds ? Json(function.source) : Json()},
                {"kernels", function.kernels},
                {"jobs", function.jobs}};
  });
  reply.data.update({{"total_seconds", times.total_seconds},
                     {"stages", Json::object()},
                     {"long_kernels", Json::array()},
                     {"warnings", times.warnings}});
  for (const codegen::StageTime& stage : times.stages) {
    reply.data["stages"][stage.stage] = rounded(stage.seconds);
  }
  sized.resize(std::min(sized.size(), k_max_long_kernels));
  std::ranges::transform(sized, std::back_inserter(reply.data["long_kernels"]), kernel_json);
  if (!sized.empty()) {
    reply.next.push_back(run.next(call, k_kernel_tool,
                                  {{"action", "command"}, {"kernel", sized[0].second.filename().string()}}));
  }
  return reply;
}

Result<Reply> inspect_kernel(Call& call) {
  const bool needs_no_run = call.has(arg::k_object) && call.has(arg::k_address) && !call.has(arg::k_case) &&
                            !call.has(arg::k_path) && !call.has(arg::k_kernel);
  TRY_ASSIGN(const KernelRun run, needs_no_run ? KernelRun() : KernelRun::of(call));
  using Action = arg::KernelAction;
  const std::map<Action, Result<Reply> (*)(Call&, const KernelRun&)> actions{
      {Action::list, list},
      {Action::trace, trace},
      {Action::symbolize, symbolize},
      {Action::times, times},
      {Action::command, show_compile_commands},
      {Action::compile, compile_kernels}};
  return actions.at(*call.get(arg::k_kernel_action))(call, run);
}

}  // namespace

Tool inspect_kernel_tool() {
  return {
      .name = k_kernel_tool,
      .description =
          "Generated kernels: trace a line or call to its op and user line, symbolize device PCs, "
          "compile times, show or rerun the compile command.",
      .parameters = {arg::k_kernel_action, arg::k_case, arg::k_path, arg::k_kernel, arg::k_line, arg::k_code,
                     arg::k_address, arg::k_object, arg::k_timeout, arg::k_source, arg::k_offset},
      .fields = {{"summary", "string"}, {"total", "integer"}, {"items", "array"}},
      .running_actions = {"compile"},
      .handler = inspect_kernel};
}

}  // namespace ptodiag::tools
