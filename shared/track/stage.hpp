#ifndef HOOKLINE_TRACK_STAGE_HPP
#define HOOKLINE_TRACK_STAGE_HPP

// A stage as its designer describes it; docs/stages.md explains each field.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "track/model.hpp"
#include "track/ribbon.hpp"

namespace hookline {

// The road runs straight from one waypoint to the next, and rounds each off with an arc.
struct Waypoint {
  std::string origin;  // where it was written, for errors
  std::string name;
  Vec3 position;
  std::optional<float> radius;  // the largest that fits, if not given
  float width = 0;
  float bank = 0;  // degrees, leaning into the corner
  bool anchor = false;
};

// A spot on the road, measured from the middle of a named waypoint's corner, or one in an arena.
struct Place {
  std::string origin;
  std::string point;
  float ahead = 0;
  float offset = 0;  // to the left
  float height = 0;
  std::optional<Vec3> at;     // in an arena
  std::optional<float> turn;  // degrees to the left
};

struct SectionPlan {
  Place from;
  float length = 0;
  std::optional<std::uint16_t> surface;
  std::uint16_t open_sides = 0;  // RoutePoint flags
  Station::Crumble crumble = Station::kSolid;
};

struct JumpPlan {
  Place lip;
  float ramp_length = 0;
  float ramp_height = 0;
  float gap = 0;
};

struct ShortcutPlan {
  Place leaves;
  Place rejoins;
  std::vector<Waypoint> points;
  float width = 0;
  std::uint16_t surface = 0;
  bool crumbles = false;
};

// A rail or a drift zone.
struct StretchPlan {
  Place from;
  float length = 0;
};

struct RowPlan {
  Place place;
  int count = 1;  // one stands at the place's offset; more spread across the lane
};

struct ObstaclePlan {
  Place place;
  Vec3 size;
};

struct PiecePlan {
  std::string origin;
  std::string file;  // of its model
  Transform placement;
  std::optional<std::uint16_t> surface;
  bool is_road = true;  // the route runs through it
  std::string name;     // these two are as a waypoint's
  bool anchor = false;
};

struct FloorPlan {
  std::string origin;
  std::vector<Vec3> outline;
  std::uint16_t surface = 0;
  bool has_walls = true;
};

struct StagePlan {
  std::string origin;
  Track track;  // its name, theme, gravity, mechanics and surfaces
  float width = 0;
  float verge = 0;
  float wall_height = 0;
  // With pieces, the road is found on their models instead of being built.
  std::vector<PiecePlan> pieces;
  std::vector<Waypoint> points;
  std::optional<Place> start;  // both on an open route, neither on a closed one
  std::optional<Place> finish;
  std::vector<SectionPlan> sections;
  std::vector<JumpPlan> jumps;
  std::vector<ShortcutPlan> shortcuts;
  std::vector<StretchPlan> rails;
  std::vector<StretchPlan> drift_zones;
  std::vector<RowPlan> item_boxes;
  std::vector<RowPlan> destructibles;
  std::vector<ObstaclePlan> obstacles;
  std::vector<Place> overhead_anchors;
  std::vector<Place> hunters;
  std::vector<std::pair<Place, Zone>> zones;
  std::vector<std::pair<Place, Pad>> pads;
  std::vector<std::pair<Place, EntityKind>> bodies;
  std::vector<std::pair<std::vector<Place>, Mover>> movers;

  // A model without a route is an arena too, which shows only once it is read.
  bool is_arena = false;
  std::string road_key;  // where a key stands that an arena would ignore
  std::vector<FloorPlan> floors;
  std::vector<Place> spawns;
  std::vector<ObstaclePlan> ramps;
  std::vector<Place> posts;
};

using ModelReader = std::function<Scene(const std::string& file)>;

Track build_stage(const StagePlan& plan, const ModelReader& read_model);

}  // namespace hookline

#endif
