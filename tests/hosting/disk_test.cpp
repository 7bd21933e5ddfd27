// A server whose disk, files or streams fail it.

#include <fcntl.h>
#include <sys/stat.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "hosted.hpp"
#include "recording/verify.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;

struct OnFaultyDisk : Hosted {
  void start(const Words& arguments = {}) {
    start_race(arguments, {"/usr/bin/env", text("LD_PRELOAD=", HOOKLINE_FAULTY_DISK),
                           "FAULTY_FOLDER=" + data, "FAULTY_ORDERS=" + scratch.path("orders")});
  }
  void order(const std::string& words) const { scratch.write("orders", words); }
};

}  // namespace

TEST_CASE_METHOD(OnFaultyDisk, "a stalled disk stops no race, shows in health, and loses nothing") {
  start();
  await_tick(100);
  order("stall");
  await_results(1);
  await([&] { return get("/healthz").status == 503; });
  CHECK_THAT(health()["problems"]["disk"], Contains("behind"));
  order("");
  await([&] { return get("/healthz").status == 200 && health()["results_waiting"] == 0; });
  stop(SIGTERM);
  check_rated_once(1);
}

TEST_CASE_METHOD(OnFaultyDisk, "a stalled disk holds up no exit, and what it has taken verifies") {
  start({"--sync", "deadline"});
  await_tick(70);
  order("stall");
  await_tick(200);
  stop(SIGTERM);
  CHECK(verify(Recording(files_in(data + "/recordings").at(0))).mismatch.empty());
}

TEST_CASE_METHOD(OnFaultyDisk, "what a failed fsync may have dropped is written again") {
  order("lose-sync");
  start();
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  REQUIRE_FALSE(std::filesystem::exists(scratch.path("orders")));
  check_rated_once(1);
}

TEST_CASE_METHOD(OnFaultyDisk, "neither new keys nor a file that stays defeat the budget") {
  serve({"--min-players", "1", "--fill-to", "64"});
  for (int race = 0; race < 9; ++race) {
    bots.clear();
    add_player(text("Newcomer ", race));
    await_results(1);
  }
  stop(SIGTERM);
  bots.clear();
  std::vector files = files_in(data + "/recordings");
  const auto bytes = [&] {
    std::uintmax_t sum = 0;
    for (const auto& file : files) {
      std::error_code gone;
      if (const std::uintmax_t size = file_size(file, gone); !gone) sum += size;
    }
    return sum;
  };
  REQUIRE(bytes() > 1'200'000);
  const std::filesystem::path oldest = std::ranges::min(files);
  order("keep " + oldest.filename().string());
  start({"--recordings-budget", "1", "--min-players", "3"});
  await([&] { return bytes() <= 1'000'000; });
  CHECK(exists(oldest));
  const json record = ratings({"--records"}).at(0);
  CHECK(
      std::filesystem::exists(text(data, "/recordings/", record["recording"].get<std::string>())));
}

TEST_CASE_METHOD(Hosted, "streams that nobody reads stop no login and no exit") {
  const std::string pipe = scratch.path("pipe");
  REQUIRE(mkfifo(pipe.c_str(), S_IRWXU) == 0);
  const Descriptor unread(open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), "pipe");
  while (write(unread.number(), "x", 1) == 1) continue;
  // The log would have given the ports.
  serve();
  stop(SIGTERM);
  server.emplace(Words{"/bin/sh",
                       "-c",
                       text("exec \"$@\" >", pipe, " 2>&1"),
                       "sh",
                       program_path("hookline"),
                       "serve",
                       "--bind",
                       "127.0.0.1",
                       "--port",
                       text(address.port),
                       "--http-port",
                       http_address.substr(http_address.rfind(':') + 1),
                       "--data",
                       data,
                       "--track",
                       track,
                       "--laps",
                       "1",
                       "--sync",
                       "strict"});
  add_player("Ann");
  await_results(1);
  await([&] {
    return health()["problems"].contains("log") && health()["problems"].contains("output");
  });
  stop(SIGTERM);
}

TEST_CASE_METHOD(Hosted, "a database that is removed shows, and the results wait for a new one") {
  start_race();
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  for (const char* name : {"/hookline.db", "/hookline.db-wal", "/hookline.db-shm"}) {
    std::filesystem::remove(data + name);
  }
  race();
  await([&] { return get("/healthz").status == 503; });
  CHECK_THAT(health()["problems"]["database"], Contains("hookline.db") && Contains("removed"));
  server->signal(SIGTERM);
  CHECK(server->wait(10) == 1);
  serve();
  server->await_log("is stored");
  CHECK(ratings({"--races"}).at(0)["recording"].is_string());
}

TEST_CASE_METHOD(Hosted,
                 "a data folder that is removed shows, and its key and races are put back") {
  start_race();
  await_tick(300);
  const std::string key = contents_of(data + "/server.key");
  std::filesystem::rename(data, scratch.path("gone"));
  std::filesystem::remove_all(scratch.path("gone"));
  await_results(1);
  await([&] { return health()["problems"].contains("disk"); });
  CHECK_THAT(hookline({"admin", "health"}).out, Contains("was removed"));
  server->signal(SIGTERM);
  CHECK(server->wait(10) == 1);
  CHECK(contents_of(data + "/server.key") == key);
  serve();
  server->await_log("is stored");
  check_rated_once(1);
}

TEST_CASE_METHOD(Hosted, "a ticket that cannot be read is named and left, and the server starts") {
  const std::string ticket = data + "/tickets/20270101-000000-00000000000001ff.ticket";
  std::filesystem::create_directories(ticket);
  start_race();
  await_results(1);
  CHECK_THAT(server->err(), Contains(ticket));
  CHECK(std::filesystem::exists(ticket));
}

TEST_CASE_METHOD(Hosted, "SIGHUP stops a server as cleanly as SIGTERM, unless it is under nohup") {
  start_race({}, {"/usr/bin/nohup"});
  await_tick(50);
  server->signal(SIGHUP);
  await_tick(300);
  stop(SIGTERM);
  serve({}, {}, {"/usr/bin/env", "--default-signal=HUP"});
  server->await_log("resumes at tick");
  stop(SIGHUP);
  CHECK_THAT(server->err(), Contains("is saved at tick"));
}

TEST_CASE_METHOD(Hosted, "recordings leave the last of a disk to results", "[.services]") {
  std::filesystem::create_directory(data);
  start_race({}, {"/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c",
                  text("/bin/mount -t tmpfs -o size=20m small ", data,
                       " && head -c 19500k /dev/zero >", data, "/filler && exec \"$@\""),
                  "sh"});
  await_results(1);
  await([&] { return json::parse(get("/api/ratings").body)["ratings"].size() == 2; });
  CHECK_THAT(health()["problems"]["disk"], Contains("kept free"));
  CHECK(json::parse(get("/api/races").body)["races"][0]["recording"].is_null());
  std::filesystem::remove(text("/proc/", server->id(), "/root", data, "/filler"));
  await([&] { return json::parse(get("/api/races").body)["races"][0]["recording"].is_string(); });
}

}  // namespace hookline::test
