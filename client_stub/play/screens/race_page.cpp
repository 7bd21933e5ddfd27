#include "play/screens/race_page.hpp"

#include <algorithm>
#include <cmath>

#include "sim/ai/driver.hpp"

namespace hookline {
namespace {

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

}  // namespace

std::vector<std::size_t> RacePage::racing_players() const {
  std::vector<std::size_t> players;
  for (std::size_t player = 0; player < race().start().seats.size(); ++player) {
    if (race().start().seats[player] != kNoCar) players.push_back(player % kMaxLocalPlayers);
  }
  return players;
}

bool RacePage::has_other_players() const {
  return std::cmp_greater(
      std::ranges::count(race().setup().options.entrants, false, &Entrant::is_bot),
      race().seats().size());
}

void RacePage::drive() {
  const std::vector players = racing_players();
  std::vector<Input> inputs(players.size());
  while (race().wants_paced_input(app_.now)) {
    for (std::size_t i = 0; i < players.size(); ++i) {
      inputs[i] = app_.controls.read(players[i]);
      if (scene_ && i < scene_->views.size()) inputs[i].camera_yaw = scene_->views[i].camera.yaw();
      if (is_menu_open_) inputs[i] = {};
      if (app_.arguments.autopilot)
        inputs[i] =
            drive_for_player(race().setup(), race().present(), race().seats()[i], autopilots_[i]);
    }
    race().give_input(inputs);
  }
  const std::vector<std::string>& phrases = visit_.offers().phrases;
  for (std::size_t player = 0; player < visit_.client.player_count(); ++player) {
    const std::optional phrase = app_.controls.phrase(player);
    if (phrase && *phrase < phrases.size()) visit_.client.say(player, phrases[*phrase]);
  }
}

void RacePage::prepare_scene() {
  const Setup& setup = race().setup();
  if (!scene_ || &scene_->setup() != &setup) {
    scene_ = std::make_unique<RaceScene>(race().shared_setup(), app_.display);
    if (visit_.ghost && visit_.ghost->fits(setup.track())) scene_->ghost = visit_.ghost;
    std::vector<std::optional<Colour>> chosen;
    for (const Entrant& entrant : setup.options.entrants)
      chosen.push_back(entrant.is_bot ? std::nullopt : visit_.colour_of(entrant.name));
    scene_->set_colours(chosen);
    is_menu_open_ = shows_options_ = false;
    autopilots_ = {};
    gaps_ = {};
  }
  scene_->set_art(app_.figures_of(visit_.client.track_art()),
                  app_.figures_of(visit_.client.vehicle_art()));
  const std::string problem = app_.art_problem + app_.art->take_problem();
  if (!problem.empty())
    visit_.set_problem("the host's art is refused, and drawn plain: " + problem);
  app_.art_problem.clear();
}

// A spectator picks the car with left and right. The leader is shown to a player who is out, and in
// the spare view of three players.
void RacePage::follow_cars() {
  std::vector<RaceScene::View>& views = scene_->views;
  const std::vector<std::uint8_t>& seats = race().seats();
  const std::vector players = racing_players();
  views.resize(seats.size() == 3 ? 4 : std::max<std::size_t>(seats.size(), 1));
  for (std::size_t i = 0; i < seats.size(); ++i) {
    views[i].car = has_been_out_a_while(race(), seats[i]) ? shown_.order.front() : seats[i];
    views[i].looks_back = !is_menu_open_ && app_.controls.looks_back(players[i]);
    views[i].ghost_ticks = moment_of(race(), shown_, seats[i]);
  }
  if (seats.size() == 3) views.back().car = shown_.order.front();
  const std::size_t count = race().setup().seat_count();
  if (seats.empty() && !is_menu_open_)
    views[0].car = (views[0].car + count + app_.presses().across) % count;
}

void RacePage::play_feedback(std::span<const Event> events) {
  const std::vector players = racing_players();
  for (Vec3& light : lights_) light = light * std::exp(-5 * app_.seconds);
  for (const Event& event : events) {
    const Cue cue = app_.catalog.data().feedback.cue_for(event);
    bool is_heard = false;
    for (std::size_t view = 0; view < std::max<std::size_t>(players.size(), 1); ++view) {
      if (event.car != kNoCar && event.car != scene_->views[view].car) continue;
      is_heard = true;
      lights_[view] = greater(lights_[view], cue.light);
      if (view < players.size()) app_.controls.play(players[view], cue);
    }
    if (is_heard) app_.audio.play(cue);
  }
  if (!race().is_over() && !race().is_paused())
    app_.audio.set_engine(length(shown_.cars[scene_->views.front().car].body.velocity));
}

void RacePage::note_hits(std::span<const Event> events) {
  for (std::size_t view = 0; view < race().seats().size(); ++view) {
    std::string words = hit_text(race().setup(), events, race().seats()[view]);
    if (!words.empty()) hits_.at(view) = {std::move(words), app_.now};
  }
}

HudExtras RacePage::extras_for(std::size_t view) {
  constexpr double kHitSeconds = 3;
  constexpr double kChatSeconds = 7;
  const std::vector<std::uint8_t>& seats = race().seats();
  const bool is_online = !visit_.server && visit_.client.status() == Client::Status::kOnline;
  HudExtras extras{
      .round_trip = is_online ? std::optional(visit_.client.round_trip()) : std::nullopt,
      .light = lights_.at(view),
      .is_watching = view >= seats.size() || scene_->views[view].car != seats[view],
      .is_waiting = !race().has_begun(),
      .resumes_in = race().countdown(app_.now)};
  for (std::size_t seat = 0; seat < race().setup().seat_count(); ++seat)
    extras.gaps.push_back(gaps_.behind_leader(race().latest(), seat));
  for (const Visit::Line& line : visit_.chat) {
    if (view == 0 && app_.now - line.heard_at < kChatSeconds) extras.chat.push_back(line.words);
  }
  if (view == 0 && !is_menu_open_ && !visit_.problem().empty())
    extras.chat.push_back(visit_.problem());
  if (seats.empty()) extras.hint = Hint{.words = "Left and right choose the car to watch"};
  if (extras.is_watching) return extras;

  const std::size_t player = racing_players()[view];
  if (app_.now - hits_.at(view).heard_at < kHitSeconds) extras.hit = hits_.at(view).words;
  extras.in_own_keys = [this, player](const std::string& words) {
    return app_.controls.in_own_keys(player, words);
  };
  extras.has_chat = !visit_.is_alone();
  if (app_.arguments.autopilot && app_.arguments.screenshot.empty()) return extras;
  extras.hint = app_.preferences.players.at(player).coach.advise(race().setup(), race().present(),
                                                                 seats[view]);
  if (extras.hint && !app_.preferences.shows_hints && extras.hint->lesson != Lesson::kRespawn)
    extras.hint.reset();
  return extras;
}

void RacePage::draw() {
  prepare_scene();
  std::deque<Event>& waiting = visit_.client.inbox().race.events;
  std::vector<Event> events(waiting.begin(), waiting.end());
  waiting.clear();
  std::erase_if(events, [&](const Event& event) {
    return event.car != kNoCar && event.car >= race().setup().seat_count();
  });

  // A race that goes on after a pause begins with a moment without a snapshot.
  if (race().has_begun() || scene_->moment == 0) shown_ = race().level_scene(app_.now);
  if (race().has_begun()) scene_->moment = race().level_moment(app_.now);
  gaps_.note(race().latest());
  follow_cars();
  play_feedback(events);
  note_hits(events);
  scene_->draw(shown_, events, race().is_paused() ? 0 : app_.seconds);
  visit_.paints.clear();
  for (std::size_t seat = 0; seat < shown_.order.size(); ++seat)
    visit_.paints.push_back(scene_->colour_of(shown_, seat));
  if (race().is_over()) return;
  // The countdown has to reach "go" when the players' own cars do.
  RaceState for_hud = shown_;
  if (!race().seats().empty() && race().has_begun())
    for_hud.clock.tick = race().present().clock.tick;
  for (std::size_t view = 0; view < scene_->views.size(); ++view)
    draw_hud(app_.overlay, *scene_, view, for_hud, extras_for(view));
}

// Players who race alone stop the race just by looking at the menu.
void RacePage::set_menu_open(bool is_open) {
  is_menu_open_ = is_open;
  cursor_ = {};
  if (!has_other_players() && !race().seats().empty())
    visit_.client.order(is_open ? fb::OrderKind::Pause : fb::OrderKind::Resume);
}

bool RacePage::menu() {
  if (shows_options_) return shows_options_ = options_.frame(), true;
  Client& client = visit_.client;
  const Canvas canvas = app_.page();
  const std::string paused_by = client.room() != nullptr ? client.room()->paused_by : "";
  const Presses presses = app_.presses();
  if (!is_menu_open_) {
    if (!paused_by.empty())
      canvas.write(canvas.at(640, 330), 0.5F, 50, kGold, "Paused by " + paused_by, 1200);
    if (app_.controls.uses_touch()) draw_touch_buttons(app_.overlay, app_.controls.touched());
    if (presses.opens_menu) set_menu_open(true);
    return true;
  }
  bool closes = presses.opens_menu || presses.goes_back;
  bool stays = true;
  {
    Menu menu(canvas, cursor_, presses);
    menu.open_panel(paused_by.empty() ? "The race goes on" : "Paused", 440, 150);
    closes = menu.main_button("Back to the race") || closes;
    const bool is_alone = !has_other_players() && !race().seats().empty();
    if (!is_alone && client.owns_room() &&
        menu.button(paused_by.empty() ? "Pause for everyone" : "Go on for everyone")) {
      client.order(paused_by.empty() ? fb::OrderKind::Pause : fb::OrderKind::Resume);
      closes = !paused_by.empty();
    }
    if ((is_alone || client.owns_room()) && menu.button("Restart"))
      client.order(fb::OrderKind::Restart);
    shows_options_ = menu.button("Options");
    stays = !menu.button(race().seats().empty() ? "Stop watching" : "Leave the race");
    if (!visit_.problem().empty()) menu.note(visit_.problem(), 2, kRed);
  }
  if (closes) set_menu_open(false);
  if (!stays) is_menu_open_ = false;
  return stays;
}

}  // namespace hookline
