#ifndef HOOKLINE_PLAY_APP_HPP
#define HOOKLINE_PLAY_APP_HPP

#include "client/course_cache.hpp"
#include "client/profile.hpp"
#include "play/audio.hpp"
#include "play/controls.hpp"
#include "play/local_server.hpp"
#include "play/race_scene.hpp"
#include "play/window.hpp"
#include "sim/simulation.hpp"

namespace hookline {

struct PlayArguments {
  std::string connect;
  std::filesystem::path replay;
  std::filesystem::path ghost;
  std::string ghost_car;
  int ghost_lap = 0;
  std::size_t players = 1;
  LocalRules local;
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
  virtual void frame(App& app) = 0;
};

// The window's parts, which its screens share, and the frame loop.
class App {
 public:
  explicit App(PlayArguments given);

  // Returns false once the player has quit.
  bool frame(const std::filesystem::path& screenshot = {});
  Screen& screen() { return *screen_; }

  // From the next frame on.
  void show(std::unique_ptr<Screen> next) { next_screen_ = std::move(next); }
  void quit() { has_quit_ = true; }
  // A race between bots, behind the menus.
  void draw_backdrop();
  // It keeps running, and so keeps what has been unlocked, until the rules change.
  MemoryNetwork local_server(const LocalRules& rules);
  std::filesystem::path local_data() const { return arguments.data / "local"; }

  const PlayArguments arguments;
  const Catalog catalog;
  const Profile profile;
  Preferences preferences;
  std::shared_ptr<CourseCache> courses;
  Window window;
  const Renderer renderer;
  Controls controls;
  Audio audio;
  double now;
  float seconds = 0;  // since the last frame

 private:
  struct Backdrop {
    Backdrop(const std::shared_ptr<const Setup>& setup, const Renderer& renderer)
        : scene(setup, renderer), simulation(setup), state(starting_state(*setup)), before(state) {}

    RaceScene scene;
    Simulation simulation;
    RaceState state;
    RaceState before;
    float ticks_owed = 0;
  };

  std::unique_ptr<Backdrop> backdrop_;
  LocalRules local_rules_;
  std::optional<LocalServer> local_server_;
  std::unique_ptr<Screen> screen_;
  std::unique_ptr<Screen> next_screen_;
  bool has_quit_ = false;
};

// Between two consecutive states.

}  // namespace hookline

#endif
