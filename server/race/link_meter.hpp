#ifndef HOOKLINE_RACE_LINK_METER_HPP
#define HOOKLINE_RACE_LINK_METER_HPP

#include <algorithm>
#include <cmath>
#include <utility>

#include "net/connection.hpp"
#include "recording/tick_block.hpp"

namespace hookline {

// How one connection has fared since it was last asked, for the recording.
class LinkMeter {
 public:
  explicit LinkMeter(PacketCounts so_far) : counted_(so_far) {}

  void note_round_trip(double seconds) {
    round_trips_ += std::max(seconds, 0.0);
    ++round_trip_count_;
  }
  void note_late_tick() { ++late_ticks_; }

  // For seat 0.
  LinkSample take_sample(PacketCounts so_far) {
    const auto byte = [](std::int64_t count) {
      return static_cast<std::uint8_t>(std::clamp<std::int64_t>(count, 0, 255));
    };
    LinkSample sample{.late_inputs = byte(late_ticks_),
                      .packets_sent = byte(so_far.sent - counted_.sent),
                      .packets_arrived = byte(so_far.arrived - counted_.arrived)};
    if (round_trip_count_ > 0) {
      sample.round_trip_ms = static_cast<std::uint16_t>(
          std::lround(std::min(1000 * round_trips_ / round_trip_count_, 60'000.0)));
    }
    *this = LinkMeter(so_far);
    return sample;
  }

 private:
  PacketCounts counted_;
  double round_trips_ = 0;
  int round_trip_count_ = 0;
  int late_ticks_ = 0;
};

}  // namespace hookline

#endif
