// What the host can see of a running server, and do to it.

#include <spdlog/logger.h>

#include "server/server.hpp"
#include "wire/names.hpp"

namespace hookline {

Status Server::status() const {
  Status status = lobby_.status();
  status.problems = problems_;
  status.connections = gateway_.connection_count();
  status.results_waiting = result_store_.results_waiting();
  status.traffic = gateway_.traffic();
  return status;
}

LiveTables Server::describe() const { return lobby_.describe(); }

void Server::drain() {
  if (!lobby_.is_draining()) log_.info("draining: the server stops when its races have ended");
  lobby_.drain();
}

void Server::say(const std::string& words) {
  const auto visible = visible_text(words, kMaxChatLength);
  if (!visible) refuse("a line must be UTF-8, with 1 to ", kMaxChatLength, " visible characters");
  lobby_.say(*visible);
}

std::string Server::target_named(const std::string& who) const {
  constexpr std::size_t kLeastDigits = 8;
  if (const std::optional target = ban_target(who)) return *target;
  const std::string name = comparable_name(visible_text(who, 2 * kMaxNameLength).value_or(""));
  // Players choose their names, so a name that looks like a key must not stand in for it.
  std::vector<std::string> by_key;
  std::vector<std::string> by_name;
  for (const Row& player : describe().players.rows) {
    const auto& key = std::get<std::string>(player[LiveTables::kKeyColumn]);
    if (name.size() >= kLeastDigits && key.starts_with(name)) by_key.push_back(key);
    if (comparable_name(std::get<std::string>(player[LiveTables::kNameColumn])) == name) {
      by_name.push_back(key);
    }
  }
  const std::vector<std::string>& keys = by_key.empty() ? by_name : by_key;
  if (keys.empty()) refuse("no connected player has the name or key ", in_quotes(who));
  if (keys.size() > 1) {
    refuse(in_quotes(who), " could be several players; give one of the keys ", names_of(keys));
  }
  return keys.front();
}

std::string Server::kick(const std::string& who) {
  std::string target = target_named(who);
  if (gateway_.close_if(fb::Reason::Kicked, [&](const Guest& guest) {
        return std::ranges::count(targets_of(guest), target) != 0;
      }) == 0) {
    refuse(target, " is not connected");
  }
  return target;
}

std::string Server::ban(const std::string& who, const std::string& reason) {
  const auto visible = visible_text(reason, kMaxChatLength);
  if (!visible && !reason.empty()) {
    refuse("a reason must be UTF-8, with at most ", kMaxChatLength, " characters");
  }
  std::string target = target_named(who);
  bans_.add(target, visible.value_or(""));
  log_.info("{} is banned", target);
  return target;
}

void Server::unban(const std::string& target) {
  bans_.lift(ban_target(target).value_or(target));
  log_.info("{} is no longer banned", target);
}

}  // namespace hookline
