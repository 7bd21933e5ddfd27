#ifndef HOOKLINE_SIM_TICK_HPP
#define HOOKLINE_SIM_TICK_HPP

// What the parts of the simulation work on during one step. None of it outlives the step.

#include <array>
#include <span>
#include <vector>

#include "sim/events.hpp"
#include "sim/powers/effects.hpp"
#include "sim/setup.hpp"

namespace hookline {

// What touching things did to a car, in m/s.
struct Impacts {
  float wall = 0;
  float car = 0;
  std::uint8_t other = kNoCar;   // the car that hit hardest
  std::uint8_t hunter = kNoCar;  // one that touched it
  std::uint64_t bodies = 0;      // a bit for each entity that it pushed
};

struct ProbeHits;

// What a car's wheels stand on.
struct Ground {
  float share = 0;  // of the wheels that touch it
  Vec3 normal = kUp;
  float grip = 1;
  float speed = 1;
};

struct Actor {
  Car* car = nullptr;
  const CarSetup* setup = nullptr;
  std::uint8_t index = 0;
  bool is_held = false;       // on the grid, after a respawn, or past the end of the road
  bool is_asleep = false;     // a hunter at rest, which only another car can move in this tick
  std::uint16_t pressed = 0;  // buttons that went down in this tick
  Basis basis;                // these three as the tick began
  Vec3 start;
  Vec3 start_velocity;
  Modifiers modifiers;
  Impacts impacts;
  Ground ground;
  std::span<const Face* const> faces;  // that it could reach in this tick
  const ProbeHits* hits = nullptr;     // among those, for each four wheels

  const Vehicle& vehicle() const { return *setup->vehicle; }
  const VehicleSpec& spec() const { return setup->vehicle->spec; }
  bool presses(Input::Button button) const { return (pressed & button) != 0; }
  float mass() const { return spec().mass * modifiers.mass; }
  bool is_sprinting() const { return setup->has(kSprinting) && car->input.holds(Input::kSprint); }
};

// Where the cars that can be touched were as the tick began.
class NearbyCars {
 public:
  void gather(std::span<Actor> actors) {
    count_ = 0;
    for (Actor& actor : actors) {
      if (actor.car->is_ghost()) continue;
      if (count_ % kLaneCount == 0) places_[count_ / kLaneCount].x = each(4 * kMaxCoordinate);
      places_[count_ / kLaneCount].set_lane(count_ % kLaneCount, actor.start);
      members_[count_++] = &actor;
    }
  }
  std::span<Actor* const> members() const { return std::span(members_).first(count_); }

  // Visits the members within `radius`, in order, from member number `first` on.
  template <class Visit>
  void each_within(Vec3 point, float radius, Visit visit, int first = 0) const {
    for (int group = first / kLaneCount; group * kLaneCount < count_; ++group) {
      const Vec3Lanes apart = places_[group] + -point;
      const LaneMask near =
          apart.x * apart.x + apart.y * apart.y + apart.z * apart.z < square(radius);
      if (!any(near & (LaneMask{0, 1, 2, 3} >= first - group * kLaneCount))) continue;
      for (int lane = 0; lane < kLaneCount; ++lane) {
        const int member = group * kLaneCount + lane;
        if (near[lane] != 0 && member >= first) visit(*members_[member]);
      }
    }
  }

 private:
  static constexpr std::size_t kMostCars = kMaxSeats + kMaxHunters;

  std::array<Vec3Lanes, kMostCars / kLaneCount> places_{};
  std::array<Actor*, kMostCars> members_{};
  int count_ = 0;
};

struct Tick {
  const Setup& setup;
  const Tuning& tuning;
  RaceState& state;
  std::span<Actor> actors;
  std::span<Actor> seats;  // the actors that are not hunters
  const NearbyCars& nearby;
  std::vector<Event>& events;
  Holes holes;
  bool is_prediction = false;  // of some cars only, by a client

  std::uint32_t now() const { return state.clock.tick; }
  bool is_seat(const Actor& actor) const { return actor.index < setup.seat_count(); }
  // Weapons do nothing to their user's team mates.
  bool spares(const Actor& victim, std::uint8_t attacker) const {
    return victim.index != attacker && victim.car->is_allied_with(state.cars[attacker]);
  }
  // For a mode whose variables are all numbers.
  double& car_value(std::size_t seat, std::size_t variable) const {
    return state.mode.values[setup.outline.slot_of(ModeOutline::kOfCar, seat, variable)].number;
  }
  // For feedback that lasts, which repeats a few times a second.
  bool is_pulse() const { return now() % (kTickRate / 4) == 0; }
  void emit(EventKind kind, const Actor& actor, float strength = 1, std::size_t subject = 0) const {
    if (!is_seat(actor)) return;
    events.push_back(
        {now(), kind, actor.index, static_cast<std::uint16_t>(subject), clamp(strength, 0, 1)});
  }
};

inline void count_down(std::uint16_t& ticks) {
  ticks = static_cast<std::uint16_t>(ticks - (ticks != 0 ? 1 : 0));
}
inline void count_up(std::uint16_t& ticks) {
  ticks = static_cast<std::uint16_t>(ticks + (ticks != 0xFFFF ? 1 : 0));
}
inline std::uint16_t countdown_of(float seconds) {
  return static_cast<std::uint16_t>(ticks_in(seconds));
}

}  // namespace hookline

#endif
