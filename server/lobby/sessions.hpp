#ifndef HOOKLINE_LOBBY_SESSIONS_HPP
#define HOOKLINE_LOBBY_SESSIONS_HPP

#include <map>

#include "lobby/session.hpp"

namespace hookline {

// Who is logged in. A key is in at most one session.
class Sessions {
 public:
  Session& add(Connection& connection, const Login& login, double now);
  void remove(const Session& session);

  // Null if there is none.
  Session* find(PeerId connection) const {
    return connection < by_connection_.size() ? by_connection_[connection].get() : nullptr;
  }
  Session* find(const PublicKey& key) const;
  std::vector<Session*> all() const;

  int count() const { return count_; }
  std::size_t player_count() const { return by_key_.size(); }

 private:
  std::vector<std::unique_ptr<Session>> by_connection_;
  std::map<PublicKey, Session*> by_key_;
  int count_ = 0;
};

}  // namespace hookline

#endif
