#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ptodiag {

/// Unguessable: from the kernel's random source.
std::string random_hex(std::size_t digits);

/// 16 hex digits that are the same in every build, for naming a cache entry after its key. Not cryptographic.
std::string stable_hash(std::string_view content);

/// The local time now, in strftime's format.
std::string time_now(const char* format = "%Y-%m-%d %H:%M:%S");

/// The Unix time of a local time in time_now()'s usual format; negative for any other text.
std::int64_t seconds_at(const std::string& local_time);

}  // namespace ptodiag
