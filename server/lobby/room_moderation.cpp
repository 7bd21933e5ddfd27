#include "lobby/room_moderation.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr std::size_t kMostRemembered = 1024;
constexpr double kSecondsOut = 900;

}  // namespace

bool RoomModeration::is_muted(const Session& session) const {
  return std::ranges::any_of(session.players,
                             [&](const Player& player) { return muted_.contains(player.key); });
}

void RoomModeration::mute(const Session& session, bool is_muted) {
  for (const Player& player : session.players) {
    muted_.erase(player.key);
    if (is_muted && muted_.size() < kMostRemembered) muted_.insert(player.key);
  }
}

bool RoomModeration::keeps_out(const Session& session, double now) const {
  const auto lasts = [&](const auto& terms, const auto& who) {
    const auto found = terms.find(who);
    return found != terms.end() && now < found->second;
  };
  return lasts(addresses_out_, session.address().host) ||
         std::ranges::any_of(session.players,
                             [&](const Player& player) { return lasts(keys_out_, player.key); });
}

void RoomModeration::keep_out(const Session& session, bool by_address, double now) {
  for (const Player& player : session.players) keys_out_[player.key] = now + kSecondsOut;
  if (by_address) addresses_out_[session.address().host] = now + kSecondsOut;
  std::erase_if(votes_, [&](const auto& vote) { return session.has(vote.second); });
}

void RoomModeration::save(RoomProgress& progress) const {
  for (const PublicKey& key : muted_) progress.muted.push_back(hex_of(key));
  for (const auto& [key, until] : keys_out_) {
    if (progress.kept_out.size() < kMostRemembered) progress.kept_out.push_back(hex_of(key));
  }
}

void RoomModeration::restore(const RoomProgress& progress, double now) {
  for (const std::string& key : progress.muted)
    muted_.insert(key_from_hex(key).value_or(PublicKey{}));
  for (const std::string& key : progress.kept_out)
    keys_out_[key_from_hex(key).value_or(PublicKey{})] = now + kSecondsOut;
}

void RoomModeration::forget_ended(double now) {
  const auto is_over = [&](const auto& term) { return now >= term.second; };
  std::erase_if(keys_out_, is_over);
  std::erase_if(addresses_out_, is_over);
}

bool RoomModeration::is_voted_against(const Session& target) const {
  return std::ranges::any_of(votes_, [&](const auto& vote) { return target.has(vote.second); });
}

bool RoomModeration::has_voted(const Session& voter, const Session& target) const {
  const auto found = votes_.find(voter.players.front().key);
  return found != votes_.end() && target.has(found->second);
}

void RoomModeration::vote(const Session& voter, const Session& target) {
  if (votes_.size() == kMostRemembered) votes_.clear();
  votes_[voter.players.front().key] = target.players.front().key;
}

}  // namespace hookline
