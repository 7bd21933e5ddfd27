#include "play/app.hpp"

#include <SDL.h>

#include <utility>

#include "analysis/vocabulary.hpp"
#include "client/interpolator.hpp"
#include "play/screens/screens.hpp"
#include "system/clock.hpp"

namespace hookline {

App::App(PlayArguments given)
    : arguments(std::move(given)),
      catalog(arguments.local.content),
      profile(arguments.data, "player"),
      preferences(arguments.data / "play.toml"),
      courses(std::make_shared<CourseCache>(catalog)),
      window(arguments.width, arguments.height),
      controls(preferences),
      now(seconds_now()) {
  controls.set_player_count(arguments.players);
  const bool is_unattended = arguments.autopilot || !arguments.screenshot.empty();
  std::shared_ptr<const Ghost> ghost;
  if (!arguments.ghost.empty()) {
    const Recording recording(arguments.ghost);
    std::optional<std::size_t> seat;
    if (!arguments.ghost_car.empty()) seat = seat_named(recording.options(), arguments.ghost_car);
    ghost = std::make_shared<const Ghost>(recording, seat, arguments.ghost_lap);
  }
  if (!arguments.replay.empty()) {
    screen_ = replay_screen(*this, arguments.replay, ghost);
  } else if (!arguments.connect.empty()) {
    screen_ = online_session(*this, arguments.connect, is_unattended ? Entry::kRace : Entry::kLobby,
                             ghost);
  } else if (ghost) {
    screen_ = ghost_session(*this, arguments.local, ghost);
  } else if (!arguments.local.track.empty() || !arguments.local.mode.empty()) {
    screen_ = local_session(*this, arguments.local, Entry::kRace);
  } else {
    screen_ = main_menu();
  }
}

bool App::frame(const std::filesystem::path& screenshot) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) quit();
    window.handle(event);
    controls.handle(event);
  }
  const double before = std::exchange(now, seconds_now());
  seconds = lesser(static_cast<float>(now - before), 0.25F);
  if (next_screen_) screen_ = std::move(next_screen_);
  window.prepare_frame();
  controls.update();
  Window::begin_frame();
  screen_->frame(*this);
  audio.update();
  window.end_frame(screenshot);
  return !has_quit_;
}

void App::draw_backdrop() {
  if (!backdrop_ || backdrop_->state.over()) {
    const Venue venue = catalog.venue(catalog.data().stages.front().name);
    RaceOptions options{.mode = venue.modes.front(), .seed = unpredictable_number()};
    add_bots(options, std::min<std::size_t>(6, venue.course->track.grid.size()), Difficulty::kHard);
    const auto setup = std::make_shared<const Setup>(venue.course, options);
    backdrop_ = std::make_unique<Backdrop>(setup, renderer);
  }
  Backdrop& backdrop = *backdrop_;
  for (backdrop.ticks_owed += seconds * kTickRate; backdrop.ticks_owed >= 1;
       --backdrop.ticks_owed) {
    backdrop.before = backdrop.state;
    backdrop.simulation.step(backdrop.state, std::vector(backdrop.state.order.size(), kAutopilot));
  }
  backdrop.scene.draw(blend(backdrop.before, backdrop.state, backdrop.ticks_owed), {}, seconds);
}

MemoryNetwork App::local_server(const LocalRules& rules) {
  if (!local_server_ || rules != local_rules_) local_server_.emplace(local_data(), rules);
  local_rules_ = rules;
  return local_server_->network();
}

}  // namespace hookline
