// The libFuzzer program. PTODIAG_FUZZ_TARGET names the parser to feed.
#include "fuzz/targets.hpp"
#include "support/environment.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace ptodiag::fuzz {
namespace {

const Target& chosen_target() {
  const std::string name = environment_variable("PTODIAG_FUZZ_TARGET").value_or("");
  const auto target = std::ranges::find(all_targets(), name, &Target::name);
  if (target == all_targets().end()) {
    std::fputs("Set PTODIAG_FUZZ_TARGET to the name of a folder in tests/fuzz/inputs.\n", stderr);
    std::_Exit(2);
  }
  return *target;
}

}  // namespace
}  // namespace ptodiag::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const ptodiag::fuzz::Target& target = ptodiag::fuzz::chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
