#include "persistence/fleet/listings.hpp"

#include "base/error.hpp"
#include "net/look_alikes.hpp"
#include "persistence/fleet/journals.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

std::vector<Whereabouts> rooms_where(Database& database, const char* condition, const Row& values) {
  std::vector<Whereabouts> rooms;
  for (const Row& row :
       database
           .select({{"server"}, {"name"}, {"race"}}, text("from rooms where ", condition), values)
           .rows) {
    rooms.push_back({text_in(row[0]), text_in(row[1]), race_in(row[2])});
  }
  return rooms;
}

}  // namespace

void write_server(Database& database, const FleetServer& server, double now) {
  database.run(
      "insert into servers values (?, ?, ?, ?, ?, ?, ?, ?) on conflict (id) do update set "
      "players = excluded.players, is_open = excluded.is_open, has_left = excluded.has_left, seen "
      "= excluded.seen",
      {server.id, server.fleet, server.place.address, server.place.web, server.players,
       server.is_open ? 1 : 0, server.has_left ? 1 : 0, now});
}

std::vector<FleetServer> fleet_servers(Database& database, double now) {
  std::vector<FleetServer> servers;
  for (const Row& row : database
                            .select({{"id"},
                                     {"fleet"},
                                     {"address"},
                                     {"web"},
                                     {"players", Column::kWhole},
                                     {"is_open", Column::kWhole},
                                     {"has_left", Column::kWhole},
                                     {"seen", Column::kReal}},
                                    "from servers order by id")
                            .rows) {
    servers.push_back({text_in(row[0]),
                       text_in(row[1]),
                       {text_in(row[2]), text_in(row[3])},
                       whole_in(row[4]),
                       whole_in(row[5]) != 0,
                       whole_in(row[6]) != 0,
                       now - real_in(row[7])});
  }
  return servers;
}

void write_listing(Database& database, const FleetServer& server, const RoomListing& room) {
  const Cell race = room.race == 0 ? Cell() : Cell(hash_text(room.race));
  database.run(
      "insert into rooms values (?, ?, ?, ?, ?, ?, bytes(?), ?, ?, ?, ?, ?, ?, ?, ?, ?) on "
      "conflict (fleet, id) do update set "
      "name = excluded.name, race = excluded.race, ticket = excluded.ticket, mode = excluded.mode, "
      "track = excluded.track, "
      "players = excluded.players, spectators = excluded.spectators, max_players = "
      "excluded.max_players, "
      "has_password = excluded.has_password, is_public = excluded.is_public, skill = "
      "excluded.skill, "
      "starts_at = excluded.starts_at where rooms.server = excluded.server",
      {server.fleet, comparable_name(room.name), look_of(room.name), room.name, server.id, race,
       bytes_cell(room.ticket), room.mode, room.track, room.players, room.spectators,
       room.max_players, room.has_password ? 1 : 0, room.is_public ? 1 : 0, room.skill,
       room.starts_at});
  if (room.race == 0) return;
  database.run("delete from seats where race = ?", {race});
  std::vector<Row> seats;
  for (const std::string& key : room.seated) seats.push_back({race, key});
  database.run_for_rows("insert into seats values", "(?, ?)", "", seats);
}

void remove_listing(Database& database, const FleetServer& server, const std::string& name) {
  database.run("delete from rooms where fleet = ? and id = ? and server = ?",
               {server.fleet, comparable_name(name), server.id});
}

std::vector<Whereabouts> rooms_of(Database& database, const std::string& server) {
  return rooms_where(database, "server = ?", {server});
}

Bytes ticket_of_room(Database& database, const FleetServer& server, const std::string& name) {
  const Table found = database.select(
      {{"ticket", Column::kBytes}}, "from rooms where server = ? and name = ?", {server.id, name});
  return found.rows.empty() ? Bytes{} : bytes_in(found.rows[0][0]);
}

std::vector<RoomListing> rooms_of_others(Database& database, const FleetServer& server,
                                         bool only_gatherings) {
  constexpr auto kWhole = Column::kWhole;
  const Table table =
      database.select({{"name"},
                       {"mode"},
                       {"track"},
                       {"r.players", kWhole},
                       {"spectators", kWhole},
                       {"max_players", kWhole},
                       {"has_password", kWhole},
                       {"is_public", kWhole},
                       {"race"},
                       {"skill", Column::kReal},
                       {"starts_at", kWhole},
                       {"address"},
                       {"web"}},
                      text("from rooms r join servers s on s.id = r.server where r.fleet = ? and "
                           "server <> ? and has_left = 0 and seen > ? "
                           "and r.players + spectators > 0 ",
                           only_gatherings ? "and starts_at > 0 and is_open = 1 order by starts_at"
                                           : "order by has_password, case when race is null then 0 "
                                             "else 1 end, r.players desc, name",
                           " limit 400"),
                      {server.fleet, server.id, database.now() - kLeaseSeconds});
  std::vector<RoomListing> rooms;
  for (const Row& row : table.rows) {
    rooms.push_back({text_in(row[0]),
                     text_in(row[1]),
                     text_in(row[2]),
                     whole_in(row[3]),
                     whole_in(row[4]),
                     whole_in(row[5]),
                     whole_in(row[6]) != 0,
                     whole_in(row[7]) != 0,
                     race_in(row[8]),
                     real_in(row[9]),
                     whole_in(row[10]),
                     {},
                     {},
                     {text_in(row[11]), text_in(row[12])}});
  }
  return rooms;
}

std::optional<Whereabouts> find_room(Database& database, const FleetServer& server,
                                     const std::string& name, bool claims_name) {
  const Row names{server.fleet, comparable_name(name), look_of(name)};
  const auto look_up = [&] {
    return rooms_where(database, "fleet = ? and (id = ? or look = ?) order by id limit 1", names);
  };
  std::vector found = look_up();
  if (found.empty() && claims_name &&
      database.run("insert into rooms (fleet, id, look, name, server) values (?, ?, ?, ?, ?) on "
                   "conflict do nothing",
                   {names[0], names[1], names[2], name, server.id}) == 0) {
    found = look_up();
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Whereabouts> find_seat(Database& database, const FleetServer& server,
                                     std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    for (const Row& row : database
                              .select({{"j.server"}, {"j.race"}},
                                      "from seats join journals j on j.race = seats.race join "
                                      "servers s on s.id = j.server "
                                      "where player = ? and state = 'running' and course is not "
                                      "null and fleet = ? order by recording desc limit 1",
                                      {key, server.fleet})
                              .rows) {
      return Whereabouts{text_in(row[0]), "", race_in(row[1])};
    }
  }
  return std::nullopt;
}

}  // namespace hookline
