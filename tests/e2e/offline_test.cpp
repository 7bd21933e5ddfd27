#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/races.hpp"
#include "support/shapes.hpp"

namespace hookline::test {

using Catch::Contains;
using nlohmann::json;

TEST_CASE("a race is repeatable, and its recording tells the same story") {
  const Scratch scratch;
  const std::string file = scratch.path("race.hlr");
  const json race = json::parse(run({"hookline", "race", "--track", "ruins", "--bots", "3",
                                     "--seed", "7", "--record", file, "--json"})
                                    .out);
  REQUIRE(race["results"].size() == 3);
  for (const char* key : {"place", "name", "finished", "time_s", "respawns", "stars", "score"}) {
    CHECK(race["results"][0].contains(key));
  }
  CHECK(json::parse(
            run({"hookline", "race", "--track", "ruins", "--bots", "3", "--seed", "7", "--json"})
                .out) == race);
  CHECK(json::parse(
            run({"hookline", "race", "--track", "ruins", "--bots", "3", "--seed", "8", "--json"})
                .out)["hash"] != race["hash"]);
  const json info = json::parse(run({"hookline", "replay", "info", file, "--json"}).out);
  for (const char* key : {"ticks", "hash", "results"}) CHECK(info[key] == race[key]);

  const std::string whole = contents_of(file);
  const std::string cut = scratch.write("cut.hlr", whole.substr(0, whole.size() - 3000));
  const Finished verified = run({"hookline", "replay", "verify", file, cut});
  CHECK(verified.code == 0);
  CHECK_THAT(verified.out, Contains(race["hash"].get<std::string>()) && Contains("cut short"));
  CHECK_THAT(run({"hookline", "replay", "info", cut}).out,
             Contains("cut short at tick") && Contains("Bot 2"));
  const Finished mixed = run({"hookline", "replay", "verify",
                              scratch.write("foreign.hlr", "some other kind of file"), file});
  CHECK(mixed.code == 2);
  CHECK_THAT(mixed.err, Contains("foreign.hlr: this is not a Hookline recording"));
  CHECK_THAT(mixed.out, Contains("verified"));
}

TEST_CASE("the replay tools take each scripted mode") {
  const auto [mode, stage] = GENERATE(from_range(kScriptedModes));
  CAPTURE(mode);
  const Scratch scratch;
  const std::string file = scratch.path("race.hlr");
  const auto output = [](std::vector<std::string> command) {
    command.insert(command.begin(), "hookline");
    const Finished finished = run(command);
    INFO(command[2] << ": " << finished.err);
    CHECK(finished.code == 0);
    return finished.out;
  };
  const json race =
      json::parse(output({"race", "--track", stage, "--bots", "4", "--record", file, "--json"}));
  CHECK(json::parse(output({"replay", "info", file, "--json"}))["results"] == race["results"]);
  CHECK_THAT(output({"replay", "verify", file}), Contains(race["hash"].get<std::string>()));
  CHECK_THAT(output({"replay", "diff", file, file}), Contains("same"));
  CHECK_THAT(output({"replay", "export", file, "--every", "600"}), Contains("Bot 4"));
  CHECK_THAT(output({"replay", "export", file, "--every", "600", "--poses"}), Contains("Bot 4"));
  output({"replay", "report", file, "--output", scratch.path("report.html")});
  CHECK_THAT(contents_of(scratch.path("report.html")), Contains(mode) && Contains("<svg"));
  const std::string branch = scratch.path("branch.hlr");
  output({"replay", "branch", file, "--at", "600", "--set", "vehicle.scout.mass=300", "--record",
          branch});
  CHECK_THAT(output({"replay", "verify", branch}), Contains("verified"));
}

TEST_CASE("a script that fails offline gives its results, its cause and a whole recording") {
  const Scratch own;
  own.write("bad.lua", "function on.lap()\n  error('too far')\nend");
  own.write("bad.toml", "[mode.bad]\nscript = 'bad.lua'");
  const Finished race = run({"hookline", "race", "--content", own.folder(), "--mode", "bad",
                             "--track", "meadow", "--record", own.path("bad.hlr"), "--json"});
  CHECK(race.code == 1);
  CHECK(json::parse(race.out)["failure"] == "bad.lua:2: too far");
  CHECK(run({"hookline", "replay", "verify", own.path("bad.hlr")}).code == 0);
  CHECK_THAT(run({"hookline", "replay", "info", own.path("bad.hlr")}).out, Contains("too far"));
}

TEST_CASE("a cup is raced offline") {
  const json cup = json::parse(
      run({"hookline", "race", "--cup", "sprout", "--bots", "2", "--laps", "1", "--json"}).out);
  CHECK(cup["races"].size() == 3);
  CHECK(cup["standings"][0]["points"].get<int>() + cup["standings"][1]["points"].get<int>() == 81);
}

TEST_CASE("list shows the content, with a host's own") {
  const Scratch own;
  own.write("karts.toml", "[vehicle.mine]\nbased_on = \"scout\"\n");
  const json all = json::parse(run({"hookline", "list", "--json", "--content", own.folder()}).out);
  CHECK(all["modes"].size() == 11);
  CHECK(all["drift_abilities"].size() == 3);
  CHECK(all["items"].size() >= 10);
  CHECK(all["vehicles"].back()["name"] == "mine");
  CHECK(all["stages"][0]["modes"][0] == "race");
}

TEST_CASE("track check passes a good track, and says where bots fall on a bad one") {
  const Scratch scratch;
  CHECK(run({"hookline", "track", "check", scratch.write("<b>&.csv", csv_of(small_oval())),
             "--seeds", "1", "--svg", scratch.path("map.svg")})
            .code == 0);
  CHECK_THAT(contents_of(scratch.path("map.svg")),
             Contains("<polygon") && Contains("&#60;b&#62;&#38;") && !Contains("<b>"));

  const std::string chasm = scratch.write("chasm.toml", R"(
points = [{ name = "a", at = [0, 0] }, { at = [300, 0], radius = 30 }, { at = [0, 200], radius = 30 }, { at = [-200, 0], radius = 30 }]
jumps = [{ point = "a", ahead = 100, gap = 100 }]
modes = ["race"]
hunters = [{ point = "a", ahead = 50 }]
item_boxes = [{ point = "a", offset = -100 }]
)");
  const Finished check =
      run({"hookline", "track", "check", chasm, "--seeds", "1", "--bots", "2", "--json"});
  CHECK(check.code == 1);
  CHECK_THAT(json::parse(check.out)["warnings"].dump(),
             Contains("hunters") && Contains("off the road"));
  const json trouble = json::parse(check.out)["trouble"];
  CHECK(std::ranges::any_of(trouble, [](const json& spot) {
    return spot["fell"] > 10 && std::abs(spot["x"].get<double>() - 100) < 10;
  }));
}

TEST_CASE("bad usage and bad input exit with 2 and say why") {
  const auto [command, message] = GENERATE(table<std::vector<std::string>, std::string>({
      {{"hookline"}, "subcommand is required"},
      {{"hookline", "race"}, "--track"},
      {{"hookline", "race", "--trak", "meadow"}, "\"--trak\" is not a command or flag"},
      {{"hookline", "rase"}, "\"rase\" is not"},
      {{"hookline", "race", "--track", "moon"},
       "no file or stage named \"moon\"; there are: meadow,"},
      {{"hookline", "race", "--track", "moon.csv"}, "moon.csv: No such file"},
      {{"hookline", "race", "--track", "meadow", "--mode", "chess"}, "no mode named \"chess\""},
      {{"hookline", "race", "--track", "meadow", "--bots", "65"}, "--bots"},
      {{"hookline", "race", "--track", "meadow", "--difficulty", "epic"}, "easy, normal, hard"},
      {{"hookline", "race", "--track", "meadow", "--record", "absent/race.hlr"},
       "cannot write the recording"},
      {{"hookline", "serve", "--bind", "127.0.0.1", "--port", "70000"},
       "--port must be a whole number from 0 to 65535"},
      {{"hookline", "serve", "--bind", "127.0.0.1", "--sync", "loose"},
       "--sync: sync must be deadline or strict"},
      {{"hookline-bot", "--connect", "127.0.0.1:port"}, "HOST:PORT"},
      {{"hookline-bot", "--connect", "127.0.0.1:1", "--seats", "5"}, "--seats"},
  }));
  const Finished finished = run(command);
  CHECK(finished.code == 2);
  CHECK(finished.out.empty());
  CHECK_THAT(finished.err, Contains(message));
}

TEST_CASE("an unknown key or a bad value in the settings is refused with its line") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"prot = 1", "\"prot\" is not a known key"},
      {"laps = \"three\"", "\"laps\" must be a whole number from 0 to 100"},
      {"laps = 2.5", "\"laps\" must be a whole number"},
      {"track = \"moon\"", "there is no file or stage named"},
      {"mode = \"chess\"", "there is no mode named"},
      {"snapshot_rate = 25", "the snapshot rate must divide 60"},
      {"banned = [\"someone\"]", "\"someone\" is neither a key"},
  }));
  const Scratch scratch;
  const Finished finished =
      run({"hookline", "serve", "--config",
           scratch.write("my.toml", "bind = \"127.0.0.1\"\nport = 0\n" + line)});
  CHECK(finished.code == 2);
  CHECK_THAT(finished.err, Contains("my.toml:3: " + message));
}

}  // namespace hookline::test
