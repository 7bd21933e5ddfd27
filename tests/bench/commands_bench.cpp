// Every command and API call, on a usual input and on one ten times its size.

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "measured_server.hpp"
#include "output/exit_code.hpp"
#include "persistence/data_folder.hpp"
#include "persistence/sql/migrations.hpp"
#include "persistence/sql/results.hpp"
#include "support/http.hpp"
#include "support/shapes.hpp"
#include "system/clock.hpp"

namespace hookline::test {
namespace {

// Milliseconds for each name, at each size.
class Timings {
 public:
  // Keeps the median of three.
  void time(const std::string& name, const std::function<void()>& work) {
    std::array<double, 3> rounds{};
    for (double& milliseconds : rounds) {
      const double began_at = seconds_now();
      work();
      milliseconds = 1000 * (seconds_now() - began_at);
    }
    std::ranges::sort(rounds);
    auto row = std::ranges::find(rows_, name, &Row::first);
    if (row == rows_.end()) row = rows_.insert(row, {name, {}});
    row->second.push_back(rounds[1]);
  }
  void command(const std::string& name, Words words) {
    words.insert(words.begin(), "hookline");
    time(name, [&] {
      if (const Finished finished = run(words); finished.code != 0) {
        throw std::runtime_error(text(name, ": ", finished.err));
      }
    });
  }
  void print() const {
    fmt::print("{:<34} {:>9} {:>9}\n", "ms", "usual", "ten times");
    for (const auto& [name, times] : rows_) {
      fmt::print("{:<34} {:>9.1f} {:>9.1f}\n", name, times.front(), times.back());
    }
  }

 private:
  using Row = std::pair<std::string, std::vector<double>>;
  std::vector<Row> rows_;
};

// Usual is 8 bots for 3 laps, and a circuit of 4 km.
void time_offline(Timings& timings, int scale) {
  const Scratch scratch;
  const std::string recording = scratch.path("race.hlr");
  timings.command("list", {"list"});
  timings.command("race --record",
                  {"race", "--track", "meadow", "--laps", text(3 * scale), "--record", recording});
  const auto size = static_cast<float>(scale);
  const std::string circuit = scratch.write(
      "circuit.csv",
      csv_of(survey(
          {{0, 0, 60}, {1000 * size, 0, 40}, {1000 * size, 1000 * size, 90}, {0, 1000 * size, 30}},
          12)));
  timings.command("track check", {"track", "check", circuit, "--svg", scratch.path("map.svg")});
  for (const char* name : {"info", "verify", "export", "report"}) {
    timings.command(text("replay ", name), {"replay", name, recording});
  }
  timings.command("replay diff", {"replay", "diff", recording, recording});
  timings.command("replay branch", {"replay", "branch", recording, "--at", "600", "--set",
                                    "vehicle.flea.top_speed=36"});
}

void fill_database(const DataFolder& folder, std::uint64_t races) {
  create_directories(folder.root);
  Database database(folder.database(""));
  migrate(database);
  database.run("pragma synchronous = off");
  for (std::uint64_t id = 1; id <= races; ++id) {
    RaceRecord race{.id = id,
                    .ended = static_cast<std::int64_t>(id),
                    .mode = "race",
                    .track = text("track ", id % 10),
                    .recording = "x.hlr"};
    for (int seat = 0; seat < 8; ++seat) {
      const std::uint64_t player = (id * 7919 + seat * 101) % races;
      race.seats.push_back({fmt::format("{:064x}", player)});
      const double lap = 30 + static_cast<double>((id + player) % 997) / 100;
      race.outcome.results.push_back(
          {seat + 1, seat, text("Player ", player), "flea", true, lap, lap});
    }
    enter_race(database, race);
  }
}

// Usual is 2,000 stored races among as many players, and 160 players online.
void time_online(Timings& timings, int scale) {
  MeasuredServer server;
  server.stop();
  const std::string data = server.scratch.path("data");
  fill_database({data}, std::uint64_t{2000} * scale);
  server.start();
  server.add_bots({"--lean", "--rooms", text(10 * scale), "--clients", text(160 * scale)});
  server.await("hookline_races_running", 10 * scale);
  for (const Words& words : std::vector<Words>{{"ratings"},
                                               {"ratings", "--limit", "1000000"},
                                               {"ratings", "--records"},
                                               {"ratings", "--races"},
                                               {"ratings", "--player", "Player 5"},
                                               {"admin", "health"},
                                               {"admin", "rooms"},
                                               {"admin", "bans"},
                                               {"admin", "say", "hello"},
                                               {"admin", "ban", "10.0.0.1"}}) {
    std::string name;
    for (const std::string& word : words) name += text(word, " ");
    Words command = words;
    command.insert(command.end(), {"--data", data});
    timings.command(name, command);
  }
  for (const char* path : {"/", "/healthz", "/metrics", "/api/rooms", "/api/ratings?limit=1000",
                           "/api/records", "/api/races", "/api/history?player=Player 5"}) {
    timings.time(text("GET ", path), [&] {
      if (http_get(server.http_address, path).status != 200) {
        throw std::runtime_error(text(path, " failed"));
      }
    });
  }
}

}  // namespace
}  // namespace hookline::test

int main() {
  using namespace hookline;
  return exit_code_of("hookline-bench-commands", [] {
    test::Timings timings;
    for (const int scale : {1, 10}) {
      test::time_offline(timings, scale);
      test::time_online(timings, scale);
    }
    timings.print();
    return kExitSuccess;
  });
}
