#include <SDL_keyboard.h>

#include <algorithm>

#include "play/screens/screens.hpp"
#include "play/widgets.hpp"

namespace hookline {
namespace {

class MainMenu final : public Screen {
 public:
  void frame(App& app) override {
    app.draw_backdrop();
    try {
      (this->*page_)(app);
    } catch (const std::runtime_error& error) {
      problem_ = error.what();
    }
  }

 private:
  using Page = void (MainMenu::*)(App&);

  void turn_to(Page page) {
    page_ = page;
    problem_.clear();
  }

  void show_problem() const {
    if (!problem_.empty()) label(printable(problem_), kRed);
  }

  void back_button(App& app, int columns = 1) {
    if (button("Back", columns, columns - 1) || wants_back()) {
      turn_to(&MainMenu::title_page);
      app.preferences.save();
    }
    show_problem();
  }

  void title_page(App& app) {
    const Panel panel("HOOKLINE", 19);
    if (main_button("Play here")) turn_to(&MainMenu::local_page);
    if (button("Join a server")) turn_to(&MainMenu::online_page);
    if (button("Watch a replay")) {
      list_replays(app);
      turn_to(&MainMenu::replay_page);
    }
    if (button("Controls")) turn_to(&MainMenu::controls_page);
    if (button("Quit")) app.quit();
    if (!app.audio.problem().empty()) note(app.audio.problem());
    show_problem();
  }

  static void choose_players(App& app) {
    std::size_t index = app.controls.player_count() - 1;
    if (choose("Players", text(index + 1), index, kMaxLocalPlayers)) {
      app.controls.set_player_count(index + 1);
    }
    for (std::size_t player = 0; player < app.controls.player_count(); ++player) {
      text_field(text("Name ", player + 1).c_str(), app.preferences.names[player]);
      note(app.controls.device_of(player));
    }
  }

  void local_page(App& app) {
    const Panel panel("Play here", 28);
    choose_players(app);
    if (stepper("Stages", opens_all_stages_ ? "All open" : "Unlock in order") != 0) {
      opens_all_stages_ = !opens_all_stages_;
    }
    if (main_button("Continue", 2)) {
      LocalRules rules = app.arguments.local;
      rules.open_all_stages = opens_all_stages_;
      app.preferences.save();
      app.show(local_session(app, rules, Entry::kRooms));
    }
    back_button(app, 2);
  }

  void online_page(App& app) {
    const Panel panel("Join a server", 28);
    choose_players(app);
    const bool is_entered = text_field("Address", app.preferences.server);
    if (main_button("Connect", 2) || is_entered) {
      app.preferences.save();
      app.show(online_session(app, app.preferences.server, Entry::kRooms));
    }
    back_button(app, 2);
  }

  void list_replays(const App& app) {
    constexpr std::size_t kListed = 8;
    std::error_code none_yet;
    replays_ = {std::filesystem::directory_iterator(app.local_data() / "recordings", none_yet), {}};
    std::ranges::sort(replays_, std::greater{});
    replays_.resize(std::min(replays_.size(), kListed));
  }

  void replay_page(App& app) {
    const Panel panel("Watch a replay", 32);
    note(replays_.empty() ? "Races that you play here will be listed." : "Your latest races here:");
    for (const std::filesystem::path& file : replays_) {
      if (button(replay_title(file).c_str())) app.show(replay_screen(app, file));
    }
    const bool is_entered = text_field("Other file", replay_file_);
    if (button("Open it", 2) || is_entered) app.show(replay_screen(app, replay_file_));
    back_button(app, 2);
  }

  // Recordings are named 20270101-120000-<id>.
  static std::string replay_title(const std::filesystem::path& file) {
    std::string name = file.stem().string();
    if (name.size() < 16 || name[8] != '-' || name[15] != '-') return name;
    return text(name.substr(0, 4), "-", name.substr(4, 2), "-", name.substr(6, 2), " at ",
                name.substr(9, 2), ":", name.substr(11, 2), " UTC##", name);
  }

  void controls_page(App& app) {
    const Panel panel("Controls", 38);
    const bool was_waiting = rebinding_ != nullptr;
    if (const auto key = app.controls.key_pressed(); was_waiting && (key || wants_back())) {
      if (key && key != SDL_SCANCODE_ESCAPE) *rebinding_ = *key;
      rebinding_ = nullptr;
    }
    if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingStretchSame)) {
      for (const char* heading : {"", "Player 1", "Player 2", "Gamepad"}) {
        ImGui::TableNextColumn();
        note(heading);
      }
      for (std::size_t control = 0; control < kControls.size(); ++control) {
        control_row(app, control, was_waiting);
      }
      ImGui::EndTable();
    }
    note("Playing alone, you can use both sets of keys. F11 fills the screen.");
    if (!was_waiting) back_button(app);
  }

  void control_row(App& app, std::size_t control, bool is_waiting) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    label(capitalised(std::string(kControls[control].name)));
    for (auto& keys : app.preferences.keys) {
      ImGui::TableNextColumn();
      ImGui::PushID(&keys[control]);
      const std::string name =
          rebinding_ == &keys[control] ? "Press a key" : SDL_GetScancodeName(keys[control]);
      if (button((name + " ###key").c_str()) && !is_waiting) rebinding_ = &keys[control];
      ImGui::PopID();
    }
    ImGui::TableNextColumn();
    note(std::string(kControls[control].on_gamepad));
  }

  Page page_ = &MainMenu::title_page;
  std::string problem_;
  bool opens_all_stages_ = false;
  std::vector<std::filesystem::path> replays_;
  std::string replay_file_;
  SDL_Scancode* rebinding_ = nullptr;
};

}  // namespace

std::unique_ptr<Screen> main_menu() { return std::make_unique<MainMenu>(); }

}  // namespace hookline
