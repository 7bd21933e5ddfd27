#ifndef HOOKLINE_PLAY_RACE_SCENE_HPP
#define HOOKLINE_PLAY_RACE_SCENE_HPP

#include "analysis/ghost.hpp"
#include "play/art/action_art.hpp"
#include "play/renderer.hpp"

namespace hookline {

// A race as it is shown, whether it is played, watched or replayed.
class RaceScene {
 public:
  struct View {
    std::size_t car = 0;
    Camera camera;
    bool is_free = false;                  // its camera does not chase the car
    std::optional<double> ghost_ticks;     // the moment of its car, if that is to have the ghost
    std::optional<Ghost::Sighting> ghost;  // as the last frame showed it
  };

  RaceScene(std::shared_ptr<const Setup> setup, const Renderer& renderer);

  const Setup& setup() const { return *setup_; }
  // `extras` are solid shapes for this frame alone.
  void draw(const RaceState& state, std::span<const Event> events, float seconds,
            const Mesh& extras = {});
  Lens lens(std::size_t view) const;
  // Of an arena, for its map.
  const std::vector<std::pair<Vec3, Vec3>>& walls() const { return walls_; }

  std::vector<View> views;
  std::shared_ptr<const Ghost> ghost;
  double moment = 0;        // in ticks, for the track's movers
  float bottom_margin = 0;  // of the window, which something else covers

 private:
  void paint_ghost(View& view, const Car& car, Mesh& mesh) const;

  std::shared_ptr<const Setup> setup_;
  const Renderer& renderer_;
  const Theme& theme_;
  std::optional<ActionArt> art_;
  std::vector<std::pair<Vec3, Vec3>> walls_;
  Action action_;
  Model sky_;
  Model world_;
  Model solid_;
  Model translucent_;
  Model anchors_;
};

}  // namespace hookline

#endif
