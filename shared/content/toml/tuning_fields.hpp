#ifndef HOOKLINE_TOML_TUNING_FIELDS_HPP
#define HOOKLINE_TOML_TUNING_FIELDS_HPP

// Each tunable's key and range is stated once, for reading and for writing.

#include <functional>
#include <span>
#include <string_view>

#include "sim/tuning.hpp"

namespace hookline {

class Fields {
 public:
  struct Option {
    std::string_view name;
  };

  Fields() = default;
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  virtual ~Fields() = default;

  // A reader leaves a value as it is when its key is absent, unless it is then out of range.
  virtual void number(std::string_view key, float& value, float low, float high) = 0;
  // A writer leaves it out at `usual`, so that clients that do not know the key can still play.
  virtual void rare_number(std::string_view key, float& value, float low, float high,
                           float /*usual*/) {
    number(key, value, low, high);
  }
  virtual void integer(std::string_view key, int& value, int low, int high) = 0;
  virtual void flag(std::string_view key, bool& value) = 0;
  virtual void string(std::string_view key, std::string& value) = 0;
  virtual void triple(std::string_view key, Vec3& value, float low, float high) = 0;
  virtual void points(std::string_view key, std::vector<Vec3>& value, float limit) = 0;
  virtual void choice(std::string_view key, std::size_t& index,
                      std::span<const Option> options) = 0;
  // Bit i stands for option i.
  virtual void set(std::string_view key, std::uint32_t& bits, std::span<const Option> options) = 0;
  virtual void group(std::string_view key, const std::function<void(Fields&)>& describe) = 0;
  // States a condition on the fields so far; `otherwise` completes a sentence about `key`.
  virtual void require(bool holds, std::string_view key, std::string_view otherwise) = 0;
  // The same for one without which a race can still be drawn.
  virtual void advise(bool holds, std::string_view key, std::string_view otherwise) = 0;
};

// Everything but the lists of modes, vehicles and powers.
void describe(Fields& fields, Tuning& tuning);
void describe(Fields& fields, ModeSpec& mode);
void describe(Fields& fields, VehicleSpec& vehicle);
void describe(Fields& fields, PowerSpec& power);

}  // namespace hookline

#endif
