// The libFuzzer program. PTODIAG_FUZZ_TARGET names the parser to feed.
#include "fuzz/targets.hpp"
#include "support/environment.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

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

/// Replaces one number by a value at the edge of some type. Random bytes seldom do that and keep the syntax.
std::string with_edge_number(std::string text, std::minstd_rand& random) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::array edges = {"0",
                                "1",
                                "3",
                                "-1",
                                "2147483647",
                                "-2147483648",
                                "4294967296",
                                "9223372036854775807",
                                "-9223372036854775808",
                                "99999999999999999999"};
  const std::size_t digit = text.find_first_of(digits, random() % (text.size() + 1));
  if (digit != std::string::npos) {
    const std::size_t start = text.find_last_not_of(digits, digit) + 1;
    text.replace(start, text.find_first_not_of(digits, digit) - start, edges.at(random() % edges.size()));
  }
  return text;
}

}  // namespace
}  // namespace ptodiag::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 2 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  char* const text = reinterpret_cast<char*>(data);
  return ptodiag::fuzz::with_edge_number({text, size}, random).copy(text, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const ptodiag::fuzz::Target& target = ptodiag::fuzz::chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
