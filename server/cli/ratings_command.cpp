#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "output/exit_code.hpp"
#include "output/formats.hpp"
#include "persistence/data_folder.hpp"
#include "persistence/sql/boards.hpp"
#include "persistence/sql/connection_pool.hpp"
#include "settings_flags.hpp"

namespace hookline {
namespace {

struct RatingsArguments {
  GivenSettings settings;
  BoardQuery query;
  bool records = false;
  bool races = false;
  bool seasons = false;
  bool json = false;
  bool csv = false;
};

const Board& board_for(const RatingsArguments& arguments) {
  std::string_view name =
      arguments.query.player.empty() || !arguments.query.season.empty() ? "ratings" : "history";
  if (arguments.records) name = "records";
  if (arguments.races) name = "races";
  if (arguments.seasons) name = "seasons";
  return *std::ranges::find(kBoards, name, &Board::name);
}

int ratings_command(const RatingsArguments& arguments) {
  const Settings settings = arguments.settings.read();
  const DatabaseAddress address = settings.blaming(
      "database", [&] { return DataFolder{settings.data}.database(settings.database); });
  if (!address.is_postgres() && !std::filesystem::exists(address.name())) {
    refuse(address.name(), ": there is no database here; give the server's --data or --database");
  }
  const Board& board = board_for(arguments);
  Table table;
  ConnectionPool(address).use(
      [&](Database& database) { table = board.read(database, arguments.query); });
  if (arguments.json) {
    print_json({{board.name, table_json(table)}});
  } else {
    fmt::print("{}", arguments.csv ? table_csv(table) : table_text(table));
  }
  return kExitSuccess;
}

}  // namespace

void add_ratings_command(Command hookline) {
  Command ratings = hookline.subcommand("ratings", "Show leaderboards, records and history");
  RatingsArguments& arguments = ratings.runs(ratings_command);
  arguments.settings.add_flags(ratings, {"data", "database"});
  ratings.option("--player", arguments.query.player, "The history of this name or key");
  const Flag records =
      ratings.flag("--records", arguments.records,
                   "The best laps; with --player, that player's best laps and stars");
  const Flag races = ratings.flag("--races", arguments.races, "The latest races").excludes(records);
  const Flag seasons = ratings.flag("--seasons", arguments.seasons, "The seasons that have ended")
                           .excludes(records)
                           .excludes(races);
  ratings.option("--season", arguments.query.season, "The leaderboards as one of those left them")
      .excludes(records)
      .excludes(races)
      .excludes(seasons);
  ratings.option("--mode", arguments.query.mode, "Only this mode");
  ratings.option("--track", arguments.query.track, "Only records or races on this track");
  ratings.number("--limit", arguments.query.limit, 1, kMaxBoardRows, "Rows for each mode or track");
  ratings.flag("--csv", arguments.csv, "Print CSV")
      .excludes(add_json_flag(ratings, arguments.json));
}

}  // namespace hookline
