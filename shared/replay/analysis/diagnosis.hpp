#ifndef HOOKLINE_ANALYSIS_DIAGNOSIS_HPP
#define HOOKLINE_ANALYSIS_DIAGNOSIS_HPP

#include "analysis/differences.hpp"
#include "recording/verify.hpp"

namespace hookline {

struct Diagnosis {
  std::string cause;  // a sentence
  // From the earliest on. `a` is what the file holds, and `b` what the simulation gives or needs.
  Differences clues;
};

// Narrows down a mismatch. A file has only a hash for each tick, so this tries whether another
// input gives that hash, and then runs on to the next events, poses and keyframe that differ.
Diagnosis diagnose(const Recording& recording, const Stretches& stretches, const Verdict& verdict);

}  // namespace hookline

#endif
