#ifndef HOOKLINE_CLIENT_PREDICTOR_HPP
#define HOOKLINE_CLIENT_PREDICTOR_HPP

#include <map>
#include <optional>

#include "sim/simulation.hpp"

namespace hookline {

// How far each snapshot moved a client's own cars from where it had predicted them.
struct Corrections {
  static constexpr float kNoticeable = 0.1F;  // metres
  static constexpr float kClearOfTraffic = 10;

  std::uint64_t count = 0;
  std::uint64_t alone = 0;  // with no other car near
  std::uint64_t alone_and_noticeable = 0;
};

// What the server last said of a car, beside its state.
struct Sighting {
  std::uint32_t tick = 0;
  bool is_hinted = false;  // it came with enough to simulate it
};

// Runs ahead of the server's last word, to the tick that the client is giving inputs for. With
// `simulates`, its own cars and the rivals near them go through the shared simulation together, and
// so touch as they will on the server. A player's car keeps the last input that is known of it, and
// a bot drives as it does there. All others just keep their velocity. Each snapshot starts this
// anew, and what it moves a car by is faded out instead of showing as a jump.
class Predictor {
 public:
  Predictor(std::shared_ptr<const Setup> setup, std::vector<std::uint8_t> seats,
            std::vector<std::uint8_t> followed, bool simulates);

  bool simulates() const { return simulation_.has_value(); }
  const RaceState& present() const { return present_; }
  void step(std::span<const Input> inputs);
  // Starts again from the server's state, and replays the inputs since, a tick's seats at a time.
  void correct(const RaceState& latest, std::span<const Sighting> sightings,
               std::span<const Input> inputs, Corrections& corrections);

  // These two put cars into a scene, `share` of the way through the last step.
  void draw_own(float share, double now, RaceState& scene);
  // Only their motion: what rivals hold and where they stand is the server's to say.
  void draw_rivals(float share, RaceState& scene) const;
  void draw_entities(float share, RaceState& scene) const;

 private:
  struct Drawn {
    Car before;  // the last step
    Vec3 position_error;
    Quat orientation_error;
  };

  bool is_own(std::uint8_t car) const;
  void choose_simulated(std::span<const Sighting> sightings);
  void coast(std::uint8_t index, std::uint32_t ticks);
  void smooth(std::uint8_t index, const Body& predicted);
  void smooth_entities(const std::vector<Entity>& predicted);
  void count(const RaceState& latest, std::uint8_t seat, Corrections& corrections) const;
  Car drawn(std::uint8_t index, float share) const;

  std::shared_ptr<const Setup> setup_;
  std::vector<std::uint8_t> seats_;
  std::vector<std::uint8_t> followed_;  // the cars that snapshots tell of
  std::optional<Simulation> simulation_;
  RaceState present_;
  std::vector<Car> predicted_;  // before the last correction
  std::vector<Drawn> drawn_;
  std::map<std::uint32_t, Vec3> entity_errors_;  // by id
  std::vector<std::uint8_t> simulated_;          // its own seats, then rivals' seats, then hunters
  std::vector<Input> inputs_;                    // of those seats
  std::vector<std::uint8_t> coasting_;
  std::uint32_t corrected_at_ = 0;
  double drawn_at_ = 0;
};

}  // namespace hookline

#endif
