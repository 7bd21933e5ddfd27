#include "play/screens/session.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "play/widgets.hpp"

namespace hookline {
namespace {

ClientOptions options_for(App& app, Address server) {
  ClientOptions options{.server = server, .courses = app.courses};
  for (std::size_t player = 0; player < app.controls.player_count(); ++player) {
    options.credentials.players.push_back(
        {app.profile.player(player), app.preferences.names[player]});
  }
  return options;
}

std::vector<PublicKey> keys_of(const ClientOptions& options) {
  std::vector<PublicKey> keys;
  for (const LocalPlayer& player : options.credentials.players) {
    keys.push_back(player.identity.public_key());
  }
  return keys;
}

ClientOptions local_options(App& app, const LocalRules& rules) {
  ClientOptions options = options_for(app, {});
  options.connect = [network = app.local_server(rules)](std::uint32_t version) {
    return network.connect(version, Address::resolve("127.0.0.1", 0));
  };
  options.credentials.check_server = [](const PublicKey& /*key*/) {};  // it is this very process
  return options;
}

}  // namespace

std::unique_ptr<Screen> local_session(App& app, const LocalRules& rules, Entry entry) {
  return std::make_unique<Session>(app, local_options(app, rules), true, entry, nullptr);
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
  if (rules.mode.empty() && std::ranges::count(venue.modes, ghost->options().mode) != 0) {
    rules.mode = ghost->options().mode;
  }
  if (rules.laps == 0) rules.laps = ghost->options().laps;
  auto session =
      std::make_unique<Session>(app, local_options(app, rules), true, Entry::kRace, ghost);
  const Tuning& tuning = app.catalog.tuning();
  const std::vector offered = vehicles_for(
      tuning, tuning.modes[index_named(tuning.modes, venue.mode_for(rules.mode), "mode")]);
  if (std::ranges::count(offered, ghost->vehicle(), &VehicleSpec::name) != 0) {
    for (std::size_t player = 0; player < app.controls.player_count(); ++player) {
      session->client().choose(player, ghost->vehicle(), "");
    }
  }
  return session;
}

std::unique_ptr<Screen> online_session(App& app, const std::string& server, Entry entry,
                                       std::shared_ptr<const Ghost> ghost) {
  ClientOptions options = options_for(app, Address::parse(server));
  options.credentials.check_server = [&app, server](const PublicKey& key) {
    app.profile.check_server(server, key);
  };
  return std::make_unique<Session>(app, std::move(options), false, entry, std::move(ghost));
}

Session::Session(App& app, ClientOptions options, bool is_local, Entry entry,
                 std::shared_ptr<const Ghost> ghost)
    : keys_(keys_of(options)),
      client_(std::move(options), seconds_now()),
      is_local_(is_local),
      entry_(entry),
      ghost_(std::move(ghost)) {
  new_room_.name = is_local ? "Local race" : "My room";
  if (is_local) new_room_.cars = app.arguments.local.cars;
  if (entry != Entry::kRooms) client_.join({});
  if (entry == Entry::kRace) client_.set_ready(true);
}

Session::Page Session::page() const {
  if (result_) return Page::kResults;
  if (client_.status() == Client::Status::kClosed) return Page::kClosed;
  if (client_.race() != nullptr && !client_.race()->is_over()) return Page::kRace;
  if (client_.status() != Client::Status::kOnline) return Page::kConnecting;
  if (client_.room() != nullptr) return Page::kLobby;
  if (entry_ != Entry::kRooms && problem_.empty()) return Page::kConnecting;
  return is_local_ || is_opening_room_ ? Page::kNewRoom : Page::kRooms;
}

void Session::frame(App& app) {
  client_.update(app.now);
  read_inbox();
  RaceView* race = client_.race();
  if (race != nullptr) drive_cars(app, *race);
  client_.flush();

  const Page current = page();
  if (race != nullptr && (current == Page::kRace || current == Page::kResults)) {
    draw_race(app, *race);
  } else {
    app.draw_backdrop();
  }
  switch (current) {
    case Page::kConnecting:
    case Page::kClosed: return status_panel(app);
    case Page::kRooms: return rooms_panel(app);
    case Page::kNewRoom: return new_room_panel(app);
    case Page::kLobby: return lobby_panel(app);
    case Page::kRace: return is_reconnecting() ? status_panel(app) : pause_panel(app);
    case Page::kResults: return results_panel(app);
  }
}

void Session::read_inbox() {
  Inbox& inbox = client_.inbox();
  for (; !inbox.refusals.empty(); inbox.refusals.pop_front()) {
    problem_ = inbox.refusals.front().text;
  }
  for (; !inbox.results.empty(); inbox.results.pop_front()) result_ = inbox.results.front();
  if (client_.race() != nullptr && !client_.race()->is_over()) result_.reset();
}

void Session::leave(App& app) {
  client_.leave_room();
  client_.flush();
  app.show(main_menu());
}

void Session::show_problem() const {
  if (!problem_.empty()) label(capitalised(printable(problem_)) + ".", kRed);
}

void Session::status_panel(App& app) {
  const bool is_closed = client_.status() == Client::Status::kClosed;
  const Panel panel(
      is_closed ? "Not connected" : (is_reconnecting() ? "Reconnecting..." : "Connecting..."), 28);
  if (is_closed) label(capitalised(printable(client_.ending().words)) + ".");
  if (is_reconnecting()) {
    label("The connection was lost. If you were racing, a bot drives until you are back.");
  }
  // In a race, the players' fingers are still on the buttons.
  if (is_reconnecting()) note("Press Escape or B to give up.");
  if ((!is_reconnecting() && main_button(is_closed ? "Back" : "Cancel")) || wants_back()) {
    leave(app);
  }
}

}  // namespace hookline
