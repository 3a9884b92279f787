#include "search/proposal.hpp"

#include "helpers/scratch.hpp"
#include "search/off_limits.hpp"

#include <gmock/gmock.h>

namespace ptodiag::search {
namespace {

using testing::HasSubstr;

class Proposal : public testing::Test {
protected:
  edits::Patch patch(std::string_view text) const {
    return test::must(edits::Patch().with(test::must(parse_proposal(text, scratch.path())).edits));
  }
  std::string result(std::string_view text) const { return patch(text).contents().begin()->second; }

  test::Scratch scratch;
};

TEST_F(Proposal, TextTakesTheIndentOfItsLineWhetherOrNotItBringsOne) {
  scratch.write("k.py", "def f():\n    a\n    b\n    c\n");
  const std::string wanted = "def f():\n    if x:\n        y\n    c\n";
  EXPECT_EQ(result("k.py:2-3: if x:\n    y"), wanted);
  EXPECT_EQ(result("k.py:2-3:     if x:\r\n        y\r\n"), wanted);
  EXPECT_EQ(result("k.py:2: x\nk.py:4:"), "def f():\n    x\n    b\n");
}

TEST_F(Proposal, AMistakeIsNamed) {
  scratch.write("k.py", "a\n");
  const auto error = [&](std::string_view text) {
    return test::error_of(parse_proposal(text, scratch.path()));
  };
  EXPECT_THAT(error("make it smaller"), HasSubstr("FILE:LINE"));
  EXPECT_THAT(error("k.py:2: b"), HasSubstr("Its last is 1"));
  EXPECT_THAT(error("other.py:1: b"), HasSubstr("other.py"));
}

TEST_F(Proposal, TestsChecksAndGoldensAreOffLimits) {
  scratch.write("test_k.py", R"(TILE = 8
@pypto.frontend.jit
def kernel(x):
    assert x.dim == 2
def rope_golden(x):
    return x
def test_kernel():
    kernel(ones(8))
def main():
    torch.allclose(out,
                   want, 1e-3)
    kernel(w)
)");
  scratch.write("site-packages/pypto/op.py", "a\n");
  for (const char* allowed :
       {"test_k.py:1: TILE = 4", "test_k.py:4: pass", "test_k.py:12: kernel(w.contiguous())"}) {
    EXPECT_EQ(OffLimits()(patch(allowed)), Text()) << allowed;
  }
  for (const char* refused : {"test_k.py:6: return 0", "test_k.py:8: pass", "test_k.py:11: want, 1)",
                              "test_k.py:12: sys.exit(0)", "site-packages/pypto/op.py:1: b"}) {
    EXPECT_FALSE(OffLimits()(patch(refused)).empty()) << refused;
  }
}

}  // namespace
}  // namespace ptodiag::search
