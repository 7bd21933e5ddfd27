#ifndef HOOKLINE_SIM_STATE_HPP
#define HOOKLINE_SIM_STATE_HPP

// Everything about a race that changes. It is plain data without padding, so that its bytes are
// its value: they are what gets hashed and saved. car_fields.hpp describes each member of a car.

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "math/random.hpp"
#include "sim/input.hpp"
#include "sim/modes/outline.hpp"
#include "sim/tuning.hpp"
#include "track/track.hpp"

namespace hookline {

// Raised whenever the same setup and inputs would give another state.
inline constexpr std::uint32_t kSimulationVersion = 2;

inline constexpr std::uint8_t kNoPower = 0xFF;
inline constexpr std::size_t kMaxEffects = 4;
inline constexpr std::size_t kMaxProjectiles = 128;
inline constexpr std::size_t kMaxEntities = 64;
inline constexpr std::uint32_t kMaxEntityId = 10'000'000;
inline constexpr float kMaxSpeed = 120;           // m/s
inline constexpr std::uint32_t kSubticks = 1000;  // race times are in thousandths of a tick

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct Body {
  Vec3 position;
  Quat orientation;
  Vec3 velocity;
  Vec3 spin;  // rad/s about the world's axes
};

struct Wheels {
  std::array<std::uint8_t, kMaxWheels> travel{};  // 0 hanging free to 255 fully compressed
  std::uint16_t grounded = 0;                     // one bit per wheel
  std::uint16_t air_ticks = 0;
  float steering_angle = 0;  // of the front wheels, in radians to the right
};

struct Handling {
  float drift = 0;  // 0 gripping to 1 drifting
  float drag = 0;
  float draft = 0;  // 0 in clean air to 1 deep in a slipstream
  std::uint16_t stun_ticks = 0;
  std::uint16_t attack_cooldown = 0;
  std::uint16_t ram_cooldown = 0;
  std::uint16_t crash_cooldown = 0;
};

// A spot on the route, counting how often the start line of a closed one has gone by.
struct RouteSpot {
  std::uint16_t node = 0;
  std::int16_t turns = 0;
};

struct Progress {
  RouteSpot spot;
  RouteSpot safe_spot;  // where it last drove on the road
  float distance = 0;   // along the course, and never past the next checkpoint
  float offset = 0;     // to the left of the centre line
  float milestone = 0;  // the distance at which it last showed that it is getting somewhere
  std::uint32_t milestone_tick = 0;
  std::uint32_t checkpoints = 0;
  std::uint32_t lap_started = 0;
  std::uint32_t best_lap = 0;
  std::uint32_t finish_time = 0;  // 0 until it finishes
  std::uint16_t respawns = 0;
  std::uint16_t hold_ticks = 0;   // held still after a respawn
  std::uint16_t ghost_ticks = 0;  // and passing through other cars for a little longer
  std::uint16_t lost_ticks = 0;
  std::uint16_t wrong_way_ticks = 0;
  std::uint16_t place = 0;  // from 1
};

struct Rope {
  std::uint16_t selected = kNone;  // anchors
  std::uint16_t attached = kNone;
  float length = 0;
  float hook_flight = 0;  // 0 at the car to 1 at the anchor
  float tension = 0;      // m/s²
};

struct Grind {
  std::uint16_t rail = kNone;
  std::uint16_t ticks = 0;  // on the rail, or left before another can catch
  float distance = 0;       // along the rail
  float direction = 0;      // 1 or -1
  Vec3 gap;                 // from the rail to the car, which the magnet closes
};

struct Effect {
  std::uint16_t power = 0;
  std::uint16_t ticks = 0;  // 0 is a free slot
};

struct Powers {
  std::array<Effect, kMaxEffects> effects{};
  float charge = 0;  // of the drift ability, from 0 to 1
  std::uint16_t item = kNoPower;
  std::uint16_t item_ticks = 0;  // for which it has been held
};

// What a mode has made of a car.
struct CarStatus {
  std::uint16_t team = kNone;
  std::uint8_t is_out = 0;  // it has finished, by being eliminated
  std::uint8_t is_ghost = 0;
  float pace = 1;  // multiplies its top speed
  float grip = 1;  // and its traction
};

// What a bot remembers between ticks.
struct DriverMemory {
  Span corridor{-1000, 1000};   // the offsets that traffic leaves open
  float speed_cap = kMaxSpeed;  // behind a car that it cannot pass
  float best_distance = -kMaxCoordinate;
  std::uint16_t stalled_ticks = 0;
  std::uint16_t reverse_ticks = 0;
  std::uint16_t futile_ticks = 0;
  std::uint16_t shortcut = kNone;  // that it has chosen to take
  std::uint32_t waypoint = kNone;  // in an arena, the cell of its next turn
};

struct Car {
  Input committed;  // as the seat gave it
  Input input;      // as it was applied, which for a bot is what the bot chose
  Body body;
  Wheels wheels;
  Handling handling;
  Progress progress;
  Rope rope;
  Grind grind;
  Powers powers;
  CarStatus status;
  DriverMemory driver;

  bool finished() const { return progress.finish_time != 0; }
  bool is_out() const { return status.is_out != 0; }
  bool is_ghost() const {
    return (progress.ghost_ticks | progress.finish_time | status.is_ghost) != 0;
  }
  bool is_allied_with(const Car& other) const {
    return status.team != kNone && status.team == other.status.team;
  }
  bool is_grinding() const { return grind.rail != kNone; }
};

// A missile in flight or a trap on the road.
struct Projectile {
  Vec3 position;
  Vec3 velocity;
  std::uint32_t id = 0;  // counts up through the race
  std::uint16_t power = 0;
  std::uint16_t node = 0;
  std::uint16_t age = 0;
  std::uint8_t owner = 0;
  std::uint8_t target = 0;
};

// A ball, a barrel, a flag: a thing of the stage's or the mode's that has a place.
struct Entity {
  Body body;
  Vec3 home;                   // to which a loose body returns if it falls out of the world
  std::uint64_t touching = 0;  // a bit for each seat
  std::uint64_t zones = 0;     // and for each zone that it is in
  std::array<Value, kMaxEntityVariables> values{};
  std::uint32_t id = 0;    // counts up through the race
  std::uint16_t kind = 0;  // index into Setup::entity_types
  std::uint16_t team = kNone;
  std::uint16_t rest_ticks = 0;
  std::uint8_t carrier = kNoCar;
  std::array<std::uint8_t, 5> unused{};
};

struct RaceClock {
  Random random;
  std::uint32_t projectiles_launched = 0;
  std::uint32_t entities_spawned = 0;
  std::uint32_t tick = 0;       // the number of steps taken
  std::uint32_t last_tick = 0;  // the race is over once `tick` reaches it
};

#pragma GCC diagnostic pop

struct RaceState {
  RaceClock clock;
  std::vector<Car> cars;                   // the seats, then the hunters
  std::vector<std::uint8_t> order;         // seats from first place to last
  std::vector<std::uint32_t> box_returns;  // the tick at which each is back
  std::vector<std::uint32_t> destructible_returns;
  std::vector<std::uint32_t> tile_falls;  // the tick at which each drops; 0 if never driven on
  std::vector<Projectile> projectiles;
  std::vector<Entity> entities;  // ascending by id
  ModeState mode;

  // Null if it has been removed.
  const Entity* entity(std::uint32_t id) const;
  Entity* entity(std::uint32_t id) { return const_cast<Entity*>(std::as_const(*this).entity(id)); }

  bool over() const { return clock.tick >= clock.last_tick; }
};

struct Setup;

std::uint64_t hash_of(const RaceState& state);
Bytes save_state(const RaceState& state);
// Refuses bytes that are not a state of this setup.
RaceState restore_state(const Setup& setup, ByteSpan bytes);
// These refuse what refers to something that the setup lacks, or holds an impossible number.
void check_state(const Setup& setup, const RaceState& state);
void check_car(const Setup& setup, const Car& car);
void check_entity(const Setup& setup, const Entity& entity);
void check_goal(const Goal& goal);

}  // namespace hookline

#endif
