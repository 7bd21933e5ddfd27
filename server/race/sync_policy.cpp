#include "race/sync_policy.hpp"

namespace hookline {
namespace {

// The clock decides. An input that is not there by its step is late, and InputBuffer fills in.
class DeadlineSync : public SyncPolicy {
 public:
  double due_at(const Lockstep& race, std::uint32_t tick) const override {
    return race.schedule.time_of(race.schedule.snapshot_after(tick));
  }

  std::uint32_t begin_step(Lockstep& race, std::uint32_t tick, double now) override {
    const std::uint32_t target = race.schedule.snapshot_after(tick);
    race.schedule.slip(target, now);
    return target;
  }

  std::optional<Delivery> delivery(const Lockstep& race, Viewer& /*viewer*/, bool is_snapshot_tick,
                                   double /*now*/) override {
    if (!is_snapshot_tick) return std::nullopt;
    return Delivery{Channel::kUnreliable,
                    static_cast<float>(race.schedule.ticks_per_snapshot()) * kTickSeconds};
  }
};

// Each tick waits for every player, and then goes on at once. With none to wait for, the clock
// decides after all.
class StrictSync final : public DeadlineSync {
 public:
  explicit StrictSync(double timeout) : timeout_(timeout) {}

  double due_at(const Lockstep& race, std::uint32_t tick) const override {
    if (!awaits_anyone(race)) return DeadlineSync::due_at(race, tick);
    // It runs far faster than the clock, so a crash would otherwise undo much of it.
    if ((tick + 1) % kTicksPerBlock == 0 && race.journal && race.journal->is_about_to_write()) {
      return kNever;
    }
    const bool has_all = std::ranges::none_of(
        race.viewers, [&](const Viewer& viewer) { return is_missing(race, viewer, tick); });
    return has_all ? 0 : asked_at_ + timeout_;
  }

  std::uint32_t begin_step(Lockstep& race, std::uint32_t tick, double now) override {
    if (!awaits_anyone(race)) return DeadlineSync::begin_step(race, tick, now);
    for (Viewer& viewer : race.viewers) {
      if (!is_missing(race, viewer, tick)) continue;
      viewer.is_lagging = true;
      for (const std::uint8_t seat : viewer.view.seats) race.inputs[seat].hand_to_bot();
    }
    race.schedule.place(tick + 1, now);
    return tick + 1;
  }

  std::optional<Delivery> delivery(const Lockstep& /*race*/, Viewer& viewer, bool is_snapshot_tick,
                                   double now) override {
    asked_at_ = now;
    viewer.is_awaited = viewer.has_seats() && !viewer.is_lagging;
    if (!viewer.is_awaited && !is_snapshot_tick) return std::nullopt;
    viewer.connection->expect_reply();
    // This mode is for links where bandwidth is no concern.
    return Delivery{viewer.is_awaited ? Channel::kReliable : Channel::kUnreliable, 1};
  }

 private:
  static bool awaits_anyone(const Lockstep& race) {
    return std::ranges::any_of(race.viewers, &Viewer::is_awaited);
  }
  static bool is_missing(const Lockstep& race, const Viewer& viewer, std::uint32_t tick) {
    return viewer.is_awaited && std::ranges::any_of(viewer.view.seats, [&](std::uint8_t seat) {
             return !race.inputs[seat].has(tick);
           });
  }

  double timeout_;
  double asked_at_ = 0;
};

}  // namespace

std::unique_ptr<SyncPolicy> SyncPolicy::from(const Settings& settings) {
  if (settings.is_strict()) return std::make_unique<StrictSync>(settings.strict_timeout);
  return std::make_unique<DeadlineSync>();
}

}  // namespace hookline
