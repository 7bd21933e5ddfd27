#ifndef HOOKLINE_PERSISTENCE_RIVALRY_HPP
#define HOOKLINE_PERSISTENCE_RIVALRY_HPP

// Whose results count for whose rating. Keys cost nothing, so a rating must not be had from keys of
// one's own; yet friends on a new server look just like those, and want ratings at once. What one
// person cannot cheaply have is many networks. So a rating is provisional until its player has
// raced strangers from several: it is shown, ranks after the others, and then starts again. From
// then on only established strangers count. In either case a rival counts only with as many races
// behind it as one has oneself, up to a few, which no fresh key has.

#include <bit>
#include <cstdint>
#include <limits>
#include <optional>

#include "persistence/ratings.hpp"
#include "race/race_record.hpp"

namespace hookline {

// A player in one mode.
struct Career {
  bool is_established() const { return std::popcount(networks_met) >= 3; }

  Rating rating;
  long long races = 0;
  long long established_races = 0;
  std::uint64_t networks_met = 0;  // a bit for each
};

inline constexpr int kQuitter = std::numeric_limits<int>::max() - 1;

struct Contestant {
  Career career;
  int rank = 0;  // lower is better
  Origin origin;
  std::string team;  // empty for one who is rated alone
};

struct RatedRace {
  Rating before;  // a new one, if the rating has started again
  Career after;
  bool has_won = false;  // against all who took part
};

// Nothing for one for whom no rival counts. A quitter is rated as if alone in last place.
std::vector<std::optional<RatedRace>> rate_race(std::vector<Contestant> field);

}  // namespace hookline

#endif
