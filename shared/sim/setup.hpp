#ifndef HOOKLINE_SIM_SETUP_HPP
#define HOOKLINE_SIM_SETUP_HPP

#include <bitset>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "sim/course.hpp"
#include "sim/physics/chassis.hpp"
#include "track/mechanics.hpp"

namespace hookline {

inline constexpr int kMaxLaps = 100;

struct Entrant {
  std::string name;
  std::string vehicle;                          // empty takes one of the mode's, by seat and seed
  std::string ability;                          // likewise
  Difficulty difficulty = Difficulty::kNormal;  // of the bot, whenever it drives this seat
  bool is_bot = true;
};

struct RaceOptions {
  std::string mode = "race";
  int laps = 0;  // 0 takes the mode's
  std::uint64_t seed = 1;
  std::uint32_t mechanics_off = 0;
  std::vector<Entrant> entrants;
  std::vector<std::uint8_t> grid;  // each seat's slot, with 0 for pole; empty draws them by seed
  std::uint64_t item_seed = 0;     // a server's secret, until the race is over
};

struct VehicleModel;
struct ModeRules;

struct Vehicle {
  Vehicle(const VehicleSpec& numbers, const Course& course);

  const VehicleSpec& spec;
  const VehicleModel& model;
  Chassis chassis;
  std::vector<Vec3Lanes> mounts;   // the wheels, four at a time
  Vec3 reach;                      // half the size of a box around the chassis and its probes
  float ride_height = 0;           // of its centre, at rest on this course
  std::vector<float> safe_speeds;  // at each route node, for bots
};

// A kind of entity, with its solid shape.
struct EntityType {
  explicit EntityType(EntityKind described) : kind(std::move(described)), chassis(kind) {}

  EntityKind kind;
  Chassis chassis;
};

struct CarSetup {
  const Vehicle* vehicle = nullptr;
  const Skill* skill = nullptr;
  std::uint32_t mechanics = 0;
  std::uint8_t ability = kNoPower;
  std::uint8_t slot = 0;       // on the grid
  std::uint16_t team = kNone;  // at the start

  bool has(Mechanic mechanic) const { return (mechanics & mechanic) != 0; }
};

// Everything about a race that never changes.
struct Setup {
  // Refuses options that the course or its tuning cannot meet.
  // Given the mode's outline, it runs no script. A client's is made so.
  Setup(std::shared_ptr<const Course> where, RaceOptions chosen,
        std::optional<ModeOutline> told = std::nullopt);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;
  ~Setup() = default;

  const Track& track() const { return course->track; }
  const Route& route() const { return course->route; }
  std::size_t seat_count() const { return options.entrants.size(); }
  bool has(Mechanic mechanic) const { return (mechanics & mechanic) != 0; }
  std::span<const float> rule_numbers() const { return tuning->rule_numbers[mode->rules]; }
  // Nothing if the mode has no such variable, or it holds no number.
  std::optional<double> car_value(const RaceState& state, std::size_t seat,
                                  std::string_view name) const;
  // The node of a checkpoint, counting on through every lap. An arena has none.
  RouteSpot checkpoint(std::uint32_t number) const {
    const auto per_lap = static_cast<std::uint32_t>(track().checkpoints.size());
    return {static_cast<std::uint16_t>(track().checkpoints[number % per_lap]),
            static_cast<std::int16_t>(number / per_lap)};
  }
  float finish_distance() const { return route().distance_to(checkpoint(checkpoint_count - 1)); }
  int laps_done(const Car& car) const;
  Holes holes(const RaceState& state) const {
    return {state.tile_falls, state.clock.tick, regrow_ticks};
  }

  std::shared_ptr<const Course> course;
  const Tuning* tuning;
  RaceOptions options;  // with every default filled in
  const ModeSpec* mode;
  const ModeRules* rules;
  ModeOutline outline;
  std::vector<EntityType> entity_types;  // the mode's, then one for each of the track's bodies
  std::bitset<kMaxSpecs> items;          // the powers that boxes can hold
  std::deque<Vehicle> vehicles;          // those in use
  std::vector<CarSetup> cars;            // the seats, then the hunters
  std::uint32_t mechanics = 0;           // that any car has
  std::uint32_t checkpoint_count = 0;    // to pass, from the start line to the finish
  std::uint32_t go_tick = 0;
  std::uint32_t last_tick = 0;
  std::uint32_t regrow_ticks = 0;
  float view_cosine = 0;
};

// Fills the options up to `seats` entrants with bots named "Bot 1", "Bot 2", ...
void add_bots(RaceOptions& options, std::size_t seats, Difficulty difficulty);

// Their bits. Refuses an unknown name.
std::uint32_t mechanics_named(const std::vector<std::string>& names);

// Slots for seats with these points: the fewest start first, and the seed settles ties.
std::vector<std::uint8_t> draw_grid(std::span<const int> points, std::uint64_t seed);

// The vehicles that a mode offers to players and gives to bots.
std::vector<const VehicleSpec*> vehicles_for(const Tuning& tuning, const ModeSpec& mode);

}  // namespace hookline

#endif
