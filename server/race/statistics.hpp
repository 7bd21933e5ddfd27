#ifndef HOOKLINE_RACE_STATISTICS_HPP
#define HOOKLINE_RACE_STATISTICS_HPP

#include <algorithm>
#include <array>
#include <cstdint>

namespace hookline {

struct Histogram {
  static constexpr std::array kBounds{0.00025, 0.0005, 0.001, 0.002, 0.004,
                                      0.008,   0.016,  0.05,  0.25};

  void add(double seconds) {
    ++counts[std::ranges::lower_bound(kBounds, seconds) - kBounds.begin()];
    sum += seconds;
  }

  std::array<std::uint64_t, kBounds.size() + 1> counts{};  // the last is for all that is longer
  double sum = 0;
};

struct InputCounts {
  void operator+=(const InputCounts& more) {
    on_time += more.on_time;
    missed += more.missed;
  }
  void count(bool is_on_time) { ++(is_on_time ? on_time : missed); }

  std::uint64_t on_time = 0;
  std::uint64_t missed = 0;
};

}  // namespace hookline

#endif
