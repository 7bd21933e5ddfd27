#include "persistence/ratings.hpp"

#include <algorithm>
#include <cmath>

namespace hookline {

std::vector<Side> rated(std::vector<Side> sides) {
  constexpr double kLuck = 25.0 / 6;     // the spread of one performance
  constexpr double kDrift = 25.0 / 300;  // of skill, from one race to the next
  constexpr double kLeastShrink = 1e-4;

  // A side's skill is the sum of its members'.
  std::size_t largest = 0;
  for (const Side& side : sides) largest = std::max(largest, side.members.size());
  std::vector<double> means;
  std::vector<double> variances;
  double spread = 0;
  for (Side& side : sides) {
    const double weight = static_cast<double>(largest) / static_cast<double>(side.members.size());
    double& mean = means.emplace_back();
    double& variance = variances.emplace_back();
    for (Rating& member : side.members) {
      member.deviation = std::hypot(member.deviation, kDrift);
      mean += weight * member.mean;
      variance += weight * member.deviation * member.deviation;
    }
    spread += variance + kLuck * kLuck;
  }
  spread = std::sqrt(spread);
  std::vector<double> strengths;
  strengths.reserve(sides.size());
  for (const double mean : means) strengths.push_back(std::exp(mean / spread));

  // The race is a series of draws: for each rank, from those who ranked no better.
  std::vector<double> field(sides.size());
  for (std::size_t draw = 0; draw < sides.size(); ++draw) {
    for (std::size_t side = 0; side < sides.size(); ++side) {
      field[draw] += sides[side].rank >= sides[draw].rank ? strengths[side] : 0;
    }
  }
  for (std::size_t side = 0; side < sides.size(); ++side) {
    double surprise = 0;
    double information = 0;
    for (std::size_t draw = 0; draw < sides.size(); ++draw) {
      if (sides[draw].rank > sides[side].rank) continue;
      const double chance = strengths[side] / field[draw];
      const auto tied =
          static_cast<double>(std::ranges::count(sides, sides[draw].rank, &Side::rank));
      surprise += ((draw == side ? 1 : 0) - chance) / tied;
      information += chance * (1 - chance) / tied;
    }
    for (Rating& member : sides[side].members) {
      const double share = member.deviation / spread;
      member.mean += surprise * share * member.deviation;
      member.deviation *= std::sqrt(std::max(
          1 - information * share * share * std::sqrt(variances[side]) / spread, kLeastShrink));
    }
  }
  return sides;
}

}  // namespace hookline
