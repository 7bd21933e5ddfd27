#ifndef HOOKLINE_SERVER_STATUS_HPP
#define HOOKLINE_SERVER_STATUS_HPP

#include <map>
#include <string>

#include "race/race_record.hpp"
#include "race/statistics.hpp"
#include "transport/transport.hpp"

namespace hookline {

// What can fail or fall behind.
inline constexpr std::array<const char*, 5> kWatchedParts{"disk", "database", "pacing", "log",
                                                          "output"};

// How a server is doing. The counts run from its start.
struct Status {
  std::map<std::string, std::string> problems;  // by part
  bool knows_bans = true;
  bool is_draining = false;
  bool is_full = false;

  std::size_t players = 0;
  std::size_t connections = 0;
  std::size_t rooms = 0;
  std::size_t races_running = 0;
  std::size_t results_waiting = 0;

  std::array<std::uint64_t, kEndings.size()> races_ended{};
  std::uint64_t races_resumed = 0;
  std::uint64_t races_moved = 0;
  InputCounts inputs;
  Traffic traffic;
  Histogram tick_lateness;
  double busy_share = 0;  // of the races' thread, lately
};

}  // namespace hookline

#endif
