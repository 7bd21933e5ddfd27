#include <nlohmann/json.hpp>
#include <sstream>

#include "analysis/ghost.hpp"
#include "analysis/pose_playback.hpp"
#include "oval_race.hpp"

namespace hookline::test {
namespace {

using nlohmann::json;

std::vector<std::string> split(const std::string& words, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(words + (separator == '\n' ? "" : std::string(1, separator)));
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::vector<json> json_lines(const std::string& words) {
  std::vector<json> rows;
  for (const std::string& line : split(words, '\n')) rows.push_back(json::parse(line));
  return rows;
}

}  // namespace

TEST_CASE_METHOD(OvalRace, "an export holds the states of its range, and names stay text") {
  const std::vector rows = json_lines(
      replay({"export", file, "--format", "jsonl", "--from", "1000", "--to", "1009"}).out);
  std::size_t samples = 0;
  for (const json& row : rows) {
    if (row["type"] != "telemetry") continue;
    const Car& car = states[row["tick"].get<std::size_t>() + 1].cars[row["car"]];
    CHECK(Vec3{row["x"], row["y"], row["z"]} == car.body.position);
    CHECK(row["place"] == car.progress.place);
    ++samples;
  }
  CHECK(samples == 40);
  CHECK(std::ranges::count_if(rows, [](const json& row) {
          return row.value("event", "") == "respawn" && row["name"] == "=1+1" &&
                 row["tick"] == kRespawnTick;
        }) == 1);

  CHECK(replay({"export", file, "--car", "=1+1", "--every", "500", "-o", scratch.path("out.csv")})
            .code == 0);
  const std::vector lines = split(contents_of(scratch.path("out.csv")), '\n');
  CHECK_THAT(lines.at(1), Catch::StartsWith("telemetry,0,-2.9833,1,'=1+1,"));
  for (const std::string& line : lines) {
    REQUIRE(split(line, ',').size() == split(lines[0], ',').size());
  }

  CHECK_THAT(replay({"export", file, "--from", "999999"}).err, Contains("there is no tick 999999"));
  CHECK_THAT(replay({"export", file, "--car", "Nobody"}).err,
             Contains("there is no car \"Nobody\""));
  CHECK_THAT(replay({"export", file, "-o", file}).err, Contains("not replaced"));
  CHECK_THAT(replay({"export", file, "-o", "/dev/full"}).err, Contains("No space left"));
  CHECK_THAT(replay({"export", record_glitch(250)}).err,
             Contains("does not verify at tick 250; --poses"));
}

TEST_CASE_METHOD(OvalRace, "a report has every part, loads nothing, and names stay text") {
  const std::string page = replay({"report", file}).out;
  CHECK_THAT(page, Contains("Map with driven lines") && Contains("Positions by lap") &&
                       Contains("Speed of =1+1") && Contains("<td>respawn") &&
                       Contains("&#60;b&#62;x&#60;/b&#62;"));
  for (const char* absent : {"<b>", "<script", "src=", "href=", "url(", " nan", "-nan", "inf"}) {
    CHECK_THAT(page, !Contains(absent));
  }
}

TEST_CASE("a recording of another simulation version lists, exports, reports and plays") {
  const json info = json::parse(replay({"info", kOtherSimulation, "--json"}).out);
  CHECK(info["simulation_version"] == 0);
  CHECK(info["results"][0]["vehicle"] == "trike");

  const Finished exported = replay({"export", kOtherSimulation, "--format", "jsonl"});
  CHECK_THAT(exported.err, Contains("comes from the poses"));
  const std::vector rows = json_lines(exported.out);
  CHECK(std::ranges::count_if(
            rows, [](const json& row) { return row.value("event", "") == "finish"; }) == 3);
  CHECK(std::ranges::any_of(rows, [](const json& row) {
    return row.value("name", "") == "=1+1" && row.value("lap", 0) == 2 &&
           row.value("speed", 0.0) > 25 && row.contains("steer");
  }));
  CHECK_THAT(replay({"report", kOtherSimulation}).out, Contains("Speed of &#60;b&#62;x"));
  CHECK(replay({"diff", kOtherSimulation, kOtherSimulation}).code == 0);
  CHECK_THAT(replay({"branch", kOtherSimulation}).err, Contains("simulation version 0"));

  const Recording recording(kOtherSimulation);
  PosePlayback playback(recording, game_data().tuning);
  playback.seek(recording.ticks());
  CHECK(playback.state().order.front() == info["results"][0]["seat"]);
  CHECK(playback.state().cars[1].finished());
  CHECK(Ghost(recording, {}, 0).name() == "=1+1");

  const Scratch scratch;
  const std::string cut = scratch.write(
      "cut.hlr", contents_of(kOtherSimulation).substr(0, recording.chunks()[35].offset));
  const json standings = json::parse(replay({"info", cut, "--json"}).out)["results"];
  CHECK(std::tuple(standings.size(), standings[0]["laps"], standings[0]["finished"]) ==
        std::tuple(3, 1, false));
}

}  // namespace hookline::test
