#ifndef HOOKLINE_PERSISTENCE_RATINGS_HPP
#define HOOKLINE_PERSISTENCE_RATINGS_HPP

#include <span>
#include <vector>

namespace hookline {

// A belief about a player's skill.
struct Rating {
  double mean = 25;
  double deviation = 25.0 / 3;

  // What is shown: a skill that the player almost surely has.
  double shown() const { return mean - 3 * deviation; }
  double precision() const { return 1 / (deviation * deviation); }
};

// A team, or a player alone.
struct Side {
  std::vector<Rating> members;
  int rank = 0;  // lower is better, and equal ranks are a tie
};

// Weng and Lin's Plackett-Luce update. Bots make up the numbers, so a side with fewer players than
// the largest counts as filled with players like its own.
std::vector<Side> rated(std::vector<Side> sides);

}  // namespace hookline

#endif
