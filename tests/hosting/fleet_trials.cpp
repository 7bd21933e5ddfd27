// A fleet under load and in real time, on PostgreSQL. Each takes minutes, and prints its figures.

#include <fmt/core.h>
#include <sys/resource.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <fstream>

#include "hosted_fleet.hpp"
#include "math/random.hpp"

namespace hookline::test {
namespace {

struct LoadedFleet : HostedFleet {
  LoadedFleet() {
    settings["sync"] = "deadline";
    settings["laps"] = "4";
    settings.erase("resume-countdown");
    insight = Insight::kOwnCars;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }

  // Room after room goes to the first so many servers in turn.
  void fill(int rooms, int players, int servers) {
    for (int room = 0; room < rooms; ++room) {
      for (int player = 0; player < players; ++player) {
        add_player(text("Player ", room, "-", player), nodes[room % servers].address,
                   text("room ", room), players);
      }
      run_for(0.03);
    }
    await_tick(400);
    for (Racer& racer : racers) racer.longest_pause = 0;
  }

  void finish(const char* what) {
    for (Racer& racer : racers) racer.races_again = false;
    await(
        [&] {
          return std::ranges::all_of(racers, [](Racer& racer) {
            const fb::RoomPlayerT* own = racer.client().member(0);
            return !racer.results().empty() && racer.results().back().end.race == racer.race &&
                   own != nullptr && !racer.client().room()->racing;
          });
        },
        600);
    const std::size_t races = check_races();
    Database own(database.address());
    fmt::print(
        "{}: {} races; the longest pause {:.2f} s; at most {} ticks back; {} results that are not "
        "`drove`\n",
        what, races, std::ranges::max_element(racers, {}, &Racer::longest_pause)->longest_pause,
        std::ranges::max_element(racers, {}, &Racer::longest_setback)->longest_setback,
        own.whole("count(*)", "from results where standing <> 'drove'"));
  }

  double stop(Node& node, bool by_signal) {
    const double began_at = seconds_now();
    std::optional<Process> order;
    by_signal ? node.process->signal(SIGTERM)
              : void(order.emplace(Words{"hookline", "admin", "drain", "--data", node.data}));
    await([&] { return node.process->has_ended(); });
    CHECK(node.process->wait() == 0);
    return seconds_now() - began_at;
  }
};

// In seconds.
double cpu_of(const std::vector<pid_t>& processes) {
  double seconds = 0;
  for (const pid_t process : processes) {
    double nanoseconds = 0;
    std::ifstream(text("/proc/", process, "/schedstat")) >> nanoseconds;
    seconds += nanoseconds / 1e9;
  }
  return seconds;
}

}  // namespace

TEST_CASE_METHOD(LoadedFleet, "a server with 50 races drains", "[.trials]") {
  for (int count = 0; count < 3; ++count) add_server();
  fill(50, 8, 1);
  fmt::print("drained in {:.2f} s\n", stop(nodes[0], false));
  finish("drain");
  for (const Racer& racer : racers) CHECK(racer.longest_setback == 0);
}

TEST_CASE_METHOD(LoadedFleet, "a hundred servers are killed", "[.trials]") {
  settings["laps"] = "3";
  for (int count = 0; count < 3; ++count) add_server();
  fill(6, 2, 3);
  for (Racer& racer : racers) racer.races_again = true;
  Random random{17};
  int races_hit = 0;
  for (int death = 0; death < 100; ++death) {
    Racer& victim =
        *std::next(racers.begin(), static_cast<std::ptrdiff_t>(random.below(racers.size())));
    Node* node = nullptr;
    await([&] {
      try {
        node = &server_of(victim.race);
      } catch (const std::runtime_error&) {
        // It is between two races.
      }
      return node != nullptr;
    });
    races_hit +=
        static_cast<int>(json::parse(node->admin({"rooms", "--json"}).out)["players"].size() / 2);
    kill(*node);
    add_server();
    // Every race must have gone on, if only for a moment.
    await([&, since = seconds_now() + 0.5] {
      return std::ranges::all_of(racers,
                                 [&](const Racer& racer) { return racer.tick_seen_at > since; });
    });
    run_for(2 * random.fraction());
  }
  fmt::print("{} times a race lost its server\n", races_hit);
  finish("deaths");
}

TEST_CASE_METHOD(LoadedFleet, "the whole fleet restarts under 500 players", "[.trials]") {
  settings["laps"] = "5";
  for (int count = 0; count < 3; ++count) add_server();
  fill(50, 10, 3);
  for (int old = 0; old < 3; ++old) {
    add_server();
    fmt::print("stopped in {:.2f} s\n", stop(nodes[old], true));
    run_for(3);
  }
  finish("rolling restart");
}

TEST_CASE_METHOD(LoadedFleet, "what races cost the database", "[.trials]") {
  const bool is_pooled = GENERATE(false, true);
  std::optional<Process> pooler;
  if (is_pooled) {
    const std::string url = postgres_for_tests();
    const std::string user = url.substr(13, url.find(':', 13) - 13);
    const std::string password = url.substr(14 + user.size(), url.find('@') - 14 - user.size());
    const int port = free_port();
    const std::string file = scratch.write(
        "pool.ini",
        text("[databases]\n* = host=127.0.0.1 port=", url.substr(url.rfind(':') + 1),
             " user=", user, " password=", password,
             "\n[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port=", port,
             "\nunix_socket_dir=\nauth_type=any\npool_mode=transaction\ndefault_pool_size=2\n",
             geteuid() == 0 ? "user=postgres\n" : ""));
    pooler.emplace(Words{"/usr/sbin/pgbouncer", file}).await_log("process up");
    settings["database"] = text("postgresql://", user, "@127.0.0.1:", port, "/", database.name());
  }
  settings["laps"] = "8";
  for (int count = 0; count < 3; ++count) add_server();
  Database own(database.address());
  const auto sample = [&] {
    std::vector<pid_t> processes;
    for (const Row& row : own.select({{"pid", Column::kWhole}},
                                     "from pg_stat_activity where pid <> pg_backend_pid()")
                              .rows) {
      processes.push_back(static_cast<pid_t>(whole_in(row[0])));
    }
    return std::array{seconds_now(), cpu_of(processes), pooler ? cpu_of({pooler->id()}) : 0,
                      static_cast<double>(own.whole("pg_current_wal_lsn() - '0/0'", "")),
                      static_cast<double>(own.whole("pg_database_size(current_database())", ""))};
  };
  const auto measure = [&](const char* what, double count, const std::function<void()>& work) {
    const std::array before = sample();
    work();
    const std::array after = sample();
    fmt::print(
        "{}{}: {:.1f} s; for each, {:.2f} ms of CPU, {:.2f} ms in the pooler, {:.1f} kB of log, "
        "{:.1f} kB stored; {} connections\n",
        is_pooled ? "pooled, " : "", what, after[0] - before[0],
        1e3 * (after[1] - before[1]) / count, 1e3 * (after[2] - before[2]) / count,
        (after[3] - before[3]) / 1e3 / count, (after[4] - before[4]) / 1e3 / count,
        own.whole("count(*) - 1", "from pg_stat_activity where datname = current_database()"));
  };
  measure("idle server-seconds", 30, [&] { run_for(10); });
  measure("races of 16, from login to rating", 30, [&] {
    fill(30, 16, 3);
    measure("race-seconds", 30 * 20, [&] { run_for(20); });
    await_results(1, 600);
  });
  finish("load");
}

}  // namespace hookline::test
