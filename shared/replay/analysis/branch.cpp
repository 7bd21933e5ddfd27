#include "analysis/branch.hpp"

#include <algorithm>

#include "analysis/input_script.hpp"
#include "codec/race_codec.hpp"
#include "recording/playback.hpp"
#include "recording/recorder.hpp"
#include "recording/verify.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {
namespace {

// The changes lie over every period from the tick on, so a branch of a branch keeps its own.
SetupHistory changed_history(const SetupHistory& original, const WhatIf& what_if) {
  SetupHistory history;
  for (const SetupPeriod& period : original) {
    if (period.first_tick < what_if.tick) history.push_back(period);
    if (&period < &period_of(original, what_if.tick)) continue;
    Tuning tuning = *period.setup->tuning;
    for (const TomlTable& document : what_if.changes) {
      read_tuning(document, tuning, what_if.importers);
    }
    check_complete(tuning, "the changes");
    if (!history.empty() && tuning_text(tuning) == tuning_text(*history.back().setup->tuning)) {
      continue;
    }
    history.push_back(
        {std::max(period.first_tick, what_if.tick), with_tuning(*period.setup, std::move(tuning))});
    check_can_follow(*history.front().setup, *history.back().setup);
  }
  if (history.size() > kMaxRetunings + 1) {
    refuse("a race's tuning can change ", kMaxRetunings, " times at most");
  }
  return history;
}

// As any change does: the cars part by a hair, and boxes are reached in another order.
void disturb(RaceState& state) {
  constexpr float kHair = 0.001F;
  state.clock.random = state.clock.random.branch(1);
  for (Car& car : state.cars) car.body.position.x += state.clock.random.between(-kHair, kHair);
}

class BranchRun {
 public:
  BranchRun(const Recording& recording, SetupHistory history, InputScript script)
      : recording_(recording),
        blocks_(recording),
        simulation_(std::move(history)),
        script_(std::move(script)),
        is_blind_(recording.options().entrants.size()) {}

  void record_to(const std::filesystem::path& file) {
    const Setup& first = *simulation_.history().front().setup;
    recorder_.emplace(file, first, PackedCourse(first.course).bytes);
    for (const SetupPeriod& period : std::span(simulation_.history()).subspan(1)) {
      recorder_->sink().append(kRetuningChunk, period.first_tick,
                               pack_retuning(*period.setup->tuning));
    }
  }

  BranchOutcomes run_from(RaceState state, std::optional<std::uint32_t> disturbed_at = {}) {
    while (!state.over()) {
      if (state.clock.tick == disturbed_at) disturb(state);
      step(state);
    }
    BranchOutcomes outcomes{.branch = outcome_of(simulation_.setup_of(state), state),
                            .parting_tick = parting_tick_};
    if (recorder_) recorder_->finish(outcomes.branch);
    for (std::size_t seat = 0; seat < is_blind_.size(); ++seat) {
      if (is_blind_[seat]) outcomes.blind_seats.push_back(seat);
    }
    return outcomes;
  }

 private:
  void step(RaceState& state) {
    const std::uint32_t tick = state.clock.tick;
    const TickBlock* block = tick < recording_.ticks() ? &blocks_.at(tick) : nullptr;
    inputs_.assign(is_blind_.size(), kAutopilot);
    if (block != nullptr) std::ranges::copy(block->inputs_at(tick), inputs_.begin());
    script_.apply(*period_of(simulation_.history(), tick).setup, state, inputs_);
    if (block != nullptr) follow(*block, state);
    const std::span events = simulation_.step(state, inputs_);
    if (recorder_) recorder_->record(inputs_, state, events);
    if (block != nullptr && !parting_tick_ &&
        static_cast<std::uint32_t>(hash_of(state)) != block->hash_after(tick)) {
      parting_tick_ = tick;
    }
  }

  void follow(const TickBlock& block, const RaceState& state) {
    if (recorder_ && state.clock.tick == block.first_tick) {
      for (const SeatChange change : block.seat_changes) recorder_->record(change);
    }
    const std::span recorded = block.inputs_at(state.clock.tick);
    for (std::size_t seat = 0; parting_tick_ && seat < recorded.size(); ++seat) {
      if (!recorded[seat].holds(Input::kAutopilot) && inputs_[seat] == recorded[seat] &&
          !state.cars[seat].finished()) {
        is_blind_[seat] = true;
      }
    }
  }

  const Recording& recording_;
  BlockCache blocks_;
  RetunedSimulation simulation_;
  InputScript script_;
  std::optional<Recorder> recorder_;
  std::vector<Input> inputs_;
  std::optional<std::uint32_t> parting_tick_;
  std::vector<bool> is_blind_;
};

}  // namespace

BranchOutcomes branch(const Recording& recording, const WhatIf& what_if) {
  Resimulation original(recording);
  original.seek(what_if.tick);
  SetupHistory history = changed_history(original.history(), what_if);
  InputScript script;
  for (const TomlTable& document : what_if.changes) {
    script.read(document, recording.options(), what_if.tick);
    document.refuse_unknown_keys();
  }
  if (std::error_code absent; equivalent(what_if.record, recording.origin(), absent)) {
    refuse(what_if.record.string(), ": a branch cannot replace the recording that it comes from");
  }
  if (const Verdict verdict = verify(recording); !verdict.mismatch.empty()) {
    refuse(recording.origin(), ": it does not verify, so it cannot be branched: at tick ",
           verdict.ticks, ", ", verdict.mismatch);
  }

  // A file begins on the grid, and so does a race whose first setup has changed.
  const bool is_from_grid = what_if.tick == 0 || !what_if.record.empty();
  RaceState start = is_from_grid ? starting_state(*history.front().setup) : original.state();
  BranchRun control(recording, original.history(), script.handovers());
  BranchRun run(recording, std::move(history), std::move(script));
  if (!what_if.record.empty()) run.record_to(what_if.record);
  BranchOutcomes outcomes = run.run_from(std::move(start));

  outcomes.control = control.run_from(original.state(), outcomes.parting_tick).branch;

  original.seek(recording.ticks());
  outcomes.original =
      BranchRun(recording, original.history(), {}).run_from(original.state()).branch;
  return outcomes;
}

}  // namespace hookline
