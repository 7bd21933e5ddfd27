#ifndef HOOKLINE_PERSISTENCE_RIVALRY_HPP
#define HOOKLINE_PERSISTENCE_RIVALRY_HPP

// Whose results count for whose rating. Keys cost nothing, so a rating must not be had from keys of
// one's own; yet friends on a new server look just like those, and want ratings at once. So
// players who may be one person form a circle. A rating that was won only within circles is
// provisional: it is shown, ranks after the others, and starts again at the first race against a
// stranger. From then on only strangers count. In either case a rival counts only with as many
// races behind it as one has oneself, up to a few, which no fresh key has.

#include <limits>
#include <optional>

#include "persistence/ratings.hpp"

namespace hookline {

// A player in one mode.
struct Career {
  Rating rating;
  bool is_provisional = true;
  long long races = 0;
  long long races_with_strangers = 0;
};

inline constexpr int kQuitter = std::numeric_limits<int>::max() - 1;

struct Contestant {
  Career career;
  int rank = 0;  // lower is better
  int circle = 0;
};

struct RatedRace {
  Rating before;  // a new one, if the rating has started again
  Career after;
  bool has_won = false;  // against all who took part
};

// Nothing for one for whom no rival counts. A quitter is rated as if alone in last place.
std::vector<std::optional<RatedRace>> rate_race(std::span<const Contestant> field);

}  // namespace hookline

#endif
