#ifndef HOOKLINE_ANALYSIS_GHOST_HPP
#define HOOKLINE_ANALYSIS_GHOST_HPP

#include "analysis/laps.hpp"

namespace hookline {

// One recorded lap, as a path in time.
class GhostLap {
 public:
  GhostLap(PoseReader& poses, std::size_t seat, const Lap& lap, float lap_length);
  // Refuses numbers that are not a path.
  GhostLap(double seconds, std::span<const float> numbers);

  // The path as a server sends it.
  std::vector<float> numbers() const;
  double seconds() const { return seconds_; }
  // After its end, it stays on the line.
  CarMotion at(double seconds) const;
  // When it first got that far into the lap.
  double seconds_to(float distance) const;

 private:
  double seconds_;
  std::vector<CarMotion> path_;  // evenly spaced; each distance is the farthest so far in the lap
};

// A recorded car to race against, from a recording of any simulation version. It is only drawn and
// timed, so it cannot touch the race.
class Ghost {
 public:
  // Without a seat it is the fastest person, or else the fastest bot. With lap 0 it drives its
  // first lap and then its fastest flying one. Refuses a lap that the recording lacks.
  Ghost(const Recording& recording, std::optional<std::size_t> seat, int lap);
  // One that a server has sent, which fits any track of that name.
  Ghost(Entrant entrant, std::string track_name, std::vector<GhostLap> laps);

  const std::vector<GhostLap>& laps() const { return laps_; }
  const std::string& ability() const { return entrant_.ability; }
  const std::string& name() const { return entrant_.name; }
  const std::string& vehicle() const { return entrant_.vehicle; }
  const std::string& track_name() const { return track_name_; }
  const RaceOptions& options() const { return options_; }
  // Whether the road is the one that it drove.
  bool fits(const Track& track) const;
  void check_fits(const Track& track) const;

  struct Sighting {
    CarMotion motion;
    double lap_seconds = 0;
    double lead = 0;  // in seconds, of the ghost over the car
  };
  // It starts each lap together with the car that races it. `ticks` are those of the car's race.
  Sighting against(const Setup& setup, const Car& car, double ticks) const;

 private:
  Entrant entrant_;
  RaceOptions options_;
  std::string track_name_;
  std::vector<RoutePoint> road_;
  std::vector<GhostLap> laps_;  // for a first lap and, if that is another, for the rest
};

}  // namespace hookline

#endif
