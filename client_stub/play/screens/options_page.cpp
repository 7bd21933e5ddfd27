#include "play/screens/options_page.hpp"

namespace hookline {

bool OptionsPage::frame() {
  if (shows_keys_) return keys_page(), true;
  Preferences& preferences = app_.preferences;
  const Canvas canvas = app_.page();
  Menu menu(canvas, cursor_, app_.presses());
  menu.open_panel("Options", 520, 130);
  const int step = menu.stepper("Volume", text(nearest_int(100 * preferences.volume), "%"));
  preferences.volume =
      clamp(static_cast<float>(nearest_int(10 * preferences.volume) + step) / 10, 0, 1);
  if (step != 0) app_.audio.play({.sound = "chime", .volume = 0.6F, .duration = 0.15F});
  menu.toggle("Full screen", preferences.is_full_screen);
  menu.toggle("Hints", preferences.shows_hints);
  if (menu.button("Teach me everything again")) {
    for (PlayerPreferences& player : preferences.players) player.coach = {};
    preferences.shows_hints = true;
  }
  if (menu.button("Controls")) shows_keys_ = true;
  const bool closes = menu.back_button();
  if (!app_.audio.problem().empty()) menu.note(app_.audio.problem());
  if (closes) app_.save_preferences();
  return !closes;
}

void OptionsPage::keys_page() {
  const bool was_waiting = rebinding_ != nullptr;
  if (const auto key = app_.controls.key_pressed();
      was_waiting && (key || app_.presses().goes_back)) {
    if (key && key != SDL_SCANCODE_ESCAPE) *rebinding_ = *key;
    rebinding_ = nullptr;
  }
  const Canvas canvas = app_.page();
  Menu menu(canvas, keys_cursor_, was_waiting ? Presses{} : app_.presses());
  menu.open_panel("Controls", 640, 16);
  menu.place(320, menu.y(), 640, 35);
  menu.choose("Keys of", text("Player ", half_ + 1), half_, kKeyboardPlayers);
  for (std::size_t control = 0; control < kControls.size(); ++control) {
    SDL_Scancode& key = app_.preferences.keys.at(half_)[control];
    const std::string value =
        text(key_name(key), "   (gamepad: ", kControls[control].on_gamepad, ")");
    if (menu.stepper(capitalised(std::string(kControls[control].name)),
                     rebinding_ == &key ? "Press a key" : value) != 0)
      rebinding_ = &key;
  }
  menu.note(
      "Playing alone, you can use both sets of keys. Quick chat is on 1 to 4, 7 to 0, or the right "
      "stick.",
      2);
  if (menu.back_button()) shows_keys_ = false;
}

}  // namespace hookline
