#include "operations/public_pages.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/number.hpp"
#include "operations/live_tables.hpp"
#include "operations/page.hpp"
#include "output/html.hpp"
#include "persistence/fleet/journals.hpp"
#include "persistence/fleet/listings.hpp"
#include "persistence/journal.hpp"
#include "persistence/sql/boards.hpp"
#include "system/clock.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr long long kMostRows = 1000;
constexpr const char* kDatabaseIsAway = "the database cannot be reached just now";

// Its recording holds the secret that decides the items still to come.
bool is_of_running_race(const DataFolder& folder, const std::filesystem::path& recording) {
  const Journal::Paths paths(folder, recording.stem().string());
  try {
    return !read_ticket(paths.ticket).result;
  } catch (const std::runtime_error&) {
    std::error_code error;
    return exists(paths.ticket, error) || error;
  }
}

BoardQuery query_of(const HttpRequest& request, long long usual_limit = 20) {
  BoardQuery query{field_of(request.query, "mode"), field_of(request.query, "track"),
                   field_of(request.query, "player"), usual_limit,
                   field_of(request.query, "season")};
  for (const std::string& words : {query.mode, query.track, query.player, query.season}) {
    if (!words.empty() && (!visible_text(words, kMaxChatLength) || printable(words) != words))
      refuse("a parameter is not a name in UTF-8");
  }
  if (request.query.contains("limit"))
    query.limit = parse_number("limit", request.query.at("limit"), 1LL, kMostRows);
  return query;
}

void clear_cells(Table& table, std::string_view column,
                 const std::function<bool(const std::string&)>& is_cleared) {
  const std::size_t index = std::ranges::find(table.columns, column) - table.columns.begin();
  for (Row& row : table.rows) {
    const auto* words = index < row.size() ? std::get_if<std::string>(&row[index]) : nullptr;
    if (words != nullptr && is_cleared(*words)) row[index] = {};
  }
}

// A link to the same page with more rows, if there may be more.
std::string more_link(const std::string& page, const BoardQuery& query, const Table& table) {
  if (std::ssize(table.rows) < query.limit || query.limit == kMostRows) return "";
  return text("<p><a href=\"", page, "?mode=", url_text(query.mode),
              "&amp;track=", url_text(query.track), "&amp;player=", url_text(query.player),
              "&amp;season=", url_text(query.season),
              "&amp;limit=", std::min(4 * query.limit, kMostRows), "\">Show more</a></p>\n");
}

}  // namespace

// However many visitors ask, the races' thread is asked twice a second.
Overview PublicPages::overview() {
  const std::lock_guard lock(overview_mutex_);
  if (!is_for_host_ && seconds_now() < overview_until_) return overview_;
  overview_ = server_.mailbox().ask([&server = server_] { return server.overview(); });
  if (server_.settings().is_in_fleet()) add_fleets_rooms(overview_);
  overview_until_ = seconds_now() + 0.5;
  if (!is_for_host_) overview_.hide_private_rooms();
  return overview_;
}

void PublicPages::add_fleets_rooms(Overview& overview) {
  const FleetServer self = server_.in_fleet();
  for (RoomOverview& room : overview.rooms) room.server = self.place.address;
  try {
    use([&](Database& database) {
      for (const RoomListing& room : rooms_of_others(database, self, false)) {
        overview.rooms.push_back({.name = room.name,
                                  .mode = room.mode,
                                  .track = room.track,
                                  .state = room.race != 0 ? "racing" : "waiting",
                                  .players = static_cast<int>(room.players),
                                  .spectators = static_cast<int>(room.spectators),
                                  .has_password = room.has_password,
                                  .is_public = room.is_public,
                                  .server = room.place.address});
      }
    });
  } catch (const std::runtime_error&) {
    // Its own rooms are still worth showing.
  }
}

std::string PublicPages::server_name() {
  try {
    return overview().name;
  } catch (const std::runtime_error&) {
    return Settings{}.name;
  }
}

// One at a time, so that a database that hangs holds up one thread and not the health checks. Its
// own words may name hosts and users, so they are for the log and health alone.
void PublicPages::use(const std::function<void(Database&)>& work) {
  constexpr long kMostReaders = 4;  // of the listener's six threads
  const std::shared_ptr reader = readers_;
  std::unique_lock turn(database_mutex_, std::defer_lock);
  if (reader.use_count() > kMostReaders + 1 ||
      !turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::seconds(1)))
    throw std::runtime_error(kDatabaseIsAway);
  bool is_asked = false;
  try {
    server_.database().use([&](Database& database) {
      is_asked = true;
      work(database);
    });
  } catch (const InputError&) {
    if (is_asked || is_for_host_) throw;
    throw std::runtime_error(kDatabaseIsAway);
  } catch (const std::runtime_error&) {
    throw std::runtime_error(kDatabaseIsAway);
  }
}

Table PublicPages::read(const std::function<Table(Database&)>& query) {
  Table table;
  use([&](Database& database) { table = query(database); });
  // A result does not say whether its room was private.
  if (!is_for_host_)
    clear_cells(table, "room", [](const std::string& room) { return room != kMainRoom; });
  return table;
}

Table PublicPages::read_for_page(const std::function<Table(Database&)>& query) {
  Table table = read(query);
  clear_cells(table, "recording", [&](const std::string& name) {
    std::error_code unknown;
    return !server_.settings().is_in_fleet() && !exists(folder_.recordings() / name, unknown);
  });
  return table;
}

void PublicPages::add_api(Routes& routes) {
  routes.add("GET /api/rooms", [this](const HttpRequest& /*request*/) {
    return json_answer(live_json(overview(), false));
  });
  for (const Board& board : kBoards) {
    routes.add(text("GET /api/", board.name), [this, board](const HttpRequest& request) {
      const BoardQuery query = query_of(request);
      return json_answer({{board.name, table_json(read([&](Database& database) {
                             return board.read(database, query);
                           }))}});
    });
  }
  routes.add("GET /recordings/*",
             [this](const HttpRequest& request) { return recording(request); });
}

// In a fleet, a server's own file may be of a race that has since gone on elsewhere.
HttpResponse PublicPages::recording(const HttpRequest& request) {
  const std::filesystem::path name = std::filesystem::path(request.path).filename();
  const bool is_name = name.extension() == ".hlr" && name.stem().string().find_first_not_of(
                                                         "-0123456789abcdef") == std::string::npos;
  std::optional<Bytes> shared;
  if (is_name && server_.settings().is_in_fleet())
    use([&](Database& database) { shared = shared_recording(database, name); });
  if (!is_name || (shared ? shared->empty() : is_of_running_race(folder_, name))) {
    return json_answer({{"error", "there is no such recording"}}, 404);
  }
  if (shared)
    return file_answer(
        request, std::make_shared<std::istringstream>(std::string(shared->begin(), shared->end())));
  return file_answer(
      request, std::make_shared<std::ifstream>(folder_.recordings() / name, std::ios::binary));
}

std::string PublicPages::front_page(const HttpRequest& request) {
  std::string host = field_of(request.headers, "host");
  if (!host.ends_with(']')) host = host.substr(0, host.rfind(':'));
  const Overview now = overview();
  const std::string address = server_.settings().is_in_fleet()
                                  ? server_.in_fleet().place.address
                                  : text(host, ":", server_.address().port);
  std::string html = (now.welcome.empty() ? "" : text("<p>", html_text(now.welcome), "</p>\n")) +
                     joining_html(address, has_game_) + live_html(now, has_game_);
  try {
    const Table races =
        read_for_page([](Database& database) { return latest_races(database, {}); });
    html += table_html("Latest races", races,
                       {"ended", "mode", "track", "first", "players", "recording"},
                       "No race has ended yet.", has_game_);
  } catch (const std::runtime_error&) {
    html += "<p>The database cannot be reached just now.</p>\n";
  }
  return html;
}

std::string PublicPages::ratings_page(const HttpRequest& request) {
  const BoardQuery query = query_of(request, 25);
  const Table table =
      read_for_page([&](Database& database) { return leaderboards(database, query); });
  const Table past = read([](Database& database) { return seasons(database, {}); });
  return table_html(query.season.empty() ? "Ratings" : text("Ratings of ", query.season), table,
                    {"rank", "name", "mode", "rating", "races", "wins", "status"},
                    "No race between two players has ended yet.", has_game_) +
         more_link("ratings", query, table) +
         "<p>A rating is a cautious guess at a player's skill in one mode. It starts at 0, and "
         "rises with each race "
         "against other people, most of all by beating those who are rated higher. Bots do not "
         "count. It is "
         "provisional until the player has met enough different rivals.</p>\n" +
         (past.rows.empty() ? ""
                            : table_html("Earlier seasons", past, {"season", "ended"}, "", false));
}

std::string PublicPages::laps_page(const HttpRequest& request) {
  const BoardQuery query = query_of(request, 3);
  const Table table = read_for_page([&](Database& database) { return records(database, query); });
  return table_html(
             "Best laps", table,
             {"rank", "name", "track", "mode", "best_lap_s", "driver", "status", "recording"},
             "No lap has been set yet.", has_game_) +
         more_link("laps", query, table);
}

std::string PublicPages::player_page(const HttpRequest& request) {
  BoardQuery query = query_of(request);
  const Table found = read([&](Database& database) { return players_like(database, query); });
  if (found.rows.size() != 1)
    return table_html("Players", found, {"name", "key"}, "Nobody of that name has raced here.",
                      false);
  query.player = std::get<std::string>(found.at(found.rows[0], "key"));
  const auto rows = [&](auto board) {
    return read_for_page([&](Database& database) { return board(database, query); });
  };
  const Table races = rows(history);
  return text(
      "<h2>", html_text(std::get<std::string>(found.at(found.rows[0], "name"))), "</h2>\n",
      table_html("Ratings", rows(leaderboards),
                 {"mode", "rank", "rating", "races", "wins", "status"},
                 "No race against other people yet.", has_game_),
      table_html("Races", races,
                 {"ended", "track", "mode", "place", "time_s", "best_lap_s", "change", "recording"},
                 "None yet.", has_game_),
      more_link("player", query, races),
      table_html("Bests", rows(records),
                 {"track", "mode", "best_lap_s", "stars", "status", "recording"}, "None yet.",
                 has_game_));
}

void PublicPages::add_to(Routes& routes, bool has_game) {
  has_game_ = has_game;
  add_api(routes);
  add_page_assets(routes);
  for (const auto& [path, make] : {std::pair{"/", &PublicPages::front_page},
                                   {"/ratings", &PublicPages::ratings_page},
                                   {"/laps", &PublicPages::laps_page},
                                   {"/player", &PublicPages::player_page}}) {
    routes.add(text("GET ", path), [this, body_of = make](const HttpRequest& request) {
      HttpResponse response{.headers = {{"Content-Type", "text/html; charset=utf-8"}}};
      try {
        response.body = (this->*body_of)(request);
      } catch (const std::runtime_error& error) {
        response.status = dynamic_cast<const InputError*>(&error) != nullptr ? 400 : 503;
        response.body = text("<p>Sorry: ", html_text(error.what()), ".</p>\n");
      }
      response.body = page_html(server_name(), response.body);
      return response;
    });
  }
}

}  // namespace hookline
