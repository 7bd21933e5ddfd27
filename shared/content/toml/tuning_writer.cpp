#include "toml/mode_tables.hpp"
#include "toml/tuning_fields.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {
namespace {

// Writes dotted keys, so that groups need no headers.
class Writer final : public Fields {
 public:
  Writer(std::string& out, std::string prefix) : out_(out), prefix_(std::move(prefix)) {}

  void number(std::string_view key, float& value, float /*low*/, float /*high*/) override {
    put(key, exact(value));
  }
  void rare_number(std::string_view key, float& value, float low, float high,
                   float usual) override {
    if (value != usual) number(key, value, low, high);
  }
  void integer(std::string_view key, int& value, int /*low*/, int /*high*/) override {
    put(key, text(value));
  }
  void flag(std::string_view key, bool& value) override { put(key, value ? "true" : "false"); }
  void string(std::string_view key, std::string& value) override { put(key, toml_string(value)); }
  void triple(std::string_view key, Vec3& value, float /*low*/, float /*high*/) override {
    put(key, exact(value));
  }
  void points(std::string_view key, std::vector<Vec3>& value, float /*limit*/) override {
    std::string list;
    for (const Vec3 point : value) list += exact(point) + ",\n";
    put(key, "[" + list + "]");
  }
  void choice(std::string_view key, std::size_t& index, std::span<const Option> options) override {
    put(key, toml_string(options[index].name));
  }
  void set(std::string_view key, std::uint32_t& bits, std::span<const Option> options) override {
    std::string list;
    for (std::size_t i = 0; i < options.size(); ++i) {
      if ((bits >> i & 1U) != 0) list += toml_string(options[i].name) + ",";
    }
    put(key, "[" + list + "]");
  }
  void group(std::string_view key, const std::function<void(Fields&)>& describe_group) override {
    Writer writer(out_, text(prefix_, key, "."));
    describe_group(writer);
  }
  void advise(bool /*holds*/, std::string_view /*key*/, std::string_view /*otherwise*/) override {}
  void require(bool /*holds*/, std::string_view /*key*/, std::string_view /*otherwise*/) override {}

 private:
  static std::string exact(float value) { return toml_number(value); }
  static std::string exact(Vec3 v) {
    return text("[", exact(v.x), ", ", exact(v.y), ", ", exact(v.z), "]");
  }
  void put(std::string_view key, std::string_view value) {
    out_ += text(prefix_, key, " = ", value, "\n");
  }

  std::string& out_;
  std::string prefix_;
};

template <class Spec>
void write_spec(std::string& out, std::string_view key, Spec spec) {
  out += text("[", key, ".", spec.name, "]\n");
  Writer writer(out, "");
  describe(writer, spec);
}

}  // namespace

std::string rules_text(Tuning tuning) {
  std::string out;
  Writer writer(out, "");
  describe(writer, tuning);
  return out;
}

TuningTexts tuning_texts(const Tuning& tuning) {
  TuningTexts texts{rules_text(tuning)};
  for (const ModeSpec& mode : tuning.modes) {
    std::string& out = is_custom(mode) ? texts.by_custom_mode[mode.name] : texts.main;
    write_spec(out, "mode", mode);
    out += mode_parts_text(mode);
    if (is_custom(mode)) texts.custom_modes += out;
  }
  for (const VehicleSpec& vehicle : tuning.vehicles) write_spec(texts.main, "vehicle", vehicle);
  for (const PowerSpec& power : tuning.powers) {
    write_spec(texts.main, power.is_ability ? "ability" : "item", power);
  }
  return texts;
}

std::string tuning_text(const Tuning& tuning) {
  const TuningTexts texts = tuning_texts(tuning);
  return texts.main + texts.custom_modes;
}

}  // namespace hookline
