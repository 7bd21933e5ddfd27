#include <fcntl.h>
#include <netinet/in.h>
#include <sys/stat.h>

#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <csignal>
#include <fstream>
#include <thread>

#include "hosted.hpp"
#include "persistence/ticket.hpp"
#include "recording/verify.hpp"
#include "support/races.hpp"
#include "test_database.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

struct Crashing : Hosted {
  // Returns how far the race had come on disk.
  std::string kill_and_restart(Random& random) {
    const bool aims_at_the_results = random.below(2) == 0;
    await_tick(1 + static_cast<std::uint32_t>(random.below(800)));
    if (aims_at_the_results) {
      // The ticket grows once the recording is whole. Until then, the last ticks run.
      const std::filesystem::path ticket = files_in(data + "/tickets").at(0);
      const auto size = file_size(ticket);
      const bool waits_for_ticket = random.below(3) != 0;
      await([&] {
        const RaceView& race = *bots.front().client().race();
        const bool is_ending =
            race.is_over() || std::ranges::any_of(race.latest().cars, &Car::finished);
        return waits_for_ticket ? file_size(ticket) != size : is_ending;
      });
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
    }
    stop(SIGKILL);
    skip_silence();
    const std::uint32_t stopped_at = tick();
    std::string stage = "running";
    if (read_ticket(files_in(data + "/tickets").at(0)).result) stage = "sealed";
    if (stage == "sealed" && !ratings({"--races"}).empty()) stage = "stored";
    serve();
    if (stage == "running") {
      const auto resumed_at =
          static_cast<std::uint32_t>(std::stoul(server->await_log("resumes at tick ")));
      CHECK(stopped_at <= resumed_at + 2 * kTickRate);
    }
    return stage;
  }
};

void crash_many_times(int runs) {
  Random random{7};
  std::map<std::string, int> stages;
  for (int run = 0; run < runs; ++run) {
    CAPTURE(run);
    Crashing host;
    host.start_race();
    ++stages[host.kill_and_restart(random)];
    host.await_results(1);
    host.bots.front().client().leave_room();
    host.server->signal(SIGTERM);
    host.await([&] { return host.server->has_ended(); });
    // The database's own file holds everything.
    std::filesystem::remove(host.data + "/hookline.db-wal");
    host.check_rated_once(1);
    CHECK(files_in(host.data + "/tickets").empty());
  }
  for (const auto& [stage, count] : stages) fmt::print("killed while {}: {}\n", stage, count);
}

}  // namespace

TEST_CASE("a race that is killed at any moment resumes, verifies and is rated once") {
  crash_many_times(6);
}

TEST_CASE_METHOD(Crashing, "so does a race in each scripted mode") {
  const auto [mode, stage] = GENERATE(from_range(kScriptedModes));
  CAPTURE(mode);
  const Scratch content;
  content.write("short.toml",
                "[mode.elimination]\nsettings.head_start = 0\n[mode.battle]\ntime_limit = 30\n"
                "[mode.flags]\ntime_limit = 30\n[mode.football]\ntime_limit = 30");
  track = stage;
  const Words arguments{"--mode", mode, "--content", content.folder()};
  start_race(arguments);
  await_tick(700);
  stop(SIGKILL);
  skip_silence();
  serve(arguments);
  CHECK(std::stoul(server->await_log("resumes at tick ")) + 2 * kTickRate >= 700);
  await_results(1);
  check_rated_once(1);
}

TEST_CASE("so it does in a hundred and twenty runs", "[.crashes]") { crash_many_times(120); }

TEST_CASE_METHOD(Crashing, "SIGTERM saves the very tick, whatever standard input is") {
  const Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "cannot open a terminal");
  std::array<char, 64> name{};
  REQUIRE((unlockpt(terminal.number()) == 0 &&
           ptsname_r(terminal.number(), name.data(), name.size()) == 0));
  REQUIRE(mkfifo(scratch.path("pipe").c_str(), S_IRWXU) == 0);
  for (const std::string& input :
       {text("<&-"), text("<>", scratch.path("pipe")), text("<", name.data())}) {
    serve({}, {}, {"/bin/sh", "-c", text("exec \"$@\" ", input), "sh"});
    if (bots.empty()) {
      add_player("Ann");
      add_player("Bea");
    }
    await_tick(tick() + 211);
    stop(SIGTERM);
    CHECK(std::stoul(server->await_log("is saved at tick ")) >= tick());
    await([&] { return bots.back().client().status() == Client::Status::kReconnecting; });
    CHECK(bots.back().client().ending().reason == fb::Reason::Restarting);
  }
  const std::string saved_at = server->await_log("is saved at tick ");
  serve();
  CHECK(server->await_log("resumes at tick ") == saved_at);
  await_results(1);
  check_rated_once(1);
}

TEST_CASE_METHOD(Crashing, "a second server on the same data folder is refused") {
  serve();
  const Finished second = hookline({"serve", "--bind", "127.0.0.1", "--port", "0"});
  CHECK(second.code == 2);
  CHECK_THAT(second.err, Contains(data) && Contains("another server is using"));
  CHECK(hookline({"admin", "health"}).code == 0);
}

TEST_CASE_METHOD(
    Crashing,
    "a database that never answers stops no race and no exit, and the result waits on disk") {
  const Descriptor silent(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket");
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* plain = reinterpret_cast<sockaddr*>(&address);
  REQUIRE((bind(silent.number(), plain, size) == 0 && listen(silent.number(), 8) == 0 &&
           getsockname(silent.number(), plain, &size) == 0));
  // Without a copy of the bans, it would let nobody in.
  serve();
  stop(SIGTERM);
  start_race(
      {"--database", text("postgresql://me:secret@127.0.0.1:", ntohs(address.sin_port), "/db")});
  await_results(1);
  await([&] { return health()["status"] == "degraded"; });
  CHECK(health()["results_waiting"] == 1);
  CHECK(get("/readyz").status == 200);
  stop(SIGTERM);
  CHECK_THAT(server->err(),
             Contains("the database fails") && Contains("1 result(s) wait") && !Contains("secret"));
  serve();
  server->await_log("is stored");
  check_rated_once(1);
}

TEST_CASE_METHOD(Crashing, "PostgreSQL's outage loses no result, and two servers share it",
                 "[.services]") {
  TestDatabase database(true);
  const Words shared{"--database", database.address().secret_text()};
  start_race(shared);
  await_results(1);
  database.set_reachable(false);
  race();
  race();
  await([&] { return get("/healthz").status == 503; });
  CHECK_THAT(health()["problems"]["database"], Contains("not currently accepting"));
  CHECK_THAT(get("/").body, Contains("Ann") && Contains("cannot be reached"));
  database.set_reachable(true);
  await([&] { return get("/healthz").status == 200 && health()["results_waiting"] == 0; });
  CHECK_THAT(server->err(), Contains("the database fails") && Contains("the database works again"));
  check_rated_once(3, shared);

  Hosted other;
  other.serve(shared);
  bots.clear();
  const auto bots_on = [&](Hosted& host) {
    return Words{"hookline-bot",
                 "--connect",
                 host.server->await_log("listening on "),
                 "--keys",
                 scratch.path("keys"),
                 "--clients",
                 "2",
                 "--seconds",
                 "4",
                 "--name",
                 "Guest"};
  };
  Process here(bots_on(*this));
  Process there(bots_on(other));
  REQUIRE((here.wait() == 0 && there.wait() == 0));
  for (Hosted* host : {static_cast<Hosted*>(this), &other}) {
    CHECK(host->hookline({"admin", "drain"}).code == 0);
    CHECK(host->server->wait() == 0);
    CHECK_THAT(host->server->out(), Contains("Guest"));
  }
  const json races = ratings({"--races", "--limit", "1000", shared[0], shared[1]});
  CHECK(races.size() ==
        files_in(data + "/recordings").size() + files_in(other.data + "/recordings").size());
}

TEST_CASE_METHOD(Crashing, "a full disk stops no race, shows, and loses nothing once it clears",
                 "[.services]") {
  std::filesystem::create_directory(data);
  start_race({}, {"/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c",
                  text("/bin/mount -t tmpfs -o size=4m small ", data, " && exec \"$@\""), "sh"});
  data = text("/proc/", server->id(), "/root", data);
  await_tick(300);
  CHECK_FALSE(std::ofstream(data + "/filler") << std::string(5 << 20, 'x'));
  await_results(1);
  race();
  await([&] { return get("/healthz").status == 503; });
  CHECK_THAT(health()["problems"]["disk"], Contains("No space left"));
  CHECK(health()["results_waiting"] == 2);
  CHECK(hookline({"admin", "health"}).code == 1);

  std::filesystem::remove(data + "/filler");
  await([&] { return get("/healthz").status == 200 && health()["results_waiting"] == 0; });
  CHECK_THAT(server->err(), Contains("the disk fails") && Contains("the disk works again"));
  // SQLite resolves links, and so would leave the server's mount namespace.
  std::filesystem::copy(data, scratch.path("copy"), std::filesystem::copy_options::recursive);
  data = scratch.path("copy");
  check_rated_once(2);
}

}  // namespace hookline::test
