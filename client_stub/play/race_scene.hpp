#ifndef HOOKLINE_PLAY_RACE_SCENE_HPP
#define HOOKLINE_PLAY_RACE_SCENE_HPP

#include "analysis/ghost.hpp"
#include "play/art/action_art.hpp"
#include "play/display.hpp"

namespace hookline {

// A race as it is shown, whether it is played, watched or replayed.
class RaceScene {
 public:
  struct View {
    std::size_t car = 0;
    Camera camera;
    bool is_free = false;  // its camera does not chase the car
    bool looks_back = false;
    std::optional<double> ghost_ticks;     // the moment of its car, if that is to have the ghost
    std::optional<Ghost::Sighting> ghost;  // as the last frame showed it
  };

  RaceScene(std::shared_ptr<const Setup> setup, const Display& display);

  const Setup& setup() const { return *setup_; }
  // By seat. The rest get colours that nobody has chosen.
  void set_colours(std::span<const std::optional<Colour>> chosen);
  Colour colour_of(const RaceState& state, std::size_t car) const {
    return art_->colour_of(state, car);
  }
  // Either may be null.
  void set_art(std::shared_ptr<const Figures> track, std::shared_ptr<const Figures> vehicles);
  bool has_track_art() const { return track_art_ != nullptr; }
  bool has_art_for(std::size_t car) const { return art_->is_modelled[car]; }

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
  // Returns the tiles that can crumble.
  std::vector<Mesh> paint_world();
  std::vector<PlacedMesh> place_meshes(const RaceState& state) const;
  void paint_ghost(View& view, const Car& car, Mesh& mesh) const;

  std::shared_ptr<const Setup> setup_;
  const Display& display_;
  const Theme& theme_;
  std::optional<ActionArt> art_;
  std::shared_ptr<const Figures> track_art_;
  std::shared_ptr<const Figures> vehicle_art_;
  std::vector<std::pair<Vec3, Vec3>> walls_;
  Action action_;
  const std::unique_ptr<Shapes> sky_ = display_.new_shapes();
  const std::unique_ptr<Shapes> world_ = display_.new_shapes();
  const std::unique_ptr<Shapes> solid_ = display_.new_shapes();
  const std::unique_ptr<Shapes> translucent_ = display_.new_shapes();
  const std::unique_ptr<Shapes> anchors_ = display_.new_shapes();
};

}  // namespace hookline

#endif
