#ifndef HOOKLINE_WIRE_CAR_RECORD_HPP
#define HOOKLINE_WIRE_CAR_RECORD_HPP

#include <array>
#include <string_view>

#include "sim/car_fields.hpp"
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

// In the order of the wire.
std::span<const CarField::Wire> record_fields();

// A record has room for three of a car's variables, by their names: food, score and streak.
bool is_in_car_record(std::string_view variable);

class ScoreFields {
 public:
  explicit ScoreFields(const ModeOutline& outline);

  void fill(const RaceState& state, std::size_t car, CarRecord& record) const;
  void apply(const CarRecord& record, std::size_t car, RaceState& state) const;

 private:
  const ModeOutline& outline_;
  std::vector<std::pair<std::size_t, std::size_t>> variables_;  // each after its field
};

// Those of a car's fields that travel in the world instead, to all clients or only to its own.
struct AddedFields {
  std::span<const std::int32_t> span() const { return std::span(fields).first(count); }
  friend bool operator==(const AddedFields&, const AddedFields&) = default;

  std::array<std::int32_t, 12> fields{};
  std::size_t count = 0;
};

AddedFields added_fields_of(const Car& car, Detail detail);
void apply_added_fields(std::span<const std::int32_t> fields, Detail detail, Car& car);

CarRecord record_of(const Car& car, std::uint32_t tick, Detail detail);
// Sets what the record holds, and leaves the rest of the car as it is.
void apply_record(const CarRecord& record, Detail detail, Car& car);

void write_record(BitWriter& out, const CarRecord& record, const CarRecord& baseline,
                  Detail detail);
CarRecord read_record(BitReader& in, std::uint32_t tick, const CarRecord& baseline, Detail detail);
void skip_record(BitReader& in, Detail detail);

}  // namespace hookline

#endif
