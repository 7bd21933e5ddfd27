#include "lobby/board_requests.hpp"

#include "base/named.hpp"
#include "persistence/player_boards.hpp"
#include "wire/names.hpp"

namespace hookline {

void BoardRequests::take(Session& session, ByteSpan message, double now) {
  constexpr std::size_t kMostWaiting = 16;
  constexpr std::size_t kMostFromOneAddress = 4;
  const std::uint32_t host = session.address().host;
  if (waiting_.size() == kMostWaiting || waiting_.count(host) == kMostFromOneAddress ||
      !session.board_requests.take(now)) {
    throw Refusal(fb::Reason::TooFast, "the leaderboards are busy; try again in a moment");
  }
  std::vector<Asker> askers;
  for (const Player& player : session.players) askers.push_back({hex_of(player.key), player.name});
  std::function<Bytes(Database&, const DataFolder&)> read;
  const auto check = [](const auto& request) {
    constexpr std::size_t kLongestStage = 200;
    if (!is_plain_name(request.mode) ||
        !(request.stage.empty() || visible_text(request.stage, kLongestStage)) ||
        printable(request.stage) != request.stage) {
      throw Refusal(fb::Reason::BadRequest, "there is no such mode or stage");
    }
    return request;
  };
  if (kind_of(message) == fb::Kind::ReadBoards) {
    read = [request = check(decode<fb::ReadBoardsT>(message)), askers](
               Database& database, const DataFolder& /*folder*/) {
      return boards_message(database, request, askers);
    };
  } else {
    const fb::FetchGhostT request = check(decode<fb::FetchGhostT>(message));
    if (request.player >= askers.size() || request.stage.empty())
      throw Refusal(fb::Reason::BadRequest);
    read = [request, asker = askers[request.player]](Database& database, const DataFolder& folder) {
      return ghost_message(database, folder, request, asker);
    };
  }
  waiting_.insert(host);
  storage_.read_for_player(std::move(read),
                           [this, host, key = session.players.front().key](const Bytes& answer) {
                             waiting_.erase(waiting_.find(host));
                             if (const Session* asker = sessions_.find(key))
                               asker->connection.send(answer);
                           });
}

}  // namespace hookline
