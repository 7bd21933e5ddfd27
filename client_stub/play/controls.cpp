#include "play/controls.hpp"

#include <SDL.h>
#include <imgui.h>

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

}  // namespace

bool Controls::is_down(SDL_Scancode key) { return SDL_GetKeyboardState(nullptr)[key] != 0; }

void Controls::handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
    note_tap(*(next_key_ = event.key.keysym.scancode));
  }
  if (event.type == SDL_CONTROLLERBUTTONDOWN) {
    next_button_ = static_cast<SDL_GameControllerButton>(event.cbutton.button);
  }
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    Pad pad{{SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose}};
    if (pad.device && std::ranges::count(pads_, pad.device, &Pad::device) == 0) {
      pads_.push_back(std::move(pad));
    }
  }
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    std::erase_if(pads_, [](const Pad& pad) {
      return SDL_GameControllerGetAttached(pad.device.get()) == SDL_FALSE;
    });
  }
  hand_out_pads();
}

void Controls::note_tap(SDL_Scancode key) {
  for (std::size_t half = 0; half < kKeyboardPlayers; ++half) {
    for (std::size_t control = 0; control < kControls.size(); ++control) {
      if (preferences_.keys[half][control] == key) {
        taps_[player_count_ == 1 ? 0 : half] |= kControls[control].buttons;
      }
    }
  }
}

void Controls::hand_out_pads() {
  for (const std::size_t player : {2, 3, 1, 0}) {
    const auto spare = std::ranges::find(pads_, std::optional<std::size_t>(), &Pad::player);
    if (player < player_count_ && pad_of(player) == nullptr && spare != pads_.end()) {
      spare->player = player;
    }
  }
}

void Controls::set_player_count(std::size_t count) {
  player_count_ = count;
  for (Pad& pad : pads_) pad.player.reset();
  hand_out_pads();
}

SDL_GameController* Controls::pad_of(std::size_t player) const {
  const auto pad = std::ranges::find(pads_, std::optional(player), &Pad::player);
  return pad == pads_.end() ? nullptr : pad->device.get();
}

std::string Controls::device_of(std::size_t player) const {
  if (pad_of(player) != nullptr) return "Gamepad";
  if (player >= kKeyboardPlayers) return "Plug in a gamepad";
  std::string keys = "Keys";
  for (const std::size_t control : {0, 2, 1, 3}) {
    keys += text(" ", SDL_GetScancodeName(preferences_.keys[player][control]));
  }
  return keys;
}

float Controls::any_axis(SDL_GameControllerAxis axis) const {
  float total = 0;
  for (const Pad& pad : pads_) total += axis_of(pad.device.get(), axis);
  return clamp_size(total, 1);
}

void Controls::update() {
  key_pressed_ = std::exchange(next_key_, std::nullopt);
  button_pressed_ = std::exchange(next_button_, std::nullopt);
  feed_menus();
}

void Controls::feed_menus() const {
  ImGuiIO& io = ImGui::GetIO();
  const auto feed = [&](int input, SDL_GameControllerButton button, bool other = false) {
    const bool is_held = std::ranges::any_of(pads_, [&](const Pad& pad) {
      return SDL_GameControllerGetButton(pad.device.get(), button) != 0;
    });
    io.NavInputs[input] = is_held || button_pressed_ == button || other ? 1 : 0;
  };
  const float x = any_axis(SDL_CONTROLLER_AXIS_LEFTX);
  const float y = any_axis(SDL_CONTROLLER_AXIS_LEFTY);
  feed(ImGuiNavInput_Activate, SDL_CONTROLLER_BUTTON_A,
       !io.WantTextInput && key_pressed_ == SDL_SCANCODE_RETURN);
  feed(ImGuiNavInput_Cancel, SDL_CONTROLLER_BUTTON_B, key_pressed_ == SDL_SCANCODE_ESCAPE);
  feed(ImGuiNavInput_DpadLeft, SDL_CONTROLLER_BUTTON_DPAD_LEFT, x < -0.6F);
  feed(ImGuiNavInput_DpadRight, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, x > 0.6F);
  feed(ImGuiNavInput_DpadUp, SDL_CONTROLLER_BUTTON_DPAD_UP, y < -0.6F);
  feed(ImGuiNavInput_DpadDown, SDL_CONTROLLER_BUTTON_DPAD_DOWN, y > 0.6F);
}

Input Controls::read(std::size_t player) {
  constexpr float kKeySteeringRate = 8;  // full locks per second, so that a tap steers a little
  SDL_GameController* pad = pad_of(player);
  Input input{.buttons = std::exchange(taps_.at(player), 0)};
  std::array<float, kControls.size()> held{};
  for (std::size_t control = 0; control < kControls.size(); ++control) {
    bool is_held =
        pad != nullptr && SDL_GameControllerGetButton(pad, kControls[control].pad_button) != 0;
    for (std::size_t half = 0; half < kKeyboardPlayers; ++half) {
      is_held = is_held || (uses_keys(player, half) && is_down(preferences_.keys[half][control]));
    }
    held[control] = is_held ? 1 : 0;
    if (is_held) input.buttons |= kControls[control].buttons;
  }
  float& steering = key_steering_.at(player);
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
  if (cue.light != Vec3{}) {
    SDL_GameControllerSetLED(pad, lamp(cue.light.x), lamp(cue.light.y), lamp(cue.light.z));
  }
}

}  // namespace hookline
