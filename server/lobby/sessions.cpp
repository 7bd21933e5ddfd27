#include "lobby/sessions.hpp"

namespace hookline {

Session& Sessions::add(Connection& connection, const Login& login, double now) {
  if (connection.id() >= by_connection_.size()) by_connection_.resize(connection.id() + 1);
  Session& session = *(by_connection_[connection.id()] = std::make_unique<Session>(Session{
                           .connection = connection, .bookmark = login.bookmark, .asked_at = now}));
  for (const Login::Player& player : login.players) {
    session.players.push_back({player.key, player.name});
    by_key_[player.key] = &session;
  }
  ++count_;
  return session;
}

void Sessions::remove(const Session& session) {
  for (const Player& player : session.players) by_key_.erase(player.key);
  by_connection_[session.connection.id()].reset();
  --count_;
}

Session* Sessions::find(const PublicKey& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

std::vector<Session*> Sessions::all() const {
  std::vector<Session*> sessions;
  for (const auto& session : by_connection_) {
    if (session) sessions.push_back(session.get());
  }
  return sessions;
}

}  // namespace hookline
