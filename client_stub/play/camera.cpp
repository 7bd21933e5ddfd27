#include "play/camera.hpp"

#include <cmath>

#include "math/trig.hpp"

namespace hookline {

Viewport split_screen(Viewport window, std::size_t view, std::size_t views) {
  const std::size_t columns = views > 2 ? 2 : 1;
  const std::size_t row = view / columns;
  const float width = window.width / static_cast<float>(columns);
  const float height = window.height / (views > 1 ? 2.0F : 1.0F);
  return {width * static_cast<float>(view % columns), height * static_cast<float>(row), width,
          height};
}

void Camera::chase(const Car& car, const Scenery& scenery, float seconds) {
  const auto ease = [&](float rate) { return 1 - std::exp(-rate * seconds); };
  const Vec3 nose = basis_of(car.body.orientation).forward;
  const float speed = length(car.body.velocity);
  // Mostly the way it travels, so that a drift or a spin shows as one.
  const bool is_reversing = dot(car.body.velocity, nose) < 0 && speed < 13;
  Vec3 wanted = is_reversing ? nose : nose * 5 + car.body.velocity;
  wanted = unit(Vec3{wanted.x, wanted.y * 0.5F, wanted.z});
  const bool has_jumped = length(car.body.position - target) > 8 + 2 * speed * seconds;
  heading = has_jumped ? wanted : unit(mix(heading, wanted, ease(6)), wanted);
  rush = mix(rush, lesser(speed / 40, 1.2F), has_jumped ? 1 : ease(3));
  target = car.body.position;

  const Vec3 pivot = target + kUp * 1.2F;
  position = pivot - heading * (6.2F + 0.6F * rush) + kUp * (1.8F - 0.2F * rush);
  if (const Face* wall = scenery.blocker(pivot, position, {})) {
    position =
        mix(pivot, position,
            0.85F * dot(wall->corner - pivot, wall->normal) / dot(position - pivot, wall->normal));
  }
  forward = unit(pivot + heading * 3.5F - position);
  field_of_view = radians(54 + 20 * square(rush));
}

void Camera::fly(Vec3 move, float turn_left, float turn_up) {
  const Basis basis = basis_of(facing(forward));
  position += basis.to_world(move);
  const Vec3 turned = unit(forward + basis.left * turn_left + basis.up * turn_up);
  if (magnitude(turned.y) < 0.98F) forward = turned;
}

Camera Camera::looking_back() const {
  Camera turned = *this;
  turned.position -= flat(position - target) * 2;
  turned.forward = {-forward.x, forward.y, -forward.z};
  return turned;
}

std::uint16_t Camera::yaw() const {
  return static_cast<std::uint16_t>(nearest_int(angle_of(forward.x, forward.z) * (32768 / kPi)));
}

// A wide view gives up a little height, or its sides would stretch too much.
Lens::Lens(const Camera& camera, Viewport port)
    : viewport(port),
      eye(camera.position),
      basis(basis_of(facing(camera.forward))),
      half_height(std::tan(camera.field_of_view / 2) *
                  root(root(16.0F / 9 * port.height / port.width))),
      half_width(half_height * port.width / port.height) {}

std::optional<Vec3> Lens::project(Vec3 point) const {
  if (!sees(point, 0, kMaxCoordinate)) return std::nullopt;
  const Vec3 seen = basis.to_local(point - eye);
  return Vec3{viewport.x + viewport.width / 2 * (1 - seen.x / (seen.z * half_width)),
              viewport.y + viewport.height / 2 * (1 - seen.y / (seen.z * half_height)), seen.z};
}

bool Lens::sees(Vec3 centre, float radius, float farthest) const {
  const Vec3 seen = basis.to_local(centre - eye);
  return length(seen) - radius < farthest &&
         magnitude(seen.x) - seen.z * half_width < radius * root(1 + square(half_width)) &&
         magnitude(seen.y) - seen.z * half_height < radius * root(1 + square(half_height));
}

}  // namespace hookline
