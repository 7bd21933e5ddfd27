#include "toml/tuning_fields.hpp"

#include "base/error.hpp"
#include "sim/modes/rules.hpp"
#include "sim/powers/kind.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

template <class Named>
std::vector<Fields::Option> options_from(const Named& things) {
  std::vector<Fields::Option> options;
  options.reserve(things.size());
  for (const auto& thing : things) options.push_back({thing.name});
  return options;
}

constexpr std::array<Fields::Option, kMaxWheels> kWheelNumbers{{{"1"},
                                                                {"2"},
                                                                {"3"},
                                                                {"4"},
                                                                {"5"},
                                                                {"6"},
                                                                {"7"},
                                                                {"8"},
                                                                {"9"},
                                                                {"10"},
                                                                {"11"},
                                                                {"12"},
                                                                {"13"},
                                                                {"14"},
                                                                {"15"},
                                                                {"16"}}};

void describe_suspension(Fields& f, SuspensionSpec& suspension) {
  f.number("float_distance", suspension.float_distance, 0.1F, 3);
  f.number("strength", suspension.strength, 1, 1e7F);
  f.number("damping", suspension.damping, 0, 1e6F);
  f.number("probe_radius", suspension.probe_radius, 0, 2);
  f.points("wheels", suspension.wheels, 10);
}

// Springs are stepped explicitly, which is stable only while they are soft enough for the mass.
void require_steady_ride(Fields& f, const VehicleSpec& vehicle) {
  const SuspensionSpec& suspension = vehicle.suspension;
  const std::size_t wheels = suspension.wheels.size();
  f.require(wheels >= 1 && wheels <= kMaxWheels, "suspension",
            text("needs 1 to ", kMaxWheels, " wheels"));
  const float per_tick = static_cast<float>(wheels) / vehicle.mass * kTickSeconds;
  f.advise(
      suspension.damping * per_tick <= 0.5F &&
          suspension.strength / suspension.float_distance * per_tick * kTickSeconds <= 0.25F,
      "mass",
      "is too low for this suspension, which would shake; raise it, or lower strength and damping");
  f.advise(
      suspension.strength * static_cast<float>(wheels) >= 20 * vehicle.mass, "mass",
      "is too high for this suspension, which needs a strength of 20 N per kg over all wheels");
}

void describe_driving_rules(Fields& fields, Tuning& tuning) {
  fields.group("race", [&](Fields& f) {
    f.number("countdown", tuning.race.countdown, 0, 60);
    f.number("respawn_hold", tuning.race.respawn_hold, 0.1F, 10);
    f.number("respawn_ghost", tuning.race.respawn_ghost, 0, 10);
    f.number("lost_time", tuning.race.lost_time, 0.5F, 600);
    f.number("fall_depth", tuning.race.fall_depth, 5, 500);
    f.number("wrong_way_time", tuning.race.wrong_way_time, 0.1F, 60);
  });
  fields.group("stalling", [&](Fields& f) {
    constexpr Tuning::Stalling kUsual;
    f.rare_number("time", tuning.stalling.time, 5, 100'000, kUsual.time);
    f.rare_number("distance", tuning.stalling.distance, 1, 1000, kUsual.distance);
  });
  fields.group("slipstream", [&](Fields& f) {
    constexpr Tuning::Slipstream kUsual;
    Tuning::Slipstream& slipstream = tuning.slipstream;
    f.rare_number("range", slipstream.range, 1, 100, kUsual.range);
    f.rare_number("width", slipstream.width, 0.1F, 20, kUsual.width);
    f.rare_number("rate", slipstream.rate, 0.1F, 15, kUsual.rate);
    f.rare_number("speed", slipstream.speed, 1, 2, kUsual.speed);
    f.rare_number("acceleration", slipstream.acceleration, 1, 4, kUsual.acceleration);
    f.rare_number("traction", slipstream.traction, 1, 2, kUsual.traction);
  });
  fields.group("grapple", [&](Fields& f) {
    f.number("range", tuning.grapple.range, 1, 200);
    f.number("view_angle", tuning.grapple.view_angle, 1, 180);
    f.number("hook_speed", tuning.grapple.hook_speed, 1, 10'000);
  });
  fields.group("rails", [&](Fields& f) {
    f.number("magnet_range", tuning.rails.magnet_range, 0.1F, 10);
    f.number("magnet_rate", tuning.rails.magnet_rate, 0.1F, 60);
    f.number("turn_rate", tuning.rails.turn_rate, 0.1F, 60);
    f.number("speed", tuning.rails.speed, 0.1F, 2);
    f.number("sprint_divisor", tuning.rails.sprint_divisor, 0.5F, 10);
    f.number("least_time", tuning.rails.least_time, 0, 2);
  });
  fields.group("crumbling", [&](Fields& f) {
    f.number("delay", tuning.crumbling.delay, 0, 60);
    f.number("regrow", tuning.crumbling.regrow, 1, 100'000);
  });
  fields.group("pickups", [&](Fields& f) {
    f.number("reach", tuning.pickups.reach, 0.5F, 10);
    f.number("box_return", tuning.pickups.box_return, 0.1F, 100'000);
    f.number("destructible_return", tuning.pickups.destructible_return, 0.1F, 100'000);
    f.number("smash_speed", tuning.pickups.smash_speed, 0, 100);
    f.number("drift_to_charge", tuning.pickups.drift_to_charge, 0.1F, 10'000);
  });
}

void describe_contest_rules(Fields& fields, Tuning& tuning) {
  fields.group("hunters", [&](Fields& f) {
    f.string("vehicle", tuning.hunters.vehicle);
    f.number("detection_range", tuning.hunters.detection_range, 0, 1000);
    f.number("steering", tuning.hunters.steering, 0, 1);
    f.number("feeler", tuning.hunters.feeler, 0.01F, 10);
  });
  fields.group("combat", [&](Fields& f) {
    f.number("range", tuning.combat.range, 0.5F, 100);
    f.number("knockback", tuning.combat.knockback, 0.1F, 60);
    f.number("stun", tuning.combat.stun, 0, 10);
    f.number("cooldown", tuning.combat.cooldown, 0, 600);
  });
  tuning.rule_numbers.resize(mode_rules().size());
  for (std::size_t index = 0; const ModeRules& rules : mode_rules()) {
    std::vector<float>& values = tuning.rule_numbers[index++];
    values.resize(rules.numbers.size());
    if (values.empty()) continue;
    fields.group(rules.name, [&](Fields& f) {
      for (std::size_t i = 0; const auto [name, low, high] : rules.numbers)
        f.number(name, values[i++], low, high);
    });
  }
}

void describe_skill(Fields& f, Skill& skill) {
  f.number("pace", skill.pace, 0.1F, 1);
  f.number("cornering", skill.cornering, 0.1F, 1.5F);
  f.number("line", skill.line, 0, 1);
  f.number("wander", skill.wander, 0, 10);
  f.number("daring", skill.daring, 0, 1);
  f.number("reaction", skill.reaction, 0, 60);
}

}  // namespace

void describe(Fields& fields, Tuning& tuning) {
  describe_driving_rules(fields, tuning);
  describe_contest_rules(fields, tuning);
  fields.group("difficulty", [&](Fields& levels) {
    for (std::size_t i = 0; i < kDifficulties.size(); ++i) {
      levels.group(kDifficulties[i].name, [&](Fields& f) { describe_skill(f, tuning.skills[i]); });
    }
  });
}

void describe(Fields& fields, ModeSpec& mode) {
  fields.string("description", mode.description);
  fields.choice("rules", mode.rules, options_from(mode_rules()));
  fields.set("mechanics", mode.mechanics, options_from(kMechanics));
  fields.integer("laps", mode.laps, 1, kMaxLaps);
  fields.number("time_limit", mode.time_limit, 1, 10'000);
  fields.number("grace", mode.grace, 0, 10'000);
}

void describe(Fields& fields, VehicleSpec& vehicle) {
  fields.string("description", vehicle.description);
  fields.choice("model", vehicle.model, options_from(vehicle_models()));
  fields.set("mechanics", vehicle.mechanics, options_from(kMechanics));
  fields.flag("selectable", vehicle.selectable);
  fields.number("mass", vehicle.mass, 10, 100'000);
  fields.triple("size", vehicle.size, 0.3F, 20);
  fields.points("hull", vehicle.hull, 10);
  fields.require(
      vehicle.hull.empty() || (vehicle.hull.size() >= 4 && vehicle.hull.size() <= kMaxHullPoints),
      "hull", text("needs 4 to ", kMaxHullPoints, " points"));
  fields.group("suspension", [&](Fields& f) { describe_suspension(f, vehicle.suspension); });
  require_steady_ride(fields, vehicle);
  fields.number("top_speed", vehicle.top_speed, 1, 80);
  fields.number("acceleration", vehicle.acceleration, 0.1F, 200);
  fields.number("braking", vehicle.braking, 0, 200);
  fields.number("reverse_share", vehicle.reverse_share, 0, 1);
  fields.number("steering", vehicle.steering, 0.1F, 10);
  fields.number("traction", vehicle.traction, 0.1F, 200);
  fields.number("slide_resistance", vehicle.slide_resistance, 0.1F, 30);
  fields.number("drag", vehicle.drag, 0, 30);
  fields.number("drag_rate", vehicle.drag_rate, 0, 60);
  fields.number("drift_slide_resistance", vehicle.drift_slide_resistance, 0.1F, 30);
  fields.number("drift_traction", vehicle.drift_traction, 0.1F, 4);
  fields.number("drift_blend_rate", vehicle.drift_blend_rate, 0, 60);
  fields.number("steering_fade_speed", vehicle.steering_fade_speed, 1, 1000);
  fields.number("steering_lock", vehicle.steering_lock, 0, 80);
  fields.set("driven_wheels", vehicle.driven_wheels,
             std::span(kWheelNumbers).first(vehicle.suspension.wheels.size()));
  fields.number("jump_speed", vehicle.jump_speed, 0, 40);
  fields.number("sprint_multiplier", vehicle.sprint_multiplier, 1, 3);
}

void describe(Fields& fields, PowerSpec& power) {
  fields.string("description", power.description);
  fields.choice("kind", power.kind, options_from(power_kinds()));
  if (!power.is_ability) {
    fields.group("weight", [&](Fields& f) {
      f.number("first", power.weights[0], 0, 1000);
      f.number("middle", power.weights[1], 0, 1000);
      f.number("last", power.weights[2], 0, 1000);
    });
  }
  fields.number("range", power.range, 0, 1000);
  fields.number("speed", power.speed, 0, 150);
  fields.number("homing", power.homing, 0, 60);
  fields.number("lifetime", power.lifetime, 0, 600);
  fields.number("knockback", power.knockback, 0, 60);
  fields.group("effect", [&](Fields& f) {
    EffectSpec& effect = power.effect;
    f.number("delay", effect.delay, 0, 60);
    f.number("duration", effect.duration, 0, 600);
    f.number("speed", effect.speed, 0.1F, 3);
    f.number("acceleration", effect.acceleration, 0.1F, 10);
    f.number("steering", effect.steering, 0.1F, 3);
    f.number("traction", effect.traction, 0.1F, 3);
    f.number("mass", effect.mass, 0.2F, 10);
    f.flag("shields", effect.shields);
    f.flag("spins", effect.spins);
  });
}

}  // namespace hookline
