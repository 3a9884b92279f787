#include "support/identifiers.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>
#include <mutex>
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

std::int64_t seconds_at(const std::string& local_time) {
  std::tm local{.tm_isdst = -1};
  if (::strptime(local_time.c_str(), "%Y-%m-%d %H:%M:%S", &local) == nullptr) {
    return -1;
  }
  // mktime() reloads the time zone under a lock of glibc's own, which ThreadSanitizer cannot see.
  static std::mutex time_zone;
  const std::lock_guard lock(time_zone);
  return std::mktime(&local);
}

}  // namespace ptodiag
