#ifndef HOOKLINE_TRAINING_DEMONSTRATIONS_HPP
#define HOOKLINE_TRAINING_DEMONSTRATIONS_HPP

#include "recording/recording.hpp"
#include "training/controls.hpp"

namespace hookline {

// What one seat saw and did in a recorded race, from "go" to its finish.
struct Demonstration {
  std::size_t seat = 0;
  std::vector<float> observations;
  std::vector<float> actions;  // each is what followed the observation
};

// Refuses a seat that the race lacks, and a recording that this version cannot simulate.
std::vector<Demonstration> demonstrations_in(const Recording& recording,
                                             const std::vector<std::size_t>& seats,
                                             const Controls& controls);

}  // namespace hookline

#endif
