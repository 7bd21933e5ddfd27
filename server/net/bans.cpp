#include "net/bans.hpp"

#include <arpa/inet.h>

#include <utility>

namespace hookline {

std::optional<std::string> ban_target(const std::string& given) {
  if (const auto key = key_from_hex(given)) return hex_of(*key);
  Address address;
  if (inet_pton(AF_INET, given.c_str(), &address.host) == 1) return address.host_text();
  return std::nullopt;
}

std::vector<std::string> targets_of(const Guest& guest) {
  std::vector targets{guest.address.host_text()};
  for (const Player& player : guest.players) targets.push_back(hex_of(player.key));
  return targets;
}

Bans::Bans(const Settings& settings, ResultStore& result_store) : result_store_(result_store) {
  settings.blaming("banned", [&] {
    for (const std::string& ban : settings.banned) {
      const std::optional target = ban_target(ban);
      if (!target) refuse(in_quotes(ban), " is neither a key of 64 hex digits nor an IPv4 address");
      from_settings_.insert(*target);
    }
  });
}

bool Bans::cover(const Guest& guest) const {
  return std::ranges::any_of(targets_of(guest), [&](const std::string& target) {
    return from_settings_.contains(target) || stored_.contains(target);
  });
}

void Bans::lift(const std::string& target) {
  if (from_settings_.contains(target)) refuse(target, " is banned in the server's settings");
  if (!stored_.contains(target)) refuse(in_quotes(target), " is not a banned key or address");
  change(target, std::nullopt);
}

void Bans::change(const std::string& target, const std::optional<std::string>& reason) {
  if (reason) {
    stored_.insert(target);
  } else {
    stored_.erase(target);
  }
  has_changed_ = true;
  ++changes_begun_;
  result_store_.write([this, target, reason](Database& database) -> ResultStore::Reply {
    set_ban(database, target, reason);
    return [this] { ++changes_stored_; };
  });
}

bool Bans::update(double now) {
  constexpr double kBetweenReads = 5;
  if (!is_reading_ && now >= read_at_) {
    is_reading_ = true;
    read_at_ = now + kBetweenReads;
    result_store_.read([this, changes = changes_stored_](Database& database) -> ResultStore::Reply {
      std::set<std::string> targets;
      for (const Row& row : stored_bans(database).rows) {
        targets.insert(std::get<std::string>(row[0]));
      }
      return [this, changes, targets] {
        is_reading_ = false;
        // A list from before one of this server's own changes would undo it.
        if (changes != changes_begun_ || targets == stored_) return;
        stored_ = targets;
        has_changed_ = true;
      };
    });
  }
  return std::exchange(has_changed_, false);
}

}  // namespace hookline
