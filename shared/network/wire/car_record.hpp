#ifndef HOOKLINE_WIRE_CAR_RECORD_HPP
#define HOOKLINE_WIRE_CAR_RECORD_HPP

#include <array>
#include <string_view>

#include "sim/state.hpp"
#include "wire/bits.hpp"

namespace hookline {

// A client's own cars come with more fields and finer motion, which prediction needs.
enum class Detail : std::uint8_t { kPublic, kOwn };

inline constexpr std::size_t kCarFieldCount = 73;

// A car as whole numbers.
struct CarRecord {
  std::uint32_t tick = 0;
  std::array<std::int32_t, kCarFieldCount> fields{};

  friend bool operator==(const CarRecord&, const CarRecord&) = default;
};

struct CarField {
  std::string_view name;
  int group = 0;           // a group that has not changed costs one bit
  unsigned order = 0;      // of its code
  float scale = 1;         // steps per unit
  bool is_motion = false;  // for an own car, eight times the steps and two more in order
  bool is_own_only = false;
};

// In the order of the wire.
std::span<const CarField> car_fields();

CarRecord record_of(const Car& car, std::uint32_t tick, Detail detail);
// Sets what the record holds, and leaves the rest of the car as it is.
void apply_record(const CarRecord& record, Detail detail, Car& car);

void write_record(BitWriter& out, const CarRecord& record, const CarRecord& baseline,
                  Detail detail);
CarRecord read_record(BitReader& in, std::uint32_t tick, const CarRecord& baseline, Detail detail);
void skip_record(BitReader& in, Detail detail);

}  // namespace hookline

#endif
