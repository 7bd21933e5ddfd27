// A real server under real clients.

#include <fmt/core.h>

#include <algorithm>

#include "base/named.hpp"
#include "cli/command.hpp"
#include "measured_server.hpp"
#include "siege.hpp"
#include "support/http.hpp"
#include "support/shapes.hpp"
#include "system/clock.hpp"
#include "udp_floor.hpp"

namespace hookline::test {
namespace {

constexpr const char* kRunning = "hookline_races_running";
constexpr const char* kFinished = "hookline_races_total{ending=\"finished\"}";

// What a server did over some seconds.
class Window {
 public:
  Window(const MeasuredServer& server, double seconds) : counts_(server.metrics()) {
    const double cpu_before = cpu_seconds(*server.process);
    const double began_at = seconds_now();
    sleep_for(seconds);
    seconds_ = seconds_now() - began_at;
    core_share = (cpu_seconds(*server.process) - cpu_before) / seconds_;
    for (const auto& [name, value] : server.metrics()) counts_[name] = value - counts_[name];
  }

  double per_second(const std::string& metric) const { return counts_.at(metric) / seconds_; }
  double ticks_within_2_ms() const {
    return 100 * per_second("hookline_tick_lateness_seconds_bucket{le=\"0.002\"}") /
           per_second("hookline_tick_lateness_seconds_count");
  }
  double inputs_per_second() const {
    return per_second(kOnTime) + per_second("hookline_inputs_total{arrival=\"missed\"}");
  }
  double inputs_on_time() const { return 100 * per_second(kOnTime) / inputs_per_second(); }

  double core_share = 0;

 private:
  static constexpr const char* kOnTime = "hookline_inputs_total{arrival=\"on_time\"}";

  MeasuredServer::Metrics counts_;
  double seconds_ = 0;
};

Words rooms_of(int rooms, int players) {
  return {"--rooms", text(rooms), "--clients", text(rooms * players)};
}

void bench_idle(double /*seconds*/) {
  std::vector<double> first;
  std::vector<double> later;
  for (int round = 0; round < 9; ++round) {
    MeasuredServer server;
    server.stop();
    later.push_back(server.start());
    server.stop();
    std::filesystem::remove_all(server.scratch.path("data"));
    first.push_back(server.start());
  }
  std::ranges::sort(first);
  std::ranges::sort(later);
  const MeasuredServer server;
  sleep_for(1);
  const Window window(server, 10);
  fmt::print(
      "idle: listens after {:.0f} ms, or {:.0f} on a new folder; {:.3f}% of a core; {:.1f} MB\n",
      1000 * later[4], 1000 * first[4], 100 * window.core_share,
      resident_megabytes(*server.process));
}

// The window lies within one race, past its countdown.
void bench_players(int rooms) {
  constexpr int kPlayers = 9;
  MeasuredServer server;
  server.add_bots(rooms_of(rooms, kPlayers));
  server.await(kRunning, rooms);
  sleep_for(8);
  const Window window(server, 30);
  const double players = rooms * kPlayers;
  fmt::print(
      "{} room(s) of {}: {:.3f} ms of CPU per player-second; {:.0f} B/s down and {:.0f} up; {:.1f} "
      "players driving\n",
      rooms, kPlayers, 1000 * window.core_share / players,
      window.per_second("hookline_network_bytes_total{direction=\"sent\"}") / players,
      window.per_second("hookline_network_bytes_total{direction=\"received\"}") / players,
      window.inputs_per_second() / 60);
}

void bench_crowd(double seconds) {
  constexpr int kRooms = 175;
  MeasuredServer server(MeasuredServer::kOneEach);
  sleep_for(0.5);
  const double idle_megabytes = resident_megabytes(*server.process);
  const Process& bots = server.add_bots(rooms_of(kRooms, 16));
  server.await(kRunning, kRooms);
  const double bots_before = cpu_seconds(bots);
  const Window window(server, seconds);
  fmt::print(
      "{:.0f} players in {} rooms for {:.0f} s: {:.2f}% of ticks within 2 ms; {:.3f}% of inputs on "
      "time; {:.0f} driving on average\n"
      "  the server took {:.0f}% of its core and the bots {:.0f}% of theirs; {:.0f} races ended; "
      "{:.2f} MB a room\n",
      server.metrics()["hookline_players"], kRooms, seconds, window.ticks_within_2_ms(),
      window.inputs_on_time(), window.inputs_per_second() / 60, 100 * window.core_share,
      100 * (cpu_seconds(bots) - bots_before) / seconds, server.metrics()[kFinished],
      (resident_megabytes(*server.process) - idle_megabytes) / kRooms);
  const double stopping = server.stop();
  const double began_at = seconds_now();
  server.start();
  server.await("hookline_races_resumed_total", 1);
  fmt::print("  SIGTERM took {:.2f} s, and reopening {:.0f} races {:.2f} s\n", stopping,
             server.metrics()["hookline_races_resumed_total"], seconds_now() - began_at);
}

// The server's own bots make rooms heavy, so that it runs out of time before the load generator
// does.
void bench_overload(double /*seconds*/) {
  MeasuredServer server(MeasuredServer::kOneEach,
                        {"--fill-to", "64", "--max-rooms", "400", "--laps", "10"});
  server.add_bots(rooms_of(390, 1));
  server.await("hookline_full", 1);
  const Window window(server, 45);
  Process& latecomer = server.add_bots({"--room", "one more"});
  latecomer.wait(10);
  fmt::print(
      "390 rooms of 64 cars ask to race: {:.0f} run, on {:.0f}% of the core; {:.2f}% of ticks "
      "within 2 ms; {:.3f}% of inputs on time\n  {}",
      server.metrics()[kRunning], 100 * window.core_share, window.ticks_within_2_ms(),
      window.inputs_on_time(), latecomer.err());
}

void bench_endurance(const char* mode) {
  const Scratch scratch;
  MeasuredServer server(
      MeasuredServer::kShared,
      {"--mode", mode, "--sync", "strict", "--start-delay", "0", "--laps", "1", "--fill-to", "8",
       "--track", scratch.write("oval.csv", csv_of(small_oval()))});
  server.add_bots(rooms_of(10, 2));
  fmt::print("{}: memory after", mode);
  for (const int races : {100, 400, 700, 1100}) {
    server.await(kFinished, races, 600);
    fmt::print(" {} races: {:.1f} MB;", races, resident_megabytes(*server.process));
  }
  fmt::print("\n");
}

void bench_slow_disk(double /*seconds*/) {
  constexpr int kRooms = 100;
  for (const auto& [order, seconds] : {std::pair("delay 0.5", 30.0), {"stall", 15.0}}) {
    MeasuredServer server(MeasuredServer::kOneEach, {}, true);
    server.add_bots(rooms_of(kRooms, 2));
    server.await(kRunning, kRooms);
    sleep_for(8);
    server.order_disk(order);
    const Window window(server, seconds);
    const std::string health = http_get(server.http_address, "/healthz").body;
    const double stopping = server.stop();

    server.order_disk("");
    Words verify{"hookline", "replay", "verify"};
    for (const auto& file :
         std::filesystem::directory_iterator(server.scratch.path("data/recordings"))) {
      verify.push_back(file.path());
    }
    fmt::print(
        "{} rooms, {} for {} s: races ran at {:.1f}% speed; {:.2f}% of wake-ups within 2 ms; "
        "{:.3f}% of inputs on time; SIGTERM took {:.2f} s; {} recordings {}\n  {}",
        kRooms, order, seconds, window.inputs_per_second() / (2 * kRooms * 0.6),
        window.ticks_within_2_ms(), window.inputs_on_time(), stopping, verify.size() - 3,
        run(verify).code == 0 ? "verify" : "DO NOT VERIFY", health);
  }
}

struct ServerCase {
  std::string_view name;
  void (*run)(double seconds);
};

constexpr std::array<ServerCase, 10> kServerCases{
    {{"idle", bench_idle},
     {"room", [](double /*seconds*/) { bench_players(1); }},
     {"rooms", [](double /*seconds*/) { bench_players(32); }},
     {"many", [](double /*seconds*/) { bench_players(128); }},
     {"floor", [](double /*seconds*/) { bench_udp_floor(128, 9); }},
     {"crowd", bench_crowd},
     {"slow-disk", bench_slow_disk},
     {"siege", [](double seconds) { bench_siege(seconds / 2); }},
     {"overload", bench_overload},
     {"endurance", [](double /*seconds*/) {
        for (const char* mode : {"race", "team_race"}) bench_endurance(mode);
      }}}};

struct ServerBenchArguments {
  std::vector<std::string> cases;
  double seconds = 600;
};

int run_server_cases(const ServerBenchArguments& arguments) {
  for (const std::string& name : arguments.cases) index_named(kServerCases, name, "case");
  for (const ServerCase& each : kServerCases) {
    if (arguments.cases.empty() || std::ranges::count(arguments.cases, each.name) != 0) {
      each.run(arguments.seconds);
    }
    (void)std::fflush(stdout);
  }
  return 0;
}

}  // namespace
}  // namespace hookline::test

int main(int argc, char** argv) {
  using namespace hookline;
  return run_program("hookline-bench-server", "Measures a server under load", argc, argv,
                     [](Command bench) {
                       auto& arguments = bench.runs(test::run_server_cases);
                       bench.option("CASE", arguments.cases, names_of(test::kServerCases));
                       bench.number("--seconds", arguments.seconds, 1, 7000,
                                    "How long the crowd races; the siege lasts half as long");
                     });
}
