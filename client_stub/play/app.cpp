#include "play/app.hpp"

#include <SDL.h>

#include <utility>

#include "analysis/vocabulary.hpp"
#include "client/interpolator.hpp"
#include "play/screens/screens.hpp"
#include "system/clock.hpp"

namespace hookline {

App::App(PlayArguments given, Display& shown_on)
    : arguments(std::move(given)),
      display(shown_on),
      catalog(arguments.local.content),
      profile(arguments.data, "player"),
      preferences(arguments.data / "play.toml"),
      courses(std::make_shared<CourseCache>(catalog)),
      art(std::make_shared<ArtCache>(arguments.data / "art")),
      controls(preferences),
      now(seconds_now()) {
  controls.set_player_count(arguments.players);
  if (!arguments.name.empty()) preferences.names[0] = arguments.name;
  screen_ = first_screen();
}

std::unique_ptr<Screen> App::first_screen() {
  std::shared_ptr<const Ghost> ghost;
  if (!arguments.ghost.empty()) {
    const Recording recording(arguments.ghost);
    std::optional<std::size_t> seat;
    if (!arguments.ghost_car.empty()) seat = seat_named(recording.options(), arguments.ghost_car);
    ghost = std::make_shared<const Ghost>(recording, seat, arguments.ghost_lap);
  }
  if (!arguments.replay.empty())
    return replay_screen(*this, arguments.replay, ghost, arguments.tick);
  if (!arguments.connect.empty()) {
    const bool is_unattended = arguments.autopilot || !arguments.screenshot.empty();
    return online_session(*this, arguments.connect, is_unattended ? Entry::kRace : Entry::kLobby,
                          ghost);
  }
  if (ghost) return ghost_session(*this, arguments.local, ghost);
  if (arguments.local.track.empty() && arguments.local.mode.empty()) return title_screen(*this);
  return local_session(*this, arguments.local, Entry::kRace);
}

void App::take_events() {
  controls.begin_frame();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) quit();
    controls.handle(event);
  }
  controls.read_pads(now);
  if (controls.key_pressed() == SDL_SCANCODE_F11)
    preferences.is_full_screen = !preferences.is_full_screen;
  if (std::exchange(is_full_screen_, preferences.is_full_screen) != preferences.is_full_screen) {
    display.set_full_screen(is_full_screen_);
  }
  was_typing_ = keypad.is_open();
  overlay.pointer = was_typing_ ? Pointer{} : controls.pointer();
}

bool App::frame(const std::filesystem::path& screenshot) {
  const double before = std::exchange(now, seconds_now());
  seconds = lesser(static_cast<float>(now - before), 0.25F);
  take_events();
  if (next_screen_) screen_ = std::move(next_screen_);
  if (overlay.fonts.update()) display.load_fonts();
  overlay.words.clear();
  overlay.focused.clear();
  ImGui::GetIO().DisplaySize = display.size();
  ImGui::NewFrame();
  screen_->frame();
  keypad.frame(page(), controls.pad_presses(), controls.typing(), controls.pointer());
  audio.update(preferences.volume);
  ImGui::Render();
  display.present(screenshot);
  if (has_quit_) save_preferences();
  return !has_quit_;
}

void App::draw_backdrop() {
  if (!backdrop_ || backdrop_->state.over()) {
    const Venue venue = catalog.venue(catalog.data().stages.front().name);
    RaceOptions options{.mode = venue.modes.front(), .seed = unpredictable_number()};
    add_bots(options, std::min<std::size_t>(6, venue.course->track.grid.size()), Difficulty::kHard);
    backdrop_ =
        std::make_unique<Backdrop>(std::make_shared<const Setup>(venue.course, options), display);
  }
  Backdrop& backdrop = *backdrop_;
  for (backdrop.ticks_owed += seconds * kTickRate; backdrop.ticks_owed >= 1;
       --backdrop.ticks_owed) {
    backdrop.before = backdrop.state;
    backdrop.simulation.step(backdrop.state, std::vector(backdrop.state.order.size(), kAutopilot));
  }
  backdrop.scene.draw(blend(backdrop.before, backdrop.state, backdrop.ticks_owed), {}, seconds);
}

std::shared_ptr<const Figures> App::figures_of(const std::shared_ptr<const Artwork>& source) {
  constexpr std::size_t kKept = 4;
  if (!source) return nullptr;
  for (const auto& [known, figures] : figures_) {
    if (known == source) return figures;
  }
  if (figures_.size() == kKept) figures_.pop_back();
  figures_.emplace_front(source, nullptr);
  try {
    figures_.front().second = display.load(source, decode_images(*source));
  } catch (const InputError& error) {
    art_problem = error.what();
  }
  return figures_.front().second;
}

std::filesystem::path App::local_data() const {
  return arguments.data / (profile.number() == 1 ? "local" : text("local-", profile.number()));
}

void App::save_preferences() const {
  try {
    preferences.save();
  } catch (const std::runtime_error& error) {
    (void)std::fputs(text("hookline-play: ", error.what(), "\n").c_str(), stderr);
  }
}

}  // namespace hookline
