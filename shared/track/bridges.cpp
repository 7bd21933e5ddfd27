#include <optional>

#include "base/error.hpp"
#include "math/site_grid.hpp"
#include "track/ribbon.hpp"

namespace hookline {
namespace {

constexpr float kTouching = 5;  // centre lines this close leave no room for a wall between them
constexpr float kBridgeHeight = kHeadroom + 1.5F;
constexpr float kLongestRamp = 120;
constexpr float kShortestRamp = 20;
constexpr int kHairpinSteps = 16;  // stations this near along the road belong to one bend

struct Crossing {
  int lower = 0;
  int upper = 0;
};

struct Stretch {
  int first = 0;
  int last = 0;
};

// The stations near a place. A road that covers the same ground many times has so many that it is
// refused, since searching it would take minutes.
class Neighbours {
 public:
  explicit Neighbours(const Ribbon& ribbon) : grid_(ribbon.positions(), kWidestOverlap) {}

  std::span<const std::uint32_t> near(Vec3 place) {
    const std::span found = grid_.near(place);
    visited_ += found.size();
    if (visited_ > kMostVisits) {
      refuse("the road runs over itself too often near x = ", place.x, ", y = ", -place.z,
             "; give one lap only");
    }
    return found;
  }

 private:
  static constexpr float kWidestOverlap = 60;
  static constexpr std::size_t kMostVisits = 50'000'000;

  SiteGrid grid_;
  std::size_t visited_ = 0;
};

std::optional<Crossing> find_level_crossing(const Ribbon& ribbon, Neighbours& grid) {
  for (int i = 0; i < ribbon.size(); ++i) {
    for (const std::uint32_t near : grid.near(ribbon[i].position)) {
      const auto j = static_cast<int>(near);
      const Vec3 apart = ribbon[j].position - ribbon[i].position;
      if (j > i && ribbon.steps_between(i, j) > kHairpinSteps &&
          length2(flat(apart)) < square(kTouching) && magnitude(apart.y) < kHeadroom) {
        return apart.y < 0 ? Crossing{j, i} : Crossing{i, j};
      }
    }
  }
  return std::nullopt;
}

// Whether station `i` lies over or under the stretch of road that runs through `other`.
bool overlaps(const Ribbon& ribbon, Neighbours& grid, int i, int own, int other) {
  const auto half_width = [](const Station& s) {
    return greater(s.road.left, -s.road.right) + s.verge;
  };
  for (const std::uint32_t near : grid.near(ribbon[i].position)) {
    const auto j = static_cast<int>(near);
    const float reach = half_width(ribbon[i]) + half_width(ribbon[j]) + ribbon.spacing;
    if (ribbon.steps_between(j, other) < ribbon.steps_between(j, own) &&
        length2(flat(ribbon[j].position - ribbon[i].position)) < square(reach)) {
      return true;
    }
  }
  return false;
}

Stretch overlapping_stretch(const Ribbon& ribbon, Neighbours& grid, int own, int other) {
  const int farthest = ribbon.steps_between(own, other) / 3;
  Stretch stretch{own, own};
  while (own - stretch.first < farthest && overlaps(ribbon, grid, stretch.first - 1, own, other)) {
    --stretch.first;
  }
  while (stretch.last - own < farthest && overlaps(ribbon, grid, stretch.last + 1, own, other)) {
    ++stretch.last;
  }
  return stretch;
}

void raise_bridge(Ribbon& ribbon, Neighbours& grid, Crossing crossing) {
  const Stretch under = overlapping_stretch(ribbon, grid, crossing.lower, crossing.upper);
  const Stretch deck = overlapping_stretch(ribbon, grid, crossing.upper, crossing.lower);
  float height = -kMaxCoordinate;
  for (int i = under.first; i <= under.last; ++i) height = greater(height, ribbon[i].position.y);
  height += kBridgeHeight;

  const auto lift = [&](int i, float share) {
    float& y = ribbon[i].position.y;
    y = greater(y, mix(y, height, share));
  };
  const auto ramp = [&](int top, int direction, int under_end) {
    // The ramp has to be down again before the road comes round to pass under the bridge.
    const float room = static_cast<float>(ribbon.steps_between(top, under_end)) * ribbon.spacing;
    const int steps = nearest_int(clamp(room, kShortestRamp, kLongestRamp) / ribbon.spacing);
    for (int step = 1; step < steps; ++step) {
      lift(top + direction * step,
           smoothstep(1 - static_cast<float>(step) / static_cast<float>(steps)));
    }
  };
  for (int i = deck.first; i <= deck.last; ++i) lift(i, 1);
  ramp(deck.first, -1, under.last);
  ramp(deck.last, 1, under.first);
}

}  // namespace

void raise_bridges(Ribbon& ribbon) {
  constexpr int kMostBridges = 200;
  Neighbours grid(ribbon);
  for (int built = 0; const auto crossing = find_level_crossing(ribbon, grid); ++built) {
    if (built == kMostBridges) {
      const Vec3 place = ribbon[crossing->lower].position;
      refuse("the road runs into itself near x = ", place.x, ", y = ", -place.z, ", and ",
             kMostBridges, " bridges did not untangle it");
    }
    raise_bridge(ribbon, grid, *crossing);
  }
}

}  // namespace hookline
