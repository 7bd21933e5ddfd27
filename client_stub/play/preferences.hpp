#ifndef HOOKLINE_PLAY_PREFERENCES_HPP
#define HOOKLINE_PLAY_PREFERENCES_HPP

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "client/coach.hpp"
#include "wire/messages.hpp"

namespace hookline {

inline constexpr std::size_t kKeyboardPlayers = 2;

// The first four are the axes.
struct Control {
  std::string_view name;
  std::array<SDL_Scancode, kKeyboardPlayers> keys;
  std::string_view on_gamepad;
  SDL_GameControllerButton pad_button = SDL_CONTROLLER_BUTTON_INVALID;
  std::uint16_t buttons = 0;
};

inline constexpr std::array<Control, 13> kControls{{
    {"accelerate", {SDL_SCANCODE_W, SDL_SCANCODE_UP}, "Right trigger"},
    {"brake", {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}, "Left trigger"},
    {"left", {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}, "Left stick", SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {"right", {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}, "Left stick", SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {"drift",
     {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
     "Right bumper",
     SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
     Input::kDrift},
    {"grapple",
     {SDL_SCANCODE_SPACE, SDL_SCANCODE_RCTRL},
     "Left bumper",
     SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
     Input::kGrapple},
    {"item", {SDL_SCANCODE_E, SDL_SCANCODE_SLASH}, "X", SDL_CONTROLLER_BUTTON_X, Input::kItem},
    {"ability",
     {SDL_SCANCODE_Q, SDL_SCANCODE_PERIOD},
     "Y",
     SDL_CONTROLLER_BUTTON_Y,
     Input::kAbility},
    {"jump", {SDL_SCANCODE_F, SDL_SCANCODE_COMMA}, "A", SDL_CONTROLLER_BUTTON_A, Input::kJump},
    {"sprint",
     {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
     "Right bumper",
     SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
     Input::kSprint},
    {"attack", {SDL_SCANCODE_E, SDL_SCANCODE_SLASH}, "X", SDL_CONTROLLER_BUTTON_X, Input::kAttack},
    {"respawn",
     {SDL_SCANCODE_R, SDL_SCANCODE_BACKSPACE},
     "Back",
     SDL_CONTROLLER_BUTTON_BACK,
     Input::kRespawn},
    {"look_back", {SDL_SCANCODE_C, SDL_SCANCODE_M}, "B", SDL_CONTROLLER_BUTTON_B},
}};
inline constexpr std::size_t kLookBack = kControls.size() - 1;

struct Choices {
  std::vector<std::string> vehicles;  // the last chosen first, as each mode offers only some
  std::string ability;
  std::size_t colour = 0;
};

struct PlayerPreferences {
  Choices choices;
  Coach coach;
};

// What the window remembers between runs, in one TOML file.
struct Preferences {
  explicit Preferences(std::filesystem::path where);
  void save() const;

  std::filesystem::path file;
  std::array<std::array<SDL_Scancode, kControls.size()>, kKeyboardPlayers> keys{};
  std::vector<std::string> names{"Player 1", "Player 2", "Player 3", "Player 4"};
  std::array<PlayerPreferences, kMaxLocalPlayers> players;
  std::string server = "localhost";
  float volume = 1;
  bool is_full_screen = false;
  bool shows_hints = true;
};

}  // namespace hookline

#endif
