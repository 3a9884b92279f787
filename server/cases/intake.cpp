#include "cases/intake.hpp"

#include "logs/run_files.hpp"
#include "support/archive.hpp"
#include "support/encoding.hpp"
#include "support/identifiers.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <functional>

namespace ptodiag::cases {
namespace {

using Names = std::vector<std::string>;

constexpr const char* k_pasted_file = "input/pasted.txt";

/// A case whose input `produce` writes at `name` inside it, returning what it left out. Leaves nothing behind
/// if that fails.
Result<Case> open_with_own_input(const Store& store, const char* name,
                                 const std::function<Result<Names>(const fs::path&)>& produce) {
  constexpr std::size_t k_max_named = 10;
  TRY_ASSIGN(Case created, store.create({}));
  const fs::path input = created.folder() / name;
  const auto stored = produce(input).and_then([&](Names left_out) {
    left_out.resize(std::min(left_out.size(), k_max_named));
    return created.update([&](Manifest& manifest) {
      manifest.input = input;
      manifest.left_out = left_out;
      manifest.exit_code = parse_integer(trim(read_text(input / k_bundle_status, 16).value_or("")));
    });
  });
  if (!stored) {
    TRY(remove_case(created));
    return Unexpected(stored.error());
  }
  return created;
}

Result<Case> open_piped(const Store& store) {
  constexpr std::size_t k_short = 4096;  // And so perhaps blank, which open_pasted() refuses.
  TRY_ASSIGN(const Descriptor piped, open_for_reading(k_standard_input));
  if (size_of(piped) <= k_short) {
    return open_pasted(store, read_part(piped, 0, k_short));
  }
  return open_with_own_input(store, k_pasted_file, [](const fs::path& file) -> Result<Names> {
    TRY(create_private_folder(file.parent_path()));
    std::error_code error;
    fs::copy_file(k_standard_input, file, error);
    return error ? cannot_write(file, error) : Result<Names>();
  });
}

}  // namespace

Result<Case> open_recorded(const Store& store, const fs::path& path, const Context& context) {
  if (std::error_code ignored; fs::is_fifo(path, ignored)) {
    return bad_input(
        sentences({say("support.not_a_file", {{"path", path.string()}}), say("cases.use_stdin")}));
  }
  if (!is_folder(path)) {
    TRY(open_for_reading(path));
  }
  if (is_folder(path) || !is_archive(path)) {
    return path == k_standard_input ? open_piped(store) : store.create({.input = absolute_path(path)});
  }
  return open_with_own_input(store, "input", [&](const fs::path& folder) {
    context.report(say("cases.unpacking", {{"path", path.string()}}));
    return unpack(path, folder, context);
  });
}

Result<Case> open_pasted(const Store& store, std::string_view text) {
  if (trim(text).empty()) {
    return bad_input(say("cases.empty_text"));
  }
  return open_with_own_input(store, k_pasted_file, [&](const fs::path& file) {
    return write_file(file, text).map([] { return Names(); });
  });
}

Result<> set_baseline(const Store& store, const Case& subject, const std::string& baseline,
                      const fs::path& folder, const Context& context) {
  fs::path run = absolute_path(folder / baseline);
  if (const auto other = is_file(run) || is_folder(run) ? failed({}) : store.open(baseline)) {
    TRY_ASSIGN(const Manifest manifest, other->manifest());
    run = manifest.input;
  } else if (is_file(run) && is_archive(run)) {
    const fs::path unpacked = subject.folder() / ("baseline-" + random_hex(4));
    TRY(unpack(run, unpacked, context));
    run = unpacked;
  }
  TRY(logs::find_run(run));
  TRY(subject.update([&](Manifest& manifest) { manifest.baseline = run; }));
  return {};
}

}  // namespace ptodiag::cases
