#include "track/layout.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

bool can_hold_checkpoint(const Track& track, int station) {
  constexpr int kMargin = 3;
  const auto is_bypassed = [&](const Shortcut& shortcut) {
    return station + kMargin > static_cast<int>(shortcut.leaves) &&
           station - kMargin < static_cast<int>(shortcut.rejoins);
  };
  return (track.route[station].flags & RoutePoint::kGap) == 0 &&
         std::ranges::none_of(track.shortcuts, is_bypassed);
}

void place_checkpoints(Track& track, StationRange range, std::span<const StationRange> zones) {
  constexpr int kStationsApart = 15;
  std::vector<int> wanted{range.first};
  if (!track.closed) wanted.push_back(range.last);
  for (const StationRange zone : zones) wanted.insert(wanted.end(), {zone.first, zone.last});
  for (const int station : wanted) {
    if (station < range.first || station > range.last || !can_hold_checkpoint(track, station)) {
      refuse(
          "the start, the finish and the ends of drift zones must be on the course, and not in "
          "a gap or beside a shortcut; one is ",
          static_cast<float>(station) * kRouteSpacing, " m along the road");
    }
  }
  for (int station = range.first; station < range.last; station += kStationsApart) {
    if (can_hold_checkpoint(track, station)) wanted.push_back(station);
  }
  std::ranges::sort(wanted);
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  track.checkpoints.assign(wanted.begin(), wanted.end());

  const auto checkpoint_at = [&](int station) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(wanted, station) - wanted.begin());
  };
  for (const StationRange zone : zones) {
    track.drift_zones.push_back({checkpoint_at(zone.first), checkpoint_at(zone.last)});
  }
}

void place_grid(Track& track, const Ribbon& ribbon, int start) {
  constexpr float kSlotWidth = 4;
  constexpr float kClearance = 3.8F;
  constexpr int kStationsPerRow = 2;
  constexpr float kStagger = 0.25F;  // of a station, from one column to the next
  const int last_row = ribbon.closed ? start - ribbon.size() * 3 / 4 : kStationsPerRow;
  for (int row = start - 1; row >= last_row; row -= kStationsPerRow) {
    if (((ribbon[row].flags | ribbon[row - 1].flags) & (RoutePoint::kGap | RoutePoint::kRamp)) !=
        0) {
      return;
    }
    const Span lane = ribbon[row].lane;
    const int columns = std::clamp(static_cast<int>(lane.width() / kSlotWidth), 1, 4);
    for (int column = 0; column < columns; ++column) {
      const auto order = static_cast<float>(column);
      const float offset = mix(lane.left, lane.right, (order + 0.5F) / static_cast<float>(columns));
      const Pose slot = pose_on(ribbon, static_cast<float>(row) - kStagger * order, offset);
      // Rows bunch up on the inside of a tight bend.
      const bool taken = std::ranges::any_of(track.grid, [&](const Pose& other) {
        return length2(other.position - slot.position) < square(kClearance);
      });
      if (!taken) track.grid.push_back(slot);
      if (track.grid.size() == kMaxSeats) return;
    }
  }
}

}  // namespace

void lay_out_route(Track& track, const Ribbon& ribbon, StationRange start_to_finish,
                   std::span<const StationRange> drift_zones) {
  track.closed = ribbon.closed;
  track.route.assign(ribbon.stations.begin(), ribbon.stations.end());
  place_checkpoints(track, start_to_finish, drift_zones);
  place_grid(track, ribbon, start_to_finish.first);
}

void add_row(std::vector<Vec3>& points, const Ribbon& ribbon, int station, int count) {
  const Span lane = ribbon[station].lane;
  for (int i = 0; i < count; ++i) {
    const float across = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    points.push_back(ribbon.point(static_cast<float>(station), mix(lane.left, lane.right, across)) +
                     kUp * kPickupHeight);
  }
}

Anchor corner_anchor(const Station& apex, float inward_offset, float wall_height) {
  constexpr float kLowest = 3;
  constexpr float kHighest = 8;
  const float wall_offset = magnitude(inward_offset > 0 ? apex.edge.left : apex.edge.right);
  const float height =
      1 + (wall_height - 0.2F) * magnitude(inward_offset) / greater(wall_offset, 1);
  return {apex.position + unit(flat(apex.left)) * inward_offset +
              kUp * clamp(height, kLowest, kHighest),
          Anchor::kPost};
}

Pose pose_on(const Ribbon& ribbon, float station, float offset) {
  const Vec3 forward = ribbon.point(station + 0.5F, 0) - ribbon.point(station - 0.5F, 0);
  return {ribbon.point(station, offset),
          facing(forward, cross(forward, ribbon[nearest_int(station)].left))};
}

}  // namespace hookline
