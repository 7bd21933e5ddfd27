#include <algorithm>

#include "math/trig.hpp"
#include "sim/mechanics/mechanics.hpp"

namespace hookline {
namespace {

// Slip and speed at which a metre of drifting earns exactly `points`.
constexpr float kParSlip = radians(30);
constexpr float kParSpeed = 20;

void score_drift(const Tick& tick, const Actor& actor) {
  const Tuning::DriftScoring& scoring = tick.tuning.drift;
  Car& car = *actor.car;
  Tally& tally = car.tally;
  // Only road that is new to the car scores, so circling or going back for more earns nothing.
  const float metres = greater(car.progress.distance - tally.scored_to, 0);
  tally.scored_to += metres;

  const Vec3 velocity = flat(actor.basis.to_local(car.body.velocity));
  const float speed = length(velocity);
  const float slip = speed > 3 ? angle_of(magnitude(velocity.x), velocity.z) : 0;
  if (slip > radians(scoring.spin_slip) || actor.modifiers.spin != 0 ||
      greater(actor.impacts.wall, actor.impacts.car) > scoring.crash_speed) {
    if (tally.streak >= 1) {
      tick.emit(EventKind::kStreakLost, actor, tally.streak / scoring.streak_limit);
    }
    tally.streak = 0;
    return;
  }
  if (slip < radians(scoring.least_slip) || car.wheels.grounded == 0 || metres == 0 ||
      !is_in_drift_zone(tick.setup.track(), car)) {
    return;
  }
  const int multiplier = 1 + static_cast<int>(tally.streak);
  const float quality = slip / kParSlip * speed / kParSpeed;
  tally.score += metres * quality * scoring.points * static_cast<float>(multiplier);
  tally.streak = lesser(tally.streak + metres / scoring.streak_distance, scoring.streak_limit - 1);
  if (tick.is_pulse()) tick.emit(EventKind::kPoints, actor, quality / 2, multiplier);
}

}  // namespace

bool is_in_drift_zone(const Track& track, const Car& car) {
  if (car.progress.checkpoints == 0) return false;
  const std::size_t passed = (car.progress.checkpoints - 1) % track.checkpoints.size();
  return std::ranges::any_of(track.drift_zones, [&](DriftZone zone) {
    return passed >= zone.entry && passed < zone.exit;
  });
}

void score_drifts(const Tick& tick) {
  if (!tick.setup.has(kDriftZones)) return;
  for (const Actor& actor : tick.seats) {
    if (actor.setup->has(kDriftZones) && !actor.car->finished()) score_drift(tick, actor);
  }
}

}  // namespace hookline
