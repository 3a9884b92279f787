#include "support/encoding.hpp"

#include <gtest/gtest.h>

namespace ptodiag {
namespace {

using namespace std::string_literals;

TEST(Gbk, ReadsBothEndsOfTheTableAndBothSidesOfItsGap) {
  EXPECT_EQ(to_utf8("\x81\x40\x81\x7E\x81\x80\xF7\xFE\xFE\x4F\xA1\xC1"), "丂亊亐齄﨩×");
}

TEST(Gbk, ReplacesWhatItCannotReadAndKeepsTheTextAround) {
  EXPECT_EQ(to_utf8("\xCB\xE3\xCB\n\xFF 1\xCB"), "算\uFFFD\n\uFFFD 1\uFFFD");
  EXPECT_EQ(to_utf8("\xCB\xE3\x94\x39\xFC\x36!"), "算\uFFFD!");
}

TEST(Utf16, JoinsSurrogatePairsAndReplacesHalves) {
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x00\xDE\xE9\0"s), "\U0001F600é");
  EXPECT_EQ(decode_text("\xFE\xFF\xD8\x3D\0x\xDE\x00\x7B"s), "\uFFFDx\uFFFD\uFFFD");
}

}  // namespace
}  // namespace ptodiag
