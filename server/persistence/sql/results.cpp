#include "persistence/sql/results.hpp"

#include <algorithm>
#include <ctime>

#include "base/error.hpp"
#include "output/formats.hpp"
#include "persistence/rivalry.hpp"
#include "persistence/sql/deliveries.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

Cell cell_if(bool is_known, Cell value) { return is_known ? std::move(value) : Cell{}; }

// A new season starts the rating again, but a player stays as well known as before.
Career career_of(Database& database, const std::string& mode, const std::string& key) {
  const auto read = [&](const char* table, const char* choice) {
    return database
        .select({{"mean", Column::kReal},
                 {"deviation", Column::kReal},
                 {"races", Column::kWhole},
                 {"established_races", Column::kWhole},
                 {"networks_met", Column::kWhole}},
                text("from ", table, " where mode = ? and player = ?", choice), {mode, key})
        .rows;
  };
  const std::vector current = read("ratings", "");
  const std::vector found =
      current.empty() ? read("past_ratings", " order by season desc limit 1") : current;
  if (found.empty()) return {};
  const Row& row = found.front();
  Career career{.established_races = whole_in(row[3]),
                .networks_met = static_cast<std::uint64_t>(whole_in(row[4]))};
  if (current.empty()) return career;
  career.rating = {real_in(row[0]), real_in(row[1])};
  career.races = whole_in(row[2]);
  return career;
}

class Entry {
 public:
  Entry(Database& database, const RaceRecord& race)
      : database_(database),
        race_(race),
        id_(hash_text(race.id)),
        course_(hash_text(race.course)) {}

  // Returns whether the race is new.
  bool write() {
    if (!add_race()) return false;
    database_.run("insert into courses values (?, ?, ?) on conflict do nothing",
                  {race_.mode, race_.track, course_});
    add_players();
    const std::map changes = rate();
    for (std::size_t seat = 0; seat < race_.seats.size(); ++seat) {
      const auto change = changes.find(seat);
      add_result(seat, change == changes.end() ? nullptr : &change->second);
      add_achievements(seat);
    }
    return true;
  }

 private:
  bool add_race() {
    return database_.run(
               "insert into races values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
               {id_, utc_text(race_.ended),
                std::string(kEndings.at(static_cast<std::size_t>(race_.ending))), race_.room,
                race_.mode, race_.track, course_, race_.laps, race_.outcome.ticks,
                hash_text(race_.outcome.hash),
                cell_if(!race_.recording.empty(), race_.recording)}) != 0;
  }

  // This locks each player's row, which guards all else about them against other servers. Every
  // server takes the locks in the same order.
  void add_players() {
    std::map<std::string, std::string> names;
    for (std::size_t seat = 0; seat < race_.seats.size(); ++seat) {
      if (const Result* result = race_.result_of(seat)) names[race_.seats[seat].key] = result->name;
    }
    for (const auto& [key, name] : names) {
      database_.run(
          "insert into players values (?, ?, 1, ?) on conflict (key) do update set "
          "name = excluded.name, folded_name = excluded.folded_name, races = players.races + 1",
          {key, name, folded_case(name)});
    }
  }

  // Against each other only, so that nobody climbs by beating bots.
  std::map<std::size_t, RatedRace> rate() {
    if (!is_rated(race_.ending) || race_.seats.size() < 2) return {};
    std::vector<std::size_t> seats;
    std::vector<Contestant> field;
    for (std::size_t seat = 0; seat < race_.seats.size(); ++seat) {
      const RaceRecord::Seat& player = race_.seats[seat];
      if (player.standing == Standing::kExcused) continue;
      const Result* result = race_.earned(seat);
      seats.push_back(seat);
      Contestant& contestant = field.emplace_back(
          Contestant{career_of(database_, race_.mode, player.key), kQuitter, player.origin});
      if (result == nullptr) continue;
      contestant.rank = result->rank != 0 ? result->rank : result->place;
      contestant.team = result->team;
    }
    std::map<std::size_t, RatedRace> changes;
    for (std::size_t index = 0; const std::optional<RatedRace>& rated : rate_race(field)) {
      const std::size_t seat = seats[index++];
      if (!rated) continue;
      RatedRace& change = changes[seat] = *rated;
      change.has_won = change.has_won && race_.seats[seat].standing == Standing::kDrove &&
                       race_.earned(seat)->finished && !race_.earned(seat)->is_out;
      store_career(seat, change);
    }
    return changes;
  }

  void store_career(std::size_t seat, const RatedRace& rated) {
    const Career& career = rated.after;
    database_.run(
        "insert into ratings values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict (mode, player) "
        "do update set rating = excluded.rating, mean = excluded.mean, "
        "deviation = excluded.deviation, races = excluded.races, "
        "wins = ratings.wins + excluded.wins, provisional = excluded.provisional, "
        "established_races = excluded.established_races, networks_met = excluded.networks_met",
        {race_.mode, race_.seats[seat].key, career.rating.shown(), career.rating.mean,
         career.rating.deviation, career.races, rated.has_won ? 1 : 0,
         career.is_established() ? 0 : 1, career.established_races,
         static_cast<long long>(career.networks_met)});
  }

  void add_result(std::size_t seat, const RatedRace* change) {
    const Result* result = race_.result_of(seat);
    if (result == nullptr) return;
    const RaceRecord::Seat& player = race_.seats[seat];
    const bool is_earned = race_.earned(seat) != nullptr;
    const bool is_finish = is_earned && result->finished;
    const bool is_rated = change != nullptr;
    const RatedRace rated = is_rated ? *change : RatedRace{};
    const Rating before = rated.before;
    const Rating after = rated.after.rating;
    database_.run(
        "insert into results values (?, ?, (select races from players where key = ?), "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (select count(*) from seasons), ?, ?, 1, ?, ?, ?, ?)",
        {id_,
         player.key,
         player.key,
         result->seat,
         result->name,
         result->vehicle,
         std::string(kStandings.at(static_cast<std::size_t>(player.standing))),
         cell_if(is_earned, result->place),
         cell_if(is_finish, result->time_s),
         cell_if(is_earned && result->best_lap_s > 0, result->best_lap_s),
         cell_if(is_finish && result->stars, result->stars.value_or(0)),
         cell_if(is_earned && result->score, result->score.value_or(0)),
         cell_if(is_rated, before.shown()),
         cell_if(is_rated, after.shown()),
         std::string(kDrivers.at(static_cast<std::size_t>(player.driver))),
         player.owns_best_lap ? 1 : 0,
         rated.after.is_established() ? 0 : 1,
         rated.has_won ? 1 : 0,
         after.mean - before.mean,
         after.precision() - before.precision()});
  }

  void add_achievements(std::size_t seat) {
    const Result* result = race_.earned(seat);
    const RaceRecord::Seat& player = race_.seats[seat];
    if (result == nullptr) return;
    const std::string& key = player.key;
    if (race_.unlocks_track_for(seat)) {
      database_.run("insert into unlocks values (?, ?) on conflict do nothing", {key, race_.track});
    }
    if (player.standing != Standing::kDrove) return;
    const std::string driver(kDrivers.at(static_cast<std::size_t>(player.driver)));
    const auto offer = [&](const char* kind, double value, const char* is_better) {
      database_.run(text("insert into bests values (?, ?, ?, ?, ?, ?, ?, ?) "
                         "on conflict (player, mode, track, course, kind, driver) "
                         "do update set value = excluded.value, race = excluded.race "
                         "where excluded.value ",
                         is_better, " bests.value"),
                    {key, race_.mode, race_.track, course_, kind, value, id_, driver});
    };
    if (result->best_lap_s > 0 && player.owns_best_lap) offer("lap", result->best_lap_s, "<");
    if (const int stars = result->stars.value_or(0); stars > 0 && result->finished) {
      offer("stars", stars, ">");
    }
  }

  Database& database_;
  const RaceRecord& race_;
  const std::string id_;
  const std::string course_;
};

}  // namespace

Receipt enter_race(Database& database, const RaceRecord& race, bool has_webhook) {
  Receipt receipt;
  database.transact(Database::kShared, [&] {
    receipt.is_new = Entry(database, race).write();
    receipt.ratings = rating_changes_in(database, race.id);
    if (receipt.is_new && has_webhook) add_delivery(database, race, receipt.ratings);
  });
  return receipt;
}

std::vector<Receipt::Change> rating_changes_in(Database& database, std::uint64_t race) {
  const Table rows = database.select(
      {{"seat", Column::kWhole}, {"rating_before", Column::kReal}, {"rating_after", Column::kReal}},
      "from results where race = ? and rating_after is not null order by seat", {hash_text(race)});
  std::vector<Receipt::Change> changes;
  for (const Row& row : rows.rows) {
    changes.push_back(
        {static_cast<std::size_t>(whole_in(row[0])), real_in(row[1]), real_in(row[2])});
  }
  return changes;
}

double skill_of(Database& database, const std::string& mode, std::span<const std::string> keys) {
  double sum = 0;
  for (const std::string& key : keys) sum += career_of(database, mode, key).rating.mean;
  return sum / static_cast<double>(keys.size());
}

void set_current_course(Database& database, const std::string& board, std::uint64_t course) {
  database.run(
      "insert into current_courses values (?, ?) on conflict (track) do update set course = "
      "excluded.course where current_courses.course <> excluded.course",
      {board, hash_text(course)});
}

std::set<std::string> tracks_finished_by(Database& database, const std::string& key) {
  const std::vector tracks = database.texts("track", "from unlocks where player = ?", {key});
  return {tracks.begin(), tracks.end()};
}

std::set<std::string> recordings_of_bests(Database& database) {
  const std::vector names = database.texts(
      "recording", "from races where recording is not null and id in (select race from bests)");
  return {names.begin(), names.end()};
}

std::set<std::string> recordings_of_course_records(Database& database) {
  std::set<std::string> names;
  for (const std::string_view driver : kDrivers) {
    const std::vector some = database.texts(
        "recording",
        "from races where recording is not null and id in (select (select race from bests b "
        "where b.mode = c.mode and b.track = c.track and b.course = c.course and kind = 'lap' "
        "and driver = ? order by value, player limit 1) from courses c)",
        {std::string(driver)});
    names.insert(some.begin(), some.end());
  }
  return names;
}

bool is_prunable(Database& database, std::uint64_t race, const std::string& name,
                 bool may_prove_a_best, bool is_spare) {
  return !database
              .texts("id",
                     text("from races where id = ? and (recording = ?",
                          is_spare ? " or recording is null)" : ")",
                          may_prove_a_best
                              ? ""
                              : " and not exists (select 1 from bests where race = races.id)"),
                     {hash_text(race), name})
              .empty();
}

void set_recording(Database& database, std::uint64_t race, const std::optional<std::string>& name) {
  database.run("update races set recording = ? where id = ?",
               {name ? Cell(*name) : Cell(), hash_text(race)});
}

}  // namespace hookline
