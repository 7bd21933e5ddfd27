#include "persistence/sql/corrections.hpp"

#include <cmath>
#include <ctime>

#include "base/error.hpp"
#include "net/look_alikes.hpp"
#include "persistence/journal.hpp"
#include "persistence/ratings.hpp"
#include "persistence/sql/boards.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

std::string race_named(Database& database, std::string given) {
  if (const std::optional race = race_in_name(given)) given = hash_text(*race);
  const bool is_id =
      given.size() >= 8 && given.find_first_not_of("0123456789abcdef") == std::string::npos;
  const std::vector ids = database.texts("id", "from races where id >= ? and id < ? limit 2",
                                         {given, is_id ? text(given, "g") : given});
  if (ids.size() != 1)
    refuse(ids.empty() ? "no stored race" : "more than one race", " has the id ", in_quotes(given));
  return ids.front();
}

// A name need only be the only one in that race.
std::vector<std::string> players_in(Database& database, const std::string& race,
                                    const std::string& who) {
  std::vector<std::string> by_key;
  std::vector<std::string> by_name;
  for (const Row& row :
       database
           .select({{"player"}, {"name"}}, "from results where race = ? order by player", {race})
           .rows) {
    const std::string key = text_in(row[0]);
    if (who.empty() || (who.size() >= 8 && key.starts_with(who))) by_key.push_back(key);
    if (are_alike(text_in(row[1]), who)) by_name.push_back(key);
  }
  if (by_key.empty() && by_name.empty()) refuse(in_quotes(who), " was not in race ", race);
  return by_key.empty() ? by_name : by_key;
}

// Returns how many bests it held.
std::size_t strike_bests(Database& database, const std::string& race, const std::string& player) {
  database.run("update results set sets_lap = 0, sets_stars = 0 where race = ? and player = ?",
               {race, player});
  const Table bests =
      database.select({{"player"}, {"mode"}, {"track"}, {"course"}, {"driver"}, {"kind"}},
                      "from bests where race = ? and player = ?", {race, player});
  database.run("delete from bests where race = ? and player = ?", {race, player});
  for (Row best : bests.rows) {
    const bool is_lap = text_in(best.back()) == "lap";
    const char* value = is_lap ? "best_lap_s" : "stars";
    best.pop_back();
    database.run(text("insert into bests select player, mode, track, course, ",
                      is_lap ? "'lap', " : "'stars', ", value,
                      ", race, driver from results join races on races.id = results.race "
                      "where player = ? and mode = ? and track = ? and course = ? and driver = ? "
                      "and standing = 'drove' and ",
                      value,
                      is_lap ? " > 0 and sets_lap = 1 order by best_lap_s"
                             : " > 0 and sets_stars = 1 order by stars desc",
                      ", number limit 1"),
                 best);
  }
  return bests.rows.size();
}

// Takes out what the race added to the mean and to the precision. That is exact for a player's
// latest race, and otherwise leaves what later races added as it was. A rating that has started
// again since, or that of another season, holds nothing of it.
void take_back_rating(Database& database, const std::string& race, const std::string& player) {
  const Table found = database.select(
      {{"mode", Column::kText, "r.mode"},
       {"mean", Column::kReal, "mean - coalesce(mean_change, rating_after - rating_before)"},
       {"precision", Column::kReal, "1 / (deviation * deviation) - coalesce(precision_change, 0)"},
       {"won", Column::kWhole, "coalesce(won, case when place = 1 and wins > 0 then 1 else 0 end)"},
       {"is_same", Column::kWhole,
        "case when coalesce(s.provisional, r.provisional) = r.provisional then 1 else 0 end"}},
      "from results s join races on races.id = s.race join ratings r on r.mode = races.mode and "
      "r.player = s.player "
      "where s.race = ? and s.player = ? and rating_after is not null and season = (select "
      "count(*) from seasons)",
      {race, player});
  for (const Row& row : found.rows) {
    const Rating rating{real_in(row[1]),
                        1 / std::sqrt(std::max(real_in(row[2]), Rating{}.precision()))};
    if (whole_in(row[4]) != 0) {
      database.run(
          "update ratings set rating = ?, mean = ?, deviation = ? where mode = ? and player = ?",
          {rating.shown(), rating.mean, rating.deviation, row[0], player});
    }
    database.run(
        "update ratings set races = races - 1, wins = wins - ? where mode = ? and player = ?",
        {row[3], row[0], player});
    database.run("delete from ratings where mode = ? and player = ? and races = 0",
                 {row[0], player});
  }
}

}  // namespace

std::string void_result(Database& database, const std::string& race, const std::string& player) {
  std::string done;
  database.transact(Database::kExclusive, [&] {
    const std::string id = race_named(database, race);
    const std::vector keys = players_in(database, id, player);
    for (const std::string& key : keys) {
      take_back_rating(database, id, key);
      database.run(
          "update results set standing = 'void', place = null, rating_before = null, rating_after "
          "= null "
          "where race = ? and player = ?",
          {id, key});
      strike_bests(database, id, key);
    }
    done = text(keys.size(), " result(s) of race ", id, " are void");
  });
  return done;
}

std::string void_record(Database& database, const std::string& race, const std::string& player) {
  std::string done;
  database.transact(Database::kExclusive, [&] {
    const std::string id = race_named(database, race);
    std::size_t count = 0;
    for (const std::string& key : players_in(database, id, player))
      count += strike_bests(database, id, key);
    done = text(count, " record(s) of race ", id, " are void");
  });
  return done;
}

std::string end_season(Database& database, const std::string& name) {
  constexpr std::size_t kLongest = 40;
  const std::optional visible = visible_text(name, kLongest);
  if (!visible)
    refuse("a season's name must be UTF-8, with 1 to ", kLongest, " visible characters");
  long long kept = 0;
  database.transact(Database::kExclusive, [&] {
    const std::vector earlier = database.texts("name", "from seasons");
    for (const std::string& other : earlier) {
      if (comparable_name(other) == comparable_name(*visible))
        refuse("a season named ", in_quotes(other), " has already ended");
    }
    database.run("insert into seasons values (?, ?, ?)",
                 {std::ssize(earlier), *visible, utc_text(std::time(nullptr))});
    kept = database.run(
        text("insert into past_ratings select ", earlier.size(), ", ratings.* from ratings"));
    database.run("delete from ratings");
  });
  return text("the season ", in_quotes(*visible), " has ended with ", kept,
              " rating(s), and a new one has begun");
}

}  // namespace hookline
