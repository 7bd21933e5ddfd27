#include "analysis/diagnosis.hpp"

#include <algorithm>

#include "analysis/diff.hpp"
#include "base/error.hpp"
#include "recording/playback.hpp"

namespace hookline {
namespace {

// Those that differ in one control, and those of the ticks around it.
std::vector<Input> inputs_like(Input input, Input before, Input after) {
  std::vector<Input> others{before, after, kAutopilot, Input{}};
  for (int value = 0; value < 256; ++value) {
    others.insert(others.end(), 3, input);
    others.end()[-1].steer = static_cast<std::int8_t>(value);
    others.end()[-2].throttle = static_cast<std::int8_t>(value);
    others.end()[-3].buttons = static_cast<std::uint16_t>(value);
  }
  for (unsigned bit = 0; bit < 16; ++bit) {
    others.insert(others.end(), 2, input);
    others.end()[-1].buttons ^= static_cast<std::uint16_t>(1U << bit);
    others.end()[-2].camera_yaw ^= static_cast<std::uint16_t>(1U << bit);
  }
  return others;
}

// The inputs that give the recorded hash, if one seat's change is enough.
Differences altered_input(const Recording& recording, const SetupHistory& history,
                          const RaceState& start) {
  const std::uint32_t tick = start.clock.tick;
  BlockCache blocks(recording);
  const auto inputs_at = [&](std::uint32_t when) {
    const std::span inputs = blocks.at(when).inputs_at(when);
    return std::vector(inputs.begin(), inputs.end());
  };
  const std::vector recorded = inputs_at(tick);
  const std::vector after = inputs_at(std::min(tick + 1, recording.ticks() - 1));
  const std::uint32_t hash = blocks.at(tick).hash_after(tick);
  RetunedSimulation simulation(history);
  Differences found;
  RaceState state;
  for (std::size_t seat = 0; seat < recorded.size(); ++seat) {
    std::vector tried = recorded;
    for (const Input input : inputs_like(recorded[seat], start.cars[seat].committed, after[seat])) {
      tried[seat] = input;
      state = start;
      simulation.step(state, tried);
      if (static_cast<std::uint32_t>(hash_of(state)) != hash) continue;
      Comparison(found, "input", tick).inputs(recorded, tried);
      return found;
    }
  }
  return found;
}

struct Aftermath {
  Traces traces;
  std::optional<std::uint32_t> agrees_from;  // every tick from this one to the end of the run
};

// Up to the stretch's end, or a little past it so that there is something to see.
Aftermath run_on(const Recording& recording, Resimulation& race, std::uint32_t keyframe) {
  Aftermath aftermath;
  const std::uint32_t end =
      std::min(std::max(keyframe, race.state().clock.tick + 2 * kTicksPerPose), recording.ticks());
  for (std::uint32_t tick = race.state().clock.tick; tick < end; ++tick) {
    const std::span events = race.step();
    const TickBlock& block = race.block();
    aftermath.traces.compare(tick, block.events_at(tick), events);
    if (const std::span recorded = block.poses_after(tick); !recorded.empty()) {
      std::vector<CarPose> poses(recorded.size());
      std::ranges::transform(race.state().cars, poses.begin(), rounded_pose);
      aftermath.traces.compare(tick, recorded, poses);
    }
    if (tick + 1 == keyframe && recording.keyframe_at(keyframe)) {
      aftermath.traces.compare_keyframes(tick, recording.state_saved_by(race.history(), keyframe),
                                         race.state());
    }
    aftermath.agrees_from =
        race.agrees() ? std::optional(aftermath.agrees_from.value_or(tick)) : std::nullopt;
  }
  return aftermath;
}

std::string cause_of_drift(const Stretches& stretches, std::size_t index) {
  constexpr std::size_t kMostTried = 6;
  const std::size_t end = std::min(index + 1 + kMostTried, stretches.count());
  std::size_t failures = 0;
  for (std::size_t next = index + 1; next < end; ++next) {
    failures += stretches.verify(next).mismatch.empty() ? 0 : 1;
  }
  if (end == index + 1) {
    return "No single input explains it, and there is no later keyframe to start again from.";
  }
  if (failures == 0) {
    return text("No single input explains it, but from the keyframe at tick ",
                stretches.end_tick(index),
                " the race verifies again: something happened once, such as a change to the state "
                "or to several inputs.");
  }
  return text(
      "Started again from later keyframes, the race differs in ", failures, " of ", end - index - 1,
      " tries: the setup was changed, or the build that recorded it simulates differently.");
}

Diagnosis diagnose_tick(const Recording& recording, const Stretches& stretches,
                        std::uint32_t tick) {
  Resimulation race(recording, stretches.history());
  race.seek(tick);
  if (race.state().over()) {
    return {"Ticks were added after the race's end, or its setup was changed."};
  }
  const RaceState start = race.state();
  const std::size_t index = stretches.index_of(tick);
  const Aftermath aftermath = run_on(recording, race, stretches.end_tick(index));
  const Differences& clues = aftermath.traces.found();
  if (aftermath.agrees_from == tick) {
    return {"Every hash agrees, so what the file notes beside the race was changed.", clues};
  }
  if (Differences input = altered_input(recording, race.history(), start); !input.empty()) {
    return {"An input was changed: another one gives the recorded hash.", std::move(input)};
  }
  if (aftermath.agrees_from) {
    return {text("The race agrees again from tick ", *aftermath.agrees_from,
                 ": the hashes before that were changed, or inputs that had no lasting effect."),
            clues};
  }
  return {cause_of_drift(stretches, index), clues};
}

}  // namespace

Diagnosis diagnose(const Recording& recording, const Stretches& stretches, const Verdict& verdict) {
  Diagnosis diagnosis;
  try {
    if (verdict.mismatch != kKeyframeDiffers && verdict.mismatch != kResultsDiffer) {
      return diagnose_tick(recording, stretches, verdict.ticks);
    }
    Resimulation race(recording, stretches.history());
    if (verdict.ticks > 0) {
      race.seek(verdict.ticks - 1);
      race.step();
    }
    if (verdict.mismatch == kKeyframeDiffers) {
      diagnosis.cause = "Every tick up to it agrees, so the keyframe itself was changed.";
      Comparison(diagnosis.clues, "keyframe", verdict.ticks - 1)
          .states(recording.state_saved_by(race.history(), verdict.ticks), race.state());
    } else {
      diagnosis.cause = race.state().over()
                            ? "Every tick agrees, so the results themselves were changed."
                            : "The file has results, but its ticks stop before the race's end.";
      Comparison(diagnosis.clues, "result", verdict.ticks)
          .outcomes(recording.outcome().value_or(Outcome{}), race.outcome());
    }
  } catch (const InputError& error) {
    diagnosis.cause = text("It cannot be narrowed down: ", error.what());
  }
  return diagnosis;
}

}  // namespace hookline
