#include "toml/vehicle_body.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sim/physics/hull.hpp"

namespace hookline {
namespace {

struct CarParts {
  std::vector<Vec3> body;
  std::vector<Vec3> hubs;
};

CarParts parts_of(const Scene& model, const Transform& placement) {
  constexpr float kSameWheel = 0.2F;  // a tyre and its rim are often two meshes
  const std::vector decor = model.decor();
  const std::vector is_wheel = model.wheels();
  CarParts parts;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Scene::Node& node = model.nodes[index];
    if (decor[index] || !node.mesh || model.meshes[*node.mesh].vertices.empty()) continue;
    std::vector points = model.meshes[*node.mesh].vertices;
    std::ranges::transform(points, points.begin(), placement * node.transform);
    if (!std::ranges::all_of(points, [](Vec3 point) { return within(point, kMaxCoordinate); })) {
      refuse("the node ", in_quotes(node.name), " is far too large; set `hull_scale`");
    }
    if (!is_wheel[index]) {
      parts.body.insert(parts.body.end(), points.begin(), points.end());
      continue;
    }
    const Vec3 hub = Box::around(points).middle();
    if (parts.hubs.size() <= kMaxWheels && std::ranges::none_of(parts.hubs, [&](Vec3 seen) {
          return within(seen - hub, kSameWheel);
        })) {
      parts.hubs.push_back(hub);
    }
  }
  return parts;
}

// Unless they stand round the middle, which wheels that are modelled in pairs do not.
bool can_carry_a_car(const std::vector<Vec3>& hubs) {
  constexpr float kLeastSpread = 0.1F;
  if (hubs.size() < 3 || hubs.size() > kMaxWheels) return false;
  const Box box = Box::around(hubs);
  return greater(box.low.x, box.low.z) < -kLeastSpread &&
         lesser(box.high.x, box.high.z) > kLeastSpread && within(box.low, 10) &&
         within(box.high, 10);
}

}  // namespace

void fit_body(VehicleSpec& vehicle, const Scene& model, const Transform& placement) {
  CarParts parts = parts_of(model, placement);
  if (parts.body.empty()) refuse("the model has no triangles, apart from wheels and decor");
  const Box box = Box::around(parts.body);
  const Vec3 size = box.high - box.low;
  if (lesser(size.x, size.z) < 0.3F || size.y < 0.1F || !within(size, 20) || size.y > 10) {
    refuse("the body is ", size.x, " m wide, ", size.y, " m high and ", size.z,
           " m long, which is not the size of a car; set `hull_scale`");
  }
  const Vec3 centre = flat(box.middle()) + kUp * (box.low.y + vehicle.size.y / 2);
  for (Vec3& point : parts.body) point -= centre;
  vehicle.look_placement = {placement.axes, placement.origin - centre};
  vehicle.hull = simplified_hull(parts.body, kMaxHullPoints);

  std::vector<Vec3>& wheels = vehicle.suspension.wheels;
  for (Vec3& hub : parts.hubs) hub = flat(hub - centre) + kUp * wheels.front().y;
  // Front to back and left to right, as `driven_wheels` counts them.
  std::ranges::stable_sort(parts.hubs, std::greater{},
                           [](Vec3 hub) { return std::pair(nearest_int(hub.z * 5), hub.x); });
  if (can_carry_a_car(parts.hubs)) wheels = std::move(parts.hubs);
}

}  // namespace hookline
