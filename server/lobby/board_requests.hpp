#ifndef HOOKLINE_LOBBY_BOARD_REQUESTS_HPP
#define HOOKLINE_LOBBY_BOARD_REQUESTS_HPP

#include "lobby/sessions.hpp"
#include "persistence/storage.hpp"

namespace hookline {

// Players' requests for leaderboards and ghosts. Only a few wait for the database at a time.
class BoardRequests {
 public:
  BoardRequests(const Sessions& sessions, Storage& storage)
      : sessions_(sessions), storage_(storage) {}

  // ReadBoards or FetchGhost. Throws the Refusal if it cannot be taken now.
  void take(Session& session, ByteSpan message, double now);

 private:
  const Sessions& sessions_;
  Storage& storage_;
  std::multiset<std::uint32_t> waiting_;  // the addresses
};

}  // namespace hookline

#endif
