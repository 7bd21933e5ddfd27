#include "toml/tuning_file.hpp"

#include <algorithm>

#include "base/naming.hpp"
#include "sim/powers/kind.hpp"
#include "sim/vehicles/model.hpp"
#include "toml/mode_tables.hpp"
#include "toml/tuning_fields.hpp"
#include "toml/vehicle_body.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

// What a person wrote is read strictly. A course may come from a later version, so whatever cannot
// be read there is skipped, and noted in `skipped`.
struct Tolerance {
  template <class Read>
  void attempt(Read read) const {
    try {
      read();
    } catch (const InputError&) {
      if (skipped == nullptr) throw;
      *skipped = true;
    }
  }

  bool* skipped = nullptr;
};

class Reader final : public Fields {
 public:
  explicit Reader(TomlTable table, Tolerance tolerance = {})
      : table_(std::move(table)), tolerance_(tolerance) {}

  void number(std::string_view key, float& value, float low, float high) override {
    tolerance_.attempt([&] { value = table_.number(key, low, high).value_or(value); });
    advise(value >= low && value <= high, key, "is missing");
    value = clamp(value, low, high);
  }
  void integer(std::string_view key, int& value, int low, int high) override {
    tolerance_.attempt([&] { value = table_.integer(key, low, high).value_or(value); });
  }
  void flag(std::string_view key, bool& value) override {
    tolerance_.attempt([&] { value = table_.flag(key).value_or(value); });
  }
  void string(std::string_view key, std::string& value) override {
    tolerance_.attempt([&] { value = table_.string(key).value_or(value); });
  }
  void triple(std::string_view key, Vec3& value, float low, float high) override {
    tolerance_.attempt([&] {
      if (const auto given = table_.numbers(key, 3, low, high)) value = vector_from(*given);
    });
    advise(value.x >= low, key, "is missing");
    value = greater(value, {low, low, low});
  }
  void points(std::string_view key, std::vector<Vec3>& value, float limit) override {
    if (const auto rows = table_.rows(key, 3, -limit, limit)) {
      value.clear();
      for (const std::vector<float>& row : *rows) value.push_back(vector_from(row));
    }
  }
  void choice(std::string_view key, std::size_t& index, std::span<const Option> options) override {
    tolerance_.attempt([&] { index = table_.choice(key, options).value_or(index); });
  }
  void set(std::string_view key, std::uint32_t& bits, std::span<const Option> options) override {
    if (const auto names = table_.strings(key)) {
      bits = 0;
      for (const std::string& name : *names) {
        tolerance_.attempt([&] { bits |= 1U << table_.pick(key, options, name); });
      }
    }
  }
  void group(std::string_view key, const std::function<void(Fields&)>& describe_group) override {
    std::optional table = table_.table(key);
    if (!table && tolerance_.skipped == nullptr) return;
    Reader reader(table ? std::move(*table) : TomlTable::parse("", ""), tolerance_);
    describe_group(reader);
  }
  void advise(bool holds, std::string_view key, std::string_view otherwise) override {
    tolerance_.attempt([&] { require(holds, key, otherwise); });
  }
  void require(bool holds, std::string_view key, std::string_view otherwise) override {
    if (!holds) table_.refuse_key(key, otherwise);
  }

 private:
  static Vec3 vector_from(const std::vector<float>& row) { return {row[0], row[1], row[2]}; }

  TomlTable table_;
  Tolerance tolerance_;
};

void read_hull_model(const TomlTable& table, VehicleSpec& vehicle, const Importers& importers) {
  const auto file = table.file("hull_model");
  if (table.has("hull")) vehicle.look_file.clear();
  if (!file) return;
  vehicle.look_file = file->string();
  if (table.rows("hull", 3, -10, 10)) table.refuse_key("hull", "cannot stand beside `hull_model`");
  const Transform transform =
      placement({}, table.number("hull_turn", -360, 360).value_or(0),
                table.number("hull_scale", kLeastScale, kMostScale).value_or(1));
  naming(table.where("hull_model"), [&] { fit_body(vehicle, importers.model(*file), transform); });
  // Wheels that the table gives win over the model's, and the ride is checked with the final ones.
  Reader reader(table);
  describe(reader, vehicle);
}

void refuse_unused(const TomlTable& table, std::string_view unused_keys, std::string_view by) {
  for (const std::string& key : table.keys()) {
    if (text(" ", unused_keys, " ").find(text(" ", key, " ")) != std::string::npos) {
      table.refuse_key(key, text("is of no use to a ", by));
    }
  }
}

class SpecReader {
 public:
  SpecReader(const TomlTable& document, Tuning& tuning, const Importers* importers,
             Tolerance tolerance)
      : document_(document), tuning_(tuning), importers_(importers), tolerance_(tolerance) {}

  void read() {
    Reader reader(document_, tolerance_);
    describe(reader, tuning_);
    read_specs("mode", "rules", tuning_.modes);
    read_specs("vehicle", "model", tuning_.vehicles);
    read_specs("item", "kind", tuning_.powers);
    read_specs("ability", "kind", tuning_.powers, {.is_ability = true});
    // Events and states name a power by its index, which must survive writing and reading back.
    std::ranges::stable_sort(tuning_.powers, {}, &PowerSpec::is_ability);
  }

 private:
  bool is_from_course() const { return tolerance_.skipped != nullptr; }

  void finish(const TomlTable& table, ModeSpec& mode) const {
    tolerance_.attempt([&] { read_mode_parts(table, mode, is_from_course()); });
    if (!is_from_course()) check_script(table, tuning_, mode);
  }

  void finish(const TomlTable& table, VehicleSpec& vehicle) const {
    if (is_from_course()) return;
    const VehicleModel& model = vehicle_models()[vehicle.model];
    refuse_unused(table, model.unused_keys, model.name);
    if (!vehicle.hull.empty() && !table.has("hull_model"))
      refuse_unused(table, "size", "vehicle with a hull");
    if (importers_ != nullptr) read_hull_model(table, vehicle, *importers_);
  }

  void finish(const TomlTable& table, const PowerSpec& power) const {
    if (is_from_course()) return;
    const PowerKind& kind = power_kinds()[power.kind];
    refuse_unused(table, kind.unused_keys, kind.name);
    if (const auto effect = table.table("effect"); effect && power.effect.duration == 0) {
      refuse_unused(*effect, "delay speed acceleration steering traction mass shields spins",
                    "power whose effect has no duration");
    }
  }

  template <class Spec>
  void read_specs(std::string_view key, std::string_view kind_key, std::vector<Spec>& specs,
                  Spec blank = {}) {
    constexpr bool kIsMode = std::is_same_v<Spec, ModeSpec>;
    for (const TomlTable& table : document_.named_tables(key)) {
      const auto existing = find_named(specs, table.name());
      const auto base = table.choice("based_on", specs);
      if (!existing && !base && !table.has(kind_key) && !(kIsMode && table.has("script")) &&
          !is_from_course()) {
        refuse(table.where(), ": there is no ", key, " named ", in_quotes(table.name()),
               " to change, and a new one needs `based_on` or `", kind_key,
               kIsMode ? "` or `script`" : "`");
      }
      Spec spec = base ? specs[*base] : (existing ? specs[*existing] : blank);
      spec.name = table.name();
      if constexpr (kIsMode) {
        if (!existing && !base && table.has("script"))
          spec = {.name = spec.name, .laps = 3, .time_limit = 300, .grace = 60};
      }
      if constexpr (std::is_same_v<Spec, PowerSpec>) {
        if (existing && specs[*existing].is_ability != blank.is_ability) {
          refuse(table.where(), ": an item and a drift ability cannot both be named ",
                 in_quotes(spec.name));
        }
        spec.is_ability = blank.is_ability;
        if (spec.is_ability) spec.weights = {};
      }
      Reader reader(table, tolerance_);
      describe(reader, spec);
      finish(table, spec);
      if (existing) {
        specs[*existing] = std::move(spec);
      } else if (specs.size() < kMaxSpecs) {
        specs.push_back(std::move(spec));
      } else {
        refuse(table.where(), ": this is one more than the limit of ", kMaxSpecs);
      }
    }
  }

  const TomlTable& document_;
  Tuning& tuning_;
  const Importers* importers_;
  Tolerance tolerance_;
};

}  // namespace

void read_tuning(const TomlTable& document, Tuning& tuning, const Importers* importers) {
  SpecReader(document, tuning, importers, {}).read();
}

void check_complete(const Tuning& tuning, std::string_view origin) {
  // Writing states every key, and reading checks each against its range.
  Tuning rules = tuning;
  Reader reader(
      TomlTable::parse(rules_text(tuning), text(origin, " (some rule is not given), all rules")));
  describe(reader, rules);
  if (!find_named(tuning.vehicles, tuning.hunters.vehicle)) {
    refuse(origin, ": the hunters' vehicle ", in_quotes(tuning.hunters.vehicle), " does not exist");
  }
  naming(origin, [&] {
    for (const ModeSpec& mode : tuning.modes) check_mode_names(tuning, mode);
  });
}

Tuning parse_tuning(std::string_view contents, const std::string& origin) {
  const TomlTable document = TomlTable::parse(contents, origin);
  Tuning tuning;
  const Tolerance tolerance{&tuning.is_incomplete};
  SpecReader(document, tuning, nullptr, tolerance).read();
  tolerance.attempt([&] { document.refuse_unknown_keys(); });
  return tuning;
}

}  // namespace hookline
