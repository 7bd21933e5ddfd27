#include "persistence/sql/deliveries.hpp"

#include <nlohmann/json.hpp>

#include "results/results_report.hpp"

namespace hookline {

void add_delivery(Database& database, const RaceRecord& race,
                  std::span<const Receipt::Change> ratings) {
  Json players = Json::array();
  for (std::size_t seat = 0; seat < race.seats.size(); ++seat) {
    Json player{{"seat", seat},
                {"key", race.seats[seat].key},
                {"standing", kStandings.at(static_cast<std::size_t>(race.seats[seat].standing))}};
    for (const Receipt::Change& change : ratings) {
      if (change.seat == seat)
        player.update({{"rating_before", change.before}, {"rating_after", change.after}});
    }
    players.push_back(std::move(player));
  }
  Json data = outcome_json(race.outcome);
  data.update({{"race", hash_text(race.id)},
               {"room", race.room},
               {"mode", race.mode},
               {"track", race.track},
               {"ending", kEndings.at(static_cast<std::size_t>(race.ending))},
               {"recording", race.recording},
               {"players", players}});
  database.run(
      "insert into deliveries values (?, ?, 0, ?) on conflict do nothing",
      {hash_text(race.id),
       json_line({{"type", "race.ended"}, {"timestamp", utc_text(race.ended)}, {"data", data}}),
       database.now()});
}

std::optional<Delivery> take_delivery(Database& database, double seconds) {
  const double now = database.now();
  for (const Row& row : database
                            .select({{"race"}, {"body"}, {"attempts", Column::kWhole}},
                                    "from deliveries where due <= ? order by due limit 4", {now})
                            .rows) {
    if (database.run("update deliveries set due = ?, attempts = attempts + 1 where race = ? and "
                     "attempts = ?",
                     {now + seconds, row[0], row[2]}) != 0) {
      return Delivery{text_in(row[0]), text_in(row[1]), whole_in(row[2]) + 1};
    }
  }
  return std::nullopt;
}

void put_off_delivery(Database& database, const std::string& race, double seconds) {
  database.run("update deliveries set due = ? where race = ?", {database.now() + seconds, race});
}

void remove_delivery(Database& database, const std::string& race) {
  database.run("delete from deliveries where race = ?", {race});
}

}  // namespace hookline
