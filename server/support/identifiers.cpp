#include "support/identifiers.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include <random>

namespace ptodiag {

std::string random_hex(std::size_t digits) {
  std::random_device source("/dev/urandom");
  std::string hex;
  while (hex.size() < digits) {
    hex += fmt::format("{:08x}", source());
  }
  return hex.substr(0, digits);
}

std::string stable_hash(std::string_view content) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : content) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }
  return fmt::format("{:016x}", hash);
}

std::string time_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  std::array<char, 64> buffer{};
  return {buffer.data(), std::strftime(buffer.data(), buffer.size(), format, &local)};
}

}  // namespace ptodiag
