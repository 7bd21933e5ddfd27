#ifndef HOOKLINE_PLAY_ART_ACTION_ART_HPP
#define HOOKLINE_PLAY_ART_ACTION_ART_HPP

#include "play/art/art.hpp"
#include "sim/events.hpp"

namespace hookline {

// What moves, repainted every frame.
struct Action {
  Mesh solid;
  Mesh translucent;
};

// Cars, ropes, pickups, projectiles, crumbling road and particles.
class ActionArt {
 public:
  ActionArt(const Setup& setup, const Theme& theme, std::vector<Mesh> tiles);

  void advance(const RaceState& state, std::span<const Event> events, float seconds);
  void paint(const RaceState& state, double moment, Action& action) const;
  // Its team's, if it has a team.
  Colour colour_of(const RaceState& state, std::size_t car) const;
  float wheel_turn(std::size_t car) const { return wheel_turns_[car]; }
  // Anchors are green or red for one viewer's car.
  void paint_anchors(const Car& viewer, Mesh& mesh) const;

  // These two by car.
  std::vector<Colour> colours;
  std::vector<bool> is_modelled;  // a host's art shows it

 private:
  struct Particle {
    Vec3 position;
    Vec3 velocity;
    Colour colour;
    float size = 0;
    float life = 0;
  };

  void burst(Vec3 position, Vec3 velocity, int count, float spread, Colour colour, float size);
  void trail(const Vehicle& vehicle, const Car& car, float seconds);
  void paint_cars(const RaceState& state, const Painter& solid, const Painter& translucent) const;
  void paint_shadow(const Vehicle& vehicle, const Car& car, const Holes& holes,
                    const Painter& painter) const;
  void paint_pickups(const RaceState& state, const Painter& painter) const;
  void paint_tiles(const RaceState& state, Mesh& mesh) const;

  const Setup& setup_;
  const Theme& theme_;
  std::vector<Mesh> tiles_;
  std::vector<float> wheel_turns_;
  std::vector<Particle> particles_;
  Random random_;
  float time_ = 0;
};

}  // namespace hookline

#endif
