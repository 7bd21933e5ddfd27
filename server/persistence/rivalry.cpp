#include "persistence/rivalry.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr long long kRacesToBeKnown = 5;

bool counts_for(const Contestant& player, const Contestant& rival, bool among_strangers) {
  if (among_strangers && rival.circle == player.circle) return false;
  if (player.rank == kQuitter) return true;
  const auto races = among_strangers ? &Career::races_with_strangers : &Career::races;
  const long long needed =
      rival.rank == kQuitter ? kRacesToBeKnown : std::min(player.career.*races, kRacesToBeKnown);
  return rival.career.*races >= needed;
}

std::optional<RatedRace> rate_one(const Contestant& player, std::span<const Contestant> field) {
  const auto rivals_among = [&](bool strangers) {
    std::vector<const Contestant*> rivals;
    for (const Contestant& rival : field) {
      if (&rival != &player && counts_for(player, rival, strangers)) rivals.push_back(&rival);
    }
    return rivals;
  };
  std::vector rivals = rivals_among(true);
  const bool among_strangers = !rivals.empty();
  if (!among_strangers && player.career.races_with_strangers == 0) rivals = rivals_among(false);
  if (rivals.empty()) return std::nullopt;

  const auto rating_of = [&](const Career& career) {
    return among_strangers && career.is_provisional ? Rating{} : career.rating;
  };
  std::vector ratings{rating_of(player.career)};
  // Sharing last place would cost a quitter less than having it alone.
  std::vector ranks{player.rank + (player.rank == kQuitter ? 1 : 0)};
  for (const Contestant* rival : rivals) {
    ratings.push_back(rating_of(rival->career));
    ranks.push_back(rival->rank);
  }
  return RatedRace{
      .before = ratings.front(),
      .after = {rated(ratings, ranks).front(), player.career.is_provisional && !among_strangers,
                player.career.races + 1,
                player.career.races_with_strangers + (among_strangers ? 1 : 0)},
      .has_won = player.rank == std::ranges::min(field, {}, &Contestant::rank).rank};
}

}  // namespace

std::vector<std::optional<RatedRace>> rate_race(std::span<const Contestant> field) {
  std::vector<std::optional<RatedRace>> results;
  for (const Contestant& player : field) results.push_back(rate_one(player, field));
  return results;
}

}  // namespace hookline
