#pragma once

#include "logs/line.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <unordered_map>
#include <vector>

namespace ptodiag::logs {

/// Keeps a bounded sample of entries or records. Those of one process that differ in their numbers alone are
/// a kind. Of the first and of the latest kinds it keeps the first few and the last, and counts the others.
template <typename Item>
class Sampler {
public:
  void add(Item item) {
    ++m_total;
    const std::uint64_t kind = signature_of(item.text) ^ std::hash<std::string>()(item.rank) ^ m_round;
    const auto [entry, is_new] = m_kinds.try_emplace(kind);
    Sample& sample = entry->second;
    if (sample.items.size() > k_first_few) {
      sample.items.pop_back();
      ++sample.dropped;
    }
    sample.items.push_back(std::move(item));
    if (is_new && m_kinds.size() > k_kinds_at_each_end) {
      m_latest.push_back(kind);
    }
    if (m_latest.size() > k_kinds_at_each_end) {
      m_kinds.erase(m_latest.front());
      m_latest.pop_front();
    }
  }

  /// What comes after this is of new kinds, so that each of many alike failures keeps its place in the order.
  void start_round() { m_round += m_round < k_max_rounds ? 1 : 0; }

  std::size_t total() const { return m_total; }

  template <typename Convert>
  void drain_into(std::vector<Record>& records, Convert convert) {
    for (auto& [kind, sample] : m_kinds) {
      std::ranges::transform(sample.items, std::back_inserter(records), convert);
      records.back().count += sample.dropped;
    }
  }

private:
  static constexpr std::size_t k_first_few = 3;
  static constexpr std::uint64_t k_max_rounds = 60;
  static constexpr std::size_t k_kinds_at_each_end = 250;
  struct Sample {
    std::vector<Item> items;
    std::size_t dropped = 0;
  };
  std::unordered_map<std::uint64_t, Sample> m_kinds;
  std::deque<std::uint64_t> m_latest;
  std::size_t m_total = 0;
  std::uint64_t m_round = 0;
};

}  // namespace ptodiag::logs
