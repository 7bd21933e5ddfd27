#include "race/live_race.hpp"

#include <ctime>
#include <numeric>

#include "race/capacity.hpp"
#include "sim/script_error.hpp"

namespace hookline {

LiveRace::LiveRace(const Settings& settings, RaceOpening opening,
                   std::shared_ptr<RaceJournal> journal, int slot, double now)
    : settings_(settings),
      phase_(opening.is_resumed ? Phase::kRegrouping : Phase::kLoading),
      unattended_since_(now),
      sync_(SyncPolicy::from(settings)),
      lockstep_{.schedule = TickSchedule(kTickRate / settings.snapshot_rate, slot),
                .journal = std::move(journal)},
      id_(opening.id),
      state_(std::move(opening.state)),
      setup_(std::move(opening.setup)),
      course_(std::move(opening.course)),
      simulation_(setup_),
      replicator_(*setup_),
      attendance_(std::move(opening.attendance)),
      inputs_(setup_->seat_count(), kAutopilot),
      art_(opening.art),
      is_handed_over_(opening.is_handed_over),
      waiting_since_(now) {
  if (lockstep_.journal) recorder_.emplace(lockstep_.journal, *setup_, state_.clock.tick);
  replicator_.add_events(opening.events);
  for (std::size_t seat = 0; seat < opening.keys.size(); ++seat) {
    seats_.push_back({key_from_hex(opening.keys[seat]).value_or(PublicKey{}), opening.origins[seat],
                      opening.is_resumed && attendance_.is_racing(seat)});
    lockstep_.inputs.emplace_back(opening.last_inputs.empty() ? kAutopilot
                                                              : opening.last_inputs[seat]);
  }
}

std::optional<std::uint8_t> LiveRace::seat_of(const PublicKey& player) const {
  const auto seat =
      static_cast<std::uint8_t>(std::ranges::find(seats_, player, &Seat::player) - seats_.begin());
  return seat == seats_.size() || attendance_.has_quit(seat) ? std::nullopt : std::optional(seat);
}

std::vector<std::string> LiveRace::seated_keys() const {
  std::vector<std::string> keys;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (!attendance_.has_quit(seat)) keys.push_back(hex_of(seats_[seat].player));
  }
  return keys;
}

// Every recording holds its course, so a large one asks for more driving.
bool LiveRace::is_driven() const {
  constexpr std::size_t kBytesEarnedEachTick = 8000;
  return attendance_.has_driven(course_->bytes.size() / kBytesEarnedEachTick);
}

Viewer& LiveRace::viewer_of(PeerId connection) {
  return lockstep_.viewers.at(std::ranges::find(connections_, connection) - connections_.begin());
}

void LiveRace::note_seat(std::uint8_t seat, SeatChange::Kind kind) {
  if (phase_ == Phase::kConcluded) return;
  const SeatChange change{state_.clock.tick, seat, kind};
  attendance_.note(change);
  if (kind != SeatChange::kJoined) lockstep_.inputs[seat].hand_to_bot();
  if (kind == SeatChange::kQuit) seats_[seat].is_expected = false;
  if (recorder_) recorder_->record(change);
}

void LiveRace::admit(Connection& connection, std::span<const PublicKey> players, Bookmark bookmark,
                     double now) {
  connections_.push_back(connection.id());
  Viewer& viewer = lockstep_.viewers.emplace_back(Viewer{&connection});
  Viewpoint& view = viewer.view;
  view.next_event = replicator_.event_count();
  if (bookmark.race == id_) view.next_event = std::min(bookmark.next_event, view.next_event);
  for (const PublicKey& player : players) {
    const std::uint8_t seat = viewer.seats.emplace_back(seat_of(player).value_or(kNoCar));
    if (seat == kNoCar) continue;
    view.add_seat(seat);
    note_seat(seat, SeatChange::kJoined);
    if (phase_ == Phase::kPaused && unattended_since_) waiting_since_ = now;
    unattended_since_.reset();
  }
  show_race(viewer);
}

void LiveRace::show_race(Viewer& viewer) {
  viewer.connection->send(encode_race_start(
      {id_, course_->id, static_cast<std::uint32_t>(course_->bytes.size()), setup_->track().name,
       setup_->options, kSimulationVersion, static_cast<std::uint8_t>(state_.cars.size()),
       setup_->go_tick, viewer.seats, settings_.is_strict(),
       static_cast<std::uint8_t>(schedule().ticks_per_snapshot()), viewer.view.next_event,
       state_.box_returns, state_.destructible_returns, state_.tile_falls, setup_->outline, art_}));
}

void LiveRace::dismiss(PeerId connection, double now) {
  std::vector<Viewer>& viewers = lockstep_.viewers;
  const Viewer& viewer = viewer_of(connection);
  for (const std::uint8_t seat : viewer.view.seats) {
    note_seat(seat, seats_[seat].is_expected ? SeatChange::kExcused : SeatChange::kLeft);
  }
  viewers.erase(viewers.begin() + (&viewer - viewers.data()));
  std::erase(connections_, connection);
  if (!unattended_since_ && std::ranges::none_of(viewers, &Viewer::has_seats)) {
    unattended_since_ = now;
    ++times_deserted_;
  }
}

void LiveRace::give_up_seat(const PublicKey& player) {
  if (const auto seat = seat_of(player)) note_seat(*seat, SeatChange::kQuit);
}

void LiveRace::take_request(PeerId connection, ByteSpan message) {
  Viewer& viewer = viewer_of(connection);
  if (kind_of(message) == fb::Kind::FetchCourse) {
    viewer.download.answer(decode<fb::FetchCourseT>(message), *course_, *viewer.connection);
  } else if (decode<fb::LoadedT>(message).race == id_) {
    viewer.is_loaded = true;
    for (const std::uint8_t seat : viewer.view.seats) seats_[seat].is_expected = false;
  }
}

void LiveRace::take_inputs(PeerId connection, const InputPacket& packet, Arrival arrival) {
  if (packet.race != static_cast<std::uint8_t>(id_)) return;
  Viewer& viewer = viewer_of(connection);
  if (!viewer.is_loaded) return;
  const std::uint32_t next_tick = state_.clock.tick;
  viewer.view.acknowledge(packet.snapshot_tick);
  viewer.heard_at = arrival.latest;
  const double sent_at = snapshot_times_[packet.snapshot_tick % snapshot_times_.size()];
  if (next_tick - packet.snapshot_tick < snapshot_times_.size() && sent_at != 0) {
    viewer.link.note_round_trip(std::midpoint(arrival.earliest, arrival.latest) - sent_at -
                                packet.held_ms / 1000.0);
  }
  viewer.is_lagging = false;
  // Of the packets since the last snapshot, the client needs to hear about the latest to arrive.
  const auto earliness = [](Heard heard) {
    return std::int64_t{heard.newest_tick} - heard.at_tick;
  };
  const Heard heard{packet.newest_tick, phase_ == Phase::kRunning
                                            ? schedule().tick_at(arrival.earliest, next_tick)
                                            : next_tick};
  if (!packet.seats.empty() &&
      (!viewer.view.heard || earliness(heard) < earliness(*viewer.view.heard))) {
    viewer.view.heard = heard;
  }
  for (const InputPacket::Seat& given : packet.seats) {
    if (!viewer.view.owns(given.seat)) continue;
    std::uint32_t tick = packet.newest_tick;
    for (const Input input : given.inputs) {
      lockstep_.inputs[given.seat].offer(tick--, input, next_tick);
    }
  }
}

double LiveRace::weight() const {
  if (phase_ == Phase::kConcluded || should_pause() || is_paused_by_player_) return 0;
  return Capacity::weight_of(state_.cars.size(), connections_.size());
}

double LiveRace::due_at() const {
  constexpr float kWaitAfterHandover = 5;
  const std::uint32_t tick = state_.clock.tick;
  if (state_.over() || !failure_.empty() || is_leaving_) return kNever;
  switch (phase_) {
    case Phase::kRunning: return sync_->due_at(lockstep_, tick);
    case Phase::kLoading:
    case Phase::kPaused: return gathered_at(settings_.load_time);
    case Phase::kRegrouping:
      return gathered_at(is_handed_over_ ? std::min(settings_.resume_time, kWaitAfterHandover)
                                         : settings_.resume_time);
    case Phase::kStarting: return schedule().time_of(tick) - countdown_ / double{kTickRate};
    case Phase::kCountingDown: return schedule().time_of(tick);
    case Phase::kConcluded: break;
  }
  return kNever;
}

void LiveRace::advance(double now) {
  if (should_pause()) {
    phase_ = Phase::kPaused;
    save();
  } else if (phase_ == Phase::kRunning && has_lost_touch(now)) {
    ++times_out_of_touch_;
    regroup(now);
  } else if (phase_ == Phase::kRunning) {
    const std::uint32_t target = sync_->begin_step(lockstep_, state_.clock.tick, now);
    try {
      while (state_.clock.tick < target && !state_.over()) step();
    } catch (const ScriptError& error) {
      failure_ = error.what();
      return;
    }
    send_snapshots(false, now);
  } else if (phase_ == Phase::kStarting) {
    start(now);
  } else if (phase_ == Phase::kCountingDown) {
    phase_ = Phase::kRunning;
  } else {
    plan_start(now);
  }
}

void LiveRace::start(double now) {
  send_snapshots(true, now);
  phase_ = countdown_ > 0 ? Phase::kCountingDown : Phase::kRunning;
}

void LiveRace::step() {
  const std::uint32_t tick = state_.clock.tick;
  for (Viewer& viewer : lockstep_.viewers) {
    bool is_late = false;
    for (const std::uint8_t seat : viewer.view.seats) {
      if (tick < setup_->go_tick || state_.cars[seat].finished()) continue;
      const bool is_on_time = lockstep_.inputs[seat].has(tick);
      viewer.inputs.count(is_on_time);
      input_counts_.count(is_on_time);
      is_late = is_late || !is_on_time;
    }
    if (is_late) viewer.link.note_late_tick();
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    inputs_[seat] = lockstep_.inputs[seat].commit(tick);
  }
  const std::span events = simulation_.step(state_, inputs_);
  replicator_.add_events(events);
  attendance_.note(inputs_, events);
  if (!recorder_) return;
  if (state_.clock.tick % kTicksPerBlock == 0) record_links();
  recorder_->record(inputs_, state_, events);
}

void LiveRace::record_links() {
  for (Viewer& viewer : lockstep_.viewers) {
    LinkSample sample = viewer.link.take_sample(viewer.connection->packet_counts());
    for (const std::uint8_t seat : viewer.view.seats) {
      sample.seat = seat;
      recorder_->record_link(sample);
    }
  }
}

void LiveRace::send_snapshots(bool is_first, double now) {
  const bool is_regular = is_first || state_.clock.tick % schedule().ticks_per_snapshot() == 0;
  snapshot_times_[state_.clock.tick % snapshot_times_.size()] = is_first ? 0 : now;
  newest_inputs_.clear();
  for (const InputBuffer& seat : lockstep_.inputs)
    newest_inputs_.push_back(seat.newest(state_.clock.tick));
  replicator_.capture(state_, newest_inputs_);
  for (Viewer& viewer : lockstep_.viewers) {
    // One who has watched through a pause has this tick already.
    if (!viewer.is_loaded || (is_first && !viewer.view.sent.empty())) continue;
    const std::optional delivery = sync_->delivery(lockstep_, viewer, is_regular, now);
    if (!delivery) continue;
    if (is_first && countdown_ > 0) {
      fb::CountdownT countdown;
      countdown.race = id_;
      countdown.ticks = countdown_;
      viewer.connection->send(encode(fb::Kind::Countdown, countdown));
    }
    viewer.connection->send(replicator_.snapshot(viewer.view, state_,
                                                 static_cast<std::uint8_t>(id_), delivery->seconds),
                            is_first ? Channel::kReliable : delivery->channel);
  }
}

void LiveRace::save() {
  if (!recorder_ || !recorder_->has_unwritten_ticks()) return;
  record_links();
  recorder_->write_block();
}

RaceRecord LiveRace::conclude(Ending ending) {
  RaceRecord record{.id = id_,
                    .ended = std::time(nullptr),
                    .ending = ending,
                    .mode = setup_->mode->name,
                    .track = setup_->track().name,
                    .course = course_->ids_by_mode.at(setup_->mode->name),
                    .laps = setup_->outline.has_finish() ? setup_->options.laps : 0,
                    .outcome = outcome_of(*setup_, state_)};
  record.outcome.failure = failure_;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    excuse(static_cast<std::uint8_t>(seat));
    Driver driver = attendance_.was_driven_by_program(seat) ? Driver::kProgram : Driver::kPerson;
    if (settings_.is_strict()) driver = Driver::kStrict;
    record.seats.push_back({hex_of(seats_[seat].player),
                            is_rated(ending) ? attendance_.standing(seat) : Standing::kExcused,
                            seats_[seat].origin, driver, attendance_.owns_best_lap(seat)});
  }
  save();
  if (recorder_ && (state_.over() || !failure_.empty())) recorder_->finish(record.outcome);
  if (is_rated(ending)) record.outcome = attendance_.classify(record.outcome);
  phase_ = Phase::kConcluded;
  return record;
}

void LiveRace::tell_results(const RaceEnd& results) const {
  constexpr std::size_t kMostEventsOwed = 2000;
  for (const Viewer& viewer : lockstep_.viewers) {
    RaceEnd end = results;
    end.inputs_on_time = static_cast<std::uint32_t>(viewer.inputs.on_time);
    end.inputs_missed = static_cast<std::uint32_t>(viewer.inputs.missed);
    replicator_.events_for(viewer.view, kMostEventsOwed, end.events);
    viewer.connection->send(encode_race_end(end));
  }
}

}  // namespace hookline
