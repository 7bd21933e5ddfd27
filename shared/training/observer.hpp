#ifndef HOOKLINE_TRAINING_OBSERVER_HPP
#define HOOKLINE_TRAINING_OBSERVER_HPP

#include <array>

#include "sim/setup.hpp"
#include "sim/state.hpp"

namespace hookline {

// So many rows of so many numbers. docs/python.md gives their meaning and their scales.
struct ObservationPart {
  std::string_view name;
  std::size_t rows = 0;
  std::size_t columns = 0;
};

inline constexpr std::array<ObservationPart, 11> kObservationParts{{{"motion", 1, 9},
                                                                    {"car", 1, 8},
                                                                    {"race", 1, 2},
                                                                    {"road", 10, 6},
                                                                    {"ranges", 1, 8},
                                                                    {"rivals", 4, 6},
                                                                    {"items", 2, 3},
                                                                    {"hazards", 2, 3},
                                                                    {"anchors", 2, 4},
                                                                    {"entities", 2, 4},
                                                                    {"goal", 1, 5}}};

inline constexpr std::size_t kObservationSize = [] {
  std::size_t size = 0;
  for (const ObservationPart& part : kObservationParts) size += part.rows * part.columns;
  return size;
}();
inline constexpr float kLargestObservation = 10;

// What a driver sees from a car. It reads only what a server tells a client, so a policy that was
// trained offline sees the same when it races online. Any threads can share one.
class Observer {
 public:
  explicit Observer(const Track& track);

  // Writes kObservationSize numbers.
  void observe(const Setup& setup, const RaceState& state, std::size_t seat, float* out) const;

 private:
  SiteGrid boxes_;
  SiteGrid anchors_;
};

}  // namespace hookline

#endif
