#include "cli/standard_input.hpp"

#include "cases/intake.hpp"
#include "support/archive.hpp"

#include <unistd.h>

#include <array>

namespace ptodiag::cli {
namespace {

Unexpected too_much_input() {
  return bad_input(say("cli.too_much_input", {{"limit", k_max_whole_file >> 20U}}));
}

Result<Descriptor> drain_standard_input() {
  TRY_ASSIGN(Descriptor file, nameless_file());
  std::array<char, 1U << 16U> block{};
  for (ssize_t size = 0; (size = ::read(STDIN_FILENO, block.data(), block.size())) > 0;) {
    if (!write_all(file.get(), {block.data(), static_cast<std::size_t>(size)})) {
      return cannot_write(temporary_folder());
    }
    if (size_of(file) > k_max_whole_file) {
      return too_much_input();
    }
  }
  return file;
}

}  // namespace

Result<> spool_standard_input() {
  TRY_ASSIGN(const Descriptor piped, drain_standard_input());
  ::dup2(piped.get(), STDIN_FILENO);
  if (is_archive(cases::k_standard_input)) {
    return {};
  }
  Text damage;
  TRY_ASSIGN(const Descriptor plain, open_text(cases::k_standard_input, &damage));
  // Unlike a file, pasted text has no note to say that it broke off.
  if (!damage.empty()) {
    return bad_input(say("cli.damaged_input"));
  }
  if (size_of(plain) > k_max_whole_file) {
    return too_much_input();
  }
  ::dup2(plain.get(), STDIN_FILENO);
  return {};
}

}  // namespace ptodiag::cli
