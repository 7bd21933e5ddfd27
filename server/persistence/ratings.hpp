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
};

// Weng and Lin's Plackett-Luce update. A lower rank is better, and equal ranks are a tie.
std::vector<Rating> rated(std::span<const Rating> before, std::span<const int> ranks);

}  // namespace hookline

#endif
