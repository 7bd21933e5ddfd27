#include "persistence/player_boards.hpp"

#include <algorithm>

#include "analysis/ghost.hpp"
#include "persistence/fleet/journals.hpp"
#include "persistence/sql/boards.hpp"

namespace hookline {
namespace {

constexpr long long kRowsForPlayers = 10;

// Empty for a player who has never raced here.
Table own_rows(Database& database, decltype(Board::read) read, const BoardQuery& query) {
  return database.texts("key", "from players where key = ?", {query.player}).empty()
             ? Table{}
             : read(database, query);
}

std::string text_at(const Table& table, const Row& row, std::string_view column) {
  const auto* words = std::get_if<std::string>(&table.at(row, column));
  return words != nullptr ? *words : "";
}

// The laps that people have driven on today's course.
Table current_laps(Table table) {
  std::erase_if(table.rows, [&](const Row& row) {
    return text_at(table, row, "status") != "current" ||
           text_at(table, row, "driver") != "person" || !is_number(table.at(row, "best_lap_s"));
  });
  return table;
}

// `read(key)` gives that player's row, or with no key the best.
std::vector<std::unique_ptr<fb::BoardRowT>> board_rows(
    const std::function<Table(const std::string&)>& read, const char* value,
    std::span<const Asker> askers) {
  std::vector<std::unique_ptr<fb::BoardRowT>> rows;
  std::vector<std::string> keys;
  const auto add = [&](const Table& table, const Row& row, const Asker& who) {
    fb::BoardRowT& added = add_to(rows);
    if (table.columns.front() == "rank")
      added.rank = static_cast<std::uint32_t>(std::get<long long>(row.front()));
    added.name = who.name;
    added.value = std::get<double>(table.at(row, value));
    added.is_own = std::ranges::count(askers, who.key, &Asker::key) != 0;
    added.is_provisional = text_at(table, row, "status") == "provisional";
    keys.push_back(who.key);
  };
  const Table best = read("");
  for (const Row& row : best.rows)
    add(best, row, {text_at(best, row, "key"), text_at(best, row, "name")});
  for (const Asker& asker : askers) {
    if (std::ranges::count(keys, asker.key) != 0) continue;
    const Table own = read(asker.key);
    if (!own.rows.empty()) add(own, own.rows.front(), asker);
  }
  return rows;
}

fb::GhostT ghost_in(const Recording& recording, double lap_seconds) {
  if (!recording.outcome()) refuse("the recording is cut short");
  const Result& result = *std::ranges::min_element(
      recording.outcome()->results, {},
      [&](const Result& each) { return std::abs(each.best_lap_s - lap_seconds); });
  const Ghost ghost(recording, result.seat, 0);
  fb::GhostT message;
  message.stage = ghost.track_name();
  message.name = ghost.name();
  message.vehicle = ghost.vehicle();
  message.ability = ghost.ability();
  for (const GhostLap& lap : ghost.laps()) {
    fb::GhostLapT& sent = add_to(message.laps);
    sent.seconds = lap.seconds();
    sent.path = lap.numbers();
  }
  return message;
}

}  // namespace

Bytes boards_message(Database& database, const fb::ReadBoardsT& request,
                     std::span<const Asker> askers) {
  const auto read = [&](decltype(Board::read) board, const std::string& key) {
    const BoardQuery query{request.mode, request.stage, key, kRowsForPlayers};
    return key.empty() ? board(database, query) : own_rows(database, board, query);
  };
  fb::BoardsT boards;
  boards.mode = request.mode;
  boards.stage = request.stage;
  boards.ratings =
      board_rows([&](const std::string& key) { return read(leaderboards, key); }, "rating", askers);
  if (!request.stage.empty()) {
    boards.laps =
        board_rows([&](const std::string& key) { return current_laps(read(records, key)); },
                   "best_lap_s", askers);
  }
  return encode(fb::Kind::Boards, boards);
}

Bytes ghost_message(Database& database, const DataFolder& folder, const fb::FetchGhostT& request,
                    const Asker& asker) {
  const Table laps =
      current_laps(own_rows(database, records, {request.mode, request.stage, asker.key}));
  fb::RefusalT refusal;
  refusal.reason = fb::Reason::BadRequest;
  refusal.text = "you have not set a lap there yet";
  for (const Row& row : laps.rows) {
    const std::string name = text_at(laps, row, "recording");
    const std::optional shared = shared_recording(database, name);
    try {
      return encode(fb::Kind::Ghost, ghost_in(shared ? Recording(*shared, name)
                                                     : Recording(folder.recordings() / name),
                                              std::get<double>(laps.at(row, "best_lap_s"))));
    } catch (const std::runtime_error&) {
      refusal.text = "this server no longer has the recording of your best lap";
    }
  }
  return encode(fb::Kind::Refusal, refusal);
}

}  // namespace hookline
