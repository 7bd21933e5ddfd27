#include "persistence/ratings.hpp"

#include <algorithm>
#include <cmath>

namespace hookline {

std::vector<Rating> rated(std::span<const Rating> before, std::span<const int> ranks) {
  constexpr double kLuck = 25.0 / 6;     // the spread of one performance
  constexpr double kDrift = 25.0 / 300;  // of skill, from one race to the next
  constexpr double kLeastShrink = 1e-4;
  std::vector<Rating> after(before.begin(), before.end());
  double spread = 0;
  for (Rating& rating : after) {
    rating.deviation = std::hypot(rating.deviation, kDrift);
    spread += rating.deviation * rating.deviation + kLuck * kLuck;
  }
  spread = std::sqrt(spread);
  std::vector<double> strengths;
  for (const Rating& rating : before) strengths.push_back(std::exp(rating.mean / spread));
  // The race is a series of draws: for each rank, from those who ranked no better.
  std::vector<double> field(before.size());
  for (std::size_t draw = 0; draw < before.size(); ++draw) {
    for (std::size_t player = 0; player < before.size(); ++player) {
      field[draw] += ranks[player] >= ranks[draw] ? strengths[player] : 0;
    }
  }
  for (std::size_t player = 0; player < before.size(); ++player) {
    double surprise = 0;
    double information = 0;
    for (std::size_t draw = 0; draw < before.size(); ++draw) {
      if (ranks[draw] > ranks[player]) continue;
      const double chance = strengths[player] / field[draw];
      const auto tied = static_cast<double>(std::ranges::count(ranks, ranks[draw]));
      surprise += ((draw == player ? 1 : 0) - chance) / tied;
      information += chance * (1 - chance) / tied;
    }
    const double share = after[player].deviation / spread;
    after[player].mean += surprise * share * after[player].deviation;
    after[player].deviation *=
        std::sqrt(std::max(1 - information * share * share * share, kLeastShrink));
  }
  return after;
}

}  // namespace hookline
