#include "support/identifiers.hpp"

#include <gtest/gtest.h>

#include <ctime>

namespace ptodiag {
namespace {

TEST(LocalTime, ReadsBackWhatItWrites) {
  const std::int64_t before = std::time(nullptr);
  const std::int64_t read = seconds_at(time_now() + ".711");
  EXPECT_GE(read, before);
  EXPECT_LE(read, std::time(nullptr));
}

TEST(LocalTime, OtherTextIsNoTime) {
  EXPECT_LT(seconds_at(""), 0);
  EXPECT_LT(seconds_at("2026-03-16"), 0);
}

}  // namespace
}  // namespace ptodiag
