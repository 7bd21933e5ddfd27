// The most drift points win, among those who finish in time.

#include "math/trig.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

class DriftMode final : public Mode {
 public:
  enum Number { kLeastSlip, kSpinSlip, kPoints, kStreakDistance, kStreakLimit, kCrashSpeed };
  static constexpr std::array<RuleNumber, 6> kNumbers{{{"least_slip", 1, 90},
                                                       {"spin_slip", 1, 180},
                                                       {"points", 0, 100},
                                                       {"streak_distance", 1, 10'000},
                                                       {"streak_limit", 1, 20},
                                                       {"crash_speed", 0, 100}}};
  // The course up to the last of these has had its chance to score.
  enum CarVariable { kScore, kStreak, kScoredTo };

  static ModeOutline outline(const Tuning& tuning, const ModeSpec& mode) {
    const float limit = tuning.rule_numbers[mode.rules][kStreakLimit];
    ModeOutline outline{
        .ranking = {{RankKey::kFinished}, {RankKey::kHighest, kScore}, {RankKey::kCourse}}};
    outline.variables[ModeOutline::kOfCar] = {
        {.name = "score", .label = "Points", .is_public = true},
        {"streak", {}, "Streak", Variable::kMultiplier, greater(limit - 1, 1), true},
        {.name = "scored_to"}};
    return outline;
  }

  void start(const Tick& tick) override {
    for (const Actor& actor : tick.seats) {
      tick.car_value(actor.index, kScoredTo) = actor.car->progress.distance;
    }
  }

  void update(const Tick& tick) override {
    for (const Event& event : tick.events) {
      if (event.kind == EventKind::kRespawn) tick.car_value(event.car, kStreak) = 0;
    }
    for (const Actor& actor : tick.seats) {
      if (actor.setup->has(kDriftZones) && !actor.car->finished()) score(tick, actor);
    }
  }

  static void rate(const Setup& /*setup*/, const RaceState& /*state*/, Result& result) {
    if (!result.finished) result.score = 0;
  }

 private:
  static void score(const Tick& tick, const Actor& actor) {
    // Slip and speed at which a metre of drifting earns exactly `points`.
    constexpr float kParSlip = radians(30);
    constexpr float kParSpeed = 20;
    const std::span numbers = tick.setup.rule_numbers();
    const Car& car = *actor.car;
    double& streak = tick.car_value(actor.index, kStreak);
    double& scored_to = tick.car_value(actor.index, kScoredTo);
    // Only road that is new to the car scores, so circling or going back for more earns nothing.
    const double metres = std::max(car.progress.distance - scored_to, 0.0);
    scored_to += metres;

    const Vec3 velocity = flat(actor.basis.to_local(car.body.velocity));
    const float speed = length(velocity);
    const float slip = speed > 3 ? angle_of(magnitude(velocity.x), velocity.z) : 0;
    if (slip > radians(numbers[kSpinSlip]) || actor.modifiers.spin != 0 ||
        greater(actor.impacts.wall, actor.impacts.car) > numbers[kCrashSpeed]) {
      if (streak >= 1) {
        tick.emit(EventKind::kStreakLost, actor,
                  static_cast<float>(streak) / numbers[kStreakLimit]);
      }
      streak = 0;
      return;
    }
    if (slip < radians(numbers[kLeastSlip]) || car.wheels.grounded == 0 || metres == 0 ||
        !is_in_drift_zone(tick.setup.track(), car)) {
      return;
    }
    streak = std::clamp<double>(streak, 0, numbers[kStreakLimit] - 1);
    const int multiplier = 1 + static_cast<int>(streak);
    const float quality = slip / kParSlip * speed / kParSpeed;
    tick.car_value(actor.index, kScore) += metres * quality * numbers[kPoints] * multiplier;
    streak =
        std::min<double>(streak + metres / numbers[kStreakDistance], numbers[kStreakLimit] - 1);
    if (tick.is_pulse()) tick.emit(EventKind::kPoints, actor, quality / 2, multiplier);
  }
};

}  // namespace

ModeRules drift_rules() {
  return {"drift", DriftMode::outline, make_mode<DriftMode>, DriftMode::kNumbers, DriftMode::rate};
}

}  // namespace hookline
