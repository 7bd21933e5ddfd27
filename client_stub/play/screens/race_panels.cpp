#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "output/formats.hpp"
#include "play/hud.hpp"
#include "play/screens/session.hpp"
#include "play/widgets.hpp"
#include "results/results_report.hpp"
#include "sim/ai/driver.hpp"

namespace hookline {
namespace {

// The local players who have seats, in the order of RaceView::seats().
std::vector<std::size_t> racing_players(const RaceView& race) {
  std::vector<std::size_t> players;
  for (std::size_t player = 0; player < race.start().seats.size(); ++player) {
    if (race.start().seats[player] != kNoCar) players.push_back(player % kMaxLocalPlayers);
  }
  return players;
}

// In ticks. One's own car is drawn on its way to the present tick, and its ghost must move as
// evenly.
double moment_of(const RaceView& race, const RaceState& shown, std::size_t seat) {
  const Body& present = race.present().cars[seat].body;
  const float to_go = dot(present.position - shown.cars[seat].body.position, present.velocity) /
                      greater(length2(present.velocity) * kTickSeconds, 0.01F);
  return race.present().clock.tick - double{clamp(to_go, 0, 1)};
}

bool has_been_out_a_while(const RaceView& race, std::size_t seat) {
  const Car& car = race.latest().cars[seat];
  return car.is_out() && race.latest().clock.tick > race.setup().go_tick +
                                                        car.progress.finish_time / kSubticks +
                                                        kNoticeTicks;
}

void result_row(const RaceResult& race, const Result& result, const fb::RoomStateT* room) {
  const Colour colour = std::ranges::count(race.seats, result.seat) != 0 ? kGold : kWhite;
  const auto cell = [&](const std::string& words) {
    ImGui::TableNextColumn();
    ImGui::TextColored(ImColor(packed(colour)), "%s", words.c_str());
  };
  cell(ordinal(result.place));
  cell(printable(result.name + result_remarks(result)));
  cell(capitalised(printable(result.vehicle)));
  cell(capitalised(result_time_text(result)));
  cell(text(result.score ? fmt::format("{:.0f} points", *result.score) : "",
            result.stars ? "  " + stars_text(*result.stars) : ""));
  const auto rating = race.end.rating_of(result.seat);
  cell(!rating
           ? ""
           : fmt::format("Rating {:.1f} ({:+.1f})", rating->after, rating->after - rating->before));
  if (room == nullptr) return cell("");
  const auto standing = std::ranges::find(room->cup_standings, result.name,
                                          [](const auto& row) { return row->name; });
  cell(standing == room->cup_standings.end()
           ? ""
           : text("Cup ", (*standing)->points, " (",
                  ordinal(static_cast<int>(standing - room->cup_standings.begin()) + 1), ")"));
}

}  // namespace

void Session::drive_cars(App& app, RaceView& race) {
  const std::vector players = racing_players(race);
  std::vector<Input> inputs(players.size());
  while (race.wants_paced_input(app.now)) {
    for (std::size_t i = 0; i < players.size(); ++i) {
      inputs[i] = app.controls.read(players[i]);
      if (scene_ && i < scene_->views.size()) inputs[i].camera_yaw = scene_->views[i].camera.yaw();
      if (is_paused_) inputs[i] = {};
      if (app.arguments.autopilot) {
        inputs[i] = drive_for_player(race.setup(), race.present(), race.seats()[i], autopilots_[i]);
      }
    }
    race.give_input(inputs);
  }
}

// A spectator picks the car with left and right. The leader is shown to a player who is out, and in
// the spare view of three players.
void Session::follow_cars(App& app, const RaceView& race) {
  std::vector<RaceScene::View>& views = scene_->views;
  const std::vector<std::uint8_t>& seats = race.seats();
  views.resize(seats.size() == 3 ? 4 : std::max<std::size_t>(seats.size(), 1));
  for (std::size_t i = 0; i < seats.size(); ++i) {
    views[i].car = has_been_out_a_while(race, seats[i]) ? shown_.order.front() : seats[i];
  }
  if (seats.size() == 3) views.back().car = shown_.order.front();
  if (!seats.empty() || is_paused_) return;
  const std::size_t count = race.setup().seat_count();
  if (app.controls.was_pressed(SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT)) {
    views[0].car = (views[0].car + 1) % count;
  }
  if (app.controls.was_pressed(SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT)) {
    views[0].car = (views[0].car + count - 1) % count;
  }
}

void Session::play_feedback(App& app, const RaceView& race, std::span<const Event> events) {
  const std::vector players = racing_players(race);
  for (Vec3& light : lights_) light = light * std::exp(-5 * app.seconds);
  for (const Event& event : events) {
    const Cue cue = app.catalog.data().feedback.cue_for(event);
    bool is_heard = false;
    for (std::size_t view = 0; view < std::max<std::size_t>(players.size(), 1); ++view) {
      if (event.car != kNoCar && event.car != scene_->views[view].car) continue;
      is_heard = true;
      lights_[view] = greater(lights_[view], cue.light);
      if (view < players.size()) app.controls.play(players[view], cue);
    }
    if (is_heard) app.audio.play(cue);
  }
  if (!race.is_over()) {
    app.audio.set_engine(length(shown_.cars[scene_->views.front().car].body.velocity));
  }
}

void Session::draw_race(App& app, RaceView& race) {
  if (!scene_ || &scene_->setup() != &race.setup()) {
    scene_ = std::make_unique<RaceScene>(race.shared_setup(), app.renderer);
    if (ghost_ && ghost_->fits(race.setup().track())) scene_->ghost = ghost_;
    is_paused_ = false;
    autopilots_ = {};
  }
  std::deque<Event>& waiting = client_.inbox().race.events;
  std::vector<Event> events(waiting.begin(), waiting.end());
  waiting.clear();
  std::erase_if(events, [&](const Event& event) {
    return event.car != kNoCar && event.car >= race.setup().seat_count();
  });

  shown_ = race.level_scene(app.now);
  follow_cars(app, race);
  for (std::size_t view = 0; view < race.seats().size(); ++view) {
    scene_->views[view].ghost_ticks = moment_of(race, shown_, race.seats()[view]);
  }
  play_feedback(app, race, events);
  scene_->moment = race.level_moment(app.now);
  scene_->draw(shown_, events, app.seconds);
  if (race.is_over()) return;
  // The countdown has to reach "go" when the players' own cars do.
  RaceState for_hud = shown_;
  if (!race.seats().empty()) for_hud.clock.tick = race.present().clock.tick;
  for (std::size_t view = 0; view < scene_->views.size(); ++view) {
    draw_hud(*scene_, view, for_hud,
             {is_reconnecting() ? std::nullopt : std::optional(client_.round_trip()), lights_[view],
              view >= race.seats().size() || scene_->views[view].car != race.seats()[view], true,
              !race.has_begun(), race.countdown(app.now)});
  }
}

void Session::pause_panel(App& app) {
  if (app.controls.was_pressed(SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START)) {
    is_paused_ = !is_paused_;
  }
  if (!is_paused_) return;
  const Panel panel("The race goes on", 22);
  if (client_.race()->seats().empty()) note("Left and right choose the car to watch.");
  if (main_button("Back to it")) is_paused_ = false;
  if (button("Leave the race")) leave(app);
}

void Session::results_panel(App& app) {
  constexpr std::size_t kRowsShown = 14;
  constexpr double kSettling = 1;  // seconds in which a racer's last presses choose nothing
  const RaceResult& race = *result_;
  const Panel panel("Results", 50);
  const Outcome& outcome = race.end.outcome;
  if (!outcome.failure.empty())
    note("The mode's script failed, so nobody is rated. " + printable(outcome.failure));
  if (!outcome.teams.empty()) label(printable(teams_text(outcome)), kGold);
  if (ImGui::BeginTable("results", 7, ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_RowBg)) {
    for (const Result& result : race.end.outcome.results) {
      if (result.place <= int{kRowsShown} || std::ranges::count(race.seats, result.seat) != 0) {
        result_row(race, result, client_.room());
      }
    }
    ImGui::EndTable();
  }
  const bool goes_on = main_button("Next race", 2);
  const bool leaves = button("Leave", 2, 1);
  if (ImGui::IsWindowAppearing()) results_at_ = app.now;
  if (app.now - results_at_ < kSettling) return;
  if (leaves) leave(app);
  if (goes_on) result_.reset();
}

}  // namespace hookline
