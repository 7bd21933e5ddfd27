#include "play/ui/pictures.hpp"

#include "analysis/pose_playback.hpp"
#include "base/named.hpp"
#include "math/trig.hpp"
#include "play/art/art.hpp"
#include "sim/powers/kind.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {

void draw_item_icon(const Canvas& canvas, ImVec2 middle, float size, const PowerSpec& power) {
  const float radius = size * canvas.unit / 2;
  const ImU32 colour = packed(power_colour(power));
  ImDrawList& list = canvas.list;
  const auto at = [&](float x, float y) {
    return ImVec2{middle.x + x * radius, middle.y + y * radius};
  };
  const auto fill = [&](std::initializer_list<ImVec2> corners) {
    for (const ImVec2 corner : corners) list.PathLineTo(at(corner.x, corner.y));
    list.PathFillConvex(colour);
  };
  const auto ring = [&](float share, float thickness) {
    list.AddCircle(middle, share * radius, colour, 20, thickness * radius);
  };
  const std::string_view kind = power_kinds()[power.kind].name;
  if (kind == "missile") {
    fill({{0, -1}, {0.3F, -0.4F}, {0.3F, 0.5F}, {-0.3F, 0.5F}, {-0.3F, -0.4F}});
    fill({{0, 0}, {0.65F, 0.9F}, {-0.65F, 0.9F}});
    if (power.homing > 0) ring(0.9F, 0.1F);
  } else if (kind == "trap" && power.effect.spins) {
    list.AddCircleFilled(middle, 0.6F * radius, colour, 16);
    for (const ImVec2 way : {ImVec2{1, 0}, {0, 1}, {0.7F, 0.7F}, {0.7F, -0.7F}})
      list.AddLine(at(way.x, way.y), at(-way.x, -way.y), colour, 0.2F * radius);
  } else if (kind == "trap") {
    list.AddCircleFilled(at(0, 0.3F), 0.62F * radius, colour, 16);
    fill({{0, -1}, {0.55F, 0}, {-0.55F, 0}});
  } else if (kind == "blast") {
    for (const float share : {0.2F, 0.55F, 0.9F}) ring(share, 0.16F);
  } else if (kind == "curse" && power.effect.mass > 1) {
    fill({{-0.5F, -0.3F}, {0.5F, -0.3F}, {0.9F, 0.9F}, {-0.9F, 0.9F}});
    list.AddCircle(at(0, -0.55F), 0.3F * radius, colour, 12, 0.16F * radius);
  } else if (kind == "curse") {
    fill({{0.4F, -1}, {0.1F, 0.15F}, {-0.6F, 0.15F}});
    fill({{-0.1F, -0.15F}, {0.6F, -0.15F}, {-0.4F, 1}});
  } else if (power.effect.shields) {
    fill({{0, -1}, {0.8F, -0.7F}, {0.7F, 0.3F}, {0, 1}, {-0.7F, 0.3F}, {-0.8F, -0.7F}});
    if (power.effect.speed > 1)
      list.AddTriangleFilled(at(0, -0.55F), at(0.45F, 0.3F), at(-0.45F, 0.3F), packed(kGold));
  } else if (power.effect.speed > 1) {
    for (const float y : {-1.0F, -0.1F}) fill({{0, y}, {0.85F, y + 1}, {-0.85F, y + 1}});
  } else {
    ring(0.7F, 0.45F);
  }
}

void draw_stage_map(const Canvas& canvas, ImVec2 from, float size, ByteSpan map) {
  const auto at = [&](std::size_t index) {
    const float scale = size * canvas.unit / 254;
    return ImVec2{from.x + scale * static_cast<float>(map[index]),
                  from.y + scale * static_cast<float>(map[index + 1])};
  };
  for (std::size_t index = 2; index + 1 < map.size(); index += 2) {
    if (map[index - 2] != 255 && map[index] != 255)
      canvas.list.AddLine(at(index - 2), at(index), packed(kWhite), 3.5F * canvas.unit);
  }
  if (map.size() > 4 && map[4] != 255)
    canvas.list.AddCircleFilled(at(0), 6 * canvas.unit, packed(kGreen));
}

void draw_vehicle(const Canvas& canvas, Display& display, Viewport port,
                  const fb::VehicleOfferT& vehicle, const Figures* art, Colour paint, float angle) {
  const auto side = [&](std::size_t index) {
    return index < vehicle.size.size() && vehicle.size[index] > 0.1F
               ? lesser(vehicle.size[index], 20) / 2
               : 1.0F;
  };
  const Vec3 half{side(0), side(1), side(2)};
  const Basis turned = turned_about_up(angle);
  Camera camera{.position = Vec3{0, 1.3F, 3.1F} * greater(half.z, half.x),
                .field_of_view = radians(36)};
  camera.forward = unit(-camera.position);
  Shot shot{.lens = Lens(camera, port), .theme = &theme_named("")};
  Mesh mesh;
  if (const Artwork::Figure* figure = art != nullptr ? art->named(vehicle.name) : nullptr) {
    const Transform placement{turned, -turned.to_world(art->box_of(*figure).middle())};
    for (const Artwork::Instance& instance : figure->instances)
      shot.meshes.push_back({art, instance.mesh, placement * instance.transform});
  } else {
    VehicleSpec spec{.model = find_named(vehicle_models(), vehicle.model).value_or(0),
                     .suspension = {.float_distance = 0.7F}};
    for (const Vec3 corner : {Vec3{1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}}) {
      spec.suspension.wheels.push_back(times(corner, {0.88F * half.x, 0, 0.75F * half.z}) -
                                       kUp * 0.1F);
    }
    Car car{.body = {.orientation = facing(turned.forward)}};
    car.wheels.travel.fill(kRestingTravel);
    paint_car(Painter(mesh, shot.theme->light), spec, half, car, paint, 0);
  }
  display.draw_inset(canvas.list, shot, mesh);
}

}  // namespace hookline
