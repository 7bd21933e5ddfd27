#ifndef HOOKLINE_TESTS_WINDOW_SITTING_HPP
#define HOOKLINE_TESTS_WINDOW_SITTING_HPP

#include <SDL_joystick.h>

#include <functional>
#include <map>

#include "play/screens/session.hpp"
#include "support/process.hpp"

namespace hookline::test {

// People at the window: their keyboard and gamepad, and a server for them to join.
class Sitting {
 public:
  Sitting();
  ~Sitting();
  Sitting(const Sitting&) = delete;
  Sitting& operator=(const Sitting&) = delete;

  void open();
  // Returns its address.
  std::string serve(const std::vector<std::string>& more_arguments);

  void frames(int count);
  bool run_until(double seconds, const std::function<bool()>& condition);
  bool reaches(Session::Page page, double seconds = 20);
  // Null outside a session.
  Session* session();

  // By X's names for keys, such as "w" and "Return".
  void hold(const std::string& key, bool is_down);
  void tap(const std::string& key);
  void plug_in_pad();
  void unplug_pad();
  void tap(SDL_GameControllerButton button);
  // Each works one local player's controls as a bot would like them.
  void drive_by_keys(std::size_t player);
  void drive_by_pad(std::size_t player);

  Scratch scratch;
  PlayArguments arguments;
  std::optional<Process> server;
  std::optional<App> app;
  std::function<void()> each_frame;
  SDL_Joystick* pad = nullptr;
  int rumbles = 0;

 private:
  struct Pilot {
    DriverMemory memory;
    std::uint32_t tick = 0;
    Input input;
  };

  std::optional<Input> wanted_input(std::size_t player);

  void* display_;
  std::map<std::string, bool> held_;
  std::array<Pilot, kMaxLocalPlayers> pilots_{};
};

}  // namespace hookline::test

#endif
