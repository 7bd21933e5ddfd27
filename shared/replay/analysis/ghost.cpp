#include "analysis/ghost.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr std::size_t kNumbersPerStep = 8;

std::size_t fastest_seat(const Recording& recording, const LapRecord& record) {
  const std::vector<Entrant>& entrants = recording.options().entrants;
  std::vector<std::tuple<bool, bool, double>> slowness;
  for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
    const Lap* best = fastest_of(record.laps(seat));
    slowness.emplace_back(best == nullptr, entrants[seat].is_bot,
                          best != nullptr ? best->seconds() : 0);
  }
  return std::ranges::min_element(slowness) - slowness.begin();
}

}  // namespace

GhostLap::GhostLap(PoseReader& poses, std::size_t seat, const Lap& lap, float lap_length)
    : seconds_(lap.seconds()) {
  constexpr double kTicksPerStep = 2;
  const auto steps = static_cast<int>((lap.end - lap.start) / kTicksPerStep) + 1;
  for (int step = 0; step <= steps; ++step) {
    CarMotion motion = poses.at(seat, lap.start + (lap.end - lap.start) * step / steps);
    motion.distance -= lap_length * static_cast<float>(lap.number - 1);
    if (step > 0) motion.distance = greater(motion.distance, path_.back().distance);
    path_.push_back(motion);
  }
}

GhostLap::GhostLap(double seconds, std::span<const float> numbers) : seconds_(seconds) {
  const auto is_sane = [](float number) { return magnitude(number) < 1e6F; };
  if (!(seconds > 0 && seconds < 1e6) || numbers.size() < 2 * kNumbersPerStep ||
      !std::ranges::all_of(numbers, is_sane)) {
    refuse("a ghost's lap is impossible");
  }
  for (; numbers.size() >= kNumbersPerStep; numbers = numbers.subspan(kNumbersPerStep)) {
    path_.push_back({{{numbers[0], numbers[1], numbers[2]},
                      unit(Quat{numbers[3], numbers[4], numbers[5], numbers[6]})},
                     {},
                     greater(numbers[7], path_.empty() ? numbers[7] : path_.back().distance)});
  }
}

std::vector<float> GhostLap::numbers() const {
  constexpr int kMostSteps = 900;  // so that two laps fit in a message
  const int steps = std::min(static_cast<int>(seconds_ * 10) + 1, kMostSteps);
  std::vector<float> all;
  for (int step = 0; step <= steps; ++step) {
    const CarMotion motion = at(seconds_ * step / steps);
    const auto& [place, turn] = motion.pose;
    all.insert(all.end(),
               {place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w, motion.distance});
  }
  return all;
}

CarMotion GhostLap::at(double seconds) const {
  const double place =
      std::clamp(seconds / seconds_, 0.0, 1.0) * static_cast<double>(path_.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), path_.size() - 2);
  const auto share = static_cast<float>(place - static_cast<double>(index));
  const CarMotion& from = path_[index];
  const CarMotion& to = path_[index + 1];
  return {{mix(from.pose.position, to.pose.position, share),
           mix(from.pose.orientation, to.pose.orientation, share)},
          mix(from.velocity, to.velocity, share),
          mix(from.distance, to.distance, share)};
}

double GhostLap::seconds_to(float distance) const {
  const auto past = std::ranges::lower_bound(path_, distance, {}, &CarMotion::distance);
  if (past == path_.begin()) return 0;
  if (past == path_.end()) return seconds_;
  const float short_by = (past->distance - distance) / (past->distance - std::prev(past)->distance);
  return seconds_ * (static_cast<double>(past - path_.begin()) - short_by) /
         static_cast<double>(path_.size() - 1);
}

Ghost::Ghost(const Recording& recording, std::optional<std::size_t> seat, int lap)
    : options_(recording.options()) {
  const LapRecord record(recording);
  const std::size_t car = seat.value_or(fastest_seat(recording, record));
  entrant_ = options_.entrants.at(car);
  const std::span laps = record.laps(car);
  if (laps.empty() && !seat) refuse(recording.origin(), ": nobody completes a lap to be the ghost");
  if (std::ssize(laps) < std::max(lap, 1)) {
    refuse(recording.origin(), ": ", in_quotes(name()), " does not complete lap ",
           std::max(lap, 1));
  }
  const Track track = recording.track();
  track_name_ = track.name;
  road_ = track.route;
  PoseReader poses(recording);
  const float lap_length = Route(track).lap_length();
  laps_.emplace_back(poses, car, laps[std::max(lap, 1) - 1], lap_length);
  if (lap == 0 && laps.size() > 1) {
    laps_.emplace_back(poses, car, *fastest_of(laps.subspan(1)), lap_length);
  }
}

Ghost::Ghost(Entrant entrant, std::string track_name, std::vector<GhostLap> laps)
    : entrant_(std::move(entrant)), track_name_(std::move(track_name)), laps_(std::move(laps)) {
  if (laps_.empty()) refuse("a ghost has no lap");
}

bool Ghost::fits(const Track& track) const {
  if (road_.empty()) return track.name == track_name_;
  return std::ranges::equal(road_, track.route, [](const RoutePoint& a, const RoutePoint& b) {
    return length(a.position - b.position) < kRouteSpacing;
  });
}

void Ghost::check_fits(const Track& track) const {
  if (!fits(track)) {
    refuse(
        "the ghost drove another road, ", in_quotes(track_name_),
        track.name == track_name_ ? " as it was then" : text(", and not ", in_quotes(track.name)));
  }
}

Ghost::Sighting Ghost::against(const Setup& setup, const Car& car, double ticks) const {
  const int done = setup.laps_done(car);
  const GhostLap& lap = done == 0 ? laps_.front() : laps_.back();
  const double seconds =
      std::max(ticks - setup.go_tick - car.progress.lap_started / double{kSubticks}, 0.0) /
      kTickRate;
  const float distance =
      car.progress.distance - setup.route().lap_length() * static_cast<float>(done);
  return {lap.at(seconds), lap.seconds(), seconds - lap.seconds_to(distance)};
}

}  // namespace hookline
