#ifndef HOOKLINE_PLAY_CONTROLS_HPP
#define HOOKLINE_PLAY_CONTROLS_HPP

#include <optional>

#include "play/preferences.hpp"
#include "toml/game_data.hpp"
#include "wire/messages.hpp"

union SDL_Event;

namespace hookline {

// Who holds what. The keyboard's two halves belong to players 1 and 2, or both to a lone player.
// A gamepad goes to whoever needs one most, and stays with them until it is unplugged.
class Controls {
 public:
  explicit Controls(const Preferences& preferences) : preferences_(preferences) {}

  void handle(const SDL_Event& event);
  // Call once a frame, after the events and before ImGui's frame begins.
  void update();

  std::size_t player_count() const { return player_count_; }
  void set_player_count(std::size_t count);
  std::string device_of(std::size_t player) const;
  // One tick's worth; a tap that began and ended since the last is not lost.
  Input read(std::size_t player);
  void play(std::size_t player, const Cue& cue) const;

  // These are for the current frame.
  std::optional<SDL_Scancode> key_pressed() const { return key_pressed_; }
  bool was_pressed(SDL_Scancode key, SDL_GameControllerButton button) const {
    return key_pressed_ == key || button_pressed_ == button;
  }
  static bool is_down(SDL_Scancode key);
  // Of all gamepads together, from -1 to 1.
  float any_axis(SDL_GameControllerAxis axis) const;

 private:
  struct Pad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;
    std::optional<std::size_t> player;
  };

  SDL_GameController* pad_of(std::size_t player) const;
  bool uses_keys(std::size_t player, std::size_t half) const {
    return player == half || (player_count_ == 1 && player == 0);
  }
  void hand_out_pads();
  void note_tap(SDL_Scancode key);
  void feed_menus() const;

  const Preferences& preferences_;
  std::size_t player_count_ = 1;
  std::vector<Pad> pads_;
  std::array<float, kMaxLocalPlayers> key_steering_{};
  std::array<std::uint16_t, kMaxLocalPlayers> taps_{};
  std::optional<SDL_Scancode> key_pressed_;
  std::optional<SDL_Scancode> next_key_;
  std::optional<SDL_GameControllerButton> button_pressed_;
  std::optional<SDL_GameControllerButton> next_button_;
};

}  // namespace hookline

#endif
