#include "analysis/pose_playback.hpp"

#include "base/named.hpp"
#include "base/naming.hpp"
#include "sim/world/entities.hpp"
#include "wire/world_items.hpp"

namespace hookline {
namespace {

std::shared_ptr<const Setup> stand_in_setup(const Recording& recording, const Tuning& today) {
  auto tuning = std::make_shared<Tuning>(today);
  RaceOptions options = recording.options();
  const ModeSpec& mode = today.modes[find_named(today.modes, options.mode).value_or(0)];
  options.mode = mode.name;
  tuning->race.countdown = static_cast<float>(recording.go_tick()) / kTickRate;

  const std::vector offered = vehicles_for(today, mode);
  const auto add_vehicle = [&](std::string_view name, const CarShape& shape) {
    const auto known = find_named(today.vehicles, name);
    VehicleSpec spec = known || offered.empty() ? today.vehicles[known.value_or(0)] : *offered[0];
    spec.name = text("recorded ", tuning->vehicles.size());
    spec.size = greater(shape.half_size * 2, {0.2F, 0.2F, 0.2F});
    spec.hull.clear();
    spec.suspension.wheels = shape.wheels;
    return tuning->vehicles.emplace_back(std::move(spec)).name;
  };
  const std::size_t seats = options.entrants.size();
  for (std::size_t seat = 0; seat < seats; ++seat) {
    Entrant& entrant = options.entrants[seat];
    entrant.vehicle = add_vehicle(entrant.vehicle, recording.cars()[seat]);
    entrant.ability.clear();
  }
  Track track = recording.track();
  for (Pad& pad : track.pads) pad.effect.clear();
  track.hunters.resize(recording.cars().size() - seats, track.grid.front());
  track.mechanics |= kHunters;
  options.mechanics_off &= ~std::uint32_t{kHunters};
  tuning->hunters.vehicle = add_vehicle(today.hunters.vehicle, recording.cars().back());
  return naming(recording.origin(), [&] {
    return std::make_shared<const Setup>(
        std::make_shared<const Course>(std::move(track), std::move(tuning)), std::move(options),
        recording.outline());
  });
}

}  // namespace

PosePlayback::PosePlayback(const Recording& recording, const Tuning& today)
    : recording_(recording),
      poses_(recording),
      blocks_(recording),
      laps_(recording),
      setup_(stand_in_setup(recording, today)),
      state_(starting_state(*setup_)) {
  for (Car& car : state_.cars) car.wheels.travel.fill(kRestingTravel);
  seek(0);
}

void PosePlayback::seek(std::uint32_t ticks) {
  check_reaches(recording_, ticks);
  state_.clock.tick = ticks;
  for (std::size_t index = 0; index < state_.cars.size(); ++index) move_car(index);
  state_.order = laps_.order(poses_, ticks);
  naming(recording_.origin(),
         [&] { apply_world(*setup_, poses_.world_at(ticks), WorldFor::kRecording, state_); });
  const auto since_sample = static_cast<float>((std::max(ticks, 1U) - 1) % kTicksPerPose);
  for (Entity& entity : state_.entities)
    entity.body.position += entity.body.velocity * (since_sample * kTickSeconds);
  carry_entities(*setup_, state_);
  const std::uint32_t last_step = std::max(ticks, 1U) - 1;
  const std::span inputs = blocks_.at(last_step).inputs_at(last_step);
  for (std::uint16_t place = 0; const std::uint8_t seat : state_.order) {
    Car& car = state_.cars[seat];
    car.progress.place = ++place;
    car.committed = car.input = inputs[seat];
    count_laps(seat);
  }
}

std::span<const Event> PosePlayback::step() {
  const std::uint32_t tick = state_.clock.tick;
  seek(tick + 1);
  return blocks_.at(tick).events_at(tick);
}

void PosePlayback::move_car(std::size_t index) {
  const CarMotion motion = poses_.at(index, state_.clock.tick);
  Car& car = state_.cars[index];
  car.body = {motion.pose.position, motion.pose.orientation, motion.velocity};
  car.progress.distance = motion.distance;
}

void PosePlayback::count_laps(std::size_t seat) {
  const auto subticks = [](double ticks) { return static_cast<std::uint32_t>(ticks * kSubticks); };
  const std::span laps = laps_.laps(seat, state_.clock.tick);
  const Lap* best = fastest_of(laps);
  Progress& progress = state_.cars[seat].progress;
  progress.checkpoints =
      std::min(static_cast<std::uint32_t>(laps.size() * setup_->track().checkpoints.size() + 1),
               setup_->checkpoint_count - (laps_.has_finished(seat, state_.clock.tick) ? 0 : 1));
  progress.lap_started = laps.empty() ? 0 : subticks(laps.back().end - recording_.go_tick());
  progress.best_lap = best != nullptr ? subticks(best->end - best->start) : 0;
  progress.finish_time =
      laps_.has_finished(seat, state_.clock.tick) ? std::max(progress.lap_started, 1U) : 0;
}

}  // namespace hookline
