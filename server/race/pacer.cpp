#include "race/pacer.hpp"

#include <limits>

#include "race/slot_chooser.hpp"

namespace hookline {
namespace {

// About half a millisecond of work. Less is not worth a wake-up of its own, or another thread's.
constexpr double kBatchWeight = 800;
// Up to here, waking with cold caches is much of what a race costs, and ticks are held to save
// that.
constexpr double kLightWeight = 3 * kBatchWeight;

}  // namespace

Pacer::Pacer(const Settings& settings)
    : is_strict_(settings.sync == "strict"),
      ticks_per_snapshot_(kTickRate / settings.snapshot_rate),
      workers_(settings.threads != 0 ? settings.threads : usable_cores()) {}

void Pacer::give_slots(std::span<LiveRace* const> races, double now) {
  SlotChooser slots(kBatchWeight, ticks_per_snapshot_);
  for (const LiveRace* race : races) {
    if (race->keeps_time()) slots.add(race->beat(), race->state().clock.tick, race->weight());
  }
  for (LiveRace* race : due_) {
    if (race->keeps_time()) continue;
    race->take_slot(slots.choose(race->state().clock.tick, race->weight(), now));
  }
}

void Pacer::step(std::span<LiveRace* const> races, double now) {
  due_.clear();
  weight_ = 0;
  for (LiveRace* race : races) {
    weight_ += race->weight();
    if (race->is_due(now)) due_.push_back(race);
  }
  double due_weight = 0;
  for (const LiveRace* race : due_) due_weight += race->weight();
  if (!is_strict_ && !std::ranges::all_of(due_, &LiveRace::keeps_time)) give_slots(races, now);

  lateness_.assign(due_.size(), -1);
  const std::size_t threads =
      is_strict_ ? due_.size() : 1 + static_cast<std::size_t>(due_weight / kBatchWeight / 2);
  workers_.run(due_.size(), threads, [&](std::size_t index) {
    LiveRace& race = *due_[index];
    if (race.keeps_time()) lateness_[index] = seconds_now() - race.beat().due_at();
    race.advance(now);
    if (!is_strict_ && weight_ < kLightWeight) race.hold_until_snapshot();
  });
  for (const double lateness : lateness_) {
    if (lateness >= 0) all_lateness_.add(lateness);
  }

  // Races that wait for something else are looked at once a tick.
  next_tick_at_ = std::numeric_limits<double>::infinity();
  for (LiveRace* race : races) {
    next_tick_at_ =
        std::min(next_tick_at_, race->keeps_time() ? race->beat().due_at() : now + kTickSeconds);
  }
}

void Pacer::note_load(double seconds, double busy_seconds) {
  capacity_.note(seconds, busy_seconds, weight_);
}

void Pacer::add_to(Status& status) const {
  status.is_full = status.is_full || is_full();
  status.busy_share = capacity_.busy_share();
  status.tick_lateness = all_lateness_;
}

}  // namespace hookline
