#ifndef HOOKLINE_SIM_AI_GUIDE_HPP
#define HOOKLINE_SIM_AI_GUIDE_HPP

#include <vector>

#include "sim/route.hpp"

namespace hookline {

struct VehicleModel;

// What a bot needs to know at one route node. It is all worked out from the track's geometry, so
// any stage gets it without hints from its designer.
struct GuidePoint {
  float line = 0;               // the racing line's offset
  float curvature = 0;          // of that line, positive to the left
  Span room;                    // the offsets that keep a car's body inside the lane
  std::uint16_t fork = kNone;   // the shortcut that leaves soon
  std::uint16_t swing = kNone;  // the swing that is here or comes next
  std::uint16_t rails = kNone;  // the rails that run here or start soon
  bool is_lip = false;          // the last node before a gap that has no ramp
  bool is_restart = true;       // a respawn may put a car here
};

// A corner that a rope to its anchor follows, or a gap that one spans.
struct Swing {
  std::uint16_t anchor = 0;
  std::uint16_t first = 0;  // nodes
  std::uint16_t last = 0;
  bool spans_gap = false;
};

// Rails that start side by side.
struct RailGroup {
  std::vector<float> offsets;
  std::uint16_t first = 0;  // nodes
  std::uint16_t last = 0;
  bool spans_gap = false;
};

class Guide {
 public:
  Guide(const Track& track, const Route& route);

  const GuidePoint& operator[](std::size_t node) const { return points_[node]; }
  const Swing& swing(std::size_t index) const { return swings_[index]; }
  const RailGroup& rails(std::size_t index) const { return rail_groups_[index]; }

  // The fastest that a vehicle may be going at each node and still make every later corner.
  std::vector<float> safe_speeds(const Track& track, const Route& route, const VehicleSpec& spec,
                                 const VehicleModel& model) const;

 private:
  void find_racing_line(const Route& route);
  void mark_gaps(const Route& route);
  void find_swing(const Route& route, const Anchor& anchor, std::uint16_t index);
  void find_rail(const Route& route, const Rail& rail);

  std::vector<GuidePoint> points_;
  std::vector<Swing> swings_;
  std::vector<RailGroup> rail_groups_;
};

}  // namespace hookline

#endif
