#ifndef HOOKLINE_PLAY_CONTROLS_HPP
#define HOOKLINE_PLAY_CONTROLS_HPP

#include <map>
#include <optional>

#include "play/preferences.hpp"
#include "play/ui/keypad.hpp"
#include "play/ui/touch.hpp"
#include "toml/game_data.hpp"

union SDL_Event;

namespace hookline {

// Who holds what. The keyboard's two halves belong to players 1 and 2, or both to a lone player.
// A new gamepad goes to whoever needs one most, and one that comes back to its own player.
class Controls {
 public:
  explicit Controls(const Preferences& preferences) : preferences_(preferences) {}

  // In this order, once a frame.
  void begin_frame();
  void handle(const SDL_Event& event);
  void read_pads(double now);

  std::size_t player_count() const { return player_count_; }
  void set_player_count(std::size_t count);
  std::string device_of(std::size_t player) const;
  // Replaces {grapple}, {steer}, {accept} and the like with what is printed on the player's
  // controls.
  std::string in_own_keys(std::size_t player, std::string words) const;
  // One tick's worth; a tap that began and ended since the last is not lost.
  Input read(std::size_t player);
  bool looks_back(std::size_t player) const { return is_held(player, kLookBack); }
  void play(std::size_t player, const Cue& cue) const;

  // These are for the current frame.
  Presses presses(std::size_t player) const { return players_.at(player).presses; }
  Presses presses() const;
  Presses pad_presses() const { return pad_presses_; }
  // Which of the four lines of quick chat the player has chosen.
  std::optional<std::size_t> phrase(std::size_t player) const { return players_.at(player).phrase; }
  const Typing& typing() const { return typing_; }
  const Pointer& pointer() const { return pointer_; }
  std::optional<SDL_Scancode> key_pressed() const { return key_pressed_; }
  // A touch screen is the first player's, from a touch until a key or a gamepad is used.
  bool uses_touch() const { return uses_touch_; }
  std::vector<const TouchButton*> touched() const;
  static bool is_down(SDL_Scancode key);
  // Of all gamepads together, from -1 to 1.
  float any_axis(SDL_GameControllerAxis axis) const;

 private:
  struct Pad {
    std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> device;
    std::string identity;
    std::optional<std::size_t> player;
    std::pair<int, int> direction;
    double repeats_at = 0;
    bool is_flicked = false;
  };
  struct Player {
    std::string lost_pad;                  // its identity
    std::optional<std::size_t> last_half;  // of the keyboard; nothing if a gamepad was used since
    float key_steering = 0;
    std::uint16_t taps = 0;
    Presses presses;
    std::optional<std::size_t> phrase;
  };

  SDL_GameController* pad_of(std::size_t player) const;
  // The player whom a half of the keyboard belongs to.
  std::size_t holder_of(std::size_t half) const { return half < player_count_ ? half : 0; }
  std::optional<std::size_t> half_in_use(std::size_t player) const;
  bool is_held(std::size_t player, std::size_t control) const;
  void plug_in(int device);
  void unplug();
  void hand_out_pads();
  void take_key(SDL_Scancode key, bool is_repeat);
  void take_finger(const SDL_Event& event);
  void take_typing(const SDL_Event& event);
  void take_button(std::int32_t device, int button);

  const Preferences& preferences_;
  std::size_t player_count_ = 1;
  std::vector<Pad> pads_;
  std::array<Player, kMaxLocalPlayers> players_{};
  Presses pad_presses_;
  bool uses_touch_ = false;
  std::map<std::int64_t, const TouchButton*> fingers_;
  Typing typing_;
  Pointer pointer_;
  std::optional<SDL_Scancode> key_pressed_;
};

// As it is printed, in the keyboard's layout.
std::string key_name(SDL_Scancode key);

}  // namespace hookline

#endif
