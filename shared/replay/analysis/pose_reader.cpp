#include "analysis/pose_reader.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr float kSampleSeconds = kTicksPerPose * kTickSeconds;

}  // namespace

PoseReader::PoseReader(const Recording& recording)
    : blocks_(recording), last_index_((recording.ticks() - 1) / kTicksPerPose) {
  if (recording.ticks() == 0) {
    refuse(recording.origin(), ": the recording is cut short before its first tick");
  }
}

const PoseReader::Sample& PoseReader::sample(std::size_t index) {
  Sample& slot = cache_[index % cache_.size()];
  if (slot.index == index) return slot;
  const auto tick = static_cast<std::uint32_t>(index * kTicksPerPose);
  slot = {};
  for (std::uint32_t since = index == 0 ? 0 : tick - kTicksPerPose + 1; since <= tick; ++since) {
    for (const Event& event : blocks_.at(since).events_at(since)) {
      if (event.kind == EventKind::kRespawn && event.car != kNoCar) slot.has_jumped.set(event.car);
    }
  }
  const std::span poses = blocks_.at(tick).poses_after(tick);
  slot.cars.assign(poses.begin(), poses.end());
  slot.index = index;
  return slot;
}

const World& PoseReader::world_at(double ticks) {
  const std::size_t index =
      std::min(static_cast<std::size_t>(std::max(ticks - 1, 0.0)) / kTicksPerPose, last_index_);
  const auto tick = static_cast<std::uint32_t>(index * kTicksPerPose);
  return blocks_.at(tick).world_after(tick);
}

Vec3 PoseReader::velocity_at(std::size_t index, std::size_t car) {
  // Hunters respawn without an event, but nothing drives this far.
  const auto drives_to = [&](std::size_t next) {
    const Vec3 from = sample(next - 1).cars[car].pose.position;
    return !sample(next).has_jumped[car] &&
           length(sample(next).cars[car].pose.position - from) < 1.5F * kMaxSpeed * kSampleSeconds;
  };
  const std::size_t first = index > 0 && drives_to(index) ? index - 1 : index;
  const std::size_t last = index < last_index_ && drives_to(index + 1) ? index + 1 : index;
  return (sample(last).cars[car].pose.position - sample(first).cars[car].pose.position) *
         (1 / (kSampleSeconds * greater(static_cast<float>(last - first), 1)));
}

CarMotion PoseReader::at(std::size_t car, double ticks) {
  const double place = std::max(ticks - 1, 0.0) / kTicksPerPose;
  const std::size_t index = std::min(static_cast<std::size_t>(place), last_index_);
  const float share = lesser(static_cast<float>(place - static_cast<double>(index)), 1);
  const Vec3 leaving = velocity_at(index, car);
  const CarPose from = sample(index).cars[car];
  if (share == 0 || index == last_index_ || sample(index + 1).has_jumped[car]) {
    return {{from.pose.position + leaving * (share * kSampleSeconds), unit(from.pose.orientation)},
            leaving,
            from.distance};
  }
  const Vec3 arriving = velocity_at(index + 1, car);
  const CarPose to = sample(index + 1).cars[car];
  const Vec3 bulge = (leaving * (1 - share) - arriving * share) * (share * (1 - share));
  return {{mix(from.pose.position, to.pose.position, smoothstep(share)) + bulge * kSampleSeconds,
           mix(from.pose.orientation, to.pose.orientation, share)},
          mix(leaving, arriving, share),
          mix(from.distance, to.distance, share)};
}

}  // namespace hookline
