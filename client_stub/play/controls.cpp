#include "play/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

namespace hookline {
namespace {

float axis_of(SDL_GameController* pad, SDL_GameControllerAxis axis) {
  constexpr float kDeadZone = 0.12F;
  const float value =
      pad == nullptr ? 0 : static_cast<float>(SDL_GameControllerGetAxis(pad, axis)) / 32767;
  return sign(value) * clamp((magnitude(value) - kDeadZone) / (1 - kDeadZone), 0, 1);
}

int push_of(SDL_GameController* pad, SDL_GameControllerAxis axis) {
  const float value = axis_of(pad, axis);
  return magnitude(value) > 0.6F ? static_cast<int>(sign(value)) : 0;
}

void add_presses(Presses& all, const Presses& more) {
  all = {std::clamp(all.across + more.across, -1, 1), std::clamp(all.down + more.down, -1, 1),
         all.accepts || more.accepts, all.goes_back || more.goes_back,
         all.opens_menu || more.opens_menu};
}

}  // namespace

std::string key_name(SDL_Scancode key) {
  const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  if (key == SDL_SCANCODE_RETURN) return "Enter";
  return printed.empty() ? SDL_GetScancodeName(key) : printed;
}

bool Controls::is_down(SDL_Scancode key) { return SDL_GetKeyboardState(nullptr)[key] != 0; }

void Controls::begin_frame() {
  for (Player& player : players_) {
    player.presses = {};
    player.phrase.reset();
  }
  pad_presses_ = {};
  typing_ = {};
  pointer_ = {.place = pointer_.place, .is_down = pointer_.is_down};
  key_pressed_.reset();
}

void Controls::handle(const SDL_Event& event) {
  take_typing(event);
  switch (event.type) {
    case SDL_KEYDOWN: return take_key(event.key.keysym.scancode, event.key.repeat != 0);
    case SDL_CONTROLLERBUTTONDOWN: return take_button(event.cbutton.which, event.cbutton.button);
    case SDL_CONTROLLERDEVICEADDED: return plug_in(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return unplug();
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return take_finger(event);
    case SDL_MOUSEMOTION:
      pointer_.place = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      pointer_.motion.x += static_cast<float>(event.motion.xrel);
      pointer_.motion.y += static_cast<float>(event.motion.yrel);
      return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT) return;
      pointer_.place = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      pointer_.is_down = event.type == SDL_MOUSEBUTTONDOWN;
      pointer_.has_clicked = pointer_.has_clicked || pointer_.is_down;
      return;
    default: return;
  }
}

void Controls::take_finger(const SDL_Event& event) {
  uses_touch_ = true;
  const TouchButton* button = touch_button_at({event.tfinger.x, event.tfinger.y});
  fingers_.erase(event.tfinger.fingerId);
  if (button == nullptr || event.type == SDL_FINGERUP) return;
  fingers_[event.tfinger.fingerId] = button;
  if (event.type != SDL_FINGERDOWN) return;
  add_presses(players_[0].presses, {.opens_menu = button->controls[0] == "menu"});
  for (const Control& control : kControls) {
    if (std::ranges::count(button->controls, control.name) != 0)
      players_[0].taps |= control.buttons;
  }
}

std::vector<const TouchButton*> Controls::touched() const {
  std::vector<const TouchButton*> buttons;
  buttons.reserve(fingers_.size());
  for (const auto& [finger, button] : fingers_) buttons.push_back(button);
  return buttons;
}

void Controls::take_typing(const SDL_Event& event) {
  if (event.type == SDL_TEXTINPUT) typing_.letters += event.text.text;
  if (event.type != SDL_KEYDOWN) return;
  const SDL_Keycode key = event.key.keysym.sym;
  typing_.erasures += key == SDLK_BACKSPACE ? 1 : 0;
  typing_.enters =
      typing_.enters || ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && event.key.repeat == 0);
  typing_.cancels = typing_.cancels || key == SDLK_ESCAPE;
  if (key == SDLK_v && (event.key.keysym.mod & KMOD_CTRL) != 0) {
    typing_.letters +=
        std::unique_ptr<char, void (*)(void*)>(SDL_GetClipboardText(), SDL_free).get();
  }
}

void Controls::take_key(SDL_Scancode key, bool is_repeat) {
  if (!is_repeat) key_pressed_ = key;
  uses_touch_ = false;
  for (std::size_t half = 0; half < kKeyboardPlayers; ++half) {
    const auto& keys = preferences_.keys[half];
    const auto is = [&](std::size_t control) {
      return key == keys[control] || key == kControls[control].keys[half] ? 1 : 0;
    };
    const bool accepts = half == 0 ? key == SDL_SCANCODE_SPACE
                                   : key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    const bool escapes = half == 0 && key == SDL_SCANCODE_ESCAPE && !is_repeat;
    // In menus, the half of one who has a gamepad goes to the first player.
    const std::size_t in_menus = pad_of(holder_of(half)) == nullptr ? holder_of(half) : 0;
    add_presses(players_.at(in_menus).presses,
                {is(3) - is(2), is(1) - is(0), accepts && !is_repeat, escapes, escapes});
    Player& player = players_.at(holder_of(half));
    if (is_repeat) continue;
    const int phrase = key - (half == 0 ? SDL_SCANCODE_1 : SDL_SCANCODE_7);
    if (phrase >= 0 && phrase < 4) player.phrase = phrase;
    for (std::size_t control = 0; control < kControls.size(); ++control) {
      if (keys[control] != key) continue;
      player.taps |= kControls[control].buttons;
      // The arrows are also how most people work menus.
      if (half == 0 || control > 3 || !player.last_half)
        player.last_half = control > 3 ? half : holder_of(half);
    }
  }
}

void Controls::take_button(std::int32_t device, int button) {
  const auto pad = std::ranges::find(pads_, SDL_GameControllerFromInstanceID(device),
                                     [](const Pad& each) { return each.device.get(); });
  if (pad == pads_.end()) return;
  const Presses presses{.accepts = button == SDL_CONTROLLER_BUTTON_A,
                        .goes_back = button == SDL_CONTROLLER_BUTTON_B,
                        .opens_menu = button == SDL_CONTROLLER_BUTTON_START};
  Player& player = players_.at(pad->player.value_or(0));
  add_presses(player.presses, presses);
  add_presses(pad_presses_, presses);
  uses_touch_ = false;
  player.last_half.reset();
}

void Controls::read_pads(double now) {
  for (Pad& pad : pads_) {
    SDL_GameController* device = pad.device.get();
    Player& player = players_.at(pad.player.value_or(0));
    const auto way = [&](SDL_GameControllerButton less, SDL_GameControllerButton more,
                         SDL_GameControllerAxis stick) {
      return std::clamp(SDL_GameControllerGetButton(device, more) -
                            SDL_GameControllerGetButton(device, less) + push_of(device, stick),
                        -1, 1);
    };
    const std::pair direction{way(SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                  SDL_CONTROLLER_AXIS_LEFTX),
                              way(SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                  SDL_CONTROLLER_AXIS_LEFTY)};
    const bool is_new = std::exchange(pad.direction, direction) != direction;
    if (is_new || now >= pad.repeats_at) {
      pad.repeats_at = now + (is_new ? 0.5 : 0.14);
      add_presses(player.presses, {direction.first, direction.second});
      add_presses(pad_presses_, {direction.first, direction.second});
    }
    if (is_new) player.last_half.reset();
    uses_touch_ = uses_touch_ && !is_new;
    const int x = push_of(device, SDL_CONTROLLER_AXIS_RIGHTX);
    const int y = push_of(device, SDL_CONTROLLER_AXIS_RIGHTY);
    if (!std::exchange(pad.is_flicked, x != 0 || y != 0) && pad.is_flicked)
      player.phrase = x != 0 ? 2 - x : 1 + y;
  }
}

Presses Controls::presses() const {
  Presses all;
  for (const Player& player : players_) add_presses(all, player.presses);
  return all;
}

void Controls::plug_in(int device) {
  Pad pad{{SDL_GameControllerOpen(device), SDL_GameControllerClose}};
  if (!pad.device || std::ranges::count(pads_, pad.device, &Pad::device) != 0) return;
  pad.identity = text(SDL_GameControllerGetProduct(pad.device.get()), "/");
  for (const char* part :
       {SDL_GameControllerName(pad.device.get()), SDL_GameControllerGetSerial(pad.device.get())}) {
    pad.identity += text(part != nullptr ? part : "", "/");
  }
  // Its own player, or else any who has lost one.
  const std::span players = std::span(players_).first(player_count_);
  auto owner = std::ranges::find(players, pad.identity, &Player::lost_pad);
  if (owner == players.end())
    owner = std::ranges::find_if(players,
                                 [](const Player& player) { return !player.lost_pad.empty(); });
  if (owner != players.end()) {
    owner->lost_pad.clear();
    pad.player = owner - players.begin();
  }
  pads_.push_back(std::move(pad));
  hand_out_pads();
}

void Controls::unplug() {
  std::erase_if(pads_, [&](const Pad& pad) {
    const bool is_gone = SDL_GameControllerGetAttached(pad.device.get()) == SDL_FALSE;
    if (is_gone && pad.player) players_.at(*pad.player).lost_pad = pad.identity;
    return is_gone;
  });
}

void Controls::hand_out_pads() {
  for (const std::size_t player : {2, 3, 1, 0}) {
    const auto spare = std::ranges::find(pads_, std::optional<std::size_t>(), &Pad::player);
    if (player < player_count_ && pad_of(player) == nullptr && spare != pads_.end())
      spare->player = player;
  }
}

void Controls::set_player_count(std::size_t count) {
  player_count_ = count;
  players_ = {};
  for (Pad& pad : pads_) pad.player.reset();
  hand_out_pads();
}

SDL_GameController* Controls::pad_of(std::size_t player) const {
  const auto pad = std::ranges::find(pads_, std::optional(player), &Pad::player);
  return pad == pads_.end() ? nullptr : pad->device.get();
}

std::optional<std::size_t> Controls::half_in_use(std::size_t player) const {
  if (player >= kKeyboardPlayers) return std::nullopt;
  const std::optional last = players_.at(player).last_half;
  return last || pad_of(player) != nullptr ? last : player;
}

std::string Controls::device_of(std::size_t player) const {
  if (pad_of(player) != nullptr) return "Gamepad";
  if (player == 0 && uses_touch_) return "Touch";
  if (player >= kKeyboardPlayers) return "Plug in a gamepad";
  std::string keys = "Keys";
  for (const std::size_t control : {0, 2, 1, 3})
    keys += text(" ", key_name(preferences_.keys[player][control]));
  return keys;
}

std::string Controls::in_own_keys(std::size_t player, std::string words) const {
  const std::optional half = half_in_use(player);
  const bool is_touch = player == 0 && uses_touch_;
  const auto name_of = [&](std::size_t control) {
    for (const TouchButton& button : is_touch ? touch_buttons() : std::span<const TouchButton>()) {
      if (std::ranges::count(button.controls, kControls[control].name) != 0)
        return std::string(button.label);
    }
    if (is_touch) return std::string();
    return half ? key_name(preferences_.keys[*half][control])
                : std::string(kControls[control].on_gamepad);
  };
  const auto replace = [&](std::string_view control, const std::string& name) {
    const std::string mark = text("{", control, "}");
    const std::size_t at = words.find(mark);
    if (at != std::string::npos && name.empty() && control != "accept")
      words.clear();  // it has no button
    else if (at != std::string::npos)
      words.replace(at, mark.size(), name.empty() ? "" : "[" + name + "]");
  };
  for (std::size_t control = 0; control < kControls.size(); ++control)
    replace(kControls[control].name, name_of(control));
  replace("steer", half ? text(name_of(2), "] [", name_of(3)) : name_of(2));
  const bool has_enter = half && (*half == 1 || holder_of(1) == 0 || pad_of(1) != nullptr);
  if (is_touch) {
    for (const char* control : {"accept", "chat"}) replace(control, "");
    replace("menu", "Menu");
  }
  replace("accept", !half ? "A" : (has_enter ? "Enter" : "Space"));
  replace("menu", half ? "Esc" : "Start");
  replace("chat", !half ? "Right stick" : (*half == 0 ? "1-4" : "7-0"));
  return words;
}

float Controls::any_axis(SDL_GameControllerAxis axis) const {
  float total = 0;
  for (const Pad& pad : pads_) total += axis_of(pad.device.get(), axis);
  return clamp_size(total, 1);
}

bool Controls::is_held(std::size_t player, std::size_t control) const {
  const auto is_touched = [&](std::string_view name) {
    return std::ranges::any_of(fingers_, [&](const auto& finger) {
      return std::ranges::count(finger.second->controls, name) != 0;
    });
  };
  if (player == 0 && uses_touch_ &&
      (control == 0 ? !is_touched("brake") : is_touched(kControls[control].name)))
    return true;
  SDL_GameController* pad = pad_of(player);
  bool is_held =
      pad != nullptr && SDL_GameControllerGetButton(pad, kControls[control].pad_button) != 0;
  for (std::size_t half = 0; half < kKeyboardPlayers; ++half) {
    is_held = is_held || (holder_of(half) == player && is_down(preferences_.keys[half][control]));
  }
  return is_held;
}

Input Controls::read(std::size_t player) {
  constexpr float kKeySteeringRate = 8;  // full locks per second, so that a tap steers a little
  SDL_GameController* pad = pad_of(player);
  Input input{.buttons = std::exchange(players_.at(player).taps, 0)};
  std::array<float, kControls.size()> held{};
  for (std::size_t control = 0; control < kControls.size(); ++control) {
    held[control] = is_held(player, control) ? 1 : 0;
    if (held[control] > 0) input.buttons |= kControls[control].buttons;
  }
  float& steering = players_.at(player).key_steering;
  steering += clamp_size(held[3] - held[2] - steering, kKeySteeringRate * kTickSeconds);
  input.steer = Input::axis(steering + axis_of(pad, SDL_CONTROLLER_AXIS_LEFTX));
  input.throttle = Input::axis(held[0] - held[1] + axis_of(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) -
                               axis_of(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT));
  return input;
}

void Controls::play(std::size_t player, const Cue& cue) const {
  SDL_GameController* pad = pad_of(player);
  if (pad == nullptr) return;
  const auto motor = [](float share) { return static_cast<Uint16>(65535 * share); };
  const auto lamp = [](float share) { return static_cast<Uint8>(255 * share); };
  if (cue.low_rumble + cue.high_rumble > 0) {
    SDL_GameControllerRumble(pad, motor(cue.low_rumble), motor(cue.high_rumble),
                             static_cast<Uint32>(1000 * cue.duration));
  }
  if (cue.light != Vec3{})
    SDL_GameControllerSetLED(pad, lamp(cue.light.x), lamp(cue.light.y), lamp(cue.light.z));
}

}  // namespace hookline
