#include "persistence/sql/boards.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "race/race_record.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr std::size_t kLeastDigits = 8;  // of a key
constexpr auto kWhole = Column::kWhole;
constexpr auto kReal = Column::kReal;
constexpr auto kText = Column::kText;

// Of the course in the row b.
constexpr const char* kCourseStatus =
    "case when b.course in (select course from current_courses) then 'current' else 'outdated' end";
constexpr const char* kBestsWithRaces = "from bests b join races r on r.id = b.race ";

// The conditions and values of a query.
struct Filter {
  Filter& with(const std::string& column, const std::string& value) {
    if (value.empty()) return *this;
    conditions += text(" and ", column, " = ?");
    values.emplace_back(value);
    return *this;
  }

  std::string conditions = " where 1 = 1";
  Row values;
};

// What to select a season's ratings from.
std::string ratings_of(Database& database, const std::string& season) {
  if (season.empty()) return "ratings";
  for (const Row& row : database.select({{"number", kWhole}, {"name"}}, "from seasons").rows) {
    if (comparable_name(text_in(row[1])) == comparable_name(season)) {
      return text("(select * from past_ratings where season = ", whole_in(row[0]), ")");
    }
  }
  refuse("no season named ", in_quotes(season), " has ended");
}

// Appends a board whose first column is a stand-in for the rank.
void append_ranked(Table& all, Table board) {
  all.columns = std::move(board.columns);
  long long rank = 0;
  for (Row& row : board.rows) {
    row.front() = ++rank;
    all.rows.push_back(std::move(row));
  }
}

Table bests_of(Database& database, const BoardQuery& query) {
  Filter filter;
  filter.with("player", key_of(database, query.player))
      .with("b.mode", query.mode)
      .with("b.track", query.track);
  return database.select(
      {{"mode", kText, "b.mode"},
       {"track", kText, "b.track"},
       {"course", kText, "b.course"},
       {"best_lap_s", kReal, "case kind when 'lap' then value end"},
       {"stars", kWhole, "case kind when 'stars' then cast(value as bigint) end"},
       {"ended"},
       {"recording"},
       {"driver"},
       {"status", kText, kCourseStatus},
       {"race"}},
      text(kBestsWithRaces, filter.conditions, " order by b.mode, b.track, ", kCourseStatus,
           ", b.course, driver, kind"),
      filter.values);
}

}  // namespace

std::string key_of(Database& database, const std::string& player) {
  if (player.empty()) refuse("give a player");
  std::vector<std::string> keys;
  if (player.size() >= kLeastDigits) {
    keys = database.texts("key", "from players where key >= lower(?) and key < lower(?) limit 5",
                          {player, text(player, "g")});
    if (player.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) keys.clear();
  }
  if (keys.empty()) {
    keys = database.texts("key", "from players where folded_name = ? order by key limit 5",
                          {folded_case(player)});
  }
  if (keys.empty()) refuse("no player has the name or key ", in_quotes(player));
  if (keys.size() > 1) {
    refuse(in_quotes(player), " could be several players; give a key, such as ", names_of(keys));
  }
  return keys.front();
}

// A query for each mode or course reads only the rows shown, however many players there are.
Table leaderboards(Database& database, const BoardQuery& query) {
  const std::string ratings = ratings_of(database, query.season);
  const auto rows = [&](const std::string& rank, const std::string& choice, const Row& values) {
    return database.select(
        {{"rank", kWhole, rank},
         {"mode"},
         {"name"},
         {"rating", kReal},
         {"mean", kReal},
         {"deviation", kReal},
         {"races", kWhole, "r.races"},
         {"wins", kWhole},
         {"key"},
         {"status", kText, "case provisional when 0 then 'established' else 'provisional' end"}},
        text("from ", ratings, " r join players p on p.key = r.player", choice), values);
  };
  Filter filter;
  if (!query.player.empty()) {
    filter.with("player", key_of(database, query.player)).with("mode", query.mode);
    return rows(text("(select count(*) from ", ratings,
                     " o where o.mode = r.mode and o.provisional < r.provisional) + ",
                     "(select count(*) from ", ratings,
                     " o where o.mode = r.mode and o.provisional = r.provisional "
                     "and o.rating >= r.rating and (o.rating > r.rating or o.player <= r.player))"),
                text(filter.conditions, " order by mode"), filter.values);
  }
  const auto board = [&](const std::string& mode) {
    return rows("0", " where mode = ? order by provisional, rating desc, player limit ?",
                {mode, query.limit});
  };
  Table all = board({});
  filter.with("mode", query.mode);
  for (const std::string& mode :
       database.texts("distinct mode", text("from courses", filter.conditions, " order by mode"),
                      filter.values)) {
    append_ranked(all, board(mode));
  }
  return all;
}

Table records(Database& database, const BoardQuery& query) {
  if (!query.player.empty()) return bests_of(database, query);
  const auto board = [&](Row course, Driver driver) {
    course.emplace_back(std::string(kDrivers.at(static_cast<std::size_t>(driver))));
    course.emplace_back(query.limit);
    return database.select(
        {{"rank", kWhole, "0"},
         {"mode", kText, "b.mode"},
         {"track", kText, "b.track"},
         {"course", kText, "b.course"},
         {"name"},
         {"best_lap_s", kReal, "value"},
         {"key"},
         {"recording"},
         {"driver"},
         {"status", kText, kCourseStatus},
         {"race"}},
        text(kBestsWithRaces,
             "join players p on p.key = b.player where b.mode = ? and b.track = ? and b.course = ? "
             "and kind = 'lap' and driver = ? order by value, player limit ?"),
        course);
  };
  Table all = board({"", "", ""}, Driver::kPerson);
  Filter filter;
  filter.with("mode", query.mode).with("track", query.track);
  for (const Row& course : database
                               .select({{"mode"}, {"track"}, {"course"}},
                                       text("from courses b", filter.conditions,
                                            " order by mode, track, ", kCourseStatus, ", course"),
                                       filter.values)
                               .rows) {
    for (const Driver driver :
         {Driver::kPerson, Driver::kUnknown, Driver::kProgram, Driver::kStrict}) {
      append_ranked(all, board(course, driver));
    }
  }
  return all;
}

Table history(Database& database, const BoardQuery& query) {
  Filter filter;
  filter.with("player", key_of(database, query.player))
      .with("mode", query.mode)
      .with("track", query.track);
  return database.select({{"ended"},
                          {"mode"},
                          {"track"},
                          {"name"},
                          {"vehicle"},
                          {"standing"},
                          {"place", kWhole},
                          {"time_s", kReal},
                          {"best_lap_s", kReal},
                          {"stars", kWhole},
                          {"score", kReal},
                          {"rating", kReal, "rating_after"},
                          {"change", kReal, "rating_after - rating_before"},
                          {"race"},
                          {"recording"}},
                         text("from results join races on races.id = results.race",
                              filter.conditions, " order by number desc limit ", query.limit),
                         filter.values);
}

Table seasons(Database& database, const BoardQuery& query) {
  return database.select({{"season", kText, "name"}, {"ended"}},
                         "from seasons order by number desc limit ?", {query.limit});
}

Table players_like(Database& database, const BoardQuery& query) {
  const auto players = [&](const char* condition, Row values) {
    values.emplace_back(query.limit);
    return database.select(
        {{"name"}, {"key"}},
        text("from players where ", condition, " order by folded_name, key limit ?"), values);
  };
  const bool is_key = query.player.size() >= kLeastDigits &&
                      query.player.find_first_not_of("0123456789abcdef") == std::string::npos;
  Table found =
      players("key >= ? and key < ?", {query.player, is_key ? text(query.player, "g") : ""});
  if (!found.rows.empty()) return found;
  std::string pattern;
  for (const char letter : folded_case(query.player))
    pattern +=
        text(letter == '%' || letter == '_' || letter == '!' ? "!" : "", std::string(1, letter));
  return players("folded_name like ? escape '!'", {text("%", pattern, "%")});
}

Table latest_races(Database& database, const BoardQuery& query) {
  Filter filter;
  filter.with("mode", query.mode).with("track", query.track);
  if (!query.player.empty()) {
    filter.conditions += " and id in (select race from results where player = ?)";
    filter.values.emplace_back(key_of(database, query.player));
  }
  return database.select(
      {{"ended"},
       {"room"},
       {"mode"},
       {"track"},
       {"ending"},
       {"players", kWhole, "(select count(*) from results where race = races.id)"},
       {"first", kText, "(select name from results where race = races.id and place = 1 limit 1)"},
       {"race", kText, "id"},
       {"hash"},
       {"recording"}},
      text("from races", filter.conditions, " order by ended desc limit ", query.limit),
      filter.values);
}

}  // namespace hookline
