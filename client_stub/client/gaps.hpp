#ifndef HOOKLINE_CLIENT_GAPS_HPP
#define HOOKLINE_CLIENT_GAPS_HPP

#include <vector>

#include "sim/state.hpp"

namespace hookline {

// Times the cars against the first that passed each point of the road.
class Gaps {
 public:
  void note(const RaceState& state);
  // In seconds.
  double behind_leader(const RaceState& state, std::size_t seat) const;

 private:
  struct Passing {
    float distance = 0;
    std::uint32_t tick = 0;
  };

  std::vector<Passing> front_;
};

}  // namespace hookline

#endif
