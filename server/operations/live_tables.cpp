#include "operations/live_tables.hpp"

#include <nlohmann/json.hpp>

namespace hookline {
namespace {

template <class Value>
Cell cell_of(const std::optional<Value>& value) {
  return value ? Cell(*value) : Cell();
}

}  // namespace

Table rooms_table(const Overview& overview) {
  Table table{{"room", "mode", "track", "state", "time_s", "players", "spectators", "entry"}};
  for (const RoomOverview& room : overview.rooms) {
    table.rows.push_back({room.name, room.mode, room.track, room.state, cell_of(room.seconds),
                          room.players, room.spectators, room.has_password ? "password" : "open"});
    if (!room.server.empty()) table.rows.back().emplace_back(room.server);
  }
  if (!overview.rooms.empty() && !overview.rooms.front().server.empty())
    table.columns.emplace_back("server");
  return table;
}

Table players_table(const Overview& overview, bool with_addresses) {
  Table table{{"room", "name", "place", "lap", "key"}};
  if (with_addresses) table.columns.emplace_back("address");
  for (const PlayerOverview& player : overview.players) {
    table.rows.push_back({cell_of(player.room), player.name, cell_of(player.place),
                          cell_of(player.lap), hex_of(player.key)});
    if (with_addresses) table.rows.back().emplace_back(player.address.host_text());
  }
  return table;
}

Json live_json(const Overview& overview, bool with_addresses) {
  return {{"rooms", table_json(rooms_table(overview))},
          {"players", table_json(players_table(overview, with_addresses))}};
}

}  // namespace hookline
