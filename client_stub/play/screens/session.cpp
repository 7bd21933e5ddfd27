#include "play/screens/session.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "client/server_address.hpp"

namespace hookline {
namespace {

ClientOptions options_for(App& app) {
  ClientOptions options{.courses = app.courses, .art = app.art};
  for (std::size_t player = 0; player < app.controls.player_count(); ++player) {
    options.credentials.players.push_back(
        {app.profile.player(player), app.preferences.names[player]});
  }
  return options;
}

std::unique_ptr<Session> session_here(App& app, const LocalRules& rules, Entry entry) {
  ClientOptions options = options_for(app);
  auto server = std::make_unique<LocalServer>(app.local_data(), rules, options);
  std::string address = server->address();
  return std::make_unique<Session>(app, std::move(options), std::move(server), std::move(address),
                                   entry);
}

}  // namespace

std::unique_ptr<Screen> local_session(App& app, const LocalRules& rules, Entry entry) {
  return session_here(app, rules, entry);
}

std::unique_ptr<Screen> ghost_session(App& app, LocalRules rules,
                                      const std::shared_ptr<const Ghost>& ghost) {
  if (rules.track.empty()) {
    rules.track = ghost->track_name();
    if (!find_named(app.catalog.data().stages, rules.track)) {
      refuse("the ghost drove ", in_quotes(rules.track),
             ", which is not a stage here; give its file with --ghost FILE --track TRACK");
    }
  }
  const Venue venue = app.catalog.venue(rules.track);
  ghost->check_fits(venue.course->track);
  if (rules.mode.empty() && std::ranges::count(venue.modes, ghost->options().mode) != 0)
    rules.mode = ghost->options().mode;
  if (rules.laps == 0) rules.laps = ghost->options().laps;
  std::unique_ptr session = session_here(app, rules, Entry::kRace);
  session->visit().ghost = ghost;
  session->lobby().prefer(ghost->vehicle(), ghost->ability());
  return session;
}

std::unique_ptr<Screen> online_session(App& app, const std::string& server, Entry entry,
                                       std::shared_ptr<const Ghost> ghost) {
  ClientOptions options = options_for(app);
  set_server(options, server);
  options.credentials.check_server = [&app, server](const PublicKey& key) {
    // A page comes from the server that it would check.
    if (!kIsInBrowser) app.profile.check_server(server, key);
  };
  auto session = std::make_unique<Session>(app, std::move(options), nullptr, server, entry);
  session->visit().ghost = std::move(ghost);
  return session;
}

Session::Session(App& app, ClientOptions options, std::unique_ptr<LocalServer> server,
                 std::string address, Entry entry)
    : visit_(app, std::move(options), std::move(server), std::move(address)), entry_(entry) {
  fb::JoinRoomT request;
  request.name = app.arguments.room;
  request.spectate = app.arguments.watches;
  if (entry != Entry::kRooms) client().join(visit_.server ? fb::JoinRoomT{} : request);
  if (entry == Entry::kRace) lobby_.make_ready();
}

bool Session::is_racing() const {
  const RaceView* race = visit_.client.race();
  return race != nullptr && !race->is_over() && race->start().race != race_left_;
}

Session::Page Session::page() const {
  const Client& client = visit_.client;
  if (results_) return Page::kResults;
  if (client.status() == Client::Status::kClosed) return Page::kClosed;
  if (is_racing()) return Page::kRace;
  if (client.status() != Client::Status::kOnline) return Page::kConnecting;
  if (client.room() != nullptr) return Page::kLobby;
  return entry_ == Entry::kRooms ? Page::kRooms : Page::kConnecting;
}

void Session::take_results() {
  for (RaceResult& result : std::exchange(client().inbox().results, {})) {
    if (result.end.race != race_left_) results_.emplace(visit_, std::move(result), level_);
    visit_.app.save_preferences();
  }
  if (!is_racing()) return;
  results_.reset();
  if (client().race()->latest().clock.tick <= client().race()->setup().go_tick || level_ == 0)
    level_ = visit_.level();
}

void Session::frame() {
  visit_.update();
  if (client().room() == nullptr && !visit_.problem().empty()) entry_ = Entry::kRooms;
  take_results();
  lobby_.update(is_racing());
  if (is_racing()) race_.drive();
  const Page current = page();
  if (client().race() != nullptr && (current == Page::kRace || current == Page::kResults)) {
    race_.draw();
  } else {
    visit_.app.draw_backdrop();
  }
  if (current == Page::kRooms) {
    rooms_.frame();
  } else if (current == Page::kResults) {
    if (!results_->frame()) results_.reset();
  } else if (client().status() != Client::Status::kOnline || current == Page::kConnecting) {
    status_panel();
  } else if (current == Page::kRace) {
    if (!race_.menu()) leave_race();
  } else if (!lobby_.frame()) {
    entry_ = Entry::kRooms;
    visit_.server ? visit_.end() : client().leave_room();
  }
  client().flush();
}

// On a server of one's own, the only room to go to is the same one.
void Session::leave_race() {
  race_left_ = client().race()->start().race;
  client().leave_room();
  entry_ = visit_.server ? Entry::kLobby : Entry::kRooms;
  if (visit_.server) client().join({});
}

void Session::status_panel() {
  const bool is_closed = client().status() == Client::Status::kClosed;
  const bool is_reconnecting = client().status() == Client::Status::kReconnecting;
  const Canvas canvas = visit_.app.page();
  Presses presses = visit_.app.presses();
  // In a race, the players' fingers are still on the buttons.
  if (is_reconnecting) presses = {.goes_back = presses.opens_menu};
  Menu menu(canvas, cursor_, presses);
  const bool is_moving = client().ending().reason == fb::Reason::Elsewhere;
  const char* doing =
      is_moving ? "Changing servers…" : (is_reconnecting ? "Reconnecting…" : "Connecting…");
  menu.open_panel(is_closed ? "Not connected" : doing, 560, 220);
  if (is_closed) menu.note(capitalised(client().ending().words) + ".", 4, kWhite);
  if (is_reconnecting && !is_moving)
    menu.note("The connection was lost. If you were racing, a bot drives until you are back.", 2,
              kWhite);
  if (menu.back_button(is_closed ? "Back" : visit_.app.controls.in_own_keys(0, "Give up {menu}")))
    visit_.end();
}

}  // namespace hookline
