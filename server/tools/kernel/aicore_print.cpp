#include "cases/investigation.hpp"
#include "print/check.hpp"
#include "print/edits.hpp"
#include "print/records.hpp"
#include "print/silence.hpp"
#include "rerun/build.hpp"
#include "support/strings.hpp"
#include "tools/definitions.hpp"
#include "tools/kernel/kernel_run.hpp"
#include "tools/rerun/reruns.hpp"

#include <algorithm>
#include <map>

namespace ptodiag::tools {

namespace arg {
enum class PrintAction { check, read, setup, add, remove };
constexpr auto enum_names(PrintAction) {
  return names("check", "read", "setup", "add", "remove");
}

constexpr Argument<PrintAction> k_print_action{"action", {.is_required = true}};
constexpr Argument<std::string> k_tensor{"tensor"};
constexpr Argument<int> k_count{"count"};
constexpr Argument<codegen::Core> k_core{"core"};
constexpr Argument<codegen::Platform> k_platform{"platform"};
}  // namespace arg

namespace {

using print::PrintProblem;

constexpr const char* k_print_tool = "aicore_print";
constexpr int k_default_count = 64;

/// The call's `code`, or what prints its `tensor`.
Result<std::string> code_of(const Call& call, const print::PrintSite& site) {
  if (call.has(arg::k_code) == call.has(arg::k_tensor)) {
    return bad_input(say("print.code_or_tensor"));
  }
  if (call.has(arg::k_tensor)) {
    return print::print_call_for(call.get(arg::k_tensor), call.get(arg::k_count).value_or(k_default_count),
                                 site);
  }
  return call.get(arg::k_code);
}

/// Where the call wants to print. What it says of the core and the platform wins over the kernel.
print::PrintSite site_of(const Call& call, print::PrintSite site) {
  site.core = call.has(arg::k_core) ? call.get(arg::k_core) : site.core;
  site.platform = call.has(arg::k_platform) ? call.get(arg::k_platform) : site.platform;
  return site;
}

bool is_fatal(const std::vector<PrintProblem>& problems) {
  return std::ranges::any_of(problems, &PrintProblem::is_fatal);
}

Reply problems_reply(const Call& call, const Text& summary, const std::vector<PrintProblem>& problems,
                     const std::vector<std::string>& places = {}) {
  Reply reply = page_of(call, summary, problems.size(), [&](std::size_t i) {
    return Json{{"problem", problems[i].id},
                {"fatal", problems[i].is_fatal},
                {"at", i < places.size() ? Json(places[i]) : Json()},
                {"text", call.show(problems[i].text)}};
  });
  reply.exit_status = is_fatal(problems);
  return reply;
}

Text verdict_on(const std::vector<PrintProblem>& problems) {
  return problems.empty() ? say("print.sound") : say("print.problems", {{"count", problems.size()}});
}

Result<Reply> check_code(const Call& call, const print::PrintSite& site) {
  TRY_ASSIGN(const std::string code, code_of(call, site));
  const std::vector<PrintProblem> problems = print::check_print(code, site);
  if (problems.empty() && !print::has_print_call(code)) {
    return bad_input(say("print.no_call"));
  }
  const Text unchecked = site.core && site.platform ? Text() : say("print.site_unknown");
  Reply reply = problems_reply(call, sentences({verdict_on(problems), unchecked}), problems);
  reply.data["code"] = code;
  return reply;
}

Result<Reply> check(Call& call) {
  if (call.has(arg::k_code) && !call.has(arg::k_kernel)) {
    return check_code(call, site_of(call, {}));
  }
  TRY_ASSIGN(const KernelRun run, KernelRun::of(call));
  if (call.has(arg::k_code) || call.has(arg::k_tensor)) {
    TRY_ASSIGN(const codegen::KernelFile file, run.only_kernel(call));
    return check_code(
        call, site_of(call, print::PrintSite::in(file, call.get(arg::k_line).value_or(file.line_count()))));
  }
  if (run.kernels.empty()) {
    return bad_input(say("kernel.none"));
  }
  std::vector<PrintProblem> problems;
  std::vector<std::string> places;
  for (const fs::path& path : run.kernels) {
    TRY_ASSIGN(const codegen::KernelFile file, codegen::KernelFile::read(path));
    for (PrintProblem& problem : print::check_kernel_prints(file)) {
      places.push_back(Place{path.string(), problem.line}.brief());
      problems.push_back(std::move(problem));
    }
  }
  return problems_reply(call, verdict_on(problems), problems, places);
}

Result<Reply> add(Call& call) {
  TRY_ASSIGN(const KernelRun run, KernelRun::of(call));
  TRY_ASSIGN(const codegen::KernelFile file, run.only_kernel(call));
  const auto after_line = call.get(arg::k_line);
  if (!after_line) {
    return bad_input(say("print.which_line"));
  }
  const print::PrintSite site = site_of(call, print::PrintSite::in(file, *after_line));
  TRY_ASSIGN(Reply reply, check_code(call, site));
  if (reply.exit_status) {
    reply.data["summary"] = call.show(say("print.not_added"));
    return reply;
  }
  TRY_ASSIGN(edits::Journal journal, print::open_print_journal(call.workspace().store.home()));
  TRY_ASSIGN(const int line,
             print::add_print(file, *after_line, reply.data["code"].get<std::string>(), journal));

  // Each run makes its own output_* folder, so an edit there is never compiled.
  const bool is_kept = !file.path().parent_path().parent_path().filename().string().starts_with("output_");
  const bool is_off = site.setup && !site.setup->is_enabled;
  reply.data["summary"] = call.show(
      sentences({say("print.added", {{"place", Place{file.path().string(), line}.str()}}),
                 is_kept ? Text() : say("print.not_kept"),
                 is_off ? say("print.silent_disabled", {{"header", site.setup->header.string()}}) : Text()}));
  if (is_off) {
    reply.next.push_back(run.next(call, k_print_tool, {{"action", "setup"}}));
  }
  if (run.investigation != nullptr && !run.investigation->manifest().command.empty()) {
    reply.next.push_back(run.next(call, "reproduce", {{"profile", "aicore-print"}}));
  }
  return reply;
}

/// The header stays edited until `remove`, so that a build of the user's own keeps printing on.
Result<Reply> setup(Call& call) {
  Investigation* investigation = nullptr;
  if (call.has(arg::k_case) || call.has(arg::k_path)) {
    TRY_ASSIGN(investigation, call.investigation());
  }
  TRY_ASSIGN(const checkout::Checkout* checkout, call.checkout());
  const auto headers = checkout != nullptr ? print::PrintSetup::of_checkout(checkout->root()) : std::nullopt;
  if (checkout == nullptr || !headers) {
    return bad_input(checkout == nullptr ? say("print.needs_checkout")
                                         : say("print.no_switch", {{"path", checkout->root().string()}}));
  }
  const cases::Store& store = call.workspace().store;
  const fs::path builds =
      investigation != nullptr ? investigation->subject().builds_folder() : store.cache() / "builds";
  const process::Command user =
      investigation != nullptr ? investigation->manifest().command : process::Command();
  TRY_ASSIGN(const edits::Journal hold, rerun::hold_checkout(store.home(), checkout->root()));
  TRY_ASSIGN(const process::Command command, build_command(call, checkout->root(), user));
  TRY_ASSIGN(edits::Journal journal, print::open_print_journal(store.home()));
  TRY(print::enable_print(*headers, journal));
  const TextArgs args{{"header", headers->header.string()}};
  if (const auto built = rerun::build(builds, command, call.context()); !built) {
    return Unexpected(built.error().leaving(say("print.still_edited", args)));
  }
  Reply reply = page_of(call, say("print.set_up", args), 0, {});
  if (!user.empty()) {
    reply.next.push_back(
        {"reproduce", {{"case", investigation->subject().id()}, {"profile", "aicore-print"}}});
  }
  return reply;
}

Result<Reply> remove(Call& call) {
  TRY_ASSIGN(edits::Journal journal, print::open_print_journal(call.workspace().store.home()));
  TRY_ASSIGN(const edits::Restoration undone, journal.restore());
  const bool had_header =
      std::ranges::any_of(undone.restored, [](const fs::path& file) { return file.extension() == ".h"; });
  const Text summary =
      sentences({say("print.removed", {{"count", undone.restored.size()}}), sentences(undone.notes),
                 had_header ? say("print.still_installed") : Text()});
  Reply reply = page_of(call, summary, undone.restored.size(),
                        [&](std::size_t i) { return Json{{"file", undone.restored[i].string()}}; });
  reply.next.clear();
  return reply;
}

Json tensor_json(const print::PrintedTensor& tensor) {
  constexpr std::size_t k_first_values = 4;
  Json first = Json::array();
  for (std::size_t i = 0; i < std::min(tensor.elements.size(), k_first_values); ++i) {
    first.push_back(tensor.elements[i].value);
  }
  return {{"tensor", shorten(tensor.name, 100)},
          {"core", tensor.core},
          {"shape", string_or_null(tensor.shape)},
          {"begin", tensor.begin},
          {"end", tensor.end},
          {"lost", tensor.lost()},
          {"min", tensor.lowest},
          {"max", tensor.highest},
          {"nan", tensor.nans},
          {"inf", tensor.infinities},
          {"first", first}};
}

/// Rows of a few values each, for every print of the tensor that the call names.
Result<Reply> read_values(const Call& call, const print::PrintOutput& output) {
  constexpr std::size_t k_row_values = 16;
  std::vector<std::pair<const print::PrintedTensor*, std::size_t>> rows;
  for (const print::PrintedTensor& tensor : output.tensors) {
    for (std::size_t i = 0; tensor.name == call.get(arg::k_tensor) && i < tensor.elements.size();
         i += k_row_values) {
      rows.emplace_back(&tensor, i);
    }
  }
  if (rows.empty()) {
    return bad_input(say("print.no_such_tensor", {{"name", call.get(arg::k_tensor)}}));
  }
  return page_of(
      call, say("print.values", {{"name", call.get(arg::k_tensor)}}), rows.size(), [&](std::size_t row) {
        const auto [tensor, start] = rows[row];
        std::vector<std::string> values;
        for (std::size_t i = start; i < std::min(start + k_row_values, tensor->elements.size()); ++i) {
          values.push_back(tensor->elements[i].value);
        }
        return Json{
            {"core", tensor->core}, {"index", tensor->elements[start].index}, {"values", join(values, " ")}};
      });
}

Result<Reply> read(Call& call) {
  TRY_ASSIGN(const KernelRun run, KernelRun::of(call));
  TRY_ASSIGN(const print::PrintOutput output, print::read_print_output(run.files, call.context()));
  if (output.empty()) {
    TRY_ASSIGN(const std::vector<Text> reasons, print::explain_silence(run.files, output, call.context()));
    return page_of(call, say("print.silent"), reasons.size(),
                   [&](std::size_t i) { return Json{{"reason", call.show(reasons[i])}}; });
  }
  if (call.has(arg::k_tensor)) {
    return read_values(call, output);
  }
  const auto is_overflow = [](const print::PrintedText& warning) {
    return contains(warning.line.text, "PRINT_BUFFER_SIZE");
  };
  const auto overflows = std::ranges::count_if(output.warnings, is_overflow);
  const Text summary =
      sentences({say("print.read", {{"tensors", output.tensors.size()}, {"texts", output.texts.size()}}),
                 overflows > 0 ? say("print.overflowed", {{"count", overflows}}) : Text(),
                 overflows < std::ssize(output.warnings) ? say("print.refused") : Text()});
  std::vector<print::PrintedText> texts = output.warnings;
  texts.insert(texts.end(), output.texts.begin(), output.texts.end());
  return page_of(call, summary, output.tensors.size() + texts.size(), [&](std::size_t i) {
    if (i < output.tensors.size()) {
      return tensor_json(output.tensors[i]);
    }
    const print::PrintedText& text = texts[i - output.tensors.size()];
    return Json{{"core", text.core}, {"text", shorten(text.line.text, 400)}};
  });
}

Result<Reply> aicore_print(Call& call) {
  using Action = arg::PrintAction;
  const std::map<Action, Result<Reply> (*)(Call&)> actions{{Action::check, check},
                                                           {Action::read, read},
                                                           {Action::setup, setup},
                                                           {Action::add, add},
                                                           {Action::remove, remove}};
  return actions.at(*call.get(arg::k_print_action))(call);
}

}  // namespace

Tool aicore_print_tool() {
  return {
      .name = k_print_tool,
      .description =
          "AICore print calls: check, read output back, setup (rebuilds PyPTO), add to a kernel, remove "
          "all edits.",
      .parameters = {arg::k_print_action, arg::k_case, arg::k_path, arg::k_kernel, arg::k_line, arg::k_tensor,
                     arg::k_count, arg::k_code, arg::k_core, arg::k_platform, arg::k_source, arg::k_offset},
      .fields = {{"summary", "string"}, {"total", "integer"}, {"items", "array"}},
      .running_actions = {"setup", "add", "remove"},
      .remark = "On the command line, `check` and `add` exit with status 1 when they find a fatal problem.",
      .handler = aicore_print};
}

}  // namespace ptodiag::tools
