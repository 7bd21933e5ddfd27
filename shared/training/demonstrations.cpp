#include "training/demonstrations.hpp"

#include "base/error.hpp"
#include "recording/playback.hpp"
#include "sim/vehicles/model.hpp"
#include "training/observer.hpp"

namespace hookline {

std::vector<Demonstration> demonstrations_in(const Recording& recording,
                                             const std::vector<std::size_t>& seats,
                                             const Controls& controls) {
  Resimulation race(recording);
  const std::size_t seat_count = race.setup()->seat_count();
  const std::uint32_t go_tick = race.setup()->go_tick;
  std::vector<Demonstration> all;
  for (const std::size_t seat : seats) {
    if (seat >= seat_count)
      refuse(recording.origin(), ": its seats are 0 to ", seat_count - 1, ", not ", seat);
    all.push_back({seat});
  }
  const Observer observer(race.setup()->track());
  const RaceState& state = race.state();
  std::vector<Demonstration*> racing;
  std::vector<Car> at_action;
  while (state.clock.tick < recording.ticks()) {
    const Setup& setup = *period_of(race.history(), state.clock.tick).setup;
    if (state.clock.tick >= go_tick &&
        (state.clock.tick - go_tick) % controls.ticks_per_action() == 0) {
      racing.clear();
      at_action = state.cars;
      for (Demonstration& each : all) {
        if (state.cars[each.seat].finished()) continue;
        racing.push_back(&each);
        each.actions.resize(each.actions.size() + controls.size());
        each.observations.resize(each.observations.size() + kObservationSize);
        observer.observe(setup, state, each.seat,
                         &each.observations.end()[-std::ptrdiff_t{kObservationSize}]);
      }
    }
    race.step();
    if (!race.agrees())
      refuse(recording.origin(), ": tick ", state.clock.tick - 1, " does not come out as recorded");
    for (Demonstration* each : racing) {
      const Car& car = state.cars[each->seat];
      controls.add_to_action(car.committed.holds(Input::kAutopilot) ? car.input : car.committed,
                             at_action[each->seat],
                             setup.cars[each->seat].vehicle->model.name == "rocket",
                             &each->actions[each->actions.size() - controls.size()]);
    }
  }
  return all;
}

}  // namespace hookline
