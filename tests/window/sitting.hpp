#ifndef HOOKLINE_TESTS_WINDOW_SITTING_HPP
#define HOOKLINE_TESTS_WINDOW_SITTING_HPP

#include <SDL_joystick.h>

#include <functional>
#include <map>

#include "play/screens/session.hpp"
#include "support/process.hpp"

namespace hookline::test {

// People at the game: their keyboard and gamepads, and a server for them to join. Without a
// window, they have only gamepads.
class Sitting {
 public:
  explicit Sitting(bool has_window = true);
  ~Sitting();
  Sitting(const Sitting&) = delete;
  Sitting& operator=(const Sitting&) = delete;

  void open();
  // Returns its address.
  std::string serve(const std::vector<std::string>& more_arguments);
  // Another person, who joins the main room and is not ready.
  Client& add_guest(const std::string& address, const std::string& name);

  void frames(int count);
  bool run_until(double seconds, const std::function<bool()>& condition);
  bool reaches(Session::Page page, double seconds = 30);
  // Null outside a session.
  Session* session();
  // Whether a text of the last frame has these words in it.
  bool shows(std::string_view words) const;
  bool comes_to_show(std::string_view words);
  // Saves the next frame in the folder $HOOKLINE_PICTURES, if that is set.
  void picture(const std::string& name);

  // By X's names for keys, such as "w" and "Return".
  void hold(const std::string& key, bool is_down);
  void tap(const std::string& key);
  void plug_in_pad(int product = 1);
  void unplug_pad(int index = 0);
  void tap(SDL_GameControllerButton button);
  // These go down to the row whose name begins so, with the newest gamepad if there is one.
  void press(std::string_view row);
  void turn(std::string_view row, std::string_view value);
  // Each works one local player's controls as a bot would like them.
  void drive_by_keys(std::size_t player);
  void drive_by_pad(std::size_t player);

  Scratch scratch;
  PlayArguments arguments;
  std::optional<Process> server;
  std::unique_ptr<Display> display;
  std::optional<App> app;
  std::optional<Client> guest;
  std::function<void()> each_frame;
  SDL_Joystick* pad = nullptr;
  int rumbles = 0;

 private:
  struct Pilot {
    DriverMemory memory;
    std::uint32_t tick = 0;
    Input input;
  };

  void go_to(std::string_view row);
  std::optional<Input> wanted_input(std::size_t player);

  void* x_server_ = nullptr;
  std::map<std::string, bool> held_;
  std::array<Pilot, kMaxLocalPlayers> pilots_{};
};

struct BlindSitting : Sitting {
  BlindSitting() : Sitting(false) {}
};

}  // namespace hookline::test

#endif
