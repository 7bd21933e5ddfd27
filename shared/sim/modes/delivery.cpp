// Get the food to the drop-off quickly and whole.

#include <algorithm>
#include <cmath>

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

class DeliveryMode final : public Mode {
 public:
  enum Number { kFullLoad, kTimePoints, kMaxTime, kRamLoss, kSmashGain };
  static constexpr std::array<RuleNumber, 5> kNumbers{{{"food", 1, 1000},
                                                       {"time_points", 0, 1000},
                                                       {"max_time", 1, 100'000},
                                                       {"ram_loss", 0, 1000},
                                                       {"smash_gain", 0, 1000}}};

  static ModeOutline outline(const Tuning& tuning, const ModeSpec& mode) {
    const float load = tuning.rule_numbers[mode.rules][kFullLoad];
    ModeOutline outline;
    outline.variables[ModeOutline::kOfCar] = {
        {"food", {load}, "Food", Variable::kMeter, load, true}};
    return outline;
  }

  void update(const Tick& tick) override {
    const std::span numbers = tick.setup.rule_numbers();
    for (std::size_t i = 0, count = tick.events.size(); i < count; ++i) {
      const Event event = tick.events[i];
      if (event.kind != EventKind::kRam && event.kind != EventKind::kSmash) continue;
      const float change = event.kind == EventKind::kRam ? -numbers[kRamLoss] : numbers[kSmashGain];
      double& food = tick.car_value(event.car, 0);
      food = std::clamp<double>(food + change, 0, numbers[kFullLoad]);
      tick.events.push_back({event.tick, EventKind::kFood, event.car, 0,
                             static_cast<float>(food) / numbers[kFullLoad]});
    }
  }

  static void rate(const Setup& setup, const RaceState& state, Result& result) {
    const std::span numbers = setup.rule_numbers();
    const double food = setup.car_value(state, result.seat, "food").value_or(0);
    const double total =
        numbers[kTimePoints] * std::max(0.0, 1 - result.time_s / numbers[kMaxTime]) + food;
    const double most = double{numbers[kTimePoints]} + numbers[kFullLoad];
    result.score = result.finished ? total : 0;
    // By the score as it is shown, or one score would seem to earn either of two ratings.
    const double shown = std::floor(*result.score * 10 + 0.5) / 10;
    result.stars = static_cast<int>(std::clamp(std::ceil(6 * shown / most) - 1, 0.0, 5.0));
  }
};

}  // namespace

ModeRules delivery_rules() {
  return {"delivery", DeliveryMode::outline, make_mode<DeliveryMode>, DeliveryMode::kNumbers,
          DeliveryMode::rate};
}

}  // namespace hookline
