#include "race/live_race.hpp"

#include <utility>

namespace hookline {

LiveRace::LiveRace(const Settings& settings, RaceOpening opening, double now)
    : settings_(settings),
      id_(opening.id),
      setup_(std::move(opening.setup)),
      course_(std::move(opening.course)),
      is_strict_(settings.sync == "strict"),
      ticks_per_snapshot_(kTickRate / settings.snapshot_rate),
      simulation_(setup_),
      state_(std::move(opening.state)),
      replicator_(*setup_),
      journal_(std::move(opening.journal)),
      attendance_(std::move(opening.attendance)),
      seats_(opening.keys.size()),
      inputs_(setup_->seat_count(), kAutopilot),
      phase_(opening.is_resumed ? Phase::kRegrouping : Phase::kLoading),
      beat_(0, now),
      waiting_since_(now),
      attended_at_(now) {
  replicator_.add_events(opening.events);
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    Seat& seat = seats_[index];
    seat.player = key_from_hex(opening.keys[index]).value_or(PublicKey{});
    seat.is_expected = opening.is_resumed && attendance_.is_racing(index);
    if (!opening.last_inputs.empty()) seat.feed = InputBuffer(opening.last_inputs[index]);
  }
}

std::optional<std::uint8_t> LiveRace::seat_of(const PublicKey& player) const {
  const auto seat =
      static_cast<std::uint8_t>(std::ranges::find(seats_, player, &Seat::player) - seats_.begin());
  return seat == seats_.size() || attendance_.has_quit(seat) ? std::nullopt : std::optional(seat);
}

void LiveRace::note_seat(std::uint8_t seat, SeatChange::Kind kind) {
  const SeatChange change{state_.clock.tick, seat, kind};
  attendance_.note(change);
  if (kind != SeatChange::kJoined) seats_[seat].feed.hand_to_bot();
  if (kind == SeatChange::kQuit) seats_[seat].is_expected = false;
  if (is_recorded()) journal_->recorder()->record(change);
}

void LiveRace::admit(Guest& guest) {
  Viewer& viewer = viewers_.emplace_back(Viewer{&guest});
  guest.viewer = &viewer;
  viewer.view.next_event = replicator_.event_count();
  if (std::exchange(guest.interrupted_race, 0) == id_) {
    viewer.view.next_event = std::min(guest.next_event, viewer.view.next_event);
  }
  std::vector<std::uint8_t> seats;
  for (const Player& player : guest.players) {
    seats.push_back(seat_of(player.key).value_or(kNoCar));
    if (seats.back() != kNoCar) viewer.view.add_seat(seats.back());
  }
  for (const std::uint8_t seat : viewer.view.seats) {
    note_seat(seat, SeatChange::kJoined);
    seats_[seat].is_expected = false;
  }
  guest.send(encode_race_start({id_, course_->id, static_cast<std::uint32_t>(course_->bytes.size()),
                                setup_->track().name, setup_->options, kSimulationVersion,
                                static_cast<std::uint8_t>(state_.cars.size()), setup_->go_tick,
                                seats, is_strict_, static_cast<std::uint8_t>(ticks_per_snapshot_),
                                viewer.view.next_event, state_.box_returns,
                                state_.destructible_returns, state_.tile_falls}));
}

void LiveRace::dismiss(Guest& guest) {
  const auto viewer = std::ranges::find(viewers_, &guest, &Viewer::guest);
  if (viewer == viewers_.end()) return;
  for (const std::uint8_t seat : viewer->view.seats) note_seat(seat, SeatChange::kLeft);
  viewers_.erase(viewer);
  guest.viewer = nullptr;
}

void LiveRace::give_up_seats(const Guest& guest) {
  for (const Player& player : guest.players) {
    if (const auto seat = seat_of(player.key)) note_seat(*seat, SeatChange::kQuit);
  }
}

void LiveRace::handle(Viewer& viewer, ByteSpan message) const {
  if (kind_of(message) == fb::Kind::FetchCourse) {
    send_course_part(viewer, decode<fb::FetchCourseT>(message));
  } else if (decode<fb::LoadedT>(message).race == id_) {
    viewer.is_loaded = true;
  }
}

void LiveRace::send_course_part(Viewer& viewer, const fb::FetchCourseT& request) const {
  const Bytes& whole = course_->bytes;
  if (request.id != course_->id || request.offset >= whole.size()) return;
  if (viewer.course_bytes_sent > 2 * whole.size()) return viewer.guest->close(fb::Reason::TooFast);
  const ByteSpan bytes = ByteSpan(whole).subspan(
      request.offset, std::min(kCoursePartBytes, whole.size() - request.offset));
  fb::CoursePartT part;
  part.id = request.id;
  part.offset = request.offset;
  part.bytes.assign(bytes.begin(), bytes.end());
  viewer.guest->send(encode(fb::Kind::CoursePart, part));
  viewer.guest->messages.grant();
  viewer.course_bytes_sent += bytes.size();
}

void LiveRace::take_inputs(Viewer& viewer, const InputPacket& packet) {
  if (packet.race != static_cast<std::uint8_t>(id_)) return;
  const std::uint32_t now = state_.clock.tick;
  viewer.view.acknowledge(packet.snapshot_tick);
  viewer.is_lagging = false;
  // Of the packets since the last snapshot, the client needs to hear about the latest to arrive.
  const auto earliness = [](Heard heard) {
    return std::int64_t{heard.newest_tick} - heard.at_tick;
  };
  const Heard heard{packet.newest_tick, now + beat_.held_before(viewer.guest->heard_at)};
  if (!packet.seats.empty() &&
      (!viewer.view.heard || earliness(heard) < earliness(*viewer.view.heard))) {
    viewer.view.heard = heard;
  }
  for (const InputPacket::Seat& given : packet.seats) {
    if (!viewer.view.owns(given.seat)) continue;
    std::uint32_t tick = packet.newest_tick;
    for (const Input input : given.inputs) seats_[given.seat].feed.offer(tick--, input, now);
  }
}

bool LiveRace::has_inputs_of(const Viewer& viewer) const {
  return std::ranges::all_of(viewer.view.seats, [&](std::uint8_t seat) {
    return seats_[seat].feed.has(state_.clock.tick);
  });
}

bool LiveRace::has_players() const {
  return std::ranges::any_of(viewers_,
                             [](const Viewer& viewer) { return !viewer.view.seats.empty(); });
}

bool LiveRace::have_all_loaded() const {
  return std::ranges::none_of(seats_, &Seat::is_expected) &&
         std::ranges::all_of(viewers_, [](const Viewer& viewer) {
           return viewer.is_loaded || viewer.view.seats.empty();
         });
}

// A large course earns the time that it takes to fetch, but only as it is being fetched.
double LiveRace::download_time() const {
  constexpr double kSlowestBytesPerSecond = 200'000;
  std::size_t most = 0;
  for (const Viewer& viewer : viewers_) {
    if (!viewer.view.seats.empty()) most = std::max(most, viewer.course_bytes_sent);
  }
  return static_cast<double>(most) / kSlowestBytesPerSecond;
}

bool LiveRace::keeps_time() const {
  return phase_ == Phase::kCountingDown ||
         (phase_ == Phase::kRunning &&
          (!is_strict_ || std::ranges::none_of(viewers_, &Viewer::is_awaited)));
}

bool LiveRace::is_due(double now) const {
  if (state_.over()) return false;
  if (keeps_time()) return now >= beat_.due_at();
  const double waited = now - waiting_since_;
  switch (phase_) {
    case Phase::kLoading:
      return have_all_loaded() || waited > settings_.load_time + download_time();
    case Phase::kRegrouping:
      return have_all_loaded() || (has_players() && waited > settings_.resume_time);
    case Phase::kRunning: break;
    default: return false;
  }
  return waited > settings_.strict_timeout ||
         std::ranges::all_of(viewers_, [&](const Viewer& viewer) {
           return !viewer.is_awaited || has_inputs_of(viewer);
         });
}

void LiveRace::start_countdown() {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].is_expected) note_seat(static_cast<std::uint8_t>(seat), SeatChange::kExcused);
  }
  fb::CountdownT countdown;
  countdown.race = id_;
  countdown.ticks = countdown_ = ticks_in(settings_.resume_countdown);
  for (const Viewer& viewer : viewers_) {
    if (viewer.is_loaded) viewer.guest->send(encode(fb::Kind::Countdown, countdown));
  }
}

void LiveRace::commit_inputs() {
  const std::uint32_t tick = state_.clock.tick;
  for (Viewer& viewer : viewers_) {
    if (viewer.is_awaited && !has_inputs_of(viewer)) {
      viewer.is_lagging = true;
      for (const std::uint8_t seat : viewer.view.seats) seats_[seat].feed.hand_to_bot();
    }
    for (const std::uint8_t seat : viewer.view.seats) {
      if (tick < setup_->go_tick || state_.cars[seat].finished()) continue;
      const bool is_on_time = seats_[seat].feed.has(tick);
      ++(is_on_time ? viewer.inputs.on_time : viewer.inputs.missed);
      ++(is_on_time ? input_counts_.on_time : input_counts_.missed);
    }
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    inputs_[seat] = seats_[seat].feed.commit(tick);
  }
}

void LiveRace::step() {
  commit_inputs();
  const std::span events = simulation_.step(state_, inputs_);
  replicator_.add_events(events);
  attendance_.note(inputs_, events);
  if (Recorder* recorder = journal_->recorder()) recorder->record(inputs_, state_, events);
}

void LiveRace::send_snapshots(bool is_first) {
  const bool is_regular = is_first || state_.clock.tick % ticks_per_snapshot_ == 0;
  if (!is_regular && !is_strict_) return;
  replicator_.capture(state_);
  for (Viewer& viewer : viewers_) {
    viewer.is_awaited =
        is_strict_ && viewer.is_loaded && !viewer.is_lagging && !viewer.view.seats.empty();
    if (!viewer.is_loaded || !(viewer.is_awaited || is_regular)) continue;
    // Strict mode is for links where bandwidth is no concern, and may outrun the clock.
    const float seconds = is_strict_ ? 1 : static_cast<float>(ticks_per_snapshot_) * kTickSeconds;
    viewer.guest->send(
        replicator_.snapshot(viewer.view, state_, static_cast<std::uint8_t>(id_), seconds),
        viewer.is_awaited || is_first ? Channel::kReliable : Channel::kUnreliable);
    if (is_strict_) viewer.guest->messages.grant();
  }
}

void LiveRace::advance(double now) {
  const std::uint32_t last_tick = state_.clock.tick + beat_.held();
  if (keeps_time()) {
    beat_.advance(now);
  } else {
    beat_ = TickSchedule(slot_, now);
  }
  if (phase_ == Phase::kRunning) {
    while (state_.clock.tick <= last_tick && !state_.over()) step();
    send_snapshots(false);
  } else if (phase_ == Phase::kCountingDown) {
    --countdown_;
  } else {
    if (phase_ == Phase::kRegrouping) start_countdown();
    send_snapshots(true);
  }
  phase_ = countdown_ > 0 ? Phase::kCountingDown : Phase::kRunning;
  waiting_since_ = now;
  if (has_players()) attended_at_ = now;
}

void LiveRace::hold_until_snapshot() {
  if (phase_ != Phase::kRunning) return;
  beat_.hold(ticks_per_snapshot_ - 1 - state_.clock.tick % ticks_per_snapshot_);
}

void LiveRace::save() {
  if (is_recorded()) journal_->recorder()->write_block();
}

bool LiveRace::is_done(double now) const {
  if (phase_ == Phase::kConcluded) return false;
  if (state_.over()) return true;
  if (has_players()) return false;
  return now - attended_at_ > settings_.rejoin_time ||
         std::ranges::none_of(seats_,
                              [&](const Seat& seat) { return seat_of(seat.player).has_value(); });
}

std::pair<RaceRecord, std::shared_ptr<Journal>> LiveRace::conclude(double now) {
  const bool is_abandoned = phase_ != Phase::kRegrouping && is_done(now);
  RaceRecord record{.id = id_,
                    .ended = std::time(nullptr),
                    .ending = state_.over()  ? Ending::kFinished
                              : is_abandoned ? Ending::kAbandoned
                                             : Ending::kInterrupted,
                    .mode = setup_->mode->name,
                    .track = setup_->track().name,
                    .course = course_->id,
                    .laps = setup_->options.laps,
                    .outcome = outcome_of(*setup_, state_)};
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    record.seats.push_back({hex_of(seats_[seat].player), record.ending == Ending::kInterrupted
                                                             ? Standing::kExcused
                                                             : attendance_.standing(seat)});
  }
  save();
  if (Recorder* recorder = journal_->recorder()) {
    record.recording = journal_->paths().recording.filename();
    if (state_.over()) recorder->write_outcome(record.outcome);
  }
  phase_ = Phase::kConcluded;
  return {std::move(record), std::move(journal_)};
}

void LiveRace::tell_results(const RaceEnd& results) const {
  constexpr std::size_t kMostEventsOwed = 2000;
  for (const Viewer& viewer : viewers_) {
    RaceEnd end = results;
    end.inputs_on_time = static_cast<std::uint32_t>(viewer.inputs.on_time);
    end.inputs_missed = static_cast<std::uint32_t>(viewer.inputs.missed);
    replicator_.events_for(viewer.view, kMostEventsOwed, end.events);
    viewer.guest->send(encode_race_end(end));
  }
}

}  // namespace hookline
