#ifndef HOOKLINE_PLAY_CAMERA_HPP
#define HOOKLINE_PLAY_CAMERA_HPP

#include <optional>

#include "sim/course.hpp"

namespace hookline {

// In the window's units, from its top left.
struct Viewport {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

// Two views are stacked, and three or four take the quarters.
Viewport split_screen(Viewport window, std::size_t view, std::size_t views);

struct Camera {
  // Hangs behind the car, falling back and widening with speed. It moves alike at any frame rate.
  void chase(const Car& car, const Scenery& scenery, float seconds);
  // `move` is in metres in the camera's own frame.
  void fly(Vec3 move, float turn_left, float turn_up);
  // From in front of the car that it chases.
  Camera looking_back() const;
  // As an Input wants it.
  std::uint16_t yaw() const;

  Vec3 position;
  Vec3 forward{0, 0, 1};
  float field_of_view = 1.05F;  // upright, in radians, for a view of 16 by 9

  Vec3 heading;  // that the chase has eased to
  float rush = 0;
  Vec3 target{kMaxCoordinate, 0, 0};
};

// A camera as seen through one viewport.
class Lens {
 public:
  Lens(const Camera& camera, Viewport viewport);

  // Window coordinates in x and y, and the distance in z; nothing if it is out of sight.
  std::optional<Vec3> project(Vec3 point) const;
  bool sees(Vec3 centre, float radius, float farthest) const;

  Viewport viewport;
  Vec3 eye;
  Basis basis;
  float half_height;  // of the view, one metre ahead
  float half_width;
};

}  // namespace hookline

#endif
