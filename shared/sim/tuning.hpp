#ifndef HOOKLINE_SIM_TUNING_HPP
#define HOOKLINE_SIM_TUNING_HPP

// Every number that a host can change. The files in configs/ hold the values and their units.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "track/model.hpp"

namespace hookline {

inline constexpr std::size_t kMaxWheels = 16;
inline constexpr std::size_t kMaxHullPoints = 64;
inline constexpr std::size_t kMaxSpecs = 250;  // of each kind: vehicles, powers, modes

struct SuspensionSpec {
  float float_distance = 0;
  float strength = 0;  // per wheel
  float damping = 0;
  float probe_radius = 0;  // 0 probes with a ray
  std::vector<Vec3> wheels;
};

struct VehicleSpec {
  std::string name;
  std::string description;
  std::size_t model = 0;  // index into vehicle_models()
  std::uint32_t mechanics = 0;
  bool selectable = true;

  float mass = 0;
  Vec3 size;
  std::vector<Vec3> hull;  // replaces the box, if given
  std::string look_file;   // the model that the hull came from; no course holds these two
  Transform look_placement;
  SuspensionSpec suspension;

  float top_speed = 0;
  float acceleration = 0;
  float braking = 0;
  float reverse_share = 0;
  float steering = 0;
  float traction = 0;
  float slide_resistance = 10;
  float drag = 0;
  float drag_rate = 0;

  float drift_slide_resistance = 10;
  float drift_traction = 1;
  float drift_blend_rate = 0;

  float steering_fade_speed = 1000;
  float steering_lock = 0;          // degrees
  std::uint32_t driven_wheels = 0;  // one bit per wheel; none means the front ones

  float jump_speed = 0;
  float sprint_multiplier = 1;
};

// What a buff or a debuff does while it lasts.
struct EffectSpec {
  float delay = 0;
  float duration = 0;
  float speed = 1;
  float acceleration = 1;
  float steering = 1;
  float traction = 1;
  float mass = 1;
  bool shields = false;
  bool spins = false;
};

// An item or a drift ability.
struct PowerSpec {
  std::string name;
  std::string description;
  std::size_t kind = 0;  // index into power_kinds()
  bool is_ability = false;
  std::array<float, 3> weights{};  // for the leader, the middle of the field and the last
  EffectSpec effect;
  float range = 0;
  float speed = 0;
  float homing = 0;
  float lifetime = 0;
  float knockback = 0;
};

inline constexpr std::size_t kMaxScriptBytes = 64U << 10U;

struct Script {
  std::string file;  // as the content names it, for errors
  std::string source;
};

struct ScriptSetting {
  std::string name;
  std::variant<bool, double, std::string> value;
};

struct ModeSpec {
  std::string name;
  std::string description;
  std::size_t rules = 0;  // index into mode_rules()
  Script script;
  std::vector<ScriptSetting> settings;
  std::uint32_t mechanics = 0;
  std::size_t model = 0;              // of the vehicles that it offers,
  std::vector<std::string> vehicles;  // unless they are listed
  std::vector<std::string> items;     // that its boxes hold; none means all
  std::string stages_of;              // another mode, whose stages it suits too
  std::string qualifying;             // a mode that is raced first, for the grid
  int laps = 1;
  float time_limit = 0;  // per kilometre
  float grace = 0;
};

struct Skill {
  float pace = 0;
  float cornering = 0;
  float line = 0;
  float wander = 0;
  float daring = 0;
  float reaction = 0;
};

enum class Difficulty : std::uint8_t { kEasy, kNormal, kHard };

struct NamedDifficulty {
  std::string_view name;
};
inline constexpr std::array<NamedDifficulty, 3> kDifficulties{{{"easy"}, {"normal"}, {"hard"}}};

struct Tuning {
  struct Race {
    float countdown = 0;
    float respawn_hold = 0;
    float respawn_ghost = 0;
    float lost_time = 0;
    float fall_depth = 0;
    float wrong_way_time = 0;
  } race;

  // These two have defaults here too, as a course need not state them.
  struct Stalling {
    float time = 25;
    float distance = 40;
  } stalling;

  struct Slipstream {
    float range = 45;
    float width = 8;
    float rate = 0.7F;
    float speed = 1.15F;
    float acceleration = 1.3F;
    float traction = 1.3F;
  } slipstream;

  struct Grapple {
    float range = 0;
    float view_angle = 0;  // degrees, each side of the nose
    float hook_speed = 0;
  } grapple;

  struct Rails {
    float magnet_range = 0;
    float magnet_rate = 0;
    float turn_rate = 0;
    float speed = 0;
    float sprint_divisor = 0;
    float least_time = 0;
  } rails;

  struct Hunters {
    std::string vehicle;
    float detection_range = 0;
    float steering = 0;
    float feeler = 0;
  } hunters;

  struct Combat {
    float range = 0;
    float knockback = 0;
    float stun = 0;
    float cooldown = 0;
  } combat;

  struct Pickups {
    float reach = 0;
    float box_return = 0;
    float destructible_return = 0;
    float smash_speed = 0;
    float drift_to_charge = 0;
  } pickups;

  struct Crumbling {
    float delay = 0;
    float regrow = 0;
  } crumbling;

  // For each of mode_rules(), the numbers that those rules list.
  std::vector<std::vector<float>> rule_numbers;

  std::array<Skill, kDifficulties.size()> skills;
  std::vector<ModeSpec> modes;
  std::vector<VehicleSpec> vehicles;
  std::vector<PowerSpec> powers;

  // It came from a later version, with parts that had to be skipped. It can be drawn, but a
  // simulation of it would go another way.
  bool is_incomplete = false;
};

}  // namespace hookline

#endif
