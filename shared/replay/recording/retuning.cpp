#include "recording/retuning.hpp"

#include <algorithm>

#include "protocol/buffers.hpp"
#include "protocol/compression.hpp"
#include "protocol/recording_generated.h"
#include "system/files.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {

namespace {

// A counter may change its looks, and an entity its numbers.
bool has_same_state(const ModeOutline& a, const ModeOutline& b) {
  const auto are_alike = [](const std::vector<Variable>& first,
                            const std::vector<Variable>& second) {
    return std::ranges::equal(first, second, {}, &Variable::name, &Variable::name);
  };
  return a.layout == b.layout && a.teams == b.teams && a.timers == b.timers &&
         std::ranges::equal(a.variables, b.variables, are_alike) &&
         std::ranges::equal(a.entities, b.entities, {}, &EntityKind::name, &EntityKind::name);
}

}  // namespace

const SetupPeriod& period_of(const SetupHistory& history, std::uint32_t tick) {
  return *std::prev(std::ranges::upper_bound(history, tick, {}, &SetupPeriod::first_tick));
}

std::shared_ptr<const Setup> with_tuning(const Setup& setup, Tuning tuning) {
  return std::make_shared<const Setup>(
      std::make_shared<const Course>(setup.track(),
                                     std::make_shared<const Tuning>(std::move(tuning))),
      setup.options);
}

void check_can_follow(const Setup& before, const Setup& after) {
  const auto require = [](bool is_kept, std::string_view what) {
    if (!is_kept) refuse(what, " can change only from tick 0, and not in mid-race");
  };
  constexpr std::uint32_t kWithState = kItems | kHunters | kDestructibles | kCrumbling;
  require(before.go_tick == after.go_tick, "the countdown");
  require(before.rules == after.rules, "a mode's rules");
  require(has_same_state(before.outline, after.outline), "what a mode's script declares");
  require(((before.mechanics ^ after.mechanics) & kWithState) == 0,
          "whether there are items, hunters, destructibles or crumbling");
  require(std::ranges::equal(before.tuning->powers, after.tuning->powers, {}, &PowerSpec::name,
                             &PowerSpec::name),
          "the list of items and drift abilities");
}

Bytes pack_retuning(const Tuning& tuning) {
  flatbuffers::FlatBufferBuilder builder;
  return compress(
      finished(builder, fb::CreateRetuning(builder, builder.CreateString(tuning_text(tuning)))));
}

std::string unpack_retuning(ByteSpan payload) {
  return verified<fb::Retuning>(decompress(payload, kMaxTextFileBytes)).tuning()->str();
}

RetunedSimulation::RetunedSimulation(SetupHistory history)
    : history_(std::move(history)),
      simulated_(history_.front().setup.get()),
      simulation_(history_.front().setup) {}

const Setup& RetunedSimulation::setup_of(const RaceState& state) const {
  return *period_of(history_, std::max(state.clock.tick, 1U) - 1).setup;
}

std::span<const Event> RetunedSimulation::step(RaceState& state, std::span<const Input> inputs) {
  const SetupPeriod& period = period_of(history_, state.clock.tick);
  if (period.setup.get() != simulated_) {
    simulated_ = period.setup.get();
    simulation_ = Simulation(period.setup);
  }
  if (state.clock.tick == period.first_tick) {
    state.clock.last_tick = simulated_->last_tick;
  }
  return simulation_.step(state, inputs);
}

}  // namespace hookline
