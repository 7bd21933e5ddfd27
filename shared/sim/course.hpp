#ifndef HOOKLINE_SIM_COURSE_HPP
#define HOOKLINE_SIM_COURSE_HPP

#include <memory>
#include <vector>

#include "math/site_grid.hpp"
#include "sim/ai/arena_map.hpp"
#include "sim/ai/guide.hpp"
#include "sim/physics/scenery.hpp"
#include "sim/route.hpp"
#include "sim/tuning.hpp"

namespace hookline {

// Rails as paths that are measured by arc length.
class RailNetwork {
 public:
  struct Point {
    Vec3 position;
    Vec3 tangent;
  };
  struct Nearest {
    std::uint16_t rail = kNone;
    float distance = 0;  // along the rail
  };

  RailNetwork(const std::vector<Rail>& rails, float magnet_range);

  float length_of(std::size_t rail) const { return segments_[starts_[rail + 1] - 1].end; }
  // Beyond either end, a rail carries straight on.
  Point at(std::size_t rail, float distance) const;
  Nearest within_range(Vec3 position) const;

 private:
  struct Segment {
    Point from;
    float start = 0;
    float end = 0;
    std::uint16_t rail = 0;
  };

  std::vector<Segment> segments_;
  std::vector<std::size_t> starts_;
  SiteGrid grid_;
  float magnet_range_;
};

// A track with everything worked out that does not depend on who races. Immutable, so any number
// of races on any threads share one.
struct Course {
  Course(Track built, std::shared_ptr<const Tuning> numbers);

  const Track track;
  const std::shared_ptr<const Tuning> tuning;
  const Scenery scenery;
  const Route route;
  const RailNetwork rails;
  const SiteGrid anchors;
  const SiteGrid item_boxes;
  const SiteGrid destructibles;
  const SiteGrid pads;
  const std::vector<std::uint8_t> pad_powers;
  const Guide guide;
  const ArenaMap arena;
  const float lowest;  // the height of the lowest vertex
};

}  // namespace hookline

#endif
