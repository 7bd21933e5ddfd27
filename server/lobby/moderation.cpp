#include "lobby/moderation.hpp"

#include "lobby/overview.hpp"
#include "wire/names.hpp"

namespace hookline {

void Moderation::say(const std::string& words) const {
  const auto visible = visible_text(words, kMaxChatLength);
  if (!visible) refuse("a line must be UTF-8, with 1 to ", kMaxChatLength, " visible characters");
  for (const Room* room : rooms_.all()) room->broadcast("", *visible);
}

std::string Moderation::target_named(const std::string& who) const {
  constexpr std::size_t kLeastDigits = 8;
  if (const std::optional address = Address::from_digits(who);
      address && addresses_.is_shared(*address)) {
    refuse(address->host_text(),
           " is a proxy or gateway that any player may come through; name the player instead");
  }
  if (const std::optional target = ban_target(who)) return *target;
  const std::string name = comparable_name(visible_text(who, 2 * kMaxNameLength).value_or(""));
  // Players choose their names, so a name that looks like a key must not stand in for it.
  std::vector<std::string> by_key;
  std::vector<std::string> by_name;
  for (const PlayerOverview& player : overview_of(rooms_, sessions_).players) {
    const std::string key = hex_of(player.key);
    if (name.size() >= kLeastDigits && key.starts_with(name)) by_key.push_back(key);
    if (comparable_name(player.name) == name) by_name.push_back(key);
  }
  const std::vector<std::string>& keys = by_key.empty() ? by_name : by_key;
  if (keys.empty()) refuse("no connected player has the name or key ", in_quotes(who));
  if (keys.size() > 1) {
    refuse(in_quotes(who), " could be several players; give one of the keys ", names_of(keys));
  }
  return keys.front();
}

std::string Moderation::kick(const std::string& who) const {
  std::string target = target_named(who);
  const Session* owner = sessions_.find(key_from_hex(target).value_or(PublicKey{}));
  bool is_connected = false;
  for (Session* session : sessions_.all()) {
    if (session != owner && session->address().host_text() != target) continue;
    session->connection.close(fb::Reason::Kicked);
    is_connected = true;
  }
  if (!is_connected) refuse(target, " is not connected");
  return target;
}

std::string Moderation::ban(const std::string& who, const std::string& reason) {
  const auto visible = visible_text(reason, kMaxChatLength);
  if (!visible && !reason.empty()) {
    refuse("a reason must be UTF-8, with at most ", kMaxChatLength, " characters");
  }
  std::string target = target_named(who);
  store_.change(target, visible.value_or(""));
  log_.info(target, " is banned");
  return target;
}

std::string Moderation::unban(const std::string& who) {
  std::string target = ban_target(who).value_or(who);
  if (bans_.is_in_settings(target)) refuse(target, " is banned in the server's settings");
  if (!bans_.has(target)) refuse(in_quotes(target), " is not a banned key or address");
  store_.change(target, std::nullopt);
  log_.info(target, " is no longer banned");
  return target;
}

}  // namespace hookline
