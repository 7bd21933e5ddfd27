#ifndef HOOKLINE_CLIENT_PREDICTOR_HPP
#define HOOKLINE_CLIENT_PREDICTOR_HPP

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

// Runs ahead of the server's last word, to the tick that the client is giving inputs for. With
// `simulates`, its own cars go through the shared simulation; all others just keep their velocity.
class Predictor {
 public:
  Predictor(std::shared_ptr<const Setup> setup, std::vector<std::uint8_t> seats,
            std::vector<std::uint8_t> followed, bool simulates);

  bool simulates() const { return simulation_.has_value(); }
  const RaceState& present() const { return present_; }
  void step(std::span<const Input> inputs);
  // Starts again from the server's state, and replays the inputs since, a tick's seats at a time.
  void correct(const RaceState& latest, std::span<const Input> inputs, Corrections& corrections);
  // Replaces the scene's own cars with these, `share` of the way through the last step, and with
  // corrections fading out instead of showing as jumps.
  void draw(float share, double now, RaceState& scene);

 private:
  struct Own {
    Car before;  // the last step
    Vec3 position_error;
    Quat orientation_error;
  };

  bool is_alone(const RaceState& state, std::uint8_t seat) const;

  std::shared_ptr<const Setup> setup_;
  std::vector<std::uint8_t> seats_;
  std::vector<std::uint8_t> followed_;  // the cars that snapshots tell of
  std::optional<Simulation> simulation_;
  RaceState present_;
  std::vector<Own> own_;
  std::vector<std::uint8_t> coasting_;
  double drawn_at_ = 0;
};

}  // namespace hookline

#endif
