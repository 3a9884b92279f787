#include "analyse/analyse.hpp"
#include "edits/patch.hpp"
#include "fuzz/targets.hpp"
#include "graph/scalars.hpp"
#include "logs/run_files.hpp"
#include "python/trace.hpp"
#include "search/proposal.hpp"
#include "triage/triage.hpp"

namespace ptodiag::fuzz {

void fuzz_trace(std::string_view input) {
  static const auto rules = knowledge::RuleBook::load().value();
  const fs::path folder = fresh_folder();
  put(folder / run::k_trace_folder / "1-process.jsonl", input);
  put(folder / run::k_trace_folder / "sources/k.py",
      "import pypto\n@pypto.frontend.jit\ndef k(x, out):\n    pypto.set_vec_tile_shapes(8, 8)\n    out[:] = "
      "x + 1\n");
  put(folder / "results.jsonl", input);
  python::Screened::read(folder);
  const logs::RunFiles files{
      .root = folder,
      .consoles = {put(folder / "console.txt", "AssertionError: Tensor-likes are not close!\n")}};
  const Context context;
  const run::Run run({.files = files,
                      .log = logs::digest(files, context).value(),
                      .exit_code = 1,
                      .command = {.argv = {"python"}}});
  const auto triaged = triage::triage(run, rules, nullptr, context);
  promise(triaged && analyse::analyse(run, *triaged, rules, nullptr, context),
          "no trace keeps a run from being diagnosed");
}

void fuzz_proposal(std::string_view input) {
  const fs::path folder = fresh_folder();
  const std::string source = "def f():\r\n\ta = 1\r\n\treturn a";
  put(folder / "k.py", source);
  if (const auto fix = search::parse_proposal(input, folder)) {
    std::ignore = edits::Patch().with(fix->edits);
  }
  promise(read_file(folder / "k.py").value() == source, "a candidate changes no file");
}

void fuzz_scalar(std::string_view input) {
  for (const graph::Scenario& scenario : graph::k_scenarios) {
    const auto values = graph::evaluate({std::string(input)}, scenario);
    promise(!values || values->size() == 1, "one expression has one value");
  }
}

}  // namespace ptodiag::fuzz
