// First to the end wins; the score counts the rivals knocked back on the way.

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

class RocketMode final : public Mode {
 public:
  static ModeOutline outline(const Tuning& /*tuning*/, const ModeSpec& /*mode*/) {
    ModeOutline outline;
    outline.variables[ModeOutline::kOfCar] = {{.name = "score"}};
    return outline;
  }

  void update(const Tick& tick) override {
    for (const Event& event : tick.events) {
      if (event.kind == EventKind::kKnockback && event.subject != event.car) {
        tick.car_value(event.subject, 0) += 1;
      }
    }
  }
};

}  // namespace

ModeRules rocket_rules() { return {"rocket", RocketMode::outline, make_mode<RocketMode>}; }

}  // namespace hookline
