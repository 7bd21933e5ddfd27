#include "race/pacer.hpp"

#include "race/slots.hpp"
#include "system/clock.hpp"

namespace hookline {

Pacer::Pacer(const Settings& settings)
    : is_strict_(settings.is_strict()),
      workers_(settings.threads != 0 ? settings.threads : usable_cores()) {}

int Pacer::free_slot(double weight) const {
  SlotWeights weights{};
  for (const LiveRace* race : races_) weights[race->schedule().slot()] += race->weight();
  return choose_slot(weights, weight);
}

void Pacer::advance(Due& due, double now) const {
  LiveRace& race = *due.race;
  if (is_strict_ || race.phase() != LiveRace::Phase::kRunning) return race.advance(now);
  due.lateness = seconds_now() - due.at;
  const double origin = race.schedule().time_of(0);
  race.advance(now);
  due.slip = race.schedule().time_of(0) - origin;
}

bool Pacer::step(double now) {
  due_.clear();
  weight_ = 0;
  next_due_at_ = kNever;
  double due_weight = 0;
  for (LiveRace* race : races_) {
    const double weight = race->weight();
    weight_ += weight;
    if (const double at = race->due_at(); at <= now) {
      due_.push_back({race, at});
      due_weight += weight;
    } else {
      next_due_at_ = std::min(next_due_at_, at);
    }
  }

  const std::size_t threads =
      is_strict_ ? due_.size() : 1 + static_cast<std::size_t>(due_weight / kBatchWeight / 2);
  workers_.run(due_.size(), threads, [&](std::size_t index) { advance(due_[index], now); });

  bool has_one_ended = false;
  for (const Due& due : due_) {
    if (due.lateness >= 0) all_lateness_.add(due.lateness);
    if (due.slip > 0) slip_ += due.slip * due.race->weight() / weight_;
    next_due_at_ = std::min(next_due_at_, due.race->due_at());
    has_one_ended = has_one_ended || due.race->state().over();
  }
  return has_one_ended;
}

void Pacer::note_load(double seconds, double busy_seconds) {
  constexpr double kSlipMemory = 5;
  capacity_.note(seconds, busy_seconds, weight_);
  slip_share_ = std::min(
      slip_share_ * std::exp(-seconds / kSlipMemory) + std::exchange(slip_, 0) / kSlipMemory, 1.0);
}

std::string Pacer::problem() const {
  constexpr double kNoticeable = 0.05;
  if (slip_share_ < kNoticeable) return {};
  return text("races have lately run ", std::lround(100 * slip_share_), "% slow");
}

}  // namespace hookline
