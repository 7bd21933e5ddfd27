#include "lobby/moderation.hpp"

#include <algorithm>
#include <ctime>

#include "lobby/membership.hpp"
#include "lobby/overview.hpp"
#include "net/look_alikes.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

// Players choose their names, so a name that looks like a key must not stand in for it.
std::vector<std::string> keys_named(const Visitors& players, const std::string& who) {
  constexpr std::size_t kLeastDigits = 8;
  const std::string visible = visible_text(who, 2 * kMaxNameLength).value_or("");
  const std::string name = comparable_name(visible);
  const std::string look = look_of(visible);
  std::vector<std::string> by_key;
  std::vector<std::string> by_name;
  for (const auto& [key, own] : players) {
    if (name.size() >= kLeastDigits && key.starts_with(name)) by_key.push_back(key);
    if (comparable_name(own) == name || look_of(own) == look) by_name.push_back(key);
  }
  return by_key.empty() ? by_name : by_key;
}

}  // namespace

void Moderation::enforce(Rules rules) {
  rules_ = std::move(rules);
  allowed_in_settings_.clear();
  for (const std::string& key : context_.settings.allowed)
    allowed_in_settings_.insert(key_from_hex(key).value_or(PublicKey{}));
  if (!context_.settings.allow_list) return;
  for (Session* session : sessions_.all()) {
    for (const Player& player : session->players) {
      if (!allows(player.key)) session->connection.close(fb::Reason::NotListed);
    }
  }
}

bool Moderation::allows(const PublicKey& key) const {
  return !context_.settings.allow_list || allowed_in_settings_.contains(key) ||
         rules_.contains({kAllow, hex_of(key)});
}

bool Moderation::mutes(const Session& session) const {
  return std::ranges::any_of(session.players, [&](const Player& player) {
    return rules_.contains({kMute, hex_of(player.key)});
  });
}

bool Moderation::lets_in(const Login& login) {
  bool are_allowed = true;
  for (const Login::Player& player : login.players) {
    store_.note_visitor(hex_of(player.key), player.name);
    if (allows(player.key)) continue;
    log_.info(in_quotes(player.name), " is not on the allow-list, with key ", hex_of(player.key));
    are_allowed = false;
  }
  return are_allowed;
}

std::optional<std::string> Moderation::target_named(const std::string& who) const {
  if (std::optional target = ban_target(who)) return target;
  Visitors connected;
  for (const PlayerOverview& player : overview_of(rooms_, sessions_).players)
    connected[hex_of(player.key)] = player.name;
  const std::vector keys = keys_named(connected, who);
  if (keys.size() > 1)
    refuse(in_quotes(who), " could be several players; give one of the keys ", names_of(keys));
  return keys.empty() ? std::nullopt : std::optional(keys.front());
}

std::vector<std::string> Moderation::recent_keys(const std::string& who) const {
  return keys_named(store_.unstored_visitors(), who);
}

void Moderation::impose(const RuleKey& key, const std::string& note, long long seconds) {
  std::optional<std::string> words = note;
  if (key.kind == kSetting) {
    Settings trial = context_.settings;
    set_shared(key.target, note, trial);
    check_settings(trial);
  } else if (!note.empty() && !(words = visible_text(note, kMaxChatLength))) {
    refuse("a reason must be UTF-8, with at most ", kMaxChatLength, " characters");
  } else if (Address::from_digits(key.target)) {
    if (key.kind != kBan) refuse("only a ban can be of an address; name the player instead");
    check_not_shared(key.target);
  }
  store_.change(key, Rule{*words, seconds == 0 ? 0 : std::time(nullptr) + seconds});
  log_.info("the host has given a rule: ", key.kind, " ", key.target,
            seconds == 0 ? "" : text(" for ", seconds, " s"));
}

void Moderation::lift(const RuleKey& key) {
  if (key.kind == kBan && bans_.is_in_settings(key.target))
    refuse(key.target, " is banned in the server's settings");
  if (key.kind == kAllow &&
      allowed_in_settings_.contains(key_from_hex(key.target).value_or(PublicKey{}))) {
    refuse(key.target, " is allowed in the server's settings");
  }
  if (!rules_.contains(key))
    refuse("there is no ", key.kind == kAllow ? "allowed player " : text(key.kind, " of "),
           in_quotes(key.target));
  store_.change(key, std::nullopt);
  log_.info("the host has lifted a rule: ", key.kind, " ", key.target);
}

void Moderation::check_not_shared(const std::string& target) const {
  if (const std::optional address = Address::from_digits(target);
      address && context_.addresses.is_shared(*address)) {
    refuse(target,
           " is a proxy or gateway that any player may come through; name the player instead");
  }
}

void Moderation::say(const std::string& words) {
  const auto visible = visible_text(words, kMaxChatLength);
  if (!visible) refuse("a line must be UTF-8, with 1 to ", kMaxChatLength, " visible characters");
  obey({.kind = kSay, .subject = *visible}, 0);
  fleet_.pass_on(kSay, *visible);
}

bool Moderation::kick(const std::string& target) {
  check_not_shared(target);
  const bool was_here = disconnect(target);
  if (!was_here && !fleet_.is_in_touch()) refuse(target, " is not connected");
  fleet_.pass_on(kKick, target);
  return was_here;
}

bool Moderation::disconnect(const std::string& target) const {
  const Session* owner = sessions_.find(key_from_hex(target).value_or(PublicKey{}));
  bool is_connected = false;
  for (Session* session : sessions_.all()) {
    if (session != owner && (session->address().host_text() != target ||
                             context_.addresses.is_shared(session->address())))
      continue;
    session->connection.close(fb::Reason::Kicked);
    is_connected = true;
  }
  return is_connected;
}

bool Moderation::stop_room(const std::string& name, bool closes, double now) {
  Room* room = rooms_.find(name) != nullptr ? rooms_.find(name) : fleet_.room_listed_as(name);
  if (room == nullptr) return false;
  if (!closes && room->race() == nullptr)
    refuse("the room ", in_quotes(room->name()), " is not racing");
  stop(*room, closes, now);
  return true;
}

void Moderation::stop(Room& room, bool closes, double now) {
  log_.info("the host has ", closes ? "closed" : "ended the race in", " the room ",
            in_quotes(room.name()));
  if (room.race() != nullptr) room.broadcast("", "The host has ended the race");
  races_.interrupt(room, now);
  if (!closes) return;
  while (!room.members().empty()) {
    Session& session = *room.members().front().session;
    move_out(session, true, now);
    refuse_request(session, Refusal(fb::Reason::KickedFromRoom, "the host has closed the room"));
  }
  rooms_.close(room);
}

void Moderation::obey(const FleetOrder& order, double now) {
  if (order.kind == kSay) {
    for (const Room* room : rooms_.all()) room->broadcast("", order.subject);
  } else if (order.kind == kKick) {
    disconnect(order.subject);
  } else if (order.kind == kEnd || order.kind == kClose) {
    if (Room* room = fleet_.room_listed_as(order.subject)) stop(*room, order.kind == kClose, now);
  }
}

}  // namespace hookline
