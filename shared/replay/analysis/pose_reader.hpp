#ifndef HOOKLINE_ANALYSIS_POSE_READER_HPP
#define HOOKLINE_ANALYSIS_POSE_READER_HPP

#include <bitset>

#include "recording/recording.hpp"

namespace hookline {

struct CarMotion {
  Pose pose;
  Vec3 velocity;
  float distance = 0;  // along the course
};

// Where the cars are at any moment, from the recorded poses alone and so for any simulation
// version.
class PoseReader {
 public:
  // Refuses a recording without a tick.
  explicit PoseReader(const Recording& recording);

  // After that many ticks, on a curve through the poses. It is quickest when going forward.
  CarMotion at(std::size_t car, double ticks);
  // The last that was sampled by then. Valid until the next call.
  const World& world_at(double ticks);

 private:
  struct Sample {
    std::optional<std::size_t> index;
    std::vector<CarPose> cars;
    std::bitset<kMaxSeats + kMaxHunters> has_jumped;  // by a respawn, since the sample before
  };

  const Sample& sample(std::size_t index);
  Vec3 velocity_at(std::size_t index, std::size_t car);

  BlockCache blocks_;
  std::size_t last_index_;
  std::array<Sample, 8> cache_;  // more than one moment needs
};

}  // namespace hookline

#endif
