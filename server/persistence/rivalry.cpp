#include "persistence/rivalry.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr long long kRacesToBeKnown = 5;

void meet_strangers(Contestant& player, std::span<const Contestant> field) {
  const bool was_established = player.career.is_established();
  for (const Contestant& rival : field) {
    if (rival.origin.circle != player.origin.circle && rival.rank != kQuitter) {
      player.career.networks_met |= std::uint64_t{1} << rival.origin.network;
    }
  }
  if (player.career.is_established() && !was_established) player.career.rating = {};
}

bool counts_for(const Contestant& player, const Contestant& rival) {
  const bool is_established = player.career.is_established();
  if (is_established && rival.origin.circle == player.origin.circle) return false;
  if (player.rank == kQuitter) return true;
  if (is_established && !rival.career.is_established()) return false;
  const auto races = is_established ? &Career::established_races : &Career::races;
  const long long needed =
      rival.rank == kQuitter ? kRacesToBeKnown : std::min(player.career.*races, kRacesToBeKnown);
  return rival.career.*races >= needed;
}

bool are_team_mates(const Contestant& a, const Contestant& b) {
  return !a.team.empty() && a.team == b.team;
}

std::optional<RatedRace> rate_one(const Contestant& player, std::span<const Contestant> field) {
  // Sharing last place would cost a quitter less than having it alone.
  std::vector<Side> sides{
      {{player.career.rating}, player.rank + (player.rank == kQuitter ? 1 : 0)}};
  std::vector firsts{&player};
  bool has_won = true;
  for (const Contestant& other : field) {
    if (&other == &player) continue;
    has_won = has_won && (other.rank > player.rank || are_team_mates(player, other));
    if (!counts_for(player, other)) continue;
    const auto first = std::ranges::find_if(
        firsts, [&](const Contestant* each) { return are_team_mates(*each, other); });
    if (first != firsts.end()) {
      sides[first - firsts.begin()].members.push_back(other.career.rating);
      continue;
    }
    firsts.push_back(&other);
    sides.push_back({{other.career.rating}, other.rank});
  }
  if (sides.size() == 1) return std::nullopt;

  Career after = player.career;
  after.rating = rated(sides).front().members.front();
  ++after.races;
  after.established_races += after.is_established() ? 1 : 0;
  return RatedRace{player.career.rating, after, has_won};
}

}  // namespace

std::vector<std::optional<RatedRace>> rate_race(std::vector<Contestant> field) {
  for (Contestant& player : field) meet_strangers(player, field);
  std::vector<std::optional<RatedRace>> results;
  results.reserve(field.size());
  for (const Contestant& player : field) results.push_back(rate_one(player, field));
  return results;
}

}  // namespace hookline
