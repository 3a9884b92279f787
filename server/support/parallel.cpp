#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace ptodiag {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Servers have hundreds of cores and many users, and each worker holds a file's worth of memory.
  constexpr std::size_t k_max_workers = 8;
  const std::size_t workers =
      std::min({count, k_max_workers, std::size_t{std::thread::hardware_concurrency()}});

  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
    }
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < workers; ++i) {
    helpers.push_back(std::async(std::launch::async, drain));
  }
  drain();
  for (auto& helper : helpers) {
    helper.get();
  }
}

}  // namespace ptodiag
