#include "cases/intake.hpp"

#include "support/archive.hpp"
#include "support/strings.hpp"

#include <functional>

namespace ptodiag::cases {
namespace {

/// A case whose input `produce` writes at `name` inside it. Leaves nothing behind if that fails.
Result<Case> open_with_own_input(const Store& store, const char* name,
                                 const std::function<Result<>(const fs::path&)>& produce) {
  TRY_ASSIGN(Case created, store.create({}));
  const fs::path input = created.folder() / name;
  const auto stored = produce(input).and_then(
      [&] { return created.update([&](Manifest& manifest) { manifest.input = input; }); });
  if (!stored) {
    TRY(remove_case(created));
    return Failure(stored.error());
  }
  return created;
}

}  // namespace

Result<Case> open_recorded(const Store& store, const fs::path& path, const Context& context) {
  if (!is_folder(path)) {
    TRY(open_for_reading(path));
  }
  if (is_folder(path) || !is_archive(path)) {
    return store.create({.input = absolute_path(path)});
  }
  return open_with_own_input(store, "input", [&](const fs::path& folder) -> Result<> {
    context.report(say("cases.unpacking", {{"path", path.string()}}));
    TRY_ASSIGN(const std::vector<std::string> left_out, unpack(path, folder, context));
    for (const std::string& name : left_out) {
      context.report(say("cases.left_out", {{"name", name}}));
    }
    return {};
  });
}

Result<Case> open_pasted(const Store& store, std::string_view text) {
  if (trim(text).empty()) {
    return bad_input(say("cases.empty_text"));
  }
  return open_with_own_input(store, "input/pasted.txt",
                             [&](const fs::path& file) { return write_file(file, text); });
}

}  // namespace ptodiag::cases
