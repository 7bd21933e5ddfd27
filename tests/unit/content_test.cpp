#include <catch2/catch.hpp>

#include "base/named.hpp"
#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "settings/settings.hpp"
#include "support/races.hpp"
#include "support/scratch.hpp"
#include "support/text.hpp"
#include "toml/tuning_file.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

const char* const kTriangle = R"(points = [
  { name = "a", at = [0, 0] },
  { at = [200, 0], radius = 30 },
  { at = [0, 200], radius = 30 },
  { at = [-200, 0], radius = 30 },
]
)";

}  // namespace

TEST_CASE("a host adds a kart, retunes an item, changes a cue and writes a stage") {
  const Scratch own;
  own.write("mine.toml", R"(
[vehicle.slug]
based_on = "scout"
top_speed = 15
[item.turbo.effect]
speed = 2
[mode.chaos]
based_on = "race"
[feedback.landing]
sound = "splat"
)");
  own.write("stages/triangle.toml", kTriangle);
  const Catalog catalog({own.folder()});
  const EffectSpec& turbo =
      catalog.tuning().powers[index_named(catalog.tuning().powers, "turbo", "item")].effect;
  CHECK(turbo.speed == 2);
  CHECK(catalog.venue("meadow").mode_for("chaos") == "chaos");
  CHECK(turbo.duration == 2);
  CHECK(catalog.data().feedback.cue_for({.kind = EventKind::kLanding}).sound == "splat");
  const Outcome outcome = run_bots(setup_of(catalog.venue("triangle").course,
                                            {.cars = 2, .laps = 1, .vehicles = {"slug", "scout"}}));
  CHECK(outcome.results[1].vehicle == "slug");
  CHECK(outcome.results[1].finished);
  CHECK(outcome.results[1].time_s > 1.5 * outcome.results[0].time_s);
}

TEST_CASE("bad content is refused with its file, line and cause") {
  const auto [toml, message] = GENERATE(table<std::string, std::string>({
      {"[vehicle.scout]\n\ntop_sped = 3",
       ":3: \"top_sped\" is not a known key; here there are: acceleration,"},
      {"[vehicle.scout]\ntop_speed = \"fast\"", ":2: \"top_speed\" must be a number from 1 to 80"},
      {"[vehicle.scout]\ntop_speed = nan", ":2: \"top_speed\" must be a number"},
      {"[vehicle.scout]\ntop_speed = true", ":2: \"top_speed\" must be a number"},
      {"[vehicle.scout]\nmass = 10", ":2: \"mass\" is too low for this suspension"},
      {"\n[vehicle.new]\nmodel = \"kart\"", ":2: \"mass\" is missing"},
      {"[vehicle.new]\nbased_on = \"tank\"",
       ":2: \"based_on\" cannot be \"tank\"; the choices are: scout,"},
      {"[vehicle.\"My Kart\"]\nbased_on = \"scout\"", ":1: \"My Kart\" must be a name of"},
      {"[ability.turbo]\nkind = \"buff\"", ":1: an item and a drift ability cannot both"},
      {"[cup.mine]\nstages = [\"moon\"]\npoints = [1]", ":2: there is no stage named \"moon\""},
      {"[item.trubo.effect]\nduration = 3", ":1: there is no item named \"trubo\" to change"},
      {"[feedback.landin]\nvolume = 1", ":1: \"landin\" is not a known key"},
      {"\n[!]", ":2: Error while parsing key"},
      {"a = [}]", ":1: Error while parsing value"},
      {"\né = 1", ":2: Error while parsing root table: expected keys"},
      {"[race]\ncountdown = ", ":2: Error while parsing"},
  }));
  const Scratch own;
  own.write("mine.toml", toml);
  CHECK_THROWS_WITH(Catalog({own.folder()}), Contains("mine.toml" + message));
}

TEST_CASE("a bad stage is refused with its file, line and cause") {
  const auto [toml, message] = GENERATE(table<std::string, std::string>({
      {"jumps = [{ point = \"b\" }]", ":7: no point is named \"b\""},
      {"sections = [{ point = \"a\", length = 9, surface = \"lava\" }]",
       ":7: \"surface\" cannot be \"lava\""},
      {"rails = [{ point = \"a\" }]", ":7: \"length\" is missing"},
      {"hunters = [{ point = \"a\", ofset = 1 }]", ":7: \"ofset\" is not a known key"},
      {"finish = { point = \"a\" }", ":7: \"finish\" needs its partner"},
      {"drift_zones = [{ point = \"a\", ahead = -20, length = 40 }]",
       ":7: a drift zone cannot cross the start line"},
      {"jumps = [{ point = \"a\", ahead = -16, gap = 12 }]", ": the track has no room for a grid"},
  }));
  const Scratch own;
  CHECK_THROWS_WITH(Catalog().venue(own.write("mine.toml", kTriangle + toml)),
                    Contains("mine.toml" + message));
}

TEST_CASE("a stage gives the same track however it was saved") {
  const auto track_id = [](const std::string& toml) {
    return PackedCourse(Catalog().venue(Scratch().write("mine.toml", toml)).course).id;
  };
  const std::uint64_t expected = track_id(kTriangle);
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + replaced(kTriangle, "\n", "\r\n"), replaced(kTriangle, " ", "\t"),
        "# My stage\n\n" + replaced(kTriangle, "\n", "\n\n"), replaced(kTriangle, "\"", "'"),
        replaced(kTriangle, "\n]", "\n{ name = 'a', at = [0.0, 0.0] }]")}) {
    CAPTURE(saved);
    CHECK(track_id(saved) == expected);
  }
}

TEST_CASE("corners that do not fit are refused") {
  const Scratch own;
  const std::string file = own.write(
      "mine.toml",
      "points = [\n{ at = [0, 0], radius = 90 },\n{ at = [100, 0] },\n{ at = [0, 100] }]");
  CHECK_THROWS_WITH(Catalog().venue(file),
                    Contains("mine.toml:2: this corner and the next need 140 m"));
}

TEST_CASE("a packed course, with any tuning, races exactly as the original") {
  Tuning tuning = game_data().tuning;
  Random random{10};
  for (VehicleSpec& vehicle : tuning.vehicles) vehicle.traction *= random.between(0.9F, 1.1F);
  tuning.vehicles.front().description = "\"quotes\", \\, ★ and\na new line";
  const PackedCourse packed(course_of(stage_track("harbour"), tuning));
  const CoursePtr unpacked = unpack_course(packed.bytes);
  CHECK(PackedCourse(unpacked).id == packed.id);
  CHECK(unpacked->tuning->vehicles.front().description == tuning.vehicles.front().description);
  CHECK(run_bots(setup_of(unpacked, {.laps = 1})) ==
        run_bots(setup_of(packed.course, {.laps = 1})));
}

TEST_CASE("the sample settings file holds the defaults") {
  Settings read;
  read_settings(std::filesystem::read_symlink("/proc/self/exe").parent_path() /
                    "../share/hookline/server.toml",
                read);
  const Settings defaults;
  for (const SettingSpec& spec : setting_specs()) {
    CAPTURE(spec.name);
    CHECK(std::visit([&](auto field) { return read.*field == defaults.*field; }, spec.field));
    const bool has_no_fixed_default =
        spec.name == "data" || spec.name == "http_port" || spec.name == "web_port";
    CHECK(read.origins.contains(spec.name) != has_no_fixed_default);
  }
}

}  // namespace hookline::test
