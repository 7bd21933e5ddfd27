#include "network.hpp"

#include <enet/enet.h>

#include "persistence/data_folder.hpp"
#include "persistence/sql/boards.hpp"
#include "recording/playback.hpp"
#include "server/server.hpp"
#include "support/shapes.hpp"

namespace hookline::test {

Network::Network() : courses_(std::make_shared<CourseCache>(Catalog())) {
  settings.bind = "127.0.0.1";
  settings.port = 0;
  settings.data = scratch.path("data");
  settings.resume = false;
  settings.laps = 1;
  settings.seed = 1;
  settings.threads = 1;
  run(0);
}

Network::~Network() = default;

void Network::use_small_oval() { settings.track = scratch.write("oval.csv", csv_of(small_oval())); }

void Network::start() {
  server_ = std::make_unique<Server>(
      settings, Log(), [this](const RaceReport& report) { reports.push_back(report); },
      memory_ ? memory_->listen() : nullptr);
  address_ = server_->address();
}

void Network::stop() {
  server_->stop_races(now);
  server_->settle();
}

void Network::crash() {
  settings.port = address_.port;
  server_.reset();
}

ClientOptions Network::options_for(const std::vector<std::string>& names) const {
  ClientOptions options{.server = address(), .courses = courses_, .connect_time = 60};
  for (const std::string& name : names) {
    options.credentials.players.push_back({Identity::generate(), name});
  }
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  if (memory_) {
    options.connect = [network = *memory_, from = Address::resolve(source, 1)](std::uint32_t code) {
      return network.connect(code, from);
    };
  }
  return options;
}

Bot& Network::add(ClientOptions options, std::optional<Impairment> link) {
  return bots.emplace_back(std::move(options), link, bots.size(), now);
}

Client& Network::enter(const std::vector<std::string>& names, const fb::JoinRoomT& request) {
  Client& client = add(options_for(names)).client();
  client.join(request);
  run_until(5, [&] {
    return client.room() != nullptr || !client.inbox().refusals.empty() ||
           client.status() == Client::Status::kClosed;
  });
  return client;
}

void Network::start_with_bots(std::size_t count, std::optional<Impairment> link) {
  settings.min_players = static_cast<int>(count);
  start();
  for (std::size_t i = 1; i <= count; ++i) {
    Client& client = add(options_for({text("Player ", i)}), link).client();
    client.join({});
    client.set_ready(true);
  }
}

void Network::remove(const Client& client) {
  bots.remove_if([&](Bot& bot) { return &bot.client() == &client; });
}

std::vector<std::string> column_of(const Table& table, const std::string& column) {
  const std::size_t index = std::ranges::find(table.columns, column) - table.columns.begin();
  std::vector<std::string> cells;
  cells.reserve(table.rows.size());
  for (const Row& row : table.rows) cells.push_back(shown(row.at(index), column));
  return cells;
}

std::string Network::stored(const std::string& player, const std::string& column) const {
  Database database(DataFolder{settings.data}.database(""));
  return column_of(history(database, {.player = player}), column).at(0);
}

void Network::run(double seconds) {
  run_until(seconds, [] { return false; });
}

bool Network::run_until(double seconds, const std::function<bool()>& condition) {
  const double end = now + seconds;
  for (enet_time_set(static_cast<enet_uint32>(now * 1000)); !condition();) {
    if (now >= end) return false;
    now += step;
    enet_time_set(static_cast<enet_uint32>(now * 1000));
    if (server_ && !is_server_stopped) server_->update(now);
    if (server_ && waits_for_storage) server_->settle();
    for (Bot& bot : bots) bot.update(now);
    if (each_step) each_step();
  }
  return true;
}

bool Network::finish_race(double seconds) {
  const std::size_t before = reports.size();
  return run_until(seconds, [&] {
    return reports.size() > before && std::ranges::all_of(bots, [&](Bot& bot) {
             const auto& results = bot.client().inbox().results;
             return !results.empty() && results.back().end.race == reports.back().id;
           });
  });
}

std::vector<RaceState> every_state_of(const RaceReport& report) {
  const Recording recording(report.recording);
  Resimulation race(recording);
  std::vector states{race.state()};
  while (race.state().clock.tick < recording.ticks()) {
    race.step();
    states.push_back(race.state());
  }
  return states;
}

fb::JoinRoomT room_request(const std::string& name, fb::Opening opening) {
  fb::JoinRoomT request;
  request.name = name;
  request.opening = opening;
  request.rules = std::make_unique<fb::RoomRulesT>();
  return request;
}

}  // namespace hookline::test
