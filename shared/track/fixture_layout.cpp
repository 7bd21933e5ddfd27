#include "track/fixture_layout.hpp"

namespace hookline {

void add_fixtures(Track& track, const StagePlan& plan,
                  const std::function<Pose(const Place&)>& pose_at) {
  for (auto [place, zone] : plan.zones) {
    zone.region.base = pose_at(place);
    track.zones.push_back(std::move(zone));
  }
  for (auto [place, pad] : plan.pads) {
    pad.region.base = pose_at(place);
    track.pads.push_back(std::move(pad));
  }
  for (const auto& [place, kind] : plan.bodies) track.bodies.push_back({kind, pose_at(place)});
  for (auto [places, mover] : plan.movers) {
    mover.orientation = pose_at(places.front()).orientation;
    for (const Place& place : places) mover.path.push_back(pose_at(place).position);
    track.movers.push_back(std::move(mover));
  }
}

}  // namespace hookline
