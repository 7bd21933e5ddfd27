#include "sim/course.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {
namespace {

Track checked(Track track) {
  check_track(track);
  return track;
}

SiteGrid grid_of(const std::vector<Pad>& pads) {
  std::vector<Vec3> middles;
  float reach = 1;
  for (const Pad& pad : pads) {
    middles.push_back(pad.region.base.position);
    reach = greater(reach, length(pad.region.size) / 2 + 1);
  }
  return {middles, reach};
}

std::vector<std::uint8_t> powers_of(const std::vector<Pad>& pads, const Tuning& tuning) {
  std::vector<std::uint8_t> powers;
  for (const Pad& pad : pads) {
    const std::size_t power =
        pad.effect.empty() ? kNoPower : index_named(tuning.powers, pad.effect, "item for a pad");
    if (power != kNoPower && tuning.powers[power].effect.duration == 0) {
      refuse("a pad cannot give ", in_quotes(pad.effect), ", which has no effect that lasts");
    }
    powers.push_back(static_cast<std::uint8_t>(power));
  }
  return powers;
}

std::vector<Vec3> positions_of(const std::vector<Anchor>& anchors) {
  std::vector<Vec3> positions(anchors.size());
  std::ranges::transform(anchors, positions.begin(), &Anchor::position);
  return positions;
}

}  // namespace

RailNetwork::RailNetwork(const std::vector<Rail>& rails, float magnet_range)
    : starts_{0}, magnet_range_(magnet_range) {
  std::vector<Vec3> middles;
  for (const Rail& rail : rails) {
    float distance = 0;
    for (std::size_t i = 0; i + 1 < rail.points.size(); ++i) {
      const Vec3 step = rail.points[i + 1] - rail.points[i];
      segments_.push_back({{rail.points[i], unit(step)},
                           distance,
                           distance + length(step),
                           static_cast<std::uint16_t>(starts_.size() - 1)});
      middles.push_back(rail.points[i] + step * 0.5F);
      distance = segments_.back().end;
    }
    starts_.push_back(segments_.size());
  }
  grid_ = SiteGrid(middles, magnet_range + kRouteSpacing);
}

RailNetwork::Point RailNetwork::at(std::size_t rail, float distance) const {
  const Segment& segment = *std::ranges::lower_bound(
      &segments_[starts_[rail]], &segments_[starts_[rail + 1] - 1], distance, {}, &Segment::end);
  return {segment.from.position + segment.from.tangent * (distance - segment.start),
          segment.from.tangent};
}

RailNetwork::Nearest RailNetwork::within_range(Vec3 position) const {
  Nearest nearest;
  float least = square(magnet_range_);
  for (const std::uint32_t index : grid_.near(position)) {
    const Segment& segment = segments_[index];
    const Vec3 apart = position - segment.from.position;
    const float along = clamp(dot(apart, segment.from.tangent), 0, segment.end - segment.start);
    if (const float gap = length2(apart - segment.from.tangent * along); gap < least) {
      least = gap;
      nearest = {segment.rail, segment.start + along};
    }
  }
  return nearest;
}

Course::Course(Track built, std::shared_ptr<const Tuning> numbers)
    : track(checked(std::move(built))),
      tuning(std::move(numbers)),
      scenery(track),
      route(track),
      rails(track.rails, tuning->rails.magnet_range),
      anchors(positions_of(track.anchors), tuning->grapple.range),
      item_boxes(track.item_boxes, tuning->pickups.reach),
      destructibles(track.destructibles, tuning->pickups.reach),
      pads(grid_of(track.pads)),
      pad_powers(powers_of(track.pads, *tuning)),
      guide(track, route),
      arena(track, scenery),
      lowest(std::ranges::min(track.vertices, {}, &Vec3::y).y) {}

}  // namespace hookline
