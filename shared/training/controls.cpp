#include "training/controls.hpp"

#include "base/named.hpp"
#include "math/trig.hpp"

namespace hookline {
namespace {

constexpr float kYawUnits = 65536 / (2 * kPi);

float yaw_of(const Car& car) {
  const Vec3 nose = basis_of(car.body.orientation).forward;
  return angle_of(nose.x, nose.z);
}

}  // namespace

Controls::Controls(const std::vector<std::string>& names, int ticks_per_action)
    : ticks_per_action_(ticks_per_action) {
  if (ticks_per_action < 1 || ticks_per_action > kTickRate)
    refuse("ticks_per_action must be from 1 to ", kTickRate);
  if (names.empty()) refuse("controls must name at least one of: ", names_of(kControls));
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) refuse("controls has ", in_quotes(name), " twice");
    chosen_.push_back(index_named(kControls, name, "control"));
  }
}

Input Controls::input_for(const float* action, const Car& car) const {
  Input input{.buttons = Input::kByProgram,
              .camera_yaw = static_cast<std::uint16_t>(nearest_int(yaw_of(car) * kYawUnits))};
  for (const std::size_t control : chosen_) {
    const float value = *action++;
    if (control == 0) input.steer = Input::axis(value);
    if (control == 1) input.throttle = Input::axis(value);
    if (value > 0) input.buttons |= kControls[control].button;
  }
  return input.holds(Input::kAutopilot) ? kAutopilot : input;
}

void Controls::add_to_action(Input input, const Car& car, bool is_aimed, float* action) const {
  std::array axes{input.steer_amount(), input.throttle_amount()};
  if (is_aimed) {
    const float turn = static_cast<float>(input.camera_yaw) / kYawUnits - yaw_of(car);
    axes = {axes[0] * cosine(turn) - axes[1] * sine(turn),
            axes[0] * sine(turn) + axes[1] * cosine(turn)};
  }
  for (const std::size_t control : chosen_) {
    float& value = *action++;
    if (control < axes.size())
      value = clamp_size(value + axes[control] / static_cast<float>(ticks_per_action_), 1);
    if ((input.buttons & kControls[control].button) != 0) value = 1;
  }
}

}  // namespace hookline
