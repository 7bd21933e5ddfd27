#include "wire/car_hint.hpp"

namespace hookline {
namespace {

// In the order of the wire. The record of an own car has all but the first. Those from kCameraYaw
// on are nearly always 0, and then cost one bit together.
enum HintField : std::uint8_t {
  kDraft,
  kIsBot,
  kSteer,
  kLift,  // of the throttle, as it is nearly always down
  kHeldButtons,
  kYawRate,
  kCameraYaw,
  kDrag,
  kRailDistance,  // negative against the rail's direction
  kHoldTicks,
  kStunTicks,
};

constexpr std::array<unsigned, kCameraYaw> kHintOrders{4, 0, 4, 0, 0, 4};
constexpr float kHintSteps = 32;
constexpr int kSteerStep = 2;
constexpr int kYawStep = 256;
constexpr std::uint16_t kHeld = Input::kDrift | Input::kGrapple | Input::kSprint;

constexpr std::size_t usual_fields(Detail detail) {
  return detail == Detail::kOwn ? kIsBot : kCameraYaw;
}

}  // namespace

CarHint CarHint::of(const Car& car, Input newest) {
  const auto steps = [](float value) { return nearest_int(value * kHintSteps); };
  const bool is_bot = newest.holds(Input::kAutopilot) || car.finished();
  const Input input = is_bot ? Input{.throttle = 127} : newest;
  return {{-steps(car.handling.draft), is_bot ? -1 : 0, input.steer / kSteerStep,
           input.throttle - 127, -(input.buttons & kHeld), steps(car.body.spin.y),
           static_cast<std::int16_t>(input.camera_yaw) / kYawStep, steps(car.handling.drag),
           car.is_grinding() ? steps(car.grind.distance * car.grind.direction) : 0,
           car.progress.hold_ticks, car.handling.stun_ticks}};
}

void CarHint::apply(Detail detail, Car& car) const {
  const auto real = [&](HintField field) { return static_cast<float>(fields[field]) / kHintSteps; };
  const auto whole = [&](HintField field) { return static_cast<std::uint32_t>(fields[field]); };
  car.handling.draft = clamp(-real(kDraft), 0, 1);
  if (detail == Detail::kOwn) return;
  car.committed = fields[kIsBot] != 0
                      ? kAutopilot
                      : Input{static_cast<std::int8_t>(whole(kSteer) * kSteerStep),
                              static_cast<std::int8_t>(127 + whole(kLift)),
                              static_cast<std::uint16_t>(-whole(kHeldButtons) & kHeld),
                              static_cast<std::uint16_t>(whole(kCameraYaw) * kYawStep)};
  car.body.spin = kUp * real(kYawRate);
  car.handling.drag = real(kDrag);
  car.grind.distance = magnitude(real(kRailDistance));
  car.grind.direction = fields[kRailDistance] < 0 ? -1 : 1;
  car.progress.hold_ticks = static_cast<std::uint16_t>(whole(kHoldTicks));
  car.handling.stun_ticks = static_cast<std::uint16_t>(whole(kStunTicks));
}

void CarHint::write(BitWriter& out, Detail detail) const {
  for (std::size_t i = 0; i < usual_fields(detail); ++i) out.difference(fields[i], kHintOrders[i]);
  if (detail == Detail::kOwn) return;
  const std::span rare = std::span(fields).subspan(kCameraYaw);
  const bool has_rare = std::ranges::count(rare, 0) != std::ssize(rare);
  out.flag(has_rare);
  for (std::size_t i = 0; has_rare && i < rare.size(); ++i) out.difference(rare[i]);
}

CarHint CarHint::read(BitReader& in, Detail detail) {
  CarHint hint;
  for (std::size_t i = 0; i < usual_fields(detail); ++i)
    hint.fields[i] = in.difference(kHintOrders[i]);
  if (detail == Detail::kOwn || !in.flag()) return hint;
  for (std::int32_t& field : std::span(hint.fields).subspan(kCameraYaw)) field = in.difference();
  return hint;
}

}  // namespace hookline
