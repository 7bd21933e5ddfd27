#ifndef HOOKLINE_WIRE_CAR_HINT_HPP
#define HOOKLINE_WIRE_CAR_HINT_HPP

#include "wire/car_record.hpp"

namespace hookline {

// What a client needs, beyond a car's record, to run it through the simulation. It changes too
// often to gain from a baseline.
struct CarHint {
  static constexpr std::size_t kFieldCount = 11;

  // `newest` is the last input that the server has for the car, which may be for a tick to come.
  static CarHint of(const Car& car, Input newest);
  // For a rival, it leaves the input to expect in `committed`.
  void apply(Detail detail, Car& car) const;

  void write(BitWriter& out, Detail detail) const;
  static CarHint read(BitReader& in, Detail detail);

  std::array<std::int32_t, kFieldCount> fields{};
};

}  // namespace hookline

#endif
