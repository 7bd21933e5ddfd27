#include <cmath>

#include "play/art/art.hpp"
#include "sim/physics/hull.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

constexpr Colour kTyre = rgb(0x23242A);
constexpr Colour kGlass = rgb(0x27405A);

void driver(const Painter& painter, Vec3 seat, Colour paint) {
  painter.box(seat + kUp * 0.12F, {0.26F, 0.2F, 0.18F}, kBlack, 0.8F);
  painter.prism(seat + kUp * 0.3F, seat + kUp * 0.5F, 0.19F, 0.23F, 6, kWhite);
  painter.prism(seat + kUp * 0.5F, seat + kUp * 0.66F, 0.23F, 0.12F, 6, paint);
}

void open_body(const Painter& painter, Vec3 half, Colour paint) {
  painter.box({0, -0.1F, -0.15F * half.z}, {0.62F * half.x, 0.2F, 0.75F * half.z}, paint, 0.85F);
  painter.box({0, -0.16F, 0.72F * half.z}, {0.5F * half.x, 0.12F, 0.3F * half.z}, paint, 0.6F);
  painter.box({0, -0.2F, 0}, {half.x, 0.1F, 0.35F * half.z}, paint.shaded(0.7F), 0.85F);
  driver(painter, {0, 0.1F, -0.1F}, paint);
}

void kart(const Painter& painter, Vec3 half, Colour paint) {
  open_body(painter, half, paint);
  painter.box({0, 0.15F, -0.75F * half.z}, {0.3F, 0.16F, 0.22F}, rgb(0x8A8F99));
  painter.box({0, 0.48F, -0.9F * half.z}, {0.85F * half.x, 0.04F, 0.2F}, paint);
  for (const float x : {-0.4F, 0.4F}) {
    painter.box({x, 0.25F, -0.88F * half.z}, {0.03F, 0.22F, 0.1F}, kBlack);
  }
}

void buggy(const Painter& painter, Vec3 half, Colour paint) {
  painter.box({}, {0.7F * half.x, half.y, half.z}, paint, 0.8F);
  painter.box({0, half.y + 0.25F, -0.2F}, {0.55F * half.x, 0.25F, 0.45F * half.z}, kGlass, 0.7F);
  for (const float x : {-0.5F, 0.0F, 0.5F}) {
    painter.prism({x, 0, 0.9F * half.z}, {x, 0, half.z + 0.5F}, 0.18F, 0, 4, kWhite);
  }
}

void coupe(const Painter& painter, Vec3 half, Colour paint) {
  painter.box({0, -0.1F, 0}, {0.92F * half.x, 0.26F, half.z}, paint, 0.94F);
  painter.box({0, 0.36F, -0.2F}, {0.78F * half.x, 0.2F, 0.5F * half.z}, kGlass, 0.72F);
  painter.box({0, 0.57F, -0.2F}, {0.58F * half.x, 0.02F, 0.37F * half.z}, paint);
  painter.box({0, 0.36F, -0.93F * half.z}, {0.85F * half.x, 0.03F, 0.14F}, kBlack);
  for (const float x : {-0.55F, 0.55F}) {
    painter.glowing().box({x, 0, -half.z}, {0.2F, 0.05F, 0.03F}, kRed);
  }
}

void rocket(const Painter& painter, Vec3 half, Colour paint) {
  painter.prism({0, 0, -half.z}, {0, 0, 0.5F * half.z}, 0.3F, 0.42F, 6, paint);
  painter.prism({0, 0, 0.5F * half.z}, {0, 0, 1.2F * half.z}, 0.42F, 0, 6, kWhite);
  for (const Vec3 out : {Vec3{0.9F, -0.1F, 0}, Vec3{-0.9F, -0.1F, 0}}) {
    painter.triangle({0, 0, -0.2F}, {0, 0, -half.z}, out + Vec3{0, 0, -half.z - 0.2F}, kWhite);
  }
  painter.glowing().prism({0, 0, -half.z}, {0, 0, -half.z - 0.9F}, 0.22F, 0, 5, kGold);
  driver(painter, {0, 0.4F, -0.1F}, paint);
}

// The driver shows only above a low one.
void hull_body(const Painter& painter, const std::vector<Vec3>& hull, Colour paint) {
  for (const auto& [a, b, c] : hull_triangles(hull)) painter.triangle(a, b, c, paint);
  driver(painter, {0, 0, -0.1F}, paint);
}

void paint_wheels(const Painter& painter, const VehicleSpec& spec, const Car& car,
                  float wheel_turn) {
  const SuspensionSpec& suspension = spec.suspension;
  const float radius = greater(suspension.probe_radius + 0.08F, 0.3F);
  const Vec3 spoke{0, 0.7F * radius * std::cos(wheel_turn), 0.7F * radius * std::sin(wheel_turn)};
  for (std::size_t wheel = 0; wheel < suspension.wheels.size(); ++wheel) {
    const Vec3 mount = suspension.wheels[wheel];
    const Vec3 out{0.16F * sign(mount.x), 0, 0};
    const Painter hub = painter.at(wheel_foot(spec, car, wheel) + kUp * radius + out * 0.5F,
                                   turned_about_up(mount.z > 0 ? -car.wheels.steering_angle : 0));
    hub.prism(-out, out, radius, radius, 8, kTyre);
    const Vec3 width = cross(unit(spoke), unit(out)) * 0.07F;
    hub.quad(out * 1.06F - spoke - width, out * 1.06F - spoke + width, out * 1.06F + spoke + width,
             out * 1.06F + spoke - width, kWhite);
  }
}

}  // namespace

Vec3 wheel_foot(const VehicleSpec& spec, const Car& car, std::size_t wheel) {
  const SuspensionSpec& suspension = spec.suspension;
  return suspension.wheels[wheel] -
         kUp *
             (suspension.float_distance * (1 - static_cast<float>(car.wheels.travel[wheel]) / 255));
}

void paint_car(const Painter& world, const VehicleSpec& spec, Vec3 half, const Car& car,
               Colour paint, float wheel_turn) {
  const Painter painter = world.at(car.body.position, basis_of(car.body.orientation));
  const std::string_view model = vehicle_models()[spec.model].name;
  if (model == "rocket") return rocket(painter, half, paint);
  paint_wheels(painter, spec, car, wheel_turn);
  if (!spec.hull.empty()) return hull_body(painter, spec.hull, paint);
  if (model == "buggy") return buggy(painter, half, paint);
  if (model == "drifter") return coupe(painter, half, paint);
  if (model != "courier") return kart(painter, half, paint);
  open_body(painter, half, paint);
  painter.box({0, 0.32F, -0.72F * half.z}, {0.42F, 0.24F, 0.36F}, kWhite);
  painter.box({0, 0.34F, -0.72F * half.z}, {0.1F, 0.25F, 0.37F}, paint);
}

Colour power_colour(const PowerSpec& power) {
  if (power.effect.spins) return power.homing > 0 ? rgb(0xFF6FB5) : kRed;
  if (power.effect.shields) return kCyan;
  return power.effect.speed > 1 ? kGold : (power.effect.speed < 1 ? rgb(0x9FDCFF) : rgb(0xB58CFF));
}

}  // namespace hookline
