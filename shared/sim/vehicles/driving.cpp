#include "sim/vehicles/driving.hpp"

#include "sim/mechanics/mechanics.hpp"
#include "sim/vehicles/suspension.hpp"
#include "sim/vehicles/tyres.hpp"

namespace hookline {
namespace {

// In the air, or on its side, a car rights itself so that it comes down on its wheels.
void level_out(Body& body, const Basis& basis) {
  constexpr float kLevelRate = 4;
  constexpr float kSpinRate = 8;
  const Vec3 tilt =
      basis.up.y > 0 ? cross(basis.up, kUp) : unit(cross(basis.up, kUp), basis.forward);
  const Vec3 wanted = tilt * kLevelRate + kUp * (body.spin.y * 0.5F);
  body.spin = mix(body.spin, wanted, easing(kSpinRate));
}

void slow_down(Body& body, float rate) { body.velocity -= flat(body.velocity) * easing(rate); }

void note_landing(const Tick& tick, const Actor& actor) {
  const Ground& ground = actor.ground;
  constexpr int kLeastAirTicks = 10;
  constexpr float kHardestLanding = 15;
  std::uint16_t& air_ticks = actor.car->wheels.air_ticks;
  if (ground.share == 0) {
    count_up(air_ticks);
    return;
  }
  if (air_ticks >= kLeastAirTicks) {
    tick.emit(EventKind::kLanding, actor,
              -dot(actor.start_velocity, ground.normal) / kHardestLanding);
  }
  air_ticks = 0;
}

float rope_turn(const Tick& tick, const Car& car) {
  if (car.rope.attached == kNone) return 0;
  const Vec3 pull =
      unit(tick.setup.track().anchors[car.rope.attached].position - car.body.position);
  return car.rope.tension * cross(car.body.velocity, pull).y /
         greater(length2(car.body.velocity), 25);
}

}  // namespace

void jump(const Tick& tick) {
  if (!tick.setup.has(kJumping)) return;
  for (const Actor& actor : tick.seats) {
    Car& car = *actor.car;
    if (!actor.presses(Input::kJump) || !actor.setup->has(kJumping)) continue;
    const Vec3 up = car.is_grinding() ? kUp : actor.basis.up;
    const float rising = dot(car.body.velocity, up);
    // Wheels stay in reach of the ground for the first moments of a jump.
    const bool has_footing = car.wheels.grounded != 0 && rising < actor.spec().jump_speed / 2;
    if (!has_footing && !car.is_grinding()) continue;
    car.body.velocity += up * (actor.spec().jump_speed - (has_footing ? rising : 0));
    leave_rail(car);
    tick.emit(EventKind::kJump, actor);
  }
}

void drive_vehicles(const Tick& tick) {
  constexpr float kFinishBraking = 3;
  constexpr float kSpinDrag = 1.1F;
  // Each half is a long chain of divisions and roots. Apart, the processor overlaps several cars'.
  for (Actor& actor : tick.actors) {
    if (!actor.car->is_grinding() && !actor.is_asleep) suspend(tick, actor);
  }
  for (const Actor& actor : tick.actors) {
    Car& car = *actor.car;
    if (car.is_grinding() || actor.is_asleep) continue;
    const Ground& ground = actor.ground;
    note_landing(tick, actor);
    car.body.velocity.y -= tick.setup.track().gravity * kTickSeconds;
    if (ground.share == 0) level_out(car.body, actor.basis);

    if (actor.is_held) {
      slow_down(car.body, car.finished() ? kFinishBraking : kTickRate);
      yaw_toward(car.body, actor.basis.up, 0, 1);
    } else if (actor.modifiers.spin != 0) {
      if (ground.share > 0) slow_down(car.body, kSpinDrag);
      yaw_toward(car.body, actor.basis.up, actor.modifiers.spin, 1);
    } else {
      Stats stats = stats_of(actor.spec(), actor.modifiers, ground);
      if (actor.is_sprinting()) stats.top_speed *= actor.spec().sprint_multiplier;
      actor.vehicle().model.drive(
          {car, actor.vehicle(), actor.spec(), actor.basis, ground, stats, rope_turn(tick, car)});
    }
  }
}

void place_car(Car& car, const Vehicle& vehicle, const Pose& on_road) {
  car.body = {on_road.position + basis_of(on_road.orientation).up * vehicle.ride_height,
              on_road.orientation};
}

}  // namespace hookline
