#include "toml/tuning_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/naming.hpp"
#include "toml/tuning_fields.hpp"
#include "toml/vehicle_body.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

class Reader final : public Fields {
 public:
  explicit Reader(TomlTable table) : table_(std::move(table)) {}

  void number(std::string_view key, float& value, float low, float high) override {
    value = table_.number(key, low, high).value_or(value);
    require(value >= low && value <= high, key, "is missing");
  }
  void integer(std::string_view key, int& value, int low, int high) override {
    value = table_.integer(key, low, high).value_or(value);
  }
  void flag(std::string_view key, bool& value) override {
    value = table_.flag(key).value_or(value);
  }
  void string(std::string_view key, std::string& value) override {
    value = table_.string(key).value_or(value);
  }
  void triple(std::string_view key, Vec3& value, float low, float high) override {
    if (const auto given = table_.numbers(key, 3, low, high)) value = vector_from(*given);
    require(value.x >= low, key, "is missing");
  }
  void points(std::string_view key, std::vector<Vec3>& value, float limit) override {
    if (const auto rows = table_.rows(key, 3, -limit, limit)) {
      value.clear();
      for (const std::vector<float>& row : *rows) value.push_back(vector_from(row));
    }
  }
  void choice(std::string_view key, std::size_t& index, std::span<const Option> options) override {
    index = table_.choice(key, options).value_or(index);
  }
  void set(std::string_view key, std::uint32_t& bits, std::span<const Option> options) override {
    if (const auto names = table_.strings(key)) {
      bits = 0;
      for (const std::string& name : *names) bits |= 1U << table_.pick(key, options, name);
    }
  }
  void group(std::string_view key, const std::function<void(Fields&)>& describe_group) override {
    if (auto table = table_.table(key)) {
      Reader reader(std::move(*table));
      describe_group(reader);
    }
  }
  void require(bool holds, std::string_view key, std::string_view otherwise) override {
    if (!holds) table_.refuse_key(key, otherwise);
  }

 private:
  static Vec3 vector_from(const std::vector<float>& row) { return {row[0], row[1], row[2]}; }

  TomlTable table_;
};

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
  void require(bool /*holds*/, std::string_view /*key*/, std::string_view /*otherwise*/) override {}

 private:
  static std::string exact(float value) {
    std::array<char, 32> digits{};
    char* const begin = digits.data();
    const std::string shortest(begin, std::to_chars(begin, begin + digits.size(), value).ptr);
    return shortest.find_first_of(".e") == std::string::npos ? shortest + ".0" : shortest;
  }
  static std::string exact(Vec3 v) {
    return text("[", exact(v.x), ", ", exact(v.y), ", ", exact(v.z), "]");
  }
  void put(std::string_view key, std::string_view value) {
    out_ += text(prefix_, key, " = ", value, "\n");
  }

  std::string& out_;
  std::string prefix_;
};

void read_hull_model(const TomlTable& table, VehicleSpec& vehicle, const Importers& importers) {
  const auto file = table.file("hull_model");
  if (!file) return;
  if (table.rows("hull", 3, -10, 10)) table.refuse_key("hull", "cannot stand beside `hull_model`");
  const Transform transform =
      placement({}, table.number("hull_turn", -360, 360).value_or(0),
                table.number("hull_scale", kLeastScale, kMostScale).value_or(1));
  naming(table.where("hull_model"), [&] { fit_body(vehicle, importers.model(*file), transform); });
  // Wheels that the table gives win over the model's, and the ride is checked with the final ones.
  Reader reader(table);
  describe(reader, vehicle);
}

template <class Spec>
void read_specs(const TomlTable& document, std::string_view key, std::string_view kind_key,
                std::vector<Spec>& specs, const Spec& blank = {},
                const Importers* importers = nullptr) {
  for (const TomlTable& table : document.named_tables(key)) {
    const auto existing = find_named(specs, table.name());
    const auto base = table.choice("based_on", specs);
    if (!existing && !base && !table.string(kind_key)) {
      refuse(table.where(), ": there is no ", key, " named ", in_quotes(table.name()),
             " to change, and a new one needs `based_on` or `", kind_key, "`");
    }
    Spec spec = base ? specs[*base] : (existing ? specs[*existing] : blank);
    spec.name = table.name();
    if constexpr (std::is_same_v<Spec, PowerSpec>) {
      if (existing && specs[*existing].is_ability != blank.is_ability) {
        refuse(table.where(), ": an item and a drift ability cannot both be named ",
               in_quotes(spec.name));
      }
      spec.is_ability = blank.is_ability;
      if (spec.is_ability) spec.weights = {};
    }
    Reader reader(table);
    describe(reader, spec);
    if constexpr (std::is_same_v<Spec, VehicleSpec>) {
      if (importers != nullptr) read_hull_model(table, spec, *importers);
    }
    if (existing) {
      specs[*existing] = std::move(spec);
    } else if (specs.size() < kMaxSpecs) {
      specs.push_back(std::move(spec));
    } else {
      refuse(table.where(), ": this is one more than the limit of ", kMaxSpecs);
    }
  }
}

template <class Spec>
void write_spec(std::string& out, std::string_view key, Spec spec) {
  out += text("[", key, ".", spec.name, "]\n");
  Writer writer(out, "");
  describe(writer, spec);
}

}  // namespace

void read_tuning(const TomlTable& document, Tuning& tuning, const Importers* importers) {
  Reader reader(document);
  describe(reader, tuning);
  read_specs(document, "mode", "rules", tuning.modes);
  read_specs(document, "vehicle", "model", tuning.vehicles, {}, importers);
  read_specs(document, "item", "kind", tuning.powers);
  read_specs(document, "ability", "kind", tuning.powers, {.is_ability = true});
  // Events and states name a power by its index, which must survive writing and reading back.
  std::ranges::stable_sort(tuning.powers, {}, &PowerSpec::is_ability);
}

void check_complete(const Tuning& tuning, std::string_view origin) {
  // Writing states every key, and reading checks each against its range.
  Tuning rules = tuning;
  std::string written;
  Writer writer(written, "");
  describe(writer, rules);
  Reader reader(TomlTable::parse(written, text(origin, " (some rule is not given), all rules")));
  describe(reader, rules);
  if (!find_named(tuning.vehicles, tuning.hunters.vehicle)) {
    refuse(origin, ": the hunters' vehicle ", in_quotes(tuning.hunters.vehicle), " does not exist");
  }
}

std::string tuning_text(const Tuning& tuning) {
  std::string out;
  Tuning rules = tuning;
  Writer writer(out, "");
  describe(writer, rules);
  for (const ModeSpec& mode : tuning.modes) write_spec(out, "mode", mode);
  for (const VehicleSpec& vehicle : tuning.vehicles) write_spec(out, "vehicle", vehicle);
  for (const PowerSpec& power : tuning.powers) {
    write_spec(out, power.is_ability ? "ability" : "item", power);
  }
  return out;
}

Tuning parse_tuning(std::string_view contents, const std::string& origin) {
  const TomlTable document = TomlTable::parse(contents, origin);
  Tuning tuning;
  read_tuning(document, tuning);
  document.refuse_unknown_keys();
  check_complete(tuning, origin);
  return tuning;
}

}  // namespace hookline
