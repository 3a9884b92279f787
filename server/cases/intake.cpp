#include "cases/intake.hpp"

#include "support/archive.hpp"
#include "support/strings.hpp"

#include <algorithm>
#include <functional>

namespace ptodiag::cases {
namespace {

using Names = std::vector<std::string>;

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
    });
  });
  if (!stored) {
    TRY(remove_case(created));
    return Unexpected(stored.error());
  }
  return created;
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
    return store.create({.input = absolute_path(path)});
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
  return open_with_own_input(store, "input/pasted.txt", [&](const fs::path& file) {
    return write_file(file, text).map([] { return Names(); });
  });
}

}  // namespace ptodiag::cases
