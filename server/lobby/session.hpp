#ifndef HOOKLINE_LOBBY_SESSION_HPP
#define HOOKLINE_LOBBY_SESSION_HPP

#include <list>
#include <set>

#include "net/connection.hpp"
#include "net/token_bucket.hpp"

namespace hookline {

struct Player {
  PublicKey key{};
  std::string name;
  std::set<std::string> finished_tracks;
};

// A request that cannot be met. The client is told, and stays connected.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(fb::Reason why, const std::string& words = {})
      : std::runtime_error(words.empty() ? std::string(reason_text(why)) : words), reason(why) {}

  fb::Reason reason;
};

class Room;

// The players of one connection, from their login on.
struct Session {
  Address address() const { return connection.address(); }
  std::vector<PublicKey> keys() const {
    std::vector<PublicKey> all;
    for (const Player& player : players) all.push_back(player.key);
    return all;
  }
  bool has(const PublicKey& key) const {
    return std::ranges::count(players, key, &Player::key) != 0;
  }

  Room* room = nullptr;  // only the lobby moves a session
  bool is_welcomed = false;
  Connection& connection;
  std::vector<Player> players;
  Bookmark bookmark;
  double waiting_since = 0;        // when it came to its room, or last raced
  double asked_at = 0;             // when it last made a request
  std::list<Bytes> held_requests;  // while an earlier one waits for the database
  TokenBucket requests{10, 40};
  TokenBucket chat{1, 5};
  TokenBucket board_requests{2, 8};
  TokenBucket logged_refusals{0.01, 3};
};

}  // namespace hookline

#endif
