#include "server/live_race.hpp"

#include <fmt/chrono.h>

#include <utility>

namespace hookline {

LiveRace::LiveRace(const Settings& settings, std::uint64_t id, std::shared_ptr<const Setup> setup,
                   const PackedCourse& course, const std::vector<PublicKey>& players, double now)
    : settings_(settings),
      id_(id),
      setup_(std::move(setup)),
      course_(course),
      is_strict_(settings.sync == "strict"),
      ticks_per_snapshot_(kTickRate / settings.snapshot_rate),
      simulation_(setup_),
      state_(starting_state(*setup_)),
      replicator_(*setup_),
      report_{.id = id, .setup = setup_},
      seats_(players.size()),
      inputs_(setup_->seat_count(), kAutopilot),
      waiting_since_(now),
      attended_at_(now) {
  for (std::size_t seat = 0; seat < players.size(); ++seat) seats_[seat].player = players[seat];
  if (settings.record) open_recording();
}

// A disk that fails is no reason to keep people from racing.
void LiveRace::open_recording() {
  const std::filesystem::path file =
      std::filesystem::path(settings_.data) / "recordings" /
      fmt::format("{:%Y%m%d-%H%M%S}-{:016x}.hlr", fmt::gmtime(std::time(nullptr)), id_);
  try {
    create_directories(file.parent_path());
    recorder_.emplace(file, *setup_, course_.bytes);
    report_.recording = file;
  } catch (const std::runtime_error& error) {
    report_.recording_error = error.what();
  }
}

std::optional<std::uint8_t> LiveRace::seat_of(const PublicKey& player) const {
  const auto seat = std::ranges::find_if(
      seats_, [&](const Seat& each) { return each.player == player && !each.is_given_up; });
  return seat == seats_.end() ? std::nullopt
                              : std::optional(static_cast<std::uint8_t>(seat - seats_.begin()));
}

void LiveRace::record_seats(const Viewer& viewer, SeatChange::Kind kind) {
  if (!recorder_) return;
  for (const std::uint8_t seat : viewer.view.seats) {
    recorder_->record({state_.clock.tick, seat, kind});
  }
}

void LiveRace::admit(Guest& guest) {
  Viewer& viewer = viewers_.emplace_back(Viewer{&guest});
  viewer.view.next_event = replicator_.event_count();
  if (std::exchange(guest.interrupted_race, 0) == id_) {
    viewer.view.next_event = std::min(guest.next_event, viewer.view.next_event);
  }
  std::vector<std::uint8_t> seats;
  for (const Player& player : guest.players) {
    seats.push_back(seat_of(player.key).value_or(kNoCar));
    if (seats.back() != kNoCar) viewer.view.seats.push_back(seats.back());
  }
  record_seats(viewer, SeatChange::kJoined);
  guest.send(encode_race_start({id_, course_.id, static_cast<std::uint32_t>(course_.bytes.size()),
                                setup_->track().name, setup_->options, kSimulationVersion,
                                static_cast<std::uint8_t>(state_.cars.size()), setup_->go_tick,
                                seats, is_strict_, static_cast<std::uint8_t>(ticks_per_snapshot_),
                                viewer.view.next_event, state_.box_returns,
                                state_.destructible_returns, state_.tile_falls}));
}

void LiveRace::dismiss(Guest& guest) {
  const auto viewer = std::ranges::find(viewers_, &guest, &Viewer::guest);
  if (viewer == viewers_.end()) return;
  for (const std::uint8_t seat : viewer->view.seats) seats_[seat].feed.hand_to_bot();
  record_seats(*viewer, SeatChange::kLeft);
  viewers_.erase(viewer);
}

void LiveRace::give_up_seats(const Guest& guest) {
  for (const Player& player : guest.players) {
    if (const auto seat = seat_of(player.key)) seats_[*seat].is_given_up = true;
  }
}

void LiveRace::handle(Guest& guest, ByteSpan message) {
  const auto viewer = std::ranges::find(viewers_, &guest, &Viewer::guest);
  if (viewer == viewers_.end()) return;
  if (kind_of(message) == fb::Kind::Inputs) {
    take_inputs(*viewer, decode_inputs(message));
  } else if (kind_of(message) == fb::Kind::FetchCourse) {
    send_course_part(*viewer, decode<fb::FetchCourseT>(message));
  } else if (decode<fb::LoadedT>(message).race == id_) {
    viewer->is_loaded = true;
  }
}

void LiveRace::send_course_part(Viewer& viewer, const fb::FetchCourseT& request) const {
  const Bytes& whole = course_.bytes;
  if (request.id != course_.id || request.offset >= whole.size()) return;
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
  const Heard heard{packet.newest_tick, now};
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

bool LiveRace::is_due(double now, bool is_tick) const {
  if (state_.over()) return false;
  if (!has_begun_) {
    return now - waiting_since_ > settings_.load_time ||
           std::ranges::all_of(viewers_, [](const Viewer& viewer) {
             return viewer.is_loaded || viewer.view.seats.empty();
           });
  }
  if (!is_strict_ || std::ranges::none_of(viewers_, &Viewer::is_awaited)) return is_tick;
  return now - waiting_since_ > settings_.strict_timeout ||
         std::ranges::all_of(viewers_, [&](const Viewer& viewer) {
           return !viewer.is_awaited || has_inputs_of(viewer);
         });
}

void LiveRace::commit_inputs() {
  const std::uint32_t tick = state_.clock.tick;
  const auto is_racing = [&](std::size_t seat) {
    return tick >= setup_->go_tick && !state_.cars[seat].finished();
  };
  for (Viewer& viewer : viewers_) {
    if (viewer.is_awaited && !has_inputs_of(viewer)) {
      viewer.is_lagging = true;
      for (const std::uint8_t seat : viewer.view.seats) seats_[seat].feed.hand_to_bot();
    }
    for (const std::uint8_t seat : viewer.view.seats) {
      if (is_racing(seat)) {
        ++(seats_[seat].feed.has(tick) ? viewer.inputs_on_time : viewer.inputs_missed);
      }
    }
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    inputs_[seat] = seats_[seat].feed.commit(tick);
    if (is_racing(seat) && inputs_[seat] == kAutopilot) ++seats_[seat].stand_in_ticks;
  }
}

void LiveRace::send_snapshots() {
  const bool is_regular = state_.clock.tick % ticks_per_snapshot_ == 0;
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
        viewer.is_awaited ? Channel::kReliable : Channel::kUnreliable);
    if (is_strict_) viewer.guest->messages.grant();
  }
}

void LiveRace::advance(double now) {
  if (std::exchange(has_begun_, true)) {
    commit_inputs();
    const std::span events = simulation_.step(state_, inputs_);
    replicator_.add_events(events);
    if (recorder_) recorder_->record(inputs_, state_, events);
  }
  send_snapshots();
  waiting_since_ = now;
  if (std::ranges::any_of(viewers_,
                          [](const Viewer& viewer) { return !viewer.view.seats.empty(); })) {
    attended_at_ = now;
  }
}

bool LiveRace::is_done(double now) const {
  const bool is_deserted =
      std::ranges::all_of(viewers_, [](const Viewer& viewer) { return viewer.view.seats.empty(); });
  return state_.over() || (is_deserted && (now - attended_at_ > settings_.rejoin_time ||
                                           std::ranges::all_of(seats_, &Seat::is_given_up)));
}

// A stand-in bot earns nobody anything, unless it only bridged a short absence.
bool LiveRace::has_earned_finish(std::size_t seat) const {
  const std::uint32_t ticks_raced = state_.cars[seat].progress.finish_time / kSubticks;
  return !seats_[seat].is_given_up && seats_[seat].stand_in_ticks * 4 < ticks_raced;
}

// Against each other only, so that nobody climbs by beating bots.
void LiveRace::rate_players(Ratings& ratings) {
  if (seats_.size() < 2 || !state_.over()) return;
  std::vector<Rating> before;
  std::vector<int> ranks;
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    before.push_back(ratings[{setup_->mode->name, seats_[seat].player}]);
    ranks.push_back(has_earned_finish(seat) ? state_.cars[seat].progress.place
                                            : int{kMaxSeats} + 1);
  }
  const std::vector after = rated(before, ranks);
  for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
    ratings[{setup_->mode->name, seats_[seat].player}] = after[seat];
    report_.ratings.push_back(
        {seat, static_cast<float>(before[seat].shown()), static_cast<float>(after[seat].shown())});
  }
}

RaceReport LiveRace::finish(Ratings& ratings) {
  constexpr std::size_t kMostEventsOwed = 2000;
  report_.outcome = outcome_of(*setup_, state_);
  report_.is_whole = state_.over();
  rate_players(ratings);
  for (const Viewer& viewer : viewers_) {
    RaceEnd end{
        id_, report_.outcome, {}, viewer.inputs_on_time, viewer.inputs_missed, report_.ratings};
    replicator_.events_for(viewer.view, kMostEventsOwed, end.events);
    viewer.guest->send(encode_race_end(end));
  }
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (has_earned_finish(seat)) report_.finishers.push_back(seats_[seat].player);
  }
  try {
    if (recorder_ && report_.is_whole) recorder_->finish(report_.outcome);
    if (recorder_ && !report_.is_whole) recorder_->stop_early();
  } catch (const std::runtime_error& error) {
    report_.recording_error = error.what();
  }
  return report_;
}

}  // namespace hookline
