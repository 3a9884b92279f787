#include "triage/identity.hpp"

#include "helpers/scratch.hpp"
#include "triage/signature.hpp"

namespace ptodiag::triage {
namespace {

TEST(Signature, LeavesOutWhatChangesBetweenRuns) {
  EXPECT_EQ(
      signature_of("pid 41 at 0x7f12ab34 2026-03-17 10:26:13.5 took 31 ms, output_20260317_102613_1_41_vm/a "
                   "File \"k.py\", line 12"),
      signature_of(
          "pid 977 at 0x55aa00ff 2026-03-18 09:00:01.7  took 4 ms, output_20260318_090001_7_977_vm/a "
          "File \"k.py\", line 14"));
  EXPECT_NE(signature_of("size [262144] exceeds MEM_UB"), signature_of("size [200000] exceeds MEM_UB"));
  EXPECT_NE(signature_of("retcode 0x31"), signature_of("retcode 0x26"));
}

TEST(Identity, TellsTwoKernelCompileErrorsApart) {
  const auto failing_with = [](const std::string& diagnostic) {
    return Failure{.code = "F63001",
                   .message = "Compile failed, ret = 512",
                   .root = {.text = "Compile failed, ret = 512"},
                   .cause = logs::Record{.message = diagnostic}};
  };
  const Failure undeclared = failing_with("a.cpp:12:3: error: use of undeclared identifier 'sym_4'");
  EXPECT_FALSE(is_same(undeclared, failing_with("error: stack frame size (40000) exceeds limit (32768)")));
  EXPECT_TRUE(is_same(undeclared, failing_with("a.cpp:14:3: error: use of undeclared identifier 'sym_4'")));
}

}  // namespace

}  // namespace ptodiag::triage
