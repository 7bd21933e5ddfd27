#include "python/online_agent.hpp"

#include <thread>

#include "client/server_address.hpp"

namespace hookline {

OnlineAgent::OnlineAgent(Options options, Controls controls)
    : options_(std::move(options)),
      controls_(std::move(controls)),
      profile_(options_.keys.empty() ? Profile::usual_folder() : options_.keys, "agent"),
      client_(client_options(), seconds_now()) {}

OnlineAgent::~OnlineAgent() {
  // A message that arrives together with the disconnection is dropped, and the seat then kept.
  constexpr double kTimeToLeave = 0.1;
  if (client_.room() == nullptr) return;
  client_.leave_room();
  client_.flush();
  std::this_thread::sleep_for(std::chrono::duration<double>(kTimeToLeave));
}

ClientOptions OnlineAgent::client_options() const {
  ClientOptions options;
  set_server(options, options_.address);
  options.credentials.players.push_back({profile_.player(0), options_.name});
  options.credentials.check_server = [this](const PublicKey& key) {
    profile_.check_server(options_.address, key);
  };
  return options;
}

void OnlineAgent::restart() {
  const RaceView* race = client_.race();
  if (race != nullptr && !race->is_over() && !race->seats().empty()) {
    race_left_ = race->start().race;
    client_.leave_room();
  }
  if (client_.room() == nullptr) {
    fb::JoinRoomT request;
    request.name = options_.room;
    request.password = options_.password;
    request.opening = fb::Opening::JoinOrCreate;
    client_.join(request);
    client_.choose(0, options_.vehicle, options_.ability);
  }
  client_.set_ready(true);
  client_.inbox().results.clear();
  race_ = 0;
  ticks_left_ = 0;
}

void OnlineAgent::act(const float* action) {
  if (race_ == 0) throw std::runtime_error("call reset() first");
  input_ = controls_.input_for(action, seen_.cars[seat_]);
  ticks_left_ = controls_.ticks_per_action();
}

bool OnlineAgent::drive(RaceView& race, double now) {
  if (race.is_over() || race.seats().empty() || race.start().race == race_left_) return false;
  while (race.wants_input(now)) {
    const RaceState& state = race.present();
    const bool is_idle = state.clock.tick < race.setup().go_tick ||
                         (race_ != 0 && race.latest().cars[race.seats().front()].finished());
    if (!is_idle && ticks_left_ == 0) return true;
    race.give_input(std::array{is_idle ? Input{.buttons = Input::kByProgram} : input_});
    ticks_left_ -= is_idle ? 0 : 1;
  }
  return false;
}

bool OnlineAgent::poll(float* observation, FeedbackColumn column) {
  constexpr double kLongestMoment = 0.05;
  Inbox& inbox = client_.inbox();
  for (const double deadline = seconds_now() + kLongestMoment; seconds_now() < deadline;) {
    const double now = seconds_now();
    client_.update(now);
    if (!inbox.refusals.empty())
      refuse("the server refuses: ", printable(std::exchange(inbox.refusals, {}).front().text));
    for (const Event& event : std::exchange(inbox.race.events, {}))
      scorekeeper_.note(std::span(&event, 1));
    for (const RaceResult& told : std::exchange(inbox.results, {})) {
      if (told.end.race != race_) continue;
      // The last ticks may have had no snapshot.
      const auto result =
          std::ranges::find(told.end.outcome.results, static_cast<int>(seat_), &Result::seat);
      if (result == told.end.outcome.results.end())
        throw std::runtime_error("the server's results leave this car out");
      RaceState last = client_.race() != nullptr && client_.race()->start().race == race_
                           ? client_.race()->latest()
                           : seen_;
      Progress& progress = last.cars[seat_].progress;
      const auto subticks = [](double seconds) {
        return static_cast<std::uint32_t>(std::lround(seconds * kTickRate * kSubticks));
      };
      progress.place = static_cast<std::uint16_t>(result->place);
      progress.finish_time = result->finished ? std::max(subticks(result->time_s), 1U) : 0;
      progress.best_lap = subticks(result->best_lap_s);
      report(last, true, observation, column);
      race_ = 0;
      return true;
    }
    // After the results, which a server that stops with its last race sends just before.
    if (client_.status() == Client::Status::kClosed)
      throw std::runtime_error(text(options_.address, ": ", client_.ending().words));
    RaceView* race = client_.race();
    const bool needs_action = race != nullptr && drive(*race, now);
    client_.flush();
    const bool is_gone = race_ != 0 && client_.status() == Client::Status::kOnline &&
                         (race != nullptr ? race->start().race != race_
                                          : client_.room() != nullptr && !client_.room()->racing);
    if (is_gone) {
      report(RaceState(seen_), true, observation, column);
      race_ = 0;
      return true;
    }
    if (needs_action) {
      if (std::exchange(race_, race->start().race) == 0) {
        setup_ = race->shared_setup();
        seat_ = race->seats().front();
        observer_.emplace(setup_->track());
        scorekeeper_ = {*setup_, race->present(), seat_};
      }
      report(race->present(), false, observation, column);
      return true;
    }
    wait_for(std::array{client_.socket()}, 0.002);
  }
  return false;
}

void OnlineAgent::report(const RaceState& state, bool is_over, float* observation,
                         FeedbackColumn column) {
  seen_ = state;
  observer_->observe(*setup_, seen_, seat_, observation);
  scorekeeper_.report(*setup_, seen_, is_over, column);
}

}  // namespace hookline
