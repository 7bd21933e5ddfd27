#ifndef HOOKLINE_PLAY_APP_HPP
#define HOOKLINE_PLAY_APP_HPP

#include "client/art_cache.hpp"
#include "client/course_cache.hpp"
#include "client/profile.hpp"
#include "play/audio.hpp"
#include "play/controls.hpp"
#include "play/local_server.hpp"
#include "play/race_scene.hpp"
#include "sim/simulation.hpp"

namespace hookline {

struct PlayArguments {
  std::string connect;
  std::string room;
  bool watches = false;
  std::string name;  // in place of the first player's own
  std::filesystem::path replay;
  std::uint32_t tick = 0;  // at which the replay opens
  std::filesystem::path ghost;
  std::string ghost_car;
  int ghost_lap = 0;
  std::size_t players = 1;
  LocalRules local;
  std::string broadcast;  // where to look for servers; empty is the whole local network
  bool autopilot = false;
  std::filesystem::path data;
  int width = 1280;
  int height = 720;
  std::filesystem::path screenshot;
  double after = 0;
};

class App;

class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  // Reads input, and draws everything.
  virtual void frame() = 0;
};

// The parts that screens share, and the frame loop.
class App {
 public:
  App(PlayArguments given, Display& shown_on);

  // Returns false once the player has quit.
  bool frame(const std::filesystem::path& screenshot = {});
  Screen& screen() { return *screen_; }

  // From the next frame on.
  void show(std::unique_ptr<Screen> next) { next_screen_ = std::move(next); }
  void quit() { has_quit_ = true; }
  // A race between bots, behind the menus.
  void draw_backdrop();
  Canvas page() { return Canvas::page(overlay); }
  // Anyone's, or one player's. There are none while the keypad is open.
  Presses presses() const { return was_typing_ ? Presses{} : controls.presses(); }
  Presses presses(std::size_t player) const {
    return was_typing_ ? Presses{} : controls.presses(player);
  }
  // Null without art, or if it is refused; art_problem then says why.
  std::shared_ptr<const Figures> figures_of(const std::shared_ptr<const Artwork>& source);
  // Games that run at once each have their own.
  std::filesystem::path local_data() const;
  // A preference that cannot be saved stops no game.
  void save_preferences() const;

  const PlayArguments arguments;
  Display& display;
  const Catalog catalog;
  const Profile profile;
  Preferences preferences;
  std::shared_ptr<CourseCache> courses;
  std::shared_ptr<ArtCache> art;
  std::string art_problem;
  Overlay overlay;
  Keypad keypad;
  Controls controls;
  Audio audio;
  double now;
  float seconds = 0;  // since the last frame

 private:
  struct Backdrop {
    Backdrop(const std::shared_ptr<const Setup>& setup, const Display& display)
        : scene(setup, display), simulation(setup), state(starting_state(*setup)), before(state) {}

    RaceScene scene;
    Simulation simulation;
    RaceState state;
    RaceState before;
    float ticks_owed = 0;
  };

  std::unique_ptr<Screen> first_screen();
  void take_events();

  std::deque<std::pair<std::shared_ptr<const Artwork>, std::shared_ptr<const Figures>>> figures_;
  std::unique_ptr<Backdrop> backdrop_;
  std::unique_ptr<Screen> screen_;
  std::unique_ptr<Screen> next_screen_;
  bool was_typing_ = false;
  bool is_full_screen_ = false;
  bool has_quit_ = false;
};

}  // namespace hookline

#endif
