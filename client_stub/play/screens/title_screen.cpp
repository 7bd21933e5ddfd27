#include <algorithm>

#include "base/named.hpp"
#include "client/local_network.hpp"
#include "output/formats.hpp"
#include "play/screens/options_page.hpp"
#include "play/screens/screens.hpp"
#include "recording/recording.hpp"
#include "results/results_report.hpp"

namespace hookline {
namespace {

class TitleScreen final : public Screen {
 public:
  explicit TitleScreen(App& app) : app_(app), options_(app) {}

  void frame() override {
    app_.draw_backdrop();
    const Page page = page_;
    if (page == nullptr) {
      if (!options_.frame()) turn_to(&TitleScreen::front_page);
      return;
    }
    if (std::exchange(shown_, page) != page) cursor_ = {};
    const Canvas canvas = app_.page();
    Menu menu(canvas, cursor_, app_.presses());
    try {
      (this->*page)(menu);
    } catch (const std::runtime_error& error) {
      problem_ = error.what();
    }
    if (!problem_.empty()) menu.note(capitalised(problem_), 2, kRed);
  }

 private:
  using Page = void (TitleScreen::*)(Menu&);

  void turn_to(Page page) {
    page_ = page;
    problem_.clear();
    list_page_ = 0;
  }

  void back_button(Menu& menu) {
    if (menu.back_button()) turn_to(&TitleScreen::front_page);
  }

  // A page has the one server that it came from.
  void browser_page(Menu& menu) {
    menu.open_panel("HOOKLINE", 620, 110);
    choose_players(menu);
    if (menu.main_button("Play"))
      app_.show(online_session(app_, app_.arguments.connect, Entry::kRooms));
    if (menu.button("Options")) turn_to(nullptr);
  }

  void front_page(Menu& menu) {
    constexpr const char* kFirstStage = "souk";
    if (kIsInBrowser) return browser_page(menu);
    menu.open_panel("HOOKLINE", 400, 130);
    const bool is_new = app_.preferences.players[0].coach.practised[Lesson::kSteer] == 0;
    if (is_new ? menu.main_button("Learn to play") : false) {
      app_.show(local_session(
          app_, {.track = kFirstStage, .cars = 1, .content = app_.arguments.local.content},
          Entry::kRace));
    }
    for (const bool hosts : {false, true}) {
      const char* words = hosts ? "Host a game" : "Play here";
      if (!(hosts || is_new ? menu.button(words) : menu.main_button(words))) continue;
      is_hosting_ = hosts;
      turn_to(&TitleScreen::local_page);
    }
    if (menu.button("Join a server")) turn_to(&TitleScreen::online_page);
    if (menu.button("Watch a replay")) {
      list_replays();
      turn_to(&TitleScreen::replay_page);
    }
    if (menu.button("Options")) turn_to(nullptr);
    if (menu.button("Quit")) app_.quit();
    menu.note(app_.controls.in_own_keys(0, "Up and down to move, {accept} to choose"));
  }

  void choose_players(Menu& menu) {
    std::size_t index = app_.controls.player_count() - 1;
    if (menu.choose("Players", text(index + 1), index, kMaxLocalPlayers))
      app_.controls.set_player_count(index + 1);
    std::vector<std::string> devices;
    for (std::size_t player = 0; player < app_.controls.player_count(); ++player) {
      if (menu.field(text("Name ", player + 1), app_.preferences.names[player], app_.keypad))
        app_.save_preferences();
      devices.push_back(text(player + 1, ": ", app_.controls.device_of(player)));
    }
    menu.note(names_of(devices));
  }

  void local_page(Menu& menu) {
    menu.open_panel(is_hosting_ ? "Host a game" : "Play here", 620, 110);
    if (is_hosting_) menu.note("Friends on your network will find it under \"Join a server\".");
    choose_players(menu);
    if (menu.main_button("Continue")) {
      LocalRules rules = app_.arguments.local;
      rules.takes_guests = is_hosting_;
      app_.show(local_session(app_, rules, Entry::kLobby));
    }
    back_button(menu);
  }

  void online_page(Menu& menu) {
    constexpr std::size_t kListed = 3;
    menu.open_panel("Join a server", 620, 16);
    choose_players(menu);
    const auto connect = [&](const std::string& address) {
      app_.save_preferences();
      app_.show(online_session(app_, address, Entry::kRooms));
    };
    const bool is_entered = menu.field("Address", app_.preferences.server, app_.keypad);
    if (menu.main_button("Connect") || is_entered) connect(app_.preferences.server);
    if (!network_) network_.emplace(app_.arguments.broadcast);
    const std::vector<LocalNetwork::Server>& servers = network_->look(app_.now);
    menu.note(servers.empty() ? "Looking for games on your network…" : "On your network:");
    const auto [first, end] = menu.pages(servers.size(), kListed, list_page_);
    for (const LocalNetwork::Server& server : std::span(servers).subspan(first, end - first)) {
      if (menu.button(text(server.name, " at ", server.address, ", ", server.players, " playing")))
        connect(server.address);
    }
    back_button(menu);
  }

  void list_replays() {
    std::error_code none_yet;
    replays_.clear();
    for (const auto& file :
         std::filesystem::directory_iterator(app_.local_data() / "recordings", none_yet)) {
      replays_.emplace_back(file.path(), "");
    }
    std::ranges::sort(replays_, std::greater{});
  }

  std::string title_of(const std::filesystem::path& file) const {
    try {
      const Recording recording(file);
      const std::string track = recording.track().name;
      const std::optional stage = find_named(app_.catalog.data().stages, track);
      std::string ending = "not finished";
      for (const Result& result :
           recording.outcome() ? recording.outcome()->results : std::vector<Result>{}) {
        if (result.seat == 0)
          ending = text(result.name, " ", ordinal(result.place), ", ", result_time_text(result));
      }
      const std::time_t started = recording.started();
      std::tm local{};
      std::array<char, 32> date{};
      std::strftime(date.data(), date.size(), "%d %b %H:%M", localtime_r(&started, &local));
      return text(date.data(), "  ", capitalised(recording.options().mode), ", ",
                  stage ? app_.catalog.data().stages[*stage].title : track, ": ", ending);
    } catch (const InputError&) {
      return file.filename().string() + " cannot be read";
    }
  }

  void replay_page(Menu& menu) {
    constexpr std::size_t kListed = 8;
    menu.open_panel("Watch a replay", 860, 30);
    if (replays_.empty()) menu.note("Races that you play here will be listed.");
    const auto [first, end] = menu.pages(replays_.size(), kListed, list_page_);
    for (auto& [file, title] : std::span(replays_).subspan(first, end - first)) {
      if (title.empty()) title = title_of(file);
      if (menu.button(title)) app_.show(replay_screen(app_, file));
    }
    if (menu.field("Another file", replay_file_, app_.keypad))
      app_.show(replay_screen(app_, replay_file_));
    back_button(menu);
  }

  App& app_;
  OptionsPage options_;
  Page page_ = &TitleScreen::front_page;  // null for the options
  Page shown_ = nullptr;
  Cursor cursor_;
  std::size_t list_page_ = 0;
  std::string problem_;
  bool is_hosting_ = false;
  std::optional<LocalNetwork> network_;
  std::vector<std::pair<std::filesystem::path, std::string>>
      replays_;  // each with its title, once shown
  std::string replay_file_;
};

}  // namespace

std::unique_ptr<Screen> title_screen(App& app) { return std::make_unique<TitleScreen>(app); }

}  // namespace hookline
