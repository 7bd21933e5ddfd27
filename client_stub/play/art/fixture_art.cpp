// Arena floors, zones, pads, movers and entities.

#include <algorithm>
#include <cmath>

#include "math/trig.hpp"
#include "play/art/art.hpp"
#include "sim/world/movers.hpp"
#include "track/model.hpp"

namespace hookline {
namespace {

// One that has a team's name in its own takes that team's colour.
Colour zone_colour(const ModeOutline& outline, const Zone& zone) {
  for (const Team& team : outline.teams) {
    const std::vector words = words_of(team.name);
    if (!words.empty() && has_word(zone.name, words.front())) return rgb(team.colour);
  }
  return kCyan;
}

void paint_zone(const Painter& world, const Region& region, Colour colour) {
  const Painter painter =
      world.at(region.base.position, basis_of(region.base.orientation)).glowing();
  const Vec3 half = region.size * 0.5F;
  const float top = lesser(region.size.y, 8);
  const std::array<Vec3, 4> corners{{{-half.x, 0.06F, -half.z},
                                     {-half.x, 0.06F, half.z},
                                     {half.x, 0.06F, half.z},
                                     {half.x, 0.06F, -half.z}}};
  painter.quad(corners[0], corners[1], corners[2], corners[3], colour.shaded(0.6F));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    painter.beam(corners.at(i), corners.at(i) + kUp * top, 0.14F, colour);
    painter.beam(corners.at(i) + kUp * top, corners.at((i + 1) % 4) + kUp * top, 0.14F, colour);
  }
}

void paint_pad(const Painter& world, const Pad& pad, const Tuning& tuning, std::uint8_t power) {
  const Painter painter =
      world.at(pad.region.base.position + kUp * 0.07F, basis_of(pad.region.base.orientation))
          .glowing();
  const Vec3 half = pad.region.size * 0.5F;
  const Colour of_effect =
      power != kNoPower && tuning.powers[power].effect.speed > 1 ? rgb(0xFF8A2A) : rgb(0x8A5BD6);
  const Colour colour = pad.launch > 0 ? kGreen : of_effect;
  painter.quad({-half.x, 0, -half.z}, {-half.x, 0, half.z}, {half.x, 0, half.z},
               {half.x, 0, -half.z}, colour.shaded(0.45F));
  for (const float from : {-0.9F, -0.3F, 0.3F}) {
    painter.triangle({-0.8F * half.x, 0.02F, from * half.z}, {0, 0.02F, (from + 0.6F) * half.z},
                     {0.8F * half.x, 0.02F, from * half.z}, colour);
  }
}

// A plain floor would show no speed.
void paint_chequers(const Painter& painter, const Course& course, const Theme& theme) {
  const ArenaMap& map = course.arena;
  const float side = map.middle_of(1).x - map.middle_of(0).x;
  const Vec3 origin = map.middle_of(0);
  for (std::size_t cell = 0; cell < map.size(); ++cell) {
    const Vec3 middle = map.middle_of(cell);
    const int square = nearest_int((middle.x - origin.x) / side) / 2 +
                       nearest_int((middle.z - origin.z) / side) / 2;
    if (square % 2 == 0 || !map.is_open(middle)) continue;
    const Face* ground = course.scenery.blocker(middle + kUp * 0.2F, middle - kUp * 0.2F, {});
    if (ground == nullptr || magnitude(ground->normal.y) < 0.999F) continue;
    const auto corner = [&](float x, float z) {
      return middle + Vec3{x * side / 2, 0.015F, z * side / 2};
    };
    painter.quad(corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1),
                 surface_colour(theme, course.track.surfaces[ground->surface].name).shaded(0.85F));
  }
}

void paint_ball(const Painter& painter, float radius, Colour colour) {
  constexpr int kRings = 6;
  constexpr int kSides = 10;
  const auto point = [&](int ring, int side) {
    const float down = kPi * static_cast<float>(ring) / kRings;
    return (turned_about_up(2 * kPi * static_cast<float>(side) / kSides).forward * std::sin(down) +
            kUp * std::cos(down)) *
           radius;
  };
  for (int ring = 0; ring < kRings; ++ring) {
    for (int side = 0; side < kSides; ++side) {
      painter.quad(point(ring, side), point(ring + 1, side), point(ring + 1, side + 1),
                   point(ring, side + 1),
                   ring % 2 == 1 && (side + ring / 2) % 2 == 0 ? colour.shaded(0.2F) : colour);
    }
  }
}

void paint_entity(const Painter& painter, const EntityKind& kind, Colour colour, float time) {
  const Vec3 half = kind.size * 0.5F;
  switch (kind.shape) {
    case EntityKind::kBall: return paint_ball(painter, half.x, colour);
    case EntityKind::kBarrel:
      painter.prism(kUp * -half.y, kUp * half.y, half.x, half.x, 10, colour);
      return painter.prism(kUp * (-0.2F * half.y), kUp * (0.2F * half.y), 1.03F * half.x,
                           1.03F * half.x, 10, kWhite);
    case EntityKind::kFlag:
      painter.beam(kUp * -half.y, kUp * half.y, 0.08F, kWhite);
      return painter.glowing().triangle(
          kUp * half.y, kUp * (0.1F * half.y),
          {kind.size.x * (0.8F + 0.2F * std::sin(time * 6)), 0.55F * half.y, -half.z}, colour);
    case EntityKind::kGem:
      return painter.at({}, turned_about_up(time * 2)).glowing().gem({}, half.y, colour, 6);
    case EntityKind::kBox: return painter.box({}, half, colour);
  }
}

}  // namespace

Colour entity_colour(const Setup& setup, const Entity& entity) {
  return rgb(entity.team != kNone ? setup.outline.teams[entity.team].colour
                                  : setup.entity_types[entity.kind].kind.colour);
}

void paint_fixtures(const Painter& painter, const Setup& setup, const Theme& theme) {
  const Track& track = setup.track();
  if (track.is_arena()) paint_chequers(painter, *setup.course, theme);
  for (const Zone& zone : track.zones) {
    if (std::ranges::count(setup.outline.zones, zone.name) != 0) {
      paint_zone(painter, zone.region, zone_colour(setup.outline, zone));
    }
  }
  for (std::size_t pad = 0; pad < track.pads.size(); ++pad) {
    paint_pad(painter, track.pads[pad], *setup.tuning, setup.course->pad_powers[pad]);
  }
}

void paint_props(const Painter& solid, const Painter& translucent, const Setup& setup,
                 const RaceState& state, double moment) {
  for (const Mover& mover : setup.track().movers) {
    const Body body = mover_at(mover, moment);
    const Painter painter = solid.at(body.position, basis_of(body.orientation));
    const Vec3 half = mover.size * 0.5F;
    painter.box({}, half, kGold);
    painter.box({}, times(half, {1.01F, 0.35F, 1.01F}), kBlack);
  }
  for (const Entity& entity : state.entities) {
    const EntityKind& kind = setup.entity_types[entity.kind].kind;
    const Vec3 at = entity.body.position;
    paint_entity(solid.at(at, basis_of(entity.body.orientation)), kind,
                 entity_colour(setup, entity),
                 static_cast<float>(std::fmod(moment / kTickRate, 1000)));
    const Face* ground = setup.course->scenery.blocker(at, at - kUp * 25, {});
    if (kind.mass == 0 || ground == nullptr || magnitude(ground->normal.y) < 0.9F) continue;
    const Vec3 under =
        at - kUp * (dot(at - ground->corner, ground->normal) / ground->normal.y - 0.1F);
    translucent.glowing().prism(under, under + kUp * 0.01F, kind.size.x / 2, 0, 10,
                                rgb(0).faded(0.25F));
  }
}

}  // namespace hookline
