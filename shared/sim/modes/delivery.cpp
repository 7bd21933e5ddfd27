// Get the food to the drop-off quickly and whole.

#include <algorithm>
#include <cmath>

#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

void start_deliveries(const Setup& setup, Car& car) {
  car.tally.food = setup.tuning->delivery.food;
}

void update_deliveries(const Tick& tick) {
  const Tuning::Delivery& delivery = tick.tuning.delivery;
  for (std::size_t i = 0, count = tick.events.size(); i < count; ++i) {
    const Event event = tick.events[i];
    if (event.kind != EventKind::kRam && event.kind != EventKind::kSmash) continue;
    float& food = tick.state.cars[event.car].tally.food;
    food = clamp(food + (event.kind == EventKind::kRam ? -delivery.ram_loss : delivery.smash_gain),
                 0, delivery.food);
    tick.events.push_back({event.tick, EventKind::kFood, event.car, 0, food / delivery.food});
  }
}

void rate_deliveries(const Setup& setup, const Car& car, Result& result) {
  const DeliveryRating rating =
      car.finished() ? rate_delivery(setup.tuning->delivery, result.time_s, car.tally.food)
                     : DeliveryRating{};
  result.score = rating.total;
  result.stars = rating.stars;
}

}  // namespace

DeliveryRating rate_delivery(const Tuning::Delivery& delivery, double seconds, double food) {
  const double total = delivery.time_points * std::max(0.0, 1 - seconds / delivery.max_time) + food;
  const double most = double{delivery.time_points} + delivery.food;
  return {total, std::clamp(static_cast<int>(std::ceil(6 * total / most)) - 1, 0, 5)};
}

ModeRules delivery_rules() {
  return {"delivery", start_deliveries, update_deliveries, rate_deliveries};
}

}  // namespace hookline
