#include "rerun/device.hpp"

#include "helpers/scratch.hpp"

namespace ptodiag::rerun {
namespace {

/// A stand-in for msnpureport. It keeps the mode in a file, and cannot set that of device 9.
class SingleCommit : public testing::Test {
protected:
  SingleCommit() {
    fs::permissions(scratch.write("msnpureport", R"(#!/bin/bash
cd "${0%/*}"
case "$*:$IN_DOCKER" in
  *--docker:) echo "ERROR: --docker only used in docker env."; exit 1;;
  *[0-9]:1) echo "ERROR: msnpureport in docker should be used with --docker."; exit 1;;
esac
case "$*" in
  "config --get -d "*) echo "| Aic Singlecommit     | $(<mode)    |";;
  "config --set --singlecommit 0 -d "*) printf Disable >mode;;
  "config --set --singlecommit 1 -d "*) printf Enable >mode; [ "$6" != 9 ];;
  *) exit 1;;
esac
)"),
                    fs::perms::owner_all);
  }

  Result<edits::Journal> switch_on(int device, const char* in_docker = "") const {
    return switch_on_single_commit(scratch / "home", device,
                                   {.env = {{"PATH", scratch.path()}, {"IN_DOCKER", in_docker}}}, Context());
  }

  test::Scratch scratch;
};

TEST_F(SingleCommit, IsPutBackAsItWasInsideAndOutsideAContainer) {
  for (const char* in_docker : {"", "1"}) {
    for (const char* mode : {"Disable", "Enable"}) {
      scratch.write("mode", mode);
      {
        const edits::Journal journal = test::must(switch_on(3, in_docker));
        EXPECT_EQ(scratch.read("mode"), "Enable");
      }
      EXPECT_EQ(scratch.read("mode"), mode);
    }
  }
}

TEST_F(SingleCommit, IsPutBackEvenWhenSettingItFails) {
  scratch.write("mode", "Disable");
  EXPECT_THAT(test::error_of(switch_on(9)), testing::HasSubstr("nothing was run"));
  EXPECT_EQ(scratch.read("mode"), "Disable");
}

TEST_F(SingleCommit, IsLeftAloneWhenItCannotBeRead) {
  scratch.write("mode", "?");
  EXPECT_THAT(test::error_of(switch_on(3)), testing::HasSubstr("could not be put back"));
  EXPECT_EQ(scratch.read("mode"), "?");
}

}  // namespace
}  // namespace ptodiag::rerun
