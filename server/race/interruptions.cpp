// The part of LiveRace that decides when a race waits for its players, and when it gives up on
// them.

#include "race/live_race.hpp"

namespace hookline {

void LiveRace::excuse_stall(double now) {
  if (phase_ == Phase::kConcluded || state_.over() || !failure_.empty()) return;
  if (unattended_since_) unattended_since_ = now;
  waiting_since_ = now;
  if (phase_ == Phase::kRunning || phase_ == Phase::kCountingDown || phase_ == Phase::kStarting) {
    regroup(now);
  }
}

// When several connections fall silent in the same moment, and none is left, the fault is on this
// side of the network. It must show before the stand-ins take over.
bool LiveRace::has_lost_touch(double now) const {
  constexpr double kSilence = 0.75;
  constexpr double kSameMoment = 0.25;
  constexpr int kMostTimes = 3;  // or two players could hold a room for good
  if (times_out_of_touch_ == kMostTimes || settings_.is_strict()) return false;
  int silent_together = 0;
  for (const Viewer& viewer : lockstep_.viewers) {
    if (!viewer.has_seats()) continue;
    if (now - viewer.heard_at < kSilence) return false;
    silent_together += now - viewer.heard_at < kSilence + kSameMoment ? 1 : 0;
  }
  return silent_together >= 2;
}

void LiveRace::regroup(double now) {
  save();
  phase_ = Phase::kRegrouping;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].is_expected = attendance_.is_racing(seat);
  }
  show_again(now);
}

void LiveRace::set_leaving(bool is_leaving, double now) {
  save();
  if (std::exchange(is_leaving_, is_leaving) && !is_leaving) excuse_stall(now);
}

bool LiveRace::pause() {
  if (phase_ < Phase::kStarting || phase_ == Phase::kConcluded || state_.over() ||
      !failure_.empty())
    return false;
  save();
  phase_ = Phase::kPaused;
  return is_paused_by_player_ = true;
}

void LiveRace::unpause(double now) {
  if (std::exchange(is_paused_by_player_, false) && phase_ == Phase::kPaused) show_again(now);
}

bool LiveRace::is_raced_only_by(std::span<const PublicKey> players) const {
  return std::ranges::all_of(
      seats_, [&](const Seat& seat) { return std::ranges::count(players, seat.player) != 0; });
}

// Clients that are still connected start over, as their clocks have run on.
void LiveRace::show_again(double now) {
  waiting_since_ = now;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat)
    lockstep_.inputs[seat] = InputBuffer(inputs_[seat]);
  for (Viewer& viewer : lockstep_.viewers) {
    Viewer fresh{.connection = viewer.connection, .inputs = viewer.inputs, .seats = viewer.seats};
    for (const std::uint8_t seat : viewer.view.seats) fresh.view.add_seat(seat);
    fresh.view.next_event = viewer.view.next_event;
    fresh.is_shown_again = true;
    show_race(viewer = std::move(fresh));
  }
}

// A client shows its finish, and may leave, a moment before the server gets there.
bool LiveRace::is_about_to_finish() const {
  constexpr float kLastMetres = 30;
  if (!setup_->outline.has_finish()) return false;
  const float finish = setup_->finish_distance();
  return phase_ == Phase::kRunning &&
         std::ranges::any_of(std::span(state_.cars).first(seats_.size()), [&](const Car& car) {
           return !car.finished() && car.progress.distance > finish - kLastMetres;
         });
}

// Once a player has finished, the end is near, and the result is theirs whether they stay or not.
bool LiveRace::should_pause() const {
  return unattended_since_ && !attendance_.has_finisher() && !is_about_to_finish();
}

// When the players have all loaded the race, or it is time to go on without some.
double LiveRace::gathered_at(double longest_wait) const {
  if (should_pause() || is_paused_by_player_) return kNever;
  // A race that a crash could leave no trace of should not begin.
  if (lockstep_.journal && lockstep_.journal->is_about_to_write()) return kNever;
  bool are_all_there = std::ranges::none_of(seats_, &Seat::is_expected);
  double downloading = 0;
  for (const Viewer& viewer : lockstep_.viewers) {
    if (!viewer.has_seats()) continue;
    are_all_there = are_all_there && viewer.is_loaded;
    downloading = std::max(downloading, viewer.download.seconds_earned());
  }
  return are_all_there ? 0 : waiting_since_ + longest_wait + downloading;
}

void LiveRace::excuse(std::uint8_t seat) {
  if (std::exchange(seats_[seat].is_expected, false) && attendance_.is_racing(seat)) {
    note_seat(seat, SeatChange::kExcused);
  }
}

void LiveRace::plan_start(double now) {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const auto holds_seat = [&](const Viewer& viewer) { return viewer.view.owns(seat); };
    if (std::ranges::none_of(lockstep_.viewers, holds_seat))
      excuse(static_cast<std::uint8_t>(seat));
  }
  // A client that does not take a second RaceStart can still come back as after a restart.
  for (const Viewer& viewer : lockstep_.viewers) {
    if (viewer.is_shown_again && !viewer.is_loaded && viewer.has_seats()) {
      viewer.connection->close(fb::Reason::Restarting);
    }
  }
  countdown_ = phase_ == Phase::kLoading ? 0 : ticks_in(settings_.resume_countdown);
  if (std::exchange(is_handed_over_, false))
    countdown_ = std::min<std::uint32_t>(countdown_, kTickRate / 2);
  lockstep_.schedule.place(state_.clock.tick, now + countdown_ / double{kTickRate});
  phase_ = Phase::kStarting;
}

std::optional<Ending> LiveRace::ending(double now) const {
  if (phase_ == Phase::kConcluded || is_leaving_) return std::nullopt;
  if (state_.over() || !failure_.empty()) return early_ending();
  // Or a player could hold a room for good, by coming and going.
  constexpr int kMostDesertions = 16;
  if (unattended_since_ && (now - *unattended_since_ > settings_.rejoin_time ||
                            (attendance_.have_all_quit() && !is_about_to_finish()) ||
                            times_deserted_ > kMostDesertions)) {
    return early_ending();
  }
  return std::nullopt;
}

Ending LiveRace::early_ending() const {
  if (!failure_.empty()) return Ending::kFailed;
  if (state_.over()) return Ending::kFinished;
  const bool is_servers_doing =
      phase_ == Phase::kRegrouping && !attendance_.has_finisher() && !attendance_.have_all_quit();
  return unattended_since_ && !is_servers_doing ? Ending::kAbandoned : Ending::kInterrupted;
}

}  // namespace hookline
