#ifndef HOOKLINE_SERVER_STATUS_HPP
#define HOOKLINE_SERVER_STATUS_HPP

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "race/race_record.hpp"
#include "transport/host.hpp"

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

  std::uint64_t on_time = 0;
  std::uint64_t missed = 0;
};

// How a server is doing. The counts run from its start.
struct Status {
  std::map<std::string, std::string> problems;  // by "disk" or "database"
  bool is_draining = false;
  bool is_full = false;

  std::size_t players = 0;
  std::size_t connections = 0;
  std::size_t rooms = 0;
  std::size_t races_running = 0;
  std::size_t results_waiting = 0;

  std::array<std::uint64_t, kEndings.size()> races_ended{};
  std::uint64_t races_resumed = 0;
  InputCounts inputs;
  Traffic traffic;
  Histogram tick_lateness;
  double busy_share = 0;  // of the races' thread, lately
};

}  // namespace hookline

#endif
