#ifndef HOOKLINE_LOBBY_RACE_REPORT_HPP
#define HOOKLINE_LOBBY_RACE_REPORT_HPP

#include <filesystem>
#include <functional>

#include "sim/results.hpp"
#include "sim/setup.hpp"

namespace hookline {

struct RaceReport {
  std::uint64_t id = 0;
  std::string room;
  std::shared_ptr<const Setup> setup;
  Outcome outcome;
  bool is_whole = false;            // it ran to its end
  std::filesystem::path recording;  // empty if there is none
};

// Hears of each race as its players are told the results. It must not wait.
using RaceListener = std::function<void(const RaceReport&)>;

}  // namespace hookline

#endif
