#ifndef HOOKLINE_SIM_CAR_FIELDS_HPP
#define HOOKLINE_SIM_CAR_FIELDS_HPP

// Each member of a Car, described once. This table drives the check of a state from outside, the
// comparison of two states and the wire, so a new member needs only its line here. One that is
// marked as added() reaches clients in the part of a snapshot that older ones skip.

#include <string_view>

#include "sim/state.hpp"

namespace hookline {

struct CarField {
  // A number's largest size, or the list that it is an index into.
  struct Range {
    enum List : std::uint8_t { kNoList, kNodes, kAnchors, kRails, kShortcuts, kPowers, kTeams };

    float size = 4.3e9F;
    List list = kNoList;
  };

  struct Wire {
    enum Coding : std::uint8_t {
      kUnsent,
      kRounded,   // to the nearest of `scale` steps per unit
      kMotion,    // the same, but for an own car with eight times the steps and two more in order
      kFloored,   // so that it is never full too soon
      kDeadline,  // a countdown, as the tick at which it ends, which stays the same
      kSince,     // a count of ticks, as the tick at which it began
    };

    std::string_view name;
    int group = 0;  // fields that change together; a group that has not changed costs one bit
    Coding coding = kUnsent;
    unsigned order = 0;  // of its code
    float scale = 1;
  };

  static constexpr int kScoreGroup = 5;     // of the mode's variables; see wire/car_record.hpp
  static constexpr int kFirstOwnGroup = 6;  // these go only to the car's own client
  static constexpr int kAddedGroup = 8;
  static constexpr int kAddedOwnGroup = 9;

  std::string_view path;
  std::size_t element = 0;  // stands for the [i] in the path
  Range range;
  Wire wire;
};

// Calls visit(field, value) in the order of the wire, to which lines can only be appended.
template <class ACar, class Visit>
[[gnu::always_inline]] constexpr void each_car_field(ACar& car, Visit&& visit) {
  using Range = CarField::Range;
  using enum CarField::Wire::Coding;
  constexpr Range kAny;
  constexpr Range kSmall{1000};
  constexpr Range kLarge{1e9F};
  constexpr Range kSpeed{2 * kMaxSpeed};
  constexpr Range kPlace{2 * kMaxCoordinate};
  constexpr Range kNode{.list = Range::kNodes};
  constexpr Range kAnchor{.list = Range::kAnchors};
  constexpr auto added = [](std::string_view name, float scale = 1,
                            int group = CarField::kAddedGroup) {
    return CarField::Wire{name, group, kRounded, 0, scale};
  };
  std::size_t i = 0;
#define FIELD(member, ...) visit(CarField{#member, i, __VA_ARGS__}, car.member)
  // clang-format off
  FIELD(body.velocity.x, kSpeed, {"velocity x", 0, kMotion, 2, 8});
  FIELD(body.velocity.y, kSpeed, {"velocity y", 0, kMotion, 0, 8});
  FIELD(body.velocity.z, kSpeed, {"velocity z", 0, kMotion, 2, 8});
  FIELD(body.position.x, kPlace, {"position x", 0, kMotion, 1, 64});
  FIELD(body.position.y, kPlace, {"position y", 0, kMotion, 0, 64});
  FIELD(body.position.z, kPlace, {"position z", 0, kMotion, 1, 64});
  FIELD(body.orientation.x, {2}, {"orientation x", 0, kMotion, 0, 512});
  FIELD(body.orientation.y, {2}, {"orientation y", 0, kMotion, 2, 512});
  FIELD(body.orientation.z, {2}, {"orientation z", 0, kMotion, 0, 512});
  FIELD(body.orientation.w, {2}, {"orientation w", 0, kMotion, 2, 512});
  FIELD(progress.spot.node, kNode, {"node", 0, kRounded, 1});
  FIELD(wheels.steering_angle, kSmall, {"steering angle", 1, kRounded, 0, 16});
  FIELD(wheels.grounded, kAny, {"grounded wheels", 1, kRounded});
  FIELD(handling.drift, kSmall, {"drift", 1, kRounded, 0, 15});
  for (i = 0; i < kMaxWheels; ++i) {
    FIELD(wheels.travel[i], kAny, {"wheel travel", i < 4 ? 1 : 2, kFloored, 0, 1.0F / 16});
  }
  FIELD(progress.place, {kMaxSeats}, {"place", 3, kRounded});
  FIELD(progress.checkpoints, kAny, {"checkpoints", 3, kRounded});
  FIELD(progress.spot.turns, kAny, {"turns", 3, kRounded});
  FIELD(input.buttons, kAny, {"buttons", 3, kRounded});
  FIELD(rope.selected, kAnchor, {"selected anchor", 3, kRounded});
  FIELD(progress.respawns, kAny, {"respawns", 4, kRounded});
  FIELD(progress.ghost_ticks, kAny, {"ghost", 4, kDeadline});
  FIELD(progress.finish_time, kAny, {"finish time", 4, kRounded});
  FIELD(progress.best_lap, kAny, {"best lap", 4, kRounded});
  FIELD(progress.lap_started, kAny, {"lap started", 4, kRounded});
  FIELD(rope.attached, kAnchor, {"attached anchor", 4, kRounded});
  FIELD(rope.hook_flight, kSmall, {"hook flight", 4, kRounded, 0, 16});
  FIELD(grind.rail, {.list = Range::kRails}, {"rail", 4, kRounded});
  FIELD(powers.item, {.list = Range::kPowers}, {"item", 4, kRounded});
  for (i = 0; i < kMaxEffects; ++i) {
    FIELD(powers.effects[i].power, kAny, {"effect's power", 4, kRounded});
    FIELD(powers.effects[i].ticks, kAny, {"effect", 4, kDeadline});
  }
  FIELD(body.spin.x, {100}, {"spin x", 6, kRounded, 1, 64});
  FIELD(body.spin.y, {100}, {"spin y", 6, kRounded, 3, 64});
  FIELD(body.spin.z, {100}, {"spin z", 6, kRounded, 1, 64});
  FIELD(powers.charge, kSmall, {"charge", 6, kFloored, 0, 64});
  FIELD(handling.drag, kSmall, {"drag", 7, kRounded, 0, 64});
  FIELD(rope.length, kSmall, {"rope length", 7, kRounded, 0, 256});
  FIELD(rope.tension, kLarge, {"rope tension", 7, kRounded, 0, 4});
  FIELD(grind.distance, kLarge, {"rail distance", 7, kRounded, 0, 256});
  FIELD(grind.direction, kSmall, {"rail direction", 7, kRounded});
  FIELD(grind.gap.x, kSmall, {"rail gap x", 7, kRounded, 0, 128});
  FIELD(grind.gap.y, kSmall, {"rail gap y", 7, kRounded, 0, 128});
  FIELD(grind.gap.z, kSmall, {"rail gap z", 7, kRounded, 0, 128});
  FIELD(grind.ticks, kAny, {"rail ticks", 7, kRounded});
  FIELD(progress.hold_ticks, kAny, {"hold", 7, kDeadline});
  FIELD(handling.stun_ticks, kAny, {"stun", 7, kDeadline});
  FIELD(handling.attack_cooldown, kAny, {"attack cooldown", 7, kDeadline});
  FIELD(progress.wrong_way_ticks, kAny, {"wrong-way ticks", 7, kRounded});
  FIELD(powers.item_ticks, kAny, {"item held", 7, kSince});
  FIELD(status.team, {.list = Range::kTeams}, added("team"));
  FIELD(status.is_out, {1}, added("out"));
  FIELD(status.is_ghost, {1}, added("always a ghost"));
  FIELD(status.pace, {3}, added("pace", 256));
  FIELD(status.grip, {3}, added("grip", 256));

  FIELD(committed.steer, kAny);
  FIELD(committed.throttle, kAny);
  FIELD(committed.buttons, kAny);
  FIELD(committed.camera_yaw, kAny);
  FIELD(input.steer, kAny);
  FIELD(input.throttle, kAny);
  FIELD(input.camera_yaw, kAny);
  FIELD(wheels.air_ticks, kAny);
  FIELD(handling.draft, kSmall);
  FIELD(handling.ram_cooldown, kAny);
  FIELD(handling.crash_cooldown, kAny);
  FIELD(progress.safe_spot.node, kNode);
  FIELD(progress.safe_spot.turns, kAny);
  FIELD(progress.distance, kLarge);
  FIELD(progress.offset, kLarge);
  FIELD(progress.milestone, kLarge);
  FIELD(progress.milestone_tick, kAny);
  FIELD(progress.lost_ticks, kAny);
  FIELD(driver.corridor.right, kSmall);
  FIELD(driver.corridor.left, kSmall);
  FIELD(driver.speed_cap, kSmall);
  FIELD(driver.best_distance, kLarge);
  FIELD(driver.stalled_ticks, kAny);
  FIELD(driver.reverse_ticks, kAny);
  FIELD(driver.futile_ticks, kAny);
  FIELD(driver.shortcut, {.list = Range::kShortcuts});
  FIELD(driver.waypoint, kAny);
  // clang-format on
#undef FIELD
}

static_assert(
    [] {
      Car car;
      std::size_t bytes = 0;
      each_car_field(car, [&](const CarField& /*field*/, auto& value) { bytes += sizeof value; });
      return bytes;
    }() == sizeof(Car),
    "a member of Car is missing from the table above");

}  // namespace hookline

#endif
